//! All that a ship carries, and the signs of its dash, charge and shield.

use super::{glyphs, shots::BLADE};
use crate::{
    draw::{Scene, ink, shapes::Pose},
    picture::{Ink, Picture},
    rules::{Effect, Rules},
    sim::{Build, Card, TICK},
};

pub(super) fn fittings(build: &Build, rules: &Rules, pose: Pose, ink: Ink, picture: &mut Picture) {
    let upgrades = build.upgrades.iter().map(|&(row, rank)| (Card::Upgrade(row), rank));
    for (card, rank) in build.weapon.map(|row| (Card::Weapon(row), 1)).into_iter().chain(upgrades) {
        picture.label("fitting");
        glyphs::fitting(card, rank, rules, pose, ink.times(0.6), picture);
    }
}

impl Scene<'_> {
    /// Over a ship's bare outline.
    pub(in crate::draw) fn ship_gear(self, picture: &mut Picture, player: usize, pose: Pose) {
        let (world, rules, ink) = (self.world, self.rules, ink::PLAYERS[player]);
        let build = &world.voyage.builds[player];
        fittings(build, rules, pose, ink, picture);
        // The keel is lit while a dash is ready, and grows back during the wait.
        let wait = world.players[player].jump_cooldown as f32 * TICK / rules.dash.wait.max(TICK);
        let keel = if wait > 0.0 { ink.times(0.4) } else { Ink { colour: [255; 3], ..ink.times(1.6) } };
        picture.label("keel");
        picture.line(pose.place([-0.4, 0.0]), pose.place([0.8 - 1.15 * wait.min(1.0), 0.0]), keel);

        if build.has_shield(rules) {
            picture.label("shield");
            for third in 0..3_u8 {
                let heading = self.clock() * 90.0 + 120.0 * f32::from(third);
                Pose::new(pose.position, heading, 2.1 * rules.ship.radius).arc(picture, 0.24, ink.times(0.4));
            }
        }
        if build.charge > 0 {
            picture.label("charge");
            let (share, nose) = (world.charge_share(rules, player), pose.place([2.0, 0.0]));
            Pose::new(nose, self.clock() * 700.0, 2.0 + 8.0 * share).draw(picture, BLADE, ink::PLAYER_SHOTS[player]);
        }
        for offset in world.satellites(rules, player, Effect::Drone) {
            picture.label("drone");
            let drone = Pose { position: pose.position + offset, axis: pose.axis * 0.4 };
            drone.draw(picture, &[crate::draw::shapes::SHIPS[0]], ink.times(0.7));
        }
        for offset in world.satellites(rules, player, Effect::Saw) {
            picture.label("saw");
            Pose::new(pose.position + offset, self.clock() * 900.0, 11.0).draw(picture, BLADE, ink.times(0.7));
        }
    }
}
