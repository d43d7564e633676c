//! Checks one file of an effect by itself, and makes it ready to stand beside others.
//! Every name that it declares gets a prefix, so two effects may use the same names.

use anyhow::Result;
use naga::{Expression, Statement, common::wgsl::TypeContext, valid::ShaderStages};

use super::{EffectFile, Stack, Stage, glsl, picture_variables};
use crate::tube::{
    Parameter,
    file::File,
    members,
    program::declares_knobs,
    shaders::{Bases, FOR_AUTHORS},
    tokens,
};

/// What each function must look like.
const SIGNATURES: [(&str, &str); 4] = [
    ("stroke", "fn stroke(s: TubeStroke) -> TubeStroke"),
    ("ink", "fn ink(s: TubeStroke, distance: f32) -> vec3f"),
    ("effect", "fn effect(light: vec3f, uv: vec2f) -> vec3f"),
    ("finish", "fn finish(colour: vec3f, uv: vec2f) -> vec3f"),
];

pub(super) struct Part {
    pub stage: Stage,
    pub prefix: String,
    /// In WGSL, with the prefix on its names and a binding on each picture.
    pub file: File,
    /// Those of its stage that it has.
    pub functions: Vec<&'static str>,
    pub knobs: Vec<(Parameter, std::ops::Range<usize>)>,
    pub written: File,
    /// Whether it can give a stroke a colour.
    pub has_colour: bool,
}

impl Part {
    /// `number` is its own in the stack, and `first_picture` the binding of its first picture.
    pub(super) fn new(
        EffectFile { file: written, stage, .. }: &EffectFile,
        [number, first_picture]: [usize; 2],
        group: &str,
        bases: &Bases,
        known: &[Parameter],
    ) -> Result<Self> {
        let (stage, prefix) = (*stage, format!("tube{number}_"));
        let translated = (stage == Stage::Glsl).then(|| glsl::translate(written)).transpose()?;
        let mut file = translated.as_ref().map_or(written, |(wgsl, _)| wgsl).clone();
        if translated.is_none() {
            refuse_our_names(written, stage)?;
        }
        file.insertions = insertions(&file.text, &prefix, first_picture);

        let base = match stage {
            Stage::Stroke => Stack::default().with_each("stroke", &bases.glass),
            _ => Stack::default().screen_passes(&bases.screen).remove(0).program,
        };
        let (module, info) = base.with([&file]).check()?;
        let (mut functions, mut has_colour) = (Vec::new(), false);
        for &name in stage.functions() {
            let is_it = |it: &naga::Function| it.name.as_ref().and_then(|it| it.strip_prefix(&prefix)) == Some(name);
            let Some((handle, function)) = module.functions.iter().find(|(_, it)| is_it(it)) else { continue };
            check_signature(written, &module, function, name)?;
            if stage == Stage::Stroke && !info[handle].available_stages.contains(ShaderStages::VERTEX) {
                let problem = "`dpdx`, `fwidth`, `textureSample` and `discard` need a pixel, and a stroke is not one\n\
                    help: read a picture with `tube_image`, and hide a stroke by giving it no intensity";
                return Err(written.error_at(place_of(written, name), problem));
            }
            has_colour |= name == "ink" && !returns_grey(function, &function.body);
            functions.push(name);
        }
        if functions.is_empty() {
            return Err(lacks_function(written, stage));
        }

        let knobs = match &translated {
            Some((_, module)) => members::read(written, module, ["Knobs"; 2], group.into(), known),
            None => members::read(written, &module, ["Knobs", &format!("{prefix}Knobs")], group.into(), known),
        }?;
        has_colour |= stage == Stage::Stroke && touches_colour(&written.text);
        Ok(Self { stage, prefix, file, functions, knobs, written: written.clone(), has_colour })
    }

    pub(super) fn mentions(&self, word: &str) -> bool {
        tokens::find(&self.written.text, word).is_some()
    }
}

