//! What a replay costs to open and to check. The reader refuses a file that costs too much, and the recorder keeps
//! the same count, so that it can begin another file in time.

use anyhow::{Result, ensure};

use super::format::{MEGABYTE, RECORD_LIMIT, Stretch};
use crate::sim::{MOST_SECONDS, World, ticks};

/// The largest file that is read, in bytes.
pub(crate) const SIZE_LIMIT: u64 = 512 * MEGABYTE;
/// The recorder stops well short of that, since a file is read whole.
const FULL_SIZE: u64 = 128 * MEGABYTE;
const MOST_RECORDS: u64 = 100_000;

/// What any file may cost, and what each of its bytes adds. A real game is large in proportion to its cost, so these
/// stop only a small file that is made to be slow. Swarm unpacks to 3 bytes a byte, and has a work of 14.
const UNPACKED_LIMIT: [u64; 2] = [320 * MEGABYTE, 16];
const WORK_LIMIT: [u64; 2] = [1_000_000_000, 100];

#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    /// In the file.
    pub bytes: u64,
    unpacked: u64,
    records: u64,
    ticks: u64,
    /// Rocks and shots, times ticks.
    work: u64,
    /// Rocks and shots in the last saved world.
    bodies: u64,
}

impl Cost {
    pub(super) fn full() -> Self {
        Self { bytes: FULL_SIZE, ..Self::default() }
    }

    /// Counts a record, after which the file is `bytes` long.
    pub(super) fn add(&mut self, stretch: &Stretch, bytes: u64, unpacked: u64) {
        let (ticks, bodies) = (stretch.commands.len() as u64, bodies_in(&stretch.world));
        *self = Self {
            bytes,
            unpacked: self.unpacked + unpacked,
            records: self.records + 1,
            ticks: self.ticks + ticks,
            work: self.work + ticks * bodies.max(self.bodies),
            bodies,
        };
    }

    pub(super) fn check(&self) -> Result<()> {
        let [unpacked, work] = [UNPACKED_LIMIT, WORK_LIMIT].map(|[base, each]| base + each * self.bytes);
        ensure!(self.unpacked <= unpacked, "it unpacks to more than the limit of {} MB", unpacked / MEGABYTE);
        ensure!(self.work <= work, "past the limit of {work} rocks times ticks");
        ensure!(self.records <= MOST_RECORDS, "past the limit of {MOST_RECORDS} records");
        ensure!(self.ticks <= ticks(MOST_SECONDS).into(), "longer than the limit of {MOST_SECONDS} seconds");
        Ok(())
    }

    /// Whether a record of these many ticks could take the file past a limit.
    pub(super) fn is_full_for(&self, ticks: usize) -> bool {
        let worst = Self {
            unpacked: self.unpacked + RECORD_LIMIT,
            records: self.records + 1,
            ticks: self.ticks + ticks as u64,
            work: self.work + (ticks * (World::MOST_ROCKS + World::MOST_SHOTS)) as u64,
            ..*self
        };
        self.bytes >= FULL_SIZE || worst.check().is_err()
    }
}

fn bodies_in(world: &World) -> u64 {
    // An outline or an enemy is many times the work of a circle.
    (world.board.rocks.len()
        + world.swarm.darts.len()
        + world.shots.len()
        + 8 * (world.voyage.rocks.len() + world.voyage.enemies.len())) as u64
}
