//! Refuses rows that name what is not there, and runs that cannot be played to their end.

use super::{EnemyRow, Habit, StageRow};
use crate::{
    rules::{Rules, check_look},
    text::{Fault, TomlFile, nearest, suggest},
};

const MOST_ARRIVALS: usize = 100;
const MOST_IN_AN_ARRIVAL: f64 = 40.0;
/// What fits on a card.
const LONGEST_LINE: usize = 66;
/// The largest rock or boss must fit with room to fly round it.
const LEAST_FIELD: f32 = 700.0;

impl Rules {
    pub(in crate::rules) fn check_rows(&self) -> Result<(), Fault> {
        self.sectors.check_names("sectors")?;
        self.stages.check_names("stages")?;
        self.rock_kinds.check_names("rock_kinds")?;
        self.enemies.check_names("enemies")?;
        self.weapons.check_names("weapons")?;
        self.upgrades.check_names("upgrades")?;
        for name in self.rock_kinds.names() {
            Fault::unless(self.enemies.find(name).is_none(), format!("rock_kinds.{name}"), "has an enemy's name")?;
        }
        for (index, weapon) in self.weapons.iter() {
            let name = self.weapons.name(index);
            Fault::unless(self.upgrades.find(name).is_none(), format!("weapons.{name}"), "has an upgrade's name")?;
            check_line("weapons", name, &weapon.line)?;
        }
        for (index, upgrade) in self.upgrades.iter() {
            check_line("upgrades", self.upgrades.name(index), &upgrade.line)?;
        }
        for (index, sector) in self.sectors.iter() {
            check_line("sectors", self.sectors.name(index), &sector.line)?;
            check_look(&format!("sectors.{}.look", self.sectors.name(index)), &sector.look)?;
        }
        self.enemies.iter().try_for_each(|(index, enemy)| self.check_enemy(self.enemies.name(index), enemy))?;
        self.stages.iter().try_for_each(|(index, stage)| self.check_stage(self.stages.name(index), stage))?;
        if self.has_stages() { self.check_run() } else { self.check_no_rows() }
    }

    fn check_enemy(&self, name: &str, enemy: &EnemyRow) -> Result<(), Fault> {
        check_line("enemies", name, &enemy.line)?;
        for (key, other) in [("brood", &enemy.brood), ("riders", &enemy.riders)] {
            let key = format!("enemies.{name}.{key}");
            if !other.is_empty() {
                let row = &self.enemies[self.enemies.named_by(&key, "enemy", other)?];
                let problem = format!("names a boss, or one with riders: `{other}`");
                let other_key = format!("enemies.{other}");
                (!row.is_boss() && row.riders.is_empty()).ok_or(Fault { key, problem, other_key })?;
            }
        }
        let is_hurt_by_riders = enemy.habit == Habit::Carrier && enemy.rider_count > 0 && {
            self.enemies
                .find(&enemy.riders)
                .map(|rider| &self.enemies[rider])
                .is_some_and(|it| it.is_solid() && it.habit == Habit::Ride && !it.bursts)
        };
        let can_end = enemy.is_solid() || is_hurt_by_riders || !enemy.is_boss();
        let problem = "is a boss that nothing can hit: it needs a shape, or as a carrier, riders that stay".into();
        let (key, other_key) = (format!("enemies.{name}"), format!("enemies.{}", enemy.riders));
        can_end.ok_or(Fault { key, problem, other_key })
    }

