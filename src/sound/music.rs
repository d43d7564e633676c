//! The music of a game of stages. It grows out of the heartbeat, a layer at a time as danger does.
//! Each note follows from the world alone, so a replay has the same music wherever it is started.

use super::{Sound, patch::Layer};
use crate::{
    rules::Rules,
    sim::{Leg, World},
};

/// Ticks in a sixteenth note: 100 beats a minute, and 120 against a boss.
const STEP: [u32; 2] = [18, 15];
/// A minor pentatonic scale over two octaves, in semitones. No two of its notes clash.
const SCALE: [u8; 10] = [0, 3, 5, 7, 10, 12, 15, 17, 19, 22];
/// The degree of the scale that each bar of four is built on.
const ROOTS: [usize; 4] = [0, 0, 2, 1];
/// Two bars for each sector in turn. A digit is a degree of the scale, and a dot is a rest.
const FIGURES: [&[u8; 32]; 4] = [
    b"5.....4...3.....5.....6...4.....",
    b"3..4..5.......7.6.....5.....4...",
    b"8...............6.....5.........",
    b"5.7.8...7...5...4.5.7...5...3...",
];

pub(super) fn notes(world: &World, rules: &Rules) -> impl Iterator<Item = Sound> + use<> {
    let is_fighting = world.voyage.leg == Leg::Fighting;
    let is_boss = is_fighting && world.is_boss_stage(rules);
    let ticks_a_step = STEP[usize::from(is_boss)];
    let is_due = world.voyage.since.is_multiple_of(ticks_a_step) && !world.game_over;
    let notes = rules.sector(world.board.wave).filter(|_| is_due).map(|(_, sector)| {
        let step = (world.voyage.since / ticks_a_step) as usize;
        let number = rules.sectors.iter().filter(|(_, other)| other.first_stage < sector.first_stage).count();
        let root = ROOTS[step / 16 % ROOTS.len()];
        let note = |layer, degree: usize| Sound::Note(layer, sector.key as u8 + SCALE[degree]);
        let danger = if is_boss { 99 } else { 3 * world.voyage.enemies.len() + world.voyage.rocks.len() };
        let plays = |least: usize| is_fighting && danger >= least;
        let figure = char::from(FIGURES[number % FIGURES.len()][step % 32]).to_digit(10);
        [
            (plays(0) && step.is_multiple_of(4)).then(|| note(Layer::Bass, root + 3 * usize::from(step % 16 == 12))),
            figure.filter(|_| plays(8) || world.is_choosing()).map(|degree| note(Layer::Figure, degree as usize)),
            (plays(16) && step % 4 == 2).then_some(Sound::Note(Layer::Tick, 0)),
            (plays(26) && !step.is_multiple_of(4)).then(|| note(Layer::Ripple, root + [0, 3, 5, 3][step % 4])),
        ]
    });
    notes.into_iter().flatten().flatten()
}
