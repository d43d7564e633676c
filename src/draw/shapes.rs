//! Outlines. Each is a list of strokes, in units of its owner's hit radius, pointing right.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::{
    picture::{Ink, Picture, Segment},
    sim::{ROCK_OUTLINES, direction},
};

pub(crate) type Stroke = &'static [[f32; 2]];
pub(crate) type Shape = &'static [Stroke];

/// No outline strays farther than this from its centre.
pub(crate) const EXTENT: f32 = 1.7;

#[rustfmt::skip]
pub(crate) const ROCKS: [Stroke; ROCK_OUTLINES as usize] = [
    &[[-0.30, -0.97], [0.22, -0.74], [0.58, -0.88], [0.97, -0.36], [0.72, 0.02], [0.94, 0.44], [0.40, 0.95],
      [-0.34, 0.86], [-0.52, 0.58], [-0.92, 0.46], [-0.95, -0.38], [-0.30, -0.97]],
    &[[0.12, -0.98], [0.76, -0.70], [0.98, -0.08], [0.56, 0.16], [0.78, 0.66], [0.18, 0.97], [-0.16, 0.70],
      [-0.62, 0.84], [-0.98, 0.14], [-0.74, -0.24], [-0.70, -0.76], [0.12, -0.98]],
    &[[-0.52, -0.88], [0.04, -0.97], [0.16, -0.52], [0.66, -0.78], [0.98, -0.14], [0.82, 0.56], [0.34, 0.68],
      [0.10, 0.98], [-0.66, 0.78], [-0.97, 0.08], [-0.84, -0.50], [-0.52, -0.88]],
    &[[-0.10, -0.76], [0.42, -0.96], [0.90, -0.48], [0.96, 0.26], [0.52, 0.88], [-0.08, 0.96], [-0.70, 0.74],
      [-0.50, 0.26], [-0.98, 0.04], [-0.86, -0.46], [-0.48, -0.92], [-0.10, -0.76]],
    &[[0.30, -0.97], [0.54, -0.56], [0.96, -0.38], [0.90, 0.38], [0.56, 0.86], [0.06, 0.56], [-0.26, 0.98],
      [-0.84, 0.56], [-0.96, -0.18], [-0.62, -0.44], [-0.48, -0.88], [0.30, -0.97]],
    &[[-0.18, -0.98], [0.56, -0.84], [0.62, -0.40], [0.98, -0.12], [0.80, 0.62], [0.14, 0.96], [-0.56, 0.86],
      [-0.96, 0.30], [-0.68, -0.10], [-0.86, -0.58], [-0.18, -0.98]],
];

#[rustfmt::skip]
pub(crate) const SHIPS: [Stroke; 2] = [
    &[[1.33, 0.0], [-0.95, 0.76], [-0.50, 0.28], [-0.50, -0.28], [-0.95, -0.76], [1.33, 0.0]],
    &[[1.33, 0.0], [0.10, 0.32], [-0.30, 0.90], [-0.95, 0.90], [-0.50, 0.28], [-0.50, -0.28], [-0.95, -0.90],
      [-0.30, -0.90], [0.10, -0.32], [1.33, 0.0]],
];

pub(crate) const FLAME: Stroke = &[[-0.5, 0.28], [-1.33, 0.0], [-0.5, -0.28]];

/// The pieces of a ship, in the order in which they vanish.
#[rustfmt::skip]
pub(crate) const DEBRIS: [[[f32; 2]; 2]; 6] = [
    [[-0.95, 0.76], [-0.50, 0.28]], [[1.33, 0.0], [0.19, -0.38]], [[-0.50, -0.10], [-0.95, -0.76]],
    [[0.19, 0.38], [-0.95, 0.76]], [[0.19, -0.38], [-0.95, -0.76]], [[1.33, 0.0], [0.19, 0.38]],
];

#[rustfmt::skip]
pub(crate) const SAUCER: Shape = &[
    &[[-1.11, 0.18], [-0.56, -0.20], [0.56, -0.20], [1.11, 0.18], [0.50, 0.62], [-0.50, 0.62], [-1.11, 0.18], [1.11, 0.18]],
    &[[0.44, -0.20], [0.32, -0.54], [0.0, -0.70], [-0.32, -0.54], [-0.44, -0.20]],
];

/// A burst.
#[rustfmt::skip]
pub(crate) const BOMB: Shape = &[&[
    [1.0, 0.0], [0.3, 0.3], [0.0, 1.0], [-0.3, 0.3], [-1.0, 0.0], [-0.3, -0.3], [0.0, -1.0], [0.3, -0.3], [1.0, 0.0],
]];

/// Inside a gunner rock, pointing at its target.
#[rustfmt::skip]
pub(crate) const TURRET: Shape = &[
    &[[0.28, 0.12], [0.12, 0.28], [-0.12, 0.28], [-0.28, 0.12], [-0.28, -0.12], [-0.12, -0.28], [0.12, -0.28],
      [0.28, -0.12], [0.62, -0.08], [0.62, 0.08], [0.28, 0.12]],
];

/// Where a shape goes, which way it points and how large it is.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    pub position: Vec2,
    /// Where the point (1, 0) ends up, from `position`.
    pub axis: Vec2,
}

impl Pose {
    pub(crate) fn new(position: Vec2, heading: f32, scale: f32) -> Self {
        Self { position, axis: direction(heading) * scale }
    }

    pub(crate) fn place(self, point: impl Into<Vec2>) -> Vec2 {
        self.position + self.axis.rotate(point.into())
    }

    pub(crate) fn draw(self, picture: &mut Picture, strokes: &[Stroke], ink: Ink) {
        for stroke in strokes {
            let side = |ends: &[[f32; 2]]| Segment {
                from: self.place(ends[0]),
                to: self.place(ends[1]),
                velocity: Vec2::ZERO,
                ink,
            };
            picture.segments.extend(stroke.windows(2).map(side));
        }
    }

    /// A `share` of the unit circle, clockwise from the pose's heading.
    pub(crate) fn arc(self, picture: &mut Picture, share: f32, ink: Ink) {
        let sides = (share * 24.0).ceil().max(1.0);
        let corner = |index| self.place(Vec2::from_angle(index as f32 / sides * share * TAU));
        if share > 1e-3 {
            picture.path((0..=sides as u32).map(corner), ink);
        }
    }
}

pub(crate) fn rectangle(picture: &mut Picture, corner: Vec2, opposite: Vec2, ink: Ink) {
    picture.label("box");
    picture.path([corner, corner.with_x(opposite.x), opposite, corner.with_y(opposite.y), corner], ink);
}

/// A faint box, with a `share` of it filled.
pub(crate) fn gauge(picture: &mut Picture, corner: Vec2, size: Vec2, share: f32, ink: Ink) {
    rectangle(picture, corner, corner + size, ink.at(0.08));
    picture.label("gauge");
    for height in [0.33, 0.67].into_iter().filter(|_| share > 0.003) {
        picture.line(corner + size * Vec2::new(0.0, height), corner + size * Vec2::new(share, height), ink);
    }
}
