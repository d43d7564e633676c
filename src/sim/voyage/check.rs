//! What is true of the part of a world that stages add.

use anyhow::{Result, ensure};
use glam::Vec2;

use super::{Build, Card, CutRock, Enemy, Leg, Ore, Outline, Punch, Voyage};
use crate::{rules::Rules, sim::World};

/// No length, rate or amount is larger.
const LARGE: f32 = 1e7;

impl World {
    /// `is_sound` is given a position and a velocity.
    pub(in crate::sim) fn check_voyage(&self, rules: &Rules, is_sound: impl Fn(Vec2, Vec2) -> bool) -> Result<()> {
        let voyage = &self.voyage;
        let mut punches = self.shots.iter().filter_map(|shot| shot.punch);
        let is_ore = |it: &Ore| is_sound(it.position, it.velocity);
        ensure!(voyage.ore.len() <= Voyage::MOST_ORE && voyage.ore.iter().all(is_ore), "there is impossible ore");
        if !rules.has_stages() {
            let is_empty = voyage.rocks.is_empty() && voyage.enemies.is_empty() && voyage.leg == Leg::Fighting;
            let is_bare = voyage.builds.iter().all(|build| build.cards().chain(build.offers).next().is_none());
            ensure!(is_empty && is_bare && punches.next().is_none(), "it has stages, and its rules have none");
            return Ok(());
        }
        ensure!(rules.stages.has(voyage.stage) && self.board.wave <= rules.last_stage(), "there is no such stage");
        ensure!(
            voyage.rocks.len() <= Voyage::MOST_ROCKS
                && voyage.enemies.len() <= Voyage::MOST_ENEMIES
                && voyage.blasts.len() <= Voyage::MOST_BLASTS
                && voyage.met.len() <= 256
                && self.shots.len() <= Voyage::MOST_SHOTS + 100,
            "there are too many rocks, enemies, blasts or shots"
        );
        let is_placed = |position| is_sound(position, Vec2::ZERO);
        let is_player = |player: u8| usize::from(player) < self.players.len();
        ensure!(
            voyage.rocks.iter().all(|it| is_sound(it.position, it.velocity) && it.is_whole())
                && voyage
                    .blasts
                    .iter()
                    .all(|it| { is_placed(it.position) && is_player(it.player) && are_modest([it.radius, it.damage]) })
                && is_placed(voyage.centre)
                && !matches!(voyage.leg, Leg::Clearing(from) if !is_placed(from)),
            "a rock or blast is off the field, too fast or misshapen"
        );
        let is_enemy = |it: &Enemy| {
            rules.enemies.has(it.kind)
                && is_sound(it.position, it.velocity)
                && are_modest([it.heading, it.health, it.full_health, it.clock, it.hand, it.aim.length()])
                && it.phase <= rules.enemies[it.kind].phases
                && it.trail.iter().all(|&point| is_placed(point))
                && it.mount.is_none_or(|(_, seat)| are_modest([seat.length()]))
                && it.hurt_by.is_none_or(is_player)
        };
        ensure!(voyage.enemies.iter().all(is_enemy), "an enemy is unknown, off the field or too fast");
        ensure!(voyage.builds.iter().all(|build| is_known(build, rules)), "a ship has an unknown upgrade");
        let is_punch = |it: Punch| are_modest([it.depth, it.damage, it.radius, it.homing, it.blast]);
        ensure!(punches.all(is_punch), "a shot is too strong");
        Ok(())
    }
}

fn are_modest<const COUNT: usize>(numbers: [f32; COUNT]) -> bool {
    numbers.iter().all(|number| number.abs() <= LARGE)
}

impl CutRock {
    pub(in crate::sim) fn is_whole(&self) -> bool {
        (3..=Outline::MOST_CORNERS).contains(&self.outline.points().len())
            && self.outline.points().all(|point| point.length() <= 2000.0)
            && are_modest([self.angle, self.spin, self.reach])
    }
}

fn is_known(build: &Build, rules: &Rules) -> bool {
    let is_card = |card| match card {
        Card::Weapon(row) => rules.weapons.has(row),
        Card::Upgrade(row) => rules.upgrades.has(row),
    };
    build.upgrades.iter().all(|(_, rank)| (1..=3).contains(rank))
        && build.cards().chain(build.offers).all(is_card)
        && build.charge <= 1000
}
