//! Writes a replay as the game goes, on a thread of its own so that no frame waits for the disk.

use std::{
    fs::File,
    io::{Seek, SeekFrom, Write},
    sync::mpsc::{self, SyncSender},
    thread::{self, JoinHandle},
};

use anyhow::{Result, anyhow};

use super::{
    Header, Mark, MarkKind, Replay,
    format::{self, Stretch},
};
use crate::sim::{Commands, Event, TICKS_PER_SECOND, World};

const TICKS_BETWEEN_SAVES: u32 = 3 * TICKS_PER_SECOND;

pub struct Recorder {
    commands: Vec<u16>,
    marks: Vec<Mark>,
    stretches: SyncSender<Stretch>,
    writer: JoinHandle<Result<()>>,
}

impl Recorder {
    /// Begins a replay in an empty file.
    pub fn start(file: File, header: Header, world: &World) -> Self {
        let mut recorder =
            Self::spawn(file, move |file| Ok(file.write_all(&[format::preamble(), format::pack(&header)?].concat())?));
        recorder.send(world);
        recorder
    }

    /// Carries on from the last whole record of `replay`, which was read from `file`.
    pub fn resume(file: File, replay: &Replay) -> Self {
        let length = replay.whole_length() as u64;
        Self::spawn(file, move |file| {
            file.set_len(length)?;
            file.seek(SeekFrom::Start(length))?;
            Ok(())
        })
    }

    /// Notes the commands that have just led to `world`.
    pub fn record(&mut self, commands: Commands, world: &World) {
        self.commands.push(u16::from_le_bytes(commands.map(|command| command.0)));
        for event in world.events() {
            match event {
                Event::ShipDestroyed { .. } => self.mark(MarkKind::Death, world),
                Event::WaveStarted => self.mark(MarkKind::Wave, world),
                _ => {}
            }
        }
        if world.tick.is_multiple_of(TICKS_BETWEEN_SAVES) {
            self.save(world);
        }
    }

    pub fn mark(&mut self, kind: MarkKind, world: &World) {
        self.marks.push(Mark { tick: world.tick, kind });
    }

    /// Saves the world now, if it has moved on since the last save.
    pub fn save(&mut self, world: &World) {
        if !self.commands.is_empty() {
            self.send(world);
        }
    }

    pub fn finish(mut self, world: &World) -> Result<()> {
        self.save(world);
        drop(self.stretches);
        self.writer.join().map_err(|_| anyhow!("the replay's writer stopped"))?
    }

    fn send(&mut self, world: &World) {
        let commands = std::mem::replace(&mut self.commands, Vec::with_capacity(TICKS_BETWEEN_SAVES as usize));
        // If the writer has gone, `finish` has the reason.
        _ = self.stretches.send(Stretch { commands, marks: std::mem::take(&mut self.marks), world: world.clone() });
    }

    fn spawn(mut file: File, begin: impl FnOnce(&mut File) -> Result<()> + Send + 'static) -> Self {
        // Play would have to run a minute ahead of the disk to fill this.
        let (stretches, inbox) = mpsc::sync_channel::<Stretch>(20);
        let writer = thread::spawn(move || {
            begin(&mut file)?;
            inbox.iter().try_for_each(|stretch| anyhow::Ok(file.write_all(&format::pack(&stretch)?)?))
        });
        Self { commands: Vec::new(), marks: Vec::new(), stretches, writer }
    }
}
