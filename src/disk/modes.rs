//! The player's own modes: the rule files in `rules`, and a copy of each that was named on the command line.

use std::path::PathBuf;

use anyhow::Result;

use super::{
    Folders, files, find_mode,
    folders::{files_ending_in, made},
};
use crate::rules::{Mode, Rules};

#[derive(Default)]
pub(super) struct FoundModes {
    pub modes: Vec<Mode>,
    /// One for each file that is left out.
    pub warnings: Vec<String>,
    pub to_keep: Option<PlayedRules>,
}

/// Rules that were named on the command line.
pub(super) struct PlayedRules {
    rules: Rules,
    file: PathBuf,
}

impl Folders {
    /// The rule files beside the settings, then `flagged` if it is new, then the copies of earlier ones.
    pub(super) fn find_modes(&self, flagged: Option<Mode>, its_file: Option<PathBuf>) -> FoundModes {
        let mut found = FoundModes::default();
        for path in self.config.iter().flat_map(|config| files_ending_in(&config.join("rules"), "toml")) {
            found.add(find_mode(&path));
        }
        let is_known = |mode: &Mode| Mode::built_in().iter().chain(&found.modes).any(|it| it.rules == mode.rules);
        if let Some(new) = flagged.filter(|mode| !is_known(mode)) {
            found.to_keep = its_file.map(|file| PlayedRules { rules: new.rules.clone(), file });
            found.modes.push(new);
        }
        let stale = found.to_keep.as_ref().map(PlayedRules::copy_name);
        for path in self.copies().into_iter().flat_map(|folder| files_ending_in(&folder, "toml")) {
            let name = files::stem(&path);
            if Some(&name) != stale.as_ref() {
                found.add(find_mode(&path).map(|mode| Mode::new(&files::stem(name.as_ref()), mode.rules)));
            }
        }
        found
    }

    /// A copy outlasts its file. Each file has one, so trying out edits does not fill the title screen.
    pub(super) fn keep_mode(&self, played: &PlayedRules) -> Result<()> {
        let head = "# A copy of rules that were played with --rules. Remove it to take them off the title screen.\n";
        let path = made(self.copies())?.join(played.copy_name() + ".toml");
        files::write_bytes(&path, head.to_owned() + &played.rules.to_commented_toml())
    }

    fn copies(&self) -> Option<PathBuf> {
        self.data.as_ref().map(|data| data.join("played-rules"))
    }
}

impl FoundModes {
    fn add(&mut self, mode: Result<Mode>) {
        match mode {
            Ok(mode) => self.modes.push(mode),
            Err(error) => self.warnings.push(format!("{error:#}\nThat mode is left off the title screen.")),
        }
    }
}

impl PlayedRules {
    /// The file's own name, then a hash of where it is.
    fn copy_name(&self) -> String {
        format!("{:.40}.{:08x}", files::stem(&self.file).trim_start_matches('.'), files::id_of(&self.file) as u32)
    }
}
