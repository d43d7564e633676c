//! Starting the app, with what is on disk.

use std::{
    hash::{BuildHasher, RandomState},
    path::PathBuf,
};

use anyhow::Result;

use super::{Disk, Folders, SettingsFile, StyleFlags, files, modes::FoundModes, styles::Styles, watching::Watching};
use crate::{
    app::{App, News, Opened, Opening, Start},
    rules::Mode,
    source::{Challenge, Source},
};

/// How the program was started.
#[derive(Default)]
pub struct Launch {
    pub folders: Folders,
    pub mode: Option<Mode>,
    /// Where `mode` came from, if it is to stay on the title screen.
    pub rule_file: Option<PathBuf>,
    pub seed: Option<u64>,
    pub windowed: bool,
    pub style: StyleFlags,
    pub purpose: Purpose,
}

#[derive(Default)]
pub enum Purpose {
    #[default]
    Play,
    Challenge(Challenge),
    Watch(PathBuf),
    Studio(Box<dyn Source>),
}

impl Launch {
    /// Fails only on a replay, a look or a `--set` that the command line got wrong.
    pub fn start(self) -> Result<(App, Disk)> {
        let Self { folders, mode, rule_file, seed, windowed, style, purpose } = self;
        let (settings_file, settings, settings_problem) = SettingsFile::open(&folders);
        let (mut watching, mut found) = (Watching::default(), FoundModes::default());
        let challenge = if let Purpose::Challenge(challenge) = &purpose { Some(challenge.clone()) } else { None };
        let opening = match purpose {
            Purpose::Play | Purpose::Challenge(_) => {
                found = folders.find_modes(mode.clone(), rule_file);
                Opening::Title
            }
            Purpose::Watch(path) => Opening::Viewer(watching.open(&path)?.into()),
            Purpose::Studio(source) => Opening::Studio(source),
        };
        let forced_look = style.look.as_ref().map(|look| files::stem(look.as_ref()));
        let mut disk = Disk::new(&folders, settings_file, Styles::new(style)?, watching);
        found.to_keep.into_iter().for_each(|played| disk.keep_mode(played));

        let (modes, entropy) = (found.modes, RandomState::new().hash_one(0));
        let mut app = App::new(Start { settings, modes, mode, seed, entropy, windowed, forced_look, opening });
        settings_problem.into_iter().chain(found.warnings).for_each(|warning| app.hear(News::Warning(warning)));
        disk.serve(&mut app);
        if let Some(challenge) = challenge {
            app.open(Opened::Challenge(challenge));
            disk.serve(&mut app);
        }
        Ok((app, disk))
    }
}
