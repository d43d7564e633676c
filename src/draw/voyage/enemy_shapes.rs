//! Each enemy's shape and colour. The shapes alone must tell them apart, since two of the tubes have no hue.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::{
    draw::shapes::{self, Pose, Shape},
    picture::{Ink, Kind, Picture},
    rules::EnemyShape,
};

pub(crate) fn ink_of(shape: EnemyShape) -> Ink {
    use EnemyShape::*;
    let colour = match shape {
        Seeker | Fighter | Serpent | Turret | None => [255, 28, 14],
        Splitter | Mite | Knot | Lurker => [255, 30, 190],
        Saucer | Pulsar | Vent => [255, 205, 10],
        Charger => [255, 85, 5],
        Rival => [190, 255, 10],
        Mine | Core | Layer | Sniper => [255, 20, 70],
    };
    Ink::new(0.85, colour).of(Kind::Enemy)
}

/// In units of the enemy's radius, pointing right. What moves on it is added by [`draw`].
#[rustfmt::skip]
pub(crate) fn strokes(shape: EnemyShape) -> Shape {
    match shape {
        EnemyShape::Seeker => &[&[[1.1, 0.3], [0.15, 0.9], [-1.0, 0.0], [0.15, -0.9], [1.1, -0.3], [-0.15, 0.0], [1.1, 0.3]]],
        EnemyShape::Splitter => &[
            &[[1.1, 0.0], [0.28, 0.48], [0.28, -0.48], [1.1, 0.0]],
            &[[-0.55, 0.95], [-0.55, 0.0], [0.28, 0.48], [-0.55, 0.95]],
            &[[-0.55, -0.95], [0.28, -0.48], [-0.55, 0.0], [-0.55, -0.95]],
            &[[1.1, 0.0], [0.52, 0.9], [-0.55, 0.95], [-1.04, 0.0], [-0.55, -0.95], [0.52, -0.9], [1.1, 0.0]],
        ],
        EnemyShape::Mite => &[&[[1.15, 0.0], [-0.58, 1.0], [-0.58, -1.0], [1.15, 0.0]]],
        EnemyShape::Saucer => shapes::SAUCER,
        EnemyShape::Charger => &[
            &[[0.42, 1.05], [0.85, 0.68], [1.08, 0.24], [1.08, -0.24], [0.85, -0.68], [0.42, -1.05]],
            &[[0.36, 0.84], [0.7, 0.52], [0.88, 0.18], [0.88, -0.18], [0.7, -0.52], [0.36, -0.84]],
            &[[0.55, 0.0], [0.1, 0.5], [-0.9, 0.62], [-0.5, 0.0], [-0.9, -0.62], [0.1, -0.5], [0.55, 0.0]],
        ],
        EnemyShape::Rival => &[
            &[[0.7, 0.0], [-0.1, 0.36], [-0.6, 0.0], [-0.1, -0.36], [0.7, 0.0]],
            &[[-0.1, 0.36], [-0.3, 0.7], [1.25, 0.62], [-0.5, 1.0], [-1.0, 0.62], [-0.6, 0.0], [-1.0, -0.62], [-0.5, -1.0],
              [1.25, -0.62], [-0.3, -0.7], [-0.1, -0.36]],
        ],
        EnemyShape::Mine => &[
            &[[1.25, 0.0], [0.34, 0.34], [0.0, 1.25], [-0.34, 0.34], [-1.25, 0.0], [-0.34, -0.34], [0.0, -1.25],
              [0.34, -0.34], [1.25, 0.0]],
            &[[0.7, 0.7], [-0.7, -0.7]], &[[0.7, -0.7], [-0.7, 0.7]],
        ],
        EnemyShape::Lurker => &[
            &[[0.0, 1.0], [0.5, 0.45], [0.5, -0.45], [0.0, -1.0], [-0.5, -0.45], [-0.5, 0.45], [0.0, 1.0]],
            &[[0.22, 0.0], [0.0, 0.3], [-0.22, 0.0], [0.0, -0.3], [0.22, 0.0]],
            &[[0.5, 0.45], [0.95, 0.8], [1.25, 0.5]], &[[0.5, -0.45], [0.95, -0.8], [1.25, -0.5]],
            &[[-0.5, 0.45], [-0.95, 0.8], [-1.25, 0.5]], &[[-0.5, -0.45], [-0.95, -0.8], [-1.25, -0.5]],
        ],
        EnemyShape::Layer => &[
            &[[1.2, 0.0], [0.75, 0.62], [-0.75, 0.62], [-1.2, 0.0], [-0.75, -0.62], [0.75, -0.62], [1.2, 0.0]],
            &[[-0.45, -0.62], [-0.45, 0.9]], &[[0.0, -0.62], [0.0, 0.9]], &[[0.45, -0.62], [0.45, 0.9]],
        ],
        EnemyShape::Sniper => &[
            &[[0.3, 1.1], [-0.45, 0.75], [-0.8, 0.0], [-0.45, -0.75], [0.3, -1.1], [-0.2, 0.0], [0.3, 1.1]],
            &[[-0.2, 0.0], [1.7, 0.0]], &[[1.2, 0.25], [1.2, -0.25]],
        ],
        EnemyShape::Fighter => &[&[[0.0, 1.0], [1.05, 0.0], [0.0, -1.0]], &[[-0.9, 1.0], [0.15, 0.0], [-0.9, -1.0]]],
        EnemyShape::Serpent => &[
            &[[1.3, 0.5], [0.1, 0.9], [-0.8, 0.45], [-0.8, -0.45], [0.1, -0.9], [1.3, -0.5], [0.45, 0.0], [1.3, 0.5]],
            &[[0.1, 0.45], [-0.2, 0.0], [0.1, -0.45]],
        ],
        EnemyShape::Turret => &[
            &[[0.7, 0.28], [0.1, 1.0], [-0.9, 1.0], [-0.9, -1.0], [0.1, -1.0], [0.7, -0.28]],
            &[[1.9, 0.28], [-0.2, 0.28], [-0.2, -0.28], [1.9, -0.28]],
        ],
        EnemyShape::Vent => &[&[[0.85, 0.85], [-0.85, 0.85], [-0.85, -0.85], [0.85, -0.85], [0.85, 0.85]]],
        EnemyShape::Core | EnemyShape::Pulsar => {
            &[&[[1.0, 0.0], [0.5, 0.87], [-0.5, 0.87], [-1.0, 0.0], [-0.5, -0.87], [0.5, -0.87], [1.0, 0.0]]]
        }
        EnemyShape::Knot => &[&[[1.0, 0.8], [-1.0, -0.8], [-1.0, 0.8], [1.0, -0.8], [1.0, 0.8]]],
        EnemyShape::None => &[],
    }
}

