//! The spring grid. It shows force, and never changes the world.
//!
//! It is worked out only when it is drawn, from the pushes of the last few seconds, so a game that nobody watches
//! pays nothing for it.

use std::collections::VecDeque;

use glam::{IVec2, Vec2};

use crate::{
    picture::{Ink, Kind, Picture},
    sim::{Torus, ticks},
};

const ROWS: i32 = 21;
const MOST_COLUMNS: i32 = 90;
/// Seconds after which a push no longer shows.
pub(super) const MEMORY: f32 = 3.0;
const MOST_PUSHES: usize = 2048;
/// The springs are stepped at 60 Hz, and these figures are for one step.
const TICKS_A_STEP: u32 = 2;
const STIFFNESS: f32 = 0.28;
const DAMPING: f32 = 0.06;
const REST_SHARE: f32 = 0.95;
const SPEED_KEPT: f32 = 0.97;
const ANCHOR: f32 = 0.05;
/// Seconds in which a tear opens, and in which it closes.
const TEARING: f32 = 0.3;
const HEALING: f32 = 1.3;
const FRAYED: Ink = Ink::new(0.22, [25, 70, 255]).of(Kind::Backdrop);
/// Points that are within this many u of a straight line are drawn as one.
const STRAIGHT: f32 = 0.12;

/// Outwards from a place. `strength` is in u a step, and pulls if it is negative.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub position: Vec2,
    pub radius: f32,
    pub strength: f32,
}

/// Within it the springs are broken, so their neighbours pull the hole wide. It then knits up from its rim.
#[derive(Clone, Copy, Default)]
struct Tear {
    step: u32,
    position: Vec2,
    radius: f32,
}

#[derive(Clone, Copy, Default)]
struct Point {
    is_torn: bool,
    shift: Vec2,
    velocity: Vec2,
}

pub(super) struct Grid {
    pushes: VecDeque<(u32, Push)>,
    /// The latest few.
    tears: [Tear; 4],
    /// Row by row. The opposite edges are joined, as the field's are.
    points: Vec<Point>,
    forces: Vec<Vec2>,
    cells: IVec2,
    spacing: Vec2,
    /// The steps that have been made, counted from the world's tick 0.
    step: u32,
}

impl Default for Grid {
    fn default() -> Self {
        let pushes = VecDeque::with_capacity(MOST_PUSHES);
        let most = (ROWS * MOST_COLUMNS) as usize;
        Self {
            pushes,
            tears: Default::default(),
            points: Vec::with_capacity(most),
            forces: Vec::with_capacity(most),
            cells: IVec2::ZERO,
            spacing: Vec2::ZERO,
            step: 0,
        }
    }
}

impl Grid {
    pub(super) fn push(&mut self, tick: u32, push: Push) {
        if self.pushes.len() == MOST_PUSHES {
            self.pushes.pop_front();
        }
        self.pushes.push_back((tick / TICKS_A_STEP, push));
    }

    pub(super) fn tear(&mut self, tick: u32, position: Vec2, radius: f32) {
        self.tears.rotate_right(1);
        self.tears[0] = Tear { step: tick / TICKS_A_STEP, position, radius };
    }

    pub(super) fn catch_up(&mut self, field: Vec2, tick: u32) {
        let (now, memory) = (tick / TICKS_A_STEP, ticks(MEMORY) / TICKS_A_STEP);
        if self.points.is_empty() || !(self.step..=self.step + memory).contains(&now) {
            let columns =
                (field.x / field.y * ROWS as f32 / 3.0).round().clamp(1.0, MOST_COLUMNS as f32 / 3.0) as i32 * 3;
            (self.cells, self.step) = (IVec2::new(columns, ROWS), now.saturating_sub(memory));
            self.spacing = field / self.cells.as_vec2();
            self.points.clear();
            self.points.resize(self.cells.element_product() as usize, Point::default());
            self.forces.resize(self.points.len(), Vec2::ZERO);
        }
        for step in self.step..now {
            while let Some((due, push)) = self.pushes.pop_front_if(|(due, _)| *due <= step) {
                if due == step {
                    self.apply(push);
                }
            }
            self.mark_tears(Torus { size: field }, step);
            self.relax();
        }
        self.step = now;
    }

