//! Rocks with their hot faces, what they hold, ore, and mines that a dash has left.

use glam::Vec2;

use crate::{
    draw::{
        Scene, ink,
        shapes::{Pose, Stroke},
    },
    picture::{Ink, Kind, Picture},
    rules::Cargo,
    sim::{Blast, Corner, CutRock, Ore, TICK},
};

/// Seconds in which a cut face cools.
const COOLING: f32 = 2.2;
const GEM: Stroke = &[[1.0, 0.0], [0.0, 0.55], [-1.0, 0.0], [0.0, -0.55], [1.0, 0.0]];
const BOLT: Stroke = &[[0.3, -1.0], [-0.55, 0.15], [0.0, 0.15], [-0.3, 1.0], [0.55, -0.15], [0.0, -0.15], [0.3, -1.0]];

/// White hot, through yellow and red, to `cold`.
pub(crate) fn cooling(cold: Ink, age: f32) -> Ink {
    let heat = (1.0 - age / COOLING).max(0.0).powi(2);
    let [red, yellow, white] = [[255, 30, 8], [255, 150, 20], [255, 240, 190]].map(|it| Ink { colour: it, ..cold });
    let glow = match heat {
        ..0.12 => cold.mixed(red, heat / 0.12),
        ..0.6 => red.mixed(yellow, (heat - 0.12) / 0.48),
        _ => yellow.mixed(white, (heat - 0.6) / 0.4),
    };
    glow.times(1.0 + 2.6 * heat)
}

/// From blue for a giant to violet for a chip, which is the brighter so that it is not overlooked.
pub(crate) fn rock_ink(reach: f32) -> Ink {
    ink::ROCKS[1].at(0.55).mixed(Ink { colour: [25, 95, 255], ..ink::ROCKS[0].at(0.38) }, (reach - 20.0) / 40.0)
}

impl Scene<'_> {
    pub(super) fn cut_rock(self, picture: &mut Picture, rock: &CutRock) {
        let pose = Pose::new(self.earlier(rock.position, rock.velocity), rock.angle - rock.spin * self.lag, 1.0);
        let cold = if rock.shell_of.is_some() { ink::SHELL } else { rock_ink(rock.reach) };
        let is_dark = self.world.sweep(self.rules).is_some();
        let sides = rock.outline.points().len();
        // A new rock shows faintly, and the beam traces it in, before it is there.
        let coming = (rock.arriving as f32 * TICK / self.rules.voyage.warning).min(1.0);
        let traced = sides as f32 * ((1.0 - coming) * 1.5 + 0.05);
        self.wrapped(pose, rock.reach, |pose| {
            picture.label("rock");
            for (index, (corner, to)) in rock.outline.sides().enumerate() {
                let (from, age) = (pose.place(corner.0), self.age_of(corner.1));
                let to = pose.place(to);
                // A hot face is its own lamp.
                let light =
                    if is_dark { self.light(from.midpoint(to), rock.velocity).max(1.0 - age / 1.2) } else { 1.0 };
                let ink = cooling(cold, age).times(if rock.arriving > 0 {
                    0.08 + 0.25 * (traced - index as f32).clamp(0.0, 1.0)
                } else {
                    1.0
                });
                if light > 0.02 {
                    picture.line(from, to, if age < 0.8 { ink.times(light) } else { self.in_light(ink, light) });
                }
            }
            let light = if rock.arriving > 0 { 0.0 } else { self.light(pose.position, rock.velocity) };
            if light > 0.02 {
                self.facets(picture, rock, pose, self.in_light(cold.times(0.11), light));
                self.cargo(picture, rock, pose, light);
            }
        });
    }

    /// A faint inner face, with ridges out to the corners, gives a large rock a body.
    fn facets(self, picture: &mut Picture, rock: &CutRock, pose: Pose, ink: Ink) {
        const INNER: f32 = 0.58;
        if rock.outline.area() < 1800.0 {
            return;
        }
        picture.label("facets");
        let is_inside = |point: Vec2| rock.outline.contains(point);
        for (Corner(from, _), to) in rock.outline.sides() {
            let [inner, next] = [from * INNER, to * INNER];
            if is_inside(inner) && is_inside(next) && is_inside(inner.midpoint(next)) && from.perp_dot(to) > 0.0 {
                picture.line(pose.place(inner), pose.place(next), ink);
                // On a smooth curve, ridges would be a fringe.
                if from.distance(to) > 19.0 && is_inside(from.midpoint(inner)) {
                    picture.line(pose.place(from), pose.place(inner), ink);
                }
            }
        }
    }

    fn cargo(self, picture: &mut Picture, rock: &CutRock, pose: Pose, light: f32) {
        match rock.holds {
            Cargo::Nothing => {}
            Cargo::Ore => {
                picture.label("lode");
                for third in [0.0, 120.0, 240.0] {
                    let spoke = Pose::new(pose.position, rock.angle + third, 7.0);
                    Pose { position: spoke.place([1.25, 0.0]), ..spoke }.draw(picture, &[GEM], ink::ORE.times(light));
                }
            }
            Cargo::Charge => {
                picture.label("charge");
                let pulse = 1.0 + 0.3 * libm::sinf(self.clock() * 5.0);
                Pose { axis: pose.axis * 14.0, ..pose }.draw(picture, &[BOLT], ink::CHARGE.times(light * pulse));
            }
        }
    }

    pub(in crate::draw) fn ore(self, picture: &mut Picture, ore: &Ore) {
        let left = (ore.life as f32 * TICK / 1.5).min(1.0);
        let upright = Pose::new(self.earlier(ore.position, ore.velocity), 90.0, (4.0 + 3.5 * left) * picture.unit());
        let pose = if ore.is_pulled {
            Pose { axis: ore.velocity.normalize_or(Vec2::Y) * 7.0 * picture.unit(), ..upright }
        } else {
            upright
        };
        picture.label("ore");
        self.wrapped(pose, 1.0, |pose| pose.draw(picture, &[GEM], ink::ORE.times(0.35 + 0.65 * left)));
    }

    pub(super) fn fuse(self, picture: &mut Picture, blast: &Blast) {
        let ink = ink::PLAYER_SHOTS[usize::from(blast.player)].of(Kind::Spark);
        let pose = Pose::new(blast.position, self.clock() * 400.0, 4.0 + (blast.fuse as f32 * 0.12).min(9.0));
        picture.label("fuse");
        self.wrapped(pose, 1.0, |pose| pose.draw(picture, &[BOLT], ink.at(0.5)));
    }
}
