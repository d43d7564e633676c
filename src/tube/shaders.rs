//! The shader files, and the programs that they make with a stack of effects.

use std::sync::{Arc, LazyLock};

use anyhow::Result;

use super::{
    effects::{Effect, Image, Needs, ScreenPass, Stack},
    file::File,
    members,
    parameters::{BLOCK_SIZE, Form, Parameter},
    program::Program,
    tokens,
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

/// The files that a user can replace.
pub const BUILT_IN_SHADERS: [BuiltIn; 6] = [PARAMETERS, COMMON, PHOSPHOR, BEAM, GLASS, SCREEN];

const FRAME: BuiltIn = embed!("engine/frame.wgsl");
const SEGMENTS: BuiltIn = embed!("engine/segments.wgsl");
const AUTHORS: BuiltIn = embed!("engine/authors.wgsl");
const LAYERS: BuiltIn = embed!("engine/layers.wgsl");
/// These declare all that the manual offers to effects.
pub(super) const FOR_AUTHORS: [BuiltIn; 2] = [AUTHORS, LAYERS];

/// Every program starts with these. The order matters only to errors: a user's file should be near the end.
const IN_EVERY_PROGRAM: [BuiltIn; 7] =
    [FRAME, embed!("engine/shared.wgsl"), embed!("engine/wiping.wgsl"), AUTHORS, PARAMETERS, COMMON, PHOSPHOR];
const BEAM_PROGRAM: &[BuiltIn] =
    &[SEGMENTS, embed!("engine/sweeps.wgsl"), embed!("engine/smudge.wgsl"), embed!("engine/ink.wgsl"), BEAM];
const GLASS_PROGRAM: &[BuiltIn] =
    &[SEGMENTS, embed!("engine/glow.wgsl"), embed!("engine/blurs.wgsl"), embed!("engine/strokes.wgsl"), GLASS];
const SCREEN_PROGRAM: &[BuiltIn] = &[embed!("engine/pixels.wgsl"), LAYERS, SCREEN];

/// Checking them at each change of look would take a third of a frame.
pub(super) static BUILT_IN: LazyLock<Arc<Shaders>> = LazyLock::new(|| {
    let bases = Bases::new(&[]);
    let parameters = bases.check().expect("the built-in shaders are sound");
    Shaders::link(&bases, &Stack::default(), parameters, Default::default()).into()
});

pub(super) static OVERLAY: LazyLock<Program> =
    LazyLock::new(|| Program::new("", &[FRAME, embed!("engine/overlay.wgsl")].map(|built_in| file(built_in, &[]))));

/// A user's file in place of a built-in one.
#[derive(Clone, PartialEq)]
pub(crate) struct Replacement {
    /// The built-in file's name.
    pub replaces: &'static str,
    /// What errors call it.
    pub name: String,
    pub text: String,
}

/// The programs, checked.
pub(super) struct Shaders {
    pub beam: Program,
    pub glass: Program,
    /// The glass with each `ink`, which only its rings need, and with each `stroke`.
    pub rings: Program,
    pub strokes: Program,
    pub screen: Vec<ScreenPass>,
    pub needs: Needs,
    pub pictures: Vec<Arc<Image>>,
    pub has_replacements: bool,
    /// Whether beam.wgsl is one of them, which may then draw anything as a trail.
    pub has_own_beam: bool,
    /// At their defaults.
    pub parameters: Vec<Parameter>,
    made_from: MadeFrom,
}

type MadeFrom = (Vec<Replacement>, Vec<Effect>);

/// The files of the three programs, as the user has replaced them.
pub(super) struct Bases {
    pub beam: Vec<File>,
    pub glass: Vec<File>,
    pub screen: Vec<File>,
}

impl Shaders {
    pub(super) fn new(replacements: &[Replacement], effects: &[Effect]) -> Result<Arc<Self>> {
        if BUILT_IN.are_made_from(replacements, effects) {
            return Ok(BUILT_IN.clone());
        }
        let (made_from, mut replacements) = ((replacements.to_vec(), effects.to_vec()), replacements.to_vec());
        let own_parameters = replacements.iter_mut().find(|it| it.replaces == PARAMETERS.0);
        let lacking = own_parameters.and_then(|file| declare_lacking(&mut file.text)).unwrap_or_default();
        let bases = Bases::new(&replacements);
        let mut parameters = if replacements.is_empty() { BUILT_IN.parameters.clone() } else { bases.check()? };
        // They were declared bare, and first.
        let declared: Vec<_> = parameters.drain(..lacking.len()).collect();
        for (bare, built_in) in declared.into_iter().zip(lacking) {
            let after_group = parameters.iter().rposition(|it| it.group == built_in.group).map(|last| last + 1);
            let parameter = Parameter { offset: bare.offset, ..built_in.clone() };
            parameters.insert(after_group.unwrap_or(parameters.len()), parameter);
        }
        let stack = Stack::new(effects, &bases, &parameters)?;
        parameters.extend(stack.knobs.iter().cloned());
        Ok(Self::link(&bases, &stack, parameters, made_from).into())
    }

    pub(super) fn are_made_from(&self, replacements: &[Replacement], effects: &[Effect]) -> bool {
        self.made_from.0 == replacements && self.made_from.1 == effects
    }

    pub(super) fn stack_needed(&self) -> usize {
        let programs =
            [&self.beam, &self.rings, &self.strokes].into_iter().chain(self.screen.iter().map(|pass| &pass.program));
        stack_for(programs.flat_map(|it| &it.files).filter(|file| file.is_users).map(File::compiled_length))
    }

    fn link(bases: &Bases, stack: &Stack, parameters: Vec<Parameter>, made_from: MadeFrom) -> Self {
        Self {
            beam: stack.with_each("ink", &bases.beam),
            glass: Stack::default().with_each("ink", &bases.glass),
            rings: stack.with_each("ink", &bases.glass),
            strokes: stack.with_each("stroke", &bases.glass),
            screen: stack.screen_passes(&bases.screen),
            needs: stack.needs,
            pictures: stack.pictures.clone(),
            has_replacements: [&bases.beam, &bases.glass, &bases.screen].into_iter().flatten().any(|it| it.is_users),
            has_own_beam: bases.beam.last().is_some_and(|it| it.is_users),
            parameters,
            made_from,
        }
    }
}

impl Bases {
    fn new(replacements: &[Replacement]) -> Self {
        let [beam, glass, screen] = [BEAM_PROGRAM, GLASS_PROGRAM, SCREEN_PROGRAM]
            .map(|own| IN_EVERY_PROGRAM.iter().chain(own).map(|&built_in| file(built_in, replacements)).collect());
        Self { beam, glass, screen }
    }

    /// Checks each program with no effects, and returns the parameters that they declare.
    fn check(&self) -> Result<Vec<Parameter>> {
        let (bare, mut parameters) = (Stack::default(), Vec::new());
        let screen = bare.screen_passes(&self.screen).swap_remove(0).program;
        let programs = [bare.with_each("ink", &self.beam), bare.with_each("ink", &self.glass), screen];
        for (index, program) in programs.iter().enumerate() {
            let (module, _) = program.check()?;
            for (name, block) in [("Tube", 0), ("Knobs", index + 1)].into_iter().skip(usize::from(index > 0)) {
                let declares_it = |file: &&File| !tokens::struct_body(&file.text, name).is_empty();
                let Some(file) = program.files.iter().rfind(declares_it) else { continue };
                for (parameter, place) in members::read(file, &module, [name; 2], "Knobs".into(), &parameters)? {
                    if parameter.offset + size_of::<[f32; 4]>() > BLOCK_SIZE {
                        return Err(file.error_at(place, "this is past the limit of 1024 bytes of parameters"));
                    }
                    parameters.push(Parameter { block, ..parameter });
                }
            }
        }
        Ok(parameters)
    }
}

fn file((name, text): BuiltIn, replacements: &[Replacement]) -> File {
    match replacements.iter().find(|it| it.replaces == name) {
        Some(own) => File::new(&own.name, &own.text, !is_only_spaced_anew(&own.text, text)),
        None => File::new(name, text, false),
    }
}

/// A copy that an editor has only spaced anew is still the built-in shader.
pub(crate) fn is_only_spaced_anew(copy: &str, original: &str) -> bool {
    let [copy, original] = [copy, original].map(|it| it.lines().map(str::trim_ascii).filter(|line| !line.is_empty()));
    copy.eq(original)
}

/// Adds the built-in parameters that a user's `struct Tube` lacks, and returns them. No line moves.
fn declare_lacking(text: &mut String) -> Option<Vec<&'static Parameter>> {
    let module = naga::front::wgsl::parse_str(text).ok()?;
    let (handle, tube) = module.types.iter().find(|(_, it)| it.name.as_deref() == Some("Tube"))?;
    let naga::TypeInner::Struct { members, .. } = &tube.inner else { return None };
    let is_lacking = |it: &&Parameter| members.iter().all(|member| member.name.as_ref() != Some(&it.name));
    let lacking: Vec<_> = BUILT_IN.parameters.iter().filter(is_lacking).collect();

    let declare = |it: &&Parameter| format!("{}: {},", it.name, if it.form == Form::Colour { "vec3f" } else { "f32" });
    let start = module.types.get_span(handle).to_range()?.start;
    text.insert_str(start + text[start..].find('{')? + 1, &lacking.iter().map(declare).collect::<String>());
    Some(lacking)
}