/// `clock` is in seconds.
pub(crate) fn draw(shape: EnemyShape, pose: Pose, clock: f32, ink: Ink, picture: &mut Picture) {
    let mut curve = |steps: u16, ink: Ink, point: &dyn Fn(f32) -> Vec2| {
        picture.path((0..=steps).map(|step| pose.place(point(f32::from(step) / f32::from(steps) * TAU))), ink);
    };
    match shape {
        EnemyShape::Knot => {
            curve(36, ink.times(0.7), &|along| {
                Vec2::new(libm::sinf(2.0 * along + clock * 2.5), libm::sinf(3.0 * along)) * 0.9
            });
        }
        EnemyShape::Pulsar => {
            curve(48, ink, &|along| {
                Vec2::from_angle(along) * (0.85 + 0.25 * libm::sinf(8.0 * along) * libm::cosf(clock * 5.0))
            });
            curve(3, ink, &|along| Vec2::from_angle(along + clock) * 0.35);
        }
        EnemyShape::Core => {
            curve(6, ink, &|along| Vec2::from_angle(along));
            curve(4, ink, &|along| Vec2::from_angle(along + clock * 1.5) * 0.8);
            curve(16, ink.times(1.5), &|along| Vec2::from_angle(along) * (0.36 + 0.1 * libm::sinf(clock * 4.0)));
        }
        _ => pose.draw(picture, strokes(shape), ink),
    }
}
