//! What a scenario lists to arrive after its start.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{CutRock, Event, Rock, Voyage, World, ticks};
use crate::rules::{RowIndex, Rules};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Later {
    pub tick: u32,
    pub thing: Latecomer,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Latecomer {
    Rock(Rock),
    CutRock(Box<CutRock>),
    Enemy { kind: RowIndex, position: Vec2, velocity: Option<Vec2> },
}

impl Later {
    pub const MOST: usize = 2000;
}

impl World {
    /// Puts a thing on the field, where it shows for `warning` ticks before it can kill. Returns whether there was room.
    pub(crate) fn bring(&mut self, rules: &Rules, thing: Latecomer, warning: u32) -> bool {
        match thing {
            Latecomer::Rock(rock) if self.board.rocks.len() < Self::MOST_ROCKS => self.board.rocks.push(rock),
            Latecomer::CutRock(rock) if self.voyage.rocks.len() < Voyage::MOST_ROCKS => {
                let id = self.voyage.next_id();
                self.voyage.rocks.push(CutRock { id, arriving: warning, ..*rock });
            }
            Latecomer::Enemy { kind, position, velocity } => {
                let Some(index) = self.add_enemy(rules, kind, position, warning) else { return false };
                velocity.into_iter().for_each(|velocity| self.voyage.enemies[index].velocity = velocity);
            }
            Latecomer::Rock(_) | Latecomer::CutRock(_) => return false,
        }
        true
    }

    /// The list has the soonest last.
    pub(super) fn bring_latecomers(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        while let Some(Later { thing, .. }) = self.later.pop_if(|it| it.tick <= self.tick && !self.game_over) {
            if let Latecomer::Enemy { kind, position, .. } = thing {
                events.push(Event::EnemyArrived { kind, position, is_new: false });
            }
            self.bring(rules, thing, ticks(rules.voyage.warning));
        }
    }
}
