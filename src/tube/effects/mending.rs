//! naga's GLSL silently differs from a browser's in three ways that Shadertoy's shaders meet. Each is mended by adding
//! to the text, so that errors keep their places. What a macro writes is not seen here.

use std::fmt::Write;

use crate::tube::tokens::{self, Token};

type Insertions = Vec<(usize, String)>;

/// What to insert in the text, and the calls for `main` to begin with. No two texts may have one `label`.
pub(super) fn mend(glsl: &str, label: &str) -> (Insertions, String) {
    let (mut insertions, mut calls) = (Vec::new(), String::new());
    for item in top_level_items(glsl) {
        match item[item.len() - 1].text {
            _ if item[0].text == "struct" => {}
            "}" => {
                zero_locals(&item, &mut insertions);
                ["&", "|"].into_iter().for_each(|sign| short_circuit(&item, sign, &mut insertions));
            }
            _ => move_values(glsl, &item, label, &mut insertions, &mut calls),
        }
    }
    insertions.sort_by_key(|(at, _)| *at);
    (insertions, calls)
}

/// naga drops what a global starts as, unless that is a constant, as in `float t = iTime;`. So each such value is moved
/// into a function, which `main` calls.
fn move_values(glsl: &str, statement: &[Token], label: &str, insertions: &mut Insertions, calls: &mut String) {
    let mut kind = None;
    for variable in variables(statement).filter(|_| !statement.iter().any(|it| ["const", "uniform"].contains(&it.text)))
    {
        let head = &variable[..variable.iter().position(|token| token.text == "=").unwrap_or(variable.len() - 1)];
        let Some(name) = name_in(head) else { continue };
        let kind = *kind.get_or_insert(&glsl[head[0].start..name.start]);
        if let [equals, value, .., end] = variable[head.len()..]
            && value.text != "{"
            && !kind.is_empty()
        {
            // The macro tells whether the preprocessor has kept this variable.
            let function = format!("tube_{label}{}", insertions.len());
            insertions.push((equals.start, format!(";\n#define {function}_kept\nvoid {function}() {{ {} ", name.text)));
            insertions.push((end.start, format!("; }} {kind} {function}_unused")));
            _ = writeln!(calls, "#ifdef {function}_kept\n{function}();\n#endif");
        }
    }
}

/// In naga, a variable that is declared in a loop with no value keeps that of the last time round.
fn zero_locals(function: &[Token], insertions: &mut Insertions) {
    for (at, [before_that, before, kind]) in function.array_windows().enumerate() {
        let is_plain = ["float", "int", "vec", "ivec", "bool"].contains(&kind.text.trim_end_matches(['2', '3', '4']));
        if is_plain && (["{", "}", ";"].contains(&before.text) || [before_that.text, before.text] == ["for", "("]) {
            let rest = &function[at + 3..];
            let statement = &rest[..rest.iter().position(|it| it.text == ";").map_or(0, |end| end + 1)];
            let bare = variables(statement).filter(|variable| variable.len() == 2);
            insertions.extend(bare.map(|variable| (variable[1].start, format!(" = {}(0)", kind.text))));
        }
    }
}

/// naga works out both sides of `&&` and `||`, as in `is_near && hit(ray, t)`. It gets `?:` right, so that is put round them.
fn short_circuit(function: &[Token], sign: &str, insertions: &mut Insertions) {
    for at in (1..function.len() - 2).filter(|&at| [function[at].text, function[at + 1].text] == [sign; 2]) {
        let (left, right) = (operand(function, (0..at).rev(), sign), operand(function, at + 2..function.len(), sign));
        let (Some(first), Some(last)) = (left, right) else { continue };
        if function[at + 2..=last].iter().any(|it| ["(", "+", "-"].contains(&it.text)) {
            let (middle, end) = if sign == "&" { (") ? true ", ") : false)") } else { (") ? true : false ", "))") };
            insertions.push((function[first].start, "((".into()));
            insertions.push((function[last].span().end, end.into()));
            insertions.extend([(function[at].start, middle.into()), (function[at + 1].span().end, "(".into())]);
        }
    }
}

