//! The beam current and colour of each kind of thing. Only a colour tube shows the colours.

use crate::picture::{Ink, Kind};

pub(crate) const PLAYERS: [Ink; 2] =
    [Ink::new(0.8, [15, 190, 255]).of(Kind::Ship), Ink::new(0.8, [255, 130, 8]).of(Kind::Ship)];
pub const PLAYER_SHOTS: [Ink; 2] =
    [Ink::new(1.0, [110, 230, 255]).of(Kind::Shot), Ink::new(1.0, [255, 200, 70]).of(Kind::Shot)];
pub(crate) const FLAME: Ink = Ink::new(0.8, [255, 90, 15]).of(Kind::Ship);
/// Large, medium and small.
pub(crate) const ROCKS: [Ink; 3] = [
    Ink::new(0.5, [35, 75, 255]).of(Kind::Rock),
    Ink::new(0.5, [105, 50, 255]).of(Kind::Rock),
    Ink::new(0.5, [220, 45, 255]).of(Kind::Rock),
];
pub(crate) const GUNNER: Ink = Ink::new(0.7, [255, 20, 10]).of(Kind::Enemy);
pub(crate) const SAUCER: Ink = Ink::new(0.8, [255, 15, 50]).of(Kind::Enemy);
pub(crate) const HOSTILE_SHOT: Ink = Ink::new(1.0, [255, 15, 10]).of(Kind::Shot);
pub(crate) const ENEMY_SHOT: Ink = Ink::new(1.0, [255, 22, 12]).of(Kind::Enemy);
/// A boss's rock, and its plates or hull.
pub(crate) const SHELL: Ink = Ink::new(0.55, [60, 130, 255]).of(Kind::Rock);
pub(crate) const ARMOUR: Ink = Ink::new(0.75, [255, 45, 20]).of(Kind::Enemy);
pub(crate) const STAR: Ink = Ink::new(0.9, [255, 220, 130]).of(Kind::Enemy);
/// On a radar, what is lit and what is fading.
pub(crate) const ICE: Ink = Ink::new(1.0, [70, 140, 255]);
pub(crate) const AMBER: Ink = Ink::new(1.0, [255, 150, 8]);
pub(crate) const ORE: Ink = Ink::new(0.4, [15, 255, 80]);
pub(crate) const CHARGE: Ink = Ink::new(0.5, [255, 225, 30]);
pub(crate) const SPARK: Ink = Ink::new(0.04, [255, 170, 70]).of(Kind::Spark);
pub const EDGE: Ink = Ink::new(0.06, [170, 205, 255]).of(Kind::Backdrop);
pub(crate) const TEXT: Ink = Ink::WHITE.at(0.5);
pub(crate) const FAINT_TEXT: Ink = Ink::new(0.2, [170, 205, 255]);
pub(crate) const CHOSEN_TEXT: Ink = Ink::new(0.9, [90, 230, 255]);
pub(crate) const GATE: Ink = Ink::new(0.8, [30, 255, 110]);
/// Bronze, silver and gold.
pub(crate) const MEDALS: [Ink; 3] =
    [Ink::new(0.55, [255, 75, 15]), Ink::new(0.55, [190, 215, 255]), Ink::new(0.8, [255, 185, 15])];
/// For being ahead of a best, and behind it.
pub(crate) const AHEAD: Ink = Ink::new(0.55, [30, 255, 110]);
pub(crate) const BEHIND: Ink = Ink::new(0.45, [255, 110, 40]);
