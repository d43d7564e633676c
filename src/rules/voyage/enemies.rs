//! An enemy is a habit, a shape, and perhaps a gun and a brood.

use serde::{Deserialize, Serialize};

use crate::rules::declare::section;

/// How an enemy moves. Each is a function in `sim/voyage/habits.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Habit {
    Drift,
    Chase,
    Weave,
    Cruise,
    Charge,
    Fly,
    Lurk,
    Perch,
    Slither,
    Dodge,
    Wall,
    Ride,
    Monolith,
    Rings,
    Carrier,
    Figure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EnemyShape {
    Seeker,
    Splitter,
    Mite,
    Saucer,
    Charger,
    Rival,
    Mine,
    Lurker,
    Layer,
    Sniper,
    Fighter,
    Serpent,
    Knot,
    Pulsar,
    Turret,
    Vent,
    Core,
    None,
}

section!(EnemyRow {
    /// How it moves: "drift"; "chase" or "weave" after a ship; "cruise" across the field; "charge" along its aim,
    /// shielded in front; "fly" as a ship does; "lurk", moving only when unlit; "perch" at a distance; "slither", with
    /// a body that stops shots; "dodge" shots; "wall", a wave with a gap; "ride" on a boss. And the bosses' own:
    /// "monolith", in a rock; "rings" of plates; "carrier", hurt only through its riders while they are lit; "figure".
    habit: Habit,
    /// "seeker", "splitter", "mite", "saucer", "charger", "rival", "mine", "lurker", "layer", "sniper", "fighter",
    /// "serpent", "knot", "pulsar", "turret", "vent", "core" or "none", which cannot be hit.
    shape: EnemyShape,
    /// What is shown under its name when it first arrives.
    line: String = String::new(),
    /// Radius, u. It is drawn to match.
    radius: f32 [4, 80] = 14.0,
    /// Half the width of its rock, rings, hull or figure, or of a wall's gap, u.
    span: f32 [40, 300] = 130.0,
    /// Speed, u a second.
    speed: f32 [0, 1000] = 100.0,
    /// How quickly it changes course, per second.
    agility: f32 [0.1, 20] = 1.5,
    /// Shots of the first gun that destroy it.
    health: f32 [0.1, 10_000] = 1.0,
    /// With more than 0 it is a boss, which grows quicker with each.
    phases: u32 [0, 5] = 0,
    /// Points for destroying it.
    score: u32 [0, 1_000_000] = 100,
    /// Ore that it drops.
    ore: u32 [0, 50] = 1,
    /// Seconds between attacks; 0 for none.
    interval: f32 [0, 60] = 0.0,
    /// Seconds for which an attack shows first.
    warning: f32 [0.6, 5] = 0.7,
    /// It attacks only a ship within this distance, u.
    range: f32 [0, 2000] = 2000.0,
    /// Whether its aim is fixed, and shown as a line, during the warning.
    sight: bool = false,
    /// Shots in an attack.
    shots: u32 [0, 32] = 1,
    /// Shots that each later phase adds.
    more_shots: u32 [0, 8] = 0,
    /// Degrees between neighbouring shots. At 0 they go all round.
    spread: f32 [0, 180] = 0.0,
    /// Speed of its shots, or of its charge, u a second.
    shot_speed: f32 [10, 2000] = 220.0,
    /// Seconds that its shots last.
    shot_life: f32 [0.1, 10] = 2.6,
    /// Whether its attack is the end of it.
    bursts: bool = false,
    /// The enemy that it lets out.
    brood: String = String::new(),
    /// How many at a time.
    brood_count: u32 [0, 12] = 1,
    /// Seconds between broods. At 0 the brood comes when it is destroyed.
    brood_interval: f32 [0, 60] = 0.0,
    /// The enemy that rides on it. Each phase brings a new set.
    riders: String = String::new(),
    /// How many.
    rider_count: u32 [0, 8] = 0,
});

impl EnemyRow {
    pub fn is_boss(&self) -> bool {
        self.phases > 0
    }

    /// Whether it has a body for shots and ships to meet.
    pub fn is_solid(&self) -> bool {
        self.shape != EnemyShape::None
    }
}
