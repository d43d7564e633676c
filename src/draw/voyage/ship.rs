//! All that a ship carries, and the signs of its dash, charge and shield.

use super::{
    glyphs,
    shots::{BLADE, ORB},
};
use crate::{
    draw::{
        Scene, ink,
        shapes::{Pose, Shape},
    },
    picture::{Ink, Picture},
    rules::{Effect, Rules},
    sim::{Build, TICK, direction},
};

const DRONE: Shape = &[&[[0.7, 0.7], [-0.7, 0.7], [-0.7, -0.7], [0.7, -0.7], [0.7, 0.7]], &[[0.0, 1.4], [0.0, -1.4]]];

pub(super) fn fittings(build: &Build, rules: &Rules, pose: Pose, ink: Ink, picture: &mut Picture) {
    for (card, rank) in build.carried() {
        picture.label("fitting");
        glyphs::fitting(card, rank, rules, pose, ink.times(0.2), picture);
    }
}

impl Scene<'_> {
    /// Over a ship's bare outline.
    pub(in crate::draw) fn ship_gear(self, picture: &mut Picture, player: usize, pose: Pose) {
        let (world, rules, ink) = (self.world, self.rules, ink::PLAYERS[player]);
        let build = &world.voyage.builds[player];
        fittings(build, rules, pose, ink, picture);
        // Three dots show where it points, and a ring that is whole while a dash is ready marks it out in any crowd.
        picture.label("sights");
        for reach in [3.4, 5.2, 7.0] {
            picture.line(pose.place([reach, 0.0]), pose.place([reach + 0.3, 0.0]), ink.times(1.1 / reach));
        }
        let ready = 1.0 - (world.players[player].jump_cooldown as f32 * TICK / rules.dash.wait.max(TICK)).min(1.0);
        let ring = Pose { axis: pose.axis.rotate(direction(180.0 - 145.0 * ready)) * 2.3, ..pose };
        picture.label("dash ring");
        ring.arc(picture, ready * 290.0 / 360.0, ink.times(if ready < 1.0 { 0.07 } else { 0.2 }));

        if build.has_shield(rules) {
            picture.label("shield");
            for third in 0..3_u8 {
                let heading = self.clock() * 90.0 + 120.0 * f32::from(third);
                Pose::new(pose.position, heading, 3.1 * rules.ship.radius).arc(picture, 0.2, ink.times(0.25));
            }
        }
        if build.charge > 0 {
            picture.label("charge");
            let (share, nose) = (world.charge_share(rules, player), pose.place([2.0, 0.0]));
            Pose::new(nose, self.clock() * 700.0, 2.0 + 8.0 * share).draw(picture, ORB, ink::PLAYER_SHOTS[player]);
        }
        for offset in world.satellites(rules, player, Effect::Drone) {
            picture.label("drone");
            let drone = Pose { position: pose.position + offset, axis: pose.axis * 0.4 };
            drone.draw(picture, DRONE, ink.times(0.4));
        }
        for offset in world.satellites(rules, player, Effect::Saw) {
            picture.label("saw");
            let size = rules.gear.saw_radius * 9.0 / 13.0;
            Pose::new(pose.position + offset, self.clock() * 900.0, size).draw(picture, BLADE, ink.times(0.35));
        }
    }
}
