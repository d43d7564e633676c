//! The geometry of a cut: an outline and a line into pieces.

use glam::Vec2;
use tinyvec::ArrayVec;

use super::outline::{Corner, Outline};
use crate::sim::direction;

/// A line is moved sideways until no corner is this near to it, in u. So it crosses every side cleanly, and one through
/// a corner or along a side is like any other.
const CLEARANCE: f32 = 0.02;
/// The most stretches of rock that one shot goes through.
const MOST_CHORDS: usize = 4;
/// A wedge's length, as a share of the shot's depth, and the degrees between the shot and each of its sides.
const WEDGE_DEPTH: f32 = 0.6;
const WEDGE_ANGLE: f32 = 20.0;

pub struct Cut {
    pub pieces: ArrayVec<[Outline; MOST_CHORDS + 1]>,
    /// Where the shot went in, and where it came out or stopped.
    pub entry: Vec2,
    pub exit: Vec2,
    /// If not, the rock has lost a wedge.
    pub is_through: bool,
}

/// Where a line meets a side.
#[derive(Clone, Copy, Default, PartialEq)]
struct Crossing {
    side: usize,
    point: Vec2,
    /// How far along the line.
    distance: f32,
}

impl Outline {
    /// Cuts from `origin` along the unit vector `heading`, through as many stretches of rock as `depth` allows.
    /// The new sides are marked with `tick`. There is no cut if the line misses.
    pub fn cut(&self, origin: Vec2, heading: Vec2, depth: f32, tick: u32) -> Option<Cut> {
        let crossings = self.crossings(origin, heading);
        let chords = crossings.as_chunks::<2>().0;
        let ahead = &chords[chords.iter().position(|[_, exit]| exit.distance > 0.0)?..];
        let mut spent = 0.0;
        let fits = |[entry, exit]: &&[Crossing; 2]| {
            spent += exit.distance - entry.distance;
            spent <= depth
        };
        let count = ahead.iter().take(MOST_CHORDS).take_while(fits).count();
        // A line so near to a side that no wedge fits shaves that side off.
        let wedge = || self.wedge(ahead[0][0].point, heading, depth * WEDGE_DEPTH, tick);
        let mut cut = (count == 0).then(wedge).flatten().unwrap_or_else(|| self.split(&ahead[..count.max(1)], tick));
        cut.pieces.iter_mut().for_each(|piece| *piece = piece.thinned(Self::MOST_CORNERS));
        Some(cut)
    }

    /// In order along the whole line, so that each pair is a way in and a way out.
    fn crossings(&self, origin: Vec2, heading: Vec2) -> ArrayVec<[Crossing; 64]> {
        let across = |point: Vec2| heading.perp_dot(point - origin);
        let mut shifts = (0..=self.0.len()).map(|step| step as f32 * 2.5 * CLEARANCE);
        let is_clear = |shift: &f32| self.points().all(|point| (across(point) - shift).abs() > CLEARANCE);
        let shift = shifts.find(is_clear).unwrap_or_default();

        let mut crossings = ArrayVec::<[Crossing; 64]>::new();
        for (side, (Corner(from, _), to)) in self.sides().enumerate() {
            let (before, after) = (across(from) - shift, across(to) - shift);
            if (before > 0.0) != (after > 0.0) {
                let point = from.lerp(to, before / (before - after));
                crossings.push(Crossing { side, point, distance: heading.dot(point - origin) });
            }
        }
        crossings.sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance).then(a.side.cmp(&b.side)));
        crossings
    }

    /// Each piece is found by going round the outline, and along every chord that is met.
    fn split(&self, chords: &[[Crossing; 2]], tick: u32) -> Cut {
        let ends = chords.as_flattened();
        let (mut pieces, mut is_used) = (ArrayVec::new(), [false; 2 * MOST_CHORDS]);
        for first in 0..ends.len() {
            let (mut piece, mut end) = (Outline::default(), first);
            while !std::mem::replace(&mut is_used[end], true) {
                let steps_to = |other: &usize| (ends[*other].side + self.0.len() - ends[end].side - 1) % self.0.len();
                let next = (0..ends.len()).min_by_key(steps_to).unwrap_or(end);
                self.trace(ends[end], ends[next], tick, &mut piece);
                // The other end of the same chord.
                end = next ^ 1;
            }
            if !piece.0.is_empty() {
                pieces.try_push(piece);
            }
        }
        Cut { pieces, entry: ends[0].point, exit: ends[ends.len() - 1].point, is_through: true }
    }

    fn wedge(&self, entry: Vec2, heading: Vec2, length: f32, tick: u32) -> Option<Cut> {
        [1.0, 0.8, 0.6, 0.4, 0.2].into_iter().find_map(|share| {
            let tip = Some(entry + heading * length * share).filter(|&tip| self.distance_to_sides(tip) > 1.0)?;
            let [left, right] = [WEDGE_ANGLE, -WEDGE_ANGLE].map(|angle| {
                self.crossings(tip, -heading.rotate(direction(angle))).into_iter().find(|it| it.distance > 0.0)
            });
            let pieces = [(left?, right?), (right?, left?)].map(|(from, to)| {
                let mut piece = Outline::default();
                self.trace(from, to, tick, &mut piece);
                piece.0.push(Corner(tip, tick));
                piece
            });
            let cut = Cut { pieces: pieces.into_iter().collect(), entry, exit: tip, is_through: false };
            pieces.iter().all(Outline::is_simple).then_some(cut)
        })
    }

    /// Adds the part of the outline from one crossing round to another, where a new side starts.
    fn trace(&self, from: Crossing, to: Crossing, tick: u32, piece: &mut Outline) {
        let (count, start) = (self.0.len(), self.0[from.side]);
        let is_nearer = |a: Crossing, b: Crossing| a.point.distance(start.0) < b.point.distance(start.0);
        let corners = match (to.side + count - from.side) % count {
            0 if !is_nearer(from, to) => count,
            corners => corners,
        };
        piece.0.push(Corner(from.point, start.1));
        piece.0.extend((1..=corners).map(|step| self.0[(from.side + step) % count]));
        piece.0.push(Corner(to.point, tick));
    }
}
