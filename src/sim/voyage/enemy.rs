//! An enemy's life: it arrives, attacks, breeds, is hurt and is destroyed.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::{Id, Leg, Punch, Voyage};
use crate::{
    rules::{Effect, Habit, RowIndex, Rules, ShotForm},
    sim::{Event, Owner, Shot, TICK, World, direction, heading_of, ticks},
};

/// Seconds for which a brood shows before it can kill.
pub(super) const HATCHING: f32 = 0.6;
/// Broods stop short of the limit, so that a stage's own enemies always find room.
const ROOM_FOR_BROODS: usize = Voyage::MOST_ENEMIES / 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    pub kind: RowIndex,
    pub id: Id,
    pub position: Vec2,
    pub velocity: Vec2,
    /// In degrees.
    pub heading: f32,
    pub health: f32,
    pub full_health: f32,
    /// Counts from 0.
    pub phase: u32,
    /// Seconds, at its own pace.
    pub clock: f32,
    /// 1 or -1: the way that it circles, weaves or crosses the field.
    pub hand: f32,
    /// The unit vector that it attacks along.
    pub aim: Vec2,
    /// Ticks until it can hit and be hit, until it attacks, and until its next brood.
    pub arriving: u32,
    pub attack: u32,
    pub brood: u32,
    /// Ticks left of a charge or a dodge, of frost, and of a boss's guard after a phase.
    pub lunge: u32,
    pub chilled: u32,
    pub guard: u32,
    /// The tick at which it was last hurt, and by whom.
    pub hurt_at: u32,
    pub hurt_by: Option<u8>,
    /// What it rides on, and where.
    pub mount: Option<(Id, Vec2)>,
    /// Where a serpent's head has been, the latest first.
    pub trail: ArrayVec<[Vec2; 30]>,
    /// The ticks until each plate of its rings is mended; 0 for one that is whole.
    pub plates: ArrayVec<[u16; 36]>,
}

impl Enemy {
    pub fn can_be_hit(&self, rules: &Rules) -> bool {
        self.arriving == 0 && self.health > 0.0 && rules.enemies[self.kind].is_solid()
    }

    /// How much of the warning of an attack is left, from 1 to 0, if one is coming.
    pub fn warning(&self, rules: &Rules) -> Option<f32> {
        let row = &rules.enemies[self.kind];
        (row.interval > 0.0 && self.attack <= ticks(row.warning)).then(|| self.attack as f32 * TICK / row.warning)
    }

    /// What its speed and its rate of attack are multiplied by.
    pub(super) fn pace(&self, rules: &Rules) -> f32 {
        let frost = rules.gear.frost_pace;
        let chill = if rules.enemies[self.kind].is_boss() { frost.sqrt() } else { frost };
        rules.fury().sqrt()
            * (1.0 + rules.voyage.phase_step * self.phase as f32)
            * if self.chilled > 0 { chill } else { 1.0 }
    }

    pub(super) fn destroyed(&self, rules: &Rules) -> Event {
        let (Self { kind, position, velocity, heading, .. }, is_boss) = (*self, rules.enemies[self.kind].is_boss());
        Event::EnemyDestroyed { kind, position, velocity, heading, is_boss }
    }
}

impl World {
    /// Returns its index, unless the field is full. It can kill once `arriving` ticks have passed.
    pub fn add_enemy(&mut self, rules: &Rules, kind: RowIndex, position: Vec2, arriving: u32) -> Option<usize> {
        let (row, index) = (&rules.enemies[kind], self.voyage.enemies.len());
        if index >= Voyage::MOST_ENEMIES {
            return None;
        }
        let ship = self.offset_to_ship(position);
        let aim = ship.and_then(Vec2::try_normalize).unwrap_or(Vec2::X);
        let crowd = if row.is_boss() { 0.4 + 0.6 * self.players.len() as f32 } else { 1.0 };
        // One that a single shot destroys stays so in every tier.
        let health = row.health * crowd * if row.health > 1.0 { rules.fury() } else { 1.0 };
        let enemy = Enemy {
            kind,
            id: self.voyage.next_id(),
            position,
            heading: heading_of(aim),
            health,
            full_health: health,
            hand: if self.random.chance(0.5) { 1.0 } else { -1.0 },
            aim,
            arriving,
            attack: ticks(row.warning + row.interval * self.random.between(0.2, 0.7)) + 1,
            brood: ticks(row.brood_interval / 2.0),
            ..Enemy::default()
        };
        self.voyage.enemies.push(enemy);
        if row.habit == Habit::Drift {
            let drift = self.random.direction() * row.speed;
            self.voyage.enemies[index].velocity = self.orbit_at(rules, position).unwrap_or(drift);
        }
        self.equip(rules, index, arriving);
        Some(index)
    }

