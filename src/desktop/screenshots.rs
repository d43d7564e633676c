//! Reads back and writes screenshots on a thread, so that a frame waits only for the GPU to draw them.

use std::{collections::VecDeque, path::PathBuf};

use super::{gpu::Film, panics};
use crate::{
    app::News,
    disk::{self, Saver, files},
};

pub(super) struct Screenshot {
    pub path: PathBuf,
    pub film: Film,
}

pub(super) fn saver() -> Saver<Screenshot> {
    // As PNGs, which are small and outlast the GPU.
    let mut backlog = VecDeque::new();
    Saver::start("the screenshot", move |new, news| {
        for Screenshot { path, film } in new {
            let mut png = Vec::new();
            match panics::catch(|| { film }.write_png(&mut png)).flatten() {
                Ok(()) => backlog.push_back((path, png)),
                Err(error) => news.push(News::NotSaved(format!("no screenshot was taken: {error:#}"))),
            }
        }
        disk::work_off(&mut backlog, |(path, png)| {
            disk::made(Some(files::folder_of(path).into()))?;
            files::write_bytes(path, png).map(|()| news.push(News::Notice(format!("Saved {}", path.display()))))
        })
    })
}
