//! Shots. Every hostile one is a small ring, and nothing else is.

use glam::Vec2;

use crate::{
    draw::{
        Scene, ink,
        shapes::{Pose, Shape, Stroke},
    },
    picture::Picture,
    rules::ShotForm,
    sim::{Punch, Shot, TICK},
};

#[rustfmt::skip]
const RING: Stroke = &[
    [1.0, 0.0], [0.71, 0.71], [0.0, 1.0], [-0.71, 0.71], [-1.0, 0.0], [-0.71, -0.71], [0.0, -1.0], [0.71, -0.71], [1.0, 0.0],
];
const STREAK: Shape = &[&[[0.0, 0.0], [-1.0, 0.0]]];
const DART: Shape = &[&[[-0.6, 0.35], [0.0, 0.0], [-0.6, -0.35]], &[[0.0, 0.0], [-1.5, 0.0]]];
const ORB: Shape = &[&[[1.0, 0.0], [-0.81, 0.59], [0.31, -0.95], [0.31, 0.95], [-0.81, -0.59], [1.0, 0.0]]];
#[rustfmt::skip]
pub(super) const BLADE: Shape = &[
    &[[0.2, -0.98], [0.62, -0.5], [0.5, -0.1], [0.0, 0.0], [-0.5, 0.1], [-0.62, 0.5], [-0.2, 0.98]],
    &[[0.98, 0.2], [0.5, 0.62], [0.1, 0.5], [0.0, 0.0], [-0.1, -0.5], [-0.5, -0.62], [-0.98, -0.2]],
];
const WAVE: Shape = &[&[[-0.7, 1.0], [-0.1, 0.6], [0.3, 0.0], [-0.1, -0.6], [-0.7, -1.0]]];

impl Scene<'_> {
    pub(in crate::draw) fn hostile_shot(self, picture: &mut Picture, shot: &Shot) {
        let pose = Pose::new(self.earlier(shot.position, shot.velocity), 0.0, self.rules.gun.radius + 3.5);
        picture.label("hostile shot");
        self.wrapped(pose, 1.0, |pose| pose.draw(picture, &[RING], ink::ENEMY_SHOT));
    }

    pub(in crate::draw) fn punch(self, picture: &mut Picture, shot: &Shot, punch: &Punch, player: usize) {
        let (ink, along) = (ink::PLAYER_SHOTS[player], shot.velocity.normalize_or(Vec2::X));
        // No tail reaches back past the muzzle.
        let flown = (shot.velocity.length() * (punch.age as f32 * TICK - self.lag)).max(1.0);
        let spinning = Vec2::from_angle(self.clock() * 19.0);
        let (shape, axis, ink) = match punch.form {
            ShotForm::Bolt => (STREAK, along * flown.min(20.0), ink.times(1.5)),
            ShotForm::Pellet => (STREAK, along * flown.min(10.0), ink.times(1.3)),
            ShotForm::Lance => (STREAK, along * flown.min(240.0), ink.times(1.4)),
            ShotForm::Dart => (DART, along * 9.0, ink),
            ShotForm::Orb => (ORB, spinning * (5.0 + (punch.blast / 14.0).min(9.0)), ink),
            ShotForm::Blade => (BLADE, spinning * punch.radius.max(8.0), ink),
            ShotForm::Flame => (WAVE, along * (4.0 + flown / 14.0), ink::FLAME),
            ShotForm::Wave => (WAVE, along * punch.radius.max(8.0), ink),
        };
        let pose = Pose { position: self.earlier(shot.position, shot.velocity), axis };
        picture.label("shot");
        self.wrapped(pose, 1.5, |pose| pose.draw(picture, shape, ink));
    }
}
