//! Rules with a name and a score table.

use std::hash::Hasher;

use crate::rules::{ARCADE, BUILT_IN, Rules};

#[derive(Clone)]
pub struct Mode {
    /// Names its score table.
    pub id: String,
    pub title: String,
    pub summary: &'static str,
    pub rules: Rules,
}

impl Mode {
    pub fn built_in() -> Vec<Self> {
        let modes = BUILT_IN.iter().map(|it| Self {
            id: it.name.into(),
            title: it.name.to_uppercase(),
            summary: it.summary(),
            rules: it.rules(),
        });
        modes.collect()
    }

    /// Rules that differ from every built-in have a table of their own, which follows their values, not their name.
    pub fn new(name: &str, rules: Rules) -> Self {
        Self::built_in().into_iter().find(|mode| mode.rules == rules).unwrap_or_else(|| {
            // Only the differences count, so a later release can add rules without renaming the table.
            let mut hasher = fnv::FnvHasher::default();
            for (own, _) in rules.keys().zip(ARCADE.rules().keys()).filter(|(own, base)| own.text != base.text) {
                hasher.write(format!("{}.{}={}\n", own.section, own.name, own.text).as_bytes());
            }
            let title = name.to_uppercase().chars().take(14).collect();
            Self {
                id: format!("custom-{:016x}", hasher.finish()),
                title,
                summary: "Your own rules, with their own high scores.",
                rules,
            }
        })
    }
}
