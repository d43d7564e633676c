//! The board, which is one player's own where players take turns, and the waves that fill it.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Event, Presence, Rock, TICK, World, ticks};
use crate::rules::Rules;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Board {
    pub rocks: Vec<Rock>,
    /// 0 until the first wave starts.
    pub wave: u32,
    /// Ticks since each.
    pub since_wave_started: u32,
    pub since_wave_ended: u32,
    pub since_rock_broke: u32,
    /// The ticks that each exploding rock keeps its slot for.
    pub explosions: Vec<u32>,
    pub saucers_sent: u32,
    /// Ticks until each.
    pub next_saucer: u32,
    pub next_beat: u32,
    pub high_beat: bool,
}

impl Board {
    pub(super) fn new(rules: &Rules) -> Self {
        Self {
            rocks: Vec::new(),
            wave: 0,
            since_wave_started: 0,
            since_wave_ended: 0,
            since_rock_broke: u32::MAX,
            explosions: Vec::new(),
            saucers_sent: 0,
            next_saucer: ticks(rules.saucers.first_delay),
            next_beat: 0,
            high_beat: false,
        }
    }

    pub(super) fn slots_used(&self) -> usize {
        self.rocks.len() + self.explosions.len()
    }

    pub(super) fn restart_saucer_timer(&mut self, rules: &Rules) {
        let saucers = &rules.saucers;
        let interval = saucers.interval - saucers.interval_step * self.saucers_sent as f32;
        self.next_saucer = ticks(interval.max(saucers.shortest_interval));
    }

    fn age(&mut self) {
        self.since_wave_started = self.since_wave_started.saturating_add(1);
        self.since_rock_broke = self.since_rock_broke.saturating_add(1);
        self.explosions.retain_mut(|left| {
            *left = left.saturating_sub(1);
            *left > 0
        });
    }
}

impl World {
    pub(super) fn start_wave_when_clear(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        self.board.age();
        self.clear_stragglers(rules, events);
        if self.board.rocks.len() > rules.waves.left as usize || !self.swarm.darts.is_empty() {
            self.beat(rules, events);
            return;
        }
        if self.board.since_wave_ended == 0 && self.swarm.full > 0 {
            self.reward_wave(rules, events);
        }
        let board = &mut self.board;
        board.since_wave_ended = board.since_wave_ended.saturating_add(1);
        let rested = board.wave == 0 || board.since_wave_ended > ticks(rules.waves.pause);
        let held_up = self.banner > 0 || rules.waves.wait_for_saucer && !self.saucers.is_empty();
        if self.spawns && rested && !held_up {
            self.start_wave(rules, self.board.wave.saturating_add(1));
            events.push(Event::WaveStarted);
        }
    }

    pub fn start_wave(&mut self, rules: &Rules, wave: u32) {
        if rules.has_stages() {
            return self.start_stage(rules, wave);
        }
        let (waves, gunners) = (&rules.waves, &rules.gunners);
        let board = &mut self.board;
        (board.wave, board.since_wave_started, board.since_wave_ended, board.next_beat) = (wave, 0, 0, 0);
        board.next_saucer = ticks(rules.saucers.first_delay);

        if rules.has_flocks() {
            self.release_flocks(rules);
            return self.revive_partner();
        }
        let count = waves.first.saturating_add(waves.more.saturating_mul(wave - 1)).min(waves.most.max(waves.first));
        let gunner_count = match gunners.from_wave {
            0 => 0,
            first => wave.saturating_add(1).saturating_sub(first).min(gunners.most),
        };
        let size = self.field.size;
        for index in 0..count.saturating_sub(self.board.rocks.len() as u32) {
            let velocity = self.rock_velocity(rules, waves.size, Vec2::ZERO);
            let radius = rules.rock(waves.size).radius;
            let position = self.place_clear_of_ships(rules, velocity, radius, |along, across| match along {
                _ if !waves.on_edges => Vec2::new(along, across) * size,
                ..0.5 => Vec2::new(along * 2.0 * size.x, 0.0),
                _ => Vec2::new(0.0, (along * 2.0 - 1.0) * size.y),
            });
            let mut rock = self.make_rock(rules, waves.size, position, velocity);
            if index < gunner_count {
                rock.gun = ticks(gunners.warning + gunners.interval * self.random.between(0.5, 1.0)) as u16;
            }
            self.board.rocks.push(rock);
        }
        self.revive_partner();
    }

    /// Starts the player who is waiting for a turn on `wave` too.
    pub(crate) fn deal_resting_board(&mut self, rules: &Rules, wave: u32) {
        if let Some(resting) = self.resting_board.take() {
            let own = std::mem::replace(&mut self.board, Board { wave, ..resting });
            if self.spawns {
                self.start_wave(rules, wave);
            }
            self.resting_board = Some(std::mem::replace(&mut self.board, own));
        }
    }

    /// Whether a player who is out comes back at the next wave. That takes another person who survives.
    pub(crate) fn revives_partner(&self) -> bool {
        !self.takes_turns() && !self.game_over && self.a_person_has_ships()
    }

    pub(super) fn revive_partner(&mut self) {
        if self.revives_partner() {
            for player in self.players.iter_mut().filter(|player| player.lives == 0) {
                (player.lives, player.presence) = (1, Presence::Entering { waited: 0 });
            }
        }
    }

    fn beat(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        let in_play = |presence| matches!(presence, Presence::Flying | Presence::Hyperspace { .. });
        if !self.players.iter().any(|player| in_play(player.presence)) {
            return;
        }
        let (board, feel) = (&mut self.board, &rules.feel);
        board.next_beat = board.next_beat.saturating_sub(1);
        if board.next_beat == 0 {
            let urgency = (board.since_wave_started as f32 * TICK / feel.quickening).min(1.0);
            board.next_beat = ticks(feel.slowest_beat + (feel.quickest_beat - feel.slowest_beat) * urgency);
            events.push(Event::Beat { high: board.high_beat });
            board.high_beat.toggle();
        }
    }
}
