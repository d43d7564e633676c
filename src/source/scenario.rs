//! A scenario file: a start and its inputs.

mod goal;
mod voyage;

use std::fmt::Display;

use anyhow::Result;
use glam::Vec2;
use serde::Deserialize;

pub(crate) use self::goal::HINT_CONTROLS;
use crate::{
    pilot::Skill,
    rules::{BuiltIn, Cargo, Mode, PickupKind, RockSize, Rules, SaucerSize},
    sim::{Button, Commands, Latecomer, Later, MOST_PLAYERS, MOST_SECONDS, Pickup, Saucer, Voyage, World, ticks},
    text::{Fault, TomlFile},
};

#[derive(Clone)]
pub struct Scenario {
    pub rules: Rules,
    pub seed: u64,
    pub start: World,
    /// The last tick.
    pub end: u32,
    pub autopilot: Option<Skill>,
    /// One entry a tick, up to the last press.
    pub commands: Vec<Commands>,
    /// Only a challenge has one.
    pub brief: Option<goal::Brief>,
}

/// Read as a list, since a TOML array of fixed size would drop extra numbers without a word.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Vec<f32>")]
struct Pair(Vec2);

impl TryFrom<Vec<f32>> for Pair {
    type Error = &'static str;

    fn try_from(numbers: Vec<f32>) -> Result<Self, Self::Error> {
        let pair = <[f32; 2]>::try_from(numbers).map_err(|_| "expected two numbers, with a point for decimals");
        pair.map(|pair| Self(pair.into()))
    }
}

/// `true`, `false` or a skill's name.
#[derive(Default, Deserialize)]
#[serde(try_from = "toml::Value")]
struct Pilot(Option<Skill>);

