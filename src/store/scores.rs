//! `scores.toml`. Entries are added and renamed, never removed; the top ten of a mode are its table.

use anyhow::{Context, Result};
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
    /// Takes new scores while `document` cannot be read. The tables are made from both.
    spare: Document,
    all: Vec<Score>,
    /// Not known to be on disk. They show all the same, and are written with the next score.
    unsaved: Vec<Score>,
}

impl Score {
    pub fn is(&self, other: &Self) -> bool {
        (&self.replay, self.player) == (&other.replay, other.player)
    }
}

impl Scores {
    pub fn new(folders: &Folders) -> Self {
        let document = |name| Document { folder: folders.data.clone(), name };
        let (document, spare) = (document("scores.toml"), document("scores-spare.toml"));
        Self { document, spare, all: Vec::new(), unsaved: Vec::new() }
    }

    /// Picks up what other copies have added. After an error the tables have all that could be read.
    pub fn reload(&mut self) -> Result<()> {
        let (main, spare) = (read(&self.document), read(&self.spare));
        self.all = spare.as_deref().unwrap_or_default().to_vec();
        self.merge(main.as_deref().unwrap_or_default());
        self.merge(&self.unsaved.clone());
        main.and(spare).map(drop)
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

    /// Adds a score to the tables, or replaces the entry for the same game and player.
    pub fn enter(&mut self, score: Score) {
        self.merge(std::slice::from_ref(&score));
        self.unsaved.retain(|other| !other.is(&score));
        self.unsaved.push(score);
    }

    /// [`Self::enter`], and on disk too.
    pub fn save(&mut self, score: Score) -> Result<()> {
        self.enter(score);
        let document = if read(&self.document).is_ok() { &self.document } else { &self.spare };
        document.update(|table| {
            // Entries stay as they were written, so one that cannot be read loses nothing.
            let mut entries = entries(document, table)?.to_vec();
            for score in &self.unsaved {
                entries.retain(|entry| !read_entry(entry).is(score));
                entries.push(Value::try_from(score)?);
            }
            table.insert("scores".into(), entries.into());
            Ok(())
        })?;
        self.unsaved.clear();
        Ok(())
    }

    fn merge(&mut self, newer: &[Score]) {
        self.all.retain(|score| !newer.iter().any(|new| new.is(score)));
        self.all.extend_from_slice(newer);
        self.all.sort_by_key(|score| std::cmp::Reverse(score.score));
    }
}

fn read(document: &Document) -> Result<Vec<Score>> {
    Ok(entries(document, &document.read()?)?.iter().map(read_entry).filter(|score| score.score > 0).collect())
}

fn entries<'a>(document: &Document, table: &'a Table) -> Result<&'a [Value]> {
    let Some(list) = table.get("scores") else { return Ok(&[]) };
    Ok(list.as_array().with_context(|| format!("{}: `scores` is not a list", document.name))?)
}

fn read_entry(entry: &Value) -> Score {
    let salvaged = || entry.as_table().map(|entry| document::salvage(entry, |_| true).0).unwrap_or_default();
    entry.clone().try_into().unwrap_or_else(|_| salvaged())
}
