//! Reads parameters from the members of a struct: their types from naga, and all else from their comments.

use std::ops::Range;

use anyhow::Result;
use naga::{Scalar, TypeInner, VectorSize};

use super::{
    file::File,
    parameters::{Asker, Form, Parameter, Value},
    tokens::{self, Token},
};

/// `known` are the parameters whose names are taken. Each of the new ones comes with the place of its name.
pub(super) fn read(
    file: &File,
    module: &naga::Module,
    [written_name, compiled_name]: [&str; 2],
    mut group: String,
    known: &[Parameter],
) -> Result<Vec<(Parameter, Range<usize>)>> {
    let found = module.types.iter().find(|(_, kind)| kind.name.as_deref() == Some(compiled_name));
    let Some((_, naga::Type { inner: TypeInner::Struct { members, .. }, .. })) = found else { return Ok(Vec::new()) };
    let body = tokens::struct_body(&file.text, written_name);
    let (mut rest, mut parameters, mut has_bare_member) = (&body[..], Vec::new(), false);
    for (index, member) in members.iter().enumerate() {
        let name = member.name.clone().unwrap_or_default();
        let next = members.get(index + 1).and_then(|next| next.name.as_deref());
        let (place, comments) = take_member(&mut rest, &name, next, file);
        let fail = |problem: &str| file.error_at(place.clone(), format_args!("`{name}` {problem}"));
        let form = form_of(&module.types[member.ty].inner)
            .ok_or_else(|| fail("must be an `f32`, an `i32`, a `bool`, a `vec2f`, or a `vec3f` for a colour"))?;
        if known.iter().chain(parameters.iter().map(|(it, _)| it)).any(|it| it.name.eq_ignore_ascii_case(&name)) {
            return Err(fail("is already a parameter\nhelp: that name is one of the game's, so choose another"));
        }

        let mut lines = lines_that_count(&comments);
        lines.retain(|line| line.strip_prefix('#').map(|heading| group = heading.trim().into()).is_none());
        has_bare_member |= !lines.iter().any(|line| has_range(line));
        // The range may stand on any line.
        lines.sort_by_key(|line| line.contains('=') && has_range(line));
        let mut parameter = bare(name.clone(), form, group.clone(), member.offset as usize);
        read_range(&mut parameter, &with_equals_sign(&lines.join(" "))).map_err(|problem| {
            let at_fault = comments.iter().rfind(|it| it.text.contains(['[', '='])).map_or(place.clone(), Token::span);
            file.error_at(at_fault, format_args!("`{name}` {problem}"))
        })?;
        parameters.push((parameter, place));
    }
    // A member that has been commented out leaves its range behind, and that is no slip.
    let stray = rest.iter().rfind(|token| token.is_comment()).filter(|it| has_bare_member && has_range(it.text));
    match stray {
        Some(comment) => Err(file.error_at(
            comment.span(),
            "this range belongs to no member\nhelp: put each comment above its member, or at the end of its line",
        )),
        None => Ok(parameters),
    }
}

/// Takes a member off the front of a struct's body. Returns the place of its name, and its comments.
fn take_member<'a>(
    body: &mut &[Token<'a>],
    name: &str,
    next: Option<&str>,
    file: &File,
) -> (Range<usize>, Vec<Token<'a>>) {
    let Some(at) = body.iter().position(|token| token.text == name) else { return (0..0, Vec::new()) };
    let (place, line) = (body[at].span(), file.line_around(body[at].start));
    let on_line = body[at..].iter().take_while(|token| token.start < line.end && token.text != "}").count();
    let shares_line = body[at..at + on_line].iter().any(|token| Some(token.text) == next);
    let own;
    (own, *body) = body.split_at(at + if shares_line { 1 } else { on_line });
    (place, own.iter().filter(|token| token.is_comment()).copied().collect())
}

/// Doc comments, and an ordinary one only where they lack something, since it may be a note to oneself.
fn lines_that_count<'a>(comments: &[Token<'a>]) -> Vec<&'a str> {
    let lines = |is_doc: bool| {
        let chosen = comments
            .iter()
            .map(|it| it.text)
            .filter(move |it| (it.starts_with("///") || it.starts_with("/**")) == is_doc);
        chosen.flat_map(|it| it.lines()).map(|line| line.trim_matches(['/', '*', ' ', '\t'])).collect::<Vec<_>>()
    };
    let (mut lines, ordinary) = (lines(true), lines(false));
    let has_default = |line: &str| line.rsplit_once('=').is_some_and(|it| Value::parse(it.1).is_some());
    if !lines.iter().any(|line| has_range(line) || has_default(line)) && ordinary.iter().any(|line| has_range(line)) {
        lines.extend(ordinary);
    }
    lines.retain(|line| !line.is_empty());
    lines
}

