//! An area of the page, and the parts of a line that lie inside it.

use kurbo::{Line, ParamCurve, Point, Rect};

/// In field units. A line along an area's own edge is inside it.
const SLACK: f64 = 1e-3;

/// All that is inside its shapes. Where they overlap, the last one says whether that is a hole.
pub(super) struct Region(pub Vec<Outline>);

pub(super) struct Outline {
    pub edges: Vec<Line>,
    pub bounds: Rect,
    pub is_hole: bool,
    is_even_odd: bool,
}

impl Outline {
    /// Each of the loops is closed.
    pub(super) fn new(loops: &[Vec<Point>], is_even_odd: bool) -> Self {
        let edges = loops.iter().flat_map(|points| points.array_windows()).map(|&[from, to]| Line::new(from, to));
        let bounds = loops.iter().flatten().map(|&point| Rect::from_points(point, point)).reduce(|a, b| a.union(b));
        Self { edges: edges.collect(), bounds: bounds.unwrap_or_default(), is_hole: false, is_even_odd }
    }

    pub(super) fn area(&self) -> f64 {
        self.edges.iter().map(|edge| edge.p0.to_vec2().cross(edge.p1.to_vec2())).sum::<f64>().abs() / 2.0
    }

    /// Whether it fills its bounds, as a rectangle does.
    pub(super) fn is_solid(&self) -> bool {
        (self.area() / self.bounds.area() - 1.0).abs() < 0.05
    }

    fn holds(&self, point: Point) -> bool {
        let turns = self.edges.iter().filter(|edge| (edge.p0.y <= point.y) != (edge.p1.y <= point.y)).map(|edge| {
            let is_down = edge.p0.y < edge.p1.y;
            let is_beside = ((edge.p1 - edge.p0).cross(point - edge.p0) > 0.0) == is_down;
            i32::from(is_beside) * if is_down { 1 } else { -1 }
        });
        if self.is_even_odd { turns.sum::<i32>() % 2 != 0 } else { turns.sum::<i32>() != 0 }
    }
}

impl Region {
    /// Adds the parts of `line` that are inside to `parts`. Returns how many edges it had to look at.
    pub(super) fn cut(&self, line: Line, parts: &mut Vec<Line>) -> usize {
        let (bounds, along) = (Rect::from_points(line.p0, line.p1).inflate(SLACK, SLACK), line.p1 - line.p0);
        let near = || self.0.iter().filter(|outline| outline.bounds.overlaps(bounds));
        let crossing = |edge: &Line| {
            let (to_edge, side) = (edge.p0 - line.p0, edge.p1 - edge.p0);
            let [on_line, on_edge] = [side, along].map(|it| to_edge.cross(it) / along.cross(side));
            (on_line > 0.0 && on_line < 1.0 && (0.0..=1.0).contains(&on_edge)).then_some(on_line)
        };
        let mut ends: Vec<_> = near().flat_map(|outline| &outline.edges).filter_map(crossing).collect();
        ends.sort_by(f64::total_cmp);
        let mut start = 0.0;
        for end in ends.iter().copied().chain([1.0]) {
            let middle = line.eval(f64::midpoint(start, end));
            let beside = [(SLACK, 0.7 * SLACK), (-SLACK, -0.7 * SLACK)].map(|nudge| middle + kurbo::Vec2::from(nudge));
            if end > start
                && beside.iter().any(|&point| near().rfind(|it| it.holds(point)).is_some_and(|it| !it.is_hole))
            {
                // An end that is not cut must stay exactly where it is, or the next line would not join it.
                let at = |share: f64| if share == 1.0 { line.p1 } else { line.eval(share) };
                parts.push(Line::new(at(start), at(end)));
            }
            start = end;
        }
        self.0.len() + (ends.len() + 2) * near().map(|outline| outline.edges.len()).sum::<usize>()
    }
}
