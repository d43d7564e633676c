//! TOML as people type it, with errors that name the file, the line and the near miss.

use std::{borrow::Cow, fmt::Display};

use anyhow::{Error, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue, Deserializer},
};

use super::{has_decimal_comma, suggest};

/// A table takes kilobytes to hold, however few bytes it takes to write.
const MOST_TABLES: usize = 250_000;

/// Keys whose values are paths or prose, where letter case matters.
const CASED_KEYS: [&str; 6] = ["rules", "shaders", "effects", "title", "hint", "line"];

#[derive(Clone)]
pub(crate) struct TomlFile<'a> {
    name: &'a str,
    text: &'a str,
    root: Spanned<DeTable<'a>>,
}

/// A value that parsed but cannot be used. `key` is a dotted path, such as `rocks.0.position`.
#[derive(Debug)]
pub struct Fault {
    pub key: String,
    pub problem: String,
    /// The key to point at if the file does not have `key`.
    pub other_key: String,
}

impl Fault {
    pub(crate) fn unless(holds: bool, key: impl Display, problem: impl Display) -> Result<(), Fault> {
        match holds {
            true => Ok(()),
            false => Err(Fault { key: key.to_string(), problem: problem.to_string(), other_key: String::new() }),
        }
    }

    /// The value at `key` is `name`, and there is no `what` of that name.
    pub(crate) fn unknown(key: impl Display, what: &str, name: &str, help: String) -> Self {
        let problem = format!("is wrong: no {what} is called `{name}`\n{help}");
        Self { key: key.to_string(), problem, other_key: String::new() }
    }

    pub(crate) fn unless_within(key: impl Display, value: f64, [least, most]: [f64; 2]) -> Result<(), Fault> {
        // Most values are `f32`, and 0.1 as an `f32` is a little over 0.1.
        let holds = (least as f32..=most as f32).contains(&(value as f32));
        let shown: &dyn Display = if value.fract() == 0.0 && value.abs() < 1e15 { &value } else { &(value as f32) };
        Self::unless(holds, key, format_args!("is {shown}, but must be from {least} to {most}"))
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "`{}` {}", self.key, self.problem)
    }
}

impl std::error::Error for Fault {}

impl<'a> TomlFile<'a> {
    /// Keys, and values that are names, may be in any letter case.
    pub(crate) fn parse(name: &'a str, text: &'a str) -> Result<Self> {
        Self::parse_folding(name, text, |key| !CASED_KEYS.contains(&key))
    }

    /// Only keys may be in any letter case.
    pub(crate) fn parse_keeping_text(name: &'a str, text: &'a str) -> Result<Self> {
        Self::parse_folding(name, text, |_| false)
    }

    fn parse_folding(name: &'a str, text: &'a str, holds_name: fn(&str) -> bool) -> Result<Self> {
        let may_open_table =
            |pair: &&[u8]| matches!(pair, [b'{', _] | [b'[', b'[']) || pair[0] == b'.' && !pair[1].is_ascii_digit();
        let tables = text.as_bytes().windows(2).filter(may_open_table).count();
        ensure!(tables <= MOST_TABLES, "{name}: more tables than the limit of {MOST_TABLES}");
        let mut root = DeTable::parse(text).map_err(|error| explain(name, text, &error))?;
        tidy(root.get_mut(), text, holds_name).map_err(|key| {
            anyhow!("{name}:{}: `{key}` is there twice, in different letter case", line_of(text, key.span().start))
        })?;
        Ok(Self { name, text, root })
    }

    /// Removes a top-level key that holds a text.
    pub(crate) fn take_text(&mut self, key: &str) -> Result<Option<String>> {
        let Some(value) = self.root.get_ref().get(key) else {
            return Ok(None);
        };
        let text = value.get_ref().as_str().map(str::to_owned);
        let text = text.ok_or_else(|| self.error_at(key, format!("`{key}` must be in quotes")))?;
        self.remove(key);
        Ok(Some(text))
    }

