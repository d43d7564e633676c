//! A ship's weapon, and the upgrades that work by themselves.

use glam::Vec2;

use super::{Leg, Punch};
use crate::{
    rules::{Effect, Rules, ShotForm},
    sim::{Button, Event, Owner, Shot, TICK, World, direction, ticks},
};

impl World {
    /// Called each tick for a ship that is flying.
    pub(in crate::sim) fn work_weapon(&mut self, rules: &Rules, index: usize, events: &mut Vec<Event>) {
        let haste = self.haste(rules, index);
        let (player, build) = (&mut self.players[index], &mut self.voyage.builds[index]);
        let (weapon, is_held) = (build.weapon(rules), player.held.holds(Button::Fire));
        if player.reload > 0 || !(player.wants_shot || is_held && rules.gun.repeat > 0.0 || build.charge > 0) {
            return;
        }
        // A full charge goes off by itself, so that fire can simply be held.
        let full = ticks(weapon.charge / haste);
        if is_held && build.charge < full {
            events.extend((build.charge == 0).then_some(Event::Charging { position: player.ship.position }));
            build.charge += 1;
            return;
        }
        let power = (std::mem::take(&mut build.charge) + 1).min(full + 1) as f32 / (full + 1) as f32;
        (player.wants_shot, player.reload) = (false, ticks(rules.gun.repeat * weapon.repeat / haste));
        events.push(Event::WeaponFired { form: weapon.form, position: player.ship.position });
        let before = self.shots.len();
        self.fire_volley(rules, index, power);
        let aimed = self.shots[before..].iter().filter(|shot| shot.punch.is_some_and(|punch| !punch.is_echo));
        events.extend(aimed.map(|_| Event::ShotLeft { player: index }));
    }

    /// How much of a full charge a ship's weapon has.
    pub(crate) fn charge_share(&self, rules: &Rules, player: usize) -> f32 {
        let build = &self.voyage.builds[player];
        (build.charge as f32 * TICK * self.haste(rules, player) / build.weapon(rules).charge.max(TICK)).min(1.0)
    }

    /// Where each of a ship's drones or saws is, from the ship.
    pub(crate) fn satellites(
        &self,
        rules: &Rules,
        player: usize,
        effect: Effect,
    ) -> impl Iterator<Item = Vec2> + use<> {
        let (radius, ticks_a_turn, way) =
            if effect == Effect::Saw { (rules.gear.saw_orbit, 170, 1.0) } else { (rules.gear.drone_orbit, 480, -1.0) };
        let (count, turns) =
            (self.voyage.builds[player].count(rules, effect), (self.tick % ticks_a_turn) as f32 / ticks_a_turn as f32);
        (0..count).map(move |index| direction(way * 360.0 * (turns + index as f32 / count as f32)) * radius)
    }

    pub(super) fn work_upgrades(&mut self, rules: &Rules) {
        for player in 0..self.players.len() {
            let build = &mut self.voyage.builds[player];
            (build.rush, build.shield_wait) = (build.rush.saturating_sub(1), build.shield_wait.saturating_sub(1));
            if self.players[player].is_flying() && self.voyage.leg == Leg::Fighting {
                self.fire_drones(rules, player);
                self.turn_saws(rules, player);
                self.burn_torch(rules, player);
            }
        }
    }

    /// What the rate of fire is multiplied by.
    fn haste(&self, rules: &Rules, player: usize) -> f32 {
        let (build, speed) = (&self.voyage.builds[player], self.players[player].ship.velocity.length());
        let rush = if build.rush > 0 { build.amount(rules, Effect::Overdrive) } else { 0.0 };
        1.0 + rush + build.amount(rules, Effect::Slipstream) * (speed / rules.gear.slipstream_speed).min(1.0)
    }

