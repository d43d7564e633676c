//! Anything that has a picture, and perhaps sound, over time.

mod challenge;
pub mod daily;
mod game;
mod playback;
pub mod replay;
mod scenario;
mod tally;

pub use challenge::{BUILT_IN_CHALLENGES, Challenge};
pub use game::Game;
pub use playback::Playback;
pub use scenario::Scenario;
pub use tally::{Progress, Tallies, Tally};

use crate::picture::{Picture, SegmentList};

pub trait Source {
    /// In seconds.
    fn length(&self) -> f64;

    /// Starts `picture` afresh with what shows at `time`.
    fn show(&mut self, time: f64, picture: &mut Picture);

    /// The moment that a user means by `time`.
    fn nearest_moment(&self, time: f64) -> f64 {
        time
    }

    /// The built-in look that it asks for at the moment that it last showed.
    fn look(&self) -> Option<&str> {
        None
    }

    /// The game that it shows, for its world and its sound.
    fn playback(&mut self) -> Option<&mut Playback> {
        None
    }
}

impl Source for SegmentList {
    fn length(&self) -> f64 {
        self.end()
    }

    fn show(&mut self, time: f64, picture: &mut Picture) {
        self.draw(time, picture);
    }
}

/// As minutes and seconds.
pub(crate) fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}
