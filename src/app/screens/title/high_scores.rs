//! Every score table. Choosing a score plays its replay.

use crate::app::screens::{prelude::*, score_table, viewer};

pub(super) struct HighScores {
    /// The id of the table that is showing.
    table: String,
}

impl HighScores {
    pub(super) fn new(shared: &mut Shared) -> Self {
        shared.ask_disk(DiskRequest::LoadScores);
        Self { table: shared.modes.chosen().id.clone() }
    }
}

impl Screen for HighScores {
    fn menu(&self, shared: &Shared) -> Option<Menu<'_>> {
        let tables = shared.modes.tables(&shared.scores);
        let index = tables.iter().position(|table| table.0 == self.table).unwrap_or(0);
        let chooser = Row::choice("MODE", tables[index].1.clone(), move |_, step| {
            Outcome::Become(Box::new(Self { table: tables[around(index, step, tables.len())].0.clone() }))
        });
        let entries = (1..).zip(shared.scores.table(&self.table)).map(|(rank, score)| {
            let replay = score.replay.clone();
            Row::button(score_table::line(rank, score), |shared| viewer::watch(replay, shared))
        });
        let layout = Layout { top: 200.0, step: 38.0, half_width: 235.0, centred: true };
        Some(Menu::new(layout, [chooser].into_iter().chain(entries).chain([Row::back()])))
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        page::heading(picture, 120.0, "HIGH SCORES");
        let note = match shared.scores.best(&self.table) {
            Some(_) => "Choose a score to watch its game.  * made with an assist",
            None => "No scores yet.",
        };
        page::note(picture, 700.0, note);
    }
}
