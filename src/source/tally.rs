//! What the results say of a game that its world does not hold: shots and hits, the best multiplier, the last death, and
//! the score over time.

use serde::{Deserialize, Serialize};

use crate::sim::{Event, Killer, MOST_PLAYERS, World};

/// One player's. A replay stores it beside each world, so that a continued game goes on counting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub shots: u64,
    pub hits: u64,
    pub best_multiplier: u32,
    pub killer: Option<Killer>,
}

pub type Tallies = [Tally; MOST_PLAYERS];

/// The players' scores at some of a game's ticks, in order.
#[derive(Clone, Debug, Default)]
pub struct Progress(Vec<(u32, [u64; MOST_PLAYERS])>);

impl Tally {
    /// Takes note of the tick that the world has just made.
    pub fn count(tallies: &mut Tallies, world: &World, events: &[Event]) {
        for event in events {
            match *event {
                Event::ShotLeft { player } => tallies[player].shots = tallies[player].shots.saturating_add(1),
                Event::ShotHit { player } => tallies[player].hits = tallies[player].hits.saturating_add(1),
                Event::ShipDestroyed { player, by, .. } => tallies[player].killer = Some(by),
                _ => {}
            }
        }
        for (tally, player) in tallies.iter_mut().zip(&world.players) {
            tally.best_multiplier = tally.best_multiplier.max(player.multiplier);
        }
    }

    /// In per cent, if any shot was fired.
    pub fn accuracy(&self) -> Option<f64> {
        (self.shots > 0).then(|| (100.0 * self.hits as f64 / self.shots as f64).min(100.0))
    }
}

impl Progress {
    pub fn note(&mut self, world: &World) {
        self.0.push((world.tick, std::array::from_fn(|index| world.players.get(index).map_or(0, |it| it.score))));
    }

    /// The last tick that was noted.
    pub fn end(&self) -> u32 {
        self.0.last().map_or(0, |last| last.0)
    }

    /// Between two notes a score is taken to rise evenly, and after the last it stands still.
    pub fn score_at(&self, player: usize, tick: u32) -> f64 {
        let after = self.0.partition_point(|note| note.0 <= tick);
        let point = |index: usize| self.0.get(index).map(|(tick, scores)| (f64::from(*tick), scores[player] as f64));
        match (point(after.wrapping_sub(1)), point(after)) {
            (Some((from, low)), Some((to, high))) => low + (high - low) * (f64::from(tick) - from) / (to - from),
            (last, _) => last.map_or(0.0, |last| last.1),
        }
    }
}
