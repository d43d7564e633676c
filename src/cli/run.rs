//! `run`: simulates, and prints the world.

use std::io::Write;

use anyhow::{Result, bail};
use serde::Serialize;

use super::{args::Run, record::record, report::Report};
use crate::{
    disk::{Inputs, files, load_source},
    sim::{World, seconds, ticks},
    source::{Playback, daily},
};

pub(super) fn run(args: &Run, out: &mut impl Write) -> Result<()> {
    let mut inputs = Inputs::default();
    let mut source = load_source(&args.source, Some(0.0), &mut inputs)?;
    if let Some(output) = &args.record {
        files::ensure_not_an_input(output, inputs.paths())?;
    }
    let end = ticks(args.time.map_or(source.length(), |time| source.nearest_moment(time)));
    let Some(playback) = source.playback() else {
        bail!(
            "{}: only a scenario or a replay has a world to simulate\nhelp: `halation render` draws it",
            args.source.display()
        );
    };
    let verdict = playback.replay().is_some().then(|| Verdict::of(playback));
    if let Some(Verdict { first_difference: Some(Difference { tick, time }), .. }) = verdict {
        log::warn!(
            "{}: the commands do not reproduce the saved world at tick {tick} ({time} s)",
            args.source.display()
        );
    }
    let rules = playback.game.rules.clone();
    let mut print =
        |world: &World| Ok(writeln!(out, "{}", serde_json::to_string(&Report::of(world, &rules, verdict.as_ref()))?)?);
    // Whether a tick is the nearest to a multiple of the interval.
    let every = args.every.unwrap_or(0.0).max(seconds(1));
    let is_due = |tick: u32| args.trace && ticks((seconds(tick) / every).round() * every) == tick;

    playback.seek(if args.trace || args.record.is_some() { 0 } else { end });
    let first_tick = playback.game.world.tick - playback.tick();
    if let Some(output) = &args.record {
        // A reader that has seen enough must not cost the recording.
        record(playback, end, output, |world| _ = is_due(world.tick - first_tick).then(|| print(world)))?;
    }
    while playback.tick() < end {
        if is_due(playback.tick()) {
            print(&playback.game.world)?;
        }
        playback.step();
    }
    print(&playback.game.world)
}

#[derive(Serialize)]
pub(super) struct Verdict {
    verified: bool,
    cut_off: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_difference: Option<Difference>,
    /// The result of a daily run, if the replay proves it.
    #[serde(skip_serializing_if = "Option::is_none")]
    daily: Option<String>,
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
        let daily = playback.replay().filter(|_| first_difference.is_none()).and_then(daily::line_of);
        Self { verified: first_difference.is_none(), cut_off, first_difference, daily }
    }
}
