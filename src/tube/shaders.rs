//! Finds each shader file, joins them into passes and checks those, with no GPU.
//! Errors point into the user's own file.

use std::{error::Error, fmt::Display, path::PathBuf};

use anyhow::{Result, ensure};
use wgpu::naga::{self, Span, front::wgsl};

use super::parameters::Parameter;
use crate::files;

const SIZE_LIMIT: u64 = files::MEGABYTE;

macro_rules! embed {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../shaders/", $name)))),+] };
}

/// Each replaceable file's name and built-in text.
pub const BUILT_IN_SHADERS: [(&str, &str); 7] =
    embed!("parameters.wgsl", "common.wgsl", "phosphor.wgsl", "beam.wgsl", "glass.wgsl", "screen.wgsl", "effect.wgsl");

struct Pass {
    /// Indices into [`BUILT_IN_SHADERS`].
    files: &'static [usize],
    functions: &'static [&'static str],
    textures: u32,
}

const PASSES: [Pass; 3] = [
    Pass {
        files: &[0, 1, 2, 3],
        functions: &["fade_vertex", "fade", "stroke_vertex", "trail_vertex", "stroke", "wipe"],
        textures: 0,
    },
    Pass {
        files: &[0, 1, 2, 4],
        functions: &[
            "gather_vertex",
            "gather",
            "shrink_vertex",
            "shrink",
            "spread_vertex",
            "spread",
            "spread_finest",
            "ring_vertex",
            "ring",
        ],
        textures: 4,
    },
    Pass { files: &[0, 1, 2, 5, 6], functions: &["screen_vertex", "screen"], textures: 4 },
];

const KNOBS_BINDING: &str = "@group(0) @binding(2) var<uniform> knobs: Knobs;\n";

/// A fault in a shader file, as opposed to one in a look or a flag.
#[derive(Debug)]
pub struct ShaderError(String);

impl Display for ShaderError {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for ShaderError {}

/// The checked source of the beam, glass and screen passes.
#[derive(Clone)]
pub struct Shaders {
    pub(super) passes: [Joined; 3],
}

#[derive(Clone)]
struct File {
    name: String,
    text: String,
    is_users: bool,
}

#[derive(Clone)]
pub(super) struct Joined {
    pub text: String,
    files: Vec<File>,
}

impl Shaders {
    /// Whether any file differs from the built-in one.
    pub fn are_custom(&self) -> bool {
        self.passes.iter().flat_map(|pass| &pass.files).any(|file| file.is_users)
    }

    /// Each file comes from the first of `folders` that has it, or else is built in.
    pub(super) fn load(folders: &[PathBuf]) -> Result<(Self, Vec<Parameter>)> {
        for folder in folders {
            ensure!(folder.is_dir(), "{}: no such folder of shaders", folder.display());
        }
        let mut found = Vec::new();
        for (name, built_in) in BUILT_IN_SHADERS {
            found.push(match folders.iter().map(|folder| folder.join(name)).find(|path| path.exists()) {
                Some(path) => {
                    let text =
                        files::read_text(&path, SIZE_LIMIT).map_err(|error| ShaderError(format!("{error:#}")))? + "\n";
                    File { name: path.display().to_string(), is_users: text.trim() != built_in.trim(), text }
                }
                None => File { name: name.into(), text: built_in.to_owned() + "\n", is_users: false },
            });
        }

        let mut parameters = Vec::new();
        let mut passes = PASSES.map(|pass| {
            let files: Vec<_> = pass.files.iter().map(|&index| found[index].clone()).collect();
            Joined { text: files.iter().map(|file| file.text.as_str()).collect(), files }
        });
        for (index, (joined, pass)) in passes.iter_mut().zip(&PASSES).enumerate() {
            let module = joined.parse()?;
            joined.check(&module, pass)?;
            let structs = [("Tube", 0), ("Knobs", index + 1)];
            for (name, block) in structs.into_iter().skip(usize::from(index > 0)) {
                let declared = Parameter::reflect(&module, name, block, &parameters);
                parameters.extend(declared.map_err(|(member, problem)| {
                    joined.error([joined.find_member(name, &member)], format_args!("`{member}` {problem}"))
                })?);
            }
        }
        Ok((Self { passes }, parameters))
    }
}

impl Joined {
    /// Parses the text, and binds `knobs` in it if it declares them.
    fn parse(&mut self) -> Result<naga::Module> {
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

    fn check(&self, module: &naga::Module, pass: &Pass) -> Result<()> {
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
                naga::TypeInner::Image { .. } => group == 1 && binding < pass.textures,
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
            pass.functions.iter().find(|&name| !module.entry_points.iter().any(|it| it.name == *name))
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
    fn find_member(&self, owner: &str, member: &str) -> Span {
        let start = self.text.rfind(&format!("struct {owner} ")).unwrap_or(0);
        let at = start + self.text[start..].find(&format!("{member}:")).unwrap_or(0);
        Span::new(at as u32, at as u32 + 1)
    }
}
