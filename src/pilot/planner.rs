//! A pilot that can have a person's limits. Thirty times a second it looks, tries some courses in its head against what
//! it saw a moment ago, and takes the best.

use glam::Vec2;
use serde::Deserialize;

use super::{
    closest,
    sight::{Sight, Thing},
};
use crate::{
    rules::{Escape, PickupKind, Rules},
    sim::{
        Button, CARD_PAUSE, Command, Random, Ship, TICK, World, direction, heading_of, intercept, ticks, turn_between,
    },
};

const TICKS_A_LOOK: u32 = 4;
/// Enough looks for the latest pilot.
const MEMORY: usize = 12;
/// Ticks for which one error of aim lasts.
const ERROR_LIFE: u32 = 48;
/// A course is tried in this many steps of this many seconds.
const STEPS: u32 = 12;
const STEP: f32 = 0.08;
/// The room that it likes round its ship, in u.
const MARGIN: f32 = 45.0;
/// It dashes from a crash that is this many seconds away.
const DASH_WITHIN: f32 = 0.17;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Skill {
    Novice,
    Average,
    Expert,
    /// With no limits. A scenario asks for it with `true`.
    #[serde(skip)]
    Unhampered,
}

struct Limits {
    /// Seconds.
    late_by: f32,
    /// The standard deviation, in degrees.
    aim_error: f32,
    threats_minded: usize,
}

impl Skill {
    fn limits(self) -> Limits {
        let (late_by, aim_error, threats_minded) = match self {
            Self::Novice => (0.35, 8.0, 2),
            Self::Average => (0.25, 4.0, 4),
            Self::Expert => (0.15, 2.0, 8),
            Self::Unhampered => (0.0, 0.0, 20),
        };
        Limits { late_by, aim_error, threats_minded }
    }
}

/// Turn to a heading, and thrust while facing roughly that way for the first `burn` seconds.
#[derive(Clone, Copy, Default)]
struct Course {
    heading: f32,
    burn: f32,
}

#[derive(Clone, Copy)]
struct Target {
    thing: Thing,
    heading: f32,
    /// How much of a shot's life it takes to get there.
    reach: f32,
}

#[derive(Clone)]
pub(super) struct Planner {
    skill: Skill,
    random: Random,
    sights: [Sight; MEMORY],
    /// Placed from the ship, where they should be by now.
    threats: Vec<Thing>,
    course: Course,
    aim_error: f32,
    fires: bool,
    escapes: bool,
    card: Option<u8>,
}

impl Planner {
    pub(super) fn new(skill: Skill, seed: u64) -> Self {
        Self {
            skill,
            random: Random::new(!seed),
            sights: Default::default(),
            threats: Vec::with_capacity(128),
            course: Course::default(),
            aim_error: 0.0,
            fires: false,
            escapes: false,
            card: None,
        }
    }

    pub(super) fn fly(&mut self, world: &World, rules: &Rules, index: usize) -> Command {
        if world.is_choosing() {
            return self.choose(world, index);
        }
        self.card = None;
        let (player, look) = (&world.players[index], (world.tick / TICKS_A_LOOK) as usize);
        if world.tick.is_multiple_of(ERROR_LIFE) {
            self.aim_error = self.random.either_way(3_f32.sqrt() * self.skill.limits().aim_error);
        }
        if world.tick.is_multiple_of(TICKS_A_LOOK) {
            self.sights[look % MEMORY].look(world, rules, player.ship.position);
            let looks_late = (ticks(self.skill.limits().late_by) as f32 / TICKS_A_LOOK as f32).round() as usize;
            self.decide(world, rules, index, (look + MEMORY - looks_late) % MEMORY);
        }
        let is_released = |button| !player.held.holds(button);
        let steering = self.course.command(&player.ship, rules, 0.0, TICK);
        steering
            .with(Button::Fire, self.fires && (rules.gun.repeat > 0.0 || is_released(Button::Fire)))
            .with(Button::Hyperspace, self.escapes && is_released(Button::Hyperspace))
    }

    /// It takes a moment over the cards, as someone watching would want.
    fn choose(&mut self, world: &World, index: usize) -> Command {
        let offers = world.voyage.builds[index].offers.len() as u32;
        let card = *self.card.get_or_insert_with(|| self.random.below(offers) as u8);
        let has_waited = |seconds: f32| world.voyage.since > ticks(CARD_PAUSE + seconds);
        if offers > 0 && has_waited(0.5) {
            world.command_for_card(index, card, has_waited(1.2))
        } else {
            Command::default()
        }
    }

