//! Sectors, their stages, and the kinds of rock that arrive in them.

use serde::{Deserialize, Serialize};

use crate::rules::declare::section;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Backdrop {
    Grid,
    Radar,
    Graticule,
}

section!(SectorRow {
    /// The number of its first stage. It lasts until another sector begins.
    first_stage: u32 [1, 99],
    /// What is shown under its name as it begins.
    line: String = String::new(),
    /// The built-in look that it uses unless the player chose one.
    look: String,
    /// "grid", "radar" or "graticule".
    backdrop: Backdrop = Backdrop::Grid,
    /// The pull of a star in the middle, 250 u away from it, in u a second squared; 0 for no star.
    gravity: f32 [0, 500] = 0.0,
    /// Seconds in which a radar's sweep goes round a dark field; 0 for a field that is all lit.
    sweep: f32 [0, 20] = 0.0,
    /// How far a ship lights a dark field, u.
    lamp: f32 [0, 1000] = 175.0,
    /// The key of its music, in semitones above A.
    key: u32 [0, 11] = 0,
});

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an arrival, such as { at = 5, kind = \"seeker\", count = 3 }")]
pub struct Arrival {
    /// Seconds into the stage.
    pub at: f32,
    pub kind: String,
    #[serde(default = "one")]
    pub count: u32,
}

fn one() -> u32 {
    1
}

section!(StageRow {
    /// Its place in a run. The seed picks among the stages that share a number; 0 leaves it out.
    number: u32 [0, 99],
    /// Seconds that it lasts. One with a boss lasts as long as the boss, and its other arrivals repeat at this interval.
    seconds: f32 [1, 600] = 55.0,
    /// The kind of rock that comes whenever few targets are left.
    filler: String = String::new(),
    /// Fewer targets than this are few.
    few: u32 [0, 60] = 8,
    /// The filler also comes while fewer large rocks than this are left, unless the field is crowded.
    large: u32 [0, 20] = 3,
    /// The enemy that comes in a pack whenever under half as many enemies are left, once the run has met it.
    reserve: String = String::new(),
    /// How many of it.
    reserve_count: u32 [1, 40] = 3,
    /// What arrives: `at` so many seconds, a `kind` of rock or enemy, and a `count` of up to 40. Enemies of one arrival
    /// come as a pack.
    arrivals: Vec<Arrival>,
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RockForm {
    Boulder,
    Crag,
    Slab,
    Crystal,
    Rosette,
}

/// What a rock holds, for a cut to free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cargo {
    #[default]
    Nothing,
    Ore,
    Charge,
}

section!(RockRow {
    /// "boulder"; "crag", with deep notches; "slab", long; "crystal", with few sides; or "rosette", a wave in a ring.
    form: RockForm = RockForm::Boulder,
    /// Radius, u. Each rock is within a fifth of it.
    radius: f32 [16, 200] = 55.0,
    /// Greatest speed, u a second. Round a star, a rock takes the speed of its orbit.
    speed: f32 [0, 400] = 60.0,
    /// "nothing", "ore" or "charge".
    holds: Cargo = Cargo::Nothing,
});
