//! What is true of every world. Worlds from files are refused without it, and tests hold play to it.

use anyhow::{Result, ensure};
use glam::Vec2;

use super::{Latecomer, Later, MOST_PLAYERS, ROCK_OUTLINES, Rock, World};
use crate::rules::Rules;

impl World {
    /// Along each axis, in field units a second.
    pub(crate) const SPEED_LIMIT: f32 = 10_000.0;
    pub(crate) const MOST_ROCKS: usize = 200_000;
    pub(crate) const MOST_SHOTS: usize = 25_000;
    pub(crate) const MOST_SAUCERS: usize = 100;
    pub(crate) const MOST_PICKUPS: usize = 100;

    pub fn check(&self, rules: &Rules) -> Result<()> {
        let size = self.field.size;
        ensure!(
            size.y == rules.field.height
                && (rules.field.width..=rules.field.widest.max(rules.field.width)).contains(&size.x),
            "the field is not one that the rules allow"
        );
        let players = self.players.len();
        ensure!((1..=MOST_PLAYERS).contains(&players), "there are {players} players");
        let mut owners = self.shots.iter().filter_map(|shot| shot.owner.player());
        ensure!(usize::from(self.turn) < players && owners.all(|owner| owner < players), "a player is missing");
        ensure!(
            self.saucers.len() <= Self::MOST_SAUCERS
                && self.pickups.len() <= Self::MOST_PICKUPS
                && self.shots.len() <= Self::MOST_SHOTS,
            "there are too many saucers, pickups or shots"
        );

        let sound = |position: Vec2, velocity: Vec2| {
            self.field.contains(position) && velocity.abs().cmple(Vec2::splat(Self::SPEED_LIMIT)).all()
        };
        let is_angle = |degrees: f32| degrees.abs() <= 1440.0;
        let is_rock = |it: &Rock| sound(it.position, it.velocity) && is_angle(it.spin) && it.outline < ROCK_OUTLINES;
        for board in std::iter::once(&self.board).chain(&self.resting_board) {
            let most = Self::MOST_ROCKS;
            ensure!(board.rocks.len() <= most && board.explosions.len() <= 2 * most, "there are too many rocks");
            ensure!(board.rocks.iter().all(is_rock), "a rock is off the field, too fast or misshapen");
        }
        let mut ships = self.players.iter().map(|player| &player.ship);
        ensure!(
            ships.all(|it| sound(it.position, it.velocity) && is_angle(it.heading) && is_angle(it.turning))
                && self.saucers.iter().all(|it| sound(it.position, it.velocity))
                && self.shots.iter().all(|it| sound(it.position, it.velocity))
                && self.pickups.iter().all(|it| sound(it.position, it.velocity)),
            "a ship, saucer, shot or pickup is off the field or too fast"
        );
        let can_come = |later: &Later| match &later.thing {
            Latecomer::Rock(rock) => is_rock(rock),
            Latecomer::CutRock(rock) => rules.has_stages() && sound(rock.position, rock.velocity) && rock.is_whole(),
            &Latecomer::Enemy { kind, position, velocity } => {
                rules.has_stages() && rules.enemies.has(kind) && sound(position, velocity.unwrap_or_default())
            }
        };
        ensure!(self.later.len() <= Later::MOST && self.later.iter().all(can_come), "what is to come is impossible");
        self.check_goal(|position| sound(position, Vec2::ZERO))?;
        self.check_swarm(rules, sound)?;
        self.check_voyage(rules, sound)
    }
}
