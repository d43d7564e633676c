//! The beam current and colour of each kind of thing. Only a colour tube shows the colours.

use crate::{segment::Ink, sim::PickupKind};

pub const PLAYERS: [Ink; 2] = [Ink::new(0.8, [15, 190, 255]), Ink::new(0.8, [255, 130, 8])];
pub const PLAYER_SHOTS: [Ink; 2] = [Ink::new(1.0, [110, 230, 255]), Ink::new(1.0, [255, 200, 70])];
pub const FLAME: Ink = Ink::new(0.8, [255, 90, 15]);
/// Large, medium and small.
pub const ROCKS: [Ink; 3] =
    [Ink::new(0.5, [35, 75, 255]), Ink::new(0.5, [105, 50, 255]), Ink::new(0.5, [220, 45, 255])];
pub const GUNNER: Ink = Ink::new(0.7, [255, 20, 10]);
pub const SAUCER: Ink = Ink::new(0.8, [255, 15, 50]);
pub const HOSTILE_SHOT: Ink = Ink::new(1.0, [255, 15, 10]);
pub const SPARK: Ink = Ink::new(0.04, [255, 170, 70]);
pub const EDGE: Ink = Ink::new(0.06, [170, 205, 255]);
pub const TEXT: Ink = Ink::WHITE.at(0.5);
pub const FAINT_TEXT: Ink = Ink::new(0.2, [170, 205, 255]);
pub const CHOSEN_TEXT: Ink = Ink::new(0.9, [90, 230, 255]);

pub fn pickup(kind: PickupKind) -> Ink {
    match kind {
        PickupKind::ExtraLife => Ink::new(0.8, [15, 255, 25]),
        PickupKind::DoubleShot => Ink::new(0.8, [255, 220, 10]),
        PickupKind::Shield => Ink::new(0.8, [10, 255, 150]),
    }
}
