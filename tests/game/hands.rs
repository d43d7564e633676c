//! The same errands by keyboard, pad, touch and mouse, each with that device alone.

use glam::Vec2;
use halation::{
    input::{Action, Input, Phase, touch},
    sim::{Button, direction},
};

use crate::common::visit::Visit;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hand {
    Keys,
    Pad,
    Touch,
    Mouse,
}

pub const HANDS: [Hand; 4] = [Hand::Keys, Hand::Pad, Hand::Touch, Hand::Mouse];

impl Hand {
    /// Chooses the row or button that starts with these words.
    #[track_caller]
    pub fn choose(self, visit: &mut Visit, words: &str) {
        // A page that follows a game ignores its first half second.
        visit.wait(0.6);
        let [down, confirm] = match self {
            Self::Keys => ["ArrowDown", "Enter"],
            Self::Pad => ["PadDPadDown", "PadSouth"],
            Self::Touch | Self::Mouse => return self.press_on(visit, words),
        };
        let step = if visit.app.screen() == "Challenges" { down.replace("Down", "Right") } else { down.into() };
        assert!(visit.app.rows().0.iter().any(|row| row.starts_with(words)), "{words}: {:?}", visit.app.rows());
        while !visit.selected().starts_with(words) {
            visit.tap(&step);
        }
        visit.tap(confirm);
    }

    /// The same for any row, or for a row with arrows, whose left half steps back.
    #[track_caller]
    pub fn choose_past_arrows(self, visit: &mut Visit, words: &str) {
        if matches!(self, Self::Keys | Self::Pad) {
            return self.choose(visit, words);
        }
        let [x, y] = visit.place_of(words);
        if self == Self::Touch { visit.touch([x + 20.0, y]) } else { visit.click([x + 20.0, y]) }
    }

    /// Selects a mode on the title screen.
    #[track_caller]
    pub fn select_mode(self, visit: &mut Visit, title: &str) {
        visit.wait(0.6);
        for _ in 0..12 {
            if visit.app.rows().0.contains(&format!("MODE: {title}")) {
                return;
            }
            self.work(visit, ["ArrowRight", "PadDPadRight"], title);
        }
        panic!("{title} was not reached: {:?}", visit.app.rows());
    }

    /// Works something that has a key, a pad's button and a button on the screen.
    #[track_caller]
    pub fn work(self, visit: &mut Visit, [key, pad_button]: [&str; 2], words: &str) {
        match self {
            Self::Keys => visit.tap(key),
            Self::Pad => visit.tap(pad_button),
            Self::Touch | Self::Mouse => self.press_on(visit, words),
        }
    }

    pub fn pause(self, visit: &mut Visit) {
        self.work_corner(visit, ["Escape", "PadStart"], [[85.0, 250.0], [23.0, 23.0]]);
    }

    pub fn retry(self, visit: &mut Visit) {
        self.work_corner(visit, ["KeyR", "PadLeftBumper"], [[85.0, 145.0], [73.0, 23.0]]);
    }

    /// Holds or lets go of one of a ship's buttons. A mouse has none for turning.
    pub fn hold(self, visit: &mut Visit, button: Button, down: bool) {
        let phase = if down { Phase::Down } else { Phase::Up };
        match (self, button) {
            (Self::Keys, _) => {
                visit.set(["ArrowLeft", "ArrowRight", "ArrowUp", "Space", "ArrowDown"][button as usize], down)
            }
            (Self::Pad, _) => visit
                .set(["PadDPadLeft", "PadDPadRight", "PadRightTrigger", "PadSouth", "PadNorth"][button as usize], down),
            (Self::Touch, _) => {
                let (field, unit) = (visit.world().field.size, visit.world().field.size.y / 768.0);
                let margin = (field.x / unit - 1024.0) / 2.0;
                let place =
                    touch::buttons(margin).into_iter().find(|it| it.0 == Action::ALL[button as usize]).unwrap().1;
                let pixel = visit.pixel((place + Vec2::X * margin) * unit);
                visit.point(Some(1 + button as u64), phase, pixel);
            }
            (Self::Mouse, Button::Fire) => {
                let ship = visit.world().players[0].ship;
                let pixel = visit.pixel(ship.position + direction(ship.heading) * 150.0);
                visit.point(None, phase, pixel);
            }
            (Self::Mouse, _) => {
                let name = if button == Button::Thrust { "MouseRight" } else { "MouseMiddle" };
                visit.input(Input::Key { name: name.into(), down, typed: None });
            }
        }
    }

    pub fn tap(self, visit: &mut Visit, button: Button) {
        [true, false].into_iter().for_each(|down| self.hold(visit, button, down));
        visit.frame(1.0 / 60.0);
    }

    /// Turns to face a place on the field.
    pub fn face(self, visit: &mut Visit, place: Vec2) {
        for _ in 0..400 {
            let ship = visit.world().players[0].ship;
            let turn = direction(ship.heading).angle_to(place - ship.position).to_degrees();
            if turn.abs() < 2.0 {
                return;
            }
            if self == Self::Mouse {
                let pixel = visit.pixel(place);
                visit.point(None, Phase::Moved, pixel);
            } else {
                [true, false]
                    .into_iter()
                    .for_each(|down| self.hold(visit, if turn < 0.0 { Button::Left } else { Button::Right }, down));
            }
            visit.frame(1.0 / 120.0);
        }
    }

    /// In a short game: scores, and is lost.
    pub fn score_and_die(self, visit: &mut Visit) {
        visit.score_and_die_by(|visit| self.tap(visit, Button::Fire), |visit| self.tap(visit, Button::Hyperspace));
    }

    /// Leaves the page of initials with whatever it has.
    pub fn sign(self, visit: &mut Visit) {
        assert_eq!(visit.app.screen(), "Initials");
        self.work(visit, ["Enter", "PadDPadLeft PadDPadUp PadSouth"], "OK");
    }

    #[track_caller]
    fn press_on(self, visit: &mut Visit, words: &str) {
        let place = visit.place_of(words);
        if self == Self::Touch { visit.touch(place) } else { visit.click(place) }
    }

    /// The places are for a finger and for the mouse, from the top right corner of a field 768 high.
    fn work_corner(self, visit: &mut Visit, controls: [&str; 2], places: [[f32; 2]; 2]) {
        let ([x, y], field) = (places[usize::from(self == Self::Mouse)], visit.world().field.size);
        let pixel = visit.pixel(Vec2::new(field.x - x * field.y / 768.0, y * field.y / 768.0));
        match self {
            Self::Keys | Self::Pad => self.work(visit, controls, ""),
            Self::Touch => visit.touch(pixel),
            Self::Mouse => visit.click(pixel),
        }
    }
}
