//! The player's own modes: the rule files in `rules`, and a copy of each that was named on the command line.

use std::{hash::Hasher, path::PathBuf};

use anyhow::{Context, Result};

use super::{Folders, files_ending_in, made};
use crate::{files, mode::Mode};

impl Folders {
    /// The rule files beside the settings.
    pub fn own_modes(&self) -> Vec<Result<Mode>> {
        let paths = self.config.iter().flat_map(|config| files_ending_in(&config.join("rules"), "toml"));
        paths.map(|path| Mode::find(&path)).collect()
    }

    /// The copies, less the one that `newer` is about to replace.
    pub fn played_modes(&self, newer: Option<&Mode>) -> Vec<Result<Mode>> {
        let stale = newer.and_then(copy_name);
        let paths = self.copies().into_iter().flat_map(|folder| files_ending_in(&folder, "toml"));
        let load = |path: PathBuf| {
            let mode = Mode::find(&path)?;
            Ok(Mode::new(&files::stem(files::stem(&path).as_ref()), mode.rules))
        };
        paths.filter(|path| Some(files::stem(path)) != stale).map(load).collect()
    }

    /// A copy outlasts its file. Each file has one, so trying out edits does not fill the title screen.
    pub(super) fn keep_mode(&self, mode: &Mode) -> Result<()> {
        let name = copy_name(mode).context("these rules have no file")?;
        let head = "# A copy of rules that were played with --rules. Remove it to take them off the title screen.\n";
        files::write_bytes(
            &made(self.copies())?.join(name + ".toml"),
            head.to_owned() + &mode.rules.to_commented_toml(),
        )
    }

    fn copies(&self) -> Option<PathBuf> {
        self.data.as_ref().map(|data| data.join("played-rules"))
    }
}

/// The file's own name, then a hash of where it is.
fn copy_name(mode: &Mode) -> Option<String> {
    let (file, mut hasher) = (mode.file.as_ref()?, fnv::FnvHasher::default());
    hasher.write(file.canonicalize().unwrap_or(file.clone()).as_os_str().as_encoded_bytes());
    Some(format!("{:.40}.{:08x}", files::stem(file).trim_start_matches('.'), hasher.finish() as u32))
}
