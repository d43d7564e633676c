//! The shader files, and the three programs that they make.

use std::sync::LazyLock;

use anyhow::Result;
use wgpu::naga;

use super::{
    parameters::{Parameter, Value},
    program::{File, Program},
};

/// A file's name and built-in text.
type BuiltIn = (&'static str, &'static str);

macro_rules! embed {
    ($name:literal) => {
        ($name, include_str!(concat!("../../shaders/", $name)))
    };
}

const PARAMETERS: BuiltIn = embed!("parameters.wgsl");
const COMMON: BuiltIn = embed!("common.wgsl");
const PHOSPHOR: BuiltIn = embed!("phosphor.wgsl");
const BEAM: BuiltIn = embed!("beam.wgsl");
const GLASS: BuiltIn = embed!("glass.wgsl");
const SCREEN: BuiltIn = embed!("screen.wgsl");
const EFFECT: BuiltIn = embed!("effect.wgsl");

/// The files that a user can replace.
pub const BUILT_IN_SHADERS: [BuiltIn; 7] = [PARAMETERS, COMMON, PHOSPHOR, BEAM, GLASS, SCREEN, EFFECT];
pub(crate) const EFFECT_FILE: &str = EFFECT.0;

pub(super) const FRAME: BuiltIn = embed!("engine/frame.wgsl");
const SEGMENTS: BuiltIn = embed!("engine/segments.wgsl");
pub(super) const OVERLAY: [BuiltIn; 2] = [FRAME, embed!("engine/overlay.wgsl")];

/// Every program starts with these. The order matters only to errors: a user's file should be near the end.
const IN_EVERY_PROGRAM: [BuiltIn; 6] =
    [FRAME, embed!("engine/shared.wgsl"), embed!("engine/wiping.wgsl"), PARAMETERS, COMMON, PHOSPHOR];
const BEAM_PROGRAM: &[BuiltIn] = &[SEGMENTS, embed!("engine/sweeps.wgsl"), embed!("engine/smudge.wgsl"), BEAM];
const GLASS_PROGRAM: &[BuiltIn] = &[SEGMENTS, embed!("engine/glow.wgsl"), GLASS];
const SCREEN_PROGRAM: &[BuiltIn] = &[embed!("engine/pixels.wgsl"), SCREEN, EFFECT];

/// Checking them at each change of look would take a third of a frame.
pub(super) static BUILT_IN: LazyLock<(Shaders, Vec<Parameter>)> =
    LazyLock::new(|| Shaders::from_files(&[]).expect("the built-in shaders are sound"));

/// A user's file in place of a built-in one.
#[derive(Clone)]
pub struct Replacement {
    /// The built-in file's name.
    pub replaces: &'static str,
    /// What errors call it.
    pub name: String,
    pub text: String,
}

impl Replacement {
    /// The bytes of stack that checking these takes.
    pub(crate) fn stack_needed(replacements: &[Self]) -> usize {
        stack_for(replacements.iter().map(|it| it.text.as_str()))
    }
}

/// The three programs, checked.
#[derive(Clone)]
pub(super) struct Shaders {
    pub beam: Program,
    pub glass: Program,
    pub screen: Program,
}

impl Shaders {
    pub(super) fn new(replacements: &[Replacement]) -> Result<(Self, Vec<Parameter>)> {
        if replacements.is_empty() {
            return Ok(BUILT_IN.clone());
        }
        let mut replacements = replacements.to_vec();
        let own_parameters = replacements.iter_mut().find(|it| it.replaces == PARAMETERS.0);
        let lacking = own_parameters.and_then(|file| declare_lacking(&mut file.text)).unwrap_or_default();
        let (shaders, mut parameters) = Self::from_files(&replacements)?;
        // They were declared bare, and first.
        let declared: Vec<_> = parameters.drain(..lacking.len()).collect();
        for (bare, built_in) in declared.into_iter().zip(lacking) {
            let after_group = parameters.iter().rposition(|it| it.group == built_in.group).map(|last| last + 1);
            let parameter = Parameter { offset: bare.offset, ..built_in.clone() };
            parameters.insert(after_group.unwrap_or(parameters.len()), parameter);
        }
        Ok((shaders, parameters))
    }

