//! Reads back and writes each screenshot on a thread, so that a frame waits only for the GPU to copy it.

use std::{
    path::PathBuf,
    thread::{self, JoinHandle},
};

use anyhow::Result;
use image::{ImageFormat, RgbImage};

use crate::{files, panics};

#[derive(Default)]
pub struct Screenshots(Vec<JoinHandle<String>>);

impl Screenshots {
    pub fn save(&mut self, path: PathBuf, read: impl FnOnce() -> Result<RgbImage> + Send + 'static) {
        self.0.push(thread::spawn(move || {
            let image = panics::catch(read).flatten();
            let written =
                image.and_then(|image| files::write(&path, |file| Ok(image.write_to(file, ImageFormat::Png)?)));
            written.map_or_else(|error| format!("{error:#}"), |()| format!("Saved {}", path.display()))
        }));
    }

    /// What to tell the player about each that has ended.
    pub fn poll(&mut self) -> impl Iterator<Item = String> {
        self.0.extract_if(.., |thread| thread.is_finished()).filter_map(|thread| thread.join().ok())
    }

    pub fn finish(&mut self) {
        self.0.drain(..).for_each(|thread| _ = thread.join());
    }
}
