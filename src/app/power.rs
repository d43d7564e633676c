//! Switching the tube on and off.

use crate::{
    draw::{Comfort, power},
    picture::Picture,
};

/// Seconds.
const WARM_UP: f64 = 0.5;
const COLLAPSE: f64 = 0.45;

#[derive(Default)]
pub(super) struct Power {
    off_at: Option<f64>,
}

impl Power {
    pub(super) fn switch_off(&mut self, now: f64) {
        self.off_at.get_or_insert(now);
    }

    pub(super) fn is_off(&self, now: f64) -> bool {
        self.off_at.is_some_and(|start| now - start > COLLAPSE)
    }

    pub(super) fn distort(&self, now: f64, comfort: Comfort, picture: &mut Picture) {
        match self.off_at {
            Some(start) => power::collapse(((now - start) / COLLAPSE) as f32, comfort, picture),
            None => power::warm_up((now / WARM_UP) as f32, comfort, picture),
        }
    }
}
