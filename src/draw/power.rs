//! A tube being switched on and off, as a change to all that has been drawn.

use glam::Vec2;

use super::Comfort;
use crate::picture::{Ink, Picture};

/// The picture swells into place as `warmth` goes from 0 to 1.
pub(crate) fn warm_up(warmth: f32, comfort: Comfort, picture: &mut Picture) {
    if warmth < 1.0 {
        let cold = 1.0 - warmth;
        squeeze(Vec2::splat(1.0 - 0.25 * cold.powi(3)), 1.0 - cold * cold, comfort, picture);
    }
}

/// The picture falls to a line, then to a dot, as `gone` goes from 0 to 1.
pub(crate) fn collapse(gone: f32, comfort: Comfort, picture: &mut Picture) {
    let scale = Vec2::new(1.0 - (gone - 0.25) / 0.3, 1.0 - gone / 0.3).clamp(Vec2::ZERO, Vec2::ONE).powf(2.0);
    squeeze(scale, 0.25 + 0.75 * scale.y, comfort, picture);
    if scale.x < 0.01 {
        picture.clear(picture.field);
        let ink = Ink::WHITE.at((1.0 - gone).max(0.0) * if comfort.steady { 0.5 } else { 6.0 });
        picture.dot(picture.field / 2.0, Vec2::ZERO, ink);
    }
}

pub(super) fn squeeze(scale: Vec2, light: f32, comfort: Comfort, picture: &mut Picture) {
    let centre = picture.field / 2.0;
    for segment in &mut picture.segments {
        (segment.from, segment.to) = (centre + (segment.from - centre) * scale, centre + (segment.to - centre) * scale);
        segment.velocity *= scale;
        segment.ink.intensity *= if comfort.steady { light * scale.y } else { light };
    }
}
