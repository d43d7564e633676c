//! Where a player's things are kept, and what new files there are called.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::files;

const NO_HOME: &str = "there is no home folder";
pub(super) const TIMESTAMP: &str = "%Y%m%d-%H%M%S-%6f";

/// Without a home folder there are none, and nothing is kept.
#[derive(Clone, Default)]
pub struct Folders {
    pub config: Option<PathBuf>,
    pub data: Option<PathBuf>,
    pub pictures: Option<PathBuf>,
    /// For clips, and the results of daily runs.
    pub videos: Option<PathBuf>,
}

impl Folders {
    pub(crate) fn of_this_user() -> Self {
        let base = directories::BaseDirs::new();
        let data = base.as_ref().map(|base| base.data_dir().join("halation"));
        let pictures = directories::UserDirs::new().and_then(|user| Some(user.picture_dir()?.join("Halation")));
        let videos = directories::UserDirs::new().and_then(|user| Some(user.video_dir()?.join("Halation")));
        Self {
            videos: videos.or_else(|| Some(data.as_ref()?.join("clips"))),
            config: base.map(|base| base.config_dir().join("halation")),
            pictures: pictures.or_else(|| Some(data.as_ref()?.join("screenshots"))),
            data,
        }
    }

    /// Makes its folder too.
    pub(crate) fn new_clip(&self, ending: &str) -> Result<PathBuf> {
        let name = jiff::ZonedDateTime::now().strftime("halation-%Y%m%d-%H%M%S").to_string();
        Ok(unused_path(&made(self.videos.clone())?, &name, ending))
    }

    pub(crate) fn new_screenshot(&self) -> Result<PathBuf> {
        Ok(self.pictures.as_ref().context(NO_HOME)?.join(format!("halation-{}.png", timestamp())))
    }
}

/// Makes sure that a folder exists.
pub(crate) fn made(folder: Option<PathBuf>) -> Result<PathBuf> {
    let folder = folder.context(NO_HOME)?;
    std::fs::create_dir_all(&folder).with_context(|| format!("{}: cannot make this folder", folder.display()))?;
    Ok(folder)
}

/// Sorted by name, and without hidden files, which editors and macOS leave beside the real ones.
pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let entries = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub(super) fn files_ending_in(folder: &Path, ending: &str) -> Vec<PathBuf> {
    entries(folder).into_iter().filter(|path| files::ending(path) == ending).collect()
}

pub(super) fn unused_path(folder: &Path, name: &str, ending: &str) -> PathBuf {
    let mut paths = files::numbered(name.into()).map(|name| folder.join(format!("{name}.{ending}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

/// In UTC, so that names sort by age wherever the player travels.
pub(super) fn timestamp() -> String {
    jiff::Timestamp::now().strftime(TIMESTAMP).to_string()
}
