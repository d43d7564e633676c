//! Effects: the files that authors write, and how a stack of them joins the tube's own shaders.

mod blurs;
mod gallery;
mod glsl;
mod layers;
mod link;
mod mending;
mod part;
mod pictures;
mod state;
mod strokes;

use std::sync::Arc;

use anyhow::Result;

pub(super) use self::{
    blurs::Blurs,
    layers::Layers,
    link::{Needs, ScreenPass, Stack},
    pictures::{MOST_PICTURES, Pictures},
    state::State,
    strokes::ChangedStrokes,
};
pub use self::{
    gallery::{BuiltInEffect, GALLERY},
    pictures::Image,
};
use super::{
    Asker,
    file::File,
    tokens::{self, Declaration, Token},
};

pub(crate) const MOST_EFFECTS: usize = 32;
/// Each knob of an effect has a `vec4f` of `tube_knobs`, in authors.wgsl.
pub(super) const MOST_KNOBS: usize = 256;
/// The first block of parameters that holds them.
pub(super) const KNOBS_BLOCK: usize = 5;

#[derive(Clone, PartialEq)]
pub struct Effect {
    /// No other in its stack has it.
    pub name: String,
    pub asker: Asker,
    pub files: Vec<EffectFile>,
}

#[derive(Clone, PartialEq)]
pub struct EffectFile {
    file: File,
    stage: Stage,
    /// In the order in which the file names them.
    pictures: Vec<Arc<Image>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Stroke,
    Light,
    Finish,
    /// A finish, as Shadertoy has it.
    Glsl,
}

impl Stage {
    pub const FILES: [(&str, Self); 3] =
        [("stroke.wgsl", Self::Stroke), ("effect.wgsl", Self::Light), ("finish.wgsl", Self::Finish)];

    pub(crate) fn of_file(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        Self::FILES.iter().find(|it| it.0 == name).map(|it| it.1).or(name.ends_with(".glsl").then_some(Self::Glsl))
    }

    /// The stages whose functions a WGSL file has, and does not call itself: `stroke` is a common name for a helper.
    pub(crate) fn found_in(wgsl: &str) -> Vec<Self> {
        let declarations = tokens::declarations(wgsl);
        let words: Vec<_> = tokens::code(wgsl).map(|token| token.text).collect();
        let is_called = |name: &str| {
            words.array_windows().any(|&[before, own, after]| before != "fn" && [own, after] == [name, "("])
        };
        let has = |name: &&str| {
            declarations.iter().any(|it| it.keyword.text == "fn" && it.name.text == *name) && !is_called(name)
        };
        Self::FILES.iter().map(|it| it.1).filter(|stage| stage.functions().iter().any(has)).collect()
    }

    /// A file needs one of them.
    fn functions(self) -> &'static [&'static str] {
        match self {
            Self::Stroke => &["stroke", "ink"],
            Self::Light => &["effect"],
            Self::Finish => &["finish"],
            Self::Glsl => &["tube_toy_finish"],
        }
    }
}

impl EffectFile {
    /// `name` is what errors call it. `find_picture` is asked for each picture that the text names.
    pub fn new(
        name: &str,
        text: &str,
        stage: Stage,
        mut find_picture: impl FnMut(&str) -> Result<Arc<Image>>,
    ) -> Result<Self> {
        let file = File::new(name, text, true);
        let names: Vec<Token> = match stage {
            Stage::Glsl => glsl::pictures_named(&file.text),
            _ => picture_variables(&file.text).map(|it| it.name).collect(),
        };
        let find = |(index, name): (usize, &Token)| match index < MOST_PICTURES {
            true => find_picture(name.text).map_err(|error| file.error_at(name.span(), format_args!("{error:#}"))),
            false => {
                Err(file.error_at(name.span(), format_args!("this is past the limit of {MOST_PICTURES} pictures")))
            }
        };
        let pictures = names.iter().enumerate().map(find).collect::<Result<_>>()?;
        Ok(Self { file, stage, pictures })
    }

    pub(crate) fn is_glsl_called(&self, name: &str) -> bool {
        self.stage == Stage::Glsl && self.file.name == name
    }

    pub(super) fn length(&self) -> usize {
        self.file.text.len()
    }
}

/// Each `var NAME: texture_2d<f32>;` that has no binding of its own.
fn picture_variables(wgsl: &str) -> impl Iterator<Item = Declaration<'_>> {
    tokens::declarations(wgsl).into_iter().filter(|it| {
        let before = tokens::code(&wgsl[..it.keyword.start]);
        it.keyword.text == "var"
            && it.rest.get(1).is_some_and(|kind| kind.text == "texture_2d")
            && before.last().is_none_or(|token| token.text != ")")
    })
}
