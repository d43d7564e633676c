//! What bosses have that other enemies do not: phases, riders, a shell of rock, and plates that mend.

use glam::Vec2;

use super::{CutRock, Enemy, Outline, Voyage, bars::RINGS};
use crate::{
    rules::{Habit, RockForm, Rules},
    sim::{Event, Torus, World, direction, ticks},
};

/// Seconds for which nothing hurts a boss that has begun a new phase.
const GUARD: f32 = 2.0;
/// Seconds that a plate takes to mend, at the first phase's pace.
const MENDING: f32 = 5.0;
/// The last ticks of that, in which the plate shows.
pub(super) const PLATE_WARNING: u16 = 100;
/// A carrier's rider is open in more light than this.
const OPEN: f32 = 0.25;
/// Where a carrier's riders sit, in spans.
#[rustfmt::skip]
const BERTHS: [[f32; 2]; 8] = [
    [0.37, 0.28], [0.37, -0.28], [-0.51, 0.39], [-0.51, -0.39], [1.02, 0.0], [-0.97, 0.0], [0.0, 0.2], [0.0, -0.2],
];

impl Enemy {
    pub(super) fn mend_plates(&mut self, world: &World, rules: &Rules) {
        let mut waits = [false; 36];
        self.each_bar(rules, world.field, |bar| {
            let is_near = |position| bar.distance(world.field, world.field.offset(self.position, position)) < 40.0;
            waits[bar.index] = bar.solidity > 0.7 && world.ships().any(|(_, ship)| is_near(ship.position));
        });
        for (left, waits) in self.plates.iter_mut().zip(waits) {
            *left = left.saturating_sub(u16::from(!waits));
        }
    }

    /// Only a plate breaks: any other bar stands.
    pub(super) fn break_plate(&mut self, rules: &Rules, index: usize) -> bool {
        let mending = ticks(MENDING / self.pace(rules)) as u16;
        self.plates.get_mut(index).map(|left| *left = mending).is_some()
    }

    pub(super) fn break_plates_within(&mut self, rules: &Rules, field: Torus, offset: Vec2, radius: f32) {
        if !self.plates.is_empty() && self.arriving == 0 {
            let before = *self;
            before.each_bar(rules, field, |bar| {
                _ = bar.solidity >= 1.0 && bar.distance(field, offset) < radius && self.break_plate(rules, bar.index)
            });
        }
    }
}

impl World {
    /// Gives an enemy its shell, plates and riders, as it arrives and at each new phase.
    pub(super) fn equip(&mut self, rules: &Rules, index: usize, arriving: u32) {
        let enemy = self.voyage.enemies[index];
        let row = &rules.enemies[enemy.kind];
        if row.habit == Habit::Monolith && self.voyage.rocks.len() < Voyage::MOST_ROCKS {
            let outline = Outline::random(RockForm::Boulder, row.span, &mut self.random);
            let rock = CutRock::new(outline, enemy.position, Vec2::ZERO, 0.0);
            let id = self.voyage.next_id();
            self.voyage.rocks.push(CutRock { id, angle: enemy.heading, arriving, shell_of: Some(enemy.id), ..rock });
        }
        if row.habit == Habit::Rings {
            let plates = &mut self.voyage.enemies[index].plates;
            plates.resize(RINGS.iter().sum(), 0);
            plates.iter_mut().for_each(|left| *left = PLATE_WARNING.min(*left));
        }
        let Some(kind) = rules.enemies.find(&row.riders) else { return };
        let count = (row.rider_count + if row.habit == Habit::Carrier { 0 } else { enemy.phase }).min(8);
        for place in 0..count {
            let seat = match row.habit {
                Habit::Carrier => Vec2::from(BERTHS[place as usize]),
                _ => direction(360.0 * place as f32 / count as f32) * 0.56,
            } * row.span;
            let position = self.field.wrap(enemy.position + direction(enemy.heading).rotate(seat));
            if let Some(rider) = self.add_enemy(rules, kind, position, arriving) {
                self.voyage.enemies[rider].mount = Some((enemy.id, seat));
            }
        }
    }

    /// The enemy that a hit on this one hurts, if any: a carrier's riders pass hits on, while they are lit.
    pub(crate) fn who_feels(&self, rules: &Rules, index: usize) -> Option<usize> {
        let enemies = &self.voyage.enemies;
        let mount = enemies[index].mount.and_then(|(id, _)| enemies.iter().position(|other| other.id == id));
        let victim = match mount.filter(|&mount| rules.enemies[enemies[mount].kind].habit == Habit::Carrier) {
            Some(carrier) => (self.steady_light(rules, enemies[index].position, None) > OPEN).then_some(carrier)?,
            None => index,
        };
        // A ship can hold a new shell back by sitting in it, and must gain nothing by that.
        let awaits_shell =
            self.voyage.rocks.iter().any(|it| it.arriving > 0 && it.shell_of == Some(enemies[victim].id));
        (enemies[victim].guard == 0 && !awaits_shell).then_some(victim)
    }

    pub(super) fn change_phase_when_due(&mut self, rules: &Rules, index: usize, events: &mut Vec<Event>) {
        let boss = &mut self.voyage.enemies[index];
        let phases = rules.enemies[boss.kind].phases;
        let floor = boss.full_health * (1.0 - (boss.phase + 1) as f32 / phases as f32);
        if boss.phase + 1 >= phases || boss.health > floor {
            return;
        }
        // No hit is so hard that it skips a phase.
        (boss.health, boss.phase, boss.guard) = (floor, boss.phase + 1, ticks(GUARD));
        let (id, position) = (boss.id, boss.position);
        events.push(Event::PhaseChanged { position });
        self.drop_ore(rules, position, 6);
        let old_shells = self.voyage.rocks.extract_if(.., |rock| rock.shell_of == Some(id));
        events.extend(old_shells.map(|rock| rock.crumbled()));
        for rider in self.voyage.enemies.iter_mut().filter(|it| it.mount.is_some_and(|mount| mount.0 == id)) {
            rider.health = 0.0;
        }
        self.equip(rules, index, ticks(GUARD));
    }

    /// A rider goes when its mount does, or when it is cut out of its mount's shell.
    pub(super) fn unseat_riders(&mut self, rules: &Rules) {
        let Voyage { enemies, rocks, .. } = &mut self.voyage;
        for index in 0..enemies.len() {
            let Some((id, seat)) = enemies[index].mount else { continue };
            let mount = enemies.iter().find(|other| other.id == id && other.health > 0.0);
            let is_held = |rock: &CutRock| {
                rock.shell_of == Some(id)
                    && (rock.outline.contains(seat) || rock.outline.distance_to_sides(seat) < 14.0)
            };
            if !mount.is_some_and(|it| rules.enemies[it.kind].habit != Habit::Monolith || rocks.iter().any(is_held)) {
                enemies[index].hurt_by = enemies[index].hurt_by.or(mount.map(|it| it.hurt_by.unwrap_or(0)));
                enemies[index].health = 0.0;
            }
        }
    }
}
