//! `rules`, `challenges`, `looks` and `effects`.

use std::io::Write;

use anyhow::Result;

use crate::{
    disk::{Folders, Recipe},
    rules::{BUILT_IN, BuiltIn},
    source::{BUILT_IN_CHALLENGES, Challenge},
    tube::{BUILT_IN_LOOKS, BuiltInEffect, GALLERY, built_in_look},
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
    let folders = Folders::of_this_user();
    let Some(name) = name else {
        BUILT_IN_LOOKS.iter().try_for_each(|(name, text)| writeln!(out, "{name:9}{}", summary(text)))?;
        let line = |name: &String| Ok(writeln!(out, "{name:8} Saved as {}", folders.find_look(name)?)?);
        return folders.saved_looks().iter().try_for_each(line);
    };
    let look = folders.find_look(name)?;
    let Ok(text) = built_in_look(&look) else { return Ok(write!(out, "{}", Recipe::of(&look).look_text()?)?) };
    writeln!(out, "# {}\n# A look may list only what it changes.", summary(text))?;
    for parameter in Recipe::of(name).load()?.parameters {
        let [least, most] = parameter.range;
        writeln!(out, "\n# {}\n{} = {}  # {least} to {most}", parameter.help, parameter.name, parameter.value)?;
    }
    Ok(())
}

pub(super) fn effects(name: Option<&str>, out: &mut impl Write) -> Result<()> {
    let Some(name) = name else {
        return Ok(GALLERY.iter().try_for_each(|effect| writeln!(out, "{:14}{}", effect.name, effect.summary()))?);
    };
    let effect = BuiltInEffect::named(name)?;
    if let [_, (picture, _), ..] = effect.files {
        log::warn!("it also needs {picture}: `halation studio DIR --from {name}` writes both");
    }
    Ok(write!(out, "{}", effect.text())?)
}
