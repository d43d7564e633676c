//! The viewer's timeline and buttons, at the foot of the page.

use glam::Vec2;

use super::{SPEEDS, Viewer};
use crate::{
    app::screens::{prelude::*, saving_clip},
    sim::seconds,
    source::{clock, replay::MarkKind},
};

/// The timeline's ends and height on the page.
const LINE: [f32; 3] = [40.0, 984.0, 672.0];
const BUTTON_Y: f32 = 722.0;

#[derive(Clone, Copy)]
pub(super) enum Button {
    Move(Nav),
    MarkStart,
    MarkEnd,
    SaveClip,
}

/// Each with its middle and its half width.
const BUTTONS: [(Button, f32, f32); 9] = [
    (Button::Move(Nav::Left), 75.0, 38.0),
    (Button::Move(Nav::Confirm), 155.0, 38.0),
    (Button::Move(Nav::Right), 235.0, 38.0),
    (Button::Move(Nav::Down), 340.0, 44.0),
    (Button::Move(Nav::Up), 432.0, 44.0),
    (Button::MarkStart, 570.0, 66.0),
    (Button::MarkEnd, 696.0, 56.0),
    (Button::SaveClip, 817.0, 61.0),
    (Button::Move(Nav::Back), 944.0, 40.0),
];

impl Button {
    /// Its key and its pad's button, if it is not a move in a menu.
    pub(super) fn controls(self) -> Option<[&'static str; 2]> {
        match self {
            Self::Move(_) => None,
            Self::MarkStart => Some(["KeyI", "PadWest"]),
            Self::MarkEnd => Some(["KeyO", "PadNorth"]),
            Self::SaveClip => Some(saving_clip::CONTROLS),
        }
    }

    pub(super) fn of(control: &str) -> Option<Self> {
        BUTTONS.into_iter().map(|it| it.0).find(|it| it.controls().is_some_and(|own| own.contains(&control)))
    }

    pub(super) fn at(place: Vec2) -> Option<Self> {
        BUTTONS
            .into_iter()
            .find(|(_, x, half)| (place.x - x).abs() <= half + 2.0 && place.y > LINE[2] + 24.0)
            .map(|it| it.0)
    }

    fn label(self, is_paused: bool) -> &'static str {
        match (self, is_paused) {
            (Self::Move(Nav::Left), true) => "<STEP",
            (Self::Move(Nav::Left), false) => "<<",
            (Self::Move(Nav::Confirm), true) => "PLAY",
            (Self::Move(Nav::Confirm), false) => "PAUSE",
            (Self::Move(Nav::Right), true) => "STEP>",
            (Self::Move(Nav::Right), false) => ">>",
            (Self::Move(Nav::Down), _) => "SLOWER",
            (Self::Move(Nav::Up), _) => "FASTER",
            (Self::Move(Nav::Back), _) => "EXIT",
            (Self::MarkStart, _) => "MARK START",
            (Self::MarkEnd, _) => "MARK END",
            (Self::SaveClip, _) => "SAVE CLIP",
        }
    }
}

pub(super) fn is_on_timeline(place: Vec2) -> bool {
    (place.y - LINE[2]).abs() <= 24.0
}

/// How far along the timeline a place is, from 0 to 1.
pub(super) fn share_at(place: Vec2) -> f64 {
    f64::from((place.x - LINE[0]) / (LINE[1] - LINE[0]))
}

impl Viewer {
    pub(super) fn draw_bar(&self, shared: &Shared, picture: &mut Picture) {
        self.draw_timeline(picture);
        let text = Text::new(11.0, Align::Centre, ink::TEXT.at(0.4));
        for (button, x, half) in BUTTONS {
            let (middle, half) = (Vec2::new(x, BUTTON_Y), Vec2::new(half, 17.0));
            shapes::rectangle(picture, middle - half, middle + half, ink::FAINT_TEXT.at(0.06));
            text.write(picture, middle, button.label(self.is_paused));
            if let Some(name) = button.controls().and_then(|controls| shared.name_of(controls)) {
                Text::new(9.0, Align::Centre, ink::FAINT_TEXT).write(picture, middle + Vec2::Y * 30.0, name);
            }
        }
    }

    fn draw_timeline(&self, picture: &mut Picture) {
        let [left, right, y] = LINE;
        let at = |time: f64| Vec2::new(left + (right - left) * (time / self.end().max(1e-3)).min(1.0) as f32, y);
        picture.label("timeline");
        picture.line(at(0.0), Vec2::new(right, y), ink::FAINT_TEXT);
        for mark in self.events.iter().step_by(self.events.len() / 400 + 1) {
            let at = at(seconds(mark.tick));
            match mark.kind {
                MarkKind::Wave => {
                    picture.label("wave mark");
                    picture.line(at, at + Vec2::Y * 9.0, ink::TEXT);
                }
                MarkKind::Death => {
                    _ = Text::new(9.0, Align::Centre, ink::GUNNER).write(picture, at - Vec2::Y * 12.0, 'X')
                }
                MarkKind::Assist => {}
            }
        }
        picture.label("playhead");
        shapes::Pose::new(at(self.time), 0.0, 5.0).arc(picture, 1.0, ink::CHOSEN_TEXT);

        let (text, above) = (Text::new(12.0, Align::Left, ink::TEXT.at(0.4)), Vec2::Y * -32.0);
        let (time, end, speed) = (clock(self.time), clock(self.end()), SPEEDS[self.speed]);
        text.write(picture, at(0.0) + above, format_args!("{time} / {end}  {speed}x"));
        if self.marks != [None; 2] {
            let span = self.clip_span();
            shapes::rectangle(picture, at(span.start) - Vec2::Y * 7.0, at(span.end) + Vec2::Y * 7.0, ink::AHEAD);
            let words =
                format_args!("CLIP {} TO {}, {:.1} s", clock(span.start), clock(span.end), span.end - span.start);
            Text { align: Align::Right, ink: ink::AHEAD, ..text }.write(picture, Vec2::new(right, y) + above, words);
        }
    }
}
