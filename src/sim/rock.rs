//! Rocks: how they start, break and shoot back.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Event, Owner, Shot, World, ticks};
use crate::rules::{RockSize, Rules};

pub const ROCK_OUTLINES: u8 = 6;
/// With this many shots flying they hold their fire, so that a world stays within what a replay may hold.
const MOST_SHOTS_FOR_GUNNERS: usize = World::MOST_SHOTS - 5000;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rock {
    pub size: RockSize,
    pub position: Vec2,
    pub velocity: Vec2,
    pub outline: u8,
    /// Degrees a second. The angle is this times the world's time.
    pub spin: f32,
    /// Ticks until a gunner rock fires; 0 for a plain rock.
    pub gun: u16,
}

impl World {
    /// A rock with a random outline and spin.
    pub fn make_rock(&mut self, rules: &Rules, size: RockSize, position: Vec2, velocity: Vec2) -> Rock {
        let outline = self.random.below(ROCK_OUTLINES.into()) as u8;
        Rock { size, position, velocity, outline, spin: self.random.either_way(rules.rocks.spin), gun: 0 }
    }

    pub(super) fn rock_velocity(&mut self, rules: &Rules, size: RockSize, parent: Vec2) -> Vec2 {
        let (limits, kick) = (rules.rock(size), rules.rocks.kick);
        let pace = (1.0 + rules.waves.faster * self.board.wave.saturating_sub(1) as f32).min(rules.waves.fastest);
        if kick == 0.0 {
            return self.random.direction() * self.random.between(limits.slowest, limits.fastest) * pace;
        }
        let kicked = parent + Vec2::new(self.random.either_way(kick), self.random.either_way(kick)) * pace;
        kicked.map(|speed| speed.abs().clamp(limits.slowest * pace, limits.fastest * pace).copysign(speed))
    }

    /// Adds the pieces of a rock that has already been taken off the board.
    pub(super) fn break_rock(&mut self, rules: &Rules, rock: Rock, events: &mut Vec<Event>) {
        events.push(Event::RockBroke(rock));
        self.board.since_rock_broke = 0;
        let size = match rock.size {
            RockSize::Large => RockSize::Medium,
            RockSize::Medium => RockSize::Small,
            RockSize::Small => return,
        };
        let free_slots = (rules.rocks.slots as usize).saturating_sub(self.board.slots_used());
        for _ in 0..free_slots.min(rules.rocks.pieces as usize) {
            let velocity = self.rock_velocity(rules, size, rock.velocity);
            let nudge = self.random.direction() * self.random.between(0.0, rules.rocks.scatter);
            let piece = self.make_rock(rules, size, self.field.wrap(rock.position + nudge), velocity);
            self.board.rocks.push(piece);
        }
    }

    pub(super) fn fire_gunners(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        let gunners = &rules.gunners;
        if gunners.from_wave == 0 {
            return;
        }
        for index in 0..self.board.rocks.len() {
            let Rock { gun: countdown @ 1.., position, size, .. } = self.board.rocks[index] else {
                continue;
            };
            let mut left = u32::from(countdown) - 1;
            match self.nearest_ship(position) {
                // A ship that returns gets the whole warning.
                None => left = left.max(ticks(gunners.warning) + 1),
                Some(_) if left == 0 && self.shots.len() >= MOST_SHOTS_FOR_GUNNERS => left = 1,
                Some((_, ship)) if left == 0 => {
                    let aim = self.field.offset(position, ship.position).normalize_or(Vec2::X);
                    self.shots.push(Shot {
                        owner: Owner::Gunner,
                        position: self.field.wrap(position + aim * rules.rock(size).radius),
                        velocity: aim * gunners.shot_speed,
                        life: ticks(gunners.shot_life),
                        punch: None,
                    });
                    events.push(Event::Fired { owner: Owner::Gunner, position });
                    left = ticks(gunners.interval);
                }
                Some(_) if left == ticks(gunners.warning) => events.push(Event::GunnerWarned { position }),
                Some(_) => {}
            }
            self.board.rocks[index].gun = left as u16;
        }
    }
}
