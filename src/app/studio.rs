//! The shader studio's stage: something to look at, and ways to look closely.

use glam::Vec2;

use super::menus::{around, cycled, on_off};
use crate::{
    draw::{self, Align, Text, ink, page},
    segment::Picture,
    source::Source,
    tube::View,
};

const SPEEDS: [f64; 3] = [1.0, 0.25, 0.05];
/// Seconds in a single step.
const FRAME: f64 = 1.0 / 60.0;

pub struct Studio {
    pub(super) view: View,
    pub(super) compares: bool,
    source: Source,
    time: f64,
    speed: usize,
    is_frozen: bool,
    steps_wanted: u32,
    shows_test_card: bool,
    field: Vec2,
}

/// A way of looking, on a key and in the tuning panel.
#[derive(Clone, Copy)]
pub(super) struct Aid {
    pub name: &'static str,
    pub help: &'static str,
    key: &'static str,
    pub value: fn(&Studio) -> String,
    pub act: fn(&mut Studio, i32),
}

pub(super) const AIDS: [Aid; 6] = [
    Aid {
        name: "Freeze",
        help: "Stops time, afterglow too. Key: Space",
        key: "Space",
        value: |it| on_off(it.is_frozen).to_lowercase(),
        act: |it, _| it.is_frozen ^= true,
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
        value: |it| format!("{}x", SPEEDS[it.speed]),
        act: |it, step| it.speed = around(it.speed, step, SPEEDS.len()),
    },
    Aid {
        name: "Before, after",
        help: "The default look on the left, yours on the right. Key: B",
        key: "KeyB",
        value: |it| on_off(it.compares).to_lowercase(),
        act: |it, _| it.compares ^= true,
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
        act: |it, _| it.shows_test_card ^= true,
    },
];

impl Studio {
    pub fn new(source: Source) -> Self {
        let (view, compares, time, speed, is_frozen, steps_wanted, shows_test_card) = Default::default();
        Self { source, field: page::SIZE, view, compares, time, speed, is_frozen, steps_wanted, shows_test_card }
    }

    pub(super) fn time(&self) -> f64 {
        self.time
    }

    pub(super) fn field(&self) -> Vec2 {
        self.field
    }

    pub(super) fn look(&self) -> Option<&str> {
        self.source.look()
    }

    /// Returns the seconds that passed in the picture.
    pub(super) fn advance(&mut self, elapsed: f64) -> f64 {
        let passed = if self.is_frozen {
            FRAME * f64::from(std::mem::take(&mut self.steps_wanted))
        } else {
            elapsed * SPEEDS[self.speed]
        };
        self.time += passed;
        passed
    }

    pub(super) fn shortcut(&mut self, control: &str) -> bool {
        AIDS.iter().find(|aid| aid.key == control).map(|aid| (aid.act)(self, 1)).is_some()
    }

    pub(super) fn draw(&mut self, picture: &mut Picture) {
        match self.shows_test_card {
            true => draw::test_card(self.time, picture),
            false => self.source.draw(self.time % self.source.end().max(FRAME), picture),
        }
        self.field = picture.field;
    }

    pub(super) fn draw_captions(&self, picture: &mut Picture, with_keys: bool) {
        let mut caption = |at: Vec2, text: &str| {
            let half = Vec2::new(5.0 * text.len() as f32 + 10.0, 13.0);
            picture.shade(at - half, at + half, 0.85);
            Text::new(10.0, Align::Centre, ink::TEXT).write(picture, at, text);
        };
        if with_keys {
            caption(
                Vec2::new(page::MIDDLE, 750.0),
                "Tab tune  Space freeze  N step  M slow  B before/after  V view  T test card  F3 times",
            );
        }
        let states = [
            self.is_frozen.then(|| "frozen".into()),
            (self.speed > 0).then(|| format!("{}x", SPEEDS[self.speed])),
            (self.view != View::Whole).then(|| format!("{:?} alone", self.view).to_lowercase()),
        ];
        let states: Vec<_> = states.into_iter().flatten().collect();
        if !states.is_empty() {
            caption(Vec2::new(page::MIDDLE, 720.0), &states.join(", "));
        }
        if self.compares {
            caption(Vec2::new(page::MIDDLE - 50.0, 690.0), "before");
            caption(Vec2::new(page::MIDDLE + 50.0, 690.0), "after");
            picture.line(Vec2::new(page::MIDDLE, 0.0), Vec2::new(page::MIDDLE, 704.0), ink::FAINT_TEXT);
        }
    }
}
