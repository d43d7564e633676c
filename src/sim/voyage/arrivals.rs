//! What a stage brings. Everything shows for a while before it can kill, and never begins to within reach of a ship.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{CutRock, Outline, STAR_RADIUS, Voyage};
use crate::{
    rules::{Habit, Newcomer, RowIndex, Rules},
    sim::{Event, World, direction, ticks},
};

/// Seconds between rocks that top a stage up.
const FILLER_INTERVAL: f32 = 0.8;
/// A rock of more square u than this is large, and this many rocks are a crowd.
const LARGE_AREA: f32 = 3500.0;
const CROWD: usize = 32;
/// Seconds between chances for a stage's reserve.
const RESERVE_INTERVAL: f32 = 2.5;
/// Seconds at the start of a stage in which none comes, so that a new enemy is met alone.
const OPENING: f32 = 15.0;
/// What arrives waits while a ship is this near to it, in u.
const ELBOW_ROOM: f32 = 45.0;
/// The distances from a star at which things arrive, in u.
const ORBITS: [f32; 2] = [STAR_RADIUS + 190.0, 370.0];

impl World {
    /// `since` is the stage's own clock, and so its place in its list.
    pub(super) fn bring_arrivals(&mut self, rules: &Rules, since: u32, events: &mut Vec<Event>) {
        let stage = &rules.stages[self.voyage.stage];
        let repeats = self.is_boss_stage(rules);
        for arrival in &stage.arrivals {
            let Some(waited) = since.checked_sub(ticks(arrival.at)) else { continue };
            if waited > 0 && !(repeats && waited.is_multiple_of(ticks(stage.seconds)) && !rules.is_boss(&arrival.kind))
            {
                continue;
            }
            match rules.newcomer(&arrival.kind) {
                Some(Newcomer::Rock(kind)) => (0..arrival.count).for_each(|_| self.bring_rock(rules, kind)),
                Some(Newcomer::Enemy(kind)) => self.bring_pack(rules, kind, arrival.count, events),
                None => {}
            }
        }
        let is_due = since > 0 && since.is_multiple_of(ticks(FILLER_INTERVAL));
        if let Some(kind) = rules.rock_kinds.find(&stage.filler)
            && is_due
            && (self.targets(rules) < stage.few as usize || !repeats && self.lacks_large_rocks(stage.large, since))
        {
            self.bring_rock(rules, kind);
        }
        let is_due =
            since.is_multiple_of(ticks(RESERVE_INTERVAL)) && (ticks(OPENING)..ticks(stage.seconds)).contains(&since);
        if let Some(kind) = rules.enemies.find(&stage.reserve).filter(|kind| self.voyage.met.contains(kind))
            && is_due
            && 2 * self.voyage.enemies.len() < stage.reserve_count as usize
        {
            self.bring_pack(rules, kind, stage.reserve_count, events);
        }
    }

    /// For a run that starts late: it has met all that the stages before this one bring.
    pub(crate) fn meet_enemies_before(&mut self, rules: &Rules, stage: u32) {
        let earlier = rules.stages.iter().filter(|(_, it)| it.number < stage).flat_map(|(_, it)| &it.arrivals);
        let is_met = |name: &str| earlier.clone().any(|arrival| arrival.kind == name);
        self.voyage.met =
            rules.enemies.iter().map(|(kind, _)| kind).filter(|&kind| is_met(rules.enemies.name(kind))).collect();
    }

    pub(super) fn finish_arrivals(&mut self, rules: &Rules) {
        let (field, players, voyage) = (self.field, &self.players, &mut self.voyage);
        let ships = players.iter().filter(|player| player.is_flying()).map(|player| player.ship.position);
        // It stops short of the end, so that a ship that flies off is clear before the thing can kill.
        let count_down = |left: &mut u32, is_crowded: bool| *left -= u32::from(!is_crowded || *left > ticks(0.2));
        for rock in voyage.rocks.iter_mut().filter(|rock| rock.arriving > 0) {
            let is_crowded = ships.clone().any(|ship| rock.is_within(field.offset(rock.position, ship), ELBOW_ROOM));
            count_down(&mut rock.arriving, is_crowded);
        }
        for enemy in voyage.enemies.iter_mut().filter(|enemy| enemy.arriving > 0) {
            let is_near = |ship| enemy.is_within(rules, field, field.offset(enemy.position, ship), ELBOW_ROOM);
            let is_crowded = ships.clone().any(is_near);
            count_down(&mut enemy.arriving, is_crowded);
        }
    }

    /// For a ship that would appear at `spot`: the nearest point of each thing, with its velocity and a radius.
    pub(in crate::sim) fn voyage_dangers(&self, rules: &Rules, spot: Vec2) -> impl Iterator<Item = (Vec2, Vec2, f32)> {
        let rocks = self.voyage.rocks.iter().map(|rock| (rock.position, rock.velocity, rock.reach));
        let enemies = self.voyage.enemies.iter().map(move |enemy| {
            let row = &rules.enemies[enemy.kind];
            let place = if row.habit == Habit::Wall { enemy.position.with_y(spot.y) } else { enemy.position };
            (place, enemy.velocity, if row.is_boss() { row.span } else { row.radius })
        });
        let star = self.has_star(rules).then_some((self.voyage.centre, Vec2::ZERO, ORBITS[0]));
        rocks.chain(enemies).chain(star).map(move |(position, velocity, radius)| {
            (self.field.wrap(position + self.field.offset(position, spot).clamp_length_max(radius)), velocity, 10.0)
        })
    }

