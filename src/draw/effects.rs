//! Explosions, debris and exhaust. Each is its cause and a seed; its particles follow from its age.

use glam::Vec2;

use super::{
    Scene, ink,
    pickups::emblem,
    shapes::{self, Pose, Stroke},
};
use crate::{
    picture::{Ink, Kind, Picture},
    rules::Rules,
    sim::Random,
    sim::{Event, Ship, World, direction, seconds, ticks},
};

/// Seconds.
const BURST_LIFE: f32 = 0.62;
const DEBRIS_LIFE: f32 = 3.12;
const SHARD_LIFE: f32 = 0.9;
const RING_LIFE: f32 = 0.4;
const EXHAUST_LIFE: f32 = 0.35;
const KICK_LIFE: f32 = 0.25;
const MOST_EFFECTS: usize = 1024;

pub(crate) struct Effects {
    live: Vec<Effect>,
    last_blast: Option<(Vec2, u32)>,
}

struct Effect {
    cause: Cause,
    born: u32,
    seed: u64,
}

enum Cause {
    Event(Event),
    Exhaust(Ship),
}

impl Default for Effects {
    fn default() -> Self {
        Self { live: Vec::with_capacity(MOST_EFFECTS), last_blast: None }
    }
}

impl Effects {
    /// How far back in a game the oldest visible effect can have begun, in seconds.
    pub(crate) const MEMORY: f32 = DEBRIS_LIFE;

    /// Takes note of the tick that the world has just made.
    pub(crate) fn observe(&mut self, world: &World, rules: &Rules, events: &[Event]) {
        self.live.retain(|effect| {
            let is_ship = matches!(effect.cause, Cause::Event(Event::ShipDestroyed { .. }));
            world.tick.wrapping_sub(effect.born) <= ticks(if is_ship { DEBRIS_LIFE } else { SHARD_LIFE })
        });
        let puffs = rules.feel.shards && world.tick.is_multiple_of(2);
        let exhaust = world.ships().filter(|(_, ship)| puffs && ship.thrusting).map(|(_, ship)| Cause::Exhaust(*ship));
        let causes = events.iter().map(|&event| Cause::Event(event)).chain(exhaust);
        for (index, cause) in causes.take(MOST_EFFECTS - self.live.len()).enumerate() {
            if let Some((position, _)) = cause.blast(rules) {
                self.last_blast = Some((position, world.tick));
            }
            self.live.push(Effect { cause, born: world.tick, seed: u64::from(world.tick) << 16 | index as u64 });
        }
    }

    pub(crate) fn draw(&self, scene: Scene, picture: &mut Picture) {
        let age = |born: u32| (scene.time() - seconds(born)).max(0.0) as f32;
        picture.last_blast = self.last_blast.map(|(position, born)| (position, age(born)));
        let mut kick = Vec2::ZERO;
        for effect in &self.live {
            let mut painter = Painter { scene, picture, age: age(effect.born), random: Random::new(effect.seed) };
            if let Some((_, force)) = effect.cause.blast(scene.rules) {
                let ringing = libm::sinf(painter.age * 50.0) * (1.0 - painter.age / KICK_LIFE).max(0.0);
                kick += painter.random.direction() * force * ringing;
            }
            painter.paint(effect);
        }
        let kick = kick.clamp_length_max(2.0) * scene.rules.feel.kick;
        if kick != Vec2::ZERO && !scene.comfort.steady {
            for segment in &mut picture.segments {
                segment.from += kick;
                segment.to += kick;
            }
        }
    }
}

impl Cause {
    /// Where it explodes, and how hard: 1 for a large rock.
    fn blast(&self, rules: &Rules) -> Option<(Vec2, f32)> {
        match *self {
            Self::Event(Event::RockBroke(rock)) => {
                Some((rock.position, (rules.rock(rock.size).radius / rules.large_rock.radius).powi(2).min(1.0)))
            }
            Self::Event(Event::SaucerDestroyed(saucer)) => Some((saucer.position, 1.2)),
            Self::Event(Event::ShipDestroyed { ship, .. }) => Some((ship.position, 2.0)),
            _ => None,
        }
    }
}

struct Painter<'a> {
    scene: Scene<'a>,
    picture: &'a mut Picture,
    age: f32,
    random: Random,
}

impl Painter<'_> {
    fn paint(&mut self, effect: &Effect) {
        let rules = self.scene.rules;
        let event = match effect.cause {
            Cause::Event(event) => event,
            Cause::Exhaust(ship) => return self.exhaust(ship),
        };
        let ship_pose = |ship: Ship| Pose::new(ship.position, ship.heading, rules.ship.radius);
        match (event, rules.feel.shards) {
            (Event::RockBroke(rock), false) => self.burst(rock.position),
            (Event::SaucerDestroyed(saucer), false) => self.burst(saucer.position),
            (Event::ShipDestroyed { player, ship }, false) => self.debris(ship_pose(ship), ink::PLAYERS[player]),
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
            (Event::ShipDestroyed { player, ship }, true) => {
                self.shatter(ship_pose(ship), &[shapes::SHIPS[player]], ship.velocity, ink::PLAYERS[player]);
                self.sparks(ship.position, ship.velocity / 2.0, 5.0 * rules.ship.radius);
                self.ring(ship.position, [1.0, 9.0], ink::PLAYERS[player]);
            }
            (Event::ShipJumped { player, position }, true) => self.ring(position, [0.5, 4.0], ink::PLAYERS[player]),
            (Event::ShipArrived { player, position }, true) => self.ring(position, [7.0, 1.7], ink::PLAYERS[player]),
            (Event::PickedUp { pickup, .. }, _) => self.ring(pickup.position, [1.0, 5.0], emblem(pickup.kind).ink),
            _ => {}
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
    fn shatter(&mut self, pose: Pose, strokes: &[Stroke], velocity: Vec2, ink: Ink) {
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

    fn piece(&mut self, from: Vec2, to: Vec2, ink: Ink) {
        let pose = Pose { position: from.midpoint(to), axis: (to - from) / 2.0 };
        self.scene
            .wrapped(pose, 1.0, |pose| pose.draw(self.picture, &[&[[-1.0, 0.0], [1.0, 0.0]]], ink.of(Kind::Spark)));
    }
}
