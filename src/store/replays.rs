//! The folder of replays. An unfinished game has a `.playing` file beside its replay, which the copy
//! that is playing it keeps locked. The system drops the lock if that copy dies.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::{Folders, files_ending_in, made, timestamp};
use crate::files;

/// Besides those on a score table.
const REPLAYS_KEPT: usize = 20;

pub struct Replays {
    folder: Option<PathBuf>,
}

/// The right to write to a replay. Dropping it leaves the game there to be continued.
pub struct Claim {
    pub path: PathBuf,
    marker: File,
}

impl Claim {
    fn take(path: PathBuf, options: &fs::OpenOptions) -> std::io::Result<Self> {
        let marker = options.open(path.with_extension("playing"))?;
        marker.try_lock()?;
        Ok(Self { path, marker })
    }

    /// The game will not be continued.
    pub fn close(self) {
        _ = fs::remove_file(self.path.with_extension("playing"));
    }
}

impl Drop for Claim {
    /// Closing alone would leave the lock with any child process that is just being started.
    fn drop(&mut self) {
        _ = self.marker.unlock();
    }
}

impl Replays {
    pub fn new(folders: &Folders) -> Self {
        Self { folder: folders.data.as_ref().map(|data| data.join("replays")) }
    }

    /// A name for a new game. Names sort by age.
    pub fn new_name() -> String {
        format!("{}-{}", timestamp(), std::process::id())
    }

    /// Where a replay is, if it is still there.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{name}.replay"))).filter(|path| path.is_file())
    }

    pub fn create(&self, name: &str) -> Result<(Claim, File)> {
        let path = made(self.folder.clone())?.join(format!("{name}.replay"));
        let claim = Claim::take(path.clone(), File::options().write(true).create_new(true));
        claim
            .and_then(|claim| Ok((claim, File::create_new(&path)?)))
            .with_context(|| format!("{}: cannot write it", path.display()))
    }

    /// The games that were left unfinished and that no copy is playing, newest first.
    pub fn unfinished(&self) -> impl Iterator<Item = Claim> {
        let markers = self.list("playing").into_iter().rev();
        markers.filter_map(|marker| Claim::take(marker.with_extension("replay"), File::options().write(true)).ok())
    }

    /// Removes all but the latest replays, and those that `is_wanted` by name. Files that the game did not name stay.
    pub fn prune(&self, is_wanted: impl Fn(&str) -> bool) {
        let is_ours = |path: &Path| files::stem(path).split('-').map(|part| part.parse::<u64>().is_ok()).eq([true; 4]);
        let spare =
            self.list("replay").into_iter().rev().filter(|path| is_ours(path) && !is_wanted(&files::stem(path)));
        for path in spare.skip(REPLAYS_KEPT) {
            if let Ok(claim) = Claim::take(path, File::options().write(true).create(true)) {
                _ = fs::remove_file(&claim.path);
                claim.close();
            }
        }
    }

    fn list(&self, ending: &str) -> Vec<PathBuf> {
        self.folder.as_ref().map(|folder| files_ending_in(folder, ending)).unwrap_or_default()
    }
}
