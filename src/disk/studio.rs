//! A studio's files: the starter that a new folder gets, and the sliders that it remembers.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Folders, Saver, files, folders::entries, looks::is_look_or_effect, made};
use crate::{
    app::Moved,
    tube::{BUILT_IN_SHADERS, BuiltInEffect},
};

const STARTER: (&str, &[u8]) = ("effect.wgsl", include_bytes!("../../assets/starter-effect.wgsl"));

pub(super) struct Studio {
    pub folder: PathBuf,
    /// Tells it from other studios of the same name.
    id: u64,
    pub sliders: Saver<Vec<Moved>>,
}

#[derive(Deserialize, Serialize)]
struct Sliders {
    moved: Vec<Moved>,
}

/// Fills a folder that is new, or empty but for hidden files such as `.git`. Returns the file to edit, if it did.
/// That comes last, so a folder with only `builtin` is one whose set-up was cut short.
pub(crate) fn write_starter(folder: &Path, from: Option<&BuiltInEffect>) -> Result<Option<PathBuf>> {
    let starter = from.map_or(&[STARTER][..], |effect| effect.files);
    if entries(folder).iter().any(|path| !path.ends_with("builtin")) {
        let has_begun = folder.join(starter[0].0).exists();
        ensure!(
            from.is_none() || has_begun,
            "{}: it has files already\nhelp: --from needs a new folder",
            folder.display()
        );
        return Ok(None);
    }
    let built_in = folder.join("builtin");
    fs::create_dir_all(&built_in).with_context(|| format!("{}: cannot set up this folder", folder.display()))?;
    for (name, text) in BUILT_IN_SHADERS.iter().filter(|(name, _)| !built_in.join(name).exists()) {
        files::write_bytes(&built_in.join(name), text)?;
    }
    starter.iter().rev().try_for_each(|(name, bytes)| files::write_bytes(&folder.join(name), bytes))?;
    Ok(Some(folder.join(starter[0].0)))
}

/// Or a look, which may name some.
pub(crate) fn has_shaders(folder: &Path) -> bool {
    entries(folder).iter().any(|path| path.is_file() && is_look_or_effect(path))
}

impl Studio {
    /// Also returns the sliders as they were left.
    pub(super) fn open(folders: &Folders, folder: &Path) -> (Self, Vec<Moved>) {
        let (id, studios) = (files::id_of(folder), folders.data.as_ref().map(|data| data.join("studios")));
        let name = format!("{id:016x}.toml");
        let text = studios.as_ref().and_then(|it| files::read_text(&it.join(&name), files::TOML_LIMIT).ok());
        let remembered = text.and_then(|text| toml::from_str::<Sliders>(&text).ok()).map_or_default(|it| it.moved);

        let sliders = Saver::latest("the sliders", move |moved: &Vec<Moved>| {
            files::write_bytes(&made(studios.clone())?.join(&name), toml::to_string(&Sliders { moved: moved.clone() })?)
        });
        (Self { folder: folder.into(), id, sliders }, remembered)
    }

    /// The first line of each look that it saves.
    pub(super) fn signature(&self) -> String {
        format!("# Saved by studio {:016x}, which replaces this folder when it saves again.\n", self.id)
    }
}
