//! Shaders, and a value for each of their parameters.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::{Result, anyhow, bail};
use serde::de::IgnoredAny;

use super::{
    Effect,
    parameters::{Asker, Parameter, Value},
    shaders::{BUILT_IN, Replacement, Shaders, stack_for},
};
use crate::text::{TomlFile, suggest};

#[derive(Clone)]
pub struct Style {
    pub(super) shaders: Arc<Shaders>,
    pub parameters: Vec<Parameter>,
    /// The name of each effect, and who asked for it.
    pub effects: Vec<(String, Asker)>,
    /// Whether NaN from an effect shows as magenta. If not, the effect is passed over there.
    pub marks_nan: bool,
}

/// A value in a look that cannot be taken.
pub(crate) struct Refusal {
    /// Whether that is because no parameter has its name.
    pub is_unknown: bool,
    pub error: anyhow::Error,
}

/// What a key of a look holds.
#[derive(serde::Deserialize)]
#[serde(untagged, expecting = "expected a number, two or three of them in brackets, or true or false")]
enum Entry {
    Value(Value),
    Effect(BTreeMap<String, Value>),
}

impl Default for Style {
    fn default() -> Self {
        Self::at_defaults(BUILT_IN.clone(), &[])
    }
}

impl Style {
    /// It needs [`Self::stack_to_check`] bytes of stack. If `earlier` has these very shaders, they are not checked again.
    pub(crate) fn new(replacements: &[Replacement], effects: &[Effect], earlier: Option<&Self>) -> Result<Self> {
        let kept = earlier.map(|it| it.shaders.clone()).filter(|it| it.are_made_from(replacements, effects));
        Ok(Self::at_defaults(kept.map_or_else(|| Shaders::new(replacements, effects), Ok)?, effects))
    }

    fn at_defaults(shaders: Arc<Shaders>, effects: &[Effect]) -> Self {
        let effects = effects.iter().map(|effect| (effect.name.clone(), effect.asker)).collect();
        Self { parameters: shaders.parameters.clone(), shaders, effects, marks_nan: false }
    }

    pub(crate) fn stack_to_check(replacements: &[Replacement], effects: &[Effect]) -> usize {
        let effects = effects.iter().flat_map(|effect| &effect.files).map(|file| file.length());
        stack_for(replacements.iter().map(|it| it.text.len()).chain(effects))
    }

    pub(crate) fn apply_look(&mut self, look: &TomlFile) -> Result<Vec<Refusal>> {
        let mut values = Vec::new();
        for (key, entry) in look.decode::<BTreeMap<String, Entry>>()? {
            match entry {
                Entry::Value(value) => values.push((key, value)),
                Entry::Effect(knobs) => {
                    values.extend(knobs.into_iter().map(|(knob, it)| (format!("{key}.{knob}"), it)))
                }
            }
        }
        let mut refusal = |(name, value): (String, Value)| {
            let error = self.set_as(Asker::ShaderFolder, &name, value).err()?;
            Some(Refusal {
                is_unknown: self.find(Asker::ShaderFolder, &name).is_err(),
                error: look.error_at(&name, error),
            })
        };
        Ok(values.into_iter().filter_map(&mut refusal).collect())
    }

    /// Whether a look has a value for any parameter that is not a knob.
    pub(crate) fn is_tube_set_by(&self, look: &TomlFile) -> bool {
        let keys: BTreeMap<String, IgnoredAny> = look.decode().unwrap_or_default();
        self.parameters.iter().any(|it| !it.is_knob() && keys.keys().any(|key| key.eq_ignore_ascii_case(&it.name)))
    }

    /// Whether any file of the tube's differs from the built-in one.
    pub fn has_own_shaders(&self) -> bool {
        self.shaders.has_replacements
    }

    /// Whether an effect reads its own last frame.
    pub(crate) fn has_feedback(&self) -> bool {
        self.shaders.screen.iter().any(|pass| pass.has_history)
    }

    /// The bytes of stack that compiling it takes.
    pub(crate) fn stack_needed(&self) -> usize {
        self.shaders.stack_needed()
    }

    /// By `name`, or by `effect.name`.
    pub fn parameter(&mut self, name: &str) -> Result<&mut Parameter> {
        self.find(Asker::Flag, name)
    }

    pub fn set(&mut self, name: &str, value: Value) -> Result<()> {
        self.set_as(Asker::Flag, name, value)
    }

