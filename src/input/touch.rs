//! Where the on-screen buttons are, on the page of `draw::page`.

use glam::Vec2;

use super::Action;

pub(crate) const RADIUS: f32 = 52.0;

/// `margin` is how far the field reaches past each side of the page: the buttons go out to the thumbs.
pub fn buttons(margin: f32) -> [(Action, Vec2); 5] {
    let (left, right) = (-margin, 1024.0 + margin);
    [
        (Action::Left, Vec2::new(left + 85.0, 670.0)),
        (Action::Right, Vec2::new(left + 215.0, 670.0)),
        (Action::Thrust, Vec2::new(right - 215.0, 680.0)),
        (Action::Fire, Vec2::new(right - 85.0, 640.0)),
        (Action::Hyperspace, Vec2::new(right - 85.0, 480.0)),
    ]
}

/// The nearest button, if the finger is anywhere near it: thumbs drift.
pub(crate) fn button_at(point: Vec2, margin: f32) -> Option<Action> {
    let nearest = buttons(margin).into_iter().min_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)))?;
    (nearest.1.distance(point) < 2.0 * RADIUS).then_some(nearest.0)
}
