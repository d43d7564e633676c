//! Puts the compiler's messages in an author's terms, and adds the remedy for the usual slips.

use std::ops::Range;

use super::{file::File, shaders::FOR_AUTHORS, tokens};
use crate::text::nearest;

/// What GLSL writes, and what WGSL has for it.
const FROM_GLSL: [(&str, &str); 11] = [
    ("iTime", "write `seconds()`"),
    ("iResolution", "write `resolution()`"),
    ("iChannel0", "write `light_at(uv)`"),
    ("texture", "write `light_at(uv)`, or `tube_image` for a picture"),
    ("mod", "write `x - y * floor(x / y)`"),
    ("?", "write `select(if_false, if_true, condition)`"),
    ("#", "write `const NAME = 1.0;`"),
    ("void", "a function starts with `fn`"),
    ("uniform", "declare a member of `struct Knobs`"),
    ("float", "declare it with `let` or `var`; the type is `f32`"),
    ("int", "declare it with `let` or `var`; the type is `i32`"),
];

/// Parts of naga's messages about GLSL, and the remedies.
const IN_GLSL: [(&str, &str); 10] = [
    ("fall-through", "end each `case` with `break`"),
    ("outside of vector size", "a vector is too short here. A `vec4` needs four numbers, as in `vec4(colour, 1.0)`"),
    ("infinite", "write a large number, such as `1e20`"),
    ("'modf'", "`modf` is not supported. Write `whole = trunc(x);` and use `x - whole`"),
    ("as constant expression", "this cannot be worked out in a constant. Take away `const`"),
    ("uniform", "leave it out. Shadertoy's inputs are declared for you, and sliders go in `struct Knobs`"),
    ("#version", "leave this line out, as Shadertoy does"),
    ("already declared", "if the name is one of the game's, such as `iTime`, leave this out or choose another"),
    ("Expected Semicolon", "the statement before this needs a `;`"),
    ("doesn't match the type stored", "the value and the variable are of different types; `fragColor` is a `vec4`"),
];

pub(super) fn explain_wgsl(file: &File, place: Range<usize>, message: &str) -> anyhow::Error {
    let message = plain(message);
    let remedy = glsl_in_wgsl(file, &place).or_else(|| wgsl_remedy(file, &place, &message));
    file.error_at(place, message + &remedy.map_or_default(|remedy| format!("\nhelp: {remedy}")))
}

/// naga does not give every error a place.
pub(super) fn explain_glsl(file: &File, place: Option<Range<usize>>, message: &str) -> anyhow::Error {
    let line = place.as_ref().map_or("", |place| &file.text[file.line_around(place.start)]);
    let remedy = match IN_GLSL.iter().find(|(part, _)| message.contains(part)) {
        _ if message.starts_with("Composing") && line.contains("mat2") => {
            Some("`mat2` of a `vec4` is not supported. Write `vec4 v = ...;` and then `mat2(v.xy, v.zw)`")
        }
        None if line.contains("[]") => Some("write the array's size between its brackets"),
        found => found.map(|it| it.1),
    };
    let message = plain(message) + &remedy.map_or_default(|remedy| format!("\nhelp: {remedy}"));
    place.map_or_else(|| file.error(&message), |place| file.error_at(place, &message))
}

/// For an error that the compiler found in the game's own files.
pub(super) fn explain_outside(message: &str) -> String {
    let is_missing = message.starts_with("no definition");
    plain(message) + if is_missing { "\nhelp: the game's other shaders use it, so it must keep its name" } else { "" }
}

/// naga spells types, and numbers expressions, as it holds them inside.
fn plain(message: &str) -> String {
    if message.starts_with("The `return` expression") {
        return "what this function returns is not what it declares".into();
    }
    let mut message = message.replace("Abstract types may only appear in constant expressions", "an i32 meets a float");
    for (kind, width, name) in [("Float", 4, "f32"), ("Sint", 4, "i32"), ("Uint", 4, "u32"), ("Bool", 1, "bool")] {
        let scalar = format!("Scalar {{ kind: {kind}, width: {width} }}");
        message = message.replace(&format!("Scalar({scalar})"), name);
        for (size, count) in [("Bi", 2), ("Tri", 3), ("Quad", 4)] {
            message = message
                .replace(&format!("Vector {{ size: {size}, scalar: {scalar} }}"), &format!("vec{count}<{name}>"));
        }
    }
    let kinds: Vec<_> = message.split("(of type ").skip(1).filter_map(|rest| rest.split(')').next()).collect();
    if let (Some(operation), [left, right]) = (message.strip_prefix("Operation "), &kinds[..]) {
        let operation = operation.split(' ').next().unwrap_or_default().to_lowercase();
        message = format!("`{operation}` does not work on `{left}` and `{right}`");
    }
    [" (unknown identifier)", " (invalid accessor)"]
        .iter()
        .fold(message, |it, idle| it.replace(idle, ""))
        .replace("<f32>", "f")
}

