//! Draws one effect from its cause, its seed and its age: the explosions, debris and exhaust of every mode.

use glam::Vec2;

use super::{Cause, Effect};
use crate::{
    draw::{
        Scene, ink,
        pickups::emblem,
        shapes::{self, Pose, Stroke},
    },
    picture::{Ink, Kind, Picture},
    sim::{Event, Random, Ship, direction, seconds},
};

/// Seconds.
const BURST_LIFE: f32 = 0.62;
pub(super) const DEBRIS_LIFE: f32 = 3.12;
pub(super) const SHARD_LIFE: f32 = 0.9;
const RING_LIFE: f32 = 0.4;
const EXHAUST_LIFE: f32 = 0.35;

pub(super) struct Painter<'a> {
    pub scene: Scene<'a>,
    pub picture: &'a mut Picture,
    pub age: f32,
    pub random: Random,
}

impl Painter<'_> {
    pub(super) fn paint(&mut self, effect: &Effect) {
        let rules = self.scene.rules;
        let event = match effect.cause {
            Cause::Event(event) => event,
            Cause::Exhaust(ship) => return self.exhaust(ship),
        };
        let ship_pose = |ship: Ship| Pose::new(ship.position, ship.heading, rules.ship.radius);
        match (event, rules.feel.shards) {
            (Event::RockBroke(rock), false) => self.burst(rock.position),
            (Event::SaucerDestroyed(saucer), false) => self.burst(saucer.position),
            (Event::ShipDestroyed { player, ship, .. }, false) => self.debris(ship_pose(ship), ink::PLAYERS[player]),
            (Event::RockBroke(rock), true) => {
                let ink = self.scene.rock_ink(&rock, self.picture.unit());
                let pose = self.scene.rock_pose(&rock, seconds(effect.born));
                self.shatter(pose, &[shapes::ROCKS[usize::from(rock.outline)]], rock.velocity, ink);
                self.sparks(rock.position, rock.velocity, pose.axis.length());
            }
            (Event::SaucerDestroyed(saucer), true) => {
                let pose = Pose::new(saucer.position, 0.0, rules.saucer(saucer.size).radius);
                self.shatter(pose, shapes::SAUCER, saucer.velocity, ink::SAUCER);
                self.sparks(saucer.position, saucer.velocity, 45.0);
            }
            (Event::ShipDestroyed { player, ship, .. }, true) => {
                self.shatter(ship_pose(ship), &[shapes::SHIPS[player]], ship.velocity, ink::PLAYERS[player]);
                self.sparks(ship.position, ship.velocity / 2.0, 5.0 * rules.ship.radius);
                match rules.feel.answers {
                    true => self.ship_death(ship.position, ink::PLAYERS[player]),
                    false => self.ring(ship.position, [1.0, 9.0], ink::PLAYERS[player]),
                }
            }
            (Event::ShipJumped { player, position }, true) => self.ring(position, [0.5, 4.0], ink::PLAYERS[player]),
            (Event::ShipArrived { player, position }, true) => self.ring(position, [7.0, 1.7], ink::PLAYERS[player]),
            (Event::PickedUp { pickup, .. }, _) => self.ring(pickup.position, [1.0, 5.0], emblem(pickup.kind).ink),
            _ => self.answer(event),
        }
    }

    /// The 1979 explosion: ten dots that spread, then vanish at once.
    fn burst(&mut self, centre: Vec2) {
        let start = self.random.between(0.0, 360.0);
        for index in 0..10 * u8::from(self.age < BURST_LIFE) {
            let heading = start + f32::from(index) * 36.0 + self.random.either_way(16.0);
            let velocity = direction(heading) * self.random.between(22.0, 58.0);
            // They start on top of each other, so each starts faint.
            let ink = ink::SPARK.times(0.25 + self.age / BURST_LIFE);
            self.scene.dot(self.picture, centre + velocity * (self.age + 0.04), velocity, ink);
        }
    }

    /// The 1979 wreck: six lines that drift apart and go out one by one.
    fn debris(&mut self, ship: Pose, ink: Ink) {
        for (index, &[from, to]) in shapes::DEBRIS.iter().enumerate() {
            let outward = (ship.place(from).midpoint(ship.place(to)) - ship.position).normalize_or_zero();
            let drift = outward.rotate(direction(self.random.either_way(25.0))) * self.random.between(12.0, 17.0);
            if self.age < DEBRIS_LIFE * (index + 1) as f32 / shapes::DEBRIS.len() as f32 {
                self.piece(ship.place(from) + drift * self.age, ship.place(to) + drift * self.age, ink);
            }
        }
    }

    /// An outline's sides fly apart, keeping its momentum.
    pub(super) fn shatter(&mut self, pose: Pose, strokes: &[Stroke], velocity: Vec2, ink: Ink) {
        for side in strokes.iter().flat_map(|stroke| stroke.windows(2)) {
            let (from, to) = (pose.place(side[0]), pose.place(side[1]));
            let middle = from.midpoint(to);
            let outward = (middle - pose.position).normalize_or_zero() * self.random.between(25.0, 90.0);
            let half = ((to - from) / 2.0).rotate(direction(self.random.either_way(300.0) * self.age));
            let left = 1.0 - self.age / (SHARD_LIFE * self.random.between(0.5, 1.0));
            if left > 0.05 {
                let middle = middle + (velocity + outward) * self.age;
                self.piece(middle - half, middle + half, ink.times(1.4 * left * left));
            }
        }
    }

    /// Their number, speed and light follow from the size of what blew up, as it shows on the screen.
    fn sparks(&mut self, centre: Vec2, velocity: Vec2, radius: f32) {
        let shown = radius / self.picture.unit();
        for _ in 0..(2.0 + shown / 2.5).min(30.0) as u32 {
            let own = self.random.direction() * (40.0 + 4.0 * radius) * self.random.between(0.3, 1.0);
            let life = BURST_LIFE * self.random.between(0.4, 1.0);
            self.spark(centre + own * 0.06, velocity + own, life, ink::SPARK.times((shown / 12.0).min(1.5)));
        }
    }

    fn exhaust(&mut self, ship: Ship) {
        let back = direction(ship.heading + 180.0 + self.random.either_way(14.0)) * self.scene.rules.ship.radius;
        let velocity = ship.velocity + back * self.random.between(9.0, 16.0);
        self.spark(ship.position + back, velocity, EXHAUST_LIFE, ink::FLAME.at(0.025));
    }

    fn spark(&mut self, start: Vec2, velocity: Vec2, life: f32, ink: Ink) {
        let left = 1.0 - self.age / life;
        if left > 0.1 {
            self.scene.dot(self.picture, start + velocity * self.age, velocity, ink.of(Kind::Spark).times(left * left));
        }
    }

    /// A fading ring that goes from one radius to another, counted in ships' radii.
    fn ring(&mut self, centre: Vec2, [first, last]: [f32; 2], ink: Ink) {
        let left = 1.0 - self.age / RING_LIFE;
        if left > 0.0 {
            let pose = Pose::new(centre, 0.0, (last + (first - last) * left * left) * self.scene.rules.ship.radius);
            self.picture.label("ring");
            self.scene.wrapped(pose, 1.0, |pose| pose.arc(self.picture, 1.0, ink.of(Kind::Spark).times(0.7 * left)));
        }
    }

    pub(super) fn piece(&mut self, from: Vec2, to: Vec2, ink: Ink) {
        self.scene.line(self.picture, from, to, ink.of(Kind::Spark));
    }
}
