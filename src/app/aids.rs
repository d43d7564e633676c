//! The studio's ways of looking closely. Its keys and the tuning panel both work them.

use glam::Vec2;

use super::menu::{around, cycled, on_off};
use crate::{input::Phase, tube::View};

const SPEEDS: [f64; 3] = [1.0, 0.25, 0.05];
/// Seconds in a single step.
pub(super) const FRAME: f64 = 1.0 / 60.0;

#[derive(Default)]
pub(super) struct Aids {
    /// For [`crate::tube::Moment::mouse`].
    pub mouse: [f32; 4],
    /// Seconds that have passed in the picture.
    pub time: f64,
    pub view: View,
    pub compares: bool,
    pub is_frozen: bool,
    pub shows_test_card: bool,
    pub shows_deaths: bool,
    speed: usize,
    steps_wanted: u32,
}

/// A way of looking, on a key and in the tuning panel.
#[derive(Clone, Copy)]
pub(super) struct Aid {
    pub name: &'static str,
    pub help: &'static str,
    key: &'static str,
    pub value: fn(&Aids) -> String,
    pub act: fn(&mut Aids, i32),
}

pub(super) const AIDS: [Aid; 7] = [
    Aid {
        name: "Freeze",
        help: "Stops time, afterglow too. Key: Space",
        key: "Space",
        value: |it| on_off(it.is_frozen).to_lowercase(),
        act: |it, _| it.is_frozen.toggle(),
    },
    Aid {
        name: "Step",
        help: "Freezes, and goes on by one frame. Key: N",
        key: "KeyN",
        value: |_| String::new(),
        act: |it, _| (it.is_frozen, it.steps_wanted) = (true, it.steps_wanted + 1),
    },
    Aid {
        name: "Speed",
        help: "Slow motion. Key: M",
        key: "KeyM",
        value: |it| format!("{}x", it.speed()),
        act: |it, step| it.speed = around(it.speed, step, SPEEDS.len()),
    },
    Aid {
        name: "Before, after",
        help: "The default look on the left, yours on the right. Key: B",
        key: "KeyB",
        value: |it| on_off(it.compares).to_lowercase(),
        act: |it, _| it.compares.toggle(),
    },
    Aid {
        name: "View",
        help: "One part of the picture alone. Key: V",
        key: "KeyV",
        value: |it| format!("{:?}", it.view).to_lowercase(),
        act: |it, step| it.view = cycled(&View::ALL, &it.view, step),
    },
    Aid {
        name: "Test card",
        help: "Angles, intensities, dots, text and motion. Key: T",
        key: "KeyT",
        value: |it| on_off(it.shows_test_card).to_lowercase(),
        act: |it, _| it.shows_test_card.toggle(),
    },
    Aid {
        name: "Deaths",
        help: "A game in which the ship is lost every few seconds. Key: K",
        key: "KeyK",
        value: |it| on_off(it.shows_deaths).to_lowercase(),
        act: |it, _| it.shows_deaths.toggle(),
    },
];

impl Aids {
    /// Where the pointer is, with y upward, and where it was last pressed. That is negative once it is let go.
    pub(super) fn follow_pointer(&mut self, uv: Vec2, phase: Phase) {
        let ([x, y], [.., pressed_x, pressed_y]) = ([uv.x, 1.0 - uv.y], self.mouse);
        self.mouse = match phase {
            Phase::Down => [x, y, x, y],
            Phase::Up => [x, y, -pressed_x.abs(), -pressed_y.abs()],
            _ => [x, y, pressed_x, pressed_y],
        };
    }

    pub(super) fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    /// Returns the seconds that passed in the picture.
    pub(super) fn advance(&mut self, elapsed: f64) -> f64 {
        let passed = if self.is_frozen {
            FRAME * f64::from(std::mem::take(&mut self.steps_wanted))
        } else {
            elapsed * self.speed()
        };
        self.time += passed;
        passed
    }

    /// Returns whether the key was an aid's.
    pub(super) fn press(&mut self, control: &str) -> bool {
        AIDS.iter().find(|aid| aid.key == control).map(|aid| (aid.act)(self, 1)).is_some()
    }
}
