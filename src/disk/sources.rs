//! Rules and sources, by the names that users give for them.

use std::path::Path;

use anyhow::{Result, bail};

use super::{
    Inputs, files, load_replay,
    sound_file::SoundFile,
    stream::{self, Stream},
    with_stack,
};
use crate::{
    picture::SegmentList,
    rules::{BuiltIn, Mode, Rules},
    sim::seconds,
    source::{Challenge, Drawing, Playback, Scenario, Scope, Source},
};

pub(super) const SOUND_ENDINGS: [&str; 4] = ["wav", "flac", "ogg", "mp3"];
/// Room for the most rocks that a world can hold.
const SCENARIO_LIMIT: u64 = 16 * files::MEGABYTE;
const SEGMENT_LIST_LIMIT: u64 = 256 * files::MEGABYTE;
const DRAWING_LIMIT: u64 = 32 * files::MEGABYTE;
/// usvg recurses for each group in a group, and for each clip on a clip.
const DRAWING_STACK: usize = 64 << 20;

/// Built-in rules by name, or a rule file.
pub fn find_mode(name: &Path) -> Result<Mode> {
    if let Some(mode) = Mode::named(&name.to_string_lossy()) {
        return Ok(mode.clone());
    }
    Ok(Mode::new(&files::stem(name), find_rules(&name.to_string_lossy(), Path::new(""))?))
}

/// A built-in challenge by name, or a challenge's file.
pub fn find_challenge(path: &Path) -> Result<Challenge> {
    match Challenge::position(&path.to_string_lossy()) {
        Ok(index) => Ok(Challenge::built_in(index).clone()),
        Err(unknown) if !path.exists() && path.extension().is_none() => Err(unknown),
        Err(_) => Challenge::new(&path.to_string_lossy(), load_scenario(path, &mut Inputs::default())?),
    }
}

fn load_scenario(path: &Path, inputs: &mut Inputs) -> Result<Scenario> {
    Scenario::parse(&path.to_string_lossy(), &files::read_text(path, SCENARIO_LIMIT)?, |rules| {
        inputs.note(&files::folder_of(path).join(rules));
        find_rules(rules, files::folder_of(path))
    })
}

/// Notes in `inputs` the files that it is made from. Of standard input it reads the pictures up to `until`, or with
/// nothing there shows them as they come.
pub fn load_source(path: &Path, until: Option<f64>, inputs: &mut Inputs) -> Result<Box<dyn Source>> {
    let name = path.to_string_lossy();
    if name == "-" {
        let Some(time) = until else { return Ok(Box::new(Stream::start(std::io::stdin()))) };
        return Ok(Box::new(stream::read_until(std::io::stdin(), time)?));
    }
    inputs.note(path);
    Ok(match files::ending(path).as_str() {
        "toml" => Box::new(Playback::from(load_scenario(path, inputs)?)),
        "replay" => {
            let replay = load_replay(path)?;
            if replay.cut_off {
                log::warn!("{name}: cut off after {:.1} s; playing up to there", seconds(replay.end()));
            }
            Box::new(Playback::from(replay))
        }
        "seg" => Box::new(SegmentList::parse(&name, &files::read_text(path, SEGMENT_LIST_LIMIT)?)?),
        "svg" => {
            let svg = files::read_text(path, DRAWING_LIMIT)?;
            Box::new(with_stack(DRAWING_STACK, || Drawing::parse(&name, &svg))?)
        }
        ending if SOUND_ENDINGS.contains(&ending) => Box::new(Scope::new(Box::new(SoundFile::open(path)?))),
        _ => bail!(
            "{name}: a source is a scenario (.toml), a replay (.replay), a segment list (.seg, or - for standard \
             input), a drawing (.svg) or a sound (.wav, .flac, .ogg or .mp3)"
        ),
    })
}

/// A file's name is relative to `folder`.
fn find_rules(name: &str, folder: &Path) -> Result<Rules> {
    let path = folder.join(name);
    match BuiltIn::named(name) {
        Ok(built_in) => Ok(built_in.rules()),
        Err(unknown) if name.is_empty() || !path.exists() && path.extension().is_none() => Err(unknown),
        Err(_) => Rules::parse(&path.to_string_lossy(), &files::read_text(&path, files::TOML_LIMIT)?),
    }
}
