//! A TOML file with a format version, which other running copies may be changing too.

use std::{fs::File, path::PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Serialize, de::DeserializeOwned};
use toml::{Table, Value};

use crate::{
    files,
    toml_file::{self, TomlFile},
};

const VERSION: i64 = 1;

pub struct Document {
    pub folder: Option<PathBuf>,
    pub name: &'static str,
}

impl Document {
    /// Empty if there is no file yet.
    pub fn read(&self) -> Result<Table> {
        let Some(path) = self.folder.as_ref().map(|folder| folder.join(self.name)).filter(|path| path.exists()) else {
            return Ok(Table::new());
        };
        let text: String = files::read_text(&path, toml_file::SIZE_LIMIT)?.lines().map(quote_bare_words).collect();
        let mut table: Table = TomlFile::parse_keeping_text(&path.to_string_lossy(), &text)?.decode()?;
        let version = table.remove("version").unwrap_or(VERSION.into());
        ensure!(version == VERSION.into(), "{}: is of format {version}, from a newer Halation", path.display());
        Ok(table)
    }

    /// Reads, changes and replaces the file, under a lock. A file that cannot be read is left as it is.
    pub fn update(&self, change: impl FnOnce(&mut Table) -> Result<()>) -> Result<()> {
        let path = super::made(self.folder.clone())?.join(self.name);
        let lock = File::create(path.with_extension("lock")).and_then(|lock| lock.lock().map(|()| lock));
        let _lock = lock.with_context(|| format!("{}: cannot write it", path.display()))?;
        let mut table = self.read()?;
        change(&mut table)?;
        files::write_text(&path, &format!("version = {VERSION}\n{table}"))
    }
}

/// Turns `look = scope` or `volume = 50%` into a text, so that it is one doubtful value and not a broken file.
fn quote_bare_words(line: &str) -> String {
    let is_plain =
        |text: &str, also: &str| !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || also.contains(it));
    match line.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
        Some((key, value))
            if is_plain(key, "_") && is_plain(value, " %.,_-") && toml::de::DeValue::parse(value).is_err() =>
        {
            format!("{key} = \"{value}\"\n")
        }
        _ => format!("{line}\n"),
    }
}

/// The default, with every value of `table` that fits its type and passes `valid`.
/// Also returns the dotted keys of those that did not.
pub fn salvage<T: Default + Serialize + DeserializeOwned>(
    table: &Table,
    valid: impl Fn(&mut T) -> bool,
) -> (T, Vec<String>) {
    let (mut best, mut refused) = (T::default(), Vec::new());
    let mut accepted = Table::try_from(&best).unwrap_or_default();
    for (path, value) in leaves(table) {
        let mut trial = accepted.clone();
        put(&mut trial, &path, value.clone());
        match trial.clone().try_into().ok().and_then(|mut it| valid(&mut it).then_some(it)) {
            Some(better) => (best, accepted) = (better, trial),
            None => refused.push(path.join(".")),
        }
    }
    (best, refused)
}

/// Every value that is not itself a table, with the keys that lead to it.
pub fn leaves(table: &Table) -> Vec<(Vec<&str>, &Value)> {
    let mut all = Vec::new();
    for (key, value) in table {
        let inner = value.as_table().map_or_else(|| vec![(Vec::new(), value)], leaves);
        all.extend(inner.into_iter().map(|(path, leaf)| ([&[key.as_str()], &path[..]].concat(), leaf)));
    }
    all
}

pub fn put(table: &mut Table, path: &[&str], value: Value) {
    match path {
        [] => {}
        [key] => _ = table.insert((*key).into(), value),
        [key, rest @ ..] => {
            let mut inner = table.remove(*key).and_then(|inner| inner.try_into().ok()).unwrap_or_default();
            put(&mut inner, rest, value);
            table.insert((*key).into(), inner.into());
        }
    }
}
