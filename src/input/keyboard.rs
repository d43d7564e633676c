//! What a control is called on the screen.

use std::collections::BTreeMap;

#[derive(Default)]
pub struct Keyboard {
    /// What is printed on each key, as far as it has been pressed: nothing else tells.
    labels: BTreeMap<String, char>,
}

impl Keyboard {
    pub(crate) fn learn(&mut self, name: &str, typed: Option<char>) {
        let printed = typed.filter(|typed| typed.is_ascii_graphic() && !name.starts_with("Numpad"));
        self.labels.extend(printed.map(|printed| (name.into(), printed)));
    }

    pub fn label(&self, control: &str) -> String {
        let bare =
            ["Key", "Digit", "Arrow", "Pad"].iter().find_map(|prefix| control.strip_prefix(prefix)).unwrap_or(control);
        if let Some(printed) = self.labels.get(control) {
            return printed.to_ascii_uppercase().into();
        }
        let bare = match bare {
            "South" => "A (SOUTH)",
            "East" => "B (EAST)",
            "West" => "X (WEST)",
            "North" => "Y (NORTH)",
            other => other,
        };
        let mut label = String::new();
        for (before, letter) in " ".chars().chain(bare.chars()).zip(bare.chars()) {
            label.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
            label.push(letter.to_ascii_uppercase());
        }
        label
    }
}
