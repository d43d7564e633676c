//! The kinds of pickup, and their rules. Dropping, collecting, timing and storing one follow from this file.

use serde::{Deserialize, Serialize};

use super::declare::section;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PickupKind {
    ExtraLife,
    DoubleShot,
    Shield,
}

impl PickupKind {
    /// A drop is rolled in this order, so a new kind goes last, here and above.
    pub const ALL: &[Self] = &[Self::ExtraLife, Self::DoubleShot, Self::Shield];
}

pub(crate) struct PickupTerms {
    /// That a broken rock drops one.
    pub chance: f32,
    /// That it works for; 0 for one that acts at once.
    pub seconds: f32,
    pub ends_with_ship: bool,
}

impl PickupRules {
    pub(crate) fn terms(&self, kind: PickupKind) -> PickupTerms {
        let (chance, seconds, ends_with_ship) = match kind {
            PickupKind::ExtraLife => (self.extra_life_chance, 0.0, false),
            PickupKind::DoubleShot => (self.double_shot_chance, self.double_shot, true),
            PickupKind::Shield => (self.shield_chance, self.shield, false),
        };
        PickupTerms { chance, seconds, ends_with_ship }
    }
}

// A new key needs a default: see sections.rs.
section!(PickupRules {
    /// Chance that a rock broken by a player drops an extra life.
    extra_life_chance: f32 [0, 1],
    /// Chance that it drops a double shot.
    double_shot_chance: f32 [0, 1],
    /// Chance that it drops a shield.
    shield_chance: f32 [0, 1],
    /// Most pickups on the field.
    most: u32 [0, 100],
    /// Radius, u.
    radius: f32 [1, 200],
    /// Drift, u a second.
    speed: f32 [0, 1000],
    /// Seconds until a pickup expires.
    life: f32 [1, 600],
    /// Seconds that a double shot lasts.
    double_shot: f32 [0, 600],
    /// Seconds that a shield lasts.
    shield: f32 [0, 600],
});
