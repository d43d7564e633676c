//! What lies behind the game: a grid, a star in its well, a radar's rings and sweep, or a scope's graticule.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::{
    draw::{Scene, grid::Grid, ink, shapes::Pose},
    picture::{Ink, Kind, Picture},
    rules::Backdrop,
    sim::{STAR_RADIUS, direction},
};

const GRID: Ink = Ink::new(0.013, [20, 45, 255]).of(Kind::Backdrop);
const WELL: Ink = Ink::new(0.01, [255, 12, 110]).of(Kind::Backdrop);
const MARKINGS: Ink = Ink::new(0.008, [30, 220, 90]).of(Kind::Backdrop);
/// The grid's hue drifts towards these through a sector, so that no two stages look alike.
const LATE_GRID: Ink = Ink { colour: [5, 150, 170], ..GRID.times(0.75) };
const LATE_WELL: Ink = Ink { colour: [255, 60, 8], ..WELL };
/// Between a radar's rings, in u.
const RANGE_STEP: f32 = 125.0;

impl Scene<'_> {
    pub(in crate::draw) fn backdrop(self, grid: &mut Grid, picture: &mut Picture) {
        let (world, rules) = (self.world, self.rules);
        let backdrop = world.sector(rules).map_or(Backdrop::Grid, |sector| sector.backdrop);
        let lateness =
            world.sector(rules).map_or(0.0, |sector| world.board.wave.saturating_sub(sector.first_stage) as f32 / 3.0);
        // Cards are read against it.
        let light = if world.is_between_stages() { 0.45 } else { 1.0 };
        if backdrop == Backdrop::Radar {
            self.radar(picture, MARKINGS.times(light));
        } else if rules.feel.grid {
            grid.catch_up(world.field.size, world.tick);
            match backdrop {
                Backdrop::Graticule => self.graticule(grid, picture, MARKINGS.times(light)),
                _ if world.has_star(rules) => {
                    grid.draw(picture, 1, WELL.mixed(LATE_WELL, lateness).times(light), |point| self.sink(point))
                }
                _ => grid.draw(picture, 1, GRID.mixed(LATE_GRID, lateness).times(light), |point| (point, 1.0)),
            }
        }
        if world.has_star(rules) && !world.is_between_stages() {
            self.star(picture);
        }
    }

    /// The grid is drawn in towards the star, and twisted.
    fn sink(self, point: Vec2) -> (Vec2, f32) {
        let offset = self.world.field.offset(self.world.voyage.centre, point);
        let nearness = (1.0 - offset.length_squared() / 380.0_f32.powi(2)).max(0.0).powi(2);
        let sunk = offset.rotate(Vec2::from_angle(0.75 * nearness * nearness)) * (1.0 - 0.42 * nearness);
        (point - offset + sunk, 1.0 + 1.2 * nearness - 1.9 * nearness.powi(12))
    }

    fn star(self, picture: &mut Picture) {
        let (clock, pose) = (self.clock(), Pose::new(self.world.voyage.centre, 0.0, STAR_RADIUS));
        self.wrapped(pose, 6.0, |pose| {
            picture.label("star");
            // Rings so close and bright that they run together into a disc.
            for ring in 1..=6_u8 {
                Pose { axis: pose.axis * f32::from(ring) / 6.0, ..pose }.arc(picture, 1.0, ink::STAR.times(3.0));
            }
            for ray in (0..44_u8).map(f32::from) {
                let flare = libm::sinf(clock * 2.1 + ray * 2.4) * libm::sinf(clock * 1.3 + ray * 0.9);
                let along = direction(360.0 * ray / 44.0 + clock * 8.0);
                let [near, middle, far] =
                    [1.1, 1.8 + 0.4 * flare, 3.6 + 2.0 * flare].map(|reach| pose.place(along * reach));
                picture.line(near, middle, ink::STAR.mixed(ink::FLAME, 0.6).times(0.4));
                picture.line(middle, far, Ink { colour: ink::FLAME.colour, ..WELL.at(0.06) });
            }
        });
    }

    fn radar(self, picture: &mut Picture, ink: Ink) {
        let (centre, half) = (self.world.voyage.centre, self.world.field.centre());
        let to_edge = |along: Vec2| along / (along / half).abs().max_element();
        picture.label("range rings");
        for ring in 1..=(half.length() / RANGE_STEP).min(12.0) as u32 {
            let point = |step: u8| centre + Vec2::from_angle(f32::from(step) / 72.0 * TAU) * RANGE_STEP * ring as f32;
            picture.path((0..=72).map(point), ink);
        }
        picture.label("bearings");
        for step in 0..72_u8 {
            let (along, is_main) = (direction(5.0 * f32::from(step)), step % 6 == 0);
            let [inner, outer] = if step % 18 == 0 {
                [20.0, to_edge(along).length()]
            } else {
                [if is_main { 352.0 } else { 365.0 }, 375.0]
            };
            picture.line(
                centre + along * inner,
                centre + along * outer,
                ink.times(if step % 18 == 0 { 0.7 } else { 2.0 }),
            );
        }
        let Some(sweep) = self.world.sweep(self.rules) else { return };
        for (_, ship) in self.world.ships() {
            picture.label("lamp");
            let reach = self.world.sector(self.rules).map_or(0.0, |sector| sector.lamp) + 20.0;
            let point = |step: f32| self.earlier(ship.position, ship.velocity) + direction(7.5 * step) * reach;
            for step in (0..48_u8).map(f32::from) {
                self.line(picture, point(step), point(step + 0.5), Ink { colour: ink::ICE.colour, ..ink.times(3.0) });
            }
        }
        picture.label("sweep");
        for behind in 0..40_u8 {
            let along = direction(sweep * 360.0 - 0.5 * f32::from(behind));
            let light = if behind == 0 { 12.0 } else { 1.5 * (1.0 - f32::from(behind) / 40.0).powi(2) };
            picture.line(centre + along * 25.0 * f32::from(behind % 4), centre + to_edge(along), ink.times(light));
        }
    }

    fn graticule(self, grid: &Grid, picture: &mut Picture, ink: Ink) {
        grid.draw(picture, 3, ink, |point| (point, 1.0));
        picture.label("scale");
        let centre = self.world.field.centre();
        for (along, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
            let (step, reach) = (self.world.field.size.y / 35.0, centre.dot(along));
            for mark in -(reach / step).min(60.0) as i32..=(reach / step).min(60.0) as i32 {
                let at = centre + along * step * mark as f32;
                picture.line(at - across * 4.0, at + across * 4.0, ink.times(1.5));
            }
        }
    }
}
