//! How each kind of enemy moves. A habit changes only its own enemy, and mostly its velocity and heading.

use glam::Vec2;

use super::Enemy;
use crate::{
    rules::{EnemyRow, Habit, Rules},
    sim::{TICK, World, contact_time, direction, heading_of, ticks, turn_between},
};

/// A lurker stands still in more light than this.
const SEEN: f32 = 0.3;
/// Ticks between the points of a serpent's trail.
pub(super) const TRAIL_TICKS: u32 = 8;

/// An enemy, and what it knows.
struct Mind<'a> {
    world: &'a World,
    rules: &'a Rules,
    row: &'a EnemyRow,
    me: &'a mut Enemy,
    /// To the nearest ship. With none, it is off to one side, so that the enemy wanders.
    prey: Vec2,
    speed: f32,
}

impl World {
    pub(super) fn follow_habit(&self, rules: &Rules, me: &mut Enemy) {
        let row = &rules.enemies[me.kind];
        let ship = self.offset_to_ship(me.position);
        let prey = ship.unwrap_or_else(|| direction(me.heading + 10.0 * me.hand) * 400.0);
        let mut mind = Mind { world: self, rules, row, prey, speed: row.speed * me.pace(rules), me };
        match row.habit {
            Habit::Drift => mind.spin(50.0),
            Habit::Chase => mind.chase(0.0),
            Habit::Weave => mind.chase(65.0),
            Habit::Cruise => mind.cruise(),
            Habit::Charge => mind.charge(),
            Habit::Fly => mind.fly(),
            Habit::Lurk => mind.lurk(),
            Habit::Perch => mind.perch(),
            Habit::Slither => mind.slither(),
            Habit::Dodge => mind.dodge(),
            Habit::Wall => mind.wall(),
            Habit::Ride => mind.me.heading = heading_of(mind.me.aim),
            Habit::Monolith => mind.loom(),
            Habit::Rings => mind.me.mend_plates(self, rules),
            Habit::Carrier => mind.patrol(),
            Habit::Figure => mind.stalk(),
        }
    }
}

