//! The player's `looks`: each is a file, or a folder that has all that it needs.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};

use super::{
    Folders, Inputs, Recipe,
    effects::{Copies, stage_of},
    files::{self, Scratch},
    folders::{entries, files_ending_in, made},
};
use crate::{
    text::suggest,
    tube::{BUILT_IN_LOOKS, Style, built_in_look},
};

pub(super) const LOOK_FILE: &str = "look.toml";

/// All that a style was made from, but for its values.
#[derive(Clone, Default)]
pub(super) struct Parcel {
    /// What the look's `effects` lists.
    pub effects: Vec<String>,
    /// By their paths from the look's folder.
    pub copies: Copies,
}

/// A look that is to be saved.
pub(super) struct NewLook {
    pub name: String,
    pub parcel: Parcel,
    pub values: String,
    /// The folder of the studio that it comes from, with a line that only that studio writes.
    pub studio: Option<(PathBuf, String)>,
}

impl Folders {
    /// The names of the looks that the player has saved.
    pub(crate) fn saved_looks(&self) -> Vec<String> {
        let name = |path: PathBuf| match path.is_dir() {
            true => look_file_in(&path).map(|_| files::name_of_folder(&path)),
            false => (files::ending(&path) == "toml").then(|| files::stem(&path)),
        };
        let mut names: Vec<_> = self.looks().iter().flat_map(|looks| entries(looks)).filter_map(name).collect();
        names.sort();
        names.dedup();
        names
    }

    /// Its file or its folder. For one that has gone, it is the file that it would have.
    pub(super) fn saved_look(&self, name: &str) -> Option<PathBuf> {
        let looks = self.looks()?;
        let file = files_ending_in(&looks, "toml").into_iter().find(|path| files::stem(path) == name);
        let folder = Some(looks.join(name)).filter(|folder| look_file_in(folder).is_some());
        file.or(folder).or_else(|| Some(looks.join(format!("{name}.toml"))))
    }

    /// What [`Recipe::look`] should be, for the name of a built-in or a saved look, or for a path.
    pub(crate) fn find_look(&self, name: &str) -> Result<String> {
        let (path, saved) = (Path::new(name), self.saved_looks());
        if built_in_look(name).is_ok() || path.is_file() {
            return Ok(name.into());
        }
        let exact = saved.iter().find(|it| *it == name);
        match exact.or(saved.iter().find(|it| it.eq_ignore_ascii_case(name))).and_then(|it| self.saved_look(it)) {
            Some(saved) => {
                if path.is_dir() && !files::is_same(path, &saved) {
                    log::warn!("`{name}` is the saved look\nhelp: for the folder here, write ./{name}");
                }
                Ok(saved.to_string_lossy().into())
            }
            None if path.exists() || path.file_stem() != Some(name.as_ref()) => Ok(name.into()),
            None => {
                let known = BUILT_IN_LOOKS.iter().map(|it| it.0).chain(saved.iter().map(String::as_str));
                bail!("no look is called `{name}`\n{}", suggest(name, known))
            }
        }
    }

    /// Returns its name, which has a number after it if another look has the one that was wanted, and its place.
    pub(super) fn save_look(&self, look: &NewLook) -> Result<(String, PathBuf)> {
        let (looks, text) = (made(self.looks())?, look.text());
        let wanted = match &look.name {
            name if name.is_empty() || name.starts_with('.') => "mine".into(),
            name if built_in_look(name).is_ok() => format!("my-{name}"),
            name => name.clone(),
        };
        let choose = |name: String| {
            let (folder, file) = (looks.join(&name), looks.join(format!("{name}.toml")));
            let own = if look.is_folder() { folder.join(LOOK_FILE) } else { file.clone() };
            let old = files::read_text(&own, files::TOML_LIMIT).unwrap_or_default();
            let has_copies = || {
                look.parcel.copies.iter().all(|(it, bytes)| fs::read(folder.join(it)).is_ok_and(|it| *it == **bytes))
            };
            let saved = match &look.studio {
                // The files that are being worked on are never written over.
                Some((studio, _)) if files::is_same(studio, &folder) => return None,
                _ if look.is_folder() && file.exists() => return None,
                _ if old == text && own.exists() && has_copies() => Ok(()),
                Some((_, line)) if old.starts_with(line) => look.write_folder(&folder),
                _ if folder.exists() || file.exists() => return None,
                _ if look.is_folder() => look.write_folder(&folder),
                _ => files::write_bytes(&file, &text),
            };
            Some(saved.map(|()| (name, if look.is_folder() { folder } else { file })))
        };
        files::numbered(wanted).find_map(choose).context("no name is free")?
    }

