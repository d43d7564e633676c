//! Every score table. Choosing a score plays its replay.

use crate::app::screens::{prelude::*, score_table, viewer};

pub(super) struct HighScores {
    /// The id of the table that is showing.
    table: String,
}

impl HighScores {
    pub(super) fn new(shared: &mut Shared) -> Self {
        shared.ask_disk(DiskRequest::LoadScores);
        let tables = shared.modes.tables(&shared.scores);
        let chosen = tables.iter().find(|table| table.0 == shared.modes.chosen().id);
        Self { table: chosen.unwrap_or(&tables[0]).0.clone() }
    }
}

impl Screen for HighScores {
    fn menu(&self, shared: &Shared) -> Option<Menu<'_>> {
        let tables = shared.modes.tables(&shared.scores);
        let index = tables.iter().position(|table| table.0 == self.table).unwrap_or(0);
        let chooser = Row::choice("MODE", tables[index].1.clone(), move |_, step| {
            Outcome::Become(Box::new(Self { table: tables[around(index, step, tables.len())].0.clone() }))
        });
        let entries = score_table::rows(&self.table, shared).into_iter().map(|(line, score)| {
            let replay = score.replay.clone();
            Row::button(line, |shared| viewer::watch(replay, shared))
        });
        let layout = Layout { centred: true, head: Some(140.0), foot: Some(690.0), ..Layout::list(202.0, 38.0, 330.0) };
        Some(Menu::new(layout, [chooser].into_iter().chain(entries).chain([Row::back()])))
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        page::heading(picture, 75.0, "HIGH SCORES");
        let rows = score_table::rows(&self.table, shared);
        if rows.is_empty() {
            return page::note(picture, 380.0, "No scores yet.");
        }
        score_table::draw_headings(&self.table, 198.0, shared, picture);
        let assists = if rows.iter().any(|row| row.1.assisted) { "  * made with an assist" } else { "" };
        page::note(picture, 632.0, format_args!("Choose a score to watch its game.{assists}"));
    }
}
