//! The parts of enemies that are lines: a serpent's body, a wall, plates, a hull and a figure.
//! Hits, the picture and the pilots all take them from here, so what is seen is what is hit.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{Enemy, outline::distance_to_line};
use crate::{
    rules::{Habit, Rules},
    sim::{Torus, direction},
};

/// The plates in each ring, from the innermost.
pub(super) const RINGS: [usize; 3] = [9, 12, 15];
/// Half of a carrier, from its bow round to its stern, in spans.
#[rustfmt::skip]
const HULL: [[f32; 2]; 12] = [
    [1.0, 0.0], [0.82, 0.1], [0.62, 0.13], [0.52, 0.25], [0.22, 0.25], [0.14, 0.17], [-0.16, 0.17], [-0.3, 0.36],
    [-0.72, 0.36], [-0.82, 0.2], [-1.0, 0.16], [-0.9, 0.0],
];
/// The frequencies across and down of each figure in turn.
const RATIOS: [[f32; 2]; 4] = [[1.0, 2.0], [3.0, 2.0], [1.0, 3.0], [3.0, 4.0]];
/// Seconds that each figure lasts, and that it takes to become the next.
const FIGURE_LIFE: f32 = 10.0;
const MORPH: f32 = 3.0;
const FIGURE_BARS: usize = 180;

/// Its ends are from its enemy's position.
#[derive(Clone, Copy)]
pub(crate) struct Bar {
    pub from: Vec2,
    pub to: Vec2,
    /// Its place among its enemy's bars.
    pub index: usize,
    /// From 0 to 1. Only at 1 does it stop shots and kill; before that it is on its way.
    pub solidity: f32,
}

impl Enemy {
    pub(crate) fn each_bar(&self, rules: &Rules, field: Torus, mut visit: impl FnMut(Bar)) {
        let row = &rules.enemies[self.kind];
        let mut join = |points: &mut dyn Iterator<Item = Vec2>, solidity: &dyn Fn(usize) -> f32| {
            points.enumerate().reduce(|(index, from), (next, to)| {
                if solidity(index) > 0.0 {
                    visit(Bar { from, to, index, solidity: solidity(index) });
                }
                (next, to)
            });
        };
        match row.habit {
            Habit::Slither => {
                let mut last = (self.position, Vec2::ZERO);
                let body = self.trail.iter().map(|&point| {
                    last = (point, last.1 + field.offset(last.0, point));
                    last.1
                });
                join(&mut [Vec2::ZERO].into_iter().chain(body), &|_| 1.0);
            }
            Habit::Wall => {
                for side in [-1.0, 1.0] {
                    join(&mut (0..=40).map(|step| self.wall_point(row.span, field, side, step)), &|_| 1.0);
                }
            }
            Habit::Carrier => {
                let port = HULL.iter().rev().skip(1).map(|&[x, y]| [x, -y]);
                let axis = direction(self.heading) * row.span;
                join(&mut HULL.into_iter().chain(port).map(|point| axis.rotate(point.into())), &|_| 1.0);
            }
            Habit::Figure => {
                let points = &mut (0..=FIGURE_BARS).map(|step| self.figure_point(row.span, step));
                join(points, &|index| self.figure_solidity(index));
            }
            Habit::Rings => self.each_plate(row.span, visit),
            _ => {}
        }
    }

    /// Whether any part of it comes within `radius` of the point at `offset` from its position.
    pub(crate) fn is_within(&self, rules: &Rules, field: Torus, offset: Vec2, radius: f32) -> bool {
        let row = &rules.enemies[self.kind];
        let mut is_within = row.is_solid() && offset.length() < row.radius + radius;
        self.each_bar(rules, field, |bar| is_within |= bar.solidity >= 1.0 && bar.distance(field, offset) < radius);
        is_within
    }

    /// `side` is 1 below the gap and -1 above it.
    fn wall_point(&self, half_gap: f32, field: Torus, side: f32, step: u32) -> Vec2 {
        let beyond = (field.size.y / 2.0 - half_gap) * step as f32 / 40.0;
        let swell = (beyond / 60.0).min(1.0) * 17.0;
        Vec2::new(swell * libm::sinf(beyond / 13.0 - self.clock * 6.0), side * (half_gap + beyond))
    }

    fn figure_point(&self, span: f32, step: usize) -> Vec2 {
        let (along, number) = (step as f32 / FIGURE_BARS as f32 * TAU, (self.clock / FIGURE_LIFE) as usize);
        let point = |number: usize| {
            let [across, down] = RATIOS[number % RATIOS.len()];
            Vec2::new(libm::sinf(across * along + self.clock * 0.22), 0.8 * libm::sinf(down * along)) * span
        };
        match (self.clock % FIGURE_LIFE - (FIGURE_LIFE - MORPH)) / MORPH {
            ..=0.0 => point(number),
            share => point(number).lerp(point(number.wrapping_add(1)), share * share * (3.0 - 2.0 * share)),
        }
    }

    /// Gaps run along the curve. Where one is about to close, the curve shows faintly first.
    fn figure_solidity(&self, index: usize) -> f32 {
        const GAPS: f32 = 5.0;
        let gap = 0.5 - 0.05 * self.phase as f32;
        let along = (index as f32 / FIGURE_BARS as f32 * GAPS + self.clock * 0.11).fract();
        if along >= gap { 1.0 } else { ((along - gap) / 0.12 + 1.0).clamp(0.0, 0.99) }
    }

    fn each_plate(&self, span: f32, mut visit: impl FnMut(Bar)) {
        let places = RINGS.iter().enumerate().flat_map(|(ring, &count)| (0..count).map(move |at| (ring, count, at)));
        for ((index, &broken), (ring, count, at)) in self.plates.iter().enumerate().zip(places) {
            let turned = self.clock * self.hand * [38.0, -27.0, 19.0][ring];
            let end = |share: f32| {
                direction(turned + (at as f32 + share) * 360.0 / count as f32) * span * [0.5, 0.75, 1.0][ring]
            };
            let solidity = 1.0 - f32::from(broken) / f32::from(super::boss::PLATE_WARNING);
            visit(Bar { from: end(0.03), to: end(0.97), index, solidity: solidity.max(0.0) });
        }
    }
}

impl Bar {
    /// From the point at `offset` from its enemy's position, the short way round.
    pub(super) fn distance(&self, field: Torus, offset: Vec2) -> f32 {
        distance_to_line(field.offset(self.from, offset), Vec2::ZERO, self.to - self.from)
    }
}