    /// A field of nothing but chips has nothing worth cutting.
    fn lacks_large_rocks(&self, wanted: u32, since: u32) -> bool {
        let rocks = &self.voyage.rocks;
        since.is_multiple_of(3 * ticks(FILLER_INTERVAL))
            && rocks.len() < CROWD
            && rocks.iter().filter(|rock| rock.outline.area() > LARGE_AREA).count() < wanted as usize
    }

    fn bring_rock(&mut self, rules: &Rules, kind: RowIndex) {
        let row = &rules.rock_kinds[kind];
        let outline = Outline::random(row.form, row.radius * self.random.between(0.8, 1.2), &mut self.random);
        let drift = self.random.direction() * row.speed * self.random.between(0.45, 1.0) * rules.fury();
        let position = self.place_arrival(rules, drift, outline.reach());
        let velocity = self.orbit_at(rules, position).map_or(drift, |orbit| orbit * self.random.between(0.8, 1.05));
        let spin = self.random.either_way(rules.rocks.spin) * (50.0 / row.radius).min(1.0);
        let (id, angle) = (self.voyage.next_id(), self.random.between(0.0, 360.0));
        // The rest of the room is for the pieces.
        if self.voyage.rocks.len() < Voyage::MOST_ROCKS / 2 {
            let (holds, arriving) = (row.holds, ticks(rules.voyage.warning));
            self.voyage.rocks.push(CutRock {
                id,
                angle,
                holds,
                arriving,
                ..CutRock::new(outline, position, velocity, spin)
            });
        }
    }

    fn bring_pack(&mut self, rules: &Rules, kind: RowIndex, count: u32, events: &mut Vec<Event>) {
        let row = &rules.enemies[kind];
        let is_single = row.is_boss() || row.habit == Habit::Wall;
        let count = if is_single { count } else { (count as f32 * rules.fury()).round() as u32 };
        let flocks = matches!(row.habit, Habit::Chase | Habit::Weave | Habit::Dodge) && count > 1;
        let mut middle = self.place_arrival(rules, Vec2::ZERO, row.radius * if flocks { 5.0 } else { 1.0 });
        let formation = self.random.below(4);
        let facing = self.offset_to_ship(middle).and_then(Vec2::try_normalize);
        for index in 0..count {
            middle = match row.habit {
                _ if row.is_boss() && index == 0 => self.voyage.centre,
                // As far from the ships as can be, since it is as high as the field.
                Habit::Wall => {
                    let ship = self.nearest_ship(middle).map_or(middle, |(_, ship)| ship.position);
                    middle.with_x(ship.x + self.field.size.x * (0.5 + 0.15 * index as f32))
                }
                _ if index > 0 && !flocks => self.place_arrival(rules, Vec2::ZERO, row.radius),
                _ => middle,
            };
            let place = if flocks { place_in_pack(formation, index, count, 2.9 * row.radius) } else { Vec2::ZERO };
            let position = self.field.wrap(middle + facing.unwrap_or(Vec2::X).rotate(place));
            let warning = rules.voyage.warning * if row.is_boss() { 2.5 } else { 1.0 };
            if self.add_enemy(rules, kind, position, ticks(warning)).is_some() && (index == 0 || !flocks) {
                let is_new = !self.voyage.met.contains(&kind);
                self.voyage.met.extend(is_new.then_some(kind));
                events.push(Event::EnemyArrived { kind, position: self.field.wrap(middle), is_new });
            }
        }
    }

    fn place_arrival(&mut self, rules: &Rules, velocity: Vec2, radius: f32) -> Vec2 {
        let (centre, size, has_star) = (self.voyage.centre, self.field.size, self.has_star(rules));
        // Clear of the edges, where half of it would be missed.
        let room = size - 2.0 * radius.min(100.0) - 40.0;
        self.place_clear_of_ships(rules, velocity, radius, |along, across| match has_star {
            true => centre + Vec2::from_angle(along * TAU) * (ORBITS[0] + (ORBITS[1] - ORBITS[0]) * across),
            false => centre + (Vec2::new(along, across) - 0.5) * room,
        })
    }
}

/// From the middle of a pack that faces right: in a ring, a line, a wedge or a wave.
fn place_in_pack(formation: u32, index: u32, count: u32, spacing: f32) -> Vec2 {
    let spacing = spacing.min(600.0 / count as f32);
    let across = (index as f32 - (count - 1) as f32 / 2.0) * spacing;
    match formation {
        0 => direction(360.0 * index as f32 / count as f32) * spacing * (0.3 + count as f32 / TAU),
        1 => Vec2::new(0.0, across),
        2 => Vec2::new(-across.abs() * 0.7, across * 0.75),
        _ => Vec2::new(spacing * (libm::sinf(index as f32) - 1.0), across * 0.85),
    }
}