impl Mind<'_> {
    /// Swings from side to side by up to `weave` degrees.
    fn chase(&mut self, weave: f32) {
        let swing = direction(weave * libm::sinf(self.me.clock * 4.0 + self.me.id as f32));
        self.steer((self.towards_prey().rotate(swing) + self.elbow_room() + self.fear_of_star()) * self.speed);
        self.face(self.me.velocity, 540.0);
    }

    fn cruise(&mut self) {
        let climb = [0.0, 0.7, 0.0, -0.7][((self.me.clock / 1.5) as usize + self.me.id as usize) % 4];
        self.steer((Vec2::new(self.me.hand, climb) + self.fear_of_star()) * self.speed);
        self.me.heading = 0.0;
    }

    /// It turns slowly, so a ship can get round its shield. Its attack is the charge itself.
    fn charge(&mut self) {
        match self.me.warning(self.rules) {
            _ if self.me.lunge > 0 => {}
            Some(_) => {
                self.steer(Vec2::ZERO);
                self.face(self.me.aim, 360.0);
            }
            None => {
                self.steer((direction(self.me.heading) + self.fear_of_star()) * self.speed);
                self.face(self.prey, 45.0);
            }
        }
    }

    /// It can only turn and thrust: it closes in, and coasts while it shoots.
    fn fly(&mut self) {
        let fear = self.fear_of_star();
        let is_aiming = self.me.warning(self.rules).is_some() && fear == Vec2::ZERO;
        let circling = self.towards_prey().rotate(direction(55.0 * self.me.hand));
        let wanted = (if self.prey.length() > 320.0 { self.towards_prey() } else { circling } + fear) * self.speed;
        let change = wanted - self.me.velocity;
        self.face(if is_aiming { self.prey } else { change }, 240.0);
        let nose = direction(self.me.heading);
        if !is_aiming && nose.dot(change) > 0.8 * change.length() {
            self.me.velocity += nose * self.speed * self.row.agility * TICK;
        }
        self.me.velocity *= 1.0 - 0.6 * TICK;
    }

    /// On a field that is all lit, only a ship's lamp stops it.
    fn lurk(&mut self) {
        let is_seen = match self.world.sweep(self.rules) {
            Some(_) => self.world.steady_light(self.rules, self.me.position, None) > SEEN,
            None => self.prey.length() < 200.0,
        };
        if is_seen {
            self.me.velocity = Vec2::ZERO;
        } else {
            self.chase(0.0);
        }
    }

    fn perch(&mut self) {
        let outward = ((380.0 - self.prey.length()) / 100.0).clamp(-1.0, 1.0);
        let way = self.towards_prey().perp() * self.me.hand - self.towards_prey() * outward + self.fear_of_star();
        self.steer(if self.me.warning(self.rules).is_some() { Vec2::ZERO } else { way * self.speed });
        self.face(self.me.aim, 720.0);
    }

    /// Its heading is the line that its wave follows.
    fn slither(&mut self) {
        self.face(self.prey, 30.0 * self.row.agility);
        self.me.velocity = direction(self.me.heading + 58.0 * libm::sinf(self.me.clock * 7.0)) * self.speed;
        if self.world.tick.is_multiple_of(TRAIL_TICKS) {
            self.me.trail.truncate(self.me.trail.capacity() - 1);
            self.me.trail.insert(0, self.me.position);
        }
    }

    /// After a dodge it needs a moment before the next, so a second shot gets it.
    fn dodge(&mut self) {
        const REST: f32 = 1.0;
        const LEAP: f32 = 0.2;
        if self.me.lunge < ticks(REST - LEAP) {
            self.steer((self.towards_prey() + self.elbow_room()) * self.speed);
        }
        let shots = self.world.shots.iter().filter(|shot| shot.owner.player().is_some() && self.me.lunge == 0);
        let mut sidesteps = shots.filter_map(|shot| {
            let offset = self.world.field.offset(shot.position, self.me.position);
            contact_time(-offset, shot.velocity * 0.25, self.row.radius * 1.6)?;
            Some(shot.velocity.perp().normalize_or_zero() * shot.velocity.perp_dot(offset).signum())
        });
        if let Some(sideways) = sidesteps.next() {
            (self.me.velocity, self.me.lunge) = (sideways * 330.0, ticks(REST));
        }
    }

    /// It crosses the field once. Its position is the middle of its gap.
    fn wall(&mut self) {
        self.me.velocity = Vec2::new(self.me.hand, 0.3 * libm::sinf(self.me.clock * 0.8)) * self.speed;
        if self.me.clock * self.row.speed.max(20.0) > self.world.field.size.x {
            self.me.health = 0.0;
        }
    }

    fn loom(&mut self) {
        self.stalk();
        self.spin(14.0 + 9.0 * self.me.phase as f32);
    }

    /// It leans towards a ship, but stays near the middle of the field.
    fn stalk(&mut self) {
        let room = (self.world.field.centre() - self.row.span).max(Vec2::ZERO) * 0.45;
        let from_centre = self.world.field.offset(self.world.voyage.centre, self.me.position);
        let goal = (from_centre + self.prey).clamp(-room, room);
        self.steer((goal - from_centre).clamp_length_max(self.speed));
    }

    /// It goes round the middle of the field, bow first.
    fn patrol(&mut self) {
        let room = (self.world.field.centre() - self.row.span).max(Vec2::splat(30.0)) * 0.7;
        let goal = Vec2::from_angle(self.me.hand * self.me.clock * self.row.speed / room.max_element()) * room;
        let way = goal - self.world.field.offset(self.world.voyage.centre, self.me.position);
        self.steer(way.clamp_length_max(self.speed));
        self.face(self.me.velocity, 14.0);
    }

    fn steer(&mut self, wanted: Vec2) {
        self.me.velocity = self.me.velocity.lerp(wanted, self.row.agility * TICK);
    }

    /// `rate` is in degrees a second.
    fn face(&mut self, way: Vec2, rate: f32) {
        let turn = turn_between(direction(self.me.heading), way).clamp(-rate * TICK, rate * TICK);
        self.me.heading = (self.me.heading + turn).rem_euclid(360.0);
    }

    fn spin(&mut self, rate: f32) {
        self.me.heading = (self.me.heading + rate * self.me.hand * TICK).rem_euclid(360.0);
    }

    fn towards_prey(&self) -> Vec2 {
        self.prey.normalize_or_zero()
    }

    /// Keeps a pack from closing into one blot.
    fn elbow_room(&self) -> Vec2 {
        let room = 3.2 * self.row.radius;
        let others = self.world.voyage.enemies.iter().filter(|other| other.kind == self.me.kind);
        let offsets = others.map(|other| self.world.field.offset(other.position, self.me.position));
        let near = offsets.filter(|offset| offset.length_squared() < room * room);
        (near.map(|offset| offset.normalize_or_zero() - offset / room).sum::<Vec2>() * 3.0).clamp_length_max(1.5)
    }

    fn fear_of_star(&self) -> Vec2 {
        let away = self.world.field.offset(self.world.voyage.centre, self.me.position);
        let fear = if self.world.has_star(self.rules) { (2.5 - away.length() / 60.0).max(0.0) } else { 0.0 };
        away.normalize_or_zero() * fear
    }
}
