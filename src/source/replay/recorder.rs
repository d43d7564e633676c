//! Recording, in two steps: a [`Recorder`] gathers ticks into stretches, which is quick enough for a frame, and a
//! [`Packer`] turns those into the bytes of one file or more.

use anyhow::Result;

use super::{
    Header, Mark, MarkKind, Replay,
    cost::Cost,
    format::{self, Stretch},
};
use crate::{
    sim::{Commands, Event, TICKS_PER_SECOND, World},
    source::Game,
};

const TICKS_BETWEEN_SAVES: u32 = 3 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Recorder {
    commands: Vec<u16>,
    marks: Vec<Mark>,
}

impl Recorder {
    /// Notes the commands that have just been played. Every few seconds that completes a stretch.
    pub fn record(&mut self, commands: Commands, game: &Game) -> Option<Stretch> {
        self.commands.push(u16::from_le_bytes(commands.map(|command| command.0)));
        let world = &game.world;
        for event in game.events() {
            match event {
                Event::ShipDestroyed { .. } => self.mark(MarkKind::Death, world),
                Event::WaveStarted => self.mark(MarkKind::Wave, world),
                _ => {}
            }
        }
        if world.tick.is_multiple_of(TICKS_BETWEEN_SAVES) { self.end_stretch(world) } else { None }
    }

    pub fn mark(&mut self, kind: MarkKind, world: &World) {
        self.marks.push(Mark { tick: world.tick, kind });
    }

    /// The stretch up to now, if the world has moved on since the last.
    pub fn end_stretch(&mut self, world: &World) -> Option<Stretch> {
        (!self.commands.is_empty()).then(|| Stretch {
            commands: std::mem::replace(&mut self.commands, Vec::with_capacity(TICKS_BETWEEN_SAVES as usize)),
            marks: std::mem::take(&mut self.marks),
            world: world.clone(),
            tallies: None,
        })
    }
}

/// Bytes for a game's file number `part`, which counts from 1.
pub struct Piece {
    pub part: u32,
    /// Where in the file they go.
    pub offset: u64,
    pub bytes: Vec<u8>,
}

pub struct Packer {
    header: Header,
    part: u32,
    cost: Cost,
    /// What the next file would start from: the latest world, and whether there has been an assist.
    latest: World,
    assist: Option<Mark>,
}

impl Packer {
    /// Also returns the start of the first file.
    pub fn start(header: Header, world: World) -> Result<(Self, Piece)> {
        let mut packer = Self::after(header, world, 0);
        let piece = packer.begin_file()?;
        Ok((packer, piece))
    }

    /// Leaves the game's file number `part` alone, and begins the next one when there is something to add.
    pub fn after(header: Header, world: World, part: u32) -> Self {
        Self { header, part, cost: Cost::full(), latest: world, assist: None }
    }

    /// Adds nothing more to the file that it has.
    pub(crate) fn leaving_this_file(self) -> Self {
        Self { cost: Cost::full(), ..self }
    }

    pub(crate) fn has_assist(&self) -> bool {
        self.assist.is_some()
    }

    /// Carries on after the last whole record of `replay`, which is the game's file number `part`.
    pub(crate) fn resume(replay: &Replay, part: u32) -> Self {
        let (header, latest) = (replay.header.clone(), replay.world_before(replay.end()));
        Self { header, part, cost: replay.cost, latest, assist: first_assist(&replay.marks) }
    }

    pub fn pack(&mut self, stretch: Stretch) -> Result<Piece> {
        let mut piece = match self.cost.is_full_for(stretch.commands.len()) {
            true => self.begin_file()?,
            false => Piece { part: self.part, offset: self.cost.bytes, bytes: Vec::new() },
        };
        self.append(&stretch, &mut piece)?;
        (self.assist, self.latest) = (self.assist.or(first_assist(&stretch.marks)), stretch.world);
        Ok(piece)
    }

    fn begin_file(&mut self) -> Result<Piece> {
        (self.part, self.cost) = (self.part + 1, Cost::default());
        let bytes = [format::preamble(), format::pack(&self.header)?.0].concat();
        let mut piece = Piece { part: self.part, offset: 0, bytes };
        let start = Stretch {
            commands: Vec::new(),
            marks: Vec::from_iter(self.assist),
            world: self.latest.clone(),
            tallies: None,
        };
        self.append(&start, &mut piece)?;
        Ok(piece)
    }

    fn append(&mut self, stretch: &Stretch, piece: &mut Piece) -> Result<()> {
        let (record, unpacked) = format::pack(stretch)?;
        piece.bytes.extend(record);
        self.cost.add(stretch, piece.offset + piece.bytes.len() as u64, unpacked);
        Ok(())
    }
}

fn first_assist(marks: &[Mark]) -> Option<Mark> {
    marks.iter().find(|mark| mark.kind == MarkKind::Assist).copied()
}
