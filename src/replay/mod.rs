//! A recorded game: its rules, every tick's commands, and a saved world every few seconds.

mod format;
mod recorder;

use std::{ops::Range, path::Path};

use anyhow::{Context, Result, ensure};
pub use format::{Header, Mark, MarkKind};
use format::{Reader, Stretch};
pub use recorder::Recorder;

use crate::{
    files,
    sim::{Command, Commands, MOST_SECONDS, World, ticks},
};

/// The largest file, in bytes.
const SIZE_LIMIT: u64 = 128 * files::MEGABYTE;

/// Rocks times ticks, which bounds the time that checking a replay takes. It is about 50 minutes of Swarm.
const WORK_LIMIT: usize = 1_000_000_000;

#[derive(Clone)]
pub struct Replay {
    pub header: Header,
    /// From the first saved world to the last, one entry a tick.
    pub commands: Vec<Commands>,
    pub marks: Vec<Mark>,
    /// Whether the file stops in the middle of a record.
    pub cut_off: bool,
    /// Each saved world's tick, and its record in `bytes`. They stay packed until they are needed.
    saves: Vec<(u32, Range<usize>)>,
    bytes: Vec<u8>,
}

impl Replay {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(files::read_bytes(path, SIZE_LIMIT)?).with_context(|| path.display().to_string())
    }

    /// Checks every record, so that nothing can go wrong later.
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        let mut reader = Reader::new(&bytes)?;
        let (header, _): (Header, _) = reader.record()?.context("cut off before its rules")?;
        header.rules.check().context("its rules are not valid")?;

        let (mut commands, mut marks, mut saves) = (Vec::new(), Vec::new(), Vec::new());
        let (mut work, mut rocks) = (0, 0);
        while let Some((stretch, record)) = reader.record::<Stretch>()? {
            let tick = stretch.world.tick;
            stretch.world.check(&header.rules).with_context(|| format!("damaged at tick {tick}"))?;
            ensure!(tick <= ticks(MOST_SECONDS), "longer than the limit of {MOST_SECONDS} seconds");
            commands.extend(stretch.commands.iter().map(|both| both.to_le_bytes().map(Command)));
            let in_order = saves.last().map_or(tick == 0, |&(before, _)| before < tick);
            let complete = commands.len() == tick as usize && stretch.commands.len() <= format::LONGEST_STRETCH;
            ensure!(in_order && complete, "damaged at tick {tick}: the commands do not lead to it");
            let before = std::mem::replace(&mut rocks, stretch.world.board.rocks.len() + stretch.world.shots.len());
            work += before.max(rocks).max(header.rules.waves.most.max(header.rules.waves.first) as usize)
                * stretch.commands.len();
            ensure!(work <= WORK_LIMIT, "past the limit of {WORK_LIMIT} rocks times ticks");
            marks.extend(stretch.marks.into_iter().take(stretch.commands.len()));
            saves.push((tick, record));
        }
        ensure!(!saves.is_empty(), "cut off before the game begins");
        let cut_off = !reader.is_finished();
        Ok(Self { header, commands, marks, cut_off, saves, bytes })
    }

    /// The last tick.
    pub fn end(&self) -> u32 {
        self.commands.len() as u32
    }

    /// The latest saved world at or before a tick.
    pub fn world_before(&self, tick: u32) -> World {
        let index = self.saves.partition_point(|save| save.0 <= tick) - 1;
        let stretch: Stretch = format::unpack(&self.bytes[self.saves[index].1.clone()]).expect("`parse` has read it").0;
        stretch.world
    }

    pub fn world_at(&self, tick: u32) -> Option<World> {
        self.saves.binary_search_by_key(&tick, |save| save.0).is_ok().then(|| self.world_before(tick))
    }

    /// The length in bytes of the file's whole records.
    fn whole_length(&self) -> usize {
        self.saves[self.saves.len() - 1].1.end
    }
}
