//! The course of a run: a stage, the sweeping up, the cards, and on to the next.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    rules::Rules,
    sim::{Event, Presence, Random, TICK, World, ticks},
};

/// Of the ring that sweeps up what a stage has left, in u a second.
pub(crate) const SWEEP_SPEED: f32 = 750.0;
/// Seconds.
const CLEARING: f32 = 1.9;
/// That a boss takes to die.
pub(crate) const THROES: f32 = 1.3;
const LEAVING: f32 = 0.45;
/// Of the tube, between sectors.
pub(crate) const COLLAPSE: f32 = 1.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Leg {
    #[default]
    Fighting,
    /// A ring spreads from this place, and all that it passes is gone.
    Clearing(Vec2),
    Choosing,
    Leaving,
}

impl World {
    /// Picks one of the stages that have this number. The ships stay where they are.
    pub(in crate::sim) fn start_stage(&mut self, rules: &Rules, number: u32) {
        self.draw_afresh(2 * number);
        let mut stages = rules.stages.iter().filter(|(_, stage)| stage.number == number).map(|(row, _)| row);
        let stage = stages.nth(self.random.below(stages.clone().count() as u32) as usize);
        (self.board.wave, self.voyage.stage) = (number, stage.unwrap_or_default());
        self.begin(Leg::Fighting);
    }

    /// Puts every ship that is flying at the stage's start.
    pub(crate) fn line_up_ships(&mut self, rules: &Rules) {
        for player in 0..self.players.len() {
            if self.players[player].is_flying() {
                self.players[player].ship.heading = rules.ship.heading % 360.0;
                self.launch_ship(player, self.start_position(rules, player));
            }
        }
    }

    pub(in crate::sim) fn follow_stage(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        let since = self.voyage.since;
        self.voyage.since = since.saturating_add(1);
        if !self.spawns || self.game_over || self.banner > 0 {
            self.voyage.since -= u32::from(self.banner > 0);
            return;
        }
        match self.voyage.leg {
            Leg::Fighting if self.is_stage_over(rules, since) => {
                let first_ship = self.ships().next().map(|(_, ship)| ship.position);
                self.end_stage(rules, first_ship.unwrap_or(self.voyage.centre), events);
            }
            Leg::Fighting => self.bring_arrivals(rules, since, events),
            Leg::Clearing(from) => {
                let throes = if self.is_boss_stage(rules) { ticks(THROES) } else { 0 };
                events.extend((since == throes).then_some(Event::StageCleared { position: from, is_boss: throes > 0 }));
                self.sweep_up(rules, from, since.saturating_sub(throes) as f32 * TICK * SWEEP_SPEED, events);
                if since >= 2 * throes + ticks(CLEARING) {
                    self.finish_clearing(rules, events);
                }
            }
            Leg::Choosing if self.voyage.builds.iter().all(|build| build.offers.is_empty()) => {
                self.begin(Leg::Leaving);
                events.extend(self.leaves_sector(rules).then_some(Event::SectorLeft));
            }
            Leg::Leaving if since >= ticks(if self.leaves_sector(rules) { COLLAPSE } else { LEAVING }) => {
                self.start_stage(rules, self.board.wave + 1);
                self.line_up_ships(rules);
                events
                    .extend(self.ships().map(|(player, ship)| Event::ShipArrived { player, position: ship.position }));
                self.revive_partner();
                events.push(Event::WaveStarted);
            }
            Leg::Choosing | Leg::Leaving => {}
        }
    }

    pub(crate) fn is_boss_stage(&self, rules: &Rules) -> bool {
        rules.has_stages() && rules.has_boss(&rules.stages[self.voyage.stage])
    }

    /// Whether the next stage is in another sector.
    pub(crate) fn leaves_sector(&self, rules: &Rules) -> bool {
        rules.sectors.iter().any(|(_, sector)| sector.first_stage == self.board.wave + 1)
    }

    /// Whether the ships are out of the players' hands, between two stages.
    pub(crate) fn is_between_stages(&self) -> bool {
        matches!(self.voyage.leg, Leg::Choosing | Leg::Leaving)
    }

    /// Whether no boss is on the field, and none is still to come.
    pub(super) fn are_bosses_gone(&self, rules: &Rules, since: u32) -> bool {
        let arrivals = &rules.stages[self.voyage.stage].arrivals;
        !arrivals.iter().any(|arrival| ticks(arrival.at) >= since && rules.is_boss(&arrival.kind))
            && !self.voyage.enemies.iter().any(|enemy| rules.enemies[enemy.kind].is_boss())
    }

    pub(super) fn end_stage(&mut self, rules: &Rules, from: Vec2, events: &mut Vec<Event>) {
        self.begin(Leg::Clearing(from));
        self.shots.retain(|shot| shot.owner.player().is_some());
        let ships = if self.is_boss_stage(rules) { rules.voyage.boss_ships } else { 0 };
        for (index, player) in self.players.iter_mut().enumerate().filter(|_| ships > 0) {
            player.lives = player.lives.saturating_add(ships);
            events.push(Event::ExtraShip { player: index });
        }
    }

    fn draw_afresh(&mut self, occasion: u32) {
        self.random = Random::new(self.voyage.seed.wrapping_mul(256).wrapping_add(occasion.into()));
    }

    fn begin(&mut self, leg: Leg) {
        (self.voyage.leg, self.voyage.since) = (leg, 0);
    }

    fn is_stage_over(&self, rules: &Rules, since: u32) -> bool {
        if self.is_boss_stage(rules) {
            return self.are_bosses_gone(rules, since);
        }
        let has_enemies = self.voyage.enemies.iter().any(|enemy| rules.enemies[enemy.kind].is_solid());
        since >= ticks(rules.stages[self.voyage.stage].seconds + if has_enemies { rules.voyage.overtime } else { 0.0 })
    }

    fn sweep_up(&mut self, rules: &Rules, from: Vec2, radius: f32, events: &mut Vec<Event>) {
        let (field, voyage) = (self.field, &mut self.voyage);
        let swept = voyage.rocks.extract_if(.., |rock| field.distance(from, rock.position) < radius);
        events.extend(swept.map(|rock| rock.crumbled()));
        let swept = voyage.enemies.extract_if(.., |enemy| field.distance(from, enemy.position) < radius);
        events.extend(swept.map(|enemy| enemy.destroyed(rules)));
    }

    fn finish_clearing(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        self.sweep_up(rules, self.voyage.centre, f32::INFINITY, events);
        self.shots.clear();
        self.voyage.ore.clear();
        self.voyage.blasts.clear();
        for (player, build) in self.players.iter_mut().zip(&mut self.voyage.builds) {
            (player.ship.velocity, player.ship.turning, player.ship.thrusting) = (Vec2::ZERO, 0.0, false);
            (player.jump_cooldown, build.dash, build.charge) = (0, 0, 0);
            if player.lives > 0 {
                player.presence = Presence::Flying;
            }
        }
        self.begin(Leg::Choosing);
        if self.board.wave < rules.last_stage() {
            self.draw_afresh(2 * self.board.wave + 1);
            return self.deal_cards(rules);
        }
        for player in 0..self.players.len() {
            let bonus = rules.voyage.ship_bonus.saturating_mul(self.players[player].lives);
            self.award(rules, player, bonus, events);
        }
        self.voyage.won = true;
        events.push(Event::Won);
    }
}
