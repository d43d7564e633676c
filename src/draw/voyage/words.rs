//! A rule file's names, as the screen shows them.

use std::fmt::{Display, Formatter, Result, Write};

use crate::{
    rules::Rules,
    sim::{Build, Card, Killer, Owner},
};

/// In capitals, with spaces between its words. It allocates nothing.
pub(crate) struct Name<'a>(pub &'a str);

impl Display for Name<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        self.0
            .chars()
            .try_for_each(|letter| f.write_char(if letter == '_' { ' ' } else { letter.to_ascii_uppercase() }))
    }
}

/// What a ship carries.
pub(crate) fn build_in_words(build: &Build, rules: &Rules) -> String {
    let words = build.carried().map(|(card, rank)| match card {
        Card::Weapon(_) => card.name(rules).into(),
        Card::Upgrade(_) => format!("{} {rank}", card.name(rules)),
    });
    Name(&Vec::from_iter(words).join(", ")).to_string()
}

/// As it follows "lost to".
pub(crate) fn killer_in_words(killer: Killer, rules: &Rules) -> String {
    let words = match killer {
        Killer::Enemy(kind) if rules.enemies.has(kind) => {
            let name = Name(rules.enemies.name(kind)).to_string();
            let article = if rules.enemies[kind].is_boss() {
                "THE"
            } else if name.starts_with(['A', 'E', 'I', 'O', 'U']) {
                "AN"
            } else {
                "A"
            };
            return format!("{article} {name}");
        }
        Killer::Enemy(_) => "AN ENEMY",
        Killer::Rock => "A ROCK",
        Killer::Saucer => "A SAUCER",
        Killer::Shot(Owner::Saucer) => "A SAUCER'S SHOT",
        Killer::Shot(Owner::Gunner) => "A GUNNER'S SHOT",
        Killer::Shot(Owner::Enemy) => "AN ENEMY'S SHOT",
        Killer::Shot(Owner::Player(_)) => "FRIENDLY FIRE",
        Killer::Hyperspace => "HYPERSPACE",
        Killer::Star => "THE STAR",
        Killer::Dart => "A DART",
    };
    words.into()
}
