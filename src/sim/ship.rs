//! Flying a ship: turning, thrust, the gun and the jump into hyperspace.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Button, Command, Commands, Event, Owner, Presence, Shot, TICK, World, direction, ticks};
use crate::rules::{Escape, PickupKind, Rules, ShipRules};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Ship {
    pub position: Vec2,
    pub velocity: Vec2,
    /// Degrees clockwise from the right.
    pub heading: f32,
    /// Degrees a second, during the last tick.
    pub turning: f32,
    pub thrusting: bool,
}

impl Ship {
    /// Turns and accelerates for `seconds`, without moving.
    pub(crate) fn handle(&mut self, rules: &ShipRules, command: Command, seconds: f32) {
        self.turning = match (command.holds(Button::Left), command.holds(Button::Right)) {
            (true, _) => -rules.turn_rate,
            (false, true) => rules.turn_rate,
            (false, false) => 0.0,
        };
        self.heading = (self.heading + self.turning * seconds + 360.0) % 360.0;

        self.thrusting = command.holds(Button::Thrust);
        if self.thrusting {
            self.velocity += direction(self.heading) * rules.thrust * seconds;
        } else if self.velocity.length() < rules.stop_speed {
            self.velocity = Vec2::ZERO;
        }
        if !self.thrusting || rules.drag_under_thrust {
            self.velocity /= 1.0 + rules.drag * seconds;
        }
        let top_speed = Vec2::splat(rules.top_speed);
        self.velocity = self.velocity.clamp(-top_speed, top_speed);
    }
}

impl World {
    pub(super) fn steer_ships(&mut self, rules: &Rules, commands: Commands, events: &mut Vec<Event>) {
        for (index, &command) in commands.iter().enumerate().take(self.players.len()) {
            let before = std::mem::replace(&mut self.players[index].held, command);
            let pressed = Command(command.0 & !before.0);
            if self.is_between_stages() {
                self.choose_card(index, pressed, events);
            } else if self.players[index].is_flying() {
                self.work_trigger(rules, index, pressed.holds(Button::Fire), events);
                self.fly_ship(rules, index, pressed.holds(Button::Hyperspace), events);
            }
        }
    }

    fn work_trigger(&mut self, rules: &Rules, index: usize, is_pressed: bool, events: &mut Vec<Event>) {
        if self.goal.as_ref().is_some_and(|goal| goal.shots_left() == Some(0)) {
            return;
        }
        let player = &mut self.players[index];
        player.wants_shot |= is_pressed;
        let repeats = player.held.holds(Button::Fire) && rules.gun.repeat > 0.0;
        if rules.has_stages() {
            self.work_weapon(rules, index, events);
        } else if (player.wants_shot || repeats) && player.reload == 0 {
            self.fire_gun(rules, index, events);
        }
    }

    fn fly_ship(&mut self, rules: &Rules, index: usize, wants_escape: bool, events: &mut Vec<Event>) {
        if self.is_dashing(index) {
            return self.go_on_dashing(rules, index);
        }
        let player = &mut self.players[index];
        match (wants_escape && player.jump_cooldown == 0).then(|| rules.escape()) {
            Some(Escape::Hyperspace) => self.jump(rules, index, events),
            Some(Escape::Dash) => self.start_dash(rules, index, events),
            Some(Escape::Bomb) => self.drop_bomb(index, events),
            None => player.ship.handle(&rules.ship, player.held, TICK),
        }
    }

    fn fire_gun(&mut self, rules: &Rules, index: usize, events: &mut Vec<Event>) {
        let (gun, owner) = (&rules.gun, Owner::Player(index as u8));
        let mut room = (gun.most as usize).saturating_sub(self.shots_of(owner));
        let player = &mut self.players[index];
        player.wants_shot = false;
        if room == 0 {
            return;
        }
        player.reload = ticks(gun.repeat);
        let ship = player.ship;
        events.push(Event::Fired { owner, position: ship.position });

        let sides: &[f32] = if player.has(PickupKind::DoubleShot) { &[-0.6, 0.6] } else { &[0.0] };
        for barrel in 0..gun.barrels {
            let aim = direction(ship.heading + (barrel as f32 - (gun.barrels - 1) as f32 / 2.0) * gun.spread);
            for side in sides.iter().take(room) {
                let muzzle = aim * gun.muzzle + aim.perp() * side * rules.ship.radius;
                self.shots.push(Shot {
                    owner,
                    position: self.field.wrap(ship.position + muzzle),
                    velocity: Shot::launch_velocity(gun, aim * gun.speed, ship.velocity),
                    life: ticks(gun.life),
                    punch: None,
                });
                events.push(Event::ShotLeft { player: index });
                room -= 1;
            }
        }
    }

    fn jump(&mut self, rules: &Rules, index: usize, events: &mut Vec<Event>) {
        let hyperspace = &rules.hyperspace;
        let steps = (hyperspace.risk_most - hyperspace.risk_least) / 2 + 1;
        let drawn = hyperspace.risk_least + 2 * self.random.below(steps);
        let fatal = self.random.chance(hyperspace.risk) && drawn as usize >= self.board.slots_used();

        let player = &mut self.players[index];
        player.presence = Presence::Hyperspace { left: ticks(hyperspace.duration), fatal };
        events.push(Event::ShipJumped { player: index, position: player.ship.position });
    }
}
