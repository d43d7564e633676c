//! `scores.toml`. Entries are added and renamed, never removed; the top ten of a mode are its table.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};
use toml_edit::{ArrayOfTables, Item, TableLike};

use super::{
    Folders,
    document::{self, Contents, Document},
};

pub const TABLE_LENGTH: usize = 10;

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
}

pub struct Scores {
    document: Document,
    /// Takes new scores while `document` cannot be read. The tables are made from both.
    spare: Document,
    all: Vec<Score>,
    /// Entered in this visit. They show whether or not they have reached the disk.
    entered: Vec<Score>,
    /// What is wrong with the first entry that could not be read whole.
    pub doubt: Option<String>,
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
        Self { document, spare, all: Vec::new(), entered: Vec::new(), doubt: None }
    }

    /// Picks up what other copies have added. After an error the tables have all that could be read.
    pub fn reload(&mut self) -> Result<()> {
        (self.all, self.doubt) = Default::default();
        let outcomes = [read(&self.spare), read(&self.document)].map(|file| {
            let (scores, doubt) = file?;
            self.merge(&scores);
            self.doubt = doubt.or(self.doubt.take());
            Ok(())
        });
        self.merge(&self.entered.clone());
        outcomes.into_iter().rev().collect()
    }

    /// Best first. A score must beat an earlier one to go above it.
    pub fn table(&self, mode: &str) -> Vec<&Score> {
        self.all.iter().filter(|score| score.mode == mode).take(TABLE_LENGTH).collect()
    }

    /// Of every mode, best first.
    pub fn all(&self) -> &[Score] {
        &self.all
    }

    pub fn best(&self, mode: &str) -> Option<u64> {
        self.all.iter().find(|score| score.mode == mode).map(|score| score.score)
    }

    pub fn qualifies(&self, mode: &str, score: u64) -> bool {
        score > self.table(mode).get(TABLE_LENGTH - 1).map_or(0, |last| last.score)
    }

    /// Adds a score to the tables, or replaces the entry for the same game and player.
    pub fn enter(&mut self, score: Score) {
        self.merge(std::slice::from_ref(&score));
        self.entered.retain(|other| !other.is(&score));
        self.entered.push(score);
    }

    /// [`Self::enter`], and on disk too.
    pub fn save(&mut self, score: Score) -> Result<()> {
        self.enter(score.clone());
        let document = if read(&self.document).is_ok() { &self.document } else { &self.spare };
        document.update(|contents, editor| {
            let known =
                entries(contents)?.iter().map(|entry| read_entry(entry).0).enumerate().find(|it| it.1.is(&score));
            let (index, before) = known.unzip();
            let before = Table::try_from(before.unwrap_or_default())?;
            let entry = entry_to_edit(document::item(editor, "scores"), index).context("`scores` is not a list")?;
            let changes = Table::try_from(&score)?.into_iter();
            for (key, value) in changes.filter(|(key, value)| index.is_none() || before.get(key) != Some(value)) {
                document::edit(entry, &[&key], &value)?;
            }
            Ok(())
        })
    }

    /// Both files as they are written, if both can be read.
    pub(super) fn texts(&self) -> Result<String> {
        ensure!(!self.document.has_gone(), "the scores are not there");
        Ok(self.document.read()?.text + &self.spare.read()?.text)
    }

    fn merge(&mut self, newer: &[Score]) {
        self.all.retain(|score| !newer.iter().any(|new| new.is(score)));
        self.all.extend_from_slice(newer);
        self.all.sort_by_key(|score| std::cmp::Reverse(score.score));
    }
}

/// The entries that can go on a table, and what is wrong with the first that is not whole.
fn read(document: &Document) -> Result<(Vec<Score>, Option<String>)> {
    let (contents, mut scores, mut doubt) = (document.read()?, Vec::new(), None);
    for (index, entry) in entries(&contents)?.iter().enumerate() {
        let (score, refused) = read_entry(entry);
        let lacking = [("mode", score.mode.is_empty()), ("score", score.score == 0)].into_iter().find(|key| key.1);
        if let (None, Some(key)) = (&doubt, lacking.map(|key| key.0).or(refused.first().map(String::as_str))) {
            let problem = entry.get(key).map_or("is missing".into(), |value| format!("cannot be {value}"));
            let cost = if lacking.is_some() { "This entry is on no table" } else { "That value is ignored" };
            let place =
                format!("scores.{index}{}", if entry.get(key).is_some() { format!(".{key}") } else { "".into() });
            doubt =
                Some(contents.message_at(&place, format_args!("`{key}` {problem}\n{cost}, and stays in the file.")));
        }
        scores.extend(lacking.is_none().then_some(score));
    }
    Ok((scores, doubt))
}

fn entries(contents: &Contents) -> Result<&[Value]> {
    let Some(list) = contents.table.get("scores") else { return Ok(&[]) };
    Ok(list.as_array().with_context(|| contents.message_at("scores", "`scores` is not a list"))?)
}

/// Also returns the keys whose values could not be used.
fn read_entry(entry: &Value) -> (Score, Vec<String>) {
    let mut entry = entry.as_table().cloned().unwrap_or_default();
    for (key, value) in &mut entry {
        match (key.as_str(), &*value) {
            ("mode", Value::String(mode)) => *value = mode.trim().to_lowercase().into(),
            ("score", Value::String(text)) => *value = grouped_number(text).map_or(value.clone(), Value::from),
            ("date", Value::Datetime(date)) => *value = date.to_string().into(),
            _ => {}
        }
    }
    entry.clone().try_into().map_or_else(|_| document::salvage(&entry, |_| true), |score| (score, Vec::new()))
}

/// Reads `95,400` or `95 400`. A score is whole, so groups of three digits can only be thousands.
fn grouped_number(text: &str) -> Option<i64> {
    let groups: Vec<_> = text.split([',', ' ']).collect();
    groups[1..].iter().all(|group| group.len() == 3).then(|| groups.concat().parse().ok())?
}

/// With no index, a new entry at the end. The list may be written as `[[scores]]` or as `scores = [...]`.
fn entry_to_edit(list: &mut Item, index: Option<usize>) -> Option<&mut dyn TableLike> {
    let index = match list.or_insert(ArrayOfTables::new().into()) {
        _ if index.is_some() => index?,
        Item::ArrayOfTables(tables) => {
            tables.push(toml_edit::Table::new());
            tables.len() - 1
        }
        other => {
            let values = other.as_array_mut()?;
            values.push(toml_edit::InlineTable::new());
            values.len() - 1
        }
    };
    list.get_mut(index)?.as_table_like_mut()
}
