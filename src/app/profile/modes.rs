//! The modes on the title screen, and the tables in High Scores.

use super::{Scores, Standing};
use crate::{
    app::{SavedGame, menu::around},
    rules::{DAILY, Mode, SWARM_CLASSIC, VOYAGE},
};

/// The id of the card that leads to the challenges.
const CHALLENGES: &str = "challenges";

pub(crate) struct Modes {
    all: Vec<Mode>,
    index: usize,
    /// The id of the mode that was last played, until it is known whether an unfinished game brings it back.
    awaited: Option<String>,
}

/// A score table's id and title.
pub(super) type Table = (String, String);

impl Modes {
    /// It starts on `wanted`, or else on the one whose id is `last_played`.
    pub(crate) fn new(own: Vec<Mode>, wanted: Option<Mode>, last_played: &str, tier: u32) -> Self {
        let hidden = Mode::named(SWARM_CLASSIC.name).map(|mode| &mode.id);
        let mut all: Vec<_> = Mode::built_in().iter().filter(|mode| Some(&mode.id) != hidden).cloned().collect();
        let summary = "Five lessons for new pilots, then medals to win.";
        all.push(Mode { id: CHALLENGES.into(), title: CHALLENGES.to_uppercase(), summary, rules: VOYAGE.rules() });
        let mut modes = Self { all, index: 0, awaited: None };
        let last_played = Mode::daily_date(last_played).map_or(last_played, |_| DAILY.name);
        modes.open_tiers(tier);
        own.into_iter().for_each(|mode| _ = modes.add(mode));
        match wanted.map(|mode| modes.add(mode)).or(modes.position(last_played)) {
            Some(index) => modes.index = index,
            None => modes.awaited = Some(last_played.into()),
        }
        modes
    }

    pub(crate) fn chosen(&self) -> &Mode {
        &self.all[self.index]
    }

    pub(crate) fn all(&self) -> &[Mode] {
        &self.all
    }

    pub(crate) fn index(&self) -> usize {
        self.index
    }

    pub(crate) fn is_challenges(mode: &Mode) -> bool {
        mode.id == CHALLENGES
    }

    /// Today's run. Any other is an unfinished one of an earlier day.
    pub(crate) fn daily(&self) -> &Mode {
        &self.all[self.daily_index()]
    }

    pub(crate) fn set_date(&mut self, date: &str) {
        let index = self.daily_index();
        self.all[index].id = Mode::daily_id(date);
    }

    pub(crate) fn choose(&mut self, mode: &Mode) {
        self.index = self.add(mode.clone());
    }

    /// Lists Voyage's tiers up to this one.
    pub(crate) fn open_tiers(&mut self, tier: u32) {
        Mode::tiers().iter().filter(|mode| mode.rules.voyage.tier <= tier).for_each(|mode| _ = self.add(mode.clone()));
    }

    pub(crate) fn step(&mut self, step: i32) {
        self.index = around(self.index, step, self.all.len());
    }

    /// An unfinished game must be within reach even if its rule file is not.
    pub(crate) fn add_from_games(&mut self, games: &[SavedGame], last_played: &str) {
        for SavedGame { header, world, .. } in games {
            // Someone who tries out edits to a rule file leaves many a game with nothing in it.
            let is_wanted = Standing::of(header, world).best() > 0 || header.mode == last_played;
            if is_wanted && self.position(&header.mode).is_none() {
                self.add(Mode {
                    id: header.mode.clone(),
                    title: Mode::title_of(&header.mode, &header.title),
                    summary: "The rules of a game that you left unfinished.",
                    rules: header.rules.clone(),
                });
            }
        }
        self.index = self.awaited.take().and_then(|id| self.position(&id)).unwrap_or(self.index);
    }

    /// Each mode's, in their order, and then every other table that has a score.
    pub(crate) fn tables(&self, scores: &Scores) -> Vec<Table> {
        let mut tables: Vec<Table> = Vec::new();
        for mode @ Mode { id, title, .. } in &self.all {
            // One table has every day's run.
            let is_listed = !Self::is_challenges(mode) && (!Scores::is_personal(id) || *id == self.daily().id);
            if is_listed && tables.iter().all(|table| table.0 != *id) {
                tables.push((id.clone(), title.clone()));
            }
        }
        for score in scores.all().iter().filter(|score| !Scores::is_personal(&score.mode)) {
            if tables.iter().all(|table| table.0 != score.mode) {
                let title = Mode::title_of(&score.mode, &score.title);
                tables.push((score.mode.clone(), unused(title, |title| tables.iter().any(|table| table.1 == title))));
            }
        }
        tables
    }

    /// Returns its index. Rules that are already there are not added again.
    fn add(&mut self, mode: Mode) -> usize {
        self.all.iter().position(|known| known.id == mode.id && known.rules == mode.rules).unwrap_or_else(|| {
            let title = unused(mode.title, |title| self.all.iter().any(|known| known.title == title));
            self.all.push(Mode { title, ..mode });
            self.all.len() - 1
        })
    }

    fn daily_index(&self) -> usize {
        self.all
            .iter()
            .position(|mode| mode.id == DAILY.name || Mode::daily_date(&mode.id).is_some())
            .unwrap_or_default()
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
