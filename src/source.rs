//! Anything that has a picture at each moment.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::{
    draw::Comfort,
    files,
    playback::Playback,
    replay::Replay,
    scenario::Scenario,
    segment::{Picture, SegmentList},
    sim::{seconds, ticks},
};

pub enum Source {
    Game(Box<Playback>),
    Drawing(SegmentList),
}

impl Source {
    pub fn load(path: &Path) -> Result<Self> {
        Ok(match files::ending(path).as_str() {
            "toml" => Self::Game(Box::new(Scenario::load(path)?.into())),
            "replay" => {
                let replay = Replay::load(path)?;
                if replay.cut_off {
                    log::warn!("{}: cut off after {:.1} s; playing up to there", path.display(), seconds(replay.end()));
                }
                Self::Game(Box::new(replay.into()))
            }
            "seg" => Self::Drawing(SegmentList::load(path)?),
            _ => {
                bail!("{}: a source is a scenario (.toml), a replay (.replay) or a segment list (.seg)", path.display())
            }
        })
    }

    /// In seconds.
    pub fn end(&self) -> f64 {
        match self {
            Self::Game(playback) => seconds(playback.end()),
            Self::Drawing(list) => list.end(),
        }
    }

    /// The moment that a user means by `time`: the end if there is none, and in a game the nearest tick.
    pub fn moment(&self, time: Option<f64>) -> f64 {
        match (self, time) {
            (_, None) => self.end(),
            (Self::Game(playback), Some(time)) if playback.replay().is_some() && ticks(time) > playback.end() => {
                log::warn!("the replay ends at {:.2} s", self.end());
                self.end()
            }
            (Self::Game(_), Some(time)) => seconds(ticks(time)),
            (Self::Drawing(_), Some(time)) => time,
        }
    }

    pub fn rule_file(&self) -> Option<&PathBuf> {
        match self {
            Self::Game(playback) => playback.rule_file(),
            Self::Drawing(_) => None,
        }
    }

    /// The look that its rules ask for.
    pub fn look(&self) -> Option<&str> {
        match self {
            Self::Game(playback) => Some(&playback.game.rules.feel.look),
            Self::Drawing(_) => None,
        }
    }

    pub fn draw(&mut self, time: f64, picture: &mut Picture) {
        match self {
            Self::Game(playback) => playback.draw(time, Comfort::default(), picture),
            Self::Drawing(list) => list.draw(time, picture),
        }
    }
}
