//! The buttons on the field: all the controls for a finger, and pause and retry for a mouse too.

use glam::Vec2;

use crate::{
    app::screens::prelude::*,
    draw::shapes::Pose,
    input::{Action, touch},
    rules::Escape,
};

/// For the mouse they are small and in the corner, out of the way of aiming.
const CORNER_RADIUS: f32 = 15.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Control {
    Pause,
    Retry,
}

pub(super) struct Buttons {
    /// How far the field reaches past each side of the page.
    pub margin: f32,
    pub for_touch: bool,
    pub can_retry: bool,
}

impl Buttons {
    pub(super) fn at(&self, place: Vec2) -> Option<Control> {
        // A square, which for the mouse takes in the very corner.
        let is_hit = |centre: Vec2| (place - centre).abs().max_element() <= 1.6 * self.radius();
        self.places().find(|it| is_hit(it.1)).map(|it| it.0)
    }

    /// `lit` is the one that the mouse is on.
    pub(super) fn draw(&self, escape: Escape, lit: Option<Control>, picture: &mut Picture) {
        for (control, centre) in self.places() {
            let (ink, size) = (if lit == Some(control) { ink::CHOSEN_TEXT } else { ink::FAINT_TEXT }, self.radius());
            let pose = Pose::new(centre, 0.0, size);
            picture.label(if control == Control::Pause { "pause button" } else { "retry button" });
            pose.arc(picture, 1.0, ink.times(0.6));
            match control {
                Control::Pause => pose.draw(picture, &[&[[-0.2, -0.4], [-0.2, 0.4]], &[[0.2, -0.4], [0.2, 0.4]]], ink),
                Control::Retry => {
                    Pose::new(centre, 0.0, size / 2.0).arc(picture, 0.78, ink);
                    pose.draw(picture, &[&[[-0.1, -0.75], [0.18, -0.48], [-0.1, -0.22]]], ink);
                }
            }
        }
        for (action, centre) in touch::buttons(self.margin).into_iter().filter(|_| self.for_touch) {
            let ink = ink::FAINT_TEXT;
            picture.label("button");
            Pose::new(centre, 0.0, touch::RADIUS).arc(picture, 1.0, ink.times(0.6));
            let mut word = |word| _ = Text::new(13.0, Align::Centre, ink).write(picture, centre, word);
            match action {
                Action::Left => page::arrow(picture, centre, Vec2::X * -12.0, ink),
                Action::Right => page::arrow(picture, centre, Vec2::X * 12.0, ink),
                Action::Hyperspace => word(if escape == Escape::Hyperspace { "HYPER" } else { escape.label() }),
                _ => word(action.label()),
            }
        }
    }

    fn radius(&self) -> f32 {
        if self.for_touch { 0.6 * touch::RADIUS } else { CORNER_RADIUS }
    }

    fn places(&self) -> impl Iterator<Item = (Control, Vec2)> {
        let right = page::SIZE.x + self.margin;
        let (pause, step) = match self.for_touch {
            true => (Vec2::new(right - 85.0, 250.0), Vec2::new(0.0, -105.0)),
            false => (Vec2::new(right - 23.0, 23.0), Vec2::new(-50.0, 0.0)),
        };
        [(Control::Pause, pause)].into_iter().chain(self.can_retry.then_some((Control::Retry, pause + step)))
    }
}
