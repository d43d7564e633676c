//! The players' shots in flight: what each can do, and how it steers.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Id, Voyage};
use crate::{
    rules::{Rules, ShotForm},
    sim::{Owner, Shot, TICK, World, direction, ticks},
};

/// How far a homing shot looks, in u.
const HOMING_RANGE: f32 = 300.0;
/// A shot that returns turns back when this many seconds old.
const OUTWARD: f32 = 0.42;
/// Hostile shots always have this much room.
const KEPT_FOR_ENEMIES: usize = 250;

/// What a player's shot does, under rules that cut rocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Punch {
    pub form: ShotForm,
    pub depth: f32,
    pub damage: f32,
    pub radius: f32,
    /// How many more things it goes through, and then bounces off.
    pub pierce: u32,
    pub bounces: u32,
    /// Degrees a second.
    pub homing: f32,
    /// Whether it homes on rocks too.
    pub hunts_rocks: bool,
    pub returns: bool,
    /// The radius of the blast that it ends in.
    pub blast: f32,
    /// Whether an upgrade made it, and not the gun. It sets off no more of them, so that none can feed itself.
    pub is_echo: bool,
    pub has_hit: bool,
    /// In ticks.
    pub age: u32,
    /// The last things that it met, which it does not meet again.
    pub spared: [Id; 4],
}

impl Punch {
    pub(super) fn echo(rules: &Rules, form: ShotForm, damage: f32) -> Self {
        Self {
            form,
            damage,
            depth: rules.cutting.depth * rules.gear.depth,
            radius: 3.0,
            is_echo: true,
            ..Self::default()
        }
    }

    pub(super) fn spare(&mut self, id: Id) {
        self.spared.rotate_right(1);
        self.spared[0] = id;
    }
}

impl World {
    pub(super) fn launch(&mut self, rules: &Rules, player: usize, at: Vec2, velocity: Vec2, life: f32, punch: Punch) {
        let owner = Owner::Player(player as u8);
        if self.shots.len() < Voyage::MOST_SHOTS - KEPT_FOR_ENEMIES && self.shots_of(owner) < rules.gun.most as usize {
            let (position, velocity) = (self.field.wrap(at), velocity.clamp_length_max(rules.gun.top_speed));
            self.shots.push(Shot { punch: Some(punch), ..Shot::new(owner, position, velocity, ticks(life).max(1)) });
        }
    }

    pub(super) fn steer_shots(&mut self, rules: &Rules) {
        for index in 0..self.shots.len() {
            let mut shot = self.shots[index];
            let (Some(punch), Some(player)) = (&mut shot.punch, shot.owner.player()) else { continue };
            punch.age = punch.age.saturating_add(1);
            if punch.returns && punch.age == ticks(OUTWARD) {
                punch.spared = Default::default();
            }
            if punch.returns && punch.age >= ticks(OUTWARD) {
                let home = self.field.offset(shot.position, self.players[player].ship.position);
                shot.velocity = shot.velocity.lerp(home.normalize_or_zero() * rules.gun.speed, 5.0 * TICK);
                shot.life = if home.length() < 2.0 * rules.ship.radius { 1 } else { shot.life };
            } else if punch.homing > 0.0 {
                let ahead = self.field.wrap(shot.position + shot.velocity.normalize_or_zero() * HOMING_RANGE / 2.0);
                let enemy = self.nearest_enemy(rules, ahead, HOMING_RANGE * 0.7, &punch.spared);
                let rock = || self.nearest_rock(ahead, HOMING_RANGE / 2.0, &punch.spared).filter(|_| punch.hunts_rocks);
                if let Some(target) = enemy.or_else(rock) {
                    let wanted = self.field.offset(shot.position, ahead) + target;
                    let turn = shot.velocity.perp_dot(wanted) / (shot.velocity.length() * wanted.length() + 1e-3);
                    shot.velocity =
                        shot.velocity.rotate(direction((turn * 8.0).clamp(-1.0, 1.0) * punch.homing * TICK));
                }
            }
            if punch.returns {
                for ore in &mut self.voyage.ore {
                    ore.is_pulled |= self.field.distance(ore.position, shot.position) < 2.0 * punch.radius;
                }
            }
            self.shots[index] = shot;
        }
    }

    /// The offset of the nearest one that can be hurt.
    pub(super) fn nearest_enemy(&self, rules: &Rules, from: Vec2, range: f32, spared: &[Id]) -> Option<Vec2> {
        let enemies = self.voyage.enemies.iter().filter(|it| it.can_be_hit(rules) && !spared.contains(&it.id));
        self.nearest(from, range, enemies.map(|enemy| enemy.position))
    }

    pub(super) fn nearest_rock(&self, from: Vec2, range: f32, spared: &[Id]) -> Option<Vec2> {
        let rocks = self.voyage.rocks.iter().filter(|it| it.arriving == 0 && !spared.contains(&it.id));
        self.nearest(from, range, rocks.map(|rock| rock.position))
    }

    /// An enemy if there is one, or else a rock.
    pub(super) fn nearest_target(&self, rules: &Rules, from: Vec2, range: f32, spared: &[Id]) -> Option<Vec2> {
        self.nearest_enemy(rules, from, range, spared).or_else(|| self.nearest_rock(from, range, spared))
    }

    fn nearest(&self, from: Vec2, range: f32, places: impl Iterator<Item = Vec2>) -> Option<Vec2> {
        let offsets =
            places.map(|place| self.field.offset(from, place)).filter(|it| it.length_squared() < range * range);
        offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }
}
