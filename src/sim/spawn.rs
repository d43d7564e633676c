//! Safe arrivals: ships after a loss, a jump or a change of turn, and new rocks and saucers.
//! Every search here tries a fixed number of places.

use glam::Vec2;

use super::{Event, Killer, Presence, Ship, World, contact_time, ticks};
use crate::rules::{PickupKind, Rules};

const PLACES_TO_TRY: u32 = 64;

impl World {
    pub(super) fn bring_back_ships(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        for index in 0..self.players.len() {
            let presence = &mut self.players[index].presence;
            match presence {
                Presence::Hyperspace { left: 0, fatal } => {
                    let fatal = *fatal;
                    self.leave_hyperspace(rules, index, fatal, events);
                }
                Presence::Hyperspace { left, .. } => *left -= 1,
                Presence::Lost { since } => {
                    *since = since.saturating_add(1);
                    let since = *since;
                    self.follow_loss(rules, index, since);
                }
                Presence::Entering { waited } if self.banner == 0 => {
                    *waited = waited.saturating_add(1);
                    let out_of_patience = *waited > ticks(rules.respawn.longest_wait);
                    self.enter_when_safe(rules, index, out_of_patience, events);
                }
                Presence::Entering { .. } | Presence::Flying | Presence::Waiting => {}
            }
        }
    }

    pub(super) fn start_position(&self, rules: &Rules, index: usize) -> Vec2 {
        let alone = self.takes_turns() || self.players.len() == 1;
        let side = if alone { 0.0 } else { index as f32 - 0.5 };
        if self.has_star(rules) || self.is_boss_stage(rules) {
            // The middle is taken.
            return self
                .field
                .wrap(self.voyage.centre + Vec2::new(-0.34 * self.field.size.x, side * rules.ship.spacing));
        }
        let centre = if rules.has_stages() { self.voyage.centre } else { self.field.centre() };
        self.field.wrap(centre + Vec2::X * side * rules.ship.spacing)
    }

    pub(super) fn launch_ship(&mut self, index: usize, position: Vec2) {
        let player = &mut self.players[index];
        player.ship = Ship { position, heading: player.ship.heading, ..Ship::default() };
        (player.presence, player.wants_shot) = (Presence::Flying, false);
    }

    /// Where a new body can appear. `place` turns two shares, from 0 to 1, into a candidate.
    pub(super) fn place_clear_of_ships(
        &mut self,
        rules: &Rules,
        velocity: Vec2,
        radius: f32,
        place: impl Fn(f32, f32) -> Vec2,
    ) -> Vec2 {
        let start = self.random.point_in(Vec2::ONE);
        // Golden-ratio steps cover the whole range evenly, so some candidate is always far enough.
        let candidates = (0..PLACES_TO_TRY).map(|step| {
            let shares = (start + Vec2::new(0.618_034, 0.414_213_6) * step as f32).fract();
            self.field.wrap(place(shares.x, shares.y))
        });
        let room = |candidate: Vec2| {
            let rooms = self.ships().map(|(_, ship)| {
                let offset = self.field.offset(ship.position, candidate);
                let travel = (velocity - ship.velocity) * rules.respawn.foresight;
                let on_course = contact_time(offset, travel, radius + rules.ship.radius).is_some();
                let room = offset.length() - rules.waves.clearance;
                if on_course { room.min(-1e-3) } else { room }
            });
            rooms.fold(f32::INFINITY, f32::min)
        };
        first_with_room(candidates, room)
    }

    /// What comes `since` ticks after a ship is lost: the saucers leave, and then the next ship or turn is due.
    fn follow_loss(&mut self, rules: &Rules, index: usize, since: u32) {
        let respawn = &rules.respawn;
        if since == ticks(respawn.saucers_leave) && self.ships().next().is_none() {
            self.saucers.clear();
        }
        if since < ticks(respawn.delay) {
            return;
        }
        let other = (index + 1) % self.players.len();
        if self.takes_turns() && self.players[other].lives > 0 {
            self.players[index].presence = Presence::Waiting;
            self.pass_turn(rules, other);
        } else if self.players[index].lives > 0 {
            self.players[index].presence = Presence::Entering { waited: 0 };
        }
    }

