//! What a tick tells the picture, the sound and the pads.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Card, Gate, Medal, Owner, Pickup, Rock, Saucer, Ship};
use crate::rules::{RowIndex, ShotForm};

/// What destroyed a ship.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Killer {
    Rock,
    Saucer,
    Shot(Owner),
    Hyperspace,
    Star,
    Enemy(RowIndex),
    Dart,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// These two count towards accuracy, a shot at a time. What an upgrade fires does not count.
    ShotLeft {
        player: usize,
    },
    ShotHit {
        player: usize,
    },
    Fired {
        owner: Owner,
        position: Vec2,
    },
    RockBroke(Rock),
    SaucerDestroyed(Saucer),
    ShipDestroyed {
        player: usize,
        ship: Ship,
        by: Killer,
    },
    ShipArrived {
        player: usize,
        position: Vec2,
    },
    ShipJumped {
        player: usize,
        position: Vec2,
    },
    GunnerWarned {
        position: Vec2,
    },
    PickedUp {
        player: usize,
        pickup: Pickup,
    },
    ExtraShip {
        player: usize,
    },
    MultiplierRose {
        to: u32,
    },
    WaveStarted,
    /// The heartbeat, whose two notes alternate.
    Beat {
        high: bool,
    },
    GameOver,
    Scored {
        player: usize,
        position: Vec2,
        points: u64,
        is_even: bool,
    },

    GatePassed {
        gate: Gate,
        /// From 1.
        number: usize,
    },
    MedalWon {
        medal: Medal,
    },
    DartBurst {
        position: Vec2,
        velocity: Vec2,
    },
    /// A flock is about to hunt.
    FlockTurned {
        position: Vec2,
    },
    Bombed {
        player: usize,
        position: Vec2,
    },

    // The rest are of a game of stages.
    WeaponFired {
        form: ShotForm,
        position: Vec2,
    },
    Charging {
        position: Vec2,
    },
    Dashed {
        player: usize,
        ship: Ship,
    },
    ShieldBroke {
        player: usize,
        position: Vec2,
    },
    /// `velocity` and `area` are the whole rock's.
    RockCut {
        entry: Vec2,
        exit: Vec2,
        velocity: Vec2,
        area: f32,
        is_even: bool,
    },
    /// A rock has turned to dust. Its corners are from its position.
    Crumbled {
        position: Vec2,
        velocity: Vec2,
        corners: [Vec2; 6],
    },
    Blasted {
        player: usize,
        position: Vec2,
        radius: f32,
    },
    Arced {
        player: usize,
        from: Vec2,
        to: Vec2,
    },
    /// `streak` is the ore already taken towards the next multiplier.
    OreTaken {
        player: usize,
        streak: u32,
    },
    StarFed,
    EnemyArrived {
        kind: RowIndex,
        position: Vec2,
        is_new: bool,
    },
    EnemyWarned {
        position: Vec2,
        is_sighted: bool,
    },
    EnemyCharged {
        position: Vec2,
    },
    EnemyHurt {
        position: Vec2,
    },
    EnemyDestroyed {
        kind: RowIndex,
        position: Vec2,
        velocity: Vec2,
        heading: f32,
        is_boss: bool,
    },
    /// A shot has been stopped, and did no harm.
    Deflected {
        position: Vec2,
    },
    PlateBroke {
        from: Vec2,
        to: Vec2,
    },
    PhaseChanged {
        position: Vec2,
    },
    StageCleared {
        position: Vec2,
        is_boss: bool,
    },
    CardSelected,
    CardTaken {
        player: usize,
        card: Card,
    },
    SectorLeft,
    Won,
}
