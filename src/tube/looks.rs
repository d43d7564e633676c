//! The built-in looks, as text.

use anyhow::{Context, Result};

use crate::text::suggest;

macro_rules! embed {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../assets/looks/", $name, ".toml")))),+] };
}

/// Each built-in look's name and text.
pub const BUILT_IN_LOOKS: [(&str, &str); 7] =
    embed!("cabinet", "camera", "scope", "radar", "colour", "clean", "scanner");
pub(crate) const DEFAULT_LOOK: &str = BUILT_IN_LOOKS[0].0;

pub(crate) fn built_in_look(name: &str) -> Result<&'static str> {
    let found = BUILT_IN_LOOKS.iter().find(|look| look.0.eq_ignore_ascii_case(name));
    found.map(|look| look.1).with_context(|| {
        format!("no built-in look is called `{name}`\n{}", suggest(name, BUILT_IN_LOOKS.map(|look| look.0)))
    })
}
