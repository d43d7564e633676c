//! Rules and sources, by the names that users give for them.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{files, load_replay};
use crate::{
    picture::SegmentList,
    rules::{BuiltIn, Mode, Rules},
    sim::seconds,
    source::{Playback, Scenario, Source},
};

/// Room for the most rocks that a world can hold.
const SCENARIO_LIMIT: u64 = 16 * files::MEGABYTE;
const SEGMENT_LIST_LIMIT: u64 = 256 * files::MEGABYTE;

/// Built-in rules by name, or a rule file.
pub fn find_mode(name: &Path) -> Result<Mode> {
    Ok(Mode::new(&files::stem(name), find_rules(&name.to_string_lossy(), Path::new(""))?))
}

/// Also returns the files that it is made from.
pub fn load_source(path: &Path) -> Result<(Box<dyn Source>, Vec<PathBuf>)> {
    let (name, mut inputs) = (path.to_string_lossy(), vec![path.to_owned()]);
    let source: Box<dyn Source> = match files::ending(path).as_str() {
        "toml" => {
            let scenario = Scenario::parse(&name, &files::read_text(path, SCENARIO_LIMIT)?, |rules| {
                inputs.push(files::folder_of(path).join(rules));
                find_rules(rules, files::folder_of(path))
            });
            Box::new(Playback::from(scenario?))
        }
        "replay" => {
            let replay = load_replay(path)?;
            if replay.cut_off {
                log::warn!("{name}: cut off after {:.1} s; playing up to there", seconds(replay.end()));
            }
            Box::new(Playback::from(replay))
        }
        "seg" => Box::new(SegmentList::parse(&name, &files::read_text(path, SEGMENT_LIST_LIMIT)?)?),
        _ => bail!("{name}: a source is a scenario (.toml), a replay (.replay) or a segment list (.seg)"),
    };
    Ok((source, inputs))
}

/// A file's name is relative to `folder`.
fn find_rules(name: &str, folder: &Path) -> Result<Rules> {
    let path = folder.join(name);
    match BuiltIn::named(name) {
        Ok(built_in) => Ok(built_in.rules()),
        Err(unknown) if !path.exists() && path.extension().is_none() => Err(unknown),
        Err(_) => Rules::parse(&path.to_string_lossy(), &files::read_text(&path, files::TOML_LIMIT)?),
    }
}
