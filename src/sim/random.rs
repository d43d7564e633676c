//! Seeded randomness. PCG's stream is fixed by its specification, and the rest is written out here,
//! so a seed means the same game in every version.

use glam::Vec2;
use rand_pcg::{Pcg32, rand_core::Rng};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64) -> Self {
        // Spreads neighbouring seeds, whose first draws would otherwise be alike.
        Self(Pcg32::new(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), 1979))
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.unit()
    }

    pub(crate) fn either_way(&mut self, most: f32) -> f32 {
        self.between(-most, most)
    }

    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(count)) >> 32) as u32
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.unit() * std::f32::consts::TAU)
    }

    pub fn point_in(&mut self, size: Vec2) -> Vec2 {
        Vec2::new(self.unit(), self.unit()) * size
    }
}
