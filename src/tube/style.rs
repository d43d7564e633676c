//! Shaders, and a value for each of their parameters.

use std::{collections::BTreeMap, fmt::Write};

use anyhow::{Result, anyhow};

use super::{
    parameters::{Parameter, Value},
    shaders::{BUILT_IN, Replacement, Shaders},
};
use crate::text::{TomlFile, suggest};

#[derive(Clone)]
pub struct Style {
    pub(super) shaders: Shaders,
    pub parameters: Vec<Parameter>,
}

impl Default for Style {
    fn default() -> Self {
        let (shaders, parameters) = BUILT_IN.clone();
        Self { shaders, parameters }
    }
}

impl Style {
    /// It needs [`Replacement::stack_needed`] bytes of stack.
    pub fn new(replacements: &[Replacement]) -> Result<Self> {
        let (shaders, parameters) = Shaders::new(replacements)?;
        Ok(Self { shaders, parameters })
    }

    pub(crate) fn apply_look(&mut self, look: &TomlFile, ignores_unknown: bool) -> Result<()> {
        for (name, value) in look.decode::<BTreeMap<String, Value>>()? {
            if !ignores_unknown || self.parameter(&name).is_ok() {
                self.set(&name, value).map_err(|error| look.error_at(&name, error))?;
            }
        }
        Ok(())
    }

    /// Whether any file differs from the built-in one.
    pub fn has_own_shaders(&self) -> bool {
        self.shaders.users_files().next().is_some()
    }

    /// The bytes of stack that compiling it takes.
    pub(crate) fn stack_needed(&self) -> usize {
        self.shaders.stack_needed()
    }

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
    pub(crate) fn memory(&self) -> f64 {
        if self.number("afterglow") > 0.0 { 49.0 * f64::from(self.number("persistence")) } else { 0.5 }
    }

    /// A look that holds only what differs from the defaults.
    pub fn to_look(&self) -> String {
        let mut text = String::new();
        for parameter in self.parameters.iter().filter(|it| it.value != it.default) {
            _ = writeln!(text, "{} = {}", parameter.name, parameter.value);
        }
        text
    }
}