    /// A top-level list of texts. One text stands for a list of one.
    pub(crate) fn texts(&self, key: &str) -> Result<Vec<String>> {
        let Some(value) = self.root.get_ref().get(key) else { return Ok(Vec::new()) };
        let items = value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items);
        let texts: Option<_> = items.iter().map(|item| Some(item.get_ref().as_str()?.trim().to_owned())).collect();
        texts.ok_or_else(|| self.error_at(key, format!("`{key}` must be a list of names in quotes")))
    }

    pub(crate) fn remove(&mut self, key: &str) {
        self.root.get_mut().remove(key);
    }

    /// A top-level table, as a file of its own whose errors name the same lines.
    pub(crate) fn table(&self, key: &str) -> Result<Option<Self>> {
        let Some(value) = self.root.get_ref().get(key) else { return Ok(None) };
        let table = value.get_ref().as_table().ok_or_else(|| self.error_at(key, format!("`{key}` must be a table")))?;
        Ok(Some(Self { root: Spanned::new(value.span(), table.clone()), ..*self }))
    }

    /// Takes from `base` every key that this file leaves out.
    pub(crate) fn inherit(&mut self, base: TomlFile<'a>) {
        fill_gaps(self.root.get_mut(), base.root.into_inner());
    }

    pub(crate) fn decode<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(Deserializer::from(self.root.clone())).map_err(|error| explain(self.name, self.text, &error))
    }

    pub(crate) fn blame(&self, fault: Fault) -> Error {
        self.error_at(if self.find(&fault.key).is_some() { &fault.key } else { &fault.other_key }, &fault)
    }

    /// An error on the line of the dotted `key`, if the file has that key.
    pub(crate) fn error_at(&self, key: &str, message: impl Display) -> Error {
        match self.find(key) {
            Some(value) => anyhow!("{}:{}: {message}", self.name, line_of(self.text, value.span().start)),
            None => anyhow!("{}: {message}", self.name),
        }
    }

    /// The keys of the table at a dotted key.
    pub(crate) fn keys_in<'s>(&'s self, table: &str) -> impl Iterator<Item = &'s str> + use<'s, 'a> {
        let table = self.find(table).and_then(|value| value.get_ref().as_table());
        table.into_iter().flat_map(|table| table.keys()).map(|key| key.get_ref().as_ref())
    }

    /// The number at a dotted key, whatever its type should be.
    pub(crate) fn number(&self, key: &str) -> Option<f64> {
        match self.find(key)?.get_ref() {
            DeValue::Integer(number) if number.radix() == 10 => number.as_str().parse().ok(),
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => None,
        }
    }

    fn find(&self, key: &str) -> Option<&Spanned<DeValue<'a>>> {
        let mut steps = key.split('.');
        let first = self.root.get_ref().get(steps.next()?)?;
        steps.try_fold(first, |value, step| {
            value.get_ref().get(step).or_else(|| value.get_ref().get(step.parse::<usize>().ok()?))
        })
    }
}

fn explain(name: &str, text: &str, error: &toml::de::Error) -> Error {
    let line = line_of(text, error.span().map_or(0, |span| span.start));
    let message = error.message();
    let mut quoted = message.split('`').skip(1).step_by(2);
    if message.starts_with("unknown ")
        && let Some(unknown) = quoted.next()
    {
        let what = if message.starts_with("unknown field") { "key" } else { "value" };
        return anyhow!("{name}:{line}: unknown {what} `{unknown}`\n{}", suggest(unknown, quoted));
    }
    let row = text.lines().nth(line - 1).unwrap_or_default().trim();
    let shown: String = row.chars().take(80).collect();
    let message = message
        .replace("expected f32", "expected a number")
        .replace("expected f64", "expected a number")
        .replace("expected u32", "expected a whole number, 0 or more")
        .replace("expected u64", "expected a whole number, 0 or more");
    let help = match has_decimal_comma(row) && !row.contains('[') {
        true => "\nhelp: write decimals with a point, not a comma",
        false if row.contains('\u{a0}') => "\nhelp: this line has a non-breaking space; type an ordinary one",
        false if message.contains("floating point") && message.contains("whole number") => {
            "\nhelp: write a whole number with digits alone, such as 1000"
        }
        false => "",
    };
    anyhow!("{name}:{line}: {message}, in `{shown}`{help}")
}

fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Evens out what means the same: letter case, and `3.0` for `3`. The error is a key that is then there twice.
fn tidy<'a>(
    table: &mut DeTable<'a>,
    source: &'a str,
    holds_name: fn(&str) -> bool,
) -> Result<(), Spanned<Cow<'a, str>>> {
    for (mut key, mut value) in std::mem::take(table) {
        *key.get_mut() = Cow::Owned(key.get_ref().to_lowercase());
        let written = source.get(value.span()).unwrap_or_default();
        match value.get_mut() {
            DeValue::String(text) if holds_name(key.get_ref()) => *text = Cow::Owned(text.trim().to_lowercase()),
            DeValue::String(text) if key.get_ref() == "rules" => *text = Cow::Owned(text.trim().into()),
            number @ DeValue::Float(_) => {
                let whole = written.trim_end_matches('0').strip_suffix('.').filter(|whole| whole.len() < 19);
                if let Some(Ok(whole)) = whole.map(DeValue::parse) {
                    *number = whole.into_inner();
                }
            }
            DeValue::Table(table) => tidy(table, source, holds_name)?,
            DeValue::Array(items) => {
                for item in items.iter_mut() {
                    match item.get_mut() {
                        DeValue::Table(table) => tidy(table, source, holds_name)?,
                        DeValue::String(text) if holds_name(key.get_ref()) => {
                            *text = Cow::Owned(text.trim().to_lowercase());
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
        if table.insert(key.clone(), value).is_some() {
            return Err(key);
        }
    }
    Ok(())
}

fn fill_gaps<'a>(table: &mut DeTable<'a>, base: DeTable<'a>) {
    for (key, inherited) in base {
        match table.get_mut(&key).map(Spanned::get_mut) {
            None => _ = table.insert(key, inherited),
            Some(DeValue::Table(own)) => {
                if let DeValue::Table(inherited) = inherited.into_inner() {
                    fill_gaps(own, inherited);
                }
            }
            Some(_) => {}
        }
    }
}
