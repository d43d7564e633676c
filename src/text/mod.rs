//! Text as people type it, and errors that name a line.

mod toml_file;

pub(crate) use toml_file::{Fault, TomlFile};

/// A help line with the nearest of `known`, or all of them if none is near.
pub(crate) fn suggest<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let likeness = |name: &str| strsim::jaro_winkler(unknown, name);
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) > 0.8 => format!("help: did you mean `{nearest}`?"),
        _ => format!("help: choose from {}", known.join(", ")),
    }
}

pub(crate) fn has_decimal_comma(text: &str) -> bool {
    let between_digits = |w: &[u8]| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit();
    text.as_bytes().windows(3).any(between_digits)
}
