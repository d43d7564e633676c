//! The beam current and colour of each kind of thing. Only a colour tube shows the colours.

use crate::{segment::Ink, sim::PickupKind};

pub const PLAYERS: [Ink; 2] = [Ink::new(0.8, [40, 215, 255]), Ink::new(0.8, [255, 170, 20])];
pub const PLAYER_SHOTS: [Ink; 2] = [Ink::new(1.0, [110, 230, 255]), Ink::new(1.0, [255, 200, 70])];
pub const FLAME: Ink = Ink::new(0.8, [255, 90, 15]);
/// Large, medium and small.
pub const ROCKS: [Ink; 3] = [Ink::new(0.5, [90, 120, 255]), Ink::new(0.5, [150, 105, 255]), Ink::new(0.5, [235, 110, 255])];
pub const GUNNER: Ink = Ink::new(0.7, [255, 40, 25]);
pub const SAUCER: Ink = Ink::new(0.8, [255, 35, 90]);
pub const HOSTILE_SHOT: Ink = Ink::new(1.0, [255, 35, 25]);
pub const SPARK: Ink = Ink::new(0.04, [255, 170, 70]);
pub const TEXT: Ink = Ink::WHITE.at(0.5);
pub const FAINT_TEXT: Ink = Ink::new(0.2, [170, 205, 255]);
pub const CHOSEN_TEXT: Ink = Ink::new(0.9, [90, 230, 255]);

pub fn pickup(kind: PickupKind) -> Ink {
    match kind {
        PickupKind::ExtraLife => Ink::new(0.8, [40, 255, 60]),
        PickupKind::DoubleShot => Ink::new(0.8, [255, 235, 30]),
        PickupKind::Shield => Ink::new(0.8, [30, 255, 200]),
    }
}
