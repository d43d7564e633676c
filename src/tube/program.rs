//! Shader files that are compiled as one text. It is checked with no GPU, and errors point into the user's own file.

use std::{error::Error, fmt::Display, ops::Range};

use anyhow::Result;
use naga::{Span, front::wgsl, valid::ModuleInfo};

use super::{file::File, remedies, tokens};

const KNOBS_BINDING: &str = "@group(0) @binding(2) var<uniform> knobs: Knobs;";

#[derive(Clone)]
pub(super) struct Program {
    pub text: String,
    pub files: Vec<File>,
}

impl Program {
    /// `hooks` is the code that calls the effects. `knobs` is bound if one of the files declares them.
    pub(super) fn new(hooks: &str, base: &[File]) -> Self {
        let has_knobs = base.iter().any(|file| file.is_users && declares_knobs(&file.text));
        let hooks = File::new("hooks", &[hooks, if has_knobs { KNOBS_BINDING } else { "" }].concat(), false);
        Self { text: String::new(), files: Vec::new() }.with([&hooks].into_iter().chain(base))
    }

    pub(super) fn with<'a>(mut self, files: impl IntoIterator<Item = &'a File>) -> Self {
        for file in files {
            self.text += &file.compiled_text();
            self.files.push(file.clone());
        }
        self
    }

    pub(super) fn check(&self) -> Result<(naga::Module, ModuleInfo)> {
        let module = wgsl::parse_str(&self.text).map_err(|error| {
            let labels = error.labels().map(|label| label.1);
            let detail = labels.chain(error.notes()).find(|text| !text.is_empty() && !error.message().contains(text));
            let detail = detail.map_or_default(|text| format!(" ({text})"));
            self.error(error.labels().map(|label| label.0), format_args!("{}{detail}", error.message()))
        })?;
        self.refuse_own_bindings(&module)?;
        let info = validate(&module).map_err(|(spans, message)| self.error(spans, message))?;
        Ok((module, info))
    }

    /// An error at the first of `spans` that is in a user's file, or else in the user's last file as a whole.
    pub(super) fn error(&self, spans: impl IntoIterator<Item = Span>, message: impl Display) -> anyhow::Error {
        let insertions = self.files.iter().flat_map(|file| &file.insertions);
        let message = insertions.fold(message.to_string(), |message, (_, added)| message.replace(added, ""));
        match spans.into_iter().filter_map(|span| self.place(span)).find(|(file, _)| file.is_users) {
            Some((file, place)) => remedies::explain_wgsl(file, place, &message),
            None => {
                let likeliest = self.files.iter().rfind(|file| file.is_users).unwrap_or(self.last_file());
                likeliest.error(remedies::explain_outside(&message))
            }
        }
    }

    fn refuse_own_bindings(&self, module: &naga::Module) -> Result<()> {
        for (handle, variable) in module.global_variables.iter() {
            let span = module.global_variables.get_span(handle);
            let (Some(naga::ResourceBinding { group, binding }), Some((file, place))) =
                (variable.binding, self.place(span))
            else {
                continue;
            };
            if file.is_users && !file.insertions.iter().any(|(at, _)| *at == place.start) {
                let name = variable.name.as_deref().unwrap_or_default();
                let problem = format!(
                    "the game binds nothing like `{name}` at group {group}, binding {binding}\n\
                     help: leave out `@group` and `@binding`. In an effect, `var sky: texture_2d<f32>;` is the \
                     picture sky.png, and the members of `struct Knobs` are bound for you as `knobs`"
                );
                return Err(self.error([span], problem));
            }
        }
        Ok(())
    }

    fn last_file(&self) -> &File {
        &self.files[self.files.len() - 1]
    }

    /// The file that a span starts in, and its place in what was written there.
    fn place(&self, span: Span) -> Option<(&File, Range<usize>)> {
        let Range { mut start, mut end } = span.to_range()?;
        for file in &self.files {
            let length = file.compiled_length();
            if start < length {
                return Some((file, file.written(start..end)));
            }
            (start, end) = (start - length, end - length);
        }
        // A file that stops short is found out only after its end.
        let end = self.last_file().text.len();
        Some((self.last_file(), end..end))
    }
}

pub(super) fn declares_knobs(text: &str) -> bool {
    !tokens::struct_body(text, "Knobs").is_empty()
}

/// An error has the narrowest span first.
pub(super) fn validate(module: &naga::Module) -> Result<ModuleInfo, (Vec<Span>, String)> {
    let mut validator = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
    validator.validate(module).map_err(|error| {
        let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
        let mut spans: Vec<_> = error.spans().map(|span| span.0).collect();
        spans.reverse();
        (spans, causes.last().map_or_default(ToString::to_string))
    })
}
