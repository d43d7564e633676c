//! The files of one pass as one text, checked with no GPU. Errors point into the user's own file.

use std::{error::Error, fmt::Display, thread};

use anyhow::Result;
use wgpu::naga::{self, Span, front::wgsl};

use crate::panics;

const KNOBS_BINDING: &str = "@group(0) @binding(2) var<uniform> knobs: Knobs;\n";
/// naga recurses for each link of a chain, such as a sum or a row of `!`, and a link can be one byte.
const STACK_PER_BYTE: usize = 3 << 10;

/// A fault in a shader file, as opposed to one in a look or a flag.
#[derive(Debug)]
pub struct ShaderError(pub(super) String);

impl Display for ShaderError {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for ShaderError {}

#[derive(Clone)]
pub struct File {
    pub name: String,
    pub text: String,
    pub is_users: bool,
}

#[derive(Clone)]
pub struct Joined {
    pub text: String,
    pub files: Vec<File>,
}

/// What the game expects of a pass.
pub struct Contract {
    pub entry_points: &'static [&'static str],
    pub textures: u32,
}

/// Runs `work` with enough stack for naga to follow anything that is in `files`.
pub fn with_stack_for<T: Send>(files: &[File], work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let longest = files.iter().map(|file| file.text.len()).max().unwrap_or(0);
    let builder = thread::Builder::new().stack_size((2 << 20) + STACK_PER_BYTE * longest);
    thread::scope(|scope| builder.spawn_scoped(scope, || panics::catch(work).flatten())?.join().expect("it was caught"))
}

impl Joined {
    pub fn new(files: Vec<File>) -> Self {
        Self { text: files.iter().map(|file| file.text.as_str()).collect(), files }
    }

    /// Parses the text, and binds `knobs` in it if it declares them.
    pub fn parse(&mut self) -> Result<naga::Module> {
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
            let detail = detail.map(|text| format!(" ({text})")).unwrap_or_default();
            self.error(error.labels().map(|label| label.0), format_args!("{}{detail}", error.message()))
        })
    }

    pub fn check(&self, module: &naga::Module, contract: &Contract) -> Result<()> {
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
            let Some(naga::ResourceBinding { group, binding }) = variable.binding else {
                continue;
            };
            let name = variable.name.as_deref().unwrap_or_default();
            let is_bound = match module.types[variable.ty].inner {
                naga::TypeInner::Image { .. } => group == 1 && binding < contract.textures,
                naga::TypeInner::Sampler { .. } => matches!((group, binding), (0, 3 | 4)),
                _ => group == 0 && ["tube_frame", "tube", "knobs"].get(binding as usize) == Some(&name),
            };
            if !is_bound {
                let problem = format!(
                    "the game binds nothing like `{name}` at group {group}, binding {binding}\n\
                     help: for parameters of your own, declare `struct Knobs`; it is bound for you as `knobs`"
                );
                return Err(self.error([module.global_variables.get_span(handle)], problem));
            }
        }
        if let Some(missing) =
            contract.entry_points.iter().find(|&name| !module.entry_points.iter().any(|it| it.name == *name))
        {
            return Err(self.error([], format_args!("there is no entry point called `{missing}`")));
        }
        let mut validator = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
        validator.validate(module).map(drop).map_err(|error| {
            let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
            let mut message = causes.last().map(ToString::to_string).unwrap_or_default();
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
        let place = span.to_range().and_then(|range| self.locate(range.start)).filter(|(file, _)| !file.is_users);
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
            None => self.error([], format_args!("there is no {SIGNATURE}")),
        }
    }

    /// An error at the first of `spans` that is in a user's file, or else at the top of the likeliest file.
    pub fn error(&self, spans: impl IntoIterator<Item = Span>, message: impl Display) -> anyhow::Error {
        let mut places = spans.into_iter().filter_map(|span| self.locate(span.to_range()?.start));
        let likeliest = self.files.iter().rfind(|file| file.is_users).unwrap_or(&self.files[self.files.len() - 1]);
        let (file, offset) = places.find(|(file, _)| file.is_users).unwrap_or((likeliest, 0));
        let before = &file.text[..offset.min(file.text.trim_end().len())];
        let (line, column) =
            (before.split('\n').count(), before.chars().rev().take_while(|&it| it != '\n').count() + 1);
        ShaderError(format!("{}:{line}:{column}: {message}", file.name)).into()
    }

    /// The file that a byte of the joined text came from, and its offset there.
    fn locate(&self, mut offset: usize) -> Option<(&File, usize)> {
        for file in &self.files {
            match offset.checked_sub(file.text.len()) {
                Some(later) => offset = later,
                None => return Some((file, offset)),
            }
        }
        // A file that stops short is found out only in what follows it.
        self.files.last().map(|file| (file, file.text.len()))
    }

    /// naga keeps no span for a struct's members.
    pub fn find_member(&self, owner: &str, member: &str) -> Span {
        let start = self.text.rfind(&format!("struct {owner} ")).unwrap_or(0);
        let at = start + self.text[start..].find(&format!("{member}:")).unwrap_or(0);
        Span::new(at as u32, at as u32 + 1)
    }
}
