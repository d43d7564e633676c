//! The emblem of each kind of pickup, which is on the pickup itself and beside its meter.

use super::shapes::Shape;
use crate::{picture::Ink, rules::PickupKind};

pub(super) struct Emblem {
    pub shape: Shape,
    pub ink: Ink,
}

#[rustfmt::skip]
pub(super) fn emblem(kind: PickupKind) -> Emblem {
    let (colour, shape): (_, Shape) = match kind {
        PickupKind::ExtraLife => ([15, 255, 25], &[
            &[[-0.2, -0.6], [0.2, -0.6], [0.2, -0.2], [0.6, -0.2], [0.6, 0.2], [0.2, 0.2], [0.2, 0.6], [-0.2, 0.6],
              [-0.2, 0.2], [-0.6, 0.2], [-0.6, -0.2], [-0.2, -0.2], [-0.2, -0.6]],
        ]),
        PickupKind::DoubleShot => ([255, 220, 10], &[
            &[[-0.5, 0.0], [0.0, -0.55], [0.5, 0.0]],
            &[[-0.5, 0.48], [0.0, -0.07], [0.5, 0.48]],
        ]),
        PickupKind::Shield => ([10, 255, 150], &[
            &[[0.0, -0.6], [0.48, -0.42], [0.44, 0.2], [0.0, 0.64], [-0.44, 0.2], [-0.48, -0.42], [0.0, -0.6]],
        ]),
    };
    Emblem { shape, ink: Ink::new(0.8, colour) }
}