    /// Draws every `stride`th line. `warp` is given a point, and returns where to draw it and a factor for its light.
    pub(super) fn draw(&self, picture: &mut Picture, stride: usize, ink: Ink, warp: impl Fn(Vec2) -> (Vec2, f32)) {
        picture.label("grid");
        let unit = picture.unit();
        let place = |cell: IVec2| {
            let Point { shift, is_torn, .. } = self.points[self.index(cell)];
            let (place, light) = warp(self.home(cell) + shift);
            (place, if is_torn { 0.0 } else { light * (1.0 + (shift.length() / unit / 2.5).min(4.0)) })
        };
        let mut spring = |(from, near): (Vec2, f32), (to, far): (Vec2, f32)| match (near == 0.0, far == 0.0) {
            (false, false) => picture.line(from, to, ink.times(near.midpoint(far))),
            // A broken end glows.
            (false, true) => picture.line(from, from.lerp(to, 0.45), FRAYED),
            (true, false) => picture.line(to.lerp(from, 0.45), to, FRAYED),
            (true, true) => {}
        };
        for (along, across) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
            for line in (stride as i32 / 2..self.cells.dot(across)).step_by(stride) {
                // From just off one edge to just off the other.
                let mut points = (-1..=self.cells.dot(along)).map(|at| place(along * at + across * line));
                let Some((mut start, mut end)) = points.next().zip(points.next()) else { continue };
                for next in points {
                    let bend = (end.0 - start.0).normalize_or_zero().perp_dot(next.0 - end.0).abs();
                    if bend > STRAIGHT * unit
                        || (next.1 - start.1).abs() > 0.12 * start.1
                        || (start.1 == 0.0) != (end.1 == 0.0)
                    {
                        spring(start, end);
                        start = end;
                    }
                    end = next;
                }
                spring(start, end);
            }
        }
    }

    fn apply(&mut self, Push { position, radius, strength }: Push) {
        let [first, last] =
            [position - radius, position + radius].map(|corner| (corner / self.spacing).floor().as_ivec2());
        let last = last.min(first + self.cells - 1);
        for cell in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y))) {
            let (offset, index) = (self.home(cell) - position, self.index(cell));
            let share = offset.length() / radius;
            self.points[index].velocity += offset / radius * 4.0 * (1.0 - share).max(0.0) * strength;
        }
    }

    fn mark_tears(&mut self, field: Torus, step: u32) {
        self.points.iter_mut().for_each(|point| point.is_torn = false);
        for tear in self.tears {
            let age = step.wrapping_sub(tear.step) as f32 * TICKS_A_STEP as f32 / ticks(1.0) as f32;
            let radius = tear.radius * (age / TEARING).min((MEMORY - 0.4 - age) / HEALING).min(1.0);
            for index in 0..if radius > 0.0 { self.points.len() as i32 } else { 0 } {
                let home = self.home(IVec2::new(index % self.cells.x, index / self.cells.x));
                // Each point gives way at a distance of its own, so the rim is ragged.
                let toughness = 0.8 + 0.4 * (index as f32 * 0.618_034).fract();
                self.points[index as usize].is_torn |= field.distance(home, tear.position) * toughness < radius;
            }
        }
    }

    fn relax(&mut self) {
        let (columns, count) = (self.cells.x as usize, self.points.len());
        for index in 0..count {
            let right = if (index + 1) % columns == 0 { index + 1 - columns } else { index + 1 };
            let below = if index + columns < count { index + columns } else { index + columns - count };
            for (other, apart) in [(right, self.spacing * Vec2::X), (below, self.spacing * Vec2::Y)] {
                let (near, far) = (self.points[index], self.points[other]);
                let span = apart + far.shift - near.shift;
                // A spring only pulls.
                let stretch = (1.0 - REST_SHARE * apart.element_sum() / span.length()).max(0.0);
                let force = span * stretch * STIFFNESS + (far.velocity - near.velocity) * DAMPING;
                let force = if near.is_torn || far.is_torn { Vec2::ZERO } else { force };
                self.forces[index] += force;
                self.forces[other] -= force;
            }
        }
        let most = self.spacing.y * 1.2;
        for (index, (point, force)) in self.points.iter_mut().zip(&mut self.forces).enumerate() {
            let is_anchored = index % 3 == 0 && index / columns % 3 == 0;
            let anchor = point.shift * if is_anchored { ANCHOR } else { ANCHOR / 5.0 };
            point.velocity = (point.velocity + std::mem::take(force) - anchor) * SPEED_KEPT;
            point.shift = (point.shift + point.velocity).clamp_length_max(most);
        }
    }

    fn home(&self, cell: IVec2) -> Vec2 {
        (cell.as_vec2() + 0.5) * self.spacing
    }

    fn index(&self, cell: IVec2) -> usize {
        let cell = cell.rem_euclid(self.cells);
        (cell.y * self.cells.x + cell.x) as usize
    }
}