    pub(super) fn users_files(&self) -> impl Iterator<Item = &File> {
        [&self.beam, &self.glass, &self.screen].into_iter().flat_map(|it| &it.files).filter(|file| file.is_users)
    }

    pub(super) fn stack_needed(&self) -> usize {
        stack_for(self.users_files().map(|file| file.text.as_str()))
    }

    fn from_files(replacements: &[Replacement]) -> Result<(Self, Vec<Parameter>)> {
        let mut parameters = Vec::new();
        let mut programs = [BEAM_PROGRAM, GLASS_PROGRAM, SCREEN_PROGRAM].map(|own| {
            Program::new(IN_EVERY_PROGRAM.iter().chain(own).map(|&built_in| file(built_in, replacements)).collect())
        });
        for (index, program) in programs.iter_mut().enumerate() {
            let module = program.parse()?;
            program.check(&module)?;
            let structs = [("Tube", 0), ("Knobs", index + 1)];
            for (name, block) in structs.into_iter().skip(usize::from(index > 0)) {
                let declared = Parameter::reflect(&module, name, block, &parameters);
                parameters.extend(declared.map_err(|(member, problem)| {
                    program.error([program.find_member(name, &member)], format_args!("`{member}` {problem}"))
                })?);
            }
        }
        let [beam, glass, screen] = programs;
        Ok((Self { beam, glass, screen }, parameters))
    }
}

fn file((name, text): BuiltIn, replacements: &[Replacement]) -> File {
    match replacements.iter().find(|it| it.replaces == name) {
        Some(own) => File {
            name: own.name.clone(),
            text: format!("{}\n", own.text),
            // A copy that an editor has only spaced anew is still the built-in shader.
            is_users: trimmed_lines(&own.text).ne(trimmed_lines(text)),
        },
        None => File { name: name.into(), text: format!("{text}\n"), is_users: false },
    }
}

fn trimmed_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim_ascii).filter(|line| !line.is_empty())
}

/// Adds the built-in parameters that a user's `struct Tube` lacks, and returns them. No line moves.
fn declare_lacking(text: &mut String) -> Option<Vec<&'static Parameter>> {
    let module = naga::front::wgsl::parse_str(text).ok()?;
    let (handle, tube) = module.types.iter().find(|(_, it)| it.name.as_deref() == Some("Tube"))?;
    let naga::TypeInner::Struct { members, .. } = &tube.inner else { return None };
    let is_lacking = |it: &&Parameter| members.iter().all(|member| member.name.as_ref() != Some(&it.name));
    let lacking: Vec<_> = BUILT_IN.1.iter().filter(is_lacking).collect();

    let declare = |it: &&Parameter| match it.default {
        Value::Number(_) => format!("{}: f32,", it.name),
        Value::Colour(_) => format!("{}: vec3f,", it.name),
    };
    let start = module.types.get_span(handle).to_range()?.start;
    text.insert_str(start + text[start..].find('{')? + 1, &lacking.iter().map(declare).collect::<String>());
    Some(lacking)
}

/// naga recurses for each link of a chain, such as a sum or a row of `!`, and a link can be one byte.
fn stack_for<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    const STACK_PER_BYTE: usize = 3 << 10;
    (8 << 20) + STACK_PER_BYTE * texts.map(str::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_takes_no_name_that_an_effect_may_use() {
        let starts = ["fn ", "struct ", "const ", "override ", "var", "@group"];
        let declarations = BUILT_IN.0.screen.text.lines().filter(|line| starts.iter().any(|it| line.starts_with(it)));
        let name = |line: &str| {
            let line = line.rsplit_once(" var").map_or(line, |(_, rest)| rest);
            line.split([' ', '(', ':']).nth(1).unwrap().to_lowercase()
        };
        let is_reserved = |name: &String| ["tube", "phosphor", "screen"].iter().any(|it| name.starts_with(it));
        let others: Vec<_> = declarations.map(name).filter(|name| !is_reserved(name)).collect();
        assert_eq!(others, ["light_at", "seconds", "resolution", "last_blast", "effect"]);
    }
}
