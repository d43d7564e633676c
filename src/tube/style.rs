//! Looks, and the [`Style`] that comes of a look, its shaders and any `--set`.

use std::{
    collections::BTreeMap,
    fmt::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow};

use super::{
    parameters::{Parameter, Value},
    shaders::{BUILT_IN_SHADERS, Shaders},
};
use crate::{
    files,
    looks::{BUILT_IN_LOOKS, built_in_look},
    toml_file::{self, TomlFile, suggest},
};

/// Where a style comes from.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// A built-in name or a file.
    pub look: String,
    /// Takes precedence over the look's own folder.
    pub shaders: Option<PathBuf>,
    pub set: Vec<(String, Value)>,
}

/// Shaders, and a value for each of their parameters.
#[derive(Clone)]
pub struct Style {
    pub shaders: Shaders,
    pub parameters: Vec<Parameter>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self::of(BUILT_IN_LOOKS[0].0)
    }
}

impl Recipe {
    pub fn of(look: &str) -> Self {
        Self { look: look.into(), shaders: None, set: Vec::new() }
    }

    pub fn load(&self) -> Result<Style> {
        let text = self.look_text()?;
        let mut look = TomlFile::parse(&self.look, &text)?;
        let (shaders, parameters) = Shaders::load(&self.folders(&mut look)?)?;
        let mut style = Style { shaders, parameters };
        for (name, value) in look.decode::<BTreeMap<String, Value>>()? {
            style.set(&name, value).map_err(|error| look.error_at(&name, error))?;
        }
        for (name, value) in &self.set {
            style.set(name, *value).map_err(|error| anyhow!("--set: {error}"))?;
        }
        Ok(style)
    }

    /// The folders that shaders are looked for in, as far as the look can be read.
    pub fn shader_folders(&self) -> Vec<PathBuf> {
        let with_look = || self.folders(&mut TomlFile::parse(&self.look, &self.look_text()?)?);
        with_look().unwrap_or_else(|_| self.shaders.iter().cloned().collect())
    }

    /// Every file whose saving, creation or removal could change the style.
    pub fn files(&self) -> Vec<PathBuf> {
        let folders = self.shader_folders();
        let shaders = folders.iter().flat_map(|folder| BUILT_IN_SHADERS.map(|(name, _)| folder.join(name)));
        shaders.chain(built_in_look(&self.look).is_err().then(|| self.look.clone().into())).collect()
    }

    fn look_text(&self) -> Result<String> {
        let path = Path::new(&self.look);
        match built_in_look(&self.look) {
            Ok(text) => Ok(text.into()),
            Err(unknown) if !path.exists() && path.extension().is_none() => Err(unknown),
            Err(_) => files::read_text(path, toml_file::SIZE_LIMIT),
        }
    }

    fn folders(&self, look: &mut TomlFile) -> Result<Vec<PathBuf>> {
        let own = look.take_text("shaders")?.map(|folder| files::folder_of(self.look.as_ref()).join(folder));
        Ok(self.shaders.iter().cloned().chain(own).collect())
    }
}

impl Style {
    pub fn parameter(&mut self, name: &str) -> Result<&mut Parameter> {
        match self.parameters.iter().position(|parameter| parameter.name.eq_ignore_ascii_case(name)) {
            Some(index) => Ok(&mut self.parameters[index]),
            None => Err(anyhow!(
                "no parameter is called `{name}`\n{}",
                suggest(name, self.parameters.iter().map(|it| it.name.as_str()))
            )),
        }
    }

    pub fn set(&mut self, name: &str, value: Value) -> Result<()> {
        self.parameter(name)?.set(value).map_err(|problem| anyhow!("`{name}` {problem}"))
    }

    /// A parameter's first part, or 0 if these shaders have no such parameter.
    pub fn number(&self, name: &str) -> f32 {
        self.parameters.iter().find(|parameter| parameter.name == name).map_or(0.0, |it| it.value.parts()[0])
    }

    pub(super) fn needs_three_guns(&self) -> bool {
        let is_tinted = |it: &Parameter| it.name == "tail_tint" && it.value != Value::Colour([1.0; 3]);
        self.number("colour") > 0.0 || self.parameters.iter().any(is_tinted)
    }

    /// How many seconds of the past can still show: four lifetimes of the slowest store.
    pub fn memory(&self) -> f64 {
        if self.number("afterglow") > 0.0 { 49.0 * f64::from(self.number("persistence")) } else { 0.5 }
    }

    /// A look that holds only what differs from the defaults.
    pub fn to_look(&self, shaders: Option<&Path>) -> String {
        let mut text = String::new();
        if let Some(folder) = shaders {
            _ = writeln!(text, "shaders = {}", toml::Value::from(folder.to_string_lossy().as_ref()));
        }
        for parameter in self.parameters.iter().filter(|it| it.value != it.default) {
            _ = writeln!(text, "{} = {}", parameter.name, parameter.value);
        }
        text
    }
}
