//! Where a style comes from: a look, its shaders, and what the command line puts on top.

use std::{
    path::{Path, PathBuf},
    thread,
};

use anyhow::{Result, anyhow, ensure};

use super::files;
use crate::{
    text::TomlFile,
    tube::{BUILT_IN_SHADERS, DEFAULT_LOOK, EFFECT_FILE, Replacement, ShaderError, Style, Value, built_in_look},
};

/// Eight times the longest built-in file. At twice this, a chain of `&&` can take the driver over 2 GB to compile.
const SHADER_LIMIT: u64 = 64 * files::KILOBYTE;

/// What the command line asked for.
#[derive(Clone, Default)]
pub struct StyleFlags {
    pub look: Option<String>,
    pub shaders: Option<PathBuf>,
    pub set: Vec<(String, Value)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// A built-in name or a file.
    pub look: String,
    /// Takes precedence over the look's own folder.
    pub shaders: Option<PathBuf>,
    pub set: Vec<(String, Value)>,
}

impl StyleFlags {
    /// `fallback` is the look to use if none was asked for.
    pub(crate) fn recipe(&self, fallback: Option<&str>) -> Recipe {
        let look = self.look.as_deref().or(fallback).unwrap_or(DEFAULT_LOOK);
        Recipe { look: look.into(), shaders: self.shaders.clone(), set: self.set.clone() }
    }
}

impl Default for Recipe {
    fn default() -> Self {
        Self::of(DEFAULT_LOOK)
    }
}

impl Recipe {
    pub fn of(look: &str) -> Self {
        Self { look: look.into(), shaders: None, set: Vec::new() }
    }

    /// Warns on stderr of any of the look's own shaders that it has to do without.
    pub fn load(&self) -> Result<Style> {
        let (style, left_out) = self.load_what_works()?;
        left_out.iter().for_each(|error| log::warn!("{}", left_out_message(error)));
        Ok(style)
    }

    /// A look outlasts its own copy of a built-in shader, which a later release may no longer fit. Such a file is left
    /// out, and its error returned beside the style.
    pub(super) fn load_what_works(&self) -> Result<(Style, Vec<ShaderError>)> {
        let text = self.look_text()?;
        let mut look = TomlFile::parse(&self.look, &text)?;
        let (mut replacements, mut left_out) = (read_shaders(&self.folders(&mut look)?)?, Vec::new());
        let comes_from_flag = |name| self.shaders.as_ref().is_some_and(|folder| folder.join(name).exists());
        let mut style = loop {
            let error = match with_stack(Replacement::stack_needed(&replacements), || Style::new(&replacements)) {
                Ok(style) => break style,
                Err(error) => error.downcast::<ShaderError>()?,
            };
            let can_go =
                |it: &Replacement| it.name == error.file && it.replaces != EFFECT_FILE && !comes_from_flag(it.replaces);
            let Some(index) = replacements.iter().position(can_go) else { return Err(error.into()) };
            replacements.remove(index);
            left_out.push(error);
        };
        // A file that is left out takes its knobs with it.
        style.apply_look(&look, !left_out.is_empty())?;
        for (name, value) in &self.set {
            style.set(name, *value).map_err(|error| anyhow!("--set: {error}"))?;
        }
        Ok((style, left_out))
    }

    /// The folders that shaders are looked for in, as far as the look can be read.
    pub(super) fn shader_folders(&self) -> Vec<PathBuf> {
        let with_look = || self.folders(&mut TomlFile::parse(&self.look, &self.look_text()?)?);
        with_look().unwrap_or_else(|_| self.shaders.iter().cloned().collect())
    }

    /// Every file whose saving, creation or removal could change the style.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let folders = self.shader_folders();
        let shaders = folders.iter().flat_map(|folder| BUILT_IN_SHADERS.map(|(name, _)| folder.join(name)));
        shaders.chain(built_in_look(&self.look).is_err().then(|| self.look.clone().into())).collect()
    }

    fn look_text(&self) -> Result<String> {
        let path = Path::new(&self.look);
        match built_in_look(&self.look) {
            Ok(text) => Ok(text.into()),
            Err(unknown) if !path.exists() && path.extension().is_none() => Err(unknown),
            Err(_) => files::read_text(path, files::TOML_LIMIT),
        }
    }

    fn folders(&self, look: &mut TomlFile) -> Result<Vec<PathBuf>> {
        let own = look.take_text("shaders")?.map(|folder| files::folder_of(self.look.as_ref()).join(folder));
        Ok(self.shaders.iter().cloned().chain(own).collect())
    }
}

pub(super) fn left_out_message(error: &ShaderError) -> String {
    format!("{error}\nThe look goes on with the built-in shader instead. A new studio has a copy of it to start from.")
}

/// Runs `work` on a thread with this many bytes of stack, which naga needs to follow a long shader.
pub(crate) fn with_stack<T: Send>(bytes: usize, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work)?;
        worker.join().map_err(|_| anyhow!("the shader compiler failed"))?
    })
}

/// Each file comes from the first of `folders` that has it.
fn read_shaders(folders: &[PathBuf]) -> Result<Vec<Replacement>> {
    for folder in folders {
        ensure!(folder.is_dir(), "{}: no such folder of shaders", folder.display());
    }
    let read = |(replaces, _)| {
        let path = folders.iter().map(|folder| folder.join(replaces)).find(|path| path.exists())?;
        let name = path.display().to_string();
        Some(match files::read_text(&path, SHADER_LIMIT) {
            Ok(text) => Ok(Replacement { replaces, name, text }),
            Err(error) => Err(ShaderError { file: name, message: format!("{error:#}") }.into()),
        })
    };
    BUILT_IN_SHADERS.into_iter().filter_map(read).collect()
}
