//! Loads the look that the app wants, and again whenever its files change. Whatever goes wrong, the app is left with
//! a style that works.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;

use super::{Folders, Recipe, StyleFlags, files, recipe::left_out_message};
use crate::{
    app::{Look, LookChoice, News},
    tube::{ShaderError, Style, built_in_look},
};

/// Seconds between looks at the files. Comparing contents works however an editor saves, on any file system.
const POLL: f64 = 0.04;

#[derive(Default)]
pub(super) struct Styles {
    flags: StyleFlags,
    wanted: Option<Recipe>,
    /// What is wanted or, if that look is broken, what stands in for it.
    recipe: Recipe,
    has_own_shaders: bool,
    /// The names of the look's shaders that it is doing without.
    left_out: Vec<String>,
    /// Hashes of the files.
    as_loaded: u64,
    as_last_seen: u64,
    last_poll: f64,
}

impl Styles {
    /// A broken shader is not an error here: the game starts, and shows what is wrong.
    pub(super) fn new(flags: StyleFlags) -> Result<Self> {
        match flags.recipe(None).load_what_works() {
            Err(error) if !error.is::<ShaderError>() => Err(error),
            _ => Ok(Self { flags, ..Self::default() }),
        }
    }

    pub(super) fn choose(&mut self, choice: &LookChoice, folders: &Folders, news: &mut Vec<News>) {
        if !choice.obeys_flags {
            (self.flags.look, self.flags.set) = (None, Vec::new());
        }
        let recipe = self.flags.recipe(Some(&match &choice.look {
            Look::BuiltIn(name) => name.clone(),
            Look::Saved(name) => folders.saved_look(name).unwrap_or_default().to_string_lossy().into(),
        }));
        if self.wanted.replace(recipe.clone()).as_ref() != Some(&recipe) {
            self.switch_to(recipe, news);
        }
    }

    pub(super) fn poll(&mut self, now: f64, news: &mut Vec<News>) {
        if now - self.last_poll < POLL {
            return;
        }
        self.last_poll = now;
        let seen_before = std::mem::replace(&mut self.as_last_seen, fingerprint(&self.recipe));
        // Files count once they have stayed the same from one look to the next: a save can take several steps.
        if self.as_last_seen == seen_before && seen_before != self.as_loaded {
            self.as_loaded = seen_before;
            self.reload(news);
        }
    }

    /// For a look that is saved now: its name, and the line that names its shaders if they are not the built-in ones.
    pub(super) fn name_and_shaders(&self) -> (String, String) {
        let folder = self.recipe.shader_folders().into_iter().next().filter(|_| self.has_own_shaders);
        let folder = folder.and_then(|folder| std::path::absolute(folder).ok());
        let name = folder.as_deref().map(files::stem).filter(|name| !name.is_empty() && built_in_look(name).is_err());
        let line = folder.map(|folder| format!("shaders = {}\n", toml::Value::from(folder.to_string_lossy().as_ref())));
        (name.unwrap_or("mine".into()), line.unwrap_or_default())
    }

    fn switch_to(&mut self, recipe: Recipe, news: &mut Vec<News>) {
        self.as_loaded = fingerprint(&recipe);
        self.as_last_seen = self.as_loaded;
        match recipe.load_what_works() {
            Ok((style, left_out)) => {
                news.extend(left_out.iter().map(left_out_message).map(News::Warning));
                news.push(News::StyleChosen(Some(self.note_loaded(style, left_out).into())));
            }
            // What the command line named is being worked on, so it stays in use, to reload when it is mended.
            Err(error)
                if self.flags.look.is_some()
                    || self.flags.shaders.is_some() && error.is::<ShaderError>()
                    || recipe == self.flags.recipe(None) =>
            {
                let bare = Recipe::of(&recipe.look).load_what_works().ok();
                let bare = bare.map(|(style, left_out)| self.note_loaded(style, left_out).into());
                news.extend([News::StyleChosen(bare), failure(&error)]);
            }
            Err(error) => {
                news.push(News::Warning(format!("{error:#}\nUsing the default look.")));
                return self.switch_to(self.flags.recipe(None), news);
            }
        }
        self.recipe = recipe;
    }

    fn reload(&mut self, news: &mut Vec<News>) {
        let (style, left_out) = match self.recipe.load_what_works() {
            Ok(loaded) => loaded,
            Err(error) => return news.push(failure(&error)),
        };
        // A shader that has only now broken is being edited, so the last good style runs on.
        if let Some(error) = left_out.iter().find(|error| !self.left_out.contains(&error.file)) {
            return news.push(News::StyleFailed(error.to_string()));
        }
        news.extend(left_out.iter().map(left_out_message).map(News::Warning));
        news.push(News::StyleReloaded(self.note_loaded(style, left_out).into()));
    }

    fn note_loaded(&mut self, style: Style, left_out: Vec<ShaderError>) -> Style {
        self.has_own_shaders = style.has_own_shaders();
        self.left_out = left_out.into_iter().map(|error| error.file).collect();
        style
    }
}

fn failure(error: &anyhow::Error) -> News {
    News::StyleFailed(format!("{error:#}"))
}

fn fingerprint(recipe: &Recipe) -> u64 {
    let mut hasher = DefaultHasher::new();
    recipe.files().iter().for_each(|path| files::read_bytes(path, files::MEGABYTE).ok().hash(&mut hasher));
    hasher.finish()
}