impl TryFrom<toml::Value> for Pilot {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value {
            toml::Value::Boolean(flies) => Ok(Self(flies.then_some(Skill::Unhampered))),
            toml::Value::String(_) => value.try_into().map(Some).map(Self).map_err(|error| error.message().into()),
            _ => Err(r#"expected true, false, "novice", "average" or "expert""#.into()),
        }
    }
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct File {
    rules: Option<String>,
    seed: Option<u64>,
    seconds: Option<f64>,
    field: Option<Pair>,
    players: Option<u32>,
    wave: Option<u32>,
    score: u64,
    lives: Option<u32>,
    autopilot: Pilot,
    upgrades: Vec<String>,
    enemies: Vec<voyage::EnemyEntry>,
    spawns: Option<bool>,
    ships: Vec<ShipEntry>,
    rocks: Vec<RockEntry>,
    saucers: Vec<SaucerEntry>,
    pickups: Vec<PickupEntry>,
    press: Vec<Press>,
    /// Read as rules are.
    #[serde(rename = "changes")]
    _changes: Option<serde::de::IgnoredAny>,
    title: String,
    hint: String,
    goal: Option<goal::GoalEntry>,
    gates: Vec<goal::GateEntry>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct ShipEntry {
    position: Option<Pair>,
    velocity: Pair,
    heading: Option<f32>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct RockEntry {
    size: Option<RockSize>,
    position: Pair,
    velocity: Pair,
    outline: Option<u8>,
    gunner: bool,
    points: Option<Vec<Pair>>,
    spin: Option<f32>,
    holds: Cargo,
    at: f64,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct SaucerEntry {
    size: Option<SaucerSize>,
    position: Pair,
    velocity: Option<Pair>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PickupEntry {
    kind: PickupKind,
    position: Pair,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Press {
    button: Button,
    #[serde(default)]
    at: f64,
    #[serde(default)]
    hold: f64,
    player: Option<u32>,
}

impl Scenario {
    /// One that is part of the program.
    pub(crate) fn built_in(text: &str) -> Self {
        Self::parse("built-in", text, |rules| Ok(BuiltIn::named(rules)?.rules())).expect("a test loads every built-in")
    }

    /// `name` is for errors. `find_rules` is given what the scenario's `rules` says.
    pub fn parse(name: &str, text: &str, find_rules: impl FnOnce(&str) -> Result<Rules>) -> Result<Self> {
        let source = TomlFile::parse(name, text)?;
        let file: File = source.decode()?;

        let mut rules = find_rules(file.rules.as_deref().unwrap_or("arcade"))
            .map_err(|error| source.error_at("rules", format_args!("{error:#}")))?;
        let is_built_in = BuiltIn::named(file.rules.as_deref().unwrap_or("arcade")).is_ok();
        let own_rules =
            if is_built_in || file.goal.is_none() { String::new() } else { Mode::new("", rules.clone()).id };
        rules = rules.changed_by(&source, "changes")?;
        if let Some(size) = file.field {
            rules = rules.on_field(size.0).map_err(|error| source.error_at("field", error))?;
        }
        let brief = file.goal.is_some().then(|| goal::Brief {
            title: if file.title.trim().is_empty() { "Untitled" } else { file.title.trim() }.into(),
            hint: file.hint.trim().into(),
            fingerprint: Self::fingerprint(text, &own_rules),
        });
        Ok(Self { brief, ..file.build(rules).map_err(|fault| source.blame(fault))? })
    }

    /// The autopilot, alone, until `end`.
    pub fn demonstration(rules: Rules, aspect: f32, seed: u64, end: u32) -> Self {
        let mut start = World::empty(&rules, rules.field_for(aspect), 1, seed);
        match rules.has_stages() {
            true => voyage::skip_ahead(&mut start, &rules, seed),
            false => start.start_wave(&rules, 1),
        }
        Self { rules, seed, start, end, autopilot: Some(Skill::Unhampered), commands: Vec::new(), brief: None }
    }
}

impl File {
    fn build(self, rules: Rules) -> Result<Scenario, Fault> {
        let (seconds, players) = (self.seconds.unwrap_or(10.0), self.players.unwrap_or(1));
        let (wave, lives) = (self.wave.unwrap_or(1), self.lives.unwrap_or(rules.game.lives));
        Fault::unless_within("seconds", seconds, [0.0, MOST_SECONDS])?;
        Fault::unless_within("players", players.into(), [1.0, MOST_PLAYERS as f64])?;
        Fault::unless_within(
            "wave",
            wave.into(),
            [1.0, if rules.has_stages() { rules.last_stage().into() } else { 1e6 }],
        )?;
        Fault::unless_within("lives", lives.into(), [1.0, 1e6])?;
        Fault::unless_within("score", self.score as f64, [0.0, 1e15])?;

        let seed = self.seed.unwrap_or(1);
        let mut world = World::empty(&rules, rules.field_for(16.0 / 9.0), players as usize, seed);
        // A challenge that lays out a field means that field alone.
        let is_laid_out = self.goal.is_some() && self.rocks.len() + self.enemies.len() + self.gates.len() > 0;
        world.spawns = self.spawns.unwrap_or(!is_laid_out);
        world.board.wave = wave;
        for player in &mut world.players {
            (player.score, player.lives) = (self.score, lives);
        }
        if rules.has_stages() {
            world.start_wave(&rules, wave);
            world.line_up_ships(&rules);
            world.meet_enemies_before(&rules, wave);
        }
        self.place_ships(&mut world)?;
        self.place_rocks(&mut world, &rules)?;
        self.place_enemies(&mut world, &rules)?;
        self.give_upgrades(&mut world, &rules)?;
        self.place_saucers(&mut world, &rules)?;
        self.place_pickups(&mut world, &rules)?;
        if world.spawns && self.rocks.is_empty() && !rules.has_stages() {
            world.start_wave(&rules, wave);
        }
        world.deal_resting_board(&rules, wave);
        world.later.reverse();
        world.later.sort_by_key(|later| std::cmp::Reverse(later.tick));
        self.set_goal(&mut world, &rules, seconds)?;
        let commands = self.commands(players)?;
        Ok(Scenario {
            rules,
            seed,
            start: world,
            end: ticks(seconds),
            autopilot: self.autopilot.0,
            commands,
            brief: None,
        })
    }

    fn place_ships(&self, world: &mut World) -> Result<(), Fault> {
        let players = world.players.len();
        Fault::unless(self.ships.len() <= players, format!("ships.{players}"), "has no player: raise `players`")?;
        for (index, entry) in self.ships.iter().enumerate() {
            let mut ship = world.players[index].ship;
            let position = entry.position.unwrap_or(Pair(ship.position));
            (ship.position, ship.velocity) = motion(world, "ships", index, position, entry.velocity)?;
            let heading = entry.heading.unwrap_or(ship.heading);
            Fault::unless_within(format!("ships.{index}.heading"), heading.into(), [-1e6, 1e6])?;
            ship.heading = heading.rem_euclid(360.0);
            world.players[index].ship = ship;
        }
        Ok(())
    }

    fn place_rocks(&self, world: &mut World, rules: &Rules) -> Result<(), Fault> {
        if rules.has_stages() {
            return self.place_cut_rocks(world, rules);
        }
        at_most("rocks", self.rocks.len(), World::MOST_ROCKS)?;
        for (index, entry) in self.rocks.iter().enumerate() {
            for (key, is_given) in [
                ("points", entry.points.is_some()),
                ("spin", entry.spin.is_some()),
                ("holds", entry.holds != Cargo::Nothing),
            ] {
                Fault::unless(!is_given, format_args!("rocks.{index}.{key}"), voyage::NEEDS_STAGES)?;
            }
            let (position, velocity) = motion(world, "rocks", index, entry.position, entry.velocity)?;
            let mut rock = world.make_rock(rules, entry.size.unwrap_or(RockSize::Large), position, velocity);
            rock.outline = entry.outline.unwrap_or(rock.outline);
            let last_outline = f64::from(crate::sim::ROCK_OUTLINES - 1);
            Fault::unless_within(format_args!("rocks.{index}.outline"), rock.outline.into(), [0.0, last_outline])?;
            if entry.gunner {
                Fault::unless(
                    rules.gunners.from_wave > 0,
                    format!("rocks.{index}.gunner"),
                    "needs rules that have gunners",
                )?;
                rock.gun = ticks(rules.gunners.interval) as u16;
            }
            bring_at(world, rules, format_args!("rocks.{index}"), entry.at, Latecomer::Rock(rock))?;
        }
        Ok(())
    }

    fn place_saucers(&self, world: &mut World, rules: &Rules) -> Result<(), Fault> {
        at_most("saucers", self.saucers.len(), World::MOST_SAUCERS)?;
        for (index, entry) in self.saucers.iter().enumerate() {
            let velocity = entry.velocity.unwrap_or(Pair(Vec2::X * rules.saucers.speed));
            let (position, velocity) = motion(world, "saucers", index, entry.position, velocity)?;
            // A saucer does not wrap sideways, so one on the right edge starts there.
            let position = position.with_x(entry.position.0.x.clamp(0.0, world.field.size.x.next_down()));
            world.saucers.push(Saucer::new(rules, entry.size.unwrap_or(SaucerSize::Large), position, velocity));
            world.board.saucers_sent += 1;
        }
        Ok(())
    }

    fn place_pickups(&self, world: &mut World, rules: &Rules) -> Result<(), Fault> {
        at_most("pickups", self.pickups.len(), World::MOST_PICKUPS)?;
        for (index, entry) in self.pickups.iter().enumerate() {
            let (position, velocity) = motion(world, "pickups", index, entry.position, Pair::default())?;
            world.pickups.push(Pickup { kind: entry.kind, position, velocity, life: ticks(rules.pickups.life) });
        }
        Ok(())
    }

    fn commands(&self, players: u32) -> Result<Vec<Commands>, Fault> {
        let mut holds = Vec::new();
        for (index, press) in self.press.iter().enumerate() {
            let player = press.player.unwrap_or(1);
            Fault::unless_within(format_args!("press.{index}.at"), press.at, [0.0, MOST_SECONDS])?;
            Fault::unless_within(format_args!("press.{index}.hold"), press.hold, [0.0, MOST_SECONDS])?;
            Fault::unless_within(format_args!("press.{index}.player"), player.into(), [1.0, players.into()])?;
            let start = ticks(press.at) as usize;
            holds.push((start, start + ticks(press.hold).max(1) as usize, player as usize - 1, press.button));
        }
        holds.sort_unstable();

        let mut commands = vec![Commands::default(); holds.iter().map(|hold| hold.1).max().unwrap_or(0)];
        // Overlapping holds write each tick once, however many there are.
        let mut written = [[0; Button::ALL.len()]; MOST_PLAYERS];
        for (start, end, player, button) in holds {
            let written = &mut written[player][button as usize];
            for tick in &mut commands[start.max(*written).min(end)..end] {
                tick[player] = tick[player].with(button, true);
            }
            *written = end.max(*written);
        }
        Ok(commands)
    }
}

/// Puts the thing of the entry `key` on the field now, or lists it for later.
fn bring_at(world: &mut World, rules: &Rules, key: impl Display, at: f64, thing: Latecomer) -> Result<(), Fault> {
    Fault::unless_within(format_args!("{key}.at"), at, [0.0, MOST_SECONDS])?;
    if ticks(at) == 0 {
        let most = if matches!(thing, Latecomer::Enemy { .. }) { Voyage::MOST_ENEMIES } else { Voyage::MOST_ROCKS };
        return Fault::unless(world.bring(rules, thing, 0), key, format_args!("is past the limit of {most}"));
    }
    world.later.push(Later { tick: ticks(at), thing });
    Fault::unless(
        world.later.len() <= Later::MOST,
        key,
        format_args!("is past the limit of {} that come later", Later::MOST),
    )
}

fn at_most(list: &str, count: usize, most: usize) -> Result<(), Fault> {
    Fault::unless(count <= most, format!("{list}.{most}"), format!("is past the limit of {most}"))
}

fn motion(world: &World, list: &str, index: usize, position: Pair, velocity: Pair) -> Result<(Vec2, Vec2), Fault> {
    let top_speed = f64::from(World::SPEED_LIMIT);
    for axis in 0..2 {
        Fault::unless_within(format_args!("{list}.{index}.position"), position.0[axis].into(), [-1e6, 1e6])?;
        Fault::unless_within(
            format_args!("{list}.{index}.velocity"),
            velocity.0[axis].into(),
            [-top_speed, top_speed],
        )?;
    }
    Ok((world.field.wrap(position.0), velocity.0))
}