    fn set_as(&mut self, asker: Asker, name: &str, value: Value) -> Result<()> {
        self.find(asker, name)?.set(value).map_err(|problem| anyhow!("`{name}` {problem}"))
    }

    /// The effects that `asker` and those before it asked for have an equal claim to a bare name.
    fn find(&mut self, asker: Asker, name: &str) -> Result<&mut Parameter> {
        let full_name = |it: &Parameter| format!("{}.{}", it.effect, it.name);
        let has_name =
            |it: &Parameter| [&it.name, &full_name(it)].iter().any(|it| it.to_lowercase() == name.to_lowercase());
        let claim = |it: &Parameter| has_name(it).then_some(it.asker.max(asker));
        let Some(best) = self.parameters.iter().filter_map(claim).min() else {
            let spelt = |it: &Parameter| {
                if name.contains('.') && !it.effect.is_empty() { full_name(it) } else { it.name.clone() }
            };
            let is_of_named = |it: &&Parameter| {
                name.split_once('.').is_some_and(|(effect, _)| effect.eq_ignore_ascii_case(&it.effect))
            };
            let has_effect = self.parameters.iter().any(|it| is_of_named(&it));
            let known: Vec<_> = self.parameters.iter().filter(|it| !has_effect || is_of_named(it)).map(spelt).collect();
            bail!("no parameter is called `{name}`\n{}", suggest(name, known.iter().map(String::as_str)));
        };
        let mut found: Vec<_> = self.parameters.iter_mut().filter(|it| claim(it) == Some(best)).collect();
        if found.len() > 1 && !found[0].effect.is_empty() {
            let choices: Vec<_> = found.iter().map(|it| format!("`{}`", full_name(it))).collect();
            bail!("more than one effect has a knob called `{name}`\nhelp: write {}", choices.join(" or "));
        }
        Ok(found.swap_remove(0))
    }

    /// A parameter's first part, or 0 if these shaders have no such parameter.
    pub fn number(&self, name: &str) -> f32 {
        self.parameters.iter().find(|parameter| parameter.name == name).map_or(0.0, |it| it.value.parts()[0])
    }

    pub(super) fn needs_three_guns(&self) -> bool {
        let is_tinted = |it: &Parameter| it.name == "tail_tint" && it.value != Value::Colour([1.0; 3]);
        let needs = self.shaders.needs;
        needs.three_guns
            || needs.strokes && self.marks_nan
            || self.number("colour") > 0.0
            || self.parameters.iter().any(is_tinted)
    }

    /// How many seconds of the past can still show: four lifetimes of the slowest store.
    pub(crate) fn memory(&self) -> f64 {
        if self.number("afterglow") > 0.0 { 49.0 * f64::from(self.number("persistence")) } else { 0.5 }
    }

    /// A look that holds only what differs from the defaults.
    pub fn to_look(&self) -> String {
        let taken: Vec<_> = self.parameters.iter().map(|it| it.name.as_str()).chain(["shaders", "effects"]).collect();
        let mut written: Vec<_> = self.parameters.iter().filter(|it| it.value != it.default).collect();
        // With effects and nothing of the tube's, it would open on the default look's tube.
        if !self.effects.is_empty() && written.iter().all(|it| it.is_knob()) {
            written.insert(0, &self.parameters[0]);
        }
        written.iter().map(|it| it.assignment(&taken) + "\n").collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tube::{EffectFile, Stage};

    #[test]
    fn shaders_are_checked_again_only_when_their_files_differ_and_values_never_carry_over() {
        let style = |gain: &str, earlier: Option<&Style>| {
            let text = format!("fn effect(light: vec3f, uv: vec2f) -> vec3f {{ return light * {gain}; }}");
            let file = EffectFile::new("effect.wgsl", &text, Stage::Light, |_| bail!("it has no picture")).unwrap();
            Style::new(&[], &[Effect { name: "mine".into(), asker: Asker::Flag, files: vec![file] }], earlier).unwrap()
        };
        let mut first = style("2.0", None);
        first.set("brightness", Value::Number(3.0)).unwrap();
        let [same, edited] = ["2.0", "3.0"].map(|gain| style(gain, Some(&first)));
        assert!(Arc::ptr_eq(&same.shaders, &first.shaders) && !Arc::ptr_eq(&edited.shaders, &first.shaders));
        assert_eq!(same.number("brightness"), 1.0);
    }
}
