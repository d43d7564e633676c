//! A game of stages: rocks that are cut, enemies, ore, and ships that are built from cards.

mod arms;
mod arrivals;
mod bars;
mod blast;
mod boss;
mod build;
mod cards;
mod check;
mod cut;
mod cutting;
mod dash;
mod enemy;
mod habits;
mod light;
mod ore;
mod outline;
mod rock;
mod shots;
mod stage;
mod star;
mod strikes;

use bars::Bar;
pub(crate) use blast::Blast;
pub use build::{Build, Card};
pub(crate) use cards::CARD_PAUSE;
pub use cut::Cut;
pub use enemy::Enemy;
use glam::Vec2;
pub use ore::Ore;
pub use outline::{Corner, Outline};
pub use rock::CutRock;
use serde::{Deserialize, Serialize};
pub use shots::Punch;
pub use stage::Leg;
pub(crate) use stage::{COLLAPSE, SWEEP_SPEED, THROES};
pub(crate) use star::STAR_RADIUS;
pub(super) use strikes::PlacedBar;

use super::{Event, MOST_PLAYERS, World};
use crate::rules::{RowIndex, Rules, SectorRow};

/// Room for the bars of a boss and a field full of serpents.
const MOST_BARS: usize = 4096;

/// Tells a rock or enemy from every other.
pub(crate) type Id = u32;

/// The part of a world that only a game of stages has. In any other it stays as it starts, and is not stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Voyage {
    /// Where the star and the radar are. All that arrives is placed from here.
    pub centre: Vec2,
    /// The run's. Each stage and each deal of cards draws afresh from it, so they do not depend on how the last was played.
    pub seed: u64,
    pub stage: RowIndex,
    pub leg: Leg,
    /// Ticks since the leg began.
    pub since: u32,
    pub won: bool,
    pub rocks: Vec<CutRock>,
    pub enemies: Vec<Enemy>,
    pub ore: Vec<Ore>,
    pub blasts: Vec<Blast>,
    pub builds: [Build; MOST_PLAYERS],
    /// The kinds of enemy that have arrived so far.
    pub met: Vec<RowIndex>,
    last_id: Id,
}

impl Voyage {
    pub const MOST_ROCKS: usize = 160;
    pub const MOST_ENEMIES: usize = 120;
    pub const MOST_ORE: usize = 200;
    pub const MOST_BLASTS: usize = 64;
    /// The players' and the enemies' together.
    pub const MOST_SHOTS: usize = 600;

    pub(super) fn is_unused(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn make_room(&mut self) {
        self.rocks.reserve(Self::MOST_ROCKS);
        self.enemies.reserve(Self::MOST_ENEMIES);
        self.ore.reserve(Self::MOST_ORE);
        self.blasts.reserve(Self::MOST_BLASTS);
        self.met.reserve(RowIndex::MAX.into());
    }

    /// Never 0.
    pub(crate) fn next_id(&mut self) -> Id {
        self.last_id = self.last_id.wrapping_add(1).max(1);
        self.last_id
    }
}

impl World {
    /// What comes before anything moves.
    pub(super) fn steer_voyage(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        if !rules.has_stages() {
            return;
        }
        self.work_upgrades(rules);
        self.steer_enemies(rules, events);
        self.steer_shots(rules);
        self.pull_towards_star(rules);
    }

    /// What comes after the ships and shots have moved.
    pub(super) fn settle_voyage(&mut self, rules: &Rules, bars: &mut Vec<PlacedBar>, events: &mut Vec<Event>) {
        if !rules.has_stages() {
            return;
        }
        bars.reserve(MOST_BARS.saturating_sub(bars.len()));
        self.move_enemies();
        // A shell goes where its boss has just gone.
        self.move_rocks();
        self.finish_arrivals(rules);
        self.resolve_strikes(rules, bars, events);
        self.set_off_blasts(rules, events);
        self.feed_star(rules, events);
        self.bury_enemies(rules, events);
        self.gather_ore(rules, events);
    }

    pub(crate) fn sector<'a>(&self, rules: &'a Rules) -> Option<&'a SectorRow> {
        rules.sector(self.board.wave).map(|(_, sector)| sector)
    }

    /// How many things there are to shoot at.
    pub fn targets(&self, rules: &Rules) -> usize {
        self.voyage.rocks.len() + self.voyage.enemies.iter().filter(|it| rules.enemies[it.kind].is_solid()).count()
    }
}
