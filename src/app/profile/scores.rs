//! Every score. The top ten of a mode are its table.

use serde::{Deserialize, Serialize};

use crate::{rules::Mode, sim::Medal, source::Challenge};

const TABLE_LENGTH: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub mode: String,
    /// The name of a rule file's mode, for when the file has changed or gone.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    pub score: u64,
    pub initials: String,
    pub date: String,
    pub wave: u32,
    /// Made with auto-fire, a slower game or the autopilot's help.
    pub assisted: bool,
    /// The name of the game's replay. With `player`, it identifies the entry.
    pub replay: String,
    pub player: u32,
    /// Of a challenge, whose `score` only puts its results in order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub medal: Option<Medal>,
}

#[derive(Default)]
pub struct Scores {
    all: Vec<Score>,
    /// Entered in this visit. They show whether or not they have reached the disk.
    entered: Vec<Score>,
}

impl Score {
    pub(crate) fn is(&self, other: &Self) -> bool {
        (&self.replay, self.player) == (&other.replay, other.player)
    }
}

impl Scores {
    /// Best first. A score must beat an earlier one to go above it.
    pub fn table(&self, mode: &str) -> Vec<&Score> {
        self.all.iter().filter(|score| score.mode == mode).take(TABLE_LENGTH).collect()
    }

    /// Of every mode, best first.
    pub(crate) fn all(&self) -> &[Score] {
        &self.all
    }

    pub fn best(&self, mode: &str) -> Option<u64> {
        self.all.iter().find(|score| score.mode == mode).map(|score| score.score)
    }

    /// The best medal of a challenge.
    pub fn medal(&self, id: &str) -> Option<Medal> {
        self.all.iter().filter(|score| score.mode == id).filter_map(|score| score.medal).max()
    }

    /// The player's best result in a challenge.
    pub(crate) fn best_in_words(&self, challenge: &Challenge) -> Option<String> {
        let best = *self.table(&challenge.id).first()?;
        Some(format!("{}{}", challenge.goal().kind.show(best.result?), if best.assisted { "*" } else { "" }))
    }

    /// The best daily run of each day that has one, with its date, and the latest first.
    pub fn days(&self) -> Vec<(&str, &Score)> {
        let mut days: Vec<_> = self.all.iter().filter_map(|it| Some((Mode::daily_date(&it.mode)?, it))).collect();
        days.sort_by_key(|day| std::cmp::Reverse(day.0));
        days.dedup_by_key(|day| day.0);
        days
    }

    /// Whether a table keeps only each new best, and needs no initials.
    pub(crate) fn is_personal(mode: &str) -> bool {
        Challenge::owns(mode) || Mode::daily_date(mode).is_some()
    }

    pub fn qualifies(&self, mode: &str, score: u64) -> bool {
        let length = if Self::is_personal(mode) { 1 } else { TABLE_LENGTH };
        score > self.table(mode).get(length - 1).map_or(0, |last| last.score)
    }

    /// Adds a score to the tables, or replaces the entry for the same game and player.
    pub(crate) fn enter(&mut self, score: Score) {
        self.merge(std::slice::from_ref(&score));
        self.entered.retain(|other| !other.is(&score));
        self.entered.push(score);
    }

    /// Picks up what other copies have added.
    pub(crate) fn refresh_from(&mut self, stored: Self) {
        self.all = stored.all;
        self.merge(&self.entered.clone());
    }

    pub(crate) fn merge(&mut self, newer: &[Score]) {
        self.all.retain(|score| !newer.iter().any(|new| new.is(score)));
        self.all.extend_from_slice(newer);
        self.all.sort_by_key(|score| std::cmp::Reverse(score.score));
    }
}
