//! Turns GLSL, as Shadertoy and Ghostty have it, into a WGSL finish. toy.glsl and toy.wgsl are the two ends.

use std::fmt::Write;

use anyhow::Result;
use naga::{Span, back::wgsl, front::glsl};

use super::mending;
use crate::tube::{
    file::File,
    program::validate,
    remedies,
    tokens::{self, Token},
};

const OPENING: &str = include_str!("../../../shaders/engine/toy.glsl");
const CLOSING: &str = include_str!("../../../shaders/engine/toy.wgsl");
/// In toy.glsl, what comes before this only declares what the WGSL has.
const END_OF_STUBS: &str = "// From here on, it all stays.";
/// Channel 0 is the screen.
const PICTURES: [&str; 3] = ["iChannel1", "iChannel2", "iChannel3"];

pub(super) fn pictures_named(glsl: &str) -> Vec<Token<'_>> {
    PICTURES.iter().filter_map(|name| tokens::find(glsl, name)).collect()
}

/// Also returns the GLSL's own module, in which the knobs have the names that were written.
pub(super) fn translate(written: &File) -> Result<(File, naga::Module)> {
    if tokens::find(&written.text, "mainImage").is_none() {
        let help = if tokens::find(&written.text, "fn").is_some() { "\nhelp: WGSL goes in a .wgsl file" } else { "" };
        return Err(
            written.error(format_args!("there is no `void mainImage(out vec4 fragColor, in vec2 fragCoord)`{help}"))
        );
    }
    let file = made_whole(written);
    let fail = |spans: &[Span], message: &str| {
        let mut places =
            spans.iter().filter_map(|span| span.to_range()).filter(|it| it.start >= file.insertions[0].1.len());
        remedies::explain_glsl(&file, places.next().map(|it| file.written(it)), message)
    };
    let mut module = glsl::Frontend::default()
        .parse(&naga::ShaderStage::Fragment.into(), &file.compiled_text())
        .map_err(|failure| fail(&[failure.errors[0].meta], &failure.errors[0].kind.to_string()))?;
    if let Some((handle, _)) = module.global_variables.iter().find(|(_, it)| it.space != naga::AddressSpace::Private) {
        return Err(fail(&[module.global_variables.get_span(handle)], "the game binds no `uniform` of yours"));
    }
    // naga's entry point gives the globals their values, and then calls `main`.
    for mut entry in std::mem::take(&mut module.entry_points) {
        if !entry.function.arguments.is_empty() || entry.function.result.is_some() {
            return Err(written
                .error("a global `in` or `out` has nothing to connect to\nhelp: use the parameters of `mainImage`"));
        }
        entry.function.name = Some("tube_toy_main".into());
        module.functions.append(entry.function, Span::UNDEFINED);
    }
    let info = validate(&module).map_err(|(spans, message)| fail(&spans, &message))?;
    let wgsl = wgsl::write_string(&module, &info, wgsl::WriterFlags::empty()).map_err(|error| written.error(error))?;
    let wgsl = [without_stubs(&wgsl), CLOSING.into(), picture_functions(&written.text)].concat();
    Ok((File::new(&format!("{} (as WGSL)", written.name), &wgsl, true), module))
}

/// With toy.glsl before it, `knobs` after their struct, and `main` at the end.
fn made_whole(written: &File) -> File {
    let (insertions, our_calls) = mending::mend(OPENING, "ours");
    let opening = File { insertions, ..File::new("toy.glsl", OPENING, false) }.compiled_text();
    let (mut insertions, calls) = mending::mend(&written.text, "theirs");
    let end_of_knobs = tokens::struct_body(&written.text, "Knobs").last().map(|brace| brace.span().end);
    let main = format!(
        "void main() {{\n{our_calls}{calls}
        vec4 tube_out = vec4(0.0); mainImage(tube_out, tube_frag_coord.xy); tube_toy_show(tube_out.rgb); }}"
    );
    insertions.insert(0, (0, opening));
    insertions.extend(end_of_knobs.map(|end| (end, "; Knobs knobs".into())));
    insertions.push((written.text.len(), main));
    insertions.sort_by_key(|(at, _)| *at);
    File { insertions, ..written.clone() }
}

fn without_stubs(wgsl: &str) -> String {
    let stubs = OPENING.split(END_OF_STUBS).next().unwrap_or_default();
    let is_stub = |name: &str| name.to_lowercase().starts_with("tube") && tokens::find(stubs, name).is_some();
    let kept = tokens::declarations(wgsl).into_iter().filter(|it| !is_stub(it.name.text));
    kept.flat_map(|it| [&wgsl[it.span()], "\n"]).collect()
}

fn picture_functions(glsl: &str) -> String {
    let [mut variables, mut reads, mut sizes] = [const { String::new() }; 3];
    for Token { text: name, .. } in pictures_named(glsl) {
        let channel = name.trim_prefix("iChannel");
        _ = writeln!(variables, "var {name}: texture_2d<f32>;");
        _ = writeln!(reads, "if channel == {channel} {{ return textureSampleLevel({name}, tube_smooth, uv, 0.0); }}");
        _ = writeln!(sizes, "if channel == {channel} {{ return vec2f(textureDimensions({name})); }}");
    }
    format!(
        "{variables}fn tube_toy_picture(channel: i32, uv: vec2f) -> vec4f {{ {reads} return vec4f(0.0); }}
        fn tube_toy_size(channel: i32) -> vec2f {{ {sizes} return tube_frame.screen_px; }}"
    )
}
