//! A TOML file with a format version, which other running copies may be changing too.

use std::{fmt::Display, fs::File, path::PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Serialize, de::DeserializeOwned};
use toml::{Table, Value};
use toml_edit::{Array, DocumentMut, Item, RawString, TableLike};

use super::files;
use crate::text::TomlFile;

const VERSION: i64 = 1;

pub(super) struct Document {
    pub folder: Option<PathBuf>,
    pub name: &'static str,
    /// In bytes.
    pub limit: u64,
}

#[derive(Default)]
pub(super) struct Contents {
    name: String,
    pub text: String,
    /// With its keys in lower case, and without the version.
    pub table: Table,
}

impl Document {
    /// Empty if there is no file yet.
    pub(super) fn read(&self) -> Result<Contents> {
        let Some(path) = self.path().filter(|path| path.exists()) else { return Ok(Contents::default()) };
        let (name, mut text) = (path.display().to_string(), files::read_text(&path, self.limit)?);
        let decode = |text: &str| TomlFile::parse_keeping_text(&name, text)?.decode::<Table>();
        let mut table = decode(&text).or_else(|_| {
            text = text.lines().map(quote_bare_words).collect();
            decode(&text)
        })?;
        let version = table.remove("version").unwrap_or(VERSION.into());
        let (is_newer, contents) = (version.as_integer() > Some(VERSION), Contents { name, text, table });
        ensure!(!is_newer, "{}: is of format {version}, from a newer Halation", contents.name);
        let problem = format_args!("`version` is {version}, but must be the number {VERSION}");
        ensure!(version == VERSION.into(), contents.message_at("version", problem));
        Ok(contents)
    }

    /// Reads, changes and replaces the file, under a lock. Comments and layout stay, and so does a file that
    /// cannot be read.
    pub(super) fn update(&self, change: impl FnOnce(&Contents, &mut dyn TableLike) -> Result<()>) -> Result<()> {
        let path = super::made(self.folder.clone()).with_context(|| self.name)?.join(self.name);
        // A file system without locks must not stop a save.
        let lock = File::create(path.with_extension("lock")).inspect(|lock| _ = lock.lock());
        let _lock = lock.with_context(|| format!("{}: cannot write it", path.display()))?;
        let contents = self.read()?;
        let mut editor: DocumentMut = contents.text.parse().with_context(|| path.display().to_string())?;
        edit(editor.as_table_mut(), &["version"], &VERSION.into())?;
        change(&contents, editor.as_table_mut())?;
        files::write_bytes(&path, editor.to_string())
    }

    /// Whether there has been a file, and it is not there now. It may only be set aside, or on a drive that is away.
    pub(super) fn has_gone(&self) -> bool {
        self.path().is_some_and(|path| !path.exists() && (path.is_symlink() || path.with_extension("lock").exists()))
    }

    fn path(&self) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join(self.name))
    }
}

impl Contents {
    /// A message that names the file, and the line of the dotted `key`.
    pub(super) fn message_at(&self, key: &str, message: impl Display) -> String {
        let file = TomlFile::parse_keeping_text(&self.name, &self.text);
        file.map_or_else(|error| error, |file| file.error_at(key, message)).to_string()
    }
}

/// Turns `look = scope` or `volume = 50%` into a text, so that it is one doubtful value and not a broken file.
fn quote_bare_words(line: &str) -> String {
    let is_plain =
        |text: &str, also: &str| !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || also.contains(it));
    let (key, rest) = line.split_once('=').unwrap_or_default();
    let value = rest.split('#').next().unwrap_or_default().trim();
    if is_plain(key.trim(), "_") && is_plain(value, " %.,_-") && toml::de::DeValue::parse(value).is_err() {
        return format!("{key}={}\n", rest.replacen(value, &format!("\"{value}\""), 1));
    }
    format!("{line}\n")
}

/// What is under a key, in whatever letter case it was typed. It is empty if the key is new.
pub(super) fn item<'a>(table: &'a mut dyn TableLike, key: &str) -> &'a mut Item {
    let typed =
        table.iter().map(|(typed, _)| typed).find(|typed| typed.to_lowercase() == key).unwrap_or(key).to_owned();
    table.entry(&typed).or_insert(Item::None)
}

/// Sets the value that the keys of `path` lead to, and keeps the comments round it.
pub(super) fn edit(table: &mut dyn TableLike, path: &[&str], value: &Value) -> Result<()> {
    let (key, rest) = path.split_first().context("a value needs a key")?;
    let item = item(table, key);
    if !rest.is_empty() {
        if !item.is_table_like() {
            let mut inner = toml_edit::Table::new();
            inner.set_implicit(true);
            *item = inner.into();
        }
        return item.as_table_like_mut().map_or(Ok(()), |inner| edit(inner, rest, value));
    }
    let mut new: toml_edit::Value = value.to_string().parse()?;
    match (item.as_value_mut(), &new) {
        // Item by item, since each may have a comment.
        (Some(toml_edit::Value::Array(list)), toml_edit::Value::Array(wanted)) if list.to_string().contains('#') => {
            edit_list(list, wanted);
        }
        (Some(old), _) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, _) => *item = new.into(),
    }
    Ok(())
}

fn edit_list(list: &mut Array, wanted: &Array) {
    let has = |list: &Array, item: &toml_edit::Value| list.iter().any(|it| it.as_str() == item.as_str());
    let text = |part: Option<&RawString>| part.and_then(RawString::as_str).unwrap_or_default().to_owned();
    for index in (0..list.len()).rev() {
        if list.get(index).is_some_and(|item| !has(wanted, item)) {
            // The comment at the end of a line belongs to whatever comes next, so it is handed on.
            let gone = list.remove(index);
            let comments = text(gone.decor().prefix()) + &text(gone.decor().suffix());
            match list.get_mut(index).map(toml_edit::Value::decor_mut) {
                Some(next) => next.set_prefix(comments + &text(next.prefix())),
                None => list.set_trailing(comments + &text(Some(list.trailing()))),
            }
        }
    }
    for (index, item) in wanted.iter().enumerate() {
        if !has(list, item) {
            list.insert(index.min(list.len()), item.clone());
        }
    }
}

/// The default, with every value of `table` that fits its type and passes `valid`.
/// Also returns the dotted keys of those that did not.
pub(super) fn salvage<T: Default + Serialize + DeserializeOwned>(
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
pub(super) fn leaves(table: &Table) -> Vec<(Vec<&str>, &Value)> {
    let mut all = Vec::new();
    for (key, value) in table {
        let inner = value.as_table().map_or_else(|| vec![(Vec::new(), value)], leaves);
        all.extend(inner.into_iter().map(|(path, leaf)| ([&[key.as_str()], &path[..]].concat(), leaf)));
    }
    all
}

fn put(table: &mut Table, path: &[&str], value: Value) {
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
