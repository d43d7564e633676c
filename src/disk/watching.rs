//! The replay that is being watched: where its next part would be, and the check that it follows from its commands.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    thread,
};

use anyhow::Result;

use super::{load_replay, part_path, replay_files::first_path_and_part};
use crate::source::{Playback, replay::Replay};

#[derive(Default)]
pub(super) struct Watching {
    next_part: Option<PathBuf>,
    /// The first tick that differs, if any does. The check stops when this goes.
    verdict: Arc<OnceLock<Option<u32>>>,
}

impl Watching {
    pub(super) fn open(&mut self, path: &Path) -> Result<Replay> {
        load_replay(path).inspect(|replay| self.begin(path, replay))
    }

    /// Nothing, unless there is a next part and it starts from the world with this checksum.
    pub(super) fn open_next_part(&mut self, checksum: u64) -> Option<Replay> {
        let path = self.next_part.clone()?;
        let next = load_replay(&path).ok().filter(|next| next.world_before(0).checksum() == checksum);
        next.inspect(|replay| self.begin(&path, replay))
    }

    /// Once, when the check has ended.
    pub(super) fn take_verdict(&mut self) -> Option<Option<u32>> {
        self.verdict.get().copied().inspect(|_| self.verdict = Arc::default())
    }

    fn begin(&mut self, path: &Path, replay: &Replay) {
        let (first, part) = first_path_and_part(path);
        *self = Self { next_part: Some(part_path(&first, part + 1)), ..Self::default() };
        let (replay, verdict) = (replay.clone(), Arc::downgrade(&self.verdict));
        // Checking a long game takes a moment, and watching need not wait for it.
        thread::spawn(move || {
            let mut playback = Playback::from(replay);
            while playback.tick() < playback.end() && playback.first_difference.is_none() && verdict.strong_count() > 0
            {
                playback.step();
            }
            _ = verdict.upgrade().map(|verdict| verdict.set(playback.first_difference));
        });
    }
}
