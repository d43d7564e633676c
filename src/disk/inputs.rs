//! The files that something was loaded from, and whether they have changed since.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
};

use super::{effects, files, folders::entries};

/// Seconds between looks at the files.
const POLL: f64 = 0.015;
/// Seconds for which a change must have stood still, if it may be only one step of a save.
const SETTLING: f64 = 0.04;
/// Comparing contents works however an editor saves, on any file system. A larger file goes by its size and date.
const MOST_COMPARED: u64 = 128 * files::KILOBYTE;

#[derive(Default)]
pub struct Inputs {
    paths: Vec<PathBuf>,
    /// A hash for each.
    as_loaded: Vec<u64>,
    as_last_seen: Vec<u64>,
    last_poll: f64,
    last_change: f64,
}

impl Inputs {
    /// Call it before reading the file, or a save in between would be missed. The file need not exist.
    pub(super) fn note(&mut self, path: &Path) {
        if !self.paths.iter().any(|known| known == path) {
            self.paths.push(path.into());
            self.as_loaded.push(stamp(path));
        }
    }

    pub(crate) fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    pub(super) fn have_changed(&mut self, now: f64) -> bool {
        if now - self.last_poll < POLL {
            return false;
        }
        self.last_poll = now;
        let seen_before = std::mem::replace(&mut self.as_last_seen, self.paths.iter().map(|it| stamp(it)).collect());
        if self.as_last_seen != seen_before {
            self.last_change = now;
        }
        let mut changed = (0..self.paths.len()).filter(|&index| self.as_last_seen[index] != self.as_loaded[index]);
        self.as_last_seen != self.as_loaded
            && (now - self.last_change >= SETTLING || changed.all(|index| is_saved_shader(&self.paths[index])))
    }
}

/// An editor writes a shader in one go, and until then the file is missing or empty. Other kinds of file are often
/// written bit by bit. A folder goes by its newest file.
fn is_saved_shader(path: &Path) -> bool {
    if path.is_dir() {
        let files = entries(path).into_iter().filter(|it| it.is_file() && effects::may_belong(it));
        let newest = files.max_by_key(|it| it.metadata().and_then(|file| file.modified()).ok());
        return newest.is_some_and(|it| is_saved_shader(&it));
    }
    ["wgsl", "glsl"].contains(&files::ending(path).as_str()) && path.metadata().is_ok_and(|file| file.len() > 0)
}

fn stamp(path: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    match path.metadata() {
        Ok(folder) if folder.is_dir() => {
            entries(path).iter().filter(|it| effects::may_belong(it)).collect::<Vec<_>>().hash(&mut hasher);
        }
        Ok(file) if file.is_file() && file.len() <= MOST_COMPARED => std::fs::read(path).ok().hash(&mut hasher),
        other => other.ok().map(|file| (file.len(), file.modified().ok())).hash(&mut hasher),
    }
    hasher.finish()
}