/// Whether it has two numbers in brackets, or ends with a switch's default.
fn has_range(line: &str) -> bool {
    let is_range =
        |text: &str| text.split_once(']').is_some_and(|it| matches!(Value::parse(it.0), Some(Value::Pair(_))));
    let default = line.rsplit_once('=').and_then(|it| Value::parse(it.1.trim_end_matches(['.', '*', '/'])));
    line.split('[').skip(1).any(is_range) || matches!(default, Some(Value::Switch(_)))
}

/// `[0, 10]: 5` and `[0, 10] default 5` can only mean `[0, 10] = 5`.
fn with_equals_sign(comment: &str) -> String {
    let Some((before, after)) = comment.rsplit_once(']') else { return comment.into() };
    let default = after.trim_start_matches([' ', ',', ':']).trim_prefix("default").trim_start_matches([' ', ':', '=']);
    if Value::parse(default.trim_end_matches('.')).is_some() {
        format!("{before}] = {default}")
    } else {
        comment.into()
    }
}

fn form_of(kind: &TypeInner) -> Option<Form> {
    match *kind {
        TypeInner::Scalar(Scalar::F32) => Some(Form::Number),
        TypeInner::Scalar(Scalar::I32) => Some(Form::Whole),
        TypeInner::Scalar(Scalar::BOOL) => Some(Form::Switch),
        TypeInner::Vector { size: VectorSize::Bi, scalar: Scalar::F32 } => Some(Form::Pair),
        TypeInner::Vector { size: VectorSize::Tri, scalar: Scalar::F32 } => Some(Form::Colour),
        _ => None,
    }
}

/// As it is with no comment.
fn bare(name: String, form: Form, group: String, offset: usize) -> Parameter {
    let default = match form {
        Form::Pair => Value::Pair([0.0; 2]),
        Form::Colour => Value::Colour([1.0; 3]),
        _ => Value::Number(0.0),
    };
    let (effect, help, range) = (String::new(), String::new(), [0.0, if form == Form::Whole { 10.0 } else { 1.0 }]);
    let asker = Asker::ShaderFolder;
    Parameter { name, effect, group, help, form, range, default, value: default, asker, block: 0, offset }
}

/// Takes `[least, most] = default` off the end of the comment, and the rest as the help.
fn read_range(parameter: &mut Parameter, comment: &str) -> Result<(), String> {
    let malformed = || "needs a comment that ends like `[0, 1] = 0.3`, with the least value first".to_owned();
    // An equals sign in ordinary words has neither a range before it nor a value after it.
    let is_default = |(before, after): &(&str, &str)| before.trim().ends_with(']') || Value::parse(after).is_some();
    let (before, default) = comment.rsplit_once('=').filter(is_default).unwrap_or((comment, ""));
    parameter.help = before.trim().into();
    if let Some((help, range)) =
        before.trim().trim_end_matches('.').strip_suffix(']').and_then(|text| text.rsplit_once('['))
    {
        let ends: Vec<_> = range.split(',').map(|end| end.trim().parse::<f32>().ok()).collect();
        let is_whole = matches!(parameter.form, Form::Whole | Form::Switch);
        parameter.range = match ends[..] {
            _ if parameter.form == Form::Switch => [0.0, 1.0],
            [Some(least), Some(most)] if is_whole && (least.fract() != 0.0 || most.fract() != 0.0) => {
                return Err("is an `i32`, so its range must be of whole numbers".into());
            }
            [Some(least), Some(most)] if least < most && (most - least).is_finite() => [least, most],
            _ => return Err(malformed()),
        };
        parameter.help = help.trim().into();
    }
    let [least, most] = parameter.range;
    parameter.value.parts_mut().iter_mut().for_each(|part| *part = part.clamp(least, most));
    if !default.is_empty() {
        parameter.set(Value::parse(default.trim_end_matches('.')).ok_or_else(malformed)?)?;
    }
    parameter.default = parameter.value;
    Ok(())
}
