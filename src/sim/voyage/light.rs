//! What can be seen in a dark sector. The picture, the pilots and the lurkers all ask here.

use std::f32::consts::TAU;

use glam::Vec2;

use super::Leg;
use crate::{
    rules::Rules,
    sim::{TICK, World},
};

/// How far a player's shot lights the dark, and the width of the rim in which any light fades, in u.
const SHOT_LIGHT: f32 = 45.0;
const RIM: f32 = 60.0;
/// The share of a turn after which what the sweep lit has faded.
const TRAIL: f32 = 0.62;

impl World {
    /// The sweep's heading, in turns clockwise from the right, if the field is dark.
    pub(crate) fn sweep(&self, rules: &Rules) -> Option<f32> {
        let period = self.sector(rules).map(|sector| sector.sweep).filter(|&period| period > 0.0)?;
        (self.voyage.leg == Leg::Fighting).then(|| (self.voyage.since as f32 * TICK / period.max(1.0)).fract())
    }

    /// From 0 to 1, for a thing with this place and velocity. Whatever could reach a ship in a second is fully lit.
    pub fn light(&self, rules: &Rules, position: Vec2, velocity: Vec2) -> f32 {
        let steady = self.steady_light(rules, position, Some(velocity));
        if steady >= 1.0 {
            return 1.0;
        }
        let shots = self.shots.iter().filter(|shot| shot.owner.player().is_some());
        let nearest =
            shots.map(|shot| self.field.offset(shot.position, position).length_squared()).fold(1e12, f32::min);
        steady.max(0.7 * within(nearest.sqrt(), SHOT_LIGHT))
    }

    /// From the sweep and the ships' lamps alone. A lamp reaches farther for what is closing in, if that is given.
    pub(crate) fn steady_light(&self, rules: &Rules, position: Vec2, velocity: Option<Vec2>) -> f32 {
        let (Some(sweep), Some(sector)) = (self.sweep(rules), self.sector(rules)) else { return 1.0 };
        let lamps = self.ships().map(|(_, ship)| {
            let offset = self.field.offset(position, ship.position);
            let closing = velocity.map_or(0.0, |velocity| (velocity - ship.velocity).dot(offset.normalize_or_zero()));
            within(offset.length(), sector.lamp + closing.max(0.0))
        });
        let from_centre = self.field.offset(self.voyage.centre, position);
        let since_swept = (sweep - libm::atan2f(from_centre.y, from_centre.x) / TAU).rem_euclid(1.0);
        lamps.fold((1.0 - since_swept / TRAIL).max(0.0).powi(2), f32::max)
    }
}

fn within(distance: f32, reach: f32) -> f32 {
    (1.0 - (distance - reach) / RIM).clamp(0.0, 1.0)
}
