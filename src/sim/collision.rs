//! Finds what touched during the tick. Everything is a circle, swept along its motion.

use glam::Vec2;

use super::{Owner, TICK, Torus, World, grid::Grid, ticks};
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Body {
    Shot(usize),
    Ship(usize),
    Saucer(usize),
    Rock(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// The share of the tick that had passed.
    pub time: f32,
    pub striker: Body,
    pub target: Body,
}

#[derive(Clone, Copy, Debug)]
struct Circle {
    body: Body,
    position: Vec2,
    velocity: Vec2,
    radius: f32,
}

#[derive(Default)]
pub(super) struct Collisions {
    pub all_pairs: bool,
    /// Earliest first.
    pub contacts: Vec<Contact>,
    /// The rocks and saucers that those contacts destroyed.
    pub destroyed: Vec<Body>,
    strikers: Vec<Circle>,
    grid: Grid,
}

/// The share of `travel` after which a point that starts at `offset` comes within `reach` of the origin.
pub(crate) fn contact_time(offset: Vec2, travel: Vec2, reach: f32) -> Option<f32> {
    let outside = offset.length_squared() - reach * reach;
    if outside <= 0.0 {
        return Some(0.0);
    }
    let closing = -offset.dot(travel);
    let discriminant = closing * closing - travel.length_squared() * outside;
    if closing <= 0.0 || discriminant < 0.0 {
        return None;
    }
    Some(outside / (closing + discriminant.sqrt())).filter(|&time| time <= 1.0)
}

impl Circle {
    fn contact(&self, target: &Circle, field: Torus) -> Option<Contact> {
        let travel = (self.velocity - target.velocity) * TICK;
        let start = field.offset(target.position, self.position) - travel;
        let time = contact_time(start, travel, self.radius + target.radius)?;
        Some(Contact { time, striker: self.body, target: target.body })
    }
}

impl Collisions {
    pub(super) fn with_room() -> Self {
        let mut collisions = Self::default();
        collisions.contacts.reserve(1024);
        collisions.destroyed.reserve(256);
        collisions.strikers.reserve(1024);
        collisions.grid.make_room();
        collisions
    }

    /// Fills `contacts` for a world whose bodies have just moved.
    pub(super) fn find(&mut self, world: &World, rules: &Rules) {
        self.contacts.clear();
        self.gather_strikers(world, rules);
        self.strike_ships_and_saucers(world, rules);
        self.strikers.retain(|it| !matches!(it.body, Body::Shot(shot) if world.shots[shot].owner == Owner::Gunner));
        self.strike_rocks(world, rules);
        self.contacts
            .sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then((a.striker, a.target).cmp(&(b.striker, b.target))));
    }

    fn gather_strikers(&mut self, world: &World, rules: &Rules) {
        self.strikers.clear();
        let mut add =
            |body, position, velocity, radius| self.strikers.push(Circle { body, position, velocity, radius });
        for (index, shot) in world.shots.iter().enumerate() {
            add(Body::Shot(index), shot.position, shot.velocity, rules.gun.radius);
        }
        for (index, ship) in world.ships() {
            add(Body::Ship(index), ship.position, ship.velocity, rules.ship.reach);
        }
        for (index, saucer) in world.saucers.iter().enumerate() {
            add(Body::Saucer(index), saucer.position, saucer.velocity, rules.saucer(saucer.size).reach);
        }
    }

    fn strike_ships_and_saucers(&mut self, world: &World, rules: &Rules) {
        let by_player = |shot: usize| world.shots[shot].owner.player().is_some();
        for body in &self.strikers[world.shots.len()..] {
            let radius = match body.body {
                Body::Saucer(index) => rules.saucer(world.saucers[index].size).radius,
                _ => rules.ship.radius,
            };
            let target = Circle { radius, ..*body };
            let harmful = self.strikers.iter().filter(|striker| match (striker.body, target.body) {
                (Body::Shot(shot), Body::Ship(_)) => !by_player(shot) || rules.gun.hurts_players,
                (Body::Shot(shot), Body::Saucer(_)) => by_player(shot),
                (Body::Saucer(_), Body::Ship(_)) => true,
                _ => false,
            });
            // A ship can run into its own shot later on, but not as the shot leaves, whatever their speeds.
            let is_leaving = |contact: &Contact| match (contact.striker, contact.target) {
                (Body::Shot(shot), Body::Ship(ship)) if world.shots[shot].owner.player() == Some(ship) => {
                    contact.time == 0.0 || 2 * world.shots[shot].life > ticks(rules.gun.life)
                }
                _ => false,
            };
            self.contacts.extend(
                harmful.filter_map(|striker| striker.contact(&target, world.field)).filter(|it| !is_leaving(it)),
            );
        }
    }

    fn strike_rocks(&mut self, world: &World, rules: &Rules) {
        let rocks = &world.board.rocks;
        let step = |velocity: Vec2| velocity.abs().max_element() * TICK;
        // The last unit covers rounding at a cell's border.
        let rock_reach = rocks.iter().fold(0.0, |most: f32, rock| {
            let reach = rules.rock(rock.size).radius + step(rock.velocity);
            if reach > most { reach } else { most }
        }) + 1.0;

        let most_cells = if self.all_pairs { 1 } else { 1 + 4 * rocks.len() };
        self.grid.reset(world.field.size, 2.0 * rock_reach, most_cells, self.strikers.len());
        for (index, striker) in self.strikers.iter().enumerate() {
            self.grid.insert(index, striker.position, rock_reach + striker.radius + step(striker.velocity));
        }
        for (index, rock) in rocks.iter().enumerate() {
            for striker in self.grid.near(rock.position) {
                let radius = rules.rock(rock.size).radius;
                let target =
                    Circle { body: Body::Rock(index), position: rock.position, velocity: rock.velocity, radius };
                if let Some(contact) = self.strikers[striker].contact(&target, world.field) {
                    self.contacts.push(contact);
                }
            }
        }
    }
}
