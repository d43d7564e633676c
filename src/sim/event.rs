//! What a tick tells the picture, the sound and the pads.

use glam::Vec2;

use super::{Owner, Pickup, Rock, Saucer, Ship};

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Fired {
        owner: Owner,
        position: Vec2,
    },
    RockBroke(Rock),
    SaucerDestroyed(Saucer),
    ShipDestroyed {
        player: usize,
        ship: Ship,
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
}