    pub(super) fn steer_enemies(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        for index in 0..self.voyage.enemies.len() {
            let mut enemy = self.voyage.enemies[index];
            if enemy.arriving > 0 {
                continue;
            }
            for timer in [&mut enemy.lunge, &mut enemy.chilled, &mut enemy.guard, &mut enemy.brood] {
                *timer = timer.saturating_sub(1);
            }
            enemy.clock += TICK * enemy.pace(rules);
            self.follow_habit(rules, &mut enemy);
            if self.voyage.leg == Leg::Fighting {
                self.work_attack(rules, &mut enemy, events);
            }
            let interval = rules.enemies[enemy.kind].brood_interval;
            if interval > 0.0 && enemy.brood == 0 && self.ships().next().is_some() {
                enemy.brood = ticks(interval.max(0.2) / enemy.pace(rules));
                self.hatch(rules, &enemy);
            }
            self.voyage.enemies[index] = enemy;
        }
    }

    pub(super) fn move_enemies(&mut self) {
        for index in 0..self.voyage.enemies.len() {
            let Enemy { position, velocity, mount, .. } = self.voyage.enemies[index];
            // A mount is earlier in the list, so it has already moved.
            let seat = mount.and_then(|(id, seat)| {
                let mount = self.voyage.enemies.iter().find(|other| other.id == id)?;
                Some((self.field.wrap(mount.position + direction(mount.heading).rotate(seat)), mount.velocity))
            });
            let enemy = &mut self.voyage.enemies[index];
            (enemy.position, enemy.velocity) = seat.unwrap_or((self.field.advance(position, velocity), velocity));
        }
    }

    /// `player` is nothing when the star does it.
    pub(super) fn hurt_enemy(
        &mut self,
        rules: &Rules,
        index: usize,
        damage: f32,
        player: Option<usize>,
        events: &mut Vec<Event>,
    ) {
        let position = self.voyage.enemies[index].position;
        if self.voyage.enemies[index].arriving > 0 {
            return;
        }
        let Some(victim) = self.who_feels(rules, index) else { return events.push(Event::Deflected { position }) };
        self.voyage.enemies[index].hurt_at = self.tick;
        let frost = player.map_or(0.0, |player| self.voyage.builds[player].amount(rules, Effect::Frost));
        let enemy = &mut self.voyage.enemies[victim];
        (enemy.health, enemy.hurt_at) = (enemy.health - damage, self.tick);
        enemy.hurt_by = player.map(|player| player as u8).or(enemy.hurt_by);
        enemy.chilled = enemy.chilled.max(ticks(frost));
        if enemy.health > 0.0 {
            events.push(Event::EnemyHurt { position });
        }
        self.change_phase_when_due(rules, victim, events);
    }

    /// Takes away those with no health left, and any that rode on them.
    pub(super) fn bury_enemies(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        self.unseat_riders(rules);
        while let Some(index) = self.voyage.enemies.iter().position(|enemy| enemy.health <= 0.0) {
            let enemy = self.voyage.enemies.remove(index);
            let row = &rules.enemies[enemy.kind];
            events.extend((row.habit != Habit::Wall).then(|| enemy.destroyed(rules)));
            if let Some(player) = enemy.hurt_by.map(usize::from) {
                self.reward_kill(rules, &enemy, player, events);
            }
            if self.voyage.leg != Leg::Fighting {
                continue;
            }
            if row.brood_interval == 0.0 {
                self.hatch(rules, &enemy);
            }
            let ends_stage = self.spawns && !self.game_over && row.is_boss() && self.is_boss_stage(rules);
            if ends_stage && self.are_bosses_gone(rules, self.voyage.since) {
                self.end_stage(rules, enemy.position, events);
            }
        }
    }

