//! An oscilloscope's ruled scale. It is lit from its edge, and is drawn as faint lines after the picture's own.

use glam::Vec2;

use crate::picture::{Ink, Kind, Picture, Segment};

/// From the middle to the top. A full-scale sound reaches the last of them.
const DIVISIONS: f32 = 4.0;
const TICKS_IN_A_DIVISION: i32 = 5;
/// On a very wide field it stops short.
const MOST_DIVISIONS: f32 = 12.0;

/// A picture that has a grid of its own gets none. The marks at a field's edges are no grid.
pub(super) fn draw(picture: &Picture, intensity: f32, segments: &mut Vec<Segment>) {
    segments.clear();
    if intensity <= 0.0 || picture.on_tube().iter().filter(|it| it.ink.kind == Kind::Backdrop).nth(4).is_some() {
        return;
    }
    let field = picture.field;
    let (centre, division) = (field / 2.0, field.y / (2.0 * DIVISIONS));
    let half = centre.min(Vec2::splat(MOST_DIVISIONS * division));
    let tick = division / TICKS_IN_A_DIVISION as f32;
    for (along, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
        let ticks = (half.dot(along) / tick - 0.5) as i32;
        for index in -ticks..=ticks {
            let reach = if index % TICKS_IN_A_DIVISION == 0 { half.dot(across) } else { 0.2 * tick };
            let [from, to] = [-reach, reach].map(|it| centre + along * tick * index as f32 + across * it);
            // With a time, it has none of a beam's corners or retrace.
            segments.push(Segment::timed(from, to, Ink::WHITE.at(intensity), 2.0 * reach));
        }
    }
}
