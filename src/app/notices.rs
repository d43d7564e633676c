//! Messages that show for a few seconds.

use crate::{
    draw::page,
    segment::{Ink, Picture},
};

const MOST_SHOWN: usize = 3;

#[derive(Default)]
pub struct Notices {
    /// With the seconds that each has left.
    showing: Vec<(String, f64)>,
    warned: Vec<String>,
    /// For the settings' folder, and for the scores' and replays'.
    has_failed_to_save: [bool; 2],
}

impl Notices {
    pub fn tell(&mut self, message: String) {
        let reading_time = 3.0 + message.len().min(200) as f64 / 25.0;
        self.showing.retain(|(shown, _)| *shown != message);
        self.showing.push((message, reading_time));
        self.showing.drain(..self.showing.len().saturating_sub(MOST_SHOWN));
    }

    pub fn warn(&mut self, message: String) {
        if !self.warned.contains(&message) {
            log::warn!("{message}");
            self.warned.push(message.clone());
            self.tell(message);
        }
    }

    pub fn report_unsaved_settings(&mut self, result: anyhow::Result<()>) {
        self.report_unsaved_in(0, result);
    }

    pub fn report_unsaved(&mut self, result: anyhow::Result<()>) {
        self.report_unsaved_in(1, result);
    }

    /// Where nothing can be saved, the player hears so once, not at every file.
    fn report_unsaved_in(&mut self, folder: usize, result: anyhow::Result<()>) {
        if let Err(error) = result
            && !std::mem::replace(&mut self.has_failed_to_save[folder], true)
        {
            self.warn(format!("not saved: {error:#}"));
        }
    }

    /// Returns whether any went.
    pub fn expire(&mut self, elapsed: f64) -> bool {
        let before = self.showing.len();
        self.showing.retain_mut(|(_, left)| {
            *left -= elapsed;
            *left > 0.0
        });
        self.showing.len() < before
    }

    pub fn draw(&self, picture: &mut Picture, mut top: f32) {
        for (message, _) in &self.showing {
            top = page::message(picture, top, message, Ink::WHITE.at(0.6)) + 6.0;
        }
    }
}
