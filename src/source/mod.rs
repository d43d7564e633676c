//! Anything that has a picture, and perhaps sound, over time.

mod challenge;
pub mod daily;
mod drawing;
mod game;
mod playback;
pub mod replay;
mod scenario;
mod scope;
mod tally;

pub use challenge::{BUILT_IN_CHALLENGES, Challenge};
pub use drawing::Drawing;
pub use game::Game;
pub use playback::Playback;
pub(crate) use scenario::HINT_CONTROLS;
pub use scenario::Scenario;
pub use scope::{Recording, Scope};
pub use tally::{Progress, Tallies, Tally};

use crate::picture::{Picture, SegmentList};

pub trait Source: Send {
    /// In seconds.
    fn length(&self) -> f64;

    /// Whether it has a beginning and an end to move between. If not, it can be shown for ever.
    fn has_timeline(&self) -> bool {
        true
    }

    /// Tells it how long each picture stands for.
    fn set_frame_time(&mut self, _seconds: f64) {}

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

    /// The recording that it shows, for its sound.
    fn scope(&mut self) -> Option<&mut Scope> {
        None
    }

    /// One from which a clip can be made while this goes on.
    fn copy(&self) -> Option<Box<dyn Source>> {
        None
    }

    /// Whatever it has had to leave out since this was last asked.
    fn take_warning(&mut self) -> Option<String> {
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

    fn has_timeline(&self) -> bool {
        self.end() > 1.0
    }

    fn copy(&self) -> Option<Box<dyn Source>> {
        Some(Box::new(self.clone()))
    }
}

/// As minutes and seconds.
pub(crate) fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}
