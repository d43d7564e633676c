//! Reads back and writes screenshots on a thread, so that a frame waits only for the GPU to draw them.

use std::{io::Write, path::PathBuf};

use crate::{files, panics, store::Saver, tube::Film};

pub struct Screenshot {
    pub path: PathBuf,
    pub film: Film,
}

pub fn saver() -> Saver<Screenshot, PathBuf> {
    Saver::start(|Screenshot { path, film }| {
        let png = panics::catch(move || film.png()).flatten()?;
        files::write(&path, |file| Ok(file.write_all(&png)?))?;
        Ok(path)
    })
}
