//! The picture of a game of flocks. A roaming flock is cool and faint; one that hunts is hot, bright and long in the tail.

use glam::Vec2;

use super::{
    Align, Scene, Text, ink, page,
    shapes::{self, Pose},
};
use crate::{
    picture::{Ink, Kind, Picture},
    sim::{Dart, Flock, Swarm},
};

/// A wave's flocks lie between these, so that one can be told from the next.
const COOL: [Ink; 3] = [Ink::new(0.3, [10, 110, 255]), Ink::new(0.34, [70, 40, 255]), Ink::new(0.26, [170, 25, 255])];
const HOT: Ink = Ink::new(0.5, [255, 45, 8]);

pub(super) fn dart_ink(flock: &Flock) -> Ink {
    let hue = 2.0 * flock.temper;
    let cool = if hue < 1.0 { COOL[0].mixed(COOL[1], hue) } else { COOL[1].mixed(COOL[2], hue - 1.0) };
    cool.mixed(HOT, flock.heat()).times(0.1 + 0.9 * flock.presence().powi(3)).of(Kind::Enemy)
}

impl Scene<'_> {
    pub(super) fn draw_swarm(self, picture: &mut Picture) {
        let (swarm, flocks) = (&self.world.swarm, &self.rules.flocks);
        // So that a warm game need not ask for more.
        let most = 4 * flocks.most.max(flocks.first) as usize + 16_000;
        picture.segments.reserve(most.saturating_sub(picture.segments.len()));
        let mut looks = [(Ink::WHITE, 0.0); Swarm::MOST_FLOCKS];
        swarm.flocks.iter().zip(&mut looks).for_each(|(flock, look)| *look = (dart_ink(flock), flock.heat()));
        picture.label("darts");
        swarm.darts.iter().for_each(|dart| self.dart(picture, dart, looks[usize::from(dart.flock)]));
        self.world.voyage.ore.iter().for_each(|ore| self.ore(picture, ore));
    }

    /// How much of the wave is left, on a page.
    pub(super) fn wave_gauge(self, picture: &mut Picture) {
        let (world, ink) = (self.world, ink::FAINT_TEXT.at(0.45));
        let (corner, size) = (Vec2::new(page::MIDDLE - 150.0, 14.0), Vec2::new(300.0, 8.0));
        let share = world.swarm.share_left(self.rules);
        shapes::gauge(picture, corner, size, share, ink.at(0.3));
        let (wave, darts) = (world.board.wave, world.swarm.darts.len());
        let middle = corner + Vec2::Y * size.y / 2.0;
        Text::new(11.0, Align::Right, ink).write(picture, middle - Vec2::X * 14.0, format_args!("WAVE {wave}"));
        Text::new(11.0, Align::Left, ink).write(picture, middle + Vec2::X * (size.x + 14.0), darts);
    }

    /// An arrowhead, and a trail as long as the way that it has just come.
    fn dart(self, picture: &mut Picture, dart: &Dart, (ink, heat): (Ink, f32)) {
        let radius = self.rules.flocks.radius;
        let speed = dart.velocity.length().max(1.0);
        let pose = Pose { position: self.earlier(dart.position, dart.velocity), axis: dart.velocity / speed * radius };
        let trail = (speed * (0.1 + 0.05 * heat) / radius).min(6.0);
        self.wrapped(pose, 2.0, |pose| {
            picture.path([[-0.6, 0.55], [1.0, 0.0], [-0.6, -0.55]].map(|point| pose.place(point)), ink);
            picture.line(pose.place([-0.3, 0.0]), pose.place([-0.3 - trail, 0.0]), ink.times(0.2));
        });
    }
}
