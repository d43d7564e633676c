//! Rules with a name and a score table.

use std::{
    hash::Hasher,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use anyhow::Result;

use crate::{
    files,
    rules::{BUILT_IN, Rules},
};

const LONGEST_TITLE: usize = 14;

#[derive(Clone)]
pub struct Mode {
    /// Names its score table.
    pub id: String,
    pub title: String,
    pub summary: &'static str,
    pub rules: Rules,
    /// The rule file that it came from, if any.
    pub file: Option<PathBuf>,
}

impl Mode {
    /// Arcade comes first.
    pub fn built_in() -> &'static [Self] {
        static MODES: LazyLock<[Mode; BUILT_IN.len()]> = LazyLock::new(|| {
            BUILT_IN.each_ref().map(|it| Mode {
                id: it.name.into(),
                title: it.name.to_uppercase(),
                summary: it.summary(),
                rules: it.rules(),
                file: None,
            })
        });
        &*MODES
    }

    /// Built-in rules by name, or a rule file.
    pub fn find(name: &Path) -> Result<Self> {
        let mode = Self::new(&files::stem(name), Rules::find(&name.to_string_lossy(), Path::new(""))?);
        Ok(Self { file: mode.is_custom().then(|| name.into()), ..mode })
    }

    /// Rules that differ from every built-in have a table of their own, which follows their values, not their name.
    pub fn new(name: &str, rules: Rules) -> Self {
        Self::built_in().iter().find(|mode| mode.rules == rules).cloned().unwrap_or_else(|| {
            // Only the differences count, so a later release can add rules without renaming the table.
            let (mut hasher, arcade) = (fnv::FnvHasher::default(), &Self::built_in()[0].rules);
            for (own, _) in rules.keys().zip(arcade.keys()).filter(|(own, base)| own.text != base.text) {
                hasher.write(format!("{}.{}={}\n", own.section, own.name, own.text).as_bytes());
            }
            let id = format!("custom-{:016x}", hasher.finish());
            let (title, summary) = (Self::title_of(&id, name), "Your own rules, with their own high scores.");
            Self { id, title, summary, rules, file: None }
        })
    }

    /// What to call a table, by its name if that is known.
    pub fn title_of(id: &str, name: &str) -> String {
        let unnamed = || id.strip_prefix("custom-").map_or_else(|| id.into(), |hash| format!("custom {hash:.4}"));
        (if name.is_empty() { unnamed() } else { name.into() }).to_uppercase().chars().take(LONGEST_TITLE).collect()
    }

    pub fn is_custom(&self) -> bool {
        Self::built_in().iter().all(|mode| mode.id != self.id)
    }
}
