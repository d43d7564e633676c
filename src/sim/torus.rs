//! The field, whose opposite edges are joined.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::TICK;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Torus {
    pub size: Vec2,
}

impl Torus {
    pub fn centre(self) -> Vec2 {
        self.size / 2.0
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.x >= 0.0 && point.y >= 0.0 && point.x < self.size.x && point.y < self.size.y
    }

    /// The same place, on the field.
    pub fn wrap(self, point: Vec2) -> Vec2 {
        if self.contains(point) {
            return point;
        }
        let wrapped = point.rem_euclid(self.size);
        // A tiny negative number rounds up to the size itself.
        Vec2::select(wrapped.cmplt(self.size), wrapped, Vec2::ZERO)
    }

    /// The short way round between two points on the field.
    pub fn offset(self, from: Vec2, to: Vec2) -> Vec2 {
        let (direct, half) = (to - from, self.centre());
        direct - Vec2::select(direct.cmpgt(half), self.size, Vec2::ZERO)
            + Vec2::select(direct.cmplt(-half), self.size, Vec2::ZERO)
    }

    pub fn distance(self, from: Vec2, to: Vec2) -> f32 {
        self.offset(from, to).length()
    }

    /// Where a body is one tick later.
    pub(crate) fn advance(self, position: Vec2, velocity: Vec2) -> Vec2 {
        self.wrap(position + velocity * TICK)
    }
}
