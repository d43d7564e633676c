//! Rows with names, such as `[enemies.seeker]`. A file that has a base changes a row by naming it, as it does a section.

use std::{collections::BTreeMap, fmt::Write, ops::Index};

use serde::{Deserialize, Serialize};

use super::Key;
use crate::text::{Fault, suggest};

/// A world holds a row by its place, in a byte.
const MOST_ROWS: usize = 200;
const LONGEST_NAME: usize = 20;

/// A row's place in its table. Rows are in the order of their names.
pub type RowIndex = u8;

/// What `section!` declares.
pub trait Section: Clone {
    const RANGES: &[(&str, [f64; 2])];

    fn keys(&self, section: &str) -> Vec<Key>;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, Row>", into = "BTreeMap<String, Row>")]
pub struct Table<Row: Clone>(Vec<(String, Row)>);

impl<Row: Section> Table<Row> {
    pub fn iter(&self) -> impl Iterator<Item = (RowIndex, &Row)> + Clone {
        (0..=RowIndex::MAX).zip(self.0.iter().map(|(_, row)| row))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    pub fn name(&self, index: RowIndex) -> &str {
        &self.0[usize::from(index)].0
    }

    pub fn find(&self, name: &str) -> Option<RowIndex> {
        self.0.binary_search_by(|row| row.0.as_str().cmp(name)).ok().map(|index| index as RowIndex)
    }

    pub(crate) fn has(&self, index: RowIndex) -> bool {
        usize::from(index) < self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The row that the value at `key` names. `what` is a word for one of these rows.
    pub(crate) fn named_by(&self, key: impl std::fmt::Display, what: &str, name: &str) -> Result<RowIndex, Fault> {
        self.find(name).ok_or_else(|| Fault::unknown(key, what, name, suggest(name, self.names())))
    }

    pub(super) fn check_names(&self, table: &str) -> Result<(), Fault> {
        Fault::unless(self.0.len() <= MOST_ROWS, table, format_args!("has more rows than the limit of {MOST_ROWS}"))?;
        self.names().try_for_each(|name| {
            let is_plain = name.starts_with(|first: char| first.is_ascii_lowercase())
                && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-'));
            let problem = format_args!("needs a name of up to {LONGEST_NAME} letters, digits and `_`, a letter first");
            Fault::unless(is_plain && name.len() <= LONGEST_NAME, format_args!("{table}.{name}"), problem)
        })
    }
}

impl<Row: Section> Section for Table<Row> {
    const RANGES: &[(&str, [f64; 2])] = &[];

    fn keys(&self, table: &str) -> Vec<Key> {
        self.0.iter().flat_map(|(name, row)| row.keys(&format!("{table}.{name}"))).collect()
    }
}

/// Prints the keys of every table's rows. Each table's keys are explained once, and a row lists what is not a default.
pub(super) fn write_rows(keys: &[Key], text: &mut String) {
    for table in keys.chunk_by(|a, b| a.table() == b.table()) {
        let rows = table.chunk_by(|a, b| a.section == b.section);
        _ = write!(text, "\n# The keys of each [{}.NAME]:\n", table[0].table().unwrap_or_default());
        for key in rows.clone().next().unwrap_or_default() {
            let range = key.number.map(|(_, [least, most])| format!(", {least} to {most}"));
            let default = key.default.as_ref().map_or("required".into(), |text| format!("default {text}"));
            _ = writeln!(text, "#   {} ({default}{})", key.name, range.unwrap_or_default());
            key.help.iter().for_each(|line| _ = writeln!(text, "#      {line}"));
        }
        for row in rows {
            _ = write!(text, "\n[{}]\n", row[0].section);
            for key in row.iter().filter(|key| !key.is_default()) {
                _ = writeln!(text, "{} = {}", key.name, as_toml(&key.text));
            }
        }
    }
}

/// A list has a line for each item.
fn as_toml(json: &str) -> String {
    match serde_json::from_str(json) {
        Ok(toml::Value::Array(items)) => {
            format!("[\n{}]", items.iter().map(|item| format!("    {item},\n")).collect::<String>())
        }
        _ => json.into(),
    }
}

impl<Row: Clone> Index<RowIndex> for Table<Row> {
    type Output = Row;

    fn index(&self, index: RowIndex) -> &Row {
        &self.0[usize::from(index)].1
    }
}

impl<Row: Clone> From<BTreeMap<String, Row>> for Table<Row> {
    fn from(rows: BTreeMap<String, Row>) -> Self {
        Self(rows.into_iter().collect())
    }
}

impl<Row: Clone> From<Table<Row>> for BTreeMap<String, Row> {
    fn from(table: Table<Row>) -> Self {
        table.0.into_iter().collect()
    }
}
