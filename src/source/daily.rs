//! The daily run: one Voyage for each date, which any copy of the game can work out and check with no server.

use std::hash::Hasher;

use super::{
    clock,
    replay::{Header, MarkKind, Replay},
};
use crate::{
    rules::{DAILY, Mode},
    sim::{World, seconds},
};

/// The seed of a date such as `2027-01-09`.
pub fn seed(date: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(Mode::daily_id(date).as_bytes());
    hasher.finish() >> 32
}

/// The result of a daily run that has come to this world, in one line. Nothing, for any other game.
pub fn line(header: &Header, world: &World, is_assisted: bool) -> Option<String> {
    let date = Mode::daily_date(&header.mode)?;
    let reached = match (world.voyage.won, world.game_over) {
        (true, _) => "won".into(),
        (false, is_over) => format!("{}stage {}", if is_over { "" } else { "unfinished, " }, world.board.wave),
    };
    let (score, time, check) = (world.players[0].score, clock(seconds(world.tick)), world.checksum() as u32);
    Some(format!(
        "Halation daily {date}: {score}, {reached}, {time}{} #{check:08x}",
        if is_assisted { ", assisted" } else { "" }
    ))
}

/// The line of a replay that starts as its date's run does. It is true if the replay also verifies.
pub fn line_of(replay: &Replay) -> Option<String> {
    let (header, rules) = (&replay.header, DAILY.rules());
    let start = World::new_game(&rules, rules.field_for(1.0), 1, seed(Mode::daily_date(&header.mode)?));
    let is_assisted = replay.marks.iter().any(|mark| mark.kind == MarkKind::Assist);
    let is_true_start = header.rules == rules && replay.world_before(0).checksum() == start.checksum();
    line(header, &replay.world_before(replay.end()), is_assisted).filter(|_| is_true_start)
}