fn insertions(wgsl: &str, prefix: &str, first_picture: usize) -> Vec<(usize, String)> {
    let declarations = tokens::declarations(wgsl);
    let mut names: std::collections::HashSet<_> = declarations.iter().map(|it| it.name.text).collect();
    let mut insertions = Vec::new();
    // What was GLSL has declared `knobs` already.
    if declares_knobs(wgsl) && names.insert("knobs") {
        insertions.push((0, format!("var<private> {prefix}knobs: {prefix}Knobs;")));
    }
    for (binding, variable) in (first_picture..).zip(picture_variables(wgsl)) {
        insertions.push((variable.keyword.start, format!("@group(3) @binding({binding}) ")));
    }

    let structs: Vec<_> = declarations.iter().filter(|it| it.keyword.text == "struct").map(|it| it.span()).collect();
    let tokens: Vec<_> = tokens::code(wgsl).collect();
    for [before, token, after] in tokens.array_windows() {
        let declares_member = after.text == ":" && structs.iter().any(|it| it.contains(&token.start));
        if names.contains(token.text) && ![".", "@"].contains(&before.text) && !declares_member {
            insertions.push((token.start, prefix.into()));
        }
    }
    insertions.sort_by_key(|(at, _)| *at);
    insertions
}

fn refuse_our_names(file: &File, stage: Stage) -> Result<()> {
    let ours: Vec<_> = FOR_AUTHORS.iter().flat_map(|(_, text)| tokens::declarations(text)).collect();
    let is_ours = |name: &str| {
        ["tube", "tube_frame"].contains(&name)
            || name == "knobs" && declares_knobs(&file.text)
            || !name.starts_with("screen") && ours.iter().any(|it| it.name.text == name)
    };
    if let Some(own) = tokens::declarations(&file.text).iter().find(|it| is_ours(it.name.text)) {
        let problem = format!(
            "`{}` is one of the game's names\nhelp: give yours another name, or leave it out to use the game's",
            own.name.text
        );
        return Err(file.error_at(own.name.span(), problem));
    }
    match tokens::find(&file.text, "tube_colour").filter(|_| stage == Stage::Light) {
        Some(token) => Err(file.error_at(
            token.span(),
            "there is no colour until after tone mapping\nhelp: use `light_at` here, or `tube_colour` in finish.wgsl",
        )),
        None => Ok(()),
    }
}

fn check_signature(file: &File, module: &naga::Module, function: &naga::Function, name: &str) -> Result<()> {
    let Some((_, wanted)) = SIGNATURES.iter().find(|it| it.0 == name) else { return Ok(()) };
    let kinds = function.arguments.iter().map(|it| it.ty).chain(function.result.iter().map(|it| it.ty));
    let kinds = kinds.map(|kind| module.to_ctx().type_to_string(kind).replace("<f32>", "f"));
    let tokens: Vec<_> = tokens::code(wanted).collect();
    let wanted_kinds = tokens.array_windows().filter(|[before, _]| [":", ">"].contains(&before.text));
    if kinds.eq(wanted_kinds.map(|[_, kind]| kind.text)) {
        return Ok(());
    }
    let problem = format!("`{name}` takes or returns the wrong types\nhelp: it must be `{wanted}`");
    Err(file.error_at(place_of(file, name), problem))
}

fn lacks_function(file: &File, stage: Stage) -> anyhow::Error {
    let wanted = SIGNATURES.iter().find(|it| it.0 == stage.functions()[0]).map_or("", |it| it.1);
    let other = Stage::FILES.iter().find(|(_, other)| Stage::found_in(&file.text).contains(other));
    let help = other.map_or_default(|(name, _)| format!("\nhelp: what this file has belongs in {name}"));
    file.error(format_args!("there is no `{wanted}`{help}"))
}

fn place_of(file: &File, function: &str) -> std::ops::Range<usize> {
    tokens::declarations(&file.text).iter().find(|it| it.name.text == function).map_or(0..0, |it| it.name.span())
}

/// Whether it names a stroke's colour, or makes a stroke anew.
fn touches_colour(wgsl: &str) -> bool {
    let tokens: Vec<_> = tokens::code(wgsl).map(|token| token.text).collect();
    tokens.array_windows().any(|pair| matches!(pair, [".", "colour"] | ["TubeStroke", "("]))
}

/// Whether all that a block returns is written as `vec3f(x)`, with one number.
fn returns_grey(function: &naga::Function, block: &naga::Block) -> bool {
    let inner = |block| returns_grey(function, block);
    block.iter().all(|statement| match statement {
        Statement::Return { value: Some(value) } => matches!(function.expressions[*value], Expression::Splat { .. }),
        Statement::Block(block) => inner(block),
        Statement::If { accept, reject, .. } => inner(accept) && inner(reject),
        Statement::Loop { body, .. } => inner(body),
        Statement::Switch { cases, .. } => cases.iter().all(|case| inner(&case.body)),
        _ => true,
    })
}