/// The far end of the operand of `&&` or `||` that lies along `way`. Leftward it takes in others of its own sign.
fn operand(tokens: &[Token], way: impl Iterator<Item = usize> + Clone, sign: &str) -> Option<usize> {
    let is_leftward = way.clone().last() == Some(0);
    let (mut depth, mut end) = (0, None);
    for at in way {
        let [before, own, after] = [at.wrapping_sub(1), at, at + 1].map(|it| tokens.get(it).map_or("", |it| it.text));
        let is_doubled = before == own || after == own;
        let ends_it = match own {
            ";" | "," | "?" | ":" | "{" | "}" | "return" | "else" | "do" => true,
            "=" => !is_doubled && !["<", ">", "!"].contains(&before),
            "&" | "|" | "^" => is_doubled && if own == sign { !is_leftward } else { sign == "&" },
            // The brackets that it has just passed were theirs, so it began after them.
            "if" | "for" | "while" if depth == 0 => return end.and_then(|open| after_brackets(tokens, open)),
            _ => false,
        };
        let inner = depth + if is_leftward { -nesting(&tokens[at]) } else { nesting(&tokens[at]) };
        if inner < 0 || depth == 0 && ends_it {
            break;
        }
        (depth, end) = (inner, Some(at));
    }
    end
}

fn after_brackets(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depths = tokens[open..].iter().scan(0, |depth, token| {
        *depth += nesting(token);
        Some(*depth)
    });
    Some(open + 1 + depths.position(|depth| depth == 0)?)
}

/// Each ends in `;`, or in `}` if it is a function. The preprocessor's lines are left out.
fn top_level_items(glsl: &str) -> Vec<Vec<Token<'_>>> {
    let (mut items, mut item, mut depth, mut directive_end) = (Vec::new(), Vec::new(), 0, 0);
    // The depth at each `#if` that is open: its branches may each open the same brace.
    let mut branches = Vec::new();
    for token in tokens::code(glsl) {
        if token.text == "#" || token.text == "\\" && token.start < directive_end {
            let line_ends = glsl[token.start..].match_indices('\n').map(|(at, _)| token.start + at);
            directive_end = { line_ends }.nth(usize::from(token.text == "\\")).unwrap_or(glsl.len());
            match tokens::code(&glsl[token.start..directive_end]).nth(1).map(|it| it.text).filter(|_| token.text == "#")
            {
                Some("if" | "ifdef" | "ifndef") => branches.push(depth),
                Some("else" | "elif") => depth = branches.last().copied().unwrap_or(depth),
                Some("endif") => _ = branches.pop(),
                _ => {}
            }
        }
        if token.start >= directive_end {
            depth += nesting(&token);
            item.push(token);
            if depth == 0 && [";", "}"].contains(&token.text) {
                items.push(std::mem::take(&mut item));
            }
        }
    }
    items.retain(|item| item.len() > 2);
    items
}

/// Each of a declaration's variables, with the `,` or `;` that ends it.
fn variables<'a>(statement: &'a [Token<'a>]) -> impl Iterator<Item = &'a [Token<'a>]> {
    let mut depth = 0;
    statement.split_inclusive(move |token| {
        depth += nesting(token);
        depth == 0 && [",", ";"].contains(&token.text)
    })
}

fn nesting(token: &Token) -> i32 {
    i32::from(["(", "[", "{"].contains(&token.text)) - i32::from([")", "]", "}"].contains(&token.text))
}

/// The last word that is outside any brackets, as in `vec3 colours[COUNT]`.
fn name_in<'a>(head: &[Token<'a>]) -> Option<Token<'a>> {
    let mut depth = 0;
    head.iter().rev().copied().find(|token| {
        depth += nesting(token);
        depth == 0 && nesting(token) == 0
    })
}
