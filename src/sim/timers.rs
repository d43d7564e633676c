//! The ticks that each kind of pickup has left to work for one player.

use std::{
    collections::BTreeMap,
    ops::{Index, IndexMut},
};

use serde::{Deserialize, Serialize};

use crate::rules::PickupKind;

/// It is stored by the kinds' names, so a new kind changes no stored world.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "BTreeMap<PickupKind, u32>", into = "BTreeMap<PickupKind, u32>")]
pub struct Timers([u32; PickupKind::ALL.len()]);

impl Timers {
    /// Format 1 of replays has these two, even at 0.
    pub(super) const ALWAYS_STORED: [PickupKind; 2] = [PickupKind::Shield, PickupKind::DoubleShot];

    /// Those that have not run out.
    pub(crate) fn running(&self) -> impl Iterator<Item = (PickupKind, u32)> {
        PickupKind::ALL.iter().map(|&kind| (kind, self[kind])).filter(|timer| timer.1 > 0)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut u32> {
        self.0.iter_mut()
    }
}

impl Index<PickupKind> for Timers {
    type Output = u32;

    fn index(&self, kind: PickupKind) -> &u32 {
        &self.0[kind as usize]
    }
}

impl IndexMut<PickupKind> for Timers {
    fn index_mut(&mut self, kind: PickupKind) -> &mut u32 {
        &mut self.0[kind as usize]
    }
}

impl From<BTreeMap<PickupKind, u32>> for Timers {
    fn from(stored: BTreeMap<PickupKind, u32>) -> Self {
        let mut timers = Self::default();
        stored.into_iter().for_each(|(kind, left)| timers[kind] = left);
        timers
    }
}

impl From<Timers> for BTreeMap<PickupKind, u32> {
    fn from(timers: Timers) -> Self {
        Timers::ALWAYS_STORED.map(|kind| (kind, 0)).into_iter().chain(timers.running()).collect()
    }
}
