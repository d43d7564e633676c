//! naga silently drops what a GLSL global starts as, unless that is a constant, and Shadertoy's shaders often have
//! `float t = iTime;`. So each such value is moved into a function, which `main` calls.

use std::fmt::Write;

use crate::tube::tokens::{self, Token};

/// What to insert in the text, and the calls for `main`. No two texts may have one `label`.
pub(super) fn move_values(glsl: &str, label: &str) -> (Vec<(usize, String)>, String) {
    let (mut insertions, mut calls) = (Vec::new(), String::new());
    for statement in top_level_statements(glsl) {
        if statement.iter().any(|token| ["const", "uniform", "struct"].contains(&token.text)) {
            continue;
        }
        let (mut depth, mut kind) = (0, None);
        let ends_variable = |token: &Token| {
            depth += nesting(token);
            depth == 0 && [",", ";"].contains(&token.text)
        };
        for variable in statement.split_inclusive(ends_variable).collect::<Vec<_>>() {
            let end = variable[variable.len() - 1];
            let head = &variable[..variable.iter().position(|token| token.text == "=").unwrap_or(variable.len() - 1)];
            let Some(name) = name_in(head) else { continue };
            let kind = *kind.get_or_insert(&glsl[head[0].start..name.start]);
            if let [equals, value, _, ..] = variable[head.len()..]
                && value.text != "{"
            {
                // The macro tells whether the preprocessor has kept this variable.
                let function = format!("tube_{label}{}", insertions.len());
                insertions
                    .push((equals.start, format!(";\n#define {function}_kept\nvoid {function}() {{ {} ", name.text)));
                insertions.push((end.start, format!("; }} {kind} {function}_unused")));
                _ = writeln!(calls, "#ifdef {function}_kept\n{function}();\n#endif");
            }
        }
    }
    (insertions, calls)
}

/// Each ends in `;`. Functions and the preprocessor's lines are left out.
fn top_level_statements(glsl: &str) -> Vec<Vec<Token<'_>>> {
    let (mut statements, mut statement, mut depth, mut directive_end) = (Vec::new(), Vec::new(), 0, 0);
    for token in tokens::code(glsl) {
        if token.text == "#" || token.text == "\\" && token.start < directive_end {
            let line_ends = glsl[token.start..].match_indices('\n').map(|(at, _)| token.start + at);
            directive_end = { line_ends }.nth(usize::from(token.text == "\\")).unwrap_or(glsl.len());
        }
        if token.start < directive_end {
            continue;
        }
        depth += nesting(&token);
        statement.push(token);
        match token.text {
            ";" if depth == 0 => statements.push(std::mem::take(&mut statement)),
            "}" if depth == 0 => statement.clear(),
            _ => {}
        }
    }
    statements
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