    fn pass_turn(&mut self, rules: &Rules, next: usize) {
        if let Some(resting) = &mut self.resting_board {
            std::mem::swap(resting, &mut self.board);
        }
        self.saucers.clear();
        self.shots.clear();
        self.pickups.clear();
        (self.turn, self.banner) = (next as u8, ticks(rules.game.banner));
        self.players[next].presence = Presence::Entering { waited: 0 };
    }

    fn enter_when_safe(&mut self, rules: &Rules, index: usize, out_of_patience: bool, events: &mut Vec<Event>) {
        let respawn = &rules.respawn;
        let mut position = self.start_position(rules, index);
        if self.room_at(rules, position, respawn.clearance) < 0.0 {
            if !out_of_patience {
                return;
            }
            position = self.clearest_spot(rules, f32::MAX);
        }
        let player = &mut self.players[index];
        player.timers[PickupKind::Shield] = ticks(respawn.shield);
        if !respawn.keep_heading {
            player.ship.heading = rules.ship.heading % 360.0;
        }
        self.launch_ship(index, position);
        events.push(Event::ShipArrived { player: index, position });
    }

    fn leave_hyperspace(&mut self, rules: &Rules, index: usize, fatal: bool, events: &mut Vec<Event>) {
        let position = match rules.hyperspace.clearance {
            0.0 => self.random_landing(rules),
            clearance => self.clearest_spot(rules, clearance),
        };
        self.launch_ship(index, position);
        events.push(Event::ShipArrived { player: index, position });
        self.players[index].jump_cooldown = ticks(rules.hyperspace.cooldown);
        if fatal {
            self.destroy_ship(rules, index, Killer::Hyperspace, events);
        }
    }

    fn random_landing(&mut self, rules: &Rules) -> Vec2 {
        let margin = rules.hyperspace.margin;
        let shift = if rules.has_stages() { self.voyage.centre - self.field.centre() } else { Vec2::ZERO };
        self.field.wrap(self.random.point_in(self.field.size - 2.0 * margin) + margin + shift)
    }

    /// A random spot with `enough` room, or else the roomiest that was tried.
    fn clearest_spot(&mut self, rules: &Rules, enough: f32) -> Vec2 {
        let candidates: [_; PLACES_TO_TRY as usize] = std::array::from_fn(|_| self.random_landing(rules));
        let enough = enough.min(self.field.size.max_element());
        first_with_room(candidates.into_iter(), |spot| self.room_at(rules, spot, enough))
    }

    /// How much more than `clearance` lies between a spot and any danger. It is negative, by more than
    /// any lack of clearance, if something is on course to hit a ship there.
    fn room_at(&self, rules: &Rules, spot: Vec2, clearance: f32) -> f32 {
        let rocks = self.board.rocks.iter().map(|rock| (rock.position, rock.velocity, rules.rock(rock.size).radius));
        let saucers = self.saucers.iter().map(|it| (it.position, it.velocity, rules.saucer(it.size).radius));
        let rooms = rocks.chain(saucers).chain(self.voyage_dangers(rules, spot)).map(|(position, velocity, radius)| {
            let offset = self.field.offset(spot, position);
            let distance = if rules.respawn.square_zone { offset.abs().max_element() } else { offset.length() };
            match contact_time(offset, velocity * rules.respawn.foresight, radius + rules.ship.radius) {
                Some(time) => time - clearance - 2.0,
                None => distance - clearance,
            }
        });
        rooms.fold(f32::INFINITY, f32::min)
    }
}

/// The first candidate whose room is not negative, or else the roomiest.
fn first_with_room(candidates: impl Iterator<Item = Vec2>, room: impl Fn(Vec2) -> f32) -> Vec2 {
    let mut best = (f32::NEG_INFINITY, Vec2::ZERO);
    for candidate in candidates {
        match room(candidate) {
            0.0.. => return candidate,
            room if room > best.0 => best = (room, candidate),
            _ => {}
        }
    }
    best.1
}
