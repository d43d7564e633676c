//! Rocks that are polygons: how they are made, and how they come apart.

use std::f32::consts::TAU;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Cut, Id, Outline};
use crate::{
    rules::{Cargo, RockForm},
    sim::{Random, direction},
};

/// A piece thinner than this, in u, is hard to tell from a line.
const THINNEST: f32 = 5.5;
/// Degrees a second.
const FASTEST_SPIN: f32 = 140.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CutRock {
    /// The pieces of one cut share it, so that a shot that goes on does not meet them again.
    pub id: Id,
    pub position: Vec2,
    pub velocity: Vec2,
    /// Degrees, and degrees a second.
    pub angle: f32,
    pub spin: f32,
    /// Before it is turned by `angle`.
    pub outline: Outline,
    /// The outline's, kept since every test of a hit starts with it.
    pub reach: f32,
    pub holds: Cargo,
    /// Ticks until it can hit and be hit.
    pub arriving: u32,
    /// The boss that it is the shell of, and moves with.
    pub shell_of: Option<Id>,
}

impl CutRock {
    pub fn new(outline: Outline, position: Vec2, velocity: Vec2, spin: f32) -> Self {
        Self { position, velocity, spin, outline, reach: outline.reach(), ..Self::default() }
    }

    /// Its corners as it is turned now, from its position.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        let turn = direction(self.angle);
        self.outline.points().map(move |point| turn.rotate(point))
    }

    /// A vector on the field, in the outline's own terms.
    pub(super) fn unturned(&self, vector: Vec2) -> Vec2 {
        direction(-self.angle).rotate(vector)
    }

    /// Whether it comes within `radius` of the point at `offset` from its position.
    pub(crate) fn is_within(&self, offset: Vec2, radius: f32) -> bool {
        offset.length_squared() < (self.reach + radius).powi(2) && {
            let point = self.unturned(offset);
            self.outline.contains(point) || self.outline.distance_to_sides(point) < radius
        }
    }

    pub(super) fn is_dust(&self, least_area: f32) -> bool {
        !(self.outline.area() >= least_area && self.outline.thickness() >= THINNEST)
    }

    /// The pieces of a cut of its outline. Each moves on as its part of the rock did, and they part at about `push`,
    /// which changes neither their momentum nor their centre of mass. Their positions are not wrapped.
    pub fn pieces(&self, cut: &Cut, push: f32) -> impl Iterator<Item = Self> {
        let (turn, along) = (direction(self.angle), (cut.exit - cut.entry).normalize_or(Vec2::X));
        let kick = move |piece: &Outline| {
            let centroid = piece.centroid();
            let side = along.perp_dot(centroid - cut.entry).signum();
            let is_wedge = !cut.is_through && 2.0 * piece.area() < self.outline.area();
            let parting = match cut.is_through {
                true => along.perp() * side / 2.0,
                false => -along * f32::from(is_wedge),
            };
            (centroid.perp() * self.spin.to_radians() + parting * push, side * f32::from(cut.is_through))
        };
        let momentum: Vec2 = cut.pieces.iter().map(|piece| kick(piece).0 * piece.area()).sum();
        let drift = momentum / cut.pieces.iter().map(Outline::area).sum::<f32>().max(1e-3);

        cut.pieces.iter().map(move |piece| {
            let (centroid, (velocity, side)) = (piece.centroid(), kick(piece));
            let outline = piece.map(|point| point - centroid);
            // The cut opens from where the shot went in, like a jaw.
            let opening = side * (0.3 * push / outline.reach().max(10.0)).to_degrees();
            let spin = (self.spin - opening).clamp(-FASTEST_SPIN, FASTEST_SPIN);
            let (position, velocity) =
                (self.position + turn.rotate(centroid), self.velocity + turn.rotate(velocity - drift));
            Self { angle: self.angle, ..Self::new(outline, position, velocity, spin) }
        })
    }
}

impl Outline {
    /// Each corner is on a spoke of its own, so the outline is simple.
    pub(crate) fn random(form: RockForm, radius: f32, random: &mut Random) -> Self {
        let lobes = 3 + random.below(4);
        let corners = match form {
            RockForm::Boulder => (8 + (radius / 11.0) as u32).min(24),
            RockForm::Crag => 13,
            RockForm::Slab => 10,
            RockForm::Crystal => 4 + random.below(3),
            RockForm::Rosette => 42,
        };
        let outline = Self::new((0..corners).map(|index| {
            let slip = if form == RockForm::Rosette { 0.0 } else { random.either_way(0.28) };
            let angle = (index as f32 + slip) / corners as f32 * TAU;
            let (length, stretch) = match form {
                RockForm::Boulder if random.chance(0.16) => (random.between(0.7, 0.8), 1.0),
                RockForm::Boulder => (random.between(0.9, 1.08), 1.0),
                // Evenly spaced, the notches would make an emblem of it.
                RockForm::Crag if [0, 3, 8].contains(&index) => (random.between(0.35, 0.55), 1.0),
                RockForm::Crag => (random.between(0.85, 1.15), 1.0),
                RockForm::Slab => (random.between(0.85, 1.05), 1.6),
                RockForm::Crystal => (random.between(0.9, 1.15), 1.2),
                RockForm::Rosette => (0.9 + 0.2 * libm::sinf(angle * lobes as f32), 1.0),
            };
            Vec2::from_angle(angle) * length * radius * Vec2::new(stretch, stretch.recip())
        }));
        let centroid = outline.centroid();
        outline.map(|point| point - centroid)
    }
}
