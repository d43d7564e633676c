//! Shader files that are compiled as one text. It is checked with no GPU, and errors point into the user's own file.

use std::{error::Error, fmt::Display};

use anyhow::Result;
use wgpu::naga::{self, Span, front::wgsl};

use super::EFFECT_FILE;

const KNOBS_BINDING: &str = "@group(0) @binding(2) var<uniform> knobs: Knobs;\n";

/// A fault in a shader file, as opposed to one in a look or a flag.
#[derive(Debug)]
pub(crate) struct ShaderError {
    /// The name of the file that is to blame.
    pub file: String,
    /// It starts with that name.
    pub message: String,
}

impl Display for ShaderError {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl Error for ShaderError {}

#[derive(Clone)]
pub(super) struct File {
    pub name: String,
    pub text: String,
    pub is_users: bool,
}

#[derive(Clone)]
pub(super) struct Program {
    pub text: String,
    pub files: Vec<File>,
}

impl Program {
    pub(super) fn new(files: Vec<File>) -> Self {
        Self { text: files.iter().map(|file| file.text.as_str()).collect(), files }
    }

    /// Parses the text, and binds `knobs` in it if it declares them.
    pub(super) fn parse(&mut self) -> Result<naga::Module> {
        let parse = |text: &str| {
            wgsl::Frontend::new_with_options(wgsl::Options { parse_doc_comments: true, ..wgsl::Options::new() })
                .parse(text)
        };
        let bound = self.text.clone() + KNOBS_BINDING;
        let in_binding = |span: Span| span.to_range().is_some_and(|range| range.start >= self.text.len());
        let parsed = match parse(&bound) {
            Err(error) if error.labels().all(|(span, _)| in_binding(span)) => parse(&self.text),
            parsed => {
                self.text = bound;
                parsed
            }
        };
        parsed.map_err(|error| {
            if error.labels().any(|(span, _)| self.is_in_call_of_effect(span)) {
                return self.wrong_effect();
            }
            let detail = error
                .labels()
                .map(|label| label.1)
                .chain(error.notes())
                .find(|text| !text.is_empty() && !error.message().contains(text));
            let mut detail = detail.map_or_default(|text| format!(" ({text})"));
            let is_in_users_file = error.labels().any(|(span, _)| self.place(span).is_some_and(|it| it.0.is_users));
            if !is_in_users_file && error.message().starts_with("no definition") {
                detail += "\nhelp: the game's other shaders use it, so it must keep its name";
            }
            self.error(error.labels().map(|label| label.0), format_args!("{}{detail}", error.message()))
        })
    }

    pub(super) fn check(&self, module: &naga::Module) -> Result<()> {
        if let Some((_, effect)) = module.functions.iter().find(|(_, it)| it.name.as_deref() == Some("effect")) {
            let width = |kind: naga::Handle<naga::Type>| match module.types[kind].inner {
                naga::TypeInner::Vector { size, scalar: naga::Scalar::F32 } => size as u8,
                _ => 0,
            };
            let widths =
                effect.arguments.iter().map(|it| it.ty).chain(effect.result.as_ref().map(|it| it.ty)).map(width);
            if widths.ne([3, 2, 3]) {
                return Err(self.wrong_effect());
            }
        }
        for (handle, variable) in module.global_variables.iter() {
            let (Some(naga::ResourceBinding { group, binding }), Some(name)) = (variable.binding, &variable.name)
            else {
                continue;
            };
            let span = module.global_variables.get_span(handle);
            if self.place(span).is_some_and(|(file, _)| file.is_users)
                && (name.as_str(), group, binding) != ("knobs", 0, 2)
            {
                let problem = format!(
                    "the game binds nothing like `{name}` at group {group}, binding {binding}\n\
                     help: for parameters of your own, declare `struct Knobs`; it is bound for you as `knobs`"
                );
                return Err(self.error([span], problem));
            }
        }
        let mut validator = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
        validator.validate(module).map(drop).map_err(|error| {
            let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
            let mut message = causes.last().map_or_default(ToString::to_string);
            for (size, name) in [("Bi", "vec2f"), ("Tri", "vec3f"), ("Quad", "vec4f")] {
                message = message
                    .replace(&format!("Vector {{ size: {size}, scalar: Scalar {{ kind: Float, width: 4 }} }}"), name);
            }
            // The narrowest span comes last.
            self.error(error.spans().map(|span| span.0).collect::<Vec<_>>().into_iter().rev(), message)
        })
    }

    /// naga finds a missing or misdeclared `effect` where the built-in shader calls it.
    fn is_in_call_of_effect(&self, span: Span) -> bool {
        let place = self.place(span).filter(|(file, _)| !file.is_users);
        let line = |(file, offset): (&File, usize)| {
            file.text
                .lines()
                .nth(file.text[..offset].matches('\n').count())
                .is_some_and(|line| line.contains("(effect("))
        };
        place.is_some_and(line)
    }

    fn wrong_effect(&self) -> anyhow::Error {
        const SIGNATURE: &str = "`fn effect(light: vec3f, uv: vec2f) -> vec3f`";
        match self.text.rfind("fn effect(") {
            Some(at) => self.error([Span::new(at as u32, at as u32 + 1)], format_args!("must be {SIGNATURE}")),
            None => error_in(self.last_file(), 0, format_args!("there is no {SIGNATURE}")),
        }
    }

    /// An error at the first of `spans` that is in a user's file, or else at the top of the likeliest file.
    pub(super) fn error(&self, spans: impl IntoIterator<Item = Span>, message: impl Display) -> anyhow::Error {
        let mut places = spans.into_iter().filter_map(|span| self.place(span));
        // The engine stumbles over what a file lacks, and all that it wants of an effect is checked apart.
        let likeliest = self
            .files
            .iter()
            .rfind(|file| file.is_users && !file.name.ends_with(EFFECT_FILE))
            .unwrap_or(self.last_file());
        let (file, offset) = places.find(|(file, _)| file.is_users).unwrap_or((likeliest, 0));
        error_in(file, offset, message)
    }

    fn last_file(&self) -> &File {
        &self.files[self.files.len() - 1]
    }

    /// The file that a span starts in, and its offset there.
    fn place(&self, span: Span) -> Option<(&File, usize)> {
        let mut offset = span.to_range()?.start;
        for file in &self.files {
            match offset.checked_sub(file.text.len()) {
                Some(later) => offset = later,
                None => return Some((file, offset)),
            }
        }
        // A file that stops short is found out only in what follows it.
        Some((self.last_file(), self.last_file().text.len()))
    }

    /// naga keeps no span for a struct's members.
    pub(super) fn find_member(&self, owner: &str, member: &str) -> Span {
        let start = self.text.rfind(&format!("struct {owner} ")).unwrap_or(0);
        let at = start + self.text[start..].find(&format!("{member}:")).unwrap_or(0);
        Span::new(at as u32, at as u32 + 1)
    }
}

fn error_in(file: &File, offset: usize, message: impl Display) -> anyhow::Error {
    let before = &file.text[..offset.min(file.text.trim_end().len())];
    let (line, column) = (before.split('\n').count(), before.chars().rev().take_while(|&it| it != '\n').count() + 1);
    ShaderError { file: file.name.clone(), message: format!("{}:{line}:{column}: {message}", file.name) }.into()
}
