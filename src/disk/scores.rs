//! `scores.toml`. Entries are added and renamed, never removed.

use anyhow::{Context, Result, ensure};
use toml::{Table, Value};
use toml_edit::{ArrayOfTables, Item, TableLike};

use super::{
    Folders,
    document::{self, Contents, Document},
};
use crate::app::{Score, Scores};

/// Entries are never removed, and this is room for decades of daily runs.
const SIZE_LIMIT: u64 = 16 * super::files::MEGABYTE;

pub struct ScoresFile {
    document: Document,
    /// Takes new scores while `document` cannot be read. The tables are made from both.
    spare: Document,
}

impl ScoresFile {
    pub fn new(folders: &Folders) -> Self {
        let document = |name| Document { folder: folders.data.clone(), name, limit: SIZE_LIMIT };
        Self { document: document("scores.toml"), spare: document("scores-spare.toml") }
    }

    /// All that can be read, and a warning for a file that cannot, and for the first entry that is not whole.
    pub fn load(&self) -> (Scores, Vec<String>) {
        let (mut scores, mut unreadable, mut flaw) = (Scores::default(), None, None);
        for document in [&self.spare, &self.document] {
            match read(document) {
                Ok((entries, first_flaw)) => {
                    scores.merge(&entries);
                    flaw = first_flaw.or(flaw);
                }
                Err(error) => {
                    unreadable =
                        Some(format!("{error:#}\nIt is kept as it is; new scores go to a second file beside it."));
                }
            }
        }
        (scores, unreadable.into_iter().chain(flaw).collect())
    }

    /// Adds a score, or replaces the entry for the same game and player.
    pub fn save(&self, score: &Score) -> Result<()> {
        let document = if read(&self.document).is_ok() { &self.document } else { &self.spare };
        document.update(|contents, editor| {
            let known =
                entries(contents)?.iter().map(|entry| read_entry(entry).0).enumerate().find(|it| it.1.is(score));
            let (index, before) = known.unzip();
            let before = Table::try_from(before.unwrap_or_default())?;
            let entry = entry_to_edit(document::item(editor, "scores"), index).context("`scores` is not a list")?;
            let changes = Table::try_from(score)?.into_iter();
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
}

/// The entries that can go on a table, and what is wrong with the first that is not whole.
fn read(document: &Document) -> Result<(Vec<Score>, Option<String>)> {
    let (contents, mut scores, mut flaw) = (document.read()?, Vec::new(), None);
    for (index, entry) in entries(&contents)?.iter().enumerate() {
        let (score, refused) = read_entry(entry);
        let lacking = [("mode", score.mode.is_empty()), ("score", score.score == 0)].into_iter().find(|key| key.1);
        if let (None, Some(key)) = (&flaw, lacking.map(|key| key.0).or(refused.first().map(String::as_str))) {
            let problem = entry.get(key).map_or("is missing".into(), |value| format!("cannot be {value}"));
            let cost = if lacking.is_some() { "This entry is on no table" } else { "That value is ignored" };
            let place =
                format!("scores.{index}{}", if entry.get(key).is_some() { format!(".{key}") } else { "".into() });
            flaw = Some(contents.message_at(&place, format_args!("`{key}` {problem}\n{cost}, and stays in the file.")));
        }
        scores.extend(lacking.is_none().then_some(score));
    }
    Ok((scores, flaw))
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
