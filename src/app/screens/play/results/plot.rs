//! The score over time, against the best game's.

use glam::Vec2;

use crate::{
    app::screens::prelude::*,
    picture::Ink,
    sim::seconds,
    source::{Progress, clock},
};

/// On the page.
const ORIGIN: Vec2 = Vec2::new(600.0, 455.0);
const SIZE: Vec2 = Vec2::new(380.0, -200.0);
const STEPS: u32 = 120;

pub(super) struct Curve<'a> {
    pub name: &'a str,
    pub progress: &'a Progress,
    pub player: usize,
    pub ink: Ink,
    /// A tube may have no hue to tell it apart by.
    pub is_dashed: bool,
}

pub(super) fn draw(curves: &[Curve], picture: &mut Picture) {
    let end = curves.iter().map(|curve| curve.progress.end()).fold(1, u32::max);
    let top = curves.iter().map(|curve| curve.progress.score_at(curve.player, end)).fold(10.0, f64::max);
    let small = Text::new(10.0, Align::Right, ink::FAINT_TEXT);
    picture.label("axes");
    picture.path([ORIGIN + SIZE * Vec2::Y, ORIGIN, ORIGIN + SIZE * Vec2::X], ink::FAINT_TEXT.at(0.1));
    small.write(picture, ORIGIN + Vec2::new(SIZE.x, 16.0), clock(seconds(end)));
    Text { align: Align::Left, ..small }.write(picture, ORIGIN + Vec2::new(0.0, SIZE.y - 14.0), top);

    let mut legend = ORIGIN + Vec2::Y * 16.0;
    for curve in curves {
        // Each stops where its game did.
        let steps = (u64::from(STEPS) * u64::from(curve.progress.end()) / u64::from(end)).max(1) as u32;
        let point = |step: u32| {
            let tick = (u64::from(curve.progress.end()) * u64::from(step) / u64::from(steps)) as u32;
            ORIGIN
                + SIZE * Vec2::new(tick as f32 / end as f32, (curve.progress.score_at(curve.player, tick) / top) as f32)
        };
        picture.label("curve");
        for step in (0..steps).filter(|step| !curve.is_dashed || step % 4 < 2) {
            picture.line(point(step), point(step + 1), curve.ink);
        }
        shapes::Pose::new(point(steps), 0.0, 3.5).arc(picture, 1.0, curve.ink.times(0.6));
        for [from, to] in [[0.0, 6.0], [if curve.is_dashed { 12.0 } else { 6.0 }, 18.0]] {
            picture.line(legend + Vec2::X * from, legend + Vec2::X * to, curve.ink);
        }
        legend.x += 44.0 + Text { align: Align::Left, ..small }.write(picture, legend + Vec2::X * 25.0, curve.name);
    }
}
