//! A rule file's names and lines, as the screen shows them. Nothing here allocates.

use std::fmt::{Display, Formatter, Result, Write};

/// In capitals, with spaces between its words.
pub(crate) struct Name<'a>(pub &'a str);

/// With a capital at the start of each sentence, if `.1` says that one starts here.
pub(crate) struct Sentence<'a>(pub &'a str, pub bool);

impl Display for Name<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        self.0
            .chars()
            .try_for_each(|letter| f.write_char(if letter == '_' { ' ' } else { letter.to_ascii_uppercase() }))
    }
}

impl Display for Sentence<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let mut starts = self.1;
        self.0.chars().try_for_each(|letter| {
            let shown = if starts { letter.to_ascii_uppercase() } else { letter };
            starts = letter == '.' || starts && letter == ' ';
            f.write_char(shown)
        })
    }
}
