//! What the cards offer: weapons and upgrades.

use serde::{Deserialize, Serialize};

use crate::rules::declare::section;

/// How a player's shot is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShotForm {
    #[default]
    Bolt,
    Lance,
    Pellet,
    Dart,
    Orb,
    Blade,
    Flame,
    Wave,
}

section!(WeaponRow {
    /// The line on its card.
    line: String,
    /// Its shots' shape: "bolt", "lance", "pellet", "dart", "orb", "blade", "flame" or "wave".
    form: ShotForm = ShotForm::Bolt,
    /// Times `gun.repeat`.
    repeat: f32 [0.1, 20] = 1.0,
    /// Times `gun.speed`.
    speed: f32 [0.1, 5] = 1.0,
    /// Times `gun.life`.
    life: f32 [0.1, 5] = 1.0,
    /// Times `cutting.depth`.
    depth: f32 [0.1, 10] = 1.0,
    /// Health that a shot takes from an enemy. The first gun's take 1.
    damage: f32 [0.1, 100] = 1.0,
    /// Times `gun.barrels`.
    barrels: u32 [1, 8] = 1,
    /// Degrees added between neighbouring barrels.
    spread: f32 [0, 90] = 0.0,
    /// What a shot adds to the radius of an enemy, u.
    radius: f32 [0, 60] = 3.0,
    /// Things that a shot passes through.
    pierce: u32 [0, 99] = 0,
    /// Degrees a second at which a shot turns towards a target.
    homing: f32 [0, 1440] = 0.0,
    /// Whether a shot comes back to the ship, bringing ore.
    returns: bool = false,
    /// Seconds for which fire is held to charge a full shot; 0 for no charging.
    charge: f32 [0, 5] = 0.0,
    /// Radius of the blast in which a full shot ends, u.
    blast: f32 [0, 380] = 0.0,
});

/// What an upgrade does. The help of [`UpgradeRow::effect`] has the meaning of each one's amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Ricochet,
    LongShot,
    Pierce,
    Guide,
    Prism,
    Parry,
    Frost,
    Keen,
    Twin,
    TailGun,
    Broadside,
    Slipstream,
    Overdrive,
    Torch,
    Ram,
    Wake,
    Shockwave,
    Reflex,
    Drone,
    Saw,
    Shield,
    Shrapnel,
    Arc,
    Fission,
    Magnet,
}

section!(UpgradeRow {
    /// The line on its card.
    line: String,
    /// What it does, and what `amount` then counts:
    /// "ricochet", bounces of a shot to another target; "long_shot", share added to a shot's life, and to its damage
    /// each second; "pierce", things passed through; "guide", degrees a second of turn towards enemies;
    /// "prism", pairs of shots out of a cut; "parry", u within which shots stop hostile ones;
    /// "frost", seconds for which a hit slows an enemy; "keen", share added to depth and damage;
    /// "twin", barrels; "tail_gun", shots astern; "broadside", shots to each side;
    /// "slipstream", share added to the rate of fire at speed; "overdrive", the same just after ore;
    /// "torch", damage of the exhaust; "ram", damage of a dash; "wake", radius of the mine that a dash leaves;
    /// "shockwave", radius of the blast that ends a dash; "reflex", seconds that a kill takes off the dash's wait;
    /// "drone", drones; "saw", saws; "shield", shields a minute; "shrapnel", shots out of dust;
    /// "arc", enemies struck from a kill; "fission", radius of an even cut's blast; "magnet", u added to `ore.reach`.
    effect: Effect,
    /// What the first rank gives.
    amount: f32 [0, 300] = 1.0,
    /// What each later rank adds.
    more: f32 [0, 300] = amount,
    /// How many times it can be taken; 0 and it is never offered.
    ranks: u32 [0, 3] = 3,
});

impl WeaponRow {
    /// `[gun]` as it stands.
    pub const FIRST_GUN: Self = Self {
        line: String::new(),
        form: ShotForm::Bolt,
        repeat: 1.0,
        speed: 1.0,
        life: 1.0,
        depth: 1.0,
        damage: 1.0,
        barrels: 1,
        spread: 0.0,
        radius: 3.0,
        pierce: 0,
        homing: 0.0,
        returns: false,
        charge: 0.0,
        blast: 0.0,
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_gun_is_a_row_that_changes_nothing() {
        assert_eq!(toml::from_str::<WeaponRow>("line = ''").unwrap(), WeaponRow::FIRST_GUN);
    }
}
