//! Shots. Every hostile one is a small ring, and nothing else is.

use glam::Vec2;

use crate::{
    draw::{
        Scene, ink,
        shapes::{Pose, Shape, Stroke},
    },
    picture::{Ink, Picture},
    rules::ShotForm,
    sim::{Punch, Shot, TICK},
};

#[rustfmt::skip]
const RING: Stroke = &[
    [1.0, 0.0], [0.71, 0.71], [0.0, 1.0], [-0.71, 0.71], [-1.0, 0.0], [-0.71, -0.71], [0.0, -1.0], [0.71, -0.71], [1.0, 0.0],
];
const STREAK: Shape = &[&[[0.0, 0.0], [-1.0, 0.0]]];
const DART: Shape = &[&[[-0.6, 0.35], [0.0, 0.0], [-0.6, -0.35]], &[[0.0, 0.0], [-1.5, 0.0]]];
#[rustfmt::skip]
pub(super) const ORB: Shape = &[
    &[[1.0, 0.0], [-1.0, 0.0]], &[[0.0, 1.0], [0.0, -1.0]], &[[0.5, 0.5], [-0.5, -0.5]], &[[0.5, -0.5], [-0.5, 0.5]],
];
/// Long and thin, so that it is not taken for a ring.
pub(super) const BLADE: Shape = &[&[[1.3, 0.0], [0.0, 0.22], [-1.3, 0.0], [0.0, -0.22], [1.3, 0.0]]];
const WAVE: Shape = &[&[[-0.7, 1.0], [-0.1, 0.6], [0.3, 0.0], [-0.1, -0.6], [-0.7, -1.0]]];

impl Scene<'_> {
    pub(in crate::draw) fn hostile_shot(self, picture: &mut Picture, shot: &Shot) {
        let pose = Pose::new(self.earlier(shot.position, shot.velocity), 0.0, self.rules.gun.radius + 3.5);
        picture.label("hostile shot");
        self.wrapped(pose, 1.0, |pose| pose.draw(picture, &[RING], ink::ENEMY_SHOT));
    }

    /// Lit all the way back to where it left, and fading as a whole.
    fn beam(self, picture: &mut Picture, shot: &Shot, flown: f32, ink: Ink, sheath: [u8; 3]) {
        const PIECES: u8 = 6;
        let (head, back) =
            (self.earlier(shot.position, shot.velocity), -shot.velocity.normalize_or_zero() * flown.min(900.0));
        let light = 3.2 * (shot.life as f32 * TICK / 0.22).min(1.0);
        picture.label("beam");
        for piece in 0..PIECES {
            let [from, to] = [piece, piece + 1].map(|end| head + back * f32::from(end) / f32::from(PIECES));
            let ink = ink.times(light * (1.0 - 0.13 * f32::from(piece)));
            self.line(picture, from, to, ink);
            for side in [-3.0, 3.0].map(|side| back.perp().normalize_or_zero() * side) {
                self.line(picture, from + side, to + side, Ink { colour: sheath, ..ink.times(0.1) });
            }
        }
    }

    pub(in crate::draw) fn punch(self, picture: &mut Picture, shot: &Shot, punch: &Punch, player: usize) {
        let (ink, along) = (ink::PLAYER_SHOTS[player], shot.velocity.normalize_or(Vec2::X));
        // No tail reaches back past the muzzle.
        let flown = (shot.velocity.length() * (punch.age as f32 * TICK - self.lag)).max(1.0);
        let spinning = Vec2::from_angle(self.clock() * 19.0);
        let (shape, axis, ink) = match punch.form {
            ShotForm::Bolt => (STREAK, along * flown.min(22.0), ink.times(2.4)),
            ShotForm::Pellet => (STREAK, along * flown.min(11.0), ink.times(2.0)),
            ShotForm::Lance => return self.beam(picture, shot, flown, ink, ink::PLAYERS[player].colour),
            ShotForm::Dart => (DART, along * 9.0, ink.times(1.5)),
            ShotForm::Orb => (ORB, spinning * (5.0 + (punch.blast / 14.0).min(9.0)), ink),
            ShotForm::Blade => (BLADE, spinning * (0.7 * punch.radius).max(8.0), ink::PLAYERS[player].of(ink.kind)),
            ShotForm::Flame => (WAVE, along * (4.0 + flown / 14.0), ink::FLAME),
            ShotForm::Wave => (WAVE, along * punch.radius.max(8.0), ink),
        };
        let pose = Pose { position: self.earlier(shot.position, shot.velocity), axis };
        picture.label("shot");
        self.wrapped(pose, 1.5, |pose| pose.draw(picture, shape, ink));
        // A faint tail in the ship's colour says whose it is, and which way it goes.
        if !punch.is_echo {
            let tail = ink::PLAYERS[player].of(ink.kind).times(0.13);
            self.line(picture, pose.position, pose.position - along * flown.min(60.0), tail);
        }
    }
}