    /// `power` is 1 unless a charge was cut short.
    fn fire_volley(&mut self, rules: &Rules, player: usize, power: f32) {
        let (ship, build, gun) = (self.players[player].ship, self.voyage.builds[player], &rules.gun);
        let (weapon, keen) = (build.weapon(rules), 1.0 + build.amount(rules, Effect::Keen).min(100.0));
        let punch = Punch {
            form: weapon.form,
            depth: rules.cutting.depth * weapon.depth * keen,
            damage: weapon.damage * keen * (0.2 + 0.8 * power),
            radius: weapon.radius,
            pierce: weapon.pierce + build.count(rules, Effect::Pierce),
            bounces: build.count(rules, Effect::Ricochet),
            homing: weapon.homing + build.amount(rules, Effect::Guide),
            hunts_rocks: weapon.homing > 0.0,
            returns: weapon.returns,
            blast: if power > 0.3 { weapon.blast * power } else { 0.0 },
            ..Punch::default()
        };
        let life = (gun.life * weapon.life * (1.0 + build.amount(rules, Effect::LongShot))).min(10.0);
        let mut fire = |turn: f32, count: u32, spread: f32, punch: Punch| {
            for barrel in 0..count {
                let place = barrel as f32 - (count - 1) as f32 / 2.0;
                let aim = direction(ship.heading + turn + place * spread);
                let muzzle =
                    ship.position + aim * gun.muzzle + aim.perp() * place * if spread < 4.0 { 12.0 } else { 0.0 };
                let velocity = Shot::launch_velocity(gun, aim * gun.speed * weapon.speed, ship.velocity);
                self.launch(rules, player, muzzle, velocity, life, punch);
            }
        };
        // More barrels share some of the power of the first ones.
        let (barrels, twins) = (gun.barrels * weapon.barrels, build.count(rules, Effect::Twin));
        let share = (barrels as f32 / (barrels + twins) as f32).sqrt();
        let spread = (gun.spread + weapon.spread).max(2.0);
        fire(0.0, barrels + twins, spread, Punch { damage: punch.damage * share, ..punch });

        // These need no aiming, so they are weaker, and they too share their power.
        for (turn, effect, power) in [
            (180.0, Effect::TailGun, rules.gear.tail_gun_power),
            (-90.0, Effect::Broadside, rules.gear.broadside_power),
            (90.0, Effect::Broadside, rules.gear.broadside_power),
        ] {
            let count = build.count(rules, effect);
            let share = power / (count.max(1) as f32).sqrt();
            fire(
                turn,
                count,
                14.0,
                Punch { is_echo: true, damage: punch.damage * share, blast: punch.blast * share, ..punch },
            );
        }
    }

    fn fire_drones(&mut self, rules: &Rules, player: usize) {
        let (gear, interval) = (&rules.gear, ticks(rules.gear.drone_interval));
        for (index, offset) in (0..).zip(self.satellites(rules, player, Effect::Drone)) {
            let position = self.field.wrap(self.players[player].ship.position + offset);
            // Three drones fire evenly in turn.
            if self.tick % interval == index * interval / 3 % interval
                && let Some(target) = self.nearest_target(rules, position, gear.drone_sight, &[])
            {
                let punch = Punch { homing: 200.0, ..Punch::echo(rules, ShotForm::Pellet, gear.drone_damage) };
                self.launch(rules, player, position, target.normalize_or(Vec2::X) * gear.drone_shot_speed, 0.6, punch);
            }
        }
    }

    /// A saw stops hostile shots, and bites as a shot that goes a very short way.
    fn turn_saws(&mut self, rules: &Rules, player: usize) {
        let radius = rules.gear.saw_radius;
        for offset in self.satellites(rules, player, Effect::Saw) {
            let (field, position) = (self.field, self.field.wrap(self.players[player].ship.position + offset));
            self.shots
                .retain(|shot| shot.owner != Owner::Enemy || field.distance(shot.position, position) > radius + 6.0);
            if self.tick.is_multiple_of(ticks(rules.gear.saw_interval)) {
                let along = offset.perp().normalize_or_zero();
                let punch = Punch { radius, ..Punch::echo(rules, ShotForm::Pellet, rules.gear.saw_damage) };
                self.launch(rules, player, position - along * radius, along * 2.0 * radius / TICK, TICK, punch);
            }
        }
    }

    fn burn_torch(&mut self, rules: &Rules, player: usize) {
        let (ship, heat) = (self.players[player].ship, self.voyage.builds[player].amount(rules, Effect::Torch));
        if heat > 0.0 && ship.thrusting && self.tick.is_multiple_of(ticks(rules.gear.torch_interval)) {
            let back = direction(ship.heading + 180.0 + self.random.either_way(12.0));
            let punch = Punch { radius: 10.0, ..Punch::echo(rules, ShotForm::Flame, heat) };
            let life = 0.22 + 0.1 * heat.min(3.0);
            self.launch(
                rules,
                player,
                ship.position + back * rules.ship.radius,
                back * rules.gear.torch_speed,
                life,
                punch,
            );
        }
    }
}
