//! The chosen mode's table, which takes turns with the title screen while no one is there.

use crate::app::screens::{prelude::*, score_table};

/// Seconds that each shows for.
const TURN: f64 = 16.6;

pub(super) struct IdleScores;

impl IdleScores {
    pub(super) fn is_due(shared: &Shared) -> bool {
        (shared.idle_seconds() / TURN) as u64 % 2 == 1
            && !score_table::rows(&shared.modes.chosen().id, shared).is_empty()
    }
}

impl Screen for IdleScores {
    fn menu(&self, _: &Shared) -> Option<Menu<'_>> {
        Some(Menu::new(super::LAYOUT, []))
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        let mode = shared.modes.chosen();
        page::heading(picture, 120.0, format_args!("{} HIGH SCORES", mode.title));
        score_table::draw_headings(&mode.id, 195.0, shared, picture);
        for (index, (line, _)) in score_table::rows(&mode.id, shared).iter().enumerate() {
            page::centred(picture, 235.0 + 40.0 * index as f32, score_table::HEIGHT, ink::TEXT.at(0.35), line);
        }
        let prompt = match shared.input_state.device {
            Device::Keyboard => "PRESS ENTER",
            Device::Pad(_) => "PRESS START",
            Device::Touch => "TAP THE SCREEN",
        };
        page::centred(picture, 680.0, 18.0, ink::CHOSEN_TEXT, prompt);
    }

    fn navigate(&mut self, _: Nav, _: &mut Shared) -> Outcome {
        Outcome::Answer(Answer::Woken)
    }

    fn update(&mut self, shared: &mut Shared) -> Outcome {
        if Self::is_due(shared) { Outcome::Stay } else { Outcome::Close }
    }

    fn role(&self) -> Role {
        Role::Idler
    }
}
