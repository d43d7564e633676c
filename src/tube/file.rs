//! A shader file as it was written, what the game adds to it, and errors that quote it.

use std::{error::Error, fmt, ops::Range};

/// The most of a line that an error quotes: what fits across the game's own message.
const QUOTED_COLUMNS: usize = 72;

/// A fault in a shader file, as opposed to one in a look or a flag.
#[derive(Debug)]
pub(crate) struct ShaderError {
    /// The name of the file that is to blame.
    pub file: String,
    /// It starts with that name.
    pub message: String,
}

impl fmt::Display for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Error for ShaderError {}

#[derive(Clone, PartialEq)]
pub(super) struct File {
    pub name: String,
    pub text: String,
    pub is_users: bool,
    /// What the compiler also gets, each before that offset in `text`. They are in order.
    pub insertions: Vec<(usize, String)>,
}

impl File {
    pub(super) fn new(name: &str, text: &str, is_users: bool) -> Self {
        Self { name: name.into(), text: format!("{text}\n"), is_users, insertions: Vec::new() }
    }

    pub(super) fn compiled_text(&self) -> String {
        let (mut compiled, mut copied) = (String::new(), 0);
        for (at, insertion) in &self.insertions {
            compiled.extend([&self.text[copied..*at], insertion]);
            copied = *at;
        }
        compiled + &self.text[copied..]
    }

    pub(super) fn compiled_length(&self) -> usize {
        self.text.len() + self.insertions.iter().map(|(_, insertion)| insertion.len()).sum::<usize>()
    }

    /// Where a part of the compiled text stands in the written one.
    pub(super) fn written(&self, compiled: Range<usize>) -> Range<usize> {
        let [start, end] = [compiled.start, compiled.end].map(|mut offset| {
            for (at, insertion) in &self.insertions {
                offset -= offset.saturating_sub(*at).min(insertion.len());
            }
            self.text.floor_char_boundary(offset)
        });
        start..end
    }

    pub(super) fn line_around(&self, offset: usize) -> Range<usize> {
        let start = self.text[..offset].rfind('\n').map_or(0, |at| at + 1);
        start..self.text[offset..].find('\n').map_or(self.text.len(), |at| offset + at)
    }

    /// An error about the file as a whole.
    pub(super) fn error(&self, message: impl fmt::Display) -> anyhow::Error {
        ShaderError { file: self.name.clone(), message: format!("{}:1:1: {message}", self.name) }.into()
    }

    /// An error that quotes the line of `place` after the message's own first line.
    pub(super) fn error_at(&self, place: Range<usize>, message: impl fmt::Display) -> anyhow::Error {
        let start = place.start.min(self.text.trim_end().len());
        let line = self.line_around(start);
        let count = |part: Range<usize>| self.text[part].chars().count();
        let (number, column) = (self.text[..start].split('\n').count(), count(line.start..start));
        let indent = self.text[line.start..start].chars().take_while(|it| it.is_whitespace()).count();
        let skipped = column.saturating_sub(QUOTED_COLUMNS * 2 / 3).max(indent);
        let skipped = if count(line.clone()) <= indent + QUOTED_COLUMNS { indent } else { skipped };

        let shown = self.text[line.clone()].chars().skip(skipped).take(QUOTED_COLUMNS);
        let quoted: String = shown.map(|it| if it.is_control() { ' ' } else { it }).collect();
        let marked = count(start..place.end.clamp(start, line.end)).min(QUOTED_COLUMNS + skipped - column).max(1);
        let mark = " ".repeat(column - skipped) + &"^".repeat(marked);

        let message = message.to_string();
        let (first, rest) = message.split_at(message.find('\n').unwrap_or(message.len()));
        let message = format!("{}:{number}:{}: {first}\n    {quoted}\n    {mark}{rest}", self.name, column + 1);
        ShaderError { file: self.name.clone(), message }.into()
    }
}
