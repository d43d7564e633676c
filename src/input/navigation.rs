//! Controls into menu moves. These are fixed, so no binding can lock a player out of the menus.

use glam::Vec2;

/// Seconds before a held direction repeats, and between repeats.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_INTERVAL: f32 = 0.07;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Nav {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

impl Nav {
    pub(crate) fn of(control: &str) -> Option<Self> {
        Some(match control {
            "ArrowUp" | "KeyW" | "PadDPadUp" => Self::Up,
            "ArrowDown" | "KeyS" | "PadDPadDown" => Self::Down,
            "ArrowLeft" | "KeyA" | "PadDPadLeft" => Self::Left,
            "ArrowRight" | "KeyD" | "PadDPadRight" => Self::Right,
            "Enter" | "NumpadEnter" | "PadSouth" | "PadStart" => Self::Confirm,
            "Escape" | "PadEast" => Self::Back,
            _ => return None,
        })
    }

    /// The step that it makes across and down.
    pub(crate) fn step(self) -> (i32, i32) {
        match self {
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::Confirm | Self::Back => (0, 0),
        }
    }
}

/// Repeats a held direction, and turns a stick into directions.
#[derive(Default)]
pub(crate) struct Navigator {
    /// With the seconds until it repeats.
    held: Option<(Nav, f32)>,
    /// The pad whose stick is pushed, and which way.
    stick: Option<(usize, Nav)>,
}

impl Navigator {
    pub(crate) fn press(&mut self, nav: Nav) {
        self.held = (nav.step() != (0, 0)).then_some((nav, REPEAT_DELAY));
    }

    pub(crate) fn release(&mut self, nav: Nav) {
        self.held = self.held.filter(|held| held.0 != nav);
    }

    pub(crate) fn stop_repeating(&mut self) {
        self.held = None;
    }

    /// The direction that a stick has just been pushed in. It must come most of the way back before the next.
    pub(crate) fn stick(&mut self, pad: usize, tilt: Vec2) -> Option<Nav> {
        if let Some((holder, nav)) = self.stick {
            if holder == pad && tilt.length() < 0.35 {
                self.stick = None;
                self.release(nav);
            }
            return None;
        }
        let nav = match (tilt.x.abs() > tilt.y.abs(), tilt.x > 0.0, tilt.y > 0.0) {
            _ if tilt.length() < 0.6 => return None,
            (true, true, _) => Nav::Right,
            (true, false, _) => Nav::Left,
            (false, _, true) => Nav::Down,
            (false, _, false) => Nav::Up,
        };
        self.stick = Some((pad, nav));
        Some(nav)
    }

    pub(crate) fn repeat(&mut self, elapsed: f32) -> Option<Nav> {
        let (nav, wait) = self.held.as_mut()?;
        *wait -= elapsed;
        (*wait <= 0.0).then(|| {
            *wait = REPEAT_INTERVAL;
            *nav
        })
    }
}