    /// Makes a saved look of a look or an effect that is somewhere else, and returns its name.
    pub(super) fn add_look(&self, path: &Path) -> Result<String> {
        let path = &files::tidied(path);
        let is_look_file = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(LOOK_FILE));
        let place = if is_look_file { files::folder_of(path) } else { path };
        let name = if place.is_dir() { files::name_of_folder(place) } else { files::stem(place) };
        if self.saved_look(&name).is_some_and(|saved| files::is_same(&saved, place)) {
            return Ok(name);
        }
        let recipe = match place.is_dir() || files::ending(place) == "toml" {
            true => Recipe::of(&files::or_here(place).to_string_lossy()),
            false => Recipe { effects: vec![place.to_string_lossy().into()], ..Recipe::default() },
        };
        let loaded = recipe.load_what_works(&mut Inputs::default(), None)?;
        if let Some(error) = loaded.left_out.into_iter().next() {
            return Err(error.into());
        }
        Ok(self.save_look(&NewLook { name, parcel: loaded.parcel, values: loaded.style.to_look(), studio: None })?.0)
    }

    fn looks(&self) -> Option<PathBuf> {
        self.config.as_ref().map(|config| config.join("looks"))
    }
}

impl NewLook {
    fn is_folder(&self) -> bool {
        !self.parcel.copies.is_empty() || self.studio.is_some()
    }

    fn text(&self) -> String {
        let mut text = self.studio.as_ref().map_or_default(|(_, line)| line.clone());
        if self.is_folder() {
            text += "shaders = \".\"\n";
        }
        // The folder's own effect comes first unless it is listed.
        let listed = self.parcel.effects.strip_prefix(&[".".to_owned()]).unwrap_or(&self.parcel.effects);
        if !listed.is_empty() {
            text += &format!("effects = {}\n", toml::Value::from(listed.to_vec()));
        }
        text + &self.values
    }

    /// It appears whole or not at all. What it replaces is kept beside it, hidden, until the next time.
    fn write_folder(&self, folder: &Path) -> Result<()> {
        let looks = files::folder_of(folder);
        let scratch = Scratch::new(looks).with_context(|| format!("{}: cannot write in it", looks.display()))?;
        let draft = scratch.path().join("draft");
        made(Some(draft.clone()))?;
        for (name, bytes) in &self.parcel.copies {
            let path = files::tidied(&draft.join(name));
            made(Some(files::folder_of(&path).into()))?;
            files::write_bytes(&path, bytes)?;
        }
        files::write_bytes(&draft.join(LOOK_FILE), self.text())?;
        if folder.exists() {
            let before = looks.join(format!(".{}.before", files::name_of_folder(folder)));
            _ = fs::remove_dir_all(&before);
            fs::rename(folder, before).with_context(|| format!("{}: cannot replace it", folder.display()))?;
        }
        fs::rename(draft, folder).with_context(|| format!("{}: cannot write it", folder.display()))
    }
}

/// `look.toml`, or the one with the folder's name, or the only one that is a look.
pub(super) fn look_file_in(folder: &Path) -> Option<PathBuf> {
    let mut found = files_ending_in(folder, "toml");
    let named = |name: &str| found.iter().find(|path| files::stem(path).eq_ignore_ascii_case(name)).cloned();
    named("look").or_else(|| named(&files::name_of_folder(folder))).or_else(|| {
        found.retain(|path| is_look_or_effect(path));
        found.pop().filter(|_| found.is_empty())
    })
}

/// For a file that could also be rules or a challenge.
pub(super) fn is_look_or_effect(path: &Path) -> bool {
    if files::ending(path) != "toml" {
        return path.is_dir() || stage_of(path).is_some() || files::ending(path) == "wgsl";
    }
    let table: toml::Table =
        files::read_text(path, files::TOML_LIMIT).ok().and_then(|it| it.parse().ok()).unwrap_or_default();
    let mut style = Style::default();
    let mut keys = table.iter().filter(|(_, value)| !value.is_table()).map(|(key, _)| key.to_lowercase());
    path.ends_with(LOOK_FILE) || keys.any(|key| key == "shaders" || key == "effects" || style.parameter(&key).is_ok())
}
