//! One dart's tick. It looks at its own seat, the ships and the shots near it, and at no other dart, so a tick's work is
//! in proportion to their number.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Flock, Mood, Swarm, flock::Form};
use crate::{
    rules::Rules,
    sim::{Event, Killer, Shot, TICK, World, contact_time, grid::Grid},
};

/// In darts' radii: how near a shot scares a dart, how wide a berth a roamer gives a ship, and from how far a hunter dives.
const FEAR: f32 = 9.0;
const BERTH: f32 = 19.0;
const DIVE: f32 = 26.0;
/// Per second: how eagerly it closes on its seat, and how quickly it takes up the velocity that it wants.
const HOMING: f32 = 2.2;
const AGILITY: f32 = 4.0;
/// Its top speed, as a multiple of a hunt's.
const HASTE: f32 = 1.35;

/// There are thousands, so each is stored without the names of its fields.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Dart {
    pub position: Vec2,
    pub velocity: Vec2,
    pub flock: u8,
    /// Its side of the stream, from 0 to 255.
    pub lane: u8,
}

type Stored = (Vec2, Vec2, u8, u8);

impl From<Stored> for Dart {
    fn from((position, velocity, flock, lane): Stored) -> Self {
        Self { position, velocity, flock, lane }
    }
}

impl From<Dart> for Stored {
    fn from(dart: Dart) -> Self {
        (dart.position, dart.velocity, dart.flock, dart.lane)
    }
}

impl Dart {
    pub(super) fn burst(self) -> Event {
        Event::DartBurst { position: self.position, velocity: self.velocity }
    }
}

impl World {
    pub(super) fn fly_darts(&mut self, rules: &Rules, grid: &mut Grid, events: &mut Vec<Event>) {
        let fear = FEAR * rules.flocks.radius;
        grid.reset(self.field.size, fear, 4096, self.shots.len());
        for (index, shot) in self.shots.iter().enumerate().filter(|(_, shot)| shot.owner.player().is_some()) {
            grid.insert(index, shot.position, fear + rules.gun.radius + shot.velocity.length() * TICK);
        }
        let mut forms = [Form::default(); Swarm::MOST_FLOCKS];
        self.swarm.flocks.iter().zip(&mut forms).for_each(|(flock, form)| *form = flock.form(rules, self.tick));

        let top_speed = HASTE * rules.flocks.hunting_speed.max(rules.flocks.speed) * self.flock_pace(rules);
        let (mut darts, mut ranks) = (std::mem::take(&mut self.swarm.darts), [0; Swarm::MOST_FLOCKS]);
        darts.retain_mut(|dart| {
            let index = usize::from(dart.flock);
            let flock = &self.swarm.flocks[index];
            let along = (ranks[index] as f32 / flock.count.max(1) as f32).min(1.0);
            let wanted =
                self.wish(rules, dart, flock, flock.seat(forms[index], self.field, along, dart.lane), top_speed);
            let shyness = rules.flocks.shyness * (1.0 - flock.heat() / 1.5);
            let swerves = grid.near(dart.position).map(|shot| self.swerve(rules, dart, &self.shots[shot]));
            let push = (wanted - dart.velocity) * AGILITY + swerves.sum::<Vec2>().clamp_length_max(1.0) * shyness;
            dart.velocity = (dart.velocity + push * TICK).clamp_length_max(1.5 * top_speed);
            dart.position = self.field.advance(dart.position, dart.velocity);
            let lives = flock.mood == Mood::Arriving || !self.strike_dart(rules, dart, grid, events);
            ranks[index] += u32::from(lives);
            lives
        });
        self.swarm.darts = darts;
        self.swarm.flocks.iter_mut().zip(ranks).for_each(|(flock, count)| flock.count = count);
    }

    /// A player has destroyed it.
    pub(super) fn score_dart(&mut self, rules: &Rules, dart: &Dart, player: usize, events: &mut Vec<Event>) {
        self.award(rules, player, rules.flocks.score, events);
        if self.random.chance(rules.flocks.ore_chance) {
            self.drop_ore(rules, dart.position, 1);
        }
    }

    /// The velocity that it would like.
    fn wish(&self, rules: &Rules, dart: &Dart, flock: &Flock, (seat, stream): (Vec2, Vec2), top_speed: f32) -> Vec2 {
        let mut wanted = stream + self.field.offset(dart.position, seat) * HOMING;
        wanted = wanted.clamp_length_max(top_speed);
        let is_hunting = flock.mood == Mood::Hunting;
        let reach = rules.flocks.radius * if is_hunting { DIVE } else { BERTH } + rules.ship.radius;
        for (_, ship) in self.ships() {
            let offset = self.field.offset(dart.position, ship.position);
            if offset.length_squared() < reach * reach {
                let (towards, nearness) = (offset.normalize_or(Vec2::X), 1.0 - offset.length() / reach);
                wanted = match is_hunting {
                    true => {
                        let ahead = offset + ship.velocity * offset.length() / top_speed;
                        wanted.lerp(ahead.normalize_or(towards) * top_speed, 0.7 * nearness)
                    }
                    // It slides round, as water does.
                    false => {
                        wanted
                            - towards
                                * (wanted.dot(towards).max(0.0) * (3.0 * nearness).min(1.0)
                                    + 2.0 * top_speed * nearness)
                    }
                };
            }
        }
        wanted
    }

    /// Away from a shot's line, and at most 1 long.
    fn swerve(&self, rules: &Rules, dart: &Dart, shot: &Shot) -> Vec2 {
        let offset = self.field.offset(shot.position, dart.position);
        let nearness = 1.0 - offset.length_squared() / (FEAR * rules.flocks.radius).powi(2);
        if nearness <= 0.0 {
            return Vec2::ZERO;
        }
        let side = shot.velocity.perp().normalize_or_zero();
        side * nearness.copysign(side.dot(offset))
    }

    /// Returns whether a shot or a ship has met it, which is its end.
    fn strike_dart(&mut self, rules: &Rules, dart: &Dart, grid: &Grid, events: &mut Vec<Event>) -> bool {
        let meets = |position: Vec2, velocity: Vec2, reach: f32| {
            let travel = (velocity - dart.velocity) * TICK;
            contact_time(self.field.offset(dart.position, position) - travel, travel, reach).is_some()
        };
        let is_hit_by =
            |shot: &Shot| shot.life > 0 && meets(shot.position, shot.velocity, rules.flocks.radius + rules.gun.radius);
        let shot = grid.near(dart.position).find(|&index| is_hit_by(&self.shots[index]));
        let reach = rules.ship.reach + rules.flocks.radius / 2.0;
        let ship = self.ships().find(|(_, ship)| meets(ship.position, ship.velocity, reach)).map(|(player, _)| player);

        if let Some((shot, player)) = shot.and_then(|shot| Some((shot, self.shots[shot].owner.player()?))) {
            self.shots[shot].life = 0;
            events.push(Event::ShotHit { player });
            self.score_dart(rules, dart, player, events);
        } else if let Some(player) = ship {
            self.strike_ship(rules, player, Killer::Dart, events);
            self.calm_flocks_if_lost(player);
        } else {
            return false;
        }
        events.push(dart.burst());
        true
    }
}
