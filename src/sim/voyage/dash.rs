//! The dash, and all else that stands between a ship and its end.

use super::{Build, Leg, Punch};
use crate::{
    rules::{Effect, PickupKind, Rules, ShotForm},
    sim::{Event, Killer, TICK, World, direction, ticks},
};

impl World {
    pub(in crate::sim) fn start_dash(&mut self, rules: &Rules, index: usize, events: &mut Vec<Event>) {
        let (player, build) = (&mut self.players[index], &mut self.voyage.builds[index]);
        (build.dash, player.jump_cooldown) = (ticks(rules.dash.duration).max(1), ticks(rules.dash.wait));
        (player.ship.velocity, player.ship.turning) = (direction(player.ship.heading) * rules.dash.speed, 0.0);
        let (ship, ram, wake) = (player.ship, build.amount(rules, Effect::Ram), build.amount(rules, Effect::Wake));
        events.push(Event::Dashed { player: index, ship });
        self.add_blast(index, ship.position, wake, rules.gear.wake_damage, ticks(rules.gear.wake_fuse));
        if ram > 0.0 {
            let depth = rules.cutting.depth * 2.0;
            let punch =
                Punch { depth, radius: rules.gear.ram_radius, pierce: 99, ..Punch::echo(rules, ShotForm::Wave, ram) };
            self.launch(rules, index, ship.position, ship.velocity * 1.25, rules.dash.duration * 1.3, punch);
        }
    }

    pub(in crate::sim) fn go_on_dashing(&mut self, rules: &Rules, index: usize) {
        let ship = self.players[index].ship;
        // It never ends inside a rock, unless that is very large.
        let is_in_rock = self.touches_rock(ship.position, 20.0);
        let build = &mut self.voyage.builds[index];
        let goes_on = is_in_rock && build.dash == 1 && build.overrun < ticks(rules.dash.overrun);
        build.overrun = if goes_on { build.overrun + 1 } else { 0 };
        build.dash -= u32::from(!goes_on);
        if build.dash == 0 {
            let radius = build.amount(rules, Effect::Shockwave);
            self.players[index].ship.velocity *= rules.dash.carry;
            self.add_blast(index, ship.position + ship.velocity * TICK, radius, rules.gear.shockwave_damage, 0);
        }
    }

    pub fn is_dashing(&self, player: usize) -> bool {
        self.voyage.builds[player].dash > 0
    }

    /// Something deadly has touched a ship.
    pub(in crate::sim) fn strike_ship(&mut self, rules: &Rules, index: usize, by: Killer, events: &mut Vec<Event>) {
        let (player, build) = (&mut self.players[index], &mut self.voyage.builds[index]);
        if player.has(PickupKind::Shield) || build.dash > 0 || self.voyage.leg != Leg::Fighting {
            return;
        }
        if !build.has_shield(rules) {
            build.charge = 0;
            return self.destroy_ship(rules, index, by, events);
        }
        build.shield_wait = ticks(Build::shield_seconds(build.amount(rules, Effect::Shield)));
        player.timers[PickupKind::Shield] = ticks(rules.gear.shield_grace);
        let position = player.ship.position;
        events.push(Event::ShieldBroke { player: index, position });
        self.add_blast(index, position, rules.gear.shield_blast, rules.gear.shield_damage, 0);
    }
}
