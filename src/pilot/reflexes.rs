//! The pilot of the games of waves. It keeps no plan: each tick it looks afresh.

use glam::Vec2;

use super::closest;
use crate::{
    rules::{PickupKind, Rules},
    sim::{Button, Command, Owner, Player, Ship, TICK, World, contact_time, direction, intercept, turn_between},
};

/// How many of the nearest things it thinks about.
const ATTENTION: usize = 40;
/// Seconds.
const WORRY_AHEAD: f32 = 2.5;
const DODGE_WITHIN: f32 = 0.8;
const JUMP_WITHIN: f32 = 0.04;
/// Field units that it likes between itself and a near miss.
const MARGIN: f32 = 5.0;

#[derive(Clone, Default)]
pub(super) struct Reflexes {
    things: Vec<Thing>,
}

/// A rock, saucer or hostile shot, placed relative to the ship.
#[derive(Clone, Copy)]
struct Thing {
    offset: Vec2,
    velocity: Vec2,
    /// The distance at which a shot hits it; 0 if none can.
    radius: f32,
    /// The distance at which it hits the ship.
    reach: f32,
    /// Seconds of turning that it is worth, over a plain rock.
    priority: f32,
    /// A shot in flight will hit it.
    doomed: bool,
}

struct Aim {
    /// Degrees.
    turn: f32,
    /// Seconds.
    turn_time: f32,
    flight_time: f32,
}

struct Situation<'a> {
    rules: &'a Rules,
    player: &'a Player,
    ship: Ship,
    things: &'a [Thing],
    free_shots: usize,
}

impl Reflexes {
    pub(super) fn fly(&mut self, world: &World, rules: &Rules, index: usize) -> Command {
        let Some(player) = world.players.get(index).filter(|player| player.is_flying()) else {
            return Command::default();
        };
        let ship = player.ship;
        self.look_around(world, rules, &ship);
        self.mark_doomed(world, rules, &ship);
        let free_shots = (rules.gun.most as usize).saturating_sub(world.shots_of(Owner::Player(index as u8)));
        let situation = Situation { rules, player, ship, things: &self.things, free_shots };

        let pickups = world.pickups.iter().map(|pickup| world.field.offset(ship.position, pickup.position));
        let pickup = pickups.min_by(|a, b| a.length().total_cmp(&b.length()));
        situation.decide(pickup.filter(|offset| offset.length() < 1.5 * situation.range()))
    }

    fn look_around(&mut self, world: &World, rules: &Rules, ship: &Ship) {
        self.things.clear();
        let mut see = |position, velocity, radius, reach, priority| {
            let offset = world.field.offset(ship.position, position);
            self.things.push(Thing { offset, velocity, radius, reach, priority, doomed: false });
        };
        for rock in &world.board.rocks {
            let radius = rules.rock(rock.size).radius;
            see(rock.position, rock.velocity, radius, radius + rules.ship.reach, if rock.gun > 0 { 0.4 } else { 0.0 });
        }
        for saucer in &world.saucers {
            let own = rules.saucer(saucer.size);
            see(saucer.position, saucer.velocity, own.radius, own.reach + rules.ship.radius, 0.9);
        }
        for shot in world.shots.iter().filter(|shot| shot.owner.player().is_none()) {
            see(shot.position, shot.velocity, 0.0, rules.gun.radius + rules.ship.radius, 0.0);
        }
        let nearness = |a: &Thing, b: &Thing| a.offset.length_squared().total_cmp(&b.offset.length_squared());
        if self.things.len() > ATTENTION {
            self.things.select_nth_unstable_by(ATTENTION, nearness);
            self.things.truncate(ATTENTION);
            // Selection leaves an order that may differ between compilers; the game must not.
            self.things.sort_unstable_by(nearness);
        }
    }

