//! A flock is a path. Its head roams or hunts, and each dart keeps a seat somewhere along the way that the head has come.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::Dart;
use crate::{
    rules::Rules,
    sim::{Event, Ship, TICK, Torus, World, direction, ticks, turn_between},
};

const NODES: usize = 44;
/// Ticks between the nodes of a path.
const NODE_TICKS: u32 = 16;
/// Seconds for which a new flock shows before it can kill, and for which one warns before it hunts.
const ARRIVAL: f32 = 1.6;
const WARNING: f32 = 1.0;
/// Degrees a second.
const ROAMING_TURN: f32 = 55.0;
const HUNTING_TURN: f32 = 100.0;
/// A hunter looks along a ship's course in this many steps of this many seconds.
const FORESIGHT_STEPS: u8 = 16;
const FORESIGHT_STEP: f32 = 0.2;
/// The room that each dart has in its flock, in darts' radii.
const SPACING: f32 = 3.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mood {
    #[default]
    Arriving,
    /// It keeps clear of ships, though its touch still kills.
    Roaming,
    Warning,
    Hunting,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flock {
    pub head: Vec2,
    /// In degrees.
    pub heading: f32,
    pub mood: Mood,
    /// Ticks since the mood began.
    pub since: u32,
    pub count: u32,
    /// From 0 to 1. It sets the flock's wandering, and its colour.
    pub temper: f32,
    /// Where the head has been, the latest first.
    path: ArrayVec<[Vec2; NODES]>,
}

/// A flock's figures for one tick, which all its darts need.
#[derive(Clone, Copy, Default)]
pub(super) struct Form {
    /// The nodes that it stretches over, and how far behind the newest node its first dart is.
    length: f32,
    lead: f32,
    half_width: f32,
    time: f32,
}

impl Flock {
    /// How far it has turned from a roamer into a hunter, from 0 to 1.
    pub fn heat(&self) -> f32 {
        match self.mood {
            Mood::Arriving | Mood::Roaming => 0.0,
            Mood::Warning => self.since as f32 * TICK / WARNING,
            Mood::Hunting => 1.0,
        }
    }

    /// How much of its arrival has passed, from 0 to 1.
    pub fn presence(&self) -> f32 {
        if self.mood == Mood::Arriving { self.since as f32 * TICK / ARRIVAL } else { 1.0 }
    }

    /// A flock that loses darts draws together.
    pub(super) fn form(&self, rules: &Rules, tick: u32) -> Form {
        let area = self.count as f32 * (SPACING * rules.flocks.radius).powi(2);
        let node_length = rules.flocks.speed * NODE_TICKS as f32 * TICK;
        let length = ((6.0 * area).sqrt() / node_length).clamp(1.0, (NODES - 3) as f32);
        let lead = 1.0 - (tick % NODE_TICKS) as f32 / NODE_TICKS as f32;
        Form { length, lead, half_width: 0.6 * area / (length * node_length), time: self.clock(tick) }
    }

    /// The place of a seat and its velocity. `along` runs from 0 at the head to 1, and `lane` picks its weave.
    pub(super) fn seat(&self, form: Form, field: Torus, along: f32, lane: u8) -> (Vec2, Vec2) {
        // Seats are farther apart towards the ends, where it is narrow.
        let along = along + 0.08 * wave(along);
        let at = form.lead + along * form.length;
        let node = (at as usize).min(NODES - 2);
        let step = field.offset(self.path[node + 1], self.path[node]);
        // It tapers at both ends, and swellings run down it.
        let taper = (4.0 * along * (1.0 - along)).max(0.0).sqrt();
        let width = form.half_width * (0.15 + taper) * (1.0 + 0.35 * wave(2.2 * along - 0.3 * form.time));
        let lane = f32::from(lane) / 127.5 - 1.0;
        let across = lane + 0.14 * wave(3.0 * along + 0.4 * form.time + lane);
        let place = self.path[node] - step * (at - node as f32) + step.normalize_or_zero().perp() * across * width;
        (place, step / (NODE_TICKS as f32 * TICK))
    }

    pub(super) fn is_whole(&self, is_placed: impl Fn(Vec2) -> bool) -> bool {
        self.path.len() == NODES
            && self.path.iter().chain([&self.head]).all(|&point| is_placed(point))
            && (0.0..=360.0).contains(&self.heading)
            && (0.0..=1.0).contains(&self.temper)
    }

    pub(super) fn turn_to(&mut self, mood: Mood) {
        (self.mood, self.since) = (mood, 0);
    }

    /// Seconds, from a start of its own.
    fn clock(&self, tick: u32) -> f32 {
        (tick % ticks(3600.0)) as f32 * TICK + 100.0 * self.temper
    }

    /// In degrees a second.
    fn wandering(&self, time: f32) -> f32 {
        ROAMING_TURN * (0.7 * wave(time * (0.11 + 0.06 * self.temper)) + 0.45 * wave(time * 0.23))
    }
}

impl World {
    /// `temper` also spreads a wave's flocks round the field.
    pub(super) fn add_flock(&mut self, rules: &Rules, count: u32, temper: f32) {
        let outward = 360.0 * (temper + self.random.either_way(0.04));
        let head = self.field.wrap(self.field.centre() + direction(outward) * self.field.size * 0.36);
        let heading = (outward + 90.0).rem_euclid(360.0);
        let mut flock = Flock { head, heading, count, temper, ..Flock::default() };
        let (mut place, mut way, seconds) = (head, heading, NODE_TICKS as f32 * TICK);
        for node in 0..NODES {
            flock.path.push(place);
            way -= (0.5 * flock.wandering(flock.clock(self.tick) - node as f32 * seconds) + 12.0) * seconds;
            place = self.field.wrap(place - direction(way) * rules.flocks.speed * seconds);
        }
        let (form, index) = (flock.form(rules, self.tick), self.swarm.flocks.len() as u8);
        for rank in 0..count {
            // Steps of the golden ratio fill the lanes evenly.
            let lane = (rank.wrapping_mul(40_503) >> 8) as u8;
            let (place, velocity) = flock.seat(form, self.field, rank as f32 / count as f32, lane);
            self.swarm.darts.push(Dart { position: self.field.wrap(place), velocity, flock: index, lane });
        }
        self.swarm.flocks.push(flock);
    }

    pub(super) fn lead_flocks(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        self.start_hunt_when_due(rules, events);
        let pace = self.flock_pace(rules);
        for index in 0..self.swarm.flocks.len() {
            let (head, is_roaming) = (self.swarm.flocks[index].head, self.swarm.flocks[index].heat() == 0.0);
            let prey = self.nearest_ship(head).map(|(_, ship)| match is_roaming {
                true => self.field.offset(head, ship.position),
                false => self.cut_off(head, &ship, rules.flocks.hunting_speed * pace),
            });
            let flock = &mut self.swarm.flocks[index];
            flock.since = flock.since.saturating_add(1);
            match flock.mood {
                Mood::Arriving if flock.since >= ticks(ARRIVAL) => flock.turn_to(Mood::Roaming),
                Mood::Warning if flock.since >= ticks(WARNING) => flock.turn_to(Mood::Hunting),
                Mood::Hunting if flock.since >= ticks(rules.flocks.hunt) || prey.is_none() => {
                    flock.turn_to(Mood::Roaming)
                }
                _ => {}
            }
            let to_prey = prey.map(|offset| (turn_between(direction(flock.heading), offset), offset.length()));
            let turn = match (flock.mood, to_prey) {
                (Mood::Warning | Mood::Hunting, Some((turn, _))) => (4.0 * turn).clamp(-HUNTING_TURN, HUNTING_TURN),
                (_, Some((turn, ..420.0))) if turn.abs() < 80.0 => -HUNTING_TURN.copysign(turn),
                _ => flock.wandering(flock.clock(self.tick)),
            };
            let speed = rules.flocks.speed + (rules.flocks.hunting_speed - rules.flocks.speed) * flock.heat();
            flock.heading = (flock.heading + turn * TICK).rem_euclid(360.0);
            flock.head = self.field.advance(flock.head, direction(flock.heading) * speed * pace);
            if self.tick.is_multiple_of(NODE_TICKS) {
                flock.path.rotate_right(1);
                flock.path[0] = flock.head;
            }
        }
    }

    /// The way to the first place on a ship's course that a hunter could be in time. A chase would never catch a ship
    /// that only flies straight on.
    fn cut_off(&self, from: Vec2, ship: &Ship, speed: f32) -> Vec2 {
        let mut ways = (0..=FORESIGHT_STEPS).map(|step| {
            let time = f32::from(step) * FORESIGHT_STEP;
            (time, self.field.offset(from, self.field.wrap(ship.position + ship.velocity * time)))
        });
        let in_time = ways.clone().find(|(time, way)| way.length() <= speed * time);
        in_time.or(ways.next_back()).map_or(Vec2::ZERO, |(_, way)| way)
    }

    /// What this wave multiplies every speed by.
    pub(super) fn flock_pace(&self, rules: &Rules) -> f32 {
        (1.0 + rules.flocks.faster * self.board.wave.saturating_sub(1) as f32).min(2.0)
    }

    /// The roaming flock with the nearest head takes it up, so that the last of a wave come to the ship.
    fn start_hunt_when_due(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        self.swarm.next_hunt = self.swarm.next_hunt.saturating_sub(1);
        if self.swarm.next_hunt > 0 {
            return;
        }
        let roamers = self.swarm.flocks.iter().enumerate().filter(|(_, it)| it.mood == Mood::Roaming && it.count > 0);
        let distances = roamers.filter_map(|(index, it)| Some((index, self.offset_to_ship(it.head)?.length())));
        if let Some((index, _)) = distances.min_by(|a, b| a.1.total_cmp(&b.1)) {
            self.swarm.flocks[index].turn_to(Mood::Warning);
            events.push(Event::FlockTurned { position: self.swarm.flocks[index].head });
            let eagerness = 0.8 + 0.2 * self.board.wave.min(100) as f32;
            self.swarm.next_hunt = ticks(rules.flocks.hunt_interval / eagerness);
        }
    }
}

/// Much like the sine of this many turns, for far less work.
fn wave(turns: f32) -> f32 {
    let shifted = turns + 1024.0;
    let half_turns = 2.0 * (shifted - (shifted as i32) as f32) - 1.0;
    4.0 * half_turns * (half_turns.abs() - 1.0)
}
