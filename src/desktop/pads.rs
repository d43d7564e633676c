//! Gamepads, through gilrs.

use gilrs::{
    Axis, Button, EventType, Gilrs, GilrsBuilder,
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks},
};
use glam::Vec2;

use crate::input::Input;

/// The shares of its travel at which a trigger counts as pressed, and as released. gilrs would wait for 0.75.
const TRIGGER_TRAVEL: [f32; 2] = [0.2, 0.12];

pub(super) struct Pads {
    gilrs: Gilrs,
    /// A rumble stops when it is dropped, so each pad's latest is kept.
    rumbles: std::collections::BTreeMap<usize, Effect>,
}

impl Pads {
    pub(super) fn open() -> Option<Self> {
        let [pressed, released] = TRIGGER_TRAVEL;
        let gilrs = GilrsBuilder::new().set_axis_to_btn(pressed, released).build();
        let gilrs = gilrs.inspect_err(|error| log::warn!("playing without pads: {error}")).ok()?;
        Some(Self { gilrs, rumbles: Default::default() })
    }

    pub(super) fn poll(&mut self) -> impl Iterator<Item = Input> {
        std::iter::from_fn(|| {
            let event = self.gilrs.next_event()?;
            let (pad, state) = (event.id.into(), self.gilrs.gamepad(event.id));
            let button = |button, down| Some(Input::PadButton { pad, name: name(button)?, down });
            Some(match event.event {
                EventType::ButtonPressed(which, _) => button(which, true),
                EventType::ButtonReleased(which, _) => button(which, false),
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => Some(Input::Stick {
                    pad,
                    tilt: Vec2::new(state.value(Axis::LeftStickX), -state.value(Axis::LeftStickY)),
                }),
                EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => Some(Input::AimStick {
                    pad,
                    tilt: Vec2::new(state.value(Axis::RightStickX), -state.value(Axis::RightStickY)),
                }),
                EventType::Disconnected => Some(Input::PadUnplugged { pad }),
                _ => None,
            })
        })
        .flatten()
    }

    pub(super) fn rumble(&mut self, pad: usize, strength: f32, seconds: f32) {
        let found = self.gilrs.gamepads().find(|(id, state)| usize::from(*id) == pad && state.is_ff_supported());
        let Some(id) = found.map(|(id, _)| id) else { return };
        let length = Ticks::from_ms((seconds * 1e3) as u32);
        let shake = BaseEffect {
            kind: BaseEffectType::Strong { magnitude: (strength * f32::from(u16::MAX)) as u16 },
            scheduling: Replay { play_for: length, ..Default::default() },
            envelope: Default::default(),
        };
        let effect =
            EffectBuilder::new().add_effect(shake).repeat(Repeat::For(length)).gamepads(&[id]).finish(&mut self.gilrs);
        self.rumbles.extend(effect.ok().filter(|effect| effect.play().is_ok()).map(|effect| (pad, effect)));
    }
}

/// gilrs calls the bumpers triggers, and the triggers second triggers.
fn name(button: Button) -> Option<String> {
    let name = match button {
        Button::South => "PadSouth",
        Button::East => "PadEast",
        Button::North => "PadNorth",
        Button::West => "PadWest",
        Button::C => "PadC",
        Button::Z => "PadZ",
        Button::LeftTrigger => "PadLeftBumper",
        Button::RightTrigger => "PadRightBumper",
        Button::LeftTrigger2 => "PadLeftTrigger",
        Button::RightTrigger2 => "PadRightTrigger",
        Button::Select => "PadSelect",
        Button::Start => "PadStart",
        Button::Mode => "PadMode",
        Button::LeftThumb => "PadLeftThumb",
        Button::RightThumb => "PadRightThumb",
        Button::DPadUp => "PadDPadUp",
        Button::DPadDown => "PadDPadDown",
        Button::DPadLeft => "PadDPadLeft",
        Button::DPadRight => "PadDPadRight",
        Button::Unknown => return None,
    };
    Some(name.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_light_pull_presses_a_trigger_and_gilrs_accepts_the_figures() {
        let [pressed, released] = TRIGGER_TRAVEL;
        let built = GilrsBuilder::new().set_axis_to_btn(pressed, released).build();
        assert!(pressed <= 0.25 && released >= 0.1 && !matches!(built, Err(gilrs::Error::InvalidAxisToBtn)));
    }
}
