//! Pilots: a world in, a command out.

mod planner;
mod reflexes;
mod sight;

use glam::Vec2;
use planner::Planner;
pub use planner::Skill;
use reflexes::Reflexes;

use crate::{
    rules::Rules,
    sim::{Command, Commands, MOST_PLAYERS, World},
};

#[derive(Clone)]
pub struct Autopilot {
    skill: Skill,
    seed: u64,
    reflexes: Reflexes,
    /// Each is made when its ship first needs it.
    planners: [Option<Box<Planner>>; MOST_PLAYERS],
}

impl Autopilot {
    /// The seed picks its cards and its errors.
    pub fn new(skill: Skill, seed: u64) -> Self {
        Self { skill, seed, reflexes: Reflexes::default(), planners: Default::default() }
    }

    pub(crate) fn fly_all(&mut self, world: &World, rules: &Rules) -> Commands {
        std::array::from_fn(|player| self.fly(world, rules, player))
    }

    /// Call it once a tick for each ship that it flies.
    pub fn fly(&mut self, world: &World, rules: &Rules, index: usize) -> Command {
        let is_simple =
            !rules.has_stages() && !rules.has_flocks() && world.goal.as_ref().is_none_or(|goal| goal.gates.is_empty());
        if self.skill == Skill::Unhampered && is_simple || index >= world.players.len() {
            return self.reflexes.fly(world, rules, index);
        }
        let new = || Box::new(Planner::new(self.skill, self.seed.wrapping_add((index as u64) << 32)));
        self.planners[index].get_or_insert_with(new).fly(world, rules, index)
    }
}

/// The least distance from the origin of a point that goes from `offset` by `travel`, and the share of the way there.
fn closest(offset: Vec2, travel: Vec2) -> (f32, f32) {
    let share = (-offset.dot(travel) / (travel.length_squared() + 1e-6)).clamp(0.0, 1.0);
    ((offset + travel * share).length(), share)
}
