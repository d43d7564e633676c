//! Score, lives and timers: what a player keeps from ship to ship.

use serde::{Deserialize, Serialize};

use super::{Command, Event, Ship, World, ticks};
use crate::rules::Rules;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    pub score: u64,
    /// Counts the ship in play.
    pub lives: u32,
    pub presence: Presence,
    /// The last ship, even while it is off the field.
    pub ship: Ship,
    pub multiplier: u32,
    /// Ticks left of each.
    pub shield: u32,
    pub double_shot: u32,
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
            shield: 0,
            double_shot: 0,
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

    pub(super) fn is_person(&self) -> bool {
        !self.held.is_unattended()
    }
}

impl World {
    pub(super) fn award(&mut self, rules: &Rules, index: usize, points: u32) {
        let player = &mut self.players[index];
        let before = player.score;
        player.score = before.saturating_add(u64::from(points) * u64::from(player.multiplier));

        player.lull = ticks(rules.multiplier.lull);
        if player.multiplier < rules.multiplier.most && player.is_flying() {
            player.streak = player.streak.saturating_add(1);
            if player.streak >= rules.multiplier.hits {
                player.streak = 0;
                player.multiplier += 1;
                self.events.push(Event::MultiplierRose { to: player.multiplier });
            }
        }

        let earned = |score: u64| score.checked_div(rules.game.extra_ship_score.into()).unwrap_or(0);
        let extra = earned(player.score) - earned(before);
        if extra > 0 {
            player.lives = player.lives.saturating_add(extra as u32);
            self.events.push(Event::ExtraShip { player: index });
        }
    }

    pub(super) fn destroy_ship(&mut self, rules: &Rules, index: usize) {
        let player = &mut self.players[index];
        player.presence = Presence::Lost { since: 0 };
        player.lives = player.lives.saturating_sub(u32::from(!rules.game.unlimited_ships));
        (player.multiplier, player.streak, player.double_shot) = (1, 0, 0);
        self.events.push(Event::ShipDestroyed { player: index, ship: player.ship });
        self.board.restart_saucer_timer(rules);
    }

    pub(super) fn age_players(&mut self, rules: &Rules) {
        for player in &mut self.players {
            let Player { shield, double_shot, jump_cooldown, reload, lull, .. } = player;
            for timer in [shield, double_shot, jump_cooldown, reload, lull] {
                *timer = timer.saturating_sub(1);
            }
            if player.lull == 0 {
                player.streak = 0;
                if player.multiplier > 1 {
                    player.multiplier -= 1;
                    player.lull = ticks(rules.multiplier.lull);
                }
            }
        }
    }
}