    fn reward_kill(&mut self, rules: &Rules, enemy: &Enemy, player: usize, events: &mut Vec<Event>) {
        let (row, position, build) = (&rules.enemies[enemy.kind], enemy.position, self.voyage.builds[player]);
        self.award_at(rules, player, row.score, position, events);
        self.drop_ore(rules, position, row.ore);

        let wait = &mut self.players[player].jump_cooldown;
        *wait = wait.saturating_sub(ticks(build.amount(rules, Effect::Reflex)));
        for _ in 0..build.count(rules, Effect::Arc) {
            let Some(offset) = self.nearest_enemy(rules, position, rules.gear.arc_reach, &[]) else { break };
            // A bolt that arrives in one tick, so that shields and shells stop it as they would any shot.
            let punch = Punch { radius: 8.0, ..Punch::echo(rules, ShotForm::Pellet, rules.gear.arc_damage) };
            let along = offset.normalize_or(Vec2::X);
            self.launch(rules, player, position + offset - along * 30.0, along * 3000.0, 3.0 * TICK, punch);
            events.push(Event::Arced { player, from: position, to: position + offset });
        }
    }

    fn work_attack(&mut self, rules: &Rules, enemy: &mut Enemy, events: &mut Vec<Event>) {
        let row = &rules.enemies[enemy.kind];
        if row.interval == 0.0 {
            return;
        }
        let ship = self.offset_to_ship(enemy.position);
        let (warning, is_warning) = (ticks(row.warning), enemy.warning(rules).is_some());
        if let Some(offset) = ship.filter(|_| !(row.sight && is_warning) && enemy.lunge == 0) {
            enemy.aim = if row.habit == Habit::Fly { direction(enemy.heading) } else { offset.normalize_or(Vec2::X) };
        }
        if enemy.attack == warning + 1 && !ship.is_some_and(|offset| offset.length() < row.range) {
            return;
        }
        enemy.attack = enemy.attack.saturating_sub(1);
        if enemy.attack == warning {
            events.push(Event::EnemyWarned { position: enemy.position, is_sighted: row.sight });
        }
        if enemy.attack == 0 {
            enemy.attack = ticks(row.interval / enemy.pace(rules)).max(warning + 2);
            self.attack(rules, enemy, events);
        }
    }

    fn attack(&mut self, rules: &Rules, enemy: &mut Enemy, events: &mut Vec<Event>) {
        let row = &rules.enemies[enemy.kind];
        if row.habit == Habit::Charge {
            (enemy.velocity, enemy.lunge) = (enemy.aim * row.shot_speed, ticks(row.shot_life));
            return events.push(Event::EnemyCharged { position: enemy.position });
        }
        let count = row.shots + row.more_shots * enemy.phase;
        let spread = if row.spread > 0.0 { row.spread } else { 360.0 / count.max(1) as f32 };
        for index in 0..count.min(Voyage::MOST_SHOTS.saturating_sub(self.shots.len()) as u32) {
            let aim = enemy.aim.rotate(direction((index as f32 - ((count - 1) / 2) as f32) * spread));
            let (position, speed) =
                (self.field.wrap(enemy.position + aim * row.radius), row.shot_speed * rules.fury().sqrt());
            self.shots.push(Shot::new(Owner::Enemy, position, aim * speed, ticks(row.shot_life)));
        }
        events.push(Event::Fired { owner: Owner::Enemy, position: enemy.position });
        if row.bursts {
            (enemy.health, enemy.hurt_by) = (0.0, None);
        }
    }

    fn hatch(&mut self, rules: &Rules, parent: &Enemy) {
        let row = &rules.enemies[parent.kind];
        let Some(kind) = rules.enemies.find(&row.brood) else { return };
        for index in 0..row.brood_count.min(ROOM_FOR_BROODS.saturating_sub(self.voyage.enemies.len()) as u32) {
            let outward = direction(parent.heading + 180.0 + 360.0 * index as f32 / row.brood_count as f32);
            let position = self.field.wrap(parent.position + outward * row.radius);
            if let Some(child) = self.add_enemy(rules, kind, position, ticks(HATCHING)) {
                let child = &mut self.voyage.enemies[child];
                (child.velocity, child.heading) = (outward * rules.enemies[kind].speed / 2.0, heading_of(outward));
            }
        }
    }
}
