//! The JSON that `run` prints of a world.

use glam::Vec2;
use serde::Serialize;

use super::run::Verdict;
use crate::{
    rules::{Cargo, PickupKind, RockSize, Rules, SaucerSize},
    sim::{Medal, Mood, Owner, World, seconds},
};

#[derive(Serialize)]
pub(super) struct Report<'a> {
    tick: u32,
    time: f64,
    field: Vec2,
    wave: u32,
    game_over: bool,
    checksum: String,
    #[serde(flatten)]
    verdict: Option<&'a Verdict>,
    players: Vec<Player<'a>>,
    rocks: Vec<Body<Rock>>,
    saucers: Vec<Body<Detail>>,
    shots: Vec<Body<Detail>>,
    pickups: Vec<Body<Detail>>,
    #[serde(flatten)]
    voyage: Option<Voyage<'a>>,
    #[serde(flatten)]
    swarm: Option<Swarm>,
    #[serde(flatten)]
    challenge: Option<Challenge>,
}

/// The keys that only a game of flocks has.
#[derive(Serialize)]
struct Swarm {
    enemies: Vec<Body<Dart>>,
    ore: Vec<Body<()>>,
}

#[derive(Serialize)]
struct Dart {
    kind: &'static str,
    flock: u8,
    hunting: bool,
}

/// The keys that only a challenge has.
#[derive(Serialize)]
struct Challenge {
    medal: Option<Medal>,
    result: Option<f64>,
    gates_passed: usize,
    shots_left: Option<u32>,
}

/// The keys that only a game of stages has.
#[derive(Serialize)]
struct Voyage<'a> {
    stage: &'a str,
    won: bool,
    enemies: Vec<Body<Enemy<'a>>>,
    ore: Vec<Body<()>>,
}

#[derive(Serialize)]
struct Player<'a> {
    score: u64,
    lives: u32,
    multiplier: u32,
    ship: Option<Body<Detail>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bombs: Option<u32>,
    #[serde(flatten)]
    cards: Option<Cards<'a>>,
}

#[derive(Serialize)]
struct Cards<'a> {
    upgrades: Vec<&'a str>,
    offers: Vec<&'a str>,
}

#[derive(Serialize)]
struct Body<D> {
    #[serde(flatten)]
    detail: D,
    position: Vec2,
    velocity: Vec2,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Rock {
    Round {
        size: RockSize,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        gunner: bool,
    },
    Cut {
        points: Vec<Vec2>,
        spin: f32,
        holds: Cargo,
    },
}

#[derive(Serialize)]
struct Enemy<'a> {
    kind: &'a str,
    health: f32,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    boss: bool,
}

/// Each becomes one key of a body.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Detail {
    Heading(f32),
    Size(SaucerSize),
    Owner(&'static str),
    Kind(PickupKind),
}

fn body<D>(detail: D, position: Vec2, velocity: Vec2) -> Body<D> {
    Body { detail, position, velocity }
}

impl<'a> Report<'a> {
    pub(super) fn of(world: &World, rules: &'a Rules, verdict: Option<&'a Verdict>) -> Self {
        let owner = |owner| match owner {
            Owner::Player(_) => "player",
            Owner::Saucer => "saucer",
            Owner::Gunner => "gunner",
            Owner::Enemy => "enemy",
        };
        let players =
            world.players.iter().zip(&world.voyage.builds).zip(world.swarm.bombs).map(|((it, build), bombs)| Player {
                bombs: rules.has_flocks().then_some(bombs),
                score: it.score,
                lives: it.lives,
                multiplier: it.multiplier,
                ship: it
                    .is_flying()
                    .then(|| body(Detail::Heading(it.ship.heading), it.ship.position, it.ship.velocity)),
                cards: rules.has_stages().then(|| Cards {
                    upgrades: build.cards().map(|card| card.name(rules)).collect(),
                    offers: build.offers.iter().map(|card| card.name(rules)).collect(),
                }),
            });
        let round = world
            .board
            .rocks
            .iter()
            .map(|it| body(Rock::Round { size: it.size, gunner: it.gun > 0 }, it.position, it.velocity));
        let cut = world.voyage.rocks.iter().map(|it| {
            body(Rock::Cut { points: it.points().collect(), spin: it.spin, holds: it.holds }, it.position, it.velocity)
        });
        Self {
            tick: world.tick,
            time: seconds(world.tick),
            field: world.field.size,
            wave: world.board.wave,
            game_over: world.game_over,
            checksum: format!("{:016x}", world.checksum()),
            verdict,
            players: players.collect(),
            rocks: round.chain(cut).collect(),
            saucers: world.saucers.iter().map(|it| body(Detail::Size(it.size), it.position, it.velocity)).collect(),
            shots: world
                .shots
                .iter()
                .map(|it| body(Detail::Owner(owner(it.owner)), it.position, it.velocity))
                .collect(),
            pickups: world.pickups.iter().map(|it| body(Detail::Kind(it.kind), it.position, it.velocity)).collect(),
            voyage: rules.has_stages().then(|| Voyage::of(world, rules)),
            swarm: rules.has_flocks().then(|| Swarm::of(world)),
            challenge: world.goal.as_ref().map(|goal| Challenge {
                medal: goal.medal(),
                result: goal.result,
                gates_passed: goal.gates_passed,
                shots_left: goal.shots_left(),
            }),
        }
    }
}

impl<'a> Voyage<'a> {
    fn of(world: &World, rules: &'a Rules) -> Self {
        let voyage = &world.voyage;
        let enemies = voyage.enemies.iter().map(|it| {
            let (kind, boss) = (rules.enemies.name(it.kind), rules.enemies[it.kind].is_boss());
            body(Enemy { kind, health: it.health, boss }, it.position, it.velocity)
        });
        Self { stage: rules.stages.name(voyage.stage), won: voyage.won, enemies: enemies.collect(), ore: ore(world) }
    }
}

impl Swarm {
    fn of(world: &World) -> Self {
        let darts = world.swarm.darts.iter().map(|it| {
            let hunting = world.swarm.flocks[usize::from(it.flock)].mood == Mood::Hunting;
            body(Dart { kind: "dart", flock: it.flock, hunting }, it.position, it.velocity)
        });
        Self { enemies: darts.collect(), ore: ore(world) }
    }
}

fn ore(world: &World) -> Vec<Body<()>> {
    world.voyage.ore.iter().map(|it| body((), it.position, it.velocity)).collect()
}