    fn decide(&mut self, world: &World, rules: &Rules, index: usize, sight: usize) {
        let (player, sight) = (&world.players[index], &self.sights[sight]);
        let (ship, age) = (player.ship, world.tick.saturating_sub(sight.tick) as f32 * TICK);
        let shield = player.timers[PickupKind::Shield] as f32 * TICK - 0.3;
        let by_now = |thing: &Thing| Thing {
            position: world.field.offset(ship.position, world.field.wrap(thing.position + thing.velocity * age)),
            harmless_for: (thing.harmless_for - age).max(shield),
            ..*thing
        };
        self.threats.clear();
        self.threats.extend(sight.bodies.iter().map(by_now));
        let target = choose_target(world, rules, index, &self.threats);
        self.threats.sort_unstable_by(|a, b| nearest_miss(a, &ship).total_cmp(&nearest_miss(b, &ship)));
        self.threats.truncate(self.skill.limits().threats_minded);
        self.threats.extend(sight.posts.iter().map(by_now));

        let aim = target.map_or(ship.heading, |target| target.heading + self.aim_error);
        let is_far = target.is_some_and(|target| target.reach > 0.75);
        // It trusts its gun against a small enemy that is not yet close, and stands its ground.
        let doomed = target.map(|target| target.thing).filter(|it| it.is_frail && it.position.length() > 75.0);
        self.threats.retain(|thing| doomed.is_none_or(|doomed| doomed.position != thing.position));
        let wish = sight.wish.map(|(place, strength)| {
            let wanted = world.field.offset(ship.position, place).clamp_length_max(120.0) * 1.8;
            (Course { heading: heading_of(wanted - ship.velocity), burn: 0.4 }, 0.6 - 1.4 * strength)
        });
        // Each with what it costs apart from danger.
        let usual = [
            (Course { heading: aim, burn: 0.0 }, 0.0),
            (Course { heading: aim, burn: 0.3 }, if is_far { -0.2 } else { 0.3 }),
        ];
        let turns = [0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0_f32];
        let escapes = [0.3, 0.8].into_iter().flat_map(|burn| {
            turns.map(|turn| (Course { heading: ship.heading + turn, burn }, 0.5 + 0.3 * burn + 0.001 * turn.abs()))
        });
        let mut best = (f32::INFINITY, Course::default(), f32::INFINITY);
        for (course, cost) in usual.into_iter().chain(wish).chain(escapes) {
            if cost < best.0 {
                let (danger, crash) = self.try_course(world, rules, ship, course);
                best = if cost + danger < best.0 { (cost + danger, course, crash) } else { best };
            }
        }
        (self.course, self.fires) = (best.1, target.is_some());
        self.escapes = best.2 < DASH_WITHIN && player.jump_cooldown == 0 && self.has_landing(world, rules, &ship);
    }

    /// Whether a dash would end clear of all that is large. Anything small is a better risk than the crash.
    fn has_landing(&self, world: &World, rules: &Rules, ship: &Ship) -> bool {
        let end = direction(ship.heading) * (rules.dash.speed * rules.dash.duration + 20.0);
        let is_clear =
            |thing: &Thing| world.field.distance(end, thing.position + thing.velocity * 0.3) > thing.radius + 15.0;
        rules.escape() != Escape::Dash || self.threats.iter().filter(|thing| thing.radius > 45.0).all(is_clear)
    }

    /// How dangerous it is, and the seconds until it ends in a crash.
    fn try_course(&self, world: &World, rules: &Rules, start: Ship, course: Course) -> (f32, f32) {
        let (mut ship, mut danger, mut crash) = (Ship { position: Vec2::ZERO, ..start }, 0.0, f32::INFINITY);
        for time in (0..STEPS).map(|step| step as f32 * STEP) {
            ship.handle(&rules.ship, course.command(&ship, rules, time, STEP), STEP);
            ship.velocity += world.pull_at(rules, world.field.wrap(start.position + ship.position)) * STEP;
            let threats = self.threats.iter().filter(|thing| thing.harmless_for <= time + STEP);
            let gaps = threats.map(|thing| {
                let offset = world.field.offset(ship.position, thing.position + thing.velocity * time);
                closest(offset, (thing.velocity - ship.velocity) * STEP).0 - thing.radius - rules.ship.reach
            });
            let (gap, soon) = (gaps.fold(f32::INFINITY, f32::min), 1.0 / (1.0 + 4.0 * time));
            danger +=
                soon * ((1.0 - gap / MARGIN).clamp(0.0, 2.0).powi(2) + if gap < 0.0 { 4.0 - gap / 20.0 } else { 0.0 });
            crash = if gap < 0.0 { crash.min(time) } else { crash };
            ship.position += ship.velocity * STEP;
        }
        // What it has not seen is the more likely to be hit, the faster it goes.
        (danger + (ship.velocity.length() / 200.0).powi(2) * 0.5, crash)
    }
}

impl Course {
    /// The buttons at `time` into it, if they are held for `seconds`.
    fn command(self, ship: &Ship, rules: &Rules, time: f32, seconds: f32) -> Command {
        let turn = (self.heading - ship.heading + 180.0).rem_euclid(360.0) - 180.0;
        Command::turning(turn, rules.ship.turn_rate * seconds)
            .with(Button::Thrust, time < self.burn && turn.abs() < 40.0)
    }
}

/// Whatever is best to shoot at.
fn choose_target(world: &World, rules: &Rules, index: usize, things: &[Thing]) -> Option<Target> {
    let (ship, weapon) = (world.players[index].ship, world.voyage.builds[index].weapon(rules));
    let speed = rules.gun.speed * weapon.speed;
    let life = if weapon.returns { 0.6 } else { rules.gun.life * weapon.life };
    let choices = things.iter().filter_map(|thing| {
        let worth = thing.worth?;
        let velocity = thing.velocity - ship.velocity * rules.gun.inherit;
        let (aim, time) = intercept(thing.position, velocity, speed, 10.0)?;
        let bend =
            world.pull_on_shot(rules, world.field.wrap(ship.position + thing.position * 0.4)) * time * time / 2.0;
        let aim = aim * speed * time - bend;
        let turn_time = turn_between(direction(ship.heading), aim).abs() / rules.ship.turn_rate;
        let urgency = (1.0 - nearest_miss(thing, &ship) / 130.0).clamp(0.0, 1.0);
        Some((
            turn_time + thing.position.length() / 900.0 - worth - urgency,
            Target { thing: *thing, heading: heading_of(aim), reach: time / life },
        ))
    });
    choices.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, target)| target)
}

/// How near a thing will come to the coasting ship, in u. A miss that is further off in time counts as wider.
fn nearest_miss(thing: &Thing, ship: &Ship) -> f32 {
    const AHEAD: f32 = 1.5;
    let (distance, share) = closest(thing.position, (thing.velocity - ship.velocity) * AHEAD);
    distance - thing.radius + 60.0 * share * AHEAD
}
