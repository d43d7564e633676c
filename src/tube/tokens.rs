//! Cuts WGSL or GLSL into words, for what naga does not keep: comments, and where each name stands.

use std::ops::Range;

/// A name, a number, a comment or one other character.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
}

/// A function, struct, constant or variable at the top level of a WGSL file.
pub(super) struct Declaration<'a> {
    pub keyword: Token<'a>,
    pub name: Token<'a>,
    /// All that follows the name, but for comments.
    pub rest: Vec<Token<'a>>,
}

impl Token<'_> {
    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(super) fn is_comment(&self) -> bool {
        self.text.starts_with("//") || self.text.starts_with("/*")
    }
}

impl Declaration<'_> {
    pub(super) fn span(&self) -> Range<usize> {
        self.keyword.start..self.rest.last().unwrap_or(&self.name).span().end
    }
}

pub(super) fn with_comments(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let is_in_word = |it: char| it.is_alphanumeric() || it == '_' || it == '.' && first.is_ascii_digit();
        let length = match first {
            '/' if rest.starts_with("//") => rest.find('\n'),
            '/' if rest.starts_with("/*") => end_of_block_comment(rest),
            _ if is_in_word(first) => rest.find(|it| !is_in_word(it)),
            _ => Some(first.len_utf8()),
        };
        let start = text.len() - rest.len();
        let token;
        (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
        Some(Token { text: token, start })
    })
}

pub(super) fn code(text: &str) -> impl Iterator<Item = Token<'_>> {
    with_comments(text).filter(|token| !token.is_comment())
}

pub(super) fn find<'a>(text: &'a str, word: &str) -> Option<Token<'a>> {
    code(text).find(|token| token.text == word)
}

/// What stands between the braces of a struct, with the comments, and then the closing brace.
pub(super) fn struct_body<'a>(text: &'a str, name: &str) -> Vec<Token<'a>> {
    let tokens: Vec<_> = code(text).collect();
    let opening = tokens.array_windows().find(|[a, b, c]| [a.text, b.text, c.text] == ["struct", name, "{"]);
    let start = opening.map_or(text.len(), |[.., brace]| brace.start + 1);
    let mut body: Vec<_> = with_comments(text).skip_while(|token| token.start < start).collect();
    body.truncate(body.iter().position(|token| token.text == "}").map_or(0, |brace| brace + 1));
    body
}

pub(super) fn declarations(wgsl: &str) -> Vec<Declaration<'_>> {
    let (mut tokens, mut found) = (code(wgsl).peekable(), Vec::new());
    while let Some(keyword) = tokens.find(|it| ["fn", "struct", "const", "var", "override", "alias"].contains(&it.text))
    {
        if tokens.next_if(|it| it.text == "<").is_some() {
            tokens.find(|it| it.text == ">");
        }
        let Some(name) = tokens.next() else { break };
        let (mut rest, mut depth) = (Vec::new(), 0);
        for token in tokens.by_ref() {
            rest.push(token);
            depth += i32::from(token.text == "{") - i32::from(token.text == "}");
            if depth <= 0 && [";", "}"].contains(&token.text) {
                break;
            }
        }
        found.push(Declaration { keyword, name, rest });
    }
    found
}

/// They nest in WGSL and not in GLSL, so one that never closes if nested ends at its first `*/`.
fn end_of_block_comment(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        let change = i32::from(pair == b"/*") - i32::from(pair == b"*/");
        (depth, at) = (depth + change, at + if change == 0 { 1 } else { 2 });
        if depth == 0 {
            return Some(at);
        }
    }
    text[2..].find("*/").map(|at| at + 4)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn declarations_are_found_past_comments_numbers_and_bodies() {
        let text = "/* fn a /* fn b */ */ const f = 1.f; // fn c\nvar<private> g: f32; fn h() { const i = 2; { } } alias j = f32;";
        assert_eq!(declarations(text).iter().map(|it| it.name.text).collect::<Vec<_>>(), ["f", "g", "h", "j"]);
        assert_eq!(code(text).filter(|it| it.text == "f").count(), 1);
    }
}
