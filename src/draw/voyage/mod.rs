//! The picture of a game of stages. There are three levels of light: ships, enemies and shots; then rocks; then the
//! backdrop, dust and scores, which must never be taken for a threat.

pub(super) mod backdrop;
pub(crate) mod cards;
pub(super) mod enemies;
mod enemy_shapes;
mod glyphs;
pub(super) mod hud;
pub(super) mod rocks;
pub(super) mod ship;
mod shots;
pub(super) mod words;

use glam::Vec2;

use super::{Scene, ink, power};
use crate::{
    picture::{Ink, Kind, Picture, Segment},
    rules::Backdrop,
    sim::{COLLAPSE, Leg, TICK},
};

/// Seconds.
const WARM_UP: f32 = 0.7;
/// Room for the busiest frame, so that a warm game need not ask for more.
const MOST_SEGMENTS: usize = 24_000;

impl Scene<'_> {
    pub(super) fn draw_voyage(self, picture: &mut Picture) {
        picture.segments.reserve(MOST_SEGMENTS.saturating_sub(picture.segments.len()));
        let voyage = &self.world.voyage;
        voyage.rocks.iter().for_each(|rock| self.cut_rock(picture, rock));
        voyage.ore.iter().for_each(|ore| self.ore(picture, ore));
        voyage.blasts.iter().for_each(|blast| self.fuse(picture, blast));
        (0..voyage.enemies.len()).for_each(|index| self.enemy(picture, index));
    }

    /// A tube with no hue has only light to rank things by, so rocks, sparks and the ships' own fire give way there.
    /// On a radar, sparks are blue, so that they are not taken for enemies.
    pub(super) fn rank_light(self, picture: &mut Picture) {
        let backdrop = self.world.sector(self.rules).map_or(Backdrop::Grid, |sector| sector.backdrop);
        let [ships, enemies, rocks, sparks, shots, words] = match backdrop {
            Backdrop::Grid => return,
            Backdrop::Radar => [1.2, 1.0, 0.75, 0.35, 0.55, 0.6],
            Backdrop::Graticule => [2.6, 0.62, 0.28, 0.2, 0.22, 0.25],
        };
        for Segment { ink, .. } in &mut picture.segments {
            ink.intensity *= match ink.kind {
                Kind::Rock => rocks,
                Kind::Spark => sparks,
                Kind::Shot => shots,
                Kind::Text | Kind::Other | Kind::Timed => words,
                Kind::Ship => ships,
                Kind::Enemy => enemies,
                Kind::Backdrop => 1.0,
            };
            if backdrop == Backdrop::Radar && ink.kind == Kind::Spark {
                ink.colour = ink::ICE.colour;
            }
        }
    }

    /// In the dark, a rock turns from blue to amber as it fades.
    fn in_light(self, ink: Ink, light: f32) -> Ink {
        if self.world.sweep(self.rules).is_none() {
            return ink.times(light);
        }
        Ink { colour: ink::AMBER.mixed(ink::ICE, (light - 0.55) / 0.3).colour, ..ink.times(light) }
    }

    /// Between sectors the picture collapses, and the next tube warms up.
    pub(crate) fn change_tube(self, picture: &mut Picture) {
        let (world, wave) = (self.world, self.world.board.wave);
        match world.voyage.leg {
            Leg::Leaving if world.leaves_sector(self.rules) => {
                power::collapse(self.since() / COLLAPSE, self.comfort, picture)
            }
            Leg::Fighting if wave > 1 && world.spawns && self.begins_sector() => {
                power::warm_up(self.since() / WARM_UP, self.comfort, picture);
            }
            _ => {}
        }
    }

    /// Seconds since the stage's present leg began.
    fn since(self) -> f32 {
        (self.world.voyage.since as f32 * TICK - self.lag).max(0.0)
    }

    fn begins_sector(self) -> bool {
        self.world.sector(self.rules).is_some_and(|sector| sector.first_stage == self.world.board.wave)
    }

    /// Seconds, for things that turn or pulse. It starts again each hour, so it keeps its precision.
    pub(super) fn clock(self) -> f32 {
        (self.time() % 3600.0) as f32
    }

    /// Seconds since a tick, or a very long time if that is 0, which stands for never.
    fn age_of(self, tick: u32) -> f32 {
        if tick == 0 { 1e3 } else { self.world.tick.saturating_sub(tick) as f32 * TICK }
    }

    /// From 0 to 1. The place need not be on the field.
    fn light(self, place: Vec2, velocity: Vec2) -> f32 {
        self.world.light(self.rules, self.world.field.wrap(place), velocity)
    }
}
