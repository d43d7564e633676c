//! Reading a replay's file, and the names of a long game's files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::files;
use crate::{
    sim::World,
    source::replay::{Header, Replay, SIZE_LIMIT},
};

pub fn load_replay(path: &Path) -> Result<Replay> {
    Replay::parse(files::read_bytes(path, SIZE_LIMIT)?).with_context(|| path.display().to_string())
}

/// As [`Replay::parse_ending`].
pub(super) fn load_ending(path: &Path) -> Result<Option<(Header, World)>> {
    Replay::parse_ending(&files::read_bytes(path, SIZE_LIMIT)?).with_context(|| path.display().to_string())
}

/// The files of one game are `x.replay`, `x-part2.replay` and so on.
pub fn part_path(first: &Path, part: u32) -> PathBuf {
    let mut name = first.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-part{part}.replay"));
    if part == 1 { first.into() } else { first.with_file_name(name) }
}

/// The reverse of [`part_path`].
pub(super) fn first_path_and_part(path: &Path) -> (PathBuf, u32) {
    let stem = files::stem(path);
    let split = stem.rsplit_once("-part").and_then(|(name, part)| Some((format!("{name}.replay"), part.parse().ok()?)));
    let split = split.map(|(name, part)| (path.with_file_name(name), part));
    split
        .filter(|(first, part)| (2..u32::MAX).contains(part) && part_path(first, *part) == path)
        .unwrap_or((path.into(), 1))
}
