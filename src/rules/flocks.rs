//! The rules of a game of flocks, whose waves are darts and not rocks.

use super::{Rules, declare::section};

section!(FlockRules {
    /// Darts in the first wave; 0 for waves of rocks. Rules that have stages have no flocks.
    first: u32 [0, 50_000] = 0,
    /// Darts added in each later wave.
    more: u32 [0, 50_000] = 400,
    /// Most darts in a wave.
    most: u32 [1, 50_000] = 5200,
    /// Darts in a flock. A wave has at most 32 flocks, which grow if they must.
    size: u32 [20, 5000] = 400,
    /// A wave is cleared when this share of it is left.
    stragglers: f32 [0, 0.5] = 0.08,
    /// Radius of a dart, u.
    radius: f32 [2, 40] = 9.0,
    /// Speed of a flock that roams, u a second.
    speed: f32 [20, 1000] = 190.0,
    /// Speed of a flock that hunts, u a second.
    hunting_speed: f32 [20, 1000] = 280.0,
    /// Share of speed added in each later wave, up to twice the first wave's.
    faster: f32 [0, 1] = 0.06,
    /// Seconds between the starts of hunts in the first wave. Each later wave has a fifth more hunts.
    hunt_interval: f32 [1, 120] = 9.0,
    /// Seconds that a hunt lasts, after a warning of one.
    hunt: f32 [0.5, 60] = 4.0,
    /// How hard a roaming dart swerves from a shot, u a second squared. One that hunts swerves a third as hard.
    shyness: f32 [0, 10_000] = 1500.0,
    /// Points for a dart.
    score: u32 [0, 1_000_000] = 10,
    /// Chance that a dart leaves ore.
    ore_chance: f32 [0, 1] = 0.04,
    /// Waves between extra ships; 0 for none.
    extra_ship_waves: u32 [0, 100] = 2,
});

section!(BombRules {
    /// Radius within which a bomb destroys darts, u. At 0 the fourth button is hyperspace.
    radius: f32 [0, 5000] = 0.0,
    /// Bombs at the start.
    first: u32 [0, 9] = 3,
    /// Bombs that each cleared wave gives.
    more: u32 [0, 9] = 2,
    /// Most bombs that a player holds.
    most: u32 [1, 9] = 5,
});

/// What the fourth button does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Escape {
    Hyperspace,
    Dash,
    Bomb,
}

impl Rules {
    pub fn has_flocks(&self) -> bool {
        self.flocks.first > 0 && !self.has_stages()
    }

    pub fn escape(&self) -> Escape {
        if self.has_stages() && self.dash.duration > 0.0 {
            Escape::Dash
        } else if self.has_flocks() && self.bomb.radius > 0.0 {
            Escape::Bomb
        } else {
            Escape::Hyperspace
        }
    }
}

impl Escape {
    pub fn label(self) -> &'static str {
        ["HYPERSPACE", "DASH", "BOMB"][self as usize]
    }
}
