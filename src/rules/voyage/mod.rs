//! The rules of a game of stages, in which rocks are cut. Rules with no stage have none of it.

mod arms;
mod check;
mod enemies;
mod gear;
mod stages;

pub use arms::{Effect, ShotForm, UpgradeRow, WeaponRow};
pub use enemies::{EnemyRow, EnemyShape, Habit};
pub use gear::GearRules;
pub use stages::{Arrival, Backdrop, Cargo, RockForm, RockRow, SectorRow, StageRow};

pub(super) use self::check::explain_new_row;
use super::{RowIndex, Rules, declare::section};

/// The first is the game as it comes. A win opens the next.
pub const TIERS: u32 = 6;

section!(VoyageRules {
    /// How hard the stages are, and how much they score.
    tier: u32 [1, 6] = 1,
    /// Share that each tier above the first adds to the enemies' number, pace and health.
    tier_step: f32 [0, 0.5] = 0.1,
    /// Share that each phase after the first adds to a boss's pace.
    phase_step: f32 [0, 1] = 0.22,
    /// Seconds for which whatever arrives shows before it can kill.
    warning: f32 [0.6, 5] = 1.0,
    /// Most seconds that a stage goes on after its time, while enemies are left.
    overtime: f32 [0, 120] = 10.0,
    /// Kinds of upgrade that a ship can carry, beside its weapon.
    slots: u32 [0, 8] = 6,
    /// Ships that each boss gives.
    boss_ships: u32 [0, 9] = 1,
    /// Points for each ship that is left at the end, before the multiplier.
    ship_bonus: u32 [0, 1_000_000] = 5000,
});

section!(CuttingRules {
    /// Thickest rock that the first gun cuts through, u. A thicker one loses a wedge.
    depth: f32 [10, 2000] = 150.0,
    /// Share of that depth that is left against a boss's rock.
    armour: f32 [0.05, 1] = 0.4,
    /// A piece of less area turns to dust, square u.
    dust: f32 [100, 10_000] = 500.0,
    /// Speed at which two pieces part, u a second.
    push: f32 [0, 500] = 70.0,
    /// Points for a cut.
    score: u32 [0, 1_000_000] = 10,
    /// A cut is even if the smaller piece has this share of the rock.
    even_share: f32 [0, 0.5] = 0.45,
    /// Points for an even cut.
    even_score: u32 [0, 1_000_000] = 50,
    /// Ore in a rock that holds some.
    lode: u32 [0, 50] = 6,
    /// Radius of the blast of a rock that holds a charge, u. It does not harm ships.
    charge: f32 [0, 380] = 170.0,
    /// Health that this blast takes from an enemy.
    charge_damage: f32 [0, 100] = 6.0,
    /// Seconds from the cut until the blast.
    charge_fuse: f32 [0, 10] = 0.1,
});

section!(DashRules {
    /// Seconds that a dash lasts. Nothing can hurt the ship meanwhile. At 0 the button is hyperspace.
    duration: f32 [0, 2] = 0.2,
    /// Speed, u a second.
    speed: f32 [0, 3000] = 760.0,
    /// Seconds from one dash until the next.
    wait: f32 [0, 60] = 2.0,
    /// Share of its speed that the ship keeps afterwards.
    carry: f32 [0, 1] = 0.25,
    /// Most seconds for which a dash goes on, so as not to end inside a rock.
    overrun: f32 [0, 2] = 0.4,
});

section!(OreRules {
    /// Seconds that ore lasts.
    life: f32 [0.5, 60] = 5.0,
    /// Ore this near to a ship comes to it, u.
    reach: f32 [0, 2000] = 105.0,
    /// The speed at which it comes, u a second.
    speed: f32 [50, 1500] = 620.0,
});

/// A row of `rock_kinds` or of `enemies`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Newcomer {
    Rock(RowIndex),
    Enemy(RowIndex),
}

impl Rules {
    /// Whether a game is a list of stages with rocks to cut, and not endless waves.
    pub fn has_stages(&self) -> bool {
        !self.stages.is_empty()
    }

    /// What the screen calls one of its waves.
    pub fn wave_word(&self) -> &'static str {
        if self.has_stages() { "STAGE" } else { "WAVE" }
    }

    pub fn last_stage(&self) -> u32 {
        self.stages.iter().map(|(_, stage)| stage.number).max().unwrap_or(0)
    }

    /// The one that a stage is in. Only rules with no stages have none.
    pub fn sector(&self, stage: u32) -> Option<(RowIndex, &SectorRow)> {
        self.sectors.iter().filter(|(_, it)| it.first_stage <= stage.max(1)).max_by_key(|(_, it)| it.first_stage)
    }

    /// The built-in look of a wave or stage.
    pub fn look(&self, wave: u32) -> &str {
        self.sector(wave).map_or(&self.feel.look, |(_, sector)| &sector.look)
    }

    /// These rules, one tier harder.
    pub fn next_tier(&self) -> Option<Self> {
        let voyage = VoyageRules { tier: self.voyage.tier + 1, ..self.voyage };
        (self.has_stages() && voyage.tier <= TIERS).then(|| Self { voyage, ..self.clone() })
    }

    /// What the tier multiplies the enemies' number, pace and health by.
    pub(crate) fn fury(&self) -> f32 {
        1.0 + self.voyage.tier_step * (self.voyage.tier - 1) as f32
    }

    pub(crate) fn newcomer(&self, name: &str) -> Option<Newcomer> {
        self.enemies.find(name).map(Newcomer::Enemy).or(self.rock_kinds.find(name).map(Newcomer::Rock))
    }

    pub(crate) fn is_boss(&self, name: &str) -> bool {
        self.enemies.find(name).is_some_and(|kind| self.enemies[kind].is_boss())
    }

    pub fn has_boss(&self, stage: &StageRow) -> bool {
        stage.arrivals.iter().any(|arrival| self.is_boss(&arrival.kind))
    }
}