/// The bytes of stack that files of these lengths take. naga recurses for each link of a chain, such as a sum or a
/// row of `!`, and a link can be one byte.
pub(super) fn stack_for(lengths: impl Iterator<Item = usize>) -> usize {
    const STACK_PER_BYTE: usize = 3 << 10;
    (8 << 20) + STACK_PER_BYTE * lengths.max().unwrap_or(0)
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// The name and offset of each member of one of the engine's structs.
    pub(in crate::tube) fn layout_of(name: &str) -> Vec<(String, usize)> {
        let (module, _) = BUILT_IN.glass.check().unwrap();
        let (_, found) = module.types.iter().find(|(_, it)| it.name.as_deref() == Some(name)).unwrap();
        let naga::TypeInner::Struct { members, .. } = &found.inner else { panic!("it is a struct") };
        members.iter().map(|it| (it.name.clone().unwrap(), it.offset as usize)).collect()
    }

    macro_rules! offsets {
        ($owner:ty: $($field:ident)+) => { [$((stringify!($field).to_owned(), std::mem::offset_of!($owner, $field))),+] };
    }
    pub(in crate::tube) use offsets;

    #[test]
    fn the_game_takes_no_name_that_an_effect_may_use() {
        let names = tokens::declarations(&BUILT_IN.screen[0].program.text).into_iter().map(|it| it.name.text);
        let is_reserved =
            |name: &str| ["tube", "phosphor", "screen"].iter().any(|it| name.to_lowercase().starts_with(it));
        let others: Vec<_> = names.filter(|name| !is_reserved(name)).collect();
        assert_eq!(others, ["seconds", "resolution", "last_blast", "light_at"]);
    }
}
