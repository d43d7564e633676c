//! Text as people type it, and errors that name a line.

mod toml_file;

pub(crate) use toml_file::{Fault, TomlFile};

/// A help line with the nearest of `known`, or all of them if none is near.
pub(crate) fn suggest<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match nearest(unknown, known.iter().copied()) {
        Some(nearest) => format!("help: did you mean `{nearest}`?"),
        None => format!("help: choose from {}", known.join(", ")),
    }
}

/// The one of `known` that is most like `unknown`, if any is near.
pub(crate) fn nearest<'a>(unknown: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |name: &str| strsim::jaro_winkler(unknown, name);
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|nearest| likeness(nearest) > 0.8)
}

pub(crate) fn has_decimal_comma(text: &str) -> bool {
    let between_digits = |w: &[u8]| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit();
    text.as_bytes().windows(3).any(between_digits)
}
