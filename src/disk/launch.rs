//! Starting the app, with what is on disk.

use std::{
    hash::{BuildHasher, RandomState},
    path::PathBuf,
};

use anyhow::Result;

use super::{
    Disk, Folders, SettingsFile, StyleFlags, files, modes::FoundModes, shown::Shown, studio::Studio, styles::Styles,
    trial::Trial, watching::Watching,
};
use crate::{
    app::{App, News, Opened, Opening, Start},
    rules::Mode,
    source::Challenge,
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
    /// With the file of its source, if it is not to show the autopilot. Its folder is that of the style's shaders.
    Studio(Option<PathBuf>),
}

impl Launch {
    /// Fails only on a source, a look, an effect or a `--set` that the command line got wrong.
    pub fn start(self) -> Result<(App, Disk)> {
        let Self { folders, mode, rule_file, seed, windowed, style, purpose } = self;
        let (settings_file, settings, settings_problem) = SettingsFile::open(&folders);
        let (mut watching, mut found, mut studio) = (Watching::default(), FoundModes::default(), None);
        let mut shown = Shown::default();
        let challenge = if let Purpose::Challenge(challenge) = &purpose { Some(challenge.clone()) } else { None };
        let opening = match purpose {
            Purpose::Play | Purpose::Challenge(_) => {
                found = folders.find_modes(mode.clone(), rule_file);
                Opening::Title
            }
            Purpose::Watch(path) if files::ending(&path) == "replay" => Opening::Viewer(watching.open(&path)?.into()),
            Purpose::Watch(path) => Opening::Source(shown.open(&path)?),
            Purpose::Studio(source) => {
                let (opened, sliders) = Studio::open(&folders, &style.shaders.clone().unwrap_or_default());
                studio = Some(opened);
                Opening::Studio(source.map(|path| shown.open(&path)).transpose()?, sliders)
            }
        };
        let has_flagged_shaders = style.has_shaders();
        let forced_look = style.look.as_ref().map(|look| files::stem(look.as_ref()));
        let styles = Styles::new(style.knowing_saved_looks(&folders)?, studio.is_some())?;

        let (modes, entropy) = (found.modes, RandomState::new().hash_one(0));
        let mut app = App::new(Start {
            settings,
            modes,
            mode,
            seed,
            entropy,
            windowed,
            forced_look,
            has_flagged_shaders,
            opening,
        });
        settings_problem.into_iter().chain(found.warnings).for_each(|warning| app.hear(News::Warning(warning)));
        Trial::take_failed(&folders).into_iter().for_each(|look| app.hear(News::LookFailed(look)));

        let mut disk = Disk::new(&folders, settings_file, styles, watching, shown, studio);
        found.to_keep.into_iter().for_each(|played| disk.keep_mode(played));
        disk.serve(&mut app);
        if let Some(challenge) = challenge {
            app.open(Opened::Challenge(challenge));
            disk.serve(&mut app);
        }
        Ok((app, disk))
    }
}
