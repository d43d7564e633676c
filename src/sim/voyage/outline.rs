//! The polygon of a rock: simple, and clockwise on the screen.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

/// A corner, and the tick at which the side that starts there was cut; 0 if it never was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Corner(pub Vec2, pub u32);

/// It has room for the corners that a cut adds, before they are thinned out again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline(pub(super) ArrayVec<[Corner; 64]>);

impl Outline {
    pub const MOST_CORNERS: usize = 48;

    /// The points may go round either way. Any past [`Self::MOST_CORNERS`] are left out.
    pub fn new(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut outline = Self(points.into_iter().take(Self::MOST_CORNERS).map(|point| Corner(point, 0)).collect());
        if outline.area() < 0.0 {
            outline.0.reverse();
        }
        outline
    }

    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec2> + Clone {
        self.0.iter().map(|corner| corner.0)
    }

    /// Each side's first corner, and where it ends.
    pub fn sides(&self) -> impl Iterator<Item = (Corner, Vec2)> + Clone {
        self.0.iter().copied().zip(self.points().skip(1).chain(self.points().take(1)))
    }

    pub fn area(&self) -> f32 {
        self.triangles().map(|(area, _)| area).sum()
    }

    pub fn centroid(&self) -> Vec2 {
        let centroid = self.triangles().map(|(area, centre)| centre * area).sum::<Vec2>() / self.area();
        // A sliver's area is mostly rounding.
        if centroid.length() <= self.reach() { centroid } else { self.points().next().unwrap_or_default() }
    }

    /// How far the farthest corner is from (0, 0).
    pub fn reach(&self) -> f32 {
        self.points().map(Vec2::length_squared).fold(0.0, f32::max).sqrt()
    }

    /// The width of a strip with the same area and perimeter.
    pub(super) fn thickness(&self) -> f32 {
        2.0 * self.area() / self.sides().map(|(from, to)| from.0.distance(to)).sum::<f32>()
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let is_to_the_right = |(Corner(from, _), to): &(Corner, Vec2)| {
            (from.y > point.y) != (to.y > point.y)
                && point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)
        };
        self.sides().filter(is_to_the_right).count() % 2 == 1
    }

    /// From inside or outside.
    pub(super) fn distance_to_sides(&self, point: Vec2) -> f32 {
        self.sides().map(|(from, to)| distance_to_line(point, from.0, to)).fold(f32::INFINITY, f32::min)
    }

    /// The share of `travel` after which a point that starts at `from` is inside.
    pub(super) fn first_touch(&self, from: Vec2, travel: Vec2) -> Option<f32> {
        if self.contains(from) {
            return Some(0.0);
        }
        self.sides().filter_map(|(start, end)| crossing(from, travel, start.0, end)).min_by(f32::total_cmp)
    }

    /// Whether it has an inside, and no side meets any but its two neighbours.
    pub fn is_simple(&self) -> bool {
        let count = self.0.len();
        let meets_a_later_side = |(index, (from, to)): (usize, (Corner, Vec2))| {
            let mut later = self.sides().take(count - usize::from(index == 0)).skip(index + 2);
            from.0 == to || later.any(|(start, end)| crossing(from.0, to - from.0, start.0, end).is_some())
        };
        count >= 3 && self.area() > 0.0 && !self.sides().enumerate().any(meets_a_later_side)
    }

    pub(super) fn map(mut self, change: impl Fn(Vec2) -> Vec2) -> Self {
        self.0.iter_mut().for_each(|corner| corner.0 = change(corner.0));
        self
    }

    /// Drops the corners that matter least until `most` are left, and keeps the area.
    pub(super) fn thinned(mut self, most: usize) -> Self {
        if self.0.len() <= most {
            return self;
        }
        let (area, centroid) = (self.area(), self.centroid());
        while self.0.len() > most {
            let costs = (0..self.0.len()).map(|index| (index, self.cost_of_dropping(index)));
            let cheapest = costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
            self.0.remove(cheapest);
        }
        let scale = (area / self.area()).sqrt();
        if (0.5..2.0).contains(&scale) { self.map(|point| centroid + (point - centroid) * scale) } else { self }
    }

    /// The area of the corner's triangle. If another corner is in it, the outline would cross itself.
    fn cost_of_dropping(&self, index: usize) -> f32 {
        let count = self.0.len();
        let at = |step: usize| self.0[(index + count - 1 + step) % count].0;
        let (a, b, c) = (at(0), at(1), at(2));
        let area = (b - a).perp_dot(c - a);
        let is_inside = |point: Vec2| {
            [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).perp_dot(point - from) * area > 0.0)
        };
        if (3..count).map(at).any(is_inside) { f32::INFINITY } else { area.abs() }
    }

    /// The signed area and the centre of each triangle of a fan from the first corner.
    fn triangles(&self) -> impl Iterator<Item = (f32, Vec2)> {
        let first = self.points().next().unwrap_or_default();
        self.sides().map(move |(from, to)| ((from.0 - first).perp_dot(to - first) / 2.0, (first + from.0 + to) / 3.0))
    }
}

/// The share of `travel` after which a point that starts at `from` crosses the line from `start` to `end`.
pub(crate) fn crossing(from: Vec2, travel: Vec2, start: Vec2, end: Vec2) -> Option<f32> {
    // In f64, since the products of nearly parallel lines cancel.
    let (offset, travel, side) = (start.as_dvec2() - from.as_dvec2(), travel.as_dvec2(), (end - start).as_dvec2());
    let turn = travel.perp_dot(side);
    let (share, along) = (offset.perp_dot(side) / turn, offset.perp_dot(travel) / turn);
    ((0.0..=1.0).contains(&share) && (0.0..=1.0).contains(&along)).then_some(share as f32)
}

/// The line ends at `start` and `end`.
pub(crate) fn distance_to_line(point: Vec2, start: Vec2, end: Vec2) -> f32 {
    let along = ((point - start).dot(end - start) / (start.distance_squared(end) + 1e-9)).clamp(0.0, 1.0);
    point.distance(start.lerp(end, along))
}
