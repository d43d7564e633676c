//! Which keys are down, and what a control is called on the screen.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Keyboard {
    pub down: BTreeSet<String>,
    /// What is printed on each key, as far as it has been pressed: nothing else tells.
    labels: BTreeMap<String, char>,
}

impl Keyboard {
    /// Returns false for a key that is already down, and so is only repeating.
    pub fn press(&mut self, name: &str, typed: Option<char>) -> bool {
        let printed = typed.filter(|typed| typed.is_ascii_graphic() && !name.starts_with("Numpad"));
        self.labels.extend(printed.map(|printed| (name.into(), printed)));
        self.down.insert(name.into())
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
