//! Reads back and writes screenshots on a thread, so that a frame waits only for the GPU to copy them.

use std::path::PathBuf;

use anyhow::Result;
use image::{ImageFormat, RgbImage};

use crate::{files, panics, store::Saver};

pub struct Screenshot {
    pub path: PathBuf,
    pub read: Box<dyn FnOnce() -> Result<RgbImage> + Send>,
}

/// One thread takes them all: glibc would keep a picture's worth of memory for each new one.
pub fn saver() -> Saver<Screenshot, PathBuf> {
    Saver::start(|Screenshot { path, read }| {
        let image = panics::catch(read).flatten()?;
        files::write(&path, |file| Ok(image.write_to(file, ImageFormat::Png)?))?;
        Ok(path)
    })
}
