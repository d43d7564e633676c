//! Shots, whoever fired them, and how to lead a target.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Punch, World};
use crate::rules::GunRules;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shot {
    pub owner: Owner,
    pub position: Vec2,
    pub velocity: Vec2,
    /// Ticks left.
    pub life: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub punch: Option<Punch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Owner {
    Player(u8),
    Saucer,
    Gunner,
    Enemy,
}

impl Owner {
    pub fn player(self) -> Option<usize> {
        match self {
            Self::Player(index) => Some(index.into()),
            Self::Saucer | Self::Gunner | Self::Enemy => None,
        }
    }
}

impl Shot {
    pub fn new(owner: Owner, position: Vec2, velocity: Vec2, life: u32) -> Self {
        Self { owner, position, velocity, life, punch: None }
    }

    pub(crate) fn launch_velocity(gun: &GunRules, muzzle_velocity: Vec2, shooter_velocity: Vec2) -> Vec2 {
        // The limit is on what the shooter adds; it never slows the gun itself.
        let top_speed = Vec2::splat(gun.top_speed.max(muzzle_velocity.length()));
        (muzzle_velocity + shooter_velocity * gun.inherit).clamp(-top_speed, top_speed)
    }
}

/// The direction and flight time of a shot at `speed` that meets a target within `life` seconds.
pub fn intercept(offset: Vec2, target_velocity: Vec2, speed: f32, life: f32) -> Option<(Vec2, f32)> {
    // The earliest t > 0 with |offset + velocity t| = speed t, in the form of the quadratic formula
    // that survives a target exactly as fast as the shot. With no such t it is NaN, infinite or negative.
    let a = target_velocity.length_squared() - speed * speed;
    let (b, c) = (offset.dot(target_velocity), offset.length_squared());
    let time = c / ((b * b - a * c).sqrt() - b);
    if !(time > 0.0 && time <= life) {
        return None;
    }
    Some(((offset + target_velocity * time).try_normalize()?, time))
}

impl World {
    pub(crate) fn shots_of(&self, owner: Owner) -> usize {
        self.shots.iter().filter(|shot| shot.owner == owner).count()
    }

    pub(super) fn expire_shots(&mut self) {
        self.shots.retain_mut(|shot| {
            shot.life = shot.life.saturating_sub(1);
            shot.life > 0
        });
    }
}