    fn check_stage(&self, name: &str, stage: &StageRow) -> Result<(), Fault> {
        if !stage.filler.is_empty() {
            self.rock_kinds.named_by(format_args!("stages.{name}.filler"), "kind of rock", &stage.filler)?;
        }
        if !stage.reserve.is_empty() {
            let key = format!("stages.{name}.reserve");
            let is_boss = self.enemies[self.enemies.named_by(&key, "enemy", &stage.reserve)?].is_boss();
            let (problem, other_key) =
                (format!("names a boss: `{}`", stage.reserve), format!("enemies.{}", stage.reserve));
            (!is_boss).ok_or(Fault { key, problem, other_key })?;
        }
        let list = format!("stages.{name}.arrivals");
        Fault::unless(stage.arrivals.len() <= MOST_ARRIVALS, &list, format!("is past the limit of {MOST_ARRIVALS}"))?;
        for (index, arrival) in stage.arrivals.iter().enumerate() {
            Fault::unless_within(format_args!("{list}.{index}.at"), arrival.at.into(), [0.0, 600.0])?;
            Fault::unless_within(
                format_args!("{list}.{index}.count"),
                arrival.count.into(),
                [1.0, MOST_IN_AN_ARRIVAL],
            )?;
            if self.newcomer(&arrival.kind).is_none() {
                let help = suggest(&arrival.kind, self.enemies.names().chain(self.rock_kinds.names()));
                return Err(Fault::unknown(format_args!("{list}.{index}.kind"), "rock or enemy", &arrival.kind, help));
            }
        }
        Ok(())
    }

    fn check_run(&self) -> Result<(), Fault> {
        for number in 1..=self.last_stage().max(1) {
            let after = self.stages.iter().filter(|(_, stage)| stage.number >= number).min_by_key(|it| it.1.number);
            if after.is_none_or(|(_, stage)| stage.number > number) {
                let key = after.map_or("stages".into(), |(row, _)| format!("stages.{}.number", self.stages.name(row)));
                let problem = format!("leaves a gap: no stage has the number {number}");
                return Err(Fault { key, problem, other_key: "stages".into() });
            }
        }
        Fault::unless(self.sector(1).is_some(), "sectors", "needs one whose `first_stage` is 1")?;
        Fault::unless(!self.game.take_turns, "game.take_turns", "must be false in a game of stages")?;
        for (key, side) in [("field.width", self.field.width), ("field.height", self.field.height)] {
            Fault::unless(
                side >= LEAST_FIELD,
                key,
                format_args!("must be at least {LEAST_FIELD} in a game of stages"),
            )?;
        }
        Ok(())
    }

    /// They would do nothing, and say nothing of it.
    fn check_no_rows(&self) -> Result<(), Fault> {
        let problem = "needs stages: put `base = \"voyage\"` at the top of the file";
        self.keys().try_for_each(|key| Fault::unless(key.table().is_none(), &key.section, problem))
    }
}

/// A mistyped name starts a new row, which then lacks what a row must have. This adds the name that was likely meant.
pub(in crate::rules) fn explain_new_row(
    error: anyhow::Error,
    as_written: &TomlFile,
    whole: &TomlFile,
) -> anyhow::Error {
    let guess = |table: &'static str| {
        let is_written = |name: &str| as_written.keys_in(table).any(|own| own == name);
        let is_new = |name: &&str| {
            whole.keys_in(&format!("{table}.{name}")).count() == as_written.keys_in(&format!("{table}.{name}")).count()
        };
        as_written.keys_in(table).filter(is_new).find_map(|new| {
            let meant = nearest(new, whole.keys_in(table).filter(|name| !is_written(name)))?;
            Some(format!("\nhelp: `{table}.{new}` is a new row. Did you mean `{meant}`?"))
        })
    };
    let lacks_key = error.to_string().contains("missing field");
    let help = ["enemies", "weapons", "upgrades", "sectors", "stages", "rock_kinds"].into_iter().find_map(guess);
    anyhow::anyhow!("{error}{}", help.filter(|_| lacks_key).unwrap_or_default())
}

fn check_line(table: &str, name: &str, line: &str) -> Result<(), Fault> {
    let problem = format_args!("is longer than {LONGEST_LINE} characters");
    Fault::unless(line.chars().count() <= LONGEST_LINE, format_args!("{table}.{name}.line"), problem)
}
