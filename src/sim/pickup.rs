//! What broken rocks drop, and what it does.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Event, World, ticks};
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pickup {
    pub kind: PickupKind,
    pub position: Vec2,
    pub velocity: Vec2,
    /// Ticks left.
    pub life: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PickupKind {
    ExtraLife,
    DoubleShot,
    Shield,
}

impl World {
    pub(super) fn maybe_drop_pickup(&mut self, rules: &Rules, position: Vec2) {
        let pickups = &rules.pickups;
        if !self.spawns || self.pickups.len() >= pickups.most as usize {
            return;
        }
        let mut roll = self.random.unit();
        for (kind, chance) in [
            (PickupKind::ExtraLife, pickups.extra_life_chance),
            (PickupKind::DoubleShot, pickups.double_shot_chance),
            (PickupKind::Shield, pickups.shield_chance),
        ] {
            if roll < chance {
                let velocity = self.random.direction() * pickups.speed;
                self.pickups.push(Pickup { kind, position, velocity, life: ticks(pickups.life) });
                return;
            }
            roll -= chance;
        }
    }

    pub(super) fn collect_pickups(&mut self, rules: &Rules) {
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
            match pickup.kind {
                PickupKind::ExtraLife => player.lives = player.lives.saturating_add(1),
                PickupKind::DoubleShot => player.double_shot = ticks(rules.pickups.double_shot),
                PickupKind::Shield => player.shield = player.shield.max(ticks(rules.pickups.shield)),
            }
            self.pickups[index].life = 0;
            self.events.push(Event::PickedUp { player: collector, pickup });
        }
        self.pickups.retain(|pickup| pickup.life > 0);
    }
}
