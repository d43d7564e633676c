//! The games that are being written to disk. What cannot be written waits in memory, and follows when it can.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, Seek, SeekFrom, Write},
};

use anyhow::{Context, Result};

use super::{
    files,
    replays::{Claim, REPLAYS_KEPT, Replays, Resumed, open_to_add},
    saver::work_off,
};
use crate::{
    sim::World,
    source::replay::{Header, Packer, Piece, Stretch},
};

/// What has happened to a game.
pub(super) enum Note {
    Begin(Box<(Header, World)>),
    Resume(Box<Resumed>),
    Add(Box<Stretch>),
    /// Any copy of Halation may now continue it.
    Leave,
    /// It is over.
    Close,
}

pub(super) struct Recordings {
    folder: Replays,
    games: Vec<Recording>,
}

struct Recording {
    name: String,
    packer: Packer,
    unwritten: VecDeque<Piece>,
    /// The file that was last written, and its part number.
    file: Option<(File, u32)>,
    claim: Option<Claim>,
    state: State,
}

#[derive(PartialEq)]
enum State {
    InPlay,
    Left,
    Closed,
}

impl Recordings {
    pub(super) fn new(folder: Replays) -> Self {
        Self { folder, games: Vec::new() }
    }

    pub(super) fn save(&mut self, notes: Vec<(String, Note)>) -> Result<()> {
        let taken: Vec<_> = notes.into_iter().map(|(name, note)| self.take(name, note)).collect();
        let written: Vec<_> = self.games.iter_mut().map(|game| game.write(&self.folder)).collect();

        let mut has_failed = written.iter().map(Result::is_err);
        self.games.retain(|game| has_failed.next() == Some(true) || game.state == State::InPlay);
        // Where nothing can ever be written, memory must not fill up with finished games.
        let mut excess =
            self.games.iter().filter(|game| game.state == State::Closed).count().saturating_sub(REPLAYS_KEPT);
        self.games.retain(|game| {
            let goes = excess > 0 && game.state == State::Closed;
            excess -= usize::from(goes);
            !goes
        });
        taken.into_iter().chain(written).collect()
    }

    fn take(&mut self, name: String, note: Note) -> Result<()> {
        let game = self.games.iter_mut().rfind(|game| game.name == name);
        match (note, game) {
            (Note::Begin(start), _) => {
                let (packer, piece) = Packer::start(start.0, start.1)?;
                let unwritten = [piece].into();
                self.games.push(Recording { name, packer, unwritten, file: None, claim: None, state: State::InPlay });
            }
            (Note::Resume(resumed), _) => {
                let Resumed { packer, file, claim, .. } = *resumed;
                let claim = Some(claim);
                self.games.push(Recording { name, packer, unwritten: [].into(), file, claim, state: State::InPlay });
            }
            (Note::Add(stretch), Some(game)) => {
                let piece = game.packer.pack(*stretch)?;
                // While the disk refuses, memory holds no more than two files of a game.
                game.unwritten.retain(|older| older.part + 1 >= piece.part);
                game.unwritten.push_back(piece);
            }
            (Note::Leave, Some(game)) => game.state = State::Left,
            (Note::Close, Some(game)) => {
                // Even if its end cannot be written: continuing from earlier would replace its score.
                game.claim.take().into_iter().for_each(Claim::close);
                game.state = State::Closed;
                self.folder.prune(&name);
            }
            (_, None) => {}
        }
        Ok(())
    }
}

impl Recording {
    /// The file can be renamed or removed while the game goes on. All of it is still there to be read.
    fn put_back_if_gone(&mut self, folder: &Replays) -> Result<()> {
        let Some((file, part)) = &mut self.file else { return Ok(()) };
        let path = folder.make_path(&self.name, *part)?;
        if !path.exists() {
            files::write(&path, |copy| Ok(file.rewind().and_then(|()| io::copy(file, copy)).map(drop)?))?;
            *file = open_to_add(&path)?;
        }
        Ok(())
    }

    fn write(&mut self, folder: &Replays) -> Result<()> {
        if !self.claim.as_ref().is_some_and(Claim::is_in_place) && self.state != State::Closed {
            self.claim = Some(folder.claim_new(&self.name)?);
        }
        self.put_back_if_gone(folder)?;
        work_off(&mut self.unwritten, |piece| {
            let path = folder.make_path(&self.name, piece.part)?;
            let mut attempt = || {
                let (file, _) = match &mut self.file {
                    Some(open) if open.1 == piece.part => open,
                    other => other.insert((open_to_add(&path)?, piece.part)),
                };
                // This drops half a record, whether from a crash or from the last try.
                file.set_len(piece.offset)?;
                file.seek(SeekFrom::Start(piece.offset))?;
                file.write_all(&piece.bytes)?;
                file.sync_data()
            };
            attempt().with_context(|| format!("{}: cannot write it", path.display()))
        })
    }
}
