//! Where a style comes from: a look, its shaders and effects, and what the command line and the settings put on top.

use std::{
    path::{Path, PathBuf},
    thread,
};

use anyhow::{Result, anyhow, ensure};

use super::{
    Folders, Inputs,
    effects::Place,
    files, has_shaders,
    looks::{LOOK_FILE, Parcel, look_file_in},
    stacking::{Stacked, Wanted},
};
use crate::{
    text::TomlFile,
    tube::{Asker, BUILT_IN_LOOKS, BuiltInEffect, DEFAULT_LOOK, Replacement, ShaderError, Style, Value, built_in_look},
};

/// What the command line asked for.
#[derive(Clone, Default)]
pub struct StyleFlags {
    pub look: Option<String>,
    pub shaders: Option<PathBuf>,
    pub effects: Vec<String>,
    pub set: Vec<(String, Value)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// A built-in name, a file or a folder.
    pub look: String,
    /// Takes precedence over the look's own folder.
    pub shaders: Option<PathBuf>,
    /// Whether a `look.toml` in `shaders` stands in for `look`, as it does in the studio.
    pub prefers_own_look: bool,
    /// Built-in names, files or folders.
    pub effects: Vec<String>,
    /// The built-in effects that are on in Settings.
    pub switched_on: Vec<String>,
    pub set: Vec<(String, Value)>,
}

pub(super) struct Loaded {
    pub style: Style,
    /// A look outlasts its own copy of a built-in shader, which a later release may no longer fit.
    pub left_out: Vec<ShaderError>,
    pub warnings: Vec<String>,
    pub parcel: Parcel,
}

impl StyleFlags {
    /// `fallback` is the look to use if none was asked for.
    pub(crate) fn recipe(&self, fallback: Option<&str>) -> Recipe {
        let Self { look, shaders, effects, set } = self.clone();
        Recipe { shaders, effects, set, ..Recipe::of(look.as_deref().or(fallback).unwrap_or(DEFAULT_LOOK)) }
    }

    pub(super) fn has_shaders(&self) -> bool {
        self.shaders.is_some() || !self.effects.is_empty()
    }

    /// Puts the path of a saved look in place of its name.
    pub(crate) fn knowing_saved_looks(self, folders: &Folders) -> Result<Self> {
        Ok(Self { look: self.look.map(|name| folders.find_look(&name)).transpose()?, ..self })
    }
}

impl Default for Recipe {
    fn default() -> Self {
        Self::of(DEFAULT_LOOK)
    }
}

impl Recipe {
    pub fn of(look: &str) -> Self {
        let (effects, switched_on, set) = Default::default();
        Self { look: look.into(), shaders: None, prefers_own_look: false, effects, switched_on, set }
    }

    pub fn load(&self) -> Result<Style> {
        self.load_noting(&mut Inputs::default())
    }

    /// Warns on stderr of any file that it does without.
    pub(crate) fn load_noting(&self, inputs: &mut Inputs) -> Result<Style> {
        let loaded = self.load_what_works(inputs, None)?;
        loaded.all_warnings().for_each(|warning| log::warn!("{warning}"));
        Ok(loaded.style)
    }

    /// `earlier` is as for [`Style::new`].
    pub(super) fn load_what_works(&self, inputs: &mut Inputs, earlier: Option<&Style>) -> Result<Loaded> {
        let (name, text, folder) = self.read_look(inputs)?;
        let mut look = TomlFile::parse(&name, &text)?;
        let lists_effects = !look.texts("effects")?.is_empty();
        let wanted = self.wanted(&mut look, folder.as_deref(), inputs)?;
        let Stacked { mut replacements, mut effects, listed, mut copies, mut warnings } = wanted.read(inputs)?;
        let comes_from_flag = |name| self.shaders.as_ref().is_some_and(|folder| folder.join(name).exists());
        let mut left_out = Vec::new();
        let mut style = loop {
            let stack = Style::stack_to_check(&replacements, &effects);
            let error = match with_stack(stack, || Style::new(&replacements, &effects, earlier)) {
                Ok(style) => break style,
                Err(error) => error.downcast::<ShaderError>()?,
            };
            let can_go = |it: &Replacement| it.name == error.file && !comes_from_flag(it.replaces);
            // GLSL beside a look's own effect may be only what that was ported from.
            let own = effects.iter_mut().find(|it| it.asker == Asker::ShaderFolder && it.files.len() > 1);
            let files = own.filter(|_| self.shaders.is_none()).map(|effect| &mut effect.files);
            let glsl = files.and_then(|files| files.extract_if(.., |file| file.is_glsl_called(&error.file)).next());
            if glsl.is_none() && replacements.extract_if(.., |it| can_go(it)).next().is_none() {
                return Err(error.into());
            }
            left_out.push(error);
        };
        // Listing effects does not ask for another tube.
        if lists_effects && !style.is_tube_set_by(&look) {
            let usual = built_in_look(&self.look).or_else(|_| built_in_look(DEFAULT_LOOK))?;
            style.apply_look(&TomlFile::parse("", usual)?)?;
        }
        // An author's own range for a parameter may leave out a built-in look's value, and then their default stands.
        let is_built_in = BUILT_IN_LOOKS.iter().any(|it| it.1 == text);
        for refusal in style.apply_look(&look)?.into_iter().filter(|_| !is_built_in) {
            // A file that is left out takes its knobs with it, and so does one that is being worked on.
            match refusal.is_unknown && (!left_out.is_empty() || self.prefers_own_look) {
                true => warnings.extend(left_out.is_empty().then(|| refusal.error.to_string())),
                false => return Err(refusal.error),
            }
        }
        for (name, value) in &self.set {
            style.set(name, *value).map_err(|error| anyhow!("--set: {error}"))?;
        }
        let replacements = replacements.into_iter().filter(|_| style.has_own_shaders());
        copies.extend(replacements.map(|it| (format!("./{}", it.replaces), it.text.as_bytes().into())));
        Ok(Loaded { style, left_out, warnings, parcel: Parcel { effects: listed, copies } })
    }

