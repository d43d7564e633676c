//! Ore, which raises the multiplier of whoever flies to it.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Leg, Voyage};
use crate::{
    rules::{Effect, Rules},
    sim::{Event, TICK, World, ticks},
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ore {
    pub position: Vec2,
    pub velocity: Vec2,
    /// Ticks left.
    pub life: u32,
    /// Once it is coming to a ship, it does not stop.
    pub is_pulled: bool,
}

impl World {
    pub(in crate::sim) fn drop_ore(&mut self, rules: &Rules, position: Vec2, count: u32) {
        for _ in 0..(count as usize).min(Voyage::MOST_ORE - self.voyage.ore.len()) {
            let speed = self.random.between(0.4, 1.0) * (40.0 + 30.0 * (count as f32).sqrt());
            let velocity = self.random.direction() * speed;
            self.voyage.ore.push(Ore { position, velocity, life: ticks(rules.ore.life), is_pulled: false });
        }
    }

    pub(in crate::sim) fn gather_ore(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        for index in 0..self.voyage.ore.len() {
            let mut ore = self.voyage.ore[index];
            match self.nearest_ship(ore.position) {
                Some((player, ship)) if ore.is_pulled => {
                    let offset = self.field.offset(ore.position, ship.position);
                    let wanted = ship.velocity + offset.normalize_or_zero() * rules.ore.speed;
                    ore.velocity = ore.velocity.lerp(wanted, 7.0 * TICK);
                    if offset.length() < rules.ship.radius + 10.0 {
                        ore.life = 0;
                        self.take_ore(rules, player, events);
                    }
                }
                nearest => {
                    ore.is_pulled = nearest.is_some_and(|(player, ship)| {
                        let reach = rules.ore.reach + self.voyage.builds[player].amount(rules, Effect::Magnet);
                        self.voyage.leg != Leg::Fighting || self.field.distance(ore.position, ship.position) < reach
                    });
                    (ore.velocity, ore.life) = (ore.velocity * (1.0 - 1.5 * TICK), ore.life.saturating_sub(1));
                }
            }
            ore.position = self.field.advance(ore.position, ore.velocity);
            self.voyage.ore[index] = ore;
        }
        self.voyage.ore.retain(|ore| ore.life > 0);
    }

    fn take_ore(&mut self, rules: &Rules, index: usize, events: &mut Vec<Event>) {
        self.voyage.builds[index].rush = ticks(rules.gear.overdrive_time);
        events.push(Event::OreTaken { player: index, streak: self.players[index].streak });
        if rules.multiplier.by_ore {
            self.players[index].raise_multiplier(rules, events);
        }
    }
}
