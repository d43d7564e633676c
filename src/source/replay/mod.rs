//! A recorded game: its rules, every tick's commands, and a saved world every few seconds.
//! A very long game is in several files, each of which is a replay by itself.

mod cost;
mod footage;
mod format;
mod recorder;

use std::{ops::Range, sync::Arc};

use super::{Progress, Tallies};
use crate::sim::{Command, Commands, World};
use anyhow::{Context, Result, ensure};
use cost::Cost;
use format::Reader;

pub(crate) use cost::SIZE_LIMIT;
pub use footage::Footage;
pub(crate) use format::Mark;
pub use format::{Header, MarkKind, Stretch};
pub(crate) use recorder::Piece;
pub use recorder::{Packer, Recorder};

/// 200 days, which leaves the world's clock as long again.
const LATEST_START: u32 = u32::MAX / 2;
/// An assist, a wave and two deaths.
const MOST_MARKS_A_TICK: usize = 4;

/// Its ticks count from its own first world, which in a later file of a game is not the world's tick 0.
#[derive(Clone)]
pub struct Replay {
    pub header: Header,
    /// From the first saved world to the last, one entry a tick.
    pub commands: Vec<Commands>,
    pub marks: Vec<Mark>,
    pub progress: Progress,
    /// As they were at its end.
    pub tallies: Tallies,
    /// Whether the file stops in the middle of a record.
    pub cut_off: bool,
    /// The tick of the first saved world, by the world's own count.
    pub first_tick: u32,
    /// Each saved world's tick, and its record in `bytes`. They stay packed until they are needed.
    saves: Vec<(u32, Range<usize>)>,
    bytes: Arc<Vec<u8>>,
    cost: Cost,
}

impl Replay {
    /// Checks every record, so that nothing can go wrong later.
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        let mut reader = Reader::new(&bytes)?;
        let header = read_header(&mut reader)?.context("cut off before its rules")?;
        let (mut commands, mut marks, mut saves) = (Vec::new(), Vec::new(), Vec::new());
        let (mut cost, mut first_tick) = (Cost::default(), None);
        let (mut progress, mut tallies) = (Progress::default(), Tallies::default());
        while let Some(record) = reader.next_record()? {
            let (stretch, unpacked) = read_stretch(&reader, &record, &header)?;
            cost.add(&stretch, record.end as u64, unpacked);
            cost.check()?;

            let (tick, first_tick) = (stretch.world.tick, *first_tick.get_or_insert(stretch.world.tick));
            ensure!(first_tick <= LATEST_START, "damaged at tick {tick}: no game lasts so long");
            commands.extend(stretch.commands.iter().map(|both| both.to_le_bytes().map(Command)));
            let moves_on = saves.is_empty() || (1..=format::LONGEST_STRETCH).contains(&stretch.commands.len());
            let adds_up = tick.checked_sub(first_tick) == Some(commands.len() as u32);
            ensure!(moves_on && adds_up, "damaged at tick {tick}: the commands do not lead to it");
            progress.note(&stretch.world);
            tallies = stretch.tallies.unwrap_or(tallies);
            let own_marks = stretch.marks.into_iter().take(stretch.commands.len() + MOST_MARKS_A_TICK);
            marks.extend(own_marks.map(|mark| Mark { tick: mark.tick.saturating_sub(first_tick), ..mark }));
            saves.push((commands.len() as u32, record));
        }
        let (first_tick, cut_off) = (first_tick.context("cut off before the game begins")?, !reader.is_finished());
        Ok(Self { header, commands, marks, progress, tallies, cut_off, first_tick, saves, bytes: bytes.into(), cost })
    }

    /// A file's header and its last world, without unpacking the rest. Nothing, if it has no world yet.
    pub(crate) fn parse_ending(bytes: &[u8]) -> Result<Option<(Header, World)>> {
        if format::preamble().starts_with(bytes) {
            return Ok(None);
        }
        let mut reader = Reader::new(bytes)?;
        let (header, mut last) = (read_header(&mut reader)?, None);
        while let Some(record) = reader.next_record()? {
            last = Some(record);
        }
        let Some((header, last)) = header.zip(last) else { return Ok(None) };
        let world = read_stretch(&reader, &last, &header)?.0.world;
        Ok(Some((header, world)))
    }

    /// As they are in its file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The last tick.
    pub fn end(&self) -> u32 {
        self.commands.len() as u32
    }

    /// The latest saved world at or before a tick.
    pub(crate) fn world_before(&self, tick: u32) -> World {
        let index = self.saves.partition_point(|save| save.0 <= tick) - 1;
        let stretch: Stretch = format::unpack(&self.bytes[self.saves[index].1.clone()]).expect("`parse` has read it").0;
        stretch.world
    }

    pub fn world_at(&self, tick: u32) -> Option<World> {
        self.saves.binary_search_by_key(&tick, |save| save.0).is_ok().then(|| self.world_before(tick))
    }
}

fn read_header(reader: &mut Reader) -> Result<Option<Header>> {
    let Some(record) = reader.next_record()? else { return Ok(None) };
    let (header, _): (Header, _) = reader.unpack(&record)?;
    header.rules.check().context("its rules are not valid")?;
    Ok(Some(header))
}

/// Also returns the size that it unpacked to.
fn read_stretch(reader: &Reader, record: &Range<usize>, header: &Header) -> Result<(Stretch, u64)> {
    let (stretch, unpacked): (Stretch, _) = reader.unpack(record)?;
    stretch.world.check(&header.rules).with_context(|| format!("damaged at tick {}", stretch.world.tick))?;
    Ok((stretch, unpacked))
}