    fn mark_doomed(&mut self, world: &World, rules: &Rules, ship: &Ship) {
        for shot in world.shots.iter().filter(|shot| shot.owner.player().is_some()) {
            let from = world.field.offset(ship.position, shot.position);
            let life = shot.life as f32 * TICK;
            let hits = self.things.iter_mut().filter(|thing| thing.radius > 0.0).filter_map(|thing| {
                let offset = world.field.offset(from, thing.offset);
                let travel = (thing.velocity - shot.velocity) * life;
                Some((contact_time(offset, travel, thing.radius + rules.gun.radius)?, thing))
            });
            if let Some((_, thing)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) {
                thing.doomed = true;
            }
        }
    }
}

impl Situation<'_> {
    fn decide(&self, pickup: Option<Vec2>) -> Command {
        let threats = self.things.iter().filter_map(|thing| Some((self.impact_time(thing, MARGIN)?, thing)));
        let threat = threats.min_by(|a, b| a.0.total_cmp(&b.0));
        let steering = match threat {
            Some((time, thing)) if time < DODGE_WITHIN && !self.can_shoot_down(thing, time) => self.dodge(),
            Some((time, _)) if time < 1.5 * DODGE_WITHIN => self.attack().unwrap_or_default(),
            _ if pickup.is_some() => self.fly_towards(pickup.unwrap_or_default()),
            _ if self.ship.velocity.length() > 0.4 * self.rules.gun.speed => self.match_velocity(Vec2::ZERO),
            _ => self.attack().unwrap_or_else(|| self.hunt()),
        };
        let released = |button| !self.player.held.holds(button);
        let may_fire = self.rules.gun.repeat > 0.0 || released(Button::Fire);
        let cornered =
            self.things.iter().any(|thing| self.impact_time(thing, 0.0).is_some_and(|time| time < JUMP_WITHIN));
        steering
            .with(Button::Fire, may_fire && self.has_shot_worth_taking())
            .with(Button::Hyperspace, cornered && released(Button::Hyperspace))
    }

    fn range(&self) -> f32 {
        self.rules.gun.speed * self.rules.gun.life
    }

    /// Seconds until a thing hits the coasting ship.
    fn impact_time(&self, thing: &Thing, margin: f32) -> Option<f32> {
        let travel = (thing.velocity - self.ship.velocity) * WORRY_AHEAD;
        let time = contact_time(thing.offset, travel, thing.reach + margin)? * WORRY_AHEAD;
        let shielded = time + 0.5 < self.player.timers[PickupKind::Shield] as f32 * TICK;
        (!shielded).then_some(time)
    }

    fn aim_at(&self, thing: &Thing) -> Option<Aim> {
        let gun = &self.rules.gun;
        let velocity = thing.velocity - self.ship.velocity * gun.inherit;
        // A shot from the muzzle is one that left the centre a moment ago.
        let head_start = gun.muzzle / gun.speed;
        let (aim, flight_time) =
            intercept(thing.offset - velocity * head_start, velocity, gun.speed, gun.life + head_start)?;
        let turn = self.turn_to(aim);
        (thing.radius > 0.0).then_some(Aim { turn, turn_time: turn.abs() / self.rules.ship.turn_rate, flight_time })
    }

    fn turn_to(&self, aim: Vec2) -> f32 {
        turn_between(direction(self.ship.heading), aim)
    }

    fn turn(&self, degrees: f32) -> Command {
        Command::turning(degrees, self.rules.ship.turn_rate * TICK)
    }

    fn can_shoot_down(&self, thing: &Thing, impact_time: f32) -> bool {
        let wait = self.player.reload as f32 * TICK;
        let in_time = |aim: Aim| aim.turn_time.max(wait) < impact_time - 0.03;
        thing.doomed || self.free_shots > 0 && self.aim_at(thing).is_some_and(in_time)
    }

    /// Turns towards whatever is quickest to hit, favouring threats and saucers.
    fn attack(&self) -> Option<Command> {
        let choices = self.things.iter().filter(|thing| !thing.doomed).filter_map(|thing| {
            let aim = self.aim_at(thing)?;
            let urgency = self.impact_time(thing, 3.0 * MARGIN).map_or(0.0, |time| 1.2 / (time + 0.3));
            Some((aim.turn_time + 0.5 * aim.flight_time - thing.priority - urgency, aim.turn))
        });
        choices.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, turn)| self.turn(turn))
    }

    fn has_shot_worth_taking(&self) -> bool {
        let gun = &self.rules.gun;
        let facing = direction(self.ship.heading);
        let velocity = facing * gun.speed + self.ship.velocity * gun.inherit;
        let fan = direction(gun.spread * (gun.barrels - 1) as f32 / 2.0).y.abs();
        self.things.iter().filter(|thing| thing.radius > 0.0).any(|thing| {
            let radius = 0.9 * thing.radius + gun.radius + fan * thing.offset.length();
            let hit = contact_time(thing.offset - facing * gun.muzzle, (thing.velocity - velocity) * gun.life, radius);
            // The last shot is kept for what is close, and so soon free again.
            let affordable = |share: f32| self.free_shots > 1 || share < 0.4 || thing.priority > 0.0;
            hit.is_some_and(affordable) && (!thing.doomed || thing.priority > 0.0 && self.free_shots > 2)
        })
    }

    /// With nothing in range, closes in on the nearest thing.
    fn hunt(&self) -> Command {
        let prey = self.things.iter().filter(|thing| thing.radius > 0.0 && !thing.doomed);
        match prey.min_by(|a, b| a.offset.length().total_cmp(&b.offset.length())) {
            // What runs away is quicker met round the other side of the field.
            Some(thing) if thing.velocity.dot(thing.offset.normalize_or_zero()) > 0.25 * self.rules.ship.thrust => {
                self.fly_towards(-thing.velocity)
            }
            Some(thing) => self.fly_towards(thing.offset),
            None if self.ship.velocity.length() > 30.0 => self.match_velocity(Vec2::ZERO),
            None => Command::default(),
        }
    }

    fn fly_towards(&self, offset: Vec2) -> Command {
        self.match_velocity(offset.normalize_or_zero() * 0.5 * self.rules.ship.thrust)
    }

    fn match_velocity(&self, wanted: Vec2) -> Command {
        let change = wanted - self.ship.velocity;
        let turn = self.turn_to(change);
        self.turn(turn).with(Button::Thrust, turn.abs() < 25.0 && change.length() > 15.0)
    }

    /// Tries a few manoeuvres in its head, and begins the one that leaves most room.
    fn dodge(&self) -> Command {
        let mut best = (self.room_left(Command::default(), 0.0, Command::default()), Command::default());
        let burn = Command::default().with(Button::Thrust, true);
        for seconds in [0.1, 0.25, 0.5] {
            for (turn, thrust) in [(0.0, true), (-90.0, true), (90.0, true), (-90.0, false), (90.0, false)] {
                let first = self.turn(turn).with(Button::Thrust, thrust);
                let room = self.room_left(first, seconds, burn);
                if room > best.0 {
                    best = (room, first);
                }
            }
        }
        best.1
    }

    /// The nearest miss after holding `first` for `seconds` and then `second`. Later misses count for less.
    fn room_left(&self, first: Command, seconds: f32, second: Command) -> f32 {
        const STEP: f32 = 1.0 / 30.0;
        let mut ship = Ship { position: Vec2::ZERO, ..self.ship };
        let mut least = f32::INFINITY;
        for step in 0..27 {
            let time = step as f32 * STEP;
            ship.handle(&self.rules.ship, if time < seconds { first } else { second }, STEP);
            for thing in self.things {
                let offset = thing.offset + thing.velocity * time - ship.position;
                let travel = (thing.velocity - ship.velocity) * STEP;
                least = least.min(closest(offset, travel).0 - thing.reach + 8.0 * time);
            }
            ship.position += ship.velocity * STEP;
        }
        least
    }
}
