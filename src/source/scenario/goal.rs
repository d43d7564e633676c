//! What a scenario lists to be a challenge: its title, its hint, its goal and its gates.

use std::hash::Hasher;

use serde::Deserialize;

use super::{File, Pair, Scenario, at_most, motion};
use crate::{
    rules::Rules,
    sim::{Gate, Goal, GoalKind, Medal, World, ticks},
    text::{Fault, TomlFile, suggest},
};

/// Seconds.
const LONGEST_CHALLENGE: f64 = 600.0;
const LONGEST_TITLE: usize = 24;
const LONGEST_HINT: usize = 120;
/// What a hint may have in braces. Each becomes the name of the player's own control.
pub(crate) const HINT_CONTROLS: [&str; 4] = ["turn", "thrust", "fire", "dash"];

#[derive(Clone)]
pub struct Brief {
    pub title: String,
    pub hint: String,
    /// Of all that decides how it plays.
    pub fingerprint: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GoalEntry {
    kind: GoalKind,
    bronze: f64,
    silver: f64,
    gold: f64,
    shots: Option<u32>,
    pieces: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GateEntry {
    position: Pair,
    #[serde(default)]
    heading: f32,
    width: Option<f32>,
}

impl Scenario {
    /// Whether a TOML file is meant as a scenario, and not as rules. It need not be a valid one.
    pub fn is_one(text: &str) -> bool {
        let values: toml::Table = TomlFile::parse("", text).and_then(|file| file.decode()).unwrap_or_default();
        ["goal", "rules", "title", "seconds"].iter().any(|key| values.contains_key(*key))
    }

    /// A hash of a file's values but for its title and hint, so that neither comments nor layout count. If it names a rule
    /// file, `own_rules` is the id that follows those.
    pub(in crate::source) fn fingerprint(text: &str, own_rules: &str) -> u64 {
        let mut values: toml::Table = TomlFile::parse("", text).and_then(|file| file.decode()).unwrap_or_default();
        values.retain(|key, _| !["title", "hint"].contains(&key));
        let mut hasher = fnv::FnvHasher::default();
        values.iter_mut().for_each(|(_, value)| without_needless_points(value));
        let written = serde_json::to_string(&values).unwrap_or_default();
        hasher.write((written.to_lowercase() + own_rules).as_bytes());
        hasher.finish()
    }
}

/// Makes `20.0` the same as `20`.
fn without_needless_points(value: &mut toml::Value) {
    match value {
        toml::Value::Float(number) if number.fract() == 0.0 => *value = (*number as i64).into(),
        toml::Value::Array(items) => items.iter_mut().for_each(without_needless_points),
        toml::Value::Table(table) => table.iter_mut().for_each(|(_, value)| without_needless_points(value)),
        _ => {}
    }
}

impl File {
    /// Comes last, since a goal is checked against what is on the field.
    pub(super) fn set_goal(&self, world: &mut World, rules: &Rules, seconds: f64) -> Result<(), Fault> {
        let has_gates = self.goal.as_ref().is_some_and(|goal| goal.kind == GoalKind::Gates);
        Fault::unless(has_gates || self.gates.is_empty(), "gates", "need a `[goal]` with `kind = \"gates\"`")?;
        let Some(entry) = &self.goal else { return Ok(()) };
        Fault::unless_within("seconds", seconds, [0.1, LONGEST_CHALLENGE])?;
        Fault::unless(world.players.len() == 1, "players", "must be 1 in a challenge")?;
        self.check_words()?;
        entry.check_marks(seconds)?;

        let pieces = entry.pieces.unwrap_or(2);
        Fault::unless_within("goal.shots", entry.shots.unwrap_or(0).into(), [0.0, 1000.0])?;
        Fault::unless_within("goal.pieces", pieces.into(), [2.0, Goal::MOST_PIECES.into()])?;
        Fault::unless(
            entry.pieces.is_none() || entry.kind == GoalKind::Split,
            "goal.pieces",
            "is for `kind = \"split\"`",
        )?;
        let (cut_rocks, has_timed_stage) =
            (world.voyage.rocks.len(), rules.has_stages() && !world.is_boss_stage(rules));
        let (is_possible, problem) = match entry.kind {
            GoalKind::Gates => (!self.gates.is_empty(), "is \"gates\", but no `[[gates]]` are listed"),
            GoalKind::Split => (
                (1..pieces as usize).contains(&cut_rocks),
                "is \"split\", which needs rocks to cut, and fewer than `pieces`",
            ),
            GoalKind::Clear if world.spawns => (
                !has_timed_stage,
                "is \"clear\", but this stage ends by itself: list what to clear, with `spawns = false`",
            ),
            // A saucer leaves by itself.
            GoalKind::Clear => {
                (self.rocks.len() + self.enemies.len() > 0, "is \"clear\", but no rock or enemy is listed")
            }
            GoalKind::Score => {
                (world.spawns || !world.is_clear(rules), "is \"score\", but nothing to shoot at is listed")
            }
            GoalKind::Survive => (true, ""),
        };
        Fault::unless(is_possible, "goal.kind", problem)?;

        world.goal = Some(Box::new(Goal {
            kind: entry.kind,
            marks: [entry.bronze, entry.silver, entry.gold],
            limit: ticks(seconds),
            gates: self.gates(world)?,
            pieces,
            shots: entry.shots,
            area: world.voyage.rocks.iter().map(|rock| rock.outline.area()).sum(),
            gates_passed: 0,
            shots_fired: 0,
            result: None,
        }));
        Ok(())
    }

    fn check_words(&self) -> Result<(), Fault> {
        for (key, text, most) in [("title", &self.title, LONGEST_TITLE), ("hint", &self.hint, LONGEST_HINT)] {
            let length = text.chars().count();
            Fault::unless(length <= most, key, format_args!("has {length} characters, but may have at most {most}"))?;
        }
        let mut named = self.hint.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let unknown = named.find(|name| !HINT_CONTROLS.contains(name));
        unknown.map_or(Ok(()), |name| Err(Fault::unknown("hint", "control", name, suggest(name, HINT_CONTROLS))))
    }

    fn gates(&self, world: &World) -> Result<Vec<Gate>, Fault> {
        at_most("gates", self.gates.len(), Goal::MOST_GATES)?;
        let gate = |(index, entry): (usize, &GateEntry)| {
            let (position, _) = motion(world, "gates", index, entry.position, Pair::default())?;
            let (width, most) = (entry.width.unwrap_or(130.0), world.field.size.min_element());
            Fault::unless_within(format_args!("gates.{index}.heading"), entry.heading.into(), [-1e6, 1e6])?;
            Fault::unless_within(format_args!("gates.{index}.width"), width.into(), [10.0, most.into()])?;
            Ok(Gate { position, heading: entry.heading, width })
        };
        self.gates.iter().enumerate().map(gate).collect()
    }
}

impl GoalEntry {
    fn check_marks(&self, seconds: f64) -> Result<(), Fault> {
        let marks = [self.bronze, self.silver, self.gold];
        let key = |medal: Medal| format!("goal.{}", medal.label().to_lowercase());
        let most = match self.kind {
            // A race that takes longer than the time limit has no result, so a slower mark does no harm.
            GoalKind::Clear | GoalKind::Gates | GoalKind::Score => 1e15,
            GoalKind::Survive => seconds,
            GoalKind::Split => 100.0,
        };
        for (medal, mark) in Medal::ALL.into_iter().zip(marks) {
            Fault::unless_within(key(medal), mark, [0.01, most])?;
        }
        for (index, medal) in Medal::ALL.into_iter().enumerate().skip(1) {
            let (mark, easier) = (marks[index], marks[index - 1]);
            let (is_harder, relation) =
                if self.kind.is_race() { (mark <= easier, "more") } else { (mark >= easier, "less") };
            let problem = format_args!(
                "is {mark}, but must be no {relation} than `{}`, which is {easier}",
                key(Medal::ALL[index - 1])
            );
            Fault::unless(is_harder, key(medal), problem)?;
        }
        Ok(())
    }
}
