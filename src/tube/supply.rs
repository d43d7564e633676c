//! The load on the power supply. It is a sum over the whole picture, which no shader sees.
//! `tube_sag` in common.wgsl turns it into what shows.

use crate::picture::{Picture, Segment};

/// The time in which the supply catches up with a new load.
const RECOVERY_SECONDS: f32 = 0.12;

#[derive(Default)]
pub(super) struct Supply {
    settled_load: Option<f32>,
}

impl Supply {
    /// The u of line at full current by which a picture's load exceeds what the supply has settled to.
    pub(super) fn overload(&mut self, picture: &Picture, dwell_u: f32, elapsed: f32) -> f32 {
        let (dwell, longest) = (dwell_u * picture.unit(), picture.field.x);
        let time_on = |it: &Segment| match it.time() {
            Some(time) => time,
            None if it.is_dot() => dwell,
            None => (it.to - it.from).abs().max_element().min(longest),
        };
        let load = picture.on_tube().iter().map(|it| it.ink.intensity * time_on(it)).sum::<f32>() / picture.unit();
        let settled = self.settled_load.get_or_insert(load);
        let overload = load - *settled;
        *settled += overload * (1.0 - (-elapsed / RECOVERY_SECONDS).exp());
        overload
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::picture::Ink;

    #[test]
    fn a_dot_loads_the_supply_like_the_line_that_its_dwell_could_draw() {
        for dwell in [5.0, 400.0] {
            let (mut supply, mut picture) = (Supply::default(), Picture::default());
            supply.overload(&picture, dwell, 0.0);
            picture.dot(Vec2::ONE, Vec2::ZERO, Ink::WHITE);
            assert_eq!(supply.overload(&picture, dwell, 0.0), dwell);
        }
    }
}
