//! `run`: simulates, and prints the world.

use std::io::Write;

use anyhow::{Result, bail};
use glam::Vec2;
use serde::Serialize;

use super::{args::Run, record::record};
use crate::{
    disk::{files, load_source},
    rules::{PickupKind, RockSize, SaucerSize},
    sim::{Owner, World, seconds, ticks},
    source::Playback,
};

pub(super) fn run(args: &Run, out: &mut impl Write) -> Result<()> {
    let (mut source, inputs) = load_source(&args.source)?;
    if let Some(output) = &args.record {
        files::ensure_not_an_input(output, inputs)?;
    }
    let end = ticks(args.time.map_or(source.length(), |time| source.nearest_moment(time)));
    let Some(playback) = source.playback() else {
        bail!("{}: a segment list has no world to simulate\nhelp: `halation render` draws it", args.source.display());
    };
    let verdict = playback.replay().is_some().then(|| Verdict::of(playback));
    if let Some(Verdict { first_difference: Some(Difference { tick, time }), .. }) = verdict {
        log::warn!(
            "{}: the commands do not reproduce the saved world at tick {tick} ({time} s)",
            args.source.display()
        );
    }
    let mut print = |world: &World| Ok(writeln!(out, "{}", serde_json::to_string(&Report::of(world, verdict))?)?);

    playback.seek(if args.trace || args.record.is_some() { 0 } else { end });
    if let Some(output) = &args.record {
        // A reader that has seen enough must not cost the recording.
        record(playback, end, output, |world| _ = args.trace.then(|| print(world)))?;
    }
    while playback.tick() < end {
        print(&playback.game.world)?;
        playback.step();
    }
    print(&playback.game.world)
}

#[derive(Clone, Copy, Serialize)]
struct Verdict {
    verified: bool,
    cut_off: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_difference: Option<Difference>,
}

#[derive(Clone, Copy, Serialize)]
struct Difference {
    tick: u32,
    time: f64,
}

impl Verdict {
    fn of(playback: &mut Playback) -> Self {
        let first_difference = playback.verify().map(|tick| Difference { tick, time: seconds(tick) });
        let cut_off = playback.replay().is_some_and(|replay| replay.cut_off);
        Self { verified: first_difference.is_none(), cut_off, first_difference }
    }
}

#[derive(Serialize)]
struct Report {
    tick: u32,
    time: f64,
    field: Vec2,
    wave: u32,
    game_over: bool,
    checksum: String,
    #[serde(flatten)]
    verdict: Option<Verdict>,
    players: Vec<Player>,
    rocks: Vec<Body<RockDetail>>,
    saucers: Vec<Body<Detail>>,
    shots: Vec<Body<Detail>>,
    pickups: Vec<Body<Detail>>,
}

#[derive(Serialize)]
struct Player {
    score: u64,
    lives: u32,
    multiplier: u32,
    ship: Option<Body<Detail>>,
}

#[derive(Serialize)]
struct Body<D> {
    #[serde(flatten)]
    detail: D,
    position: Vec2,
    velocity: Vec2,
}

#[derive(Serialize)]
struct RockDetail {
    size: RockSize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    gunner: bool,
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

impl Report {
    fn of(world: &World, verdict: Option<Verdict>) -> Self {
        fn body<D>(detail: D, position: Vec2, velocity: Vec2) -> Body<D> {
            Body { detail, position, velocity }
        }
        let owner = |owner| match owner {
            Owner::Player(_) => "player",
            Owner::Saucer => "saucer",
            Owner::Gunner => "gunner",
        };
        let players = world.players.iter().map(|it| Player {
            score: it.score,
            lives: it.lives,
            multiplier: it.multiplier,
            ship: it.is_flying().then(|| body(Detail::Heading(it.ship.heading), it.ship.position, it.ship.velocity)),
        });
        let rocks = world.board.rocks.iter();
        Self {
            tick: world.tick,
            time: seconds(world.tick),
            field: world.field.size,
            wave: world.board.wave,
            game_over: world.game_over,
            checksum: format!("{:016x}", world.checksum()),
            verdict,
            players: players.collect(),
            rocks: rocks
                .map(|it| body(RockDetail { size: it.size, gunner: it.gun > 0 }, it.position, it.velocity))
                .collect(),
            saucers: world.saucers.iter().map(|it| body(Detail::Size(it.size), it.position, it.velocity)).collect(),
            shots: world
                .shots
                .iter()
                .map(|it| body(Detail::Owner(owner(it.owner)), it.position, it.velocity))
                .collect(),
            pickups: world.pickups.iter().map(|it| body(Detail::Kind(it.kind), it.position, it.velocity)).collect(),
        }
    }
}
