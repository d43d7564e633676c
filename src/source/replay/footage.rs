//! The latest part of a game in play, kept in memory so that it can become a replay with no disk.

use std::collections::VecDeque;

use anyhow::Result;

use super::{Header, Packer, Replay, Stretch};
use crate::sim::World;

pub struct Footage {
    start: World,
    stretches: VecDeque<Stretch>,
    /// It keeps at least this many ticks.
    length: u32,
}

impl Footage {
    pub fn new(start: World, length: u32) -> Self {
        Self { start, stretches: VecDeque::new(), length }
    }

    pub fn add(&mut self, stretch: Stretch) {
        let now = stretch.world.tick;
        self.stretches.push_back(stretch);
        while let Some(old) = self.stretches.pop_front_if(|first| now - first.world.tick >= self.length) {
            self.start = old.world;
        }
    }

    pub fn to_replay(&self, header: &Header) -> Result<Replay> {
        let (mut packer, mut file) = Packer::start(header.clone(), self.start.clone())?;
        for stretch in &self.stretches {
            file.bytes.extend(packer.pack(stretch.clone())?.bytes);
        }
        Replay::parse(file.bytes)
    }
}
