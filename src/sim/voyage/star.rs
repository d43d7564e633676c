//! The star: it bends the paths of ships, shots, rocks and mines, and burns what touches it.

use glam::Vec2;

use crate::{
    rules::{Habit, Rules},
    sim::{Event, Killer, TICK, Torus, World},
};

pub(crate) const STAR_RADIUS: f32 = 24.0;
/// The distance at which a sector gives its pull, in u.
const MEASURED_AT: f32 = 250.0;
/// The pull levels off within about this distance, in u, so that thrust can always get a ship away.
const SOFTENING: f32 = 90.0;
/// A player's shot is too quick to bend much, so it feels this many times the pull.
const SHOT_WEIGHT: f32 = 7.0;

/// The acceleration of a body from which the star is at `offset`.
fn pull(field: Torus, strength: f32, offset: Vec2) -> Vec2 {
    // Half way round the field the star is as near one way as the other, so there the pull must be 0.
    let share = (offset / field.centre()).map(|share| 1.0 - share.powi(6));
    offset.normalize_or_zero() * share * strength * (MEASURED_AT + SOFTENING) / (offset.length() + SOFTENING)
}

impl World {
    pub(crate) fn has_star(&self, rules: &Rules) -> bool {
        self.gravity(rules) > 0.0
    }

    /// The acceleration of a ship or rock there.
    pub(crate) fn pull_at(&self, rules: &Rules, position: Vec2) -> Vec2 {
        pull(self.field, self.gravity(rules), self.field.offset(position, self.voyage.centre))
    }

    /// The acceleration of a player's shot there.
    pub(crate) fn pull_on_shot(&self, rules: &Rules, position: Vec2) -> Vec2 {
        self.pull_at(rules, position) * SHOT_WEIGHT
    }

    /// The velocity that goes round the star in a circle, if there is a star.
    pub(super) fn orbit_at(&self, rules: &Rules, position: Vec2) -> Option<Vec2> {
        let distance = self.field.distance(position, self.voyage.centre);
        let speed = (self.gravity(rules) * (MEASURED_AT + SOFTENING) * distance / (distance + SOFTENING)).sqrt();
        (speed > 0.0).then(|| self.field.offset(self.voyage.centre, position).normalize_or(Vec2::X).perp() * speed)
    }

    pub(super) fn pull_towards_star(&mut self, rules: &Rules) {
        let (field, strength, centre) = (self.field, self.gravity(rules), self.voyage.centre);
        if strength == 0.0 || self.is_between_stages() {
            return;
        }
        let fall = |position: Vec2| pull(field, strength, field.offset(position, centre)) * TICK;
        for player in self.players.iter_mut().filter(|player| player.is_flying()) {
            player.ship.velocity += fall(player.ship.position);
        }
        for shot in &mut self.shots {
            shot.velocity += fall(shot.position) * if shot.owner.player().is_some() { SHOT_WEIGHT } else { 0.5 };
        }
        for rock in &mut self.voyage.rocks {
            rock.velocity += fall(rock.position);
        }
        for enemy in self.voyage.enemies.iter_mut().filter(|enemy| enemy.arriving == 0) {
            if matches!(rules.enemies[enemy.kind].habit, Habit::Drift | Habit::Fly) {
                enemy.velocity += fall(enemy.position);
            }
        }
    }

    /// A boss that sits on the star is hurt by every rock that falls in.
    pub(super) fn feed_star(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        if !self.has_star(rules) {
            return;
        }
        let (field, centre) = (self.field, self.voyage.centre);
        let is_inside = |position: Vec2, radius: f32| field.distance(position, centre) < STAR_RADIUS + radius;
        for shot in self.shots.iter_mut().filter(|shot| shot.owner.player().is_some()) {
            shot.life *= u32::from(!is_inside(shot.position, -6.0));
        }
        for player in 0..self.players.len() {
            if self.players[player].is_flying() && is_inside(self.players[player].ship.position, rules.ship.reach) {
                self.strike_ship(rules, player, Killer::Star, events);
            }
        }
        for enemy in self.voyage.enemies.iter_mut().filter(|enemy| is_inside(enemy.position, 0.0)) {
            if !rules.enemies[enemy.kind].is_boss() && enemy.mount.is_none() && enemy.arriving == 0 {
                enemy.health = 0.0;
            }
        }
        let mut fuel = 0.0;
        let falls_in = |rock: &mut super::CutRock| {
            rock.shell_of.is_none() && rock.is_within(field.offset(rock.position, centre), STAR_RADIUS)
        };
        for rock in self.voyage.rocks.extract_if(.., falls_in) {
            fuel += rock.outline.area() / rules.cutting.dust;
            events.extend([rock.crumbled(), Event::StarFed]);
        }
        let boss =
            self.voyage.enemies.iter().position(|it| rules.enemies[it.kind].is_boss() && is_inside(it.position, 0.0));
        if let Some(boss) = boss.filter(|_| fuel > 0.0) {
            self.hurt_enemy(rules, boss, fuel.min(6.0), None, events);
        }
    }

    fn gravity(&self, rules: &Rules) -> f32 {
        self.sector(rules).map_or(0.0, |sector| sector.gravity)
    }
}
