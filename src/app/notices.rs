//! Messages that show for a few seconds.

use crate::{
    draw::page,
    picture::{Ink, Picture},
};

const MOST_SHOWN: usize = 4;

#[derive(Default)]
pub(super) struct Notices {
    /// With the seconds that each has left.
    showing: Vec<(String, f64)>,
    warned: Vec<String>,
}

impl Notices {
    pub(super) fn tell(&mut self, message: String) {
        let reading_time = 3.0 + message.len().min(200) as f64 / 25.0;
        self.withdraw(&message);
        self.showing.push((message, reading_time));
        self.showing.drain(..self.showing.len().saturating_sub(MOST_SHOWN));
    }

    pub(super) fn withdraw(&mut self, message: &str) {
        self.showing.retain(|(shown, _)| shown != message);
    }

    pub(super) fn warn(&mut self, message: String) {
        if !self.warned.contains(&message) {
            log::warn!("{message}");
            self.warned.push(message.clone());
            self.tell(message);
        }
    }

    pub(super) fn showing(&self) -> impl Iterator<Item = &str> {
        self.showing.iter().map(|(message, _)| message.as_str())
    }

    /// Returns whether any went.
    pub(super) fn expire(&mut self, elapsed: f64) -> bool {
        let before = self.showing.len();
        self.showing.retain_mut(|(_, left)| {
            *left -= elapsed;
            *left > 0.0
        });
        self.showing.len() < before
    }

    pub(super) fn draw(&self, picture: &mut Picture, room: [f32; 2], mut top: f32) {
        for (message, _) in &self.showing {
            top = page::message(picture, room, top, message, Ink::WHITE.at(0.6)) + 6.0;
        }
    }
}
