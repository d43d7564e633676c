//! The things on the field.

use glam::Vec2;

use super::{
    Comfort, ink,
    pickups::{Emblem, emblem},
    shapes::{self, EXTENT, Pose},
};
use crate::{
    picture::{Ink, Picture},
    rules::{PickupKind, Rules},
    sim::{Owner, Pickup, Rock, Ship, Shot, TICK, World, seconds},
};

/// Seconds of warning before a pickup or a shield runs out.
const LAST_CALL: f32 = 2.5;

/// The world as it was `lag` seconds before its last tick, which is how motion stays smooth between ticks.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub world: &'a World,
    pub rules: &'a Rules,
    pub lag: f32,
    pub comfort: Comfort,
}

impl Scene<'_> {
    pub fn draw(self, picture: &mut Picture) {
        let (world, rules) = (self.world, self.rules);
        if rules.has_stages() {
            self.draw_voyage(picture);
        } else if rules.has_flocks() {
            self.draw_swarm(picture);
        }
        world.goal.iter().for_each(|goal| self.draw_gates(goal, picture));
        for rock in &world.board.rocks {
            self.rock(picture, rock);
        }
        for saucer in &world.saucers {
            let pose = Pose::new(self.earlier(saucer.position, saucer.velocity), 0.0, rules.saucer(saucer.size).radius);
            self.wrapped(pose, EXTENT, |pose| {
                picture.label("saucer");
                pose.draw(picture, shapes::SAUCER, ink::SAUCER);
            });
        }
        for pickup in &world.pickups {
            self.pickup(picture, pickup);
        }
        for (player, ship) in world.ships().filter(|_| !world.is_between_stages()) {
            self.ship(picture, player, ship);
        }
        // A stream of shots shares the light of a few, or it would blind.
        let share = (rules.gun.barrels.min(5) as f32).powi(-2);
        for shot in &world.shots {
            let mut dot = |ink| self.dot(picture, self.earlier(shot.position, shot.velocity), shot.velocity, ink);
            match (shot.owner, &shot.punch) {
                (Owner::Player(player), None) if rules.has_flocks() => self.tracer(picture, shot, player.into()),
                (Owner::Player(player), None) => dot(ink::PLAYER_SHOTS[usize::from(player)].times(share)),
                (Owner::Saucer | Owner::Gunner, _) if !rules.feel.answers => dot(ink::HOSTILE_SHOT),
                (Owner::Player(player), Some(punch)) => self.punch(picture, shot, punch, player.into()),
                (Owner::Saucer | Owner::Gunner | Owner::Enemy, _) => self.hostile_shot(picture, shot),
            }
        }
    }

    /// Among thousands of strokes a dot would be lost.
    fn tracer(self, picture: &mut Picture, shot: &Shot, player: usize) {
        let (head, flown) = (self.earlier(shot.position, shot.velocity), self.rules.gun.life - shot.life as f32 * TICK);
        let ink = ink::PLAYER_SHOTS[player].times((shot.life as f32 * TICK * 6.0).min(flown * 8.0).clamp(0.1, 0.7));
        self.line(picture, head - shot.velocity * flown.clamp(0.004, 0.018), head, ink);
    }

    pub(super) fn time(self) -> f64 {
        seconds(self.world.tick) - f64::from(self.lag)
    }

    pub(super) fn dot(self, picture: &mut Picture, position: Vec2, velocity: Vec2, ink: Ink) {
        let pose = Pose { position, axis: Vec2::X * picture.unit() };
        self.wrapped(pose, 3.0, |pose| picture.dot(pose.position, velocity, ink));
    }

    /// A line that shows on both sides of an edge.
    pub(super) fn line(self, picture: &mut Picture, from: Vec2, to: Vec2, ink: Ink) {
        let pose = Pose { position: from.midpoint(to), axis: (to - from) / 2.0 };
        self.wrapped(pose, 1.0, |pose| picture.line(pose.position - pose.axis, pose.position + pose.axis, ink));
    }

    /// Calls `draw` for each place where a shape shows: once, twice on an edge, four times in a corner.
    pub(super) fn wrapped(self, pose: Pose, extent: f32, mut draw: impl FnMut(Pose)) {
        let (field, reach) = (self.world.field, extent * pose.axis.length());
        let position = field.wrap(pose.position);
        let across = |at: f32, size: f32| match at {
            _ if at < reach => Some(at + size),
            _ if at > size - reach => Some(at - size),
            _ => None,
        };
        for y in [Some(position.y), across(position.y, field.size.y)].into_iter().flatten() {
            for x in [Some(position.x), across(position.x, field.size.x)].into_iter().flatten() {
                draw(Pose { position: Vec2::new(x, y), ..pose });
            }
        }
    }

    pub(super) fn rock_pose(self, rock: &Rock, time: f64) -> Pose {
        let turns = f64::from(rock.spin) * time / 360.0;
        let heading = (turns - (turns as i64) as f64) as f32 * 360.0;
        Pose::new(rock.position, heading, self.rules.rock(rock.size).radius)
    }

    /// A rock not much wider than the beam would glare, and thousands would all look alike.
    pub(super) fn rock_ink(self, rock: &Rock, unit: f32) -> Ink {
        match self.rules.rock(rock.size).radius / unit {
            _ if rock.gun > 0 => ink::GUNNER,
            shown @ ..5.0 => ink::ROCKS[usize::from(rock.outline) % ink::ROCKS.len()].times(shown.max(2.0) / 5.0),
            _ => ink::ROCKS[rock.size as usize],
        }
    }

    pub(super) fn earlier(self, position: Vec2, velocity: Vec2) -> Vec2 {
        position - velocity * self.lag
    }

    /// Whether something that blinks `rate` times a second is on.
    fn blink(self, rate: f64) -> bool {
        self.comfort.steady || (self.time() * rate).fract() < 0.5
    }

    /// The brightness of something that has `left` ticks to go.
    fn expiring(self, left: u32) -> f32 {
        match left as f32 * TICK {
            LAST_CALL.. => 1.0,
            _ if self.comfort.steady => 0.4,
            _ if self.blink(3.0) => 1.0,
            _ => 0.15,
        }
    }

    fn rock(self, picture: &mut Picture, rock: &Rock) {
        let pose = Pose { position: self.earlier(rock.position, rock.velocity), ..self.rock_pose(rock, self.time()) };
        let outline = shapes::ROCKS[usize::from(rock.outline)];
        if rock.gun == 0 {
            let ink = self.rock_ink(rock, picture.unit());
            return self.wrapped(pose, 1.1, |pose| {
                picture.label("rock");
                pose.draw(picture, &[outline], ink);
            });
        }
        let offsets = self.world.ships().map(|(_, ship)| self.world.field.offset(rock.position, ship.position));
        let nearest = offsets.min_by(|a, b| a.length().total_cmp(&b.length()));
        let aim = nearest.and_then(Vec2::try_normalize).map_or(pose.axis, |aim| aim * pose.axis.length());
        let wait = f32::from(rock.gun) * TICK / self.rules.gunners.warning;
        self.wrapped(pose, 2.0, |pose| {
            let turret = Pose { axis: aim, ..pose };
            picture.label("gunner");
            pose.draw(picture, &[outline], ink::GUNNER);
            turret.draw(picture, shapes::TURRET, ink::GUNNER.times(if wait < 1.0 { 2.0 } else { 1.0 }));
            if wait < 1.0 {
                // A ring that closes on the turret.
                picture.label("warning");
                Pose { axis: aim * (0.35 + 1.5 * wait), ..pose }.arc(picture, 1.0, ink::GUNNER.times(1.1 - wait));
            }
        });
    }

    fn pickup(self, picture: &mut Picture, pickup: &Pickup) {
        let pose = Pose::new(self.earlier(pickup.position, pickup.velocity), 0.0, self.rules.pickups.radius);
        let Emblem { shape, ink } = emblem(pickup.kind);
        let ink = ink.times(self.expiring(pickup.life));
        let left = (pickup.life as f32 * TICK / self.rules.pickups.life).min(1.0);
        self.wrapped(pose, 1.0, |pose| {
            picture.label("pickup");
            pose.draw(picture, shape, ink);
            Pose { axis: -pose.axis.perp(), ..pose }.arc(picture, left, ink.times(0.6));
        });
    }

    /// With room for fittings, it is drawn a little larger than it is hit.
    pub(super) fn ship_size(self) -> f32 {
        self.rules.ship.radius * if self.rules.has_stages() { 1.2 } else { 1.0 }
    }

    fn ship(self, picture: &mut Picture, player: usize, ship: &Ship) {
        let heading = ship.heading - ship.turning * self.lag;
        let pose = Pose::new(self.earlier(ship.position, ship.velocity), heading, self.ship_size());
        let (ink, shield) = (ink::PLAYERS[player], self.world.players[player].timers[PickupKind::Shield]);
        let beacon = self.rules.feel.beacon;
        // Among enemies as bright as it, a ship needs more light to be found at a glance.
        let (has_gear, light) = (self.rules.has_stages(), if beacon || self.rules.has_stages() { 1.6 } else { 1.0 });
        self.wrapped(
            pose,
            if has_gear {
                7.5
            } else if beacon {
                3.5
            } else {
                EXTENT
            },
            |pose| {
                picture.label("ship");
                pose.draw(picture, &[shapes::SHIPS[player]], ink.times(light));
                if has_gear {
                    self.ship_gear(picture, player, pose);
                }
                if ship.thrusting && self.blink(7.7) {
                    picture.label("flame");
                    pose.draw(picture, &[shapes::FLAME], ink::FLAME);
                }
                if shield > 0 {
                    picture.label("shield");
                    let ink = emblem(PickupKind::Shield).ink.of(ink.kind).times(0.6 * self.expiring(shield));
                    Pose { axis: pose.axis * EXTENT, ..pose }.arc(picture, 1.0, ink);
                }
                for quarter in 0..4 * u8::from(beacon) {
                    picture.label("beacon");
                    let heading = f32::from(quarter) * 90.0 + 22.5;
                    Pose::new(pose.position, heading, 3.5 * self.rules.ship.radius).arc(picture, 0.125, ink.times(0.7));
                }
            },
        );
    }
}

/// The circles that shots hit.
pub(crate) fn hit_circles(scene: Scene, picture: &mut Picture) {
    let Scene { world, rules, .. } = scene;
    let rocks = world.board.rocks.iter().map(|it| (it.position, it.velocity, rules.rock(it.size).radius));
    let saucers = world.saucers.iter().map(|it| (it.position, it.velocity, rules.saucer(it.size).radius));
    let ships = world.ships().map(|(_, it)| (it.position, it.velocity, rules.ship.radius));
    let enemies = world.voyage.enemies.iter().filter(|it| it.can_be_hit(rules));
    let enemies = enemies.map(|it| (it.position, it.velocity, rules.enemies[it.kind].radius));
    let darts = world.swarm.darts.iter().map(|it| (it.position, it.velocity, rules.flocks.radius));
    for (position, velocity, radius) in rocks.chain(darts).chain(saucers).chain(enemies).chain(ships) {
        let pose = Pose::new(scene.earlier(position, velocity), 0.0, radius);
        picture.label("hit circle");
        scene.wrapped(pose, 1.0, |pose| pose.arc(picture, 1.0, Ink::new(0.5, [40, 255, 60])));
    }
}