fn glsl_in_wgsl(file: &File, place: &Range<usize>) -> Option<String> {
    let (marked, before) = (&file.text[place.clone()], tokens::code(&file.text[..place.start]).last());
    let word = |word: &str| FROM_GLSL.iter().find(|it| it.0 == word).map(|it| it.1);
    let declares = |word: &&str| ["vec2", "vec3", "vec4", "mat2", "mat3"].contains(word);
    let remedy = word(marked).or(before.and_then(|it| word(it.text)).filter(|_| marked != ":" && !marked.is_empty()));
    let remedy =
        remedy.or(before.filter(|it| declares(&it.text) && marked != "(").map(|_| "declare it with `let` or `var`"));
    match tokens::find(&file.text, "mainImage") {
        Some(_) if tokens::find(&file.text, "fn").is_none() => {
            Some("this is GLSL, so end the file's name in .glsl".into())
        }
        _ => remedy.map(|remedy| format!("this is GLSL, which goes in a .glsl file. In WGSL, {remedy}")),
    }
}

fn wgsl_remedy(file: &File, place: &Range<usize>, message: &str) -> Option<String> {
    let has = |part: &str| message.contains(part);
    let (marked, before) = (&file.text[place.clone()], &file.text[file.line_around(place.start).start..place.start]);
    let is_whole = has("i32") || has("u32");
    Some(match () {
        () if has("left-hand side of assignment") => how_to_assign(file, marked),
        () if has("no definition in scope") => return for_unknown_name(file, marked, before),
        () if has("invalid field accessor") => {
            let texts = FOR_AUTHORS.iter().map(|it| it.1).chain([file.text.as_str()]);
            let words = texts.flat_map(tokens::code).map(|token| token.text).filter(|it| *it != marked);
            format!("did you mean `{}`?", nearest(marked, words)?)
        }
        () if has("what this function returns") => {
            "declare its type with `->`, and end every way through it in a `return` of that type".into()
        }
        () if is_whole && (has("f32") || has("float") || has("Float") || has("vec") || has("argument")) => {
            "WGSL does not mix integers and floats. Write `2.0` for `2`, or convert with `f32(n)`".into()
        }
        () if has("expected `i32`") => "convert it with `i32(n)`".into(),
        () if before.trim_end().ends_with("return") && (has("expected `vec3f`") || has("to `vec3f`")) => {
            "this must return a `vec3f`. Write `vec3f(x)` for one number, or `c.rgb` for a `vec4f`".into()
        }
        () if before.trim_end().ends_with("return") && (has("expected") || has("convert")) => {
            "return the type that the function declares after `->`".into()
        }
        () if has("`bool`") && has("does not work") => "convert a switch with `f32(it)`, or use `select`".into(),
        () if has("redefinition") => "that name is taken, in this file or by the game, so choose another".into(),
        () if has("reserved keyword") => "WGSL keeps that word for itself, so choose another name".into(),
        () if has("local declaration cannot be called") => {
            "a variable hides that function, so rename the variable".into()
        }
        () if has("expected variable access") => format!("it is a function, so write `{marked}()`"),
        () if has("expected `{`") => "WGSL needs braces round the body of every `if` and `for`".into(),
        _ => return None,
    })
}

fn how_to_assign(file: &File, target: &str) -> String {
    let (name, last) = (tokens::code(target).next().map_or("", |it| it.text), target.rsplit('.').next().unwrap_or(""));
    let words: Vec<_> = tokens::code(&file.text).map(|token| token.text).collect();
    let is_declared_by = |keyword: &str| words.array_windows().any(|pair| *pair == [keyword, name]);
    match () {
        () if name == "knobs" => "a knob cannot be changed here, so copy it into a `var`".into(),
        () if is_declared_by("var") && target.contains('.') && last.len() > 1 => format!(
            "WGSL cannot assign to a swizzle. Set one part at a time, or build the whole, as in `{name} = vec3f(xy, {name}.z);`"
        ),
        () if is_declared_by("let") || is_declared_by("const") => {
            format!("declare `{name}` with `var`, so that it can change")
        }
        _ => format!("a parameter cannot be changed, so change a copy: `var own = {name};`"),
    }
}

fn for_unknown_name(file: &File, name: &str, before: &str) -> Option<String> {
    let ours = FOR_AUTHORS.iter().flat_map(|(_, text)| tokens::declarations(text)).map(|it| it.name.text);
    let ours: Vec<_> = ours.filter(|it| !it.starts_with("screen")).collect();
    let own = tokens::code(&file.text).map(|token| token.text).filter(|it| *it != name);
    match name {
        "knobs" => Some("declare `struct Knobs` in this file".into()),
        _ if ours.contains(&name) => {
            Some(format!("`{name}` reads the screen, so it works only in `effect` and `finish`"))
        }
        _ if before.trim_end().ends_with("tube_image(") => {
            Some(format!("declare the picture first: `var {name}: texture_2d<f32>;`"))
        }
        _ => nearest(name, ours.iter().copied().chain(own)).map(|near| format!("did you mean `{near}`?")),
    }
}
