//! The modes on the title screen, and the tables in High Scores.

use crate::{
    mode::Mode,
    replay::Header,
    store::{Folders, Scores},
};

pub struct Modes {
    all: Vec<Mode>,
    pub index: usize,
}

/// A score table's id and title.
pub type Table = (String, String);

impl Modes {
    /// `flagged` is from `--rules`. Also returns why any rule file is left out, and the mode to keep a copy of.
    pub fn load(folders: &Folders, flagged: Option<Mode>) -> (Self, Vec<anyhow::Error>, Option<Mode>) {
        let (mut modes, mut errors) = (Self { all: Mode::built_in().into(), index: 0 }, Vec::new());
        let mut add = |modes: &mut Self, found: Vec<anyhow::Result<Mode>>| {
            found.into_iter().for_each(|mode| mode.map_or_else(|error| errors.push(error), |mode| modes.add(mode)))
        };
        add(&mut modes, folders.own_modes());
        let new = flagged.filter(|mode| modes.position(&mode.id).is_none());
        new.iter().for_each(|mode| modes.add(mode.clone()));
        add(&mut modes, folders.played_modes(new.as_ref()));
        (modes, errors, new.filter(|mode| mode.file.is_some()))
    }

    pub fn chosen(&self) -> &Mode {
        &self.all[self.index]
    }

    /// Chooses the mode with this id, if there is one.
    pub fn choose(&mut self, id: &str) {
        self.index = self.position(id).unwrap_or(self.index);
    }

    pub fn step(&mut self, step: i32) {
        self.index = super::menus::around(self.index, step, self.all.len());
    }

    /// An unfinished game must be within reach even if its rule file is not.
    pub fn add_from_game(&mut self, header: &Header) {
        self.add(Mode {
            id: header.mode.clone(),
            title: Mode::title_of(&header.mode, &header.title),
            summary: "The rules of a game that you left. Their file has changed or gone.",
            rules: header.rules.clone(),
            file: None,
        });
    }

    /// Each mode's, in their order, and then every other table that has a score.
    pub fn tables(&self, scores: &Scores) -> Vec<Table> {
        let mut tables: Vec<Table> = self.all.iter().map(|mode| (mode.id.clone(), mode.title.clone())).collect();
        for score in scores.all() {
            if tables.iter().all(|table| table.0 != score.mode) {
                let title = Mode::title_of(&score.mode, &score.title);
                tables.push((score.mode.clone(), unused(title, |title| tables.iter().any(|table| table.1 == title))));
            }
        }
        tables
    }

    fn add(&mut self, mode: Mode) {
        if self.position(&mode.id).is_none() {
            let title = unused(mode.title, |title| self.all.iter().any(|known| known.title == title));
            self.all.push(Mode { title, ..mode });
        }
    }

    fn position(&self, id: &str) -> Option<usize> {
        self.all.iter().position(|mode| mode.id.eq_ignore_ascii_case(id))
    }
}

/// With a number after it, if it is taken.
fn unused(title: String, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{title} ({number})"));
    std::iter::once(title.clone()).chain(numbered).find(|title| !is_taken(title)).unwrap_or_default()
}
