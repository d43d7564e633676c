//! Saucers: when they come, how they fly and how they aim.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Event, Owner, Shot, TICK, World, direction, intercept, ticks};
use crate::rules::{Rules, SaucerSize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Saucer {
    pub size: SaucerSize,
    pub position: Vec2,
    pub velocity: Vec2,
    /// Ticks until each.
    pub next_course: u32,
    pub next_shot: u32,
}

impl Saucer {
    pub fn new(rules: &Rules, size: SaucerSize, position: Vec2, velocity: Vec2) -> Self {
        let (next_course, next_shot) = (ticks(rules.saucers.course_change), ticks(rules.saucers.first_shot));
        Self { size, position, velocity, next_course, next_shot }
    }
}

impl World {
    pub(super) fn steer_saucers(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        // They wrap only vertically: the far side is the way out.
        let width = self.field.size.x;
        self.saucers.retain(|saucer| (0.0..width).contains(&(saucer.position.x + saucer.velocity.x * TICK)));

        for index in 0..self.saucers.len() {
            let mut saucer = self.saucers[index];
            saucer.next_course = saucer.next_course.saturating_sub(1);
            if saucer.next_course == 0 {
                saucer.next_course = ticks(rules.saucers.course_change);
                saucer.velocity.x = rules.saucers.speed.copysign(saucer.velocity.x);
                let climb = rules.saucers.speed.copysign(self.random.either_way(1.0));
                saucer.velocity.y = if self.random.chance(rules.saucers.level_chance) { 0.0 } else { climb };
            }
            saucer.next_shot = saucer.next_shot.saturating_sub(1);
            if saucer.next_shot == 0 {
                saucer.next_shot = ticks(rules.saucers.shot_interval);
                self.fire_saucer(rules, saucer, events);
            }
            self.saucers[index] = saucer;
        }
    }

    fn fire_saucer(&mut self, rules: &Rules, saucer: Saucer, events: &mut Vec<Event>) {
        let (saucers, own) = (&rules.saucers, rules.saucer(saucer.size));
        let Some((player, ship)) = self.nearest_ship(saucer.position) else {
            return;
        };
        if self.shots_of(Owner::Saucer) >= saucers.most_shots as usize {
            return;
        }
        let offset = self.field.offset(saucer.position, ship.position);
        let aim = if self.random.chance(own.lead_chance) {
            let relative = ship.velocity - saucer.velocity * rules.gun.inherit;
            // A moving ship may be met soonest by a way round that is not the shortest now.
            let ways =
                (0..9).map(|way| offset + Vec2::new((way % 3 - 1) as f32, (way / 3 - 1) as f32) * self.field.size);
            let meetings = ways.filter_map(|way| intercept(way, relative, saucers.shot_speed, saucers.shot_life));
            meetings.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(aim, _)| aim)
        } else if self.random.chance(own.aim_chance) {
            let sharp = self.players[player].score >= saucers.sharp_aim_score.into();
            let error = self.random.either_way(if sharp { saucers.sharp_aim_error } else { saucers.aim_error });
            let target = offset - saucer.velocity * rules.gun.inherit * saucers.drift_allowance;
            target.try_normalize().map(|aim| aim.rotate(direction(error)))
        } else {
            None
        };
        let aim = aim.unwrap_or_else(|| self.random.direction());
        self.shots.push(Shot {
            owner: Owner::Saucer,
            position: saucer.position,
            velocity: Shot::launch_velocity(&rules.gun, aim * saucers.shot_speed, saucer.velocity),
            life: ticks(saucers.shot_life),
            punch: None,
        });
        events.push(Event::Fired { owner: Owner::Saucer, position: saucer.position });
    }

    pub(super) fn send_saucer_when_due(&mut self, rules: &Rules) {
        let saucers = &rules.saucers;
        if !self.saucers.is_empty() {
            self.board.restart_saucer_timer(rules);
            return;
        }
        if !self.spawns || saucers.first_delay == 0.0 || self.ships().next().is_none() {
            return;
        }
        let board = &mut self.board;
        board.next_saucer = board.next_saucer.saturating_sub(1);
        let few = saucers.few_rocks.saturating_add(board.wave.saturating_sub(1)).min(saucers.few_rocks_most);
        let lurking = board.since_rock_broke >= ticks(saucers.hold_off);
        if board.next_saucer > 0 || !(lurking || (1..few as usize).contains(&board.rocks.len())) {
            return;
        }

        let size = self.next_saucer_size(rules);
        let (x, speed) = match self.random.chance(0.5) {
            true => (0.0, saucers.speed),
            false => (self.field.size.x.next_down(), -saucers.speed),
        };
        let (velocity, height) = (Vec2::new(speed, 0.0), self.field.size.y);
        let position = self
            .place_clear_of_ships(rules, velocity, rules.saucer(size).radius, |along, _| Vec2::new(x, along * height));
        self.saucers.push(Saucer::new(rules, size, position, velocity));
        self.board.saucers_sent = self.board.saucers_sent.saturating_add(1);
    }

    fn next_saucer_size(&mut self, rules: &Rules) -> SaucerSize {
        let saucers = &rules.saucers;
        let score = match self.takes_turns() {
            true => self.players[usize::from(self.turn)].score,
            false => self.players.iter().map(|player| player.score).max().unwrap_or(0),
        };
        let small_chance = match self.board.saucers_sent.checked_sub(saucers.always_large) {
            None => 0.0,
            Some(_) if score < saucers.small_from_score.into() => 0.0,
            Some(_) if score >= saucers.only_small_score.into() => 1.0,
            Some(later) => {
                (saucers.small_chance + saucers.small_chance_step * later as f32).min(saucers.small_chance_most)
            }
        };
        if self.random.chance(small_chance) { SaucerSize::Small } else { SaucerSize::Large }
    }
}
