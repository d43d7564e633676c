//! Reads back and writes screenshots on a thread, so that a frame waits only for the GPU to draw them.

use std::path::PathBuf;

use crate::{files, panics, store::Saver, tube::Film};

pub struct Screenshot {
    pub path: PathBuf,
    pub film: Film,
}

pub fn saver() -> Saver<Screenshot, PathBuf> {
    Saver::start(|Screenshot { path, film }| {
        files::write(&path, |file| panics::catch(move || film.write_png(file)).flatten())?;
        Ok(path)
    })
}