    pub(crate) fn look_text(&self) -> Result<String> {
        Ok(self.read_look(&mut Inputs::default())?.1)
    }

    /// What errors call it, its text, and its folder unless it is built in.
    fn read_look(&self, inputs: &mut Inputs) -> Result<(String, String, Option<PathBuf>)> {
        let own = self.shaders.as_ref().filter(|_| self.prefers_own_look).map(|folder| folder.join(LOOK_FILE));
        own.iter().for_each(|path| inputs.note(path));
        let named = Path::new(&self.look);
        let path = match (own.filter(|path| path.exists()), built_in_look(&self.look)) {
            (Some(path), _) => path,
            (None, Ok(text)) => return Ok((self.look.clone(), text.into(), None)),
            (None, Err(unknown)) if !named.exists() && named.extension().is_none() => {
                inputs.note(named);
                return Err(unknown);
            }
            _ if named.is_dir() => {
                inputs.note(named);
                let Some(path) = look_file_in(named) else {
                    ensure!(has_shaders(named), "{}: there is no look or effect in this folder", self.look);
                    return Ok((self.look.clone(), built_in_look(DEFAULT_LOOK)?.into(), Some(named.into())));
                };
                path
            }
            _ => named.into(),
        };
        inputs.note(&path);
        let text = files::read_text(&path, files::TOML_LIMIT)?;
        Ok((path.display().to_string(), text, Some(files::folder_of(&path).into())))
    }

    fn wanted<'a>(&'a self, look: &mut TomlFile, folder: Option<&'a Path>, inputs: &mut Inputs) -> Result<Wanted<'a>> {
        let from = folder.unwrap_or(Path::new(""));
        // A look that is named by its folder has the shaders there.
        let own_folder = Some(PathBuf::from(&self.look)).filter(|named| folder.is_some() && named.is_dir());
        let looks_shaders = look.take_text("shaders")?.map(|shaders| files::tidied(&from.join(shaders))).or(own_folder);
        let mut effects = Vec::new();
        for name in look.texts("effects")? {
            effects.push((
                Place::find(&name, from, inputs).map_err(|error| look.error_at("effects", error))?,
                Asker::Look,
            ));
        }
        look.remove("effects");
        for name in &self.effects {
            effects.push((Place::find(name, Path::new(""), inputs)?, Asker::Flag));
        }
        for name in &self.switched_on {
            let built_in = BuiltInEffect::named(name)?;
            if !effects.iter().any(|(place, _)| matches!(place, Place::BuiltIn(it) if it.name == built_in.name)) {
                effects.push((Place::BuiltIn(built_in), Asker::Settings));
            }
        }
        let is_flagged = |own: &PathBuf| self.shaders.as_ref().is_some_and(|flagged| files::is_same(flagged, own));
        let looks_shaders = looks_shaders.filter(|own| !is_flagged(own));
        Ok(Wanted { flagged_shaders: self.shaders.as_deref(), looks_shaders, look_folder: folder, effects })
    }
}

impl Loaded {
    pub(super) fn all_warnings(&self) -> impl Iterator<Item = String> {
        let instead =
            "The look goes on without that file. A new studio has a copy of each built-in shader to start from.";
        self.left_out.iter().map(move |error| format!("{error}\n{instead}")).chain(self.warnings.iter().cloned())
    }
}

/// Runs `work` on a thread with this many bytes of stack, which naga needs to follow a long shader.
pub(crate) fn with_stack<T: Send>(bytes: usize, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work)?;
        worker.join().map_err(|_| anyhow!("a library failed"))?
    })
}
