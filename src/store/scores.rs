//! `scores.toml`. Entries are added and renamed, never removed; the top ten of a mode are its table.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::{
    Folders,
    document::{self, Document},
};

pub const TABLE_LENGTH: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub mode: String,
    pub score: u64,
    pub initials: String,
    pub date: String,
    pub wave: u32,
    /// Made with auto-fire, a slower game or the autopilot's help.
    pub assisted: bool,
    /// The name of the game's replay. With `player`, it identifies the entry.
    pub replay: String,
    pub player: u32,
}

pub struct Scores {
    document: Document,
    all: Vec<Score>,
    /// What could not be written. It shows for this run, and is tried again with the next score.
    unsaved: Vec<Score>,
}

impl Score {
    pub fn is(&self, other: &Self) -> bool {
        (&self.replay, self.player) == (&other.replay, other.player)
    }
}

impl Scores {
    pub fn new(folders: &Folders) -> Self {
        Self {
            document: Document { folder: folders.data.clone(), name: "scores.toml" },
            all: Vec::new(),
            unsaved: Vec::new(),
        }
    }

    /// Picks up what other copies have added.
    pub fn reload(&mut self) -> Result<()> {
        let table = self.document.read()?;
        ensure!(table.get("scores").is_none_or(Value::is_array), "scores.toml: `scores` is not a list");
        self.take_up(&table);
        Ok(())
    }

    /// Best first. A score must beat an earlier one to go above it.
    pub fn table(&self, mode: &str) -> Vec<&Score> {
        self.all.iter().filter(|score| score.mode == mode).take(TABLE_LENGTH).collect()
    }

    pub fn best(&self, mode: &str) -> Option<u64> {
        self.all.iter().find(|score| score.mode == mode).map(|score| score.score)
    }

    pub fn qualifies(&self, mode: &str, score: u64) -> bool {
        score > self.table(mode).get(TABLE_LENGTH - 1).map_or(0, |last| last.score)
    }

    pub fn is_on_a_table(&self, replay: &str) -> bool {
        let mut entries = self.all.iter().filter(|score| score.replay == replay);
        entries.any(|score| self.table(&score.mode).contains(&score))
    }

    /// Adds a score, or replaces the entry for the same game and player.
    pub fn save(&mut self, score: Score) -> Result<()> {
        self.unsaved.retain(|other| !other.is(&score));
        self.unsaved.push(score);
        self.show_unsaved();
        self.reload()?;
        let table = self.document.update(|table| {
            // Entries stay as they were written, so one that cannot be read loses nothing.
            let mut entries: Vec<Value> =
                table.remove("scores").and_then(|list| list.try_into().ok()).unwrap_or_default();
            for score in &self.unsaved {
                entries.retain(|entry| !read_entry(entry).is(score));
                entries.extend(Value::try_from(score));
            }
            table.insert("scores".into(), entries.into());
        })?;
        self.unsaved.clear();
        self.take_up(&table);
        Ok(())
    }

    fn take_up(&mut self, table: &Table) {
        let entries = table.get("scores").and_then(Value::as_array).into_iter().flatten();
        self.all = entries.map(read_entry).filter(|score| score.score > 0).collect();
        self.show_unsaved();
    }

    fn show_unsaved(&mut self) {
        self.all.retain(|score| !self.unsaved.iter().any(|unsaved| unsaved.is(score)));
        self.all.extend(self.unsaved.iter().cloned());
        self.all.sort_by_key(|score| std::cmp::Reverse(score.score));
    }
}

fn read_entry(entry: &Value) -> Score {
    let salvaged = || entry.as_table().map(|entry| document::salvage(entry, |_| true).0).unwrap_or_default();
    entry.clone().try_into().unwrap_or_else(|_| salvaged())
}
