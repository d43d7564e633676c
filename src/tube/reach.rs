//! Tells whether an edit to a program can have changed a pipeline, so that the driver compiles only those that it has.

use std::{
    collections::{BTreeSet, HashMap},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use super::tokens;

/// A program's declarations by name. Each is its words, with the attributes before it and without comments.
pub(super) struct Reach<'a>(HashMap<&'a str, Vec<&'a str>>);

impl<'a> Reach<'a> {
    pub(super) fn new(wgsl: &'a str) -> Self {
        let mut end = 0;
        let entry = |declaration: tokens::Declaration<'a>| {
            let start = std::mem::replace(&mut end, declaration.span().end);
            let name = declaration.name;
            let words = tokens::code(&wgsl[start..name.span().end]).chain(declaration.rest);
            (name.text, words.map(|token| token.text).collect())
        };
        Self(tokens::declarations(wgsl).into_iter().map(entry).collect())
    }

    /// A hash of these functions and of all that they use.
    pub(super) fn fingerprint(&self, entry_points: &[&'a str]) -> u64 {
        let (mut reached, mut waiting) = (BTreeSet::new(), entry_points.to_vec());
        while let Some(word) = waiting.pop() {
            if let Some(words) = self.0.get(word)
                && reached.insert(words)
            {
                waiting.extend(words);
            }
        }
        BuildHasherDefault::<DefaultHasher>::new().hash_one(reached)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_edit_to_what_an_entry_point_uses_changes_its_fingerprint() {
        let program = "const GAIN = 2.0; struct Knobs { a: f32 } @group(0) @binding(2) var<uniform> knobs: Knobs;
            fn helper() -> f32 { return GAIN * knobs.a; } fn unused() -> f32 { return 7.0; }
            @fragment fn main() { _ = helper(); }";
        let fingerprint = |text: &str| Reach::new(text).fingerprint(&["main"]);
        let changes = |old, new| fingerprint(&program.replace(old, new)) != fingerprint(program);
        assert!(changes("2.0", "3.0") && changes("{ a:", "{ b: f32, a:") && changes("binding(2)", "binding(3)"));
        assert!(!changes("7.0", "8.0") && !changes("{ a:", "{\n/// [0, 1] = 0.5\na:"));
    }
}
