//! A game of flocks: waves of darts that stream, part round shots and hunt, and the bombs that tear through them.

mod bomb;
mod dart;
mod flock;

use anyhow::{Result, ensure};
pub use bomb::Shock;
pub use dart::Dart;
pub use flock::{Flock, Mood};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::{Event, MOST_PLAYERS, World, grid::Grid, ticks};
use crate::rules::Rules;

/// The part of a world that only a game of flocks has. In any other it stays as it starts, and is not stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Swarm {
    /// Those of one flock are in order, from its head to its tail.
    pub darts: Vec<Dart>,
    pub flocks: Vec<Flock>,
    /// How many darts the wave began with.
    pub full: u32,
    pub bombs: [u32; MOST_PLAYERS],
    pub shocks: ArrayVec<[Shock; 8]>,
    /// Ticks until the next hunt.
    next_hunt: u32,
}

impl Swarm {
    pub const MOST_DARTS: usize = 50_000;
    pub const MOST_FLOCKS: usize = 32;

    pub(super) fn is_unused(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn make_room(&mut self, rules: &Rules) {
        self.darts.reserve(rules.flocks.most.max(rules.flocks.first) as usize);
        self.flocks.reserve(Self::MOST_FLOCKS);
    }

    /// How much of the wave is still to be cleared, from 1 to 0.
    pub fn share_left(&self, rules: &Rules) -> f32 {
        let spared = self.full as f32 * rules.flocks.stragglers;
        ((self.darts.len() as f32 - spared) / (self.full as f32 - spared).max(1.0)).max(0.0)
    }
}

impl World {
    /// What comes after the ships and shots have moved.
    pub(super) fn settle_swarm(&mut self, rules: &Rules, grid: &mut Grid, events: &mut Vec<Event>) {
        if rules.has_flocks() {
            self.lead_flocks(rules, events);
            self.fly_darts(rules, grid, events);
            self.spread_shocks(rules, events);
            self.gather_ore(rules, events);
        }
    }

    pub(super) fn release_flocks(&mut self, rules: &Rules) {
        let flocks = &rules.flocks;
        let count = flocks.first.saturating_add(flocks.more.saturating_mul(self.board.wave.saturating_sub(1)));
        let count = count.min(flocks.most.max(flocks.first));
        let number = count.div_ceil(flocks.size).min(Swarm::MOST_FLOCKS as u32);
        self.swarm.darts.clear();
        self.swarm.flocks.clear();
        (self.swarm.full, self.swarm.next_hunt) = (count, ticks(4.0));
        for index in 0..number {
            self.add_flock(rules, (count + index) / number, (index as f32 + 0.5) / number as f32);
        }
    }

    /// No wave ends in a hunt for the last few: they burst by themselves, a few each tick.
    pub(super) fn clear_stragglers(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        let swarm = &mut self.swarm;
        if swarm.darts.is_empty() || swarm.share_left(rules) > 0.0 {
            return;
        }
        let kept = swarm.darts.len().saturating_sub(2 + swarm.darts.len() / 50);
        events.extend(swarm.darts.drain(kept..).map(|dart| dart.burst()));
    }

    /// The rewards for a wave.
    pub(super) fn reward_wave(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        events.push(Event::StageCleared { position: self.field.centre(), is_boss: false });
        self.voyage.ore.iter_mut().for_each(|ore| ore.is_pulled = true);
        let gives_ship =
            rules.flocks.extra_ship_waves > 0 && self.board.wave.is_multiple_of(rules.flocks.extra_ship_waves);
        for (index, player) in self.players.iter_mut().enumerate().filter(|(_, player)| player.lives > 0) {
            self.swarm.bombs[index] = (self.swarm.bombs[index] + rules.bomb.more).min(rules.bomb.most);
            player.lives = player.lives.saturating_add(gives_ship.into());
            events.extend(gives_ship.then_some(Event::ExtraShip { player: index }));
        }
    }

    /// `is_sound` is given a position and a velocity.
    pub(super) fn check_swarm(&self, rules: &Rules, is_sound: impl Fn(Vec2, Vec2) -> bool) -> Result<()> {
        let Swarm { darts, flocks, bombs, shocks, .. } = &self.swarm;
        ensure!(rules.has_flocks() || self.swarm.is_unused(), "it has flocks, and its rules have none");
        ensure!(darts.len() <= Swarm::MOST_DARTS && flocks.len() <= Swarm::MOST_FLOCKS, "there are too many darts");
        let is_placed = |position| is_sound(position, Vec2::ZERO);
        let is_player = |player: u8| usize::from(player) < self.players.len();
        ensure!(
            darts.iter().all(|it| is_sound(it.position, it.velocity) && usize::from(it.flock) < flocks.len())
                && flocks.iter().all(|it| it.is_whole(is_placed))
                && shocks.iter().all(|it| is_placed(it.position) && it.player.is_none_or(is_player))
                && bombs.iter().all(|&count| count <= 9),
            "a dart, flock or bomb is off the field or too fast"
        );
        Ok(())
    }
}
