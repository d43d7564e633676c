//! The source that the viewer or the studio shows, which is loaded again whenever it is saved.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Inputs, load_source};
use crate::{
    app::{App, News},
    source::Source,
};

#[derive(Default)]
pub(super) struct Shown {
    path: PathBuf,
    inputs: Inputs,
}

impl Shown {
    pub(super) fn open(&mut self, path: &Path) -> Result<Box<dyn Source>> {
        let mut inputs = Inputs::default();
        let source = load_source(path, None, &mut inputs)?;
        *self = Self { path: path.into(), inputs };
        Ok(source)
    }

    /// After an error the last good one runs on.
    pub(super) fn follow(&mut self, app: &mut App) {
        if self.inputs.have_changed(app.seconds()) {
            self.inputs = Inputs::default();
            match load_source(&self.path, None, &mut self.inputs) {
                Ok(source) => app.reload_source(source),
                Err(error) => app.hear(News::SourceFailed(format!("{error:#}"))),
            }
        }
    }
}
