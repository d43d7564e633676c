//! Switching the tube on and off.

use glam::Vec2;

use crate::{
    draw::Comfort,
    picture::{Ink, Picture},
};

/// Seconds.
const WARM_UP: f64 = 0.5;
const COLLAPSE: f64 = 0.45;

#[derive(Default)]
pub(super) struct Power {
    off_at: Option<f64>,
}

impl Power {
    pub(super) fn switch_off(&mut self, now: f64) {
        self.off_at.get_or_insert(now);
    }

    pub(super) fn is_off(&self, now: f64) -> bool {
        self.off_at.is_some_and(|start| now - start > COLLAPSE)
    }

    /// The picture swells into place as the tube warms up. At the end it falls to a line, then to a dot.
    pub(super) fn distort(&self, now: f64, comfort: Comfort, picture: &mut Picture) {
        let centre = picture.field / 2.0;
        let (scale, light) = match self.off_at.map(|start| ((now - start) / COLLAPSE) as f32) {
            Some(gone) => {
                let scale =
                    Vec2::new(1.0 - (gone - 0.25) / 0.3, 1.0 - gone / 0.3).clamp(Vec2::ZERO, Vec2::ONE).powf(2.0);
                (scale, 0.25 + 0.75 * scale.y)
            }
            None if now >= WARM_UP => return,
            None => {
                let cold = 1.0 - (now / WARM_UP) as f32;
                (Vec2::splat(1.0 - 0.25 * cold.powi(3)), 1.0 - cold * cold)
            }
        };
        for segment in &mut picture.segments {
            (segment.from, segment.to) =
                (centre + (segment.from - centre) * scale, centre + (segment.to - centre) * scale);
            segment.velocity *= scale;
            segment.ink.intensity *= if comfort.steady { light * scale.y } else { light };
        }
        if let Some(start) = self.off_at.filter(|_| scale.x < 0.01) {
            picture.clear(picture.field);
            let left = 1.0 - ((now - start) / COLLAPSE) as f32;
            picture.dot(centre, Vec2::ZERO, Ink::WHITE.at(left.max(0.0) * if comfort.steady { 0.5 } else { 6.0 }));
        }
    }
}
