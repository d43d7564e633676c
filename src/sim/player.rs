//! Score, lives and timers: what a player keeps from ship to ship.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Command, Event, Killer, Ship, Timers, World, ticks};
use crate::rules::{PickupKind, Rules};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    pub score: u64,
    /// Counts the ship in play.
    pub lives: u32,
    pub presence: Presence,
    /// The last ship, even while it is off the field.
    pub ship: Ship,
    pub multiplier: u32,
    #[serde(flatten)]
    pub timers: Timers,
    /// Ticks left of each.
    pub jump_cooldown: u32,
    pub reload: u32,
    /// Ticks until the multiplier drops.
    pub lull: u32,
    /// Hits towards the next multiplier.
    pub streak: u32,
    /// The last tick's command, to tell a press from a hold.
    pub held: Command,
    /// A press that came while the gun was reloading.
    pub wants_shot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    Flying,
    Hyperspace {
        left: u32,
        fatal: bool,
    },
    /// Destroyed this many ticks ago.
    Lost {
        since: u32,
    },
    /// Looking for a safe start.
    Entering {
        waited: u32,
    },
    /// For a turn, for the next wave, or for good.
    Waiting,
}

impl Player {
    pub(super) fn new(rules: &Rules) -> Self {
        Self {
            score: 0,
            lives: rules.game.lives,
            presence: Presence::Waiting,
            ship: Ship { heading: rules.ship.heading % 360.0, ..Ship::default() },
            multiplier: 1,
            timers: Timers::default(),
            jump_cooldown: 0,
            reload: 0,
            lull: 0,
            streak: 0,
            held: Command::default(),
            wants_shot: false,
        }
    }

    pub fn is_flying(&self) -> bool {
        self.presence == Presence::Flying
    }

    /// Whether a pickup that lasts is working now.
    pub fn has(&self, kind: PickupKind) -> bool {
        self.timers[kind] > 0
    }

    /// What points come to with the multiplier. Each tier above the first adds half.
    pub(crate) fn worth(&self, rules: &Rules, points: u32) -> u64 {
        (u64::from(points) * u64::from(self.multiplier)).saturating_mul((rules.voyage.tier + 1).into()) / 2
    }

    /// Counts a hit, or a piece of ore.
    pub(super) fn raise_multiplier(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        if self.multiplier < rules.multiplier.most {
            self.streak = self.streak.saturating_add(1);
            if self.streak >= rules.multiplier.hits {
                (self.streak, self.multiplier) = (0, self.multiplier + 1);
                events.push(Event::MultiplierRose { to: self.multiplier });
            }
        }
    }

    pub(super) fn is_person(&self) -> bool {
        !self.held.is_unattended()
    }
}

impl World {
    /// Shows the points where they were won, if the rules do.
    pub(super) fn award_at(
        &mut self,
        rules: &Rules,
        player: usize,
        points: u32,
        position: Vec2,
        events: &mut Vec<Event>,
    ) {
        let points = self.award(rules, player, points, events);
        events.extend(rules.feel.answers.then_some(Event::Scored { player, position, points, is_even: false }));
    }

    /// Returns what the points came to.
    pub(super) fn award(&mut self, rules: &Rules, index: usize, points: u32, events: &mut Vec<Event>) -> u64 {
        let player = &mut self.players[index];
        let (before, points) = (player.score, player.worth(rules, points));
        player.score = before.saturating_add(points);

        player.lull = ticks(rules.multiplier.lull);
        if player.is_flying() && !rules.multiplier.by_ore {
            player.raise_multiplier(rules, events);
        }

        let earned = |score: u64| score.checked_div(rules.game.extra_ship_score.into()).unwrap_or(0);
        let extra = earned(player.score) - earned(before);
        if extra > 0 {
            player.lives = player.lives.saturating_add(extra as u32);
            events.push(Event::ExtraShip { player: index });
        }
        points
    }

    pub(super) fn destroy_ship(&mut self, rules: &Rules, index: usize, by: Killer, events: &mut Vec<Event>) {
        let player = &mut self.players[index];
        player.presence = Presence::Lost { since: 0 };
        player.lives = player.lives.saturating_sub(u32::from(!rules.game.unlimited_ships));
        (player.multiplier, player.streak) =
            (if rules.multiplier.by_ore { player.multiplier.div_ceil(2) } else { 1 }, 0);
        for &kind in PickupKind::ALL.iter().filter(|&&kind| rules.pickups.terms(kind).ends_with_ship) {
            player.timers[kind] = 0;
        }
        events.push(Event::ShipDestroyed { player: index, ship: player.ship, by });
        self.board.restart_saucer_timer(rules);
    }

    pub(super) fn age_players(&mut self, rules: &Rules) {
        for player in &mut self.players {
            let Player { timers, jump_cooldown, reload, lull, .. } = player;
            for timer in timers.iter_mut().chain([jump_cooldown, reload, lull]) {
                *timer = timer.saturating_sub(1);
            }
            if player.lull == 0 && !rules.multiplier.by_ore {
                player.streak = 0;
                if player.multiplier > 1 {
                    player.multiplier -= 1;
                    player.lull = ticks(rules.multiplier.lull);
                }
            }
        }
    }
}
