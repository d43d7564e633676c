//! Loads the look that the app wants, and again whenever its files change. Whatever goes wrong, the app is left with
//! a style that works.

use std::path::Path;

use anyhow::Result;

use super::{
    Folders, Inputs, Recipe, StyleFlags, files,
    looks::{LOOK_FILE, NewLook, Parcel},
    recipe::Loaded,
    studio::Studio,
    trial::Trial,
};
use crate::{
    app::{Look, LookChoice, News},
    tube::{ShaderError, Style, built_in_look},
};

#[derive(Default)]
pub(super) struct Styles {
    flags: StyleFlags,
    is_studio: bool,
    wanted: Option<Recipe>,
    /// What is wanted or, if that look is broken, what stands in for it.
    recipe: Recipe,
    inputs: Inputs,
    /// The last one that loaded. A change of look, as at each of Voyage's sectors, most often keeps its shaders.
    latest: Option<Style>,
    /// What the style in use was made from. Nothing, if it only stands in for one that has never loaded.
    parcel: Option<Parcel>,
    /// The names of the look's shaders that it is doing without.
    left_out: Vec<String>,
    warnings: Vec<String>,
    trial: Option<Trial>,
}

impl Styles {
    /// A broken shader is not an error here: the game starts, and shows what is wrong.
    pub(super) fn new(flags: StyleFlags, is_studio: bool) -> Result<Self> {
        let styles = Self { flags, is_studio, ..Self::default() };
        let recipe = styles.recipe_for(None);
        // Nor is anything in the studio's own look, which is being worked on too.
        let has_own_look = recipe.prefers_own_look && recipe.shaders.iter().any(|it| it.join(LOOK_FILE).exists());
        match recipe.load_what_works(&mut Inputs::default(), None) {
            Err(error) if !error.is::<ShaderError>() && !has_own_look => Err(error),
            loaded => Ok(Self { latest: loaded.ok().map(|it| it.style), ..styles }),
        }
    }

    pub(super) fn choose(&mut self, choice: &LookChoice, folders: &Folders, now: f64, news: &mut Vec<News>) {
        if !choice.obeys_flags {
            (self.flags.look, self.flags.set) = (None, Vec::new());
        }
        let look = match &choice.look {
            Look::BuiltIn(name) => name.clone(),
            Look::Saved(name) => folders.saved_look(name).unwrap_or_default().to_string_lossy().into(),
        };
        let recipe = Recipe { switched_on: choice.effects.clone(), ..self.recipe_for(Some(&look)) };
        if self.wanted.replace(recipe.clone()).as_ref() != Some(&recipe) {
            self.trial = None;
            if let (Look::Saved(name), None) = (&choice.look, &self.flags.look) {
                self.trial = Trial::begin(folders, name, now);
            }
            self.switch_to(recipe, news);
        }
    }

    pub(super) fn poll(&mut self, now: f64, news: &mut Vec<News>) {
        self.trial.take_if(|trial| trial.has_passed(now));
        if self.inputs.have_changed(now) {
            self.reload(news);
        }
    }

    /// The style in use, with these values. It is named after the files that it came from.
    pub(super) fn new_look(&self, values: String, studio: Option<&Studio>) -> Option<NewLook> {
        let parcel = self.parcel.clone()?;
        let look = built_in_look(&self.recipe.look).is_err().then_some(Path::new(&self.recipe.look));
        let name = match (self.recipe.shaders.as_deref(), look) {
            _ if parcel.copies.is_empty() && studio.is_none() => String::new(),
            (Some(folder), _) => files::name_of_folder(folder),
            (None, Some(folder)) if folder.is_dir() => files::name_of_folder(folder),
            (None, file) => file.map_or_default(files::stem),
        };
        Some(NewLook { name, parcel, values, studio: studio.map(|it| (it.folder.clone(), it.signature())) })
    }

    fn recipe_for(&self, look: Option<&str>) -> Recipe {
        Recipe { prefers_own_look: self.is_studio && self.flags.look.is_none(), ..self.flags.recipe(look) }
    }

    fn load(&mut self) -> Result<Loaded> {
        self.inputs = Inputs::default();
        self.recipe.load_what_works(&mut self.inputs, self.latest.as_ref())
    }

    fn switch_to(&mut self, recipe: Recipe, news: &mut Vec<News>) {
        let default = Recipe { switched_on: recipe.switched_on.clone(), ..self.recipe_for(None) };
        let has_flagged_shaders = self.flags.has_shaders();
        self.recipe = recipe;
        match self.load() {
            Ok(loaded) => {
                news.extend(loaded.all_warnings().map(News::Warning));
                news.push(News::StyleChosen(Some(self.note_loaded(loaded))));
            }
            // What the command line named is being worked on, so it stays in use, to reload when it is mended.
            Err(error)
                if self.flags.look.is_some()
                    || self.is_studio
                    || has_flagged_shaders && error.is::<ShaderError>()
                    || self.recipe == default =>
            {
                let bare = Recipe::of(&self.recipe.look).load_what_works(&mut Inputs::default(), None).ok();
                news.extend([News::StyleChosen(bare.map(|loaded| self.note_loaded(loaded))), failure(&error)]);
                self.parcel = None;
            }
            Err(error) => {
                news.push(News::Warning(format!("{error:#}\nUsing the default look.")));
                self.switch_to(default, news);
            }
        }
    }

    fn reload(&mut self, news: &mut Vec<News>) {
        let loaded = match self.load() {
            Ok(loaded) => loaded,
            Err(error) => return news.push(failure(&error)),
        };
        // A shader that has only now broken is being edited, so the last good style runs on.
        if let Some(error) = loaded.left_out.iter().find(|error| !self.left_out.contains(&error.file)) {
            return news.push(News::StyleFailed(error.to_string()));
        }
        news.extend(self.warnings.drain(..).map(News::Mended));
        // Each save that seems to do nothing is told why.
        news.extend(loaded.all_warnings().flat_map(|it| [News::Warning(it.clone()), News::Notice(it)]));
        news.push(News::StyleReloaded(self.note_loaded(loaded)));
    }

    fn note_loaded(&mut self, loaded: Loaded) -> Box<Style> {
        self.warnings = loaded.all_warnings().collect();
        self.parcel = Some(loaded.parcel);
        self.left_out = loaded.left_out.into_iter().map(|error| error.file).collect();
        let mut style = Box::new(self.latest.insert(loaded.style).clone());
        style.marks_nan = self.is_studio;
        style
    }
}

fn failure(error: &anyhow::Error) -> News {
    News::StyleFailed(format!("{error:#}"))
}
