//! Bombs. Each is a ring that spreads from a ship, and destroys every dart that it passes.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Mood;
use crate::{
    rules::{PickupKind, Rules},
    sim::{Event, TICK, World, ticks},
};

/// Seconds until the next bomb, so that a fright costs only one.
const WAIT: f32 = 1.0;
/// The share of a bomb's radius that a lost ship clears.
const WRECK: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shock {
    /// Whose bomb it is. That of a lost ship is no one's, and scores nothing.
    pub player: Option<u8>,
    pub position: Vec2,
    /// In ticks.
    pub age: u32,
}

impl Shock {
    /// Seconds that it spreads for.
    pub const LIFE: f32 = 0.6;

    /// The share of its radius that a ring of this many seconds has reached.
    pub fn spread(age: f32) -> f32 {
        1.0 - (1.0 - age / Self::LIFE).max(0.0).powi(2)
    }
}

impl World {
    pub(in crate::sim) fn drop_bomb(&mut self, index: usize, events: &mut Vec<Event>) {
        let (player, swarm) = (&mut self.players[index], &mut self.swarm);
        let shock = Shock { player: Some(index as u8), position: player.ship.position, age: 0 };
        if swarm.bombs[index] > 0 && swarm.shocks.try_push(shock).is_none() {
            swarm.bombs[index] -= 1;
            player.jump_cooldown = ticks(WAIT);
            player.timers[PickupKind::Shield] = player.timers[PickupKind::Shield].max(ticks(WAIT));
            events.push(Event::Bombed { player: index, position: shock.position });
        }
    }

    pub(super) fn calm_flocks_if_lost(&mut self, player: usize) {
        if !self.players[player].is_flying() {
            self.swarm.shocks.try_push(Shock { player: None, position: self.players[player].ship.position, age: 0 });
            let hunters = self.swarm.flocks.iter_mut().filter(|flock| flock.heat() > 0.0);
            hunters.for_each(|flock| flock.turn_to(Mood::Roaming));
            self.swarm.next_hunt = self.swarm.next_hunt.max(ticks(4.0));
        }
    }

    pub(super) fn spread_shocks(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        self.swarm.shocks.iter_mut().for_each(|shock| shock.age = shock.age.saturating_add(1));
        let mut darts = std::mem::take(&mut self.swarm.darts);
        for Shock { player, position, age } in self.swarm.shocks {
            let radius =
                rules.bomb.radius * Shock::spread(age as f32 * TICK) * if player.is_some() { 1.0 } else { WRECK };
            let field = self.field;
            for dart in darts.extract_if(.., |dart| field.distance(position, dart.position) < radius) {
                player.into_iter().for_each(|player| self.score_dart(rules, &dart, player.into(), events));
                let velocity =
                    field.offset(position, dart.position).normalize_or_zero() * 2.0 * rules.flocks.hunting_speed;
                events.push(super::Dart { velocity, ..dart }.burst());
            }
        }
        self.swarm.darts = darts;
        self.swarm.shocks.retain(|shock| shock.age < ticks(Shock::LIFE));
    }
}
