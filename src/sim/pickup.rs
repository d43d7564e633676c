//! What broken rocks drop, and what it does.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Event, World, ticks};
use crate::rules::{PickupKind, Rules};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pickup {
    pub kind: PickupKind,
    pub position: Vec2,
    pub velocity: Vec2,
    /// Ticks left.
    pub life: u32,
}

impl World {
    pub(super) fn maybe_drop_pickup(&mut self, rules: &Rules, position: Vec2) {
        let pickups = &rules.pickups;
        if !self.spawns || self.pickups.len() >= pickups.most as usize {
            return;
        }
        let mut roll = self.random.unit();
        for &kind in PickupKind::ALL {
            let chance = pickups.terms(kind).chance;
            if roll < chance {
                let velocity = self.random.direction() * pickups.speed;
                self.pickups.push(Pickup { kind, position, velocity, life: ticks(pickups.life) });
                return;
            }
            roll -= chance;
        }
    }

    pub(super) fn collect_pickups(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        for index in 0..self.pickups.len() {
            let pickup = self.pickups[index];
            self.pickups[index].life = pickup.life.saturating_sub(1);
            let Some((collector, ship)) = self.nearest_ship(pickup.position) else {
                continue;
            };
            if self.field.distance(ship.position, pickup.position) > rules.pickups.radius + rules.ship.radius {
                continue;
            }
            let player = &mut self.players[collector];
            let timer = &mut player.timers[pickup.kind];
            *timer = ticks(rules.pickups.terms(pickup.kind).seconds).max(*timer);
            if pickup.kind == PickupKind::ExtraLife {
                player.lives = player.lives.saturating_add(1);
            }
            self.pickups[index].life = 0;
            events.push(Event::PickedUp { player: collector, pickup });
        }
        self.pickups.retain(|pickup| pickup.life > 0);
    }
}
