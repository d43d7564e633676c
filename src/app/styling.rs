//! Keeps the style in step with the settings, the tuning panel and the files on disk.
//! Whatever goes wrong, there is always a style that works.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
};

use anyhow::Result;

use super::notices::Notices;
use crate::{
    files,
    store::Settings,
    tube::{Recipe, ShaderError, Style, Value},
};

/// Seconds between looks at the files. Comparing contents works however an editor saves, on any file system.
const POLL: f64 = 0.04;

/// What the command line asked for.
#[derive(Clone, Default)]
pub struct StyleChoice {
    pub look: Option<String>,
    pub shaders: Option<PathBuf>,
    pub set: Vec<(String, Value)>,
}

pub struct Styling {
    choice: StyleChoice,
    wanted: Option<Recipe>,
    /// What is wanted or, if that look is broken, what stands in for it.
    recipe: Recipe,
    /// As the files have it.
    loaded: Style,
    /// With the tuning panel's changes.
    tuned: Style,
    /// The brightness, glow and afterglow settings.
    levels: [u32; 3],
    revision: u64,
    error: Option<String>,
    /// Hashes of the files: as they were loaded, and as they were last seen.
    fingerprints: [u64; 2],
    last_poll: f64,
}

impl StyleChoice {
    /// `fallback` is the look to use if none was asked for.
    pub fn recipe(&self, fallback: Option<&str>) -> Recipe {
        let look = self.look.as_deref().or(fallback).map_or_else(Recipe::default, Recipe::of);
        Recipe { shaders: self.shaders.clone(), set: self.set.clone(), ..look }
    }
}

impl Styling {
    /// A broken shader is not an error here: the game starts, and shows what is wrong.
    pub(super) fn new(choice: StyleChoice) -> Result<Self> {
        let loaded = match choice.recipe(None).load() {
            Err(error) if error.is::<ShaderError>() => Recipe::default().load()?,
            loaded => loaded?,
        };
        let (levels, fingerprints) = ([100; 3], [0; 2]);
        Ok(Self {
            choice,
            wanted: None,
            recipe: Recipe::default(),
            tuned: loaded.clone(),
            loaded,
            levels,
            revision: 0,
            error: None,
            fingerprints,
            last_poll: 0.0,
        })
    }

    /// Goes up whenever [`Self::style`] changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// What to draw with.
    pub fn style(&self) -> Style {
        let mut style = self.tuned.clone();
        let [brightness, glow, afterglow] = self.levels;
        for (name, percent) in
            [("brightness", brightness), ("bloom", glow), ("veil", glow), ("halation", glow), ("afterglow", afterglow)]
        {
            if let Ok(parameter) = style.parameter(name) {
                let [least, most] = parameter.range;
                parameter
                    .value
                    .parts_mut()
                    .iter_mut()
                    .for_each(|part| *part = (*part * percent as f32 / 100.0).clamp(least, most));
            }
        }
        style
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    /// Shows an error until the files next load.
    pub fn report(&mut self, error: &anyhow::Error) {
        log::error!("{error:#}");
        self.error = Some(format!("{error:#}"));
    }

    /// Returns whether anything has changed.
    pub(super) fn refresh(&mut self, look: &str, settings: &Settings, now: f64, notices: &mut Notices) -> bool {
        let before = self.revision;
        let levels = [settings.brightness, settings.glow, settings.afterglow];
        self.revision += u64::from(std::mem::replace(&mut self.levels, levels) != levels);

        let recipe = self.choice.recipe(Some(look));
        if self.wanted.as_ref() != Some(&recipe) {
            self.wanted = Some(recipe.clone());
            self.switch_to(recipe, notices);
        } else if now - self.last_poll >= POLL {
            self.last_poll = now;
            let [loaded, seen] = self.fingerprints;
            self.fingerprints[1] = fingerprint(&self.recipe);
            // Files count once they have stayed the same from one look to the next: a save can take several steps.
            if self.fingerprints[1] == seen && seen != loaded {
                self.fingerprints[0] = seen;
                self.reload();
            }
        }
        self.revision != before
    }

    pub(super) fn tuned(&self) -> &Style {
        &self.tuned
    }

    pub(super) fn tune(&mut self, index: usize, part: usize, value: f32) {
        self.tuned.parameters[index].value.parts_mut()[part] = value;
        self.revision += 1;
    }

    /// What a reset puts back.
    pub(super) fn untuned(&self, index: usize, part: usize) -> f32 {
        self.loaded.parameters[index].value.parts()[part]
    }

    pub(super) fn reset_all(&mut self) {
        self.tuned = self.loaded.clone();
        self.revision += 1;
    }

    /// The name of the look that the command line asked for.
    pub(super) fn forced_look(&self) -> Option<String> {
        self.choice.look.as_ref().map(|look| files::stem(look.as_ref()))
    }

    /// The player has picked a look, which ends the say of `--look` and `--set`.
    pub(super) fn follow_settings(&mut self) {
        (self.choice.look, self.choice.set) = (None, Vec::new());
    }

    /// The folder that a saved look must name, if the shaders are not the built-in ones.
    pub(super) fn shader_folder(&self) -> Option<PathBuf> {
        let folder = self.recipe.shader_folders().into_iter().next().filter(|_| self.tuned.shaders.are_custom())?;
        std::path::absolute(folder).ok()
    }

    fn switch_to(&mut self, recipe: Recipe, notices: &mut Notices) {
        (self.fingerprints, self.error) = ([fingerprint(&recipe); 2], None);
        match recipe.load() {
            Ok(style) => self.loaded = style,
            Err(error)
                if self.choice.look.is_some()
                    || self.choice.shaders.is_some() && error.is::<ShaderError>()
                    || recipe == self.choice.recipe(None) =>
            {
                self.report(&error);
                self.loaded = Recipe::of(&recipe.look).load().unwrap_or(self.loaded.clone());
            }
            Err(error) => {
                notices.warn(format!("{error:#}\nUsing the default look."));
                return self.switch_to(self.choice.recipe(None), notices);
            }
        }
        self.recipe = recipe;
        self.reset_all();
    }

    fn reload(&mut self) {
        self.revision += 1;
        let style = match self.recipe.load() {
            Ok(style) => style,
            Err(error) => return self.report(&error),
        };
        self.error = None;
        let (old, old_tuned) =
            (std::mem::replace(&mut self.loaded, style.clone()), std::mem::replace(&mut self.tuned, style));
        // A slider stays where it was put, unless the save itself changed that value.
        for (old, tuned) in old.parameters.iter().zip(&old_tuned.parameters) {
            if let Some(parameter) = self.tuned.parameter(&old.name).ok().filter(|new| new.value == old.value) {
                _ = parameter.set(tuned.value);
            }
        }
    }
}

fn fingerprint(recipe: &Recipe) -> u64 {
    let mut hasher = DefaultHasher::new();
    recipe.files().iter().for_each(|path| files::read_bytes(path, files::MEGABYTE).ok().hash(&mut hasher));
    hasher.finish()
}
