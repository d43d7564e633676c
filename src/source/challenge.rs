//! A scenario with a title, a hint and a goal, for a person to play.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};

use super::{Scenario, replay::Header};
use crate::{
    rules::Rules,
    sim::{Goal, World},
    text::suggest,
};

macro_rules! challenges {
    ($($name:literal)+) => {
        [$(($name, include_str!(concat!("../../assets/challenges/", $name, ".toml")))),+]
    };
}

/// Each name and file, in the order in which they are offered.
pub const BUILT_IN_CHALLENGES: [(&str, &str); 24] = challenges![
    "turn" "drift" "wrap" "cut" "dash" "slalom" "five-shots" "quarters"
    "prospector" "last-stand" "no-brakes" "turret" "slingshot" "bank-shot" "bullfight" "minefield"
    "battering-ram" "the-dark" "blind-run" "snipers" "breakers" "nineteen-seventy-nine" "one-bomb" "monolith"
];

const ID_PREFIX: &str = "challenge-";

#[derive(Clone)]
pub struct Challenge {
    /// Names its results. A built-in one keeps its id for good; a file's follows what it holds.
    pub id: String,
    pub title: String,
    pub hint: String,
    pub scenario: Arc<Scenario>,
}

impl Challenge {
    /// `name` is for errors. A file that plays as a built-in challenge does shares its results.
    pub fn new(name: &str, scenario: Scenario) -> Result<Self> {
        let help = "help: `halation challenges turn` prints one to start from";
        let brief = scenario.brief.as_ref().with_context(|| format!("{name}: a challenge needs a `[goal]`\n{help}"))?;
        let twin = BUILT_IN_CHALLENGES.iter().find(|(_, text)| Scenario::fingerprint(text, "") == brief.fingerprint);
        let id = twin.map_or_else(|| format!("{ID_PREFIX}{:016x}", brief.fingerprint), |twin| Self::id_of(twin.0));
        Ok(Self::with_id(id, scenario))
    }

    fn with_id(id: String, scenario: Scenario) -> Self {
        let brief = scenario.brief.clone().expect("it has a goal");
        Self { id, title: brief.title.to_uppercase(), hint: brief.hint, scenario: scenario.into() }
    }

    pub fn built_in(index: usize) -> &'static Self {
        static PARSED: [OnceLock<Challenge>; BUILT_IN_CHALLENGES.len()] = [const { OnceLock::new() }; _];
        let (name, text) = BUILT_IN_CHALLENGES[index];
        PARSED[index].get_or_init(|| Self::with_id(Self::id_of(name), Scenario::built_in(text)))
    }

    /// The index of the built-in one of this name.
    pub fn position(name: &str) -> Result<usize> {
        let names = BUILT_IN_CHALLENGES.map(|(name, _)| name);
        let found = names.iter().position(|own| own.eq_ignore_ascii_case(name));
        found.with_context(|| format!("no built-in challenge is called `{name}`\n{}", suggest(name, names)))
    }

    /// That of the built-in one of this name.
    pub fn id_of(name: &str) -> String {
        format!("{ID_PREFIX}{name}")
    }

    /// Whether a table of scores is a challenge's.
    pub fn owns(table: &str) -> bool {
        table.starts_with(ID_PREFIX)
    }

    pub fn rules(&self) -> &Rules {
        &self.scenario.rules
    }

    pub fn start(&self) -> &World {
        &self.scenario.start
    }

    pub fn goal(&self) -> &Goal {
        self.start().goal.as_ref().expect("a scenario with a brief has a goal")
    }

    pub fn header(&self) -> Header {
        let (mode, title, rules) = (self.id.clone(), self.title.clone(), self.rules().clone());
        Header { mode, title, seed: self.scenario.seed, rules, autopilot_partner: false }
    }
}
