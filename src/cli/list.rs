//! `rules`, `challenges` and `looks`.

use std::io::Write;

use anyhow::Result;

use crate::{
    disk::Recipe,
    rules::{BUILT_IN, BuiltIn},
    source::{BUILT_IN_CHALLENGES, Challenge},
    tube::{BUILT_IN_LOOKS, built_in_look},
};

pub(super) fn rules(name: Option<&str>, out: &mut impl Write) -> Result<()> {
    let Some(name) = name else {
        return Ok(BUILT_IN.iter().try_for_each(|rules| writeln!(out, "{:15}{}", rules.name, rules.summary()))?);
    };
    let built_in = BuiltIn::named(name)?;
    Ok(write!(out, "# {}\n{}", built_in.summary(), built_in.rules().to_commented_toml())?)
}

pub(super) fn challenges(name: Option<&str>, out: &mut impl Write) -> Result<()> {
    let Some(name) = name else {
        let line = |(name, text): &(&str, &str)| writeln!(out, "{name:23}{}", summary(text));
        return Ok(BUILT_IN_CHALLENGES.iter().try_for_each(line)?);
    };
    Ok(write!(out, "{}", BUILT_IN_CHALLENGES[Challenge::position(name)?].1)?)
}

/// The comment on a file's first line.
fn summary(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim_start_matches("# ")
}

pub(super) fn looks(name: Option<&str>, out: &mut impl Write) -> Result<()> {
    let Some(name) = name else {
        return Ok(BUILT_IN_LOOKS.iter().try_for_each(|(name, text)| writeln!(out, "{name:9}{}", summary(text)))?);
    };
    writeln!(out, "# {}\n# A look may list only what it changes.", summary(built_in_look(name)?))?;
    for parameter in Recipe::of(name).load()?.parameters {
        let [least, most] = parameter.range;
        writeln!(out, "\n# {}\n{} = {}  # {least} to {most}", parameter.help, parameter.name, parameter.value)?;
    }
    Ok(())
}
