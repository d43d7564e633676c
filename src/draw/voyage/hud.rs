//! The route, a boss's gauge, the names of stages and the ending, laid out on a page.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{glyphs, words::Name};
use crate::{
    draw::{
        Align, Scene, Text, ink, page,
        shapes::{self, Pose},
    },
    picture::{Ink, Picture},
    sim::{Card, Enemy, Leg, THROES, TICK},
};

/// Seconds.
const BANNER_LIFE: f32 = 3.2;

impl Scene<'_> {
    pub(in crate::draw) fn voyage_hud(self, picture: &mut Picture) {
        page::on_page(picture, |picture| {
            let (world, rules) = (self.world, self.rules);
            if world.voyage.won {
                return self.ending(picture);
            }
            if let Some(boss) = world.voyage.enemies.iter().find(|enemy| rules.enemies[enemy.kind].is_boss()) {
                self.gauge(picture, boss);
            }
            if world.spawns && !world.game_over {
                self.route(picture);
                match world.voyage.leg {
                    Leg::Fighting => self.stage_banner(picture),
                    Leg::Clearing(_) => {
                        let (words, wait) = if world.is_boss_stage(rules) {
                            ("SECTOR CLEAR", THROES + 1.0)
                        } else {
                            ("STAGE CLEAR", 0.0)
                        };
                        if self.since() > wait {
                            page::centred(
                                picture,
                                215.0,
                                24.0,
                                ink::TEXT.times(((self.since() - wait) * 3.0).min(1.0)),
                                words,
                            );
                        }
                    }
                    Leg::Choosing => self.cards(picture),
                    Leg::Leaving => {}
                }
            }
        });
    }

    /// The glyphs of what a ship carries. `at` gives the place of each.
    pub(in crate::draw) fn cargo_list(self, picture: &mut Picture, player: usize, ink: Ink, at: impl Fn(f32) -> Vec2) {
        let (build, unit) = (&self.world.voyage.builds[player], picture.unit());
        for (index, (card, rank)) in build.carried().enumerate() {
            let pose = Pose::new(at(index as f32), 0.0, 8.0 * unit);
            glyphs::glyph(card, self.rules, pose, ink, picture);
            for pip in (0..rank).filter(|_| matches!(card, Card::Upgrade(_))) {
                let left = -1.0 + 0.75 * f32::from(pip);
                picture.line(pose.place([left, 1.6]), pose.place([left + 0.5, 1.6]), ink);
            }
        }
    }

    /// A dash for each stage, which fills as it goes by, and a square for each boss.
    fn route(self, picture: &mut Picture) {
        let (world, rules, last) = (self.world, self.rules, self.rules.last_stage());
        let (pitch, faint) = ((480.0 / last as f32).min(30.0), ink::FAINT_TEXT);
        let gone = match world.voyage.leg {
            Leg::Fighting => (self.since() / rules.stages[world.voyage.stage].seconds).min(1.0),
            _ => 1.0,
        };
        picture.label("route");
        for number in 1..=last {
            let middle = Vec2::new(page::MIDDLE + pitch * (number as f32 - (last + 1) as f32 / 2.0), 746.0);
            let [behind, ahead] = [faint.at(if number == world.board.wave { 0.7 } else { 0.3 }), faint.at(0.06)];
            if rules.stages.iter().find(|(_, it)| it.number == number).is_some_and(|(_, it)| rules.has_boss(it)) {
                let corners =
                    (0..=4_u8).map(|corner| middle + Vec2::from_angle((f32::from(corner) + 0.5) / 4.0 * TAU) * 7.0);
                picture.path(corners, if number <= world.board.wave { behind } else { ahead });
                continue;
            }
            let [from, to] = [-0.4, 0.4].map(|side| middle + Vec2::X * side * pitch);
            let share = (world.board.wave as f32 - number as f32 + gone).clamp(0.0, 1.0);
            let share = if number < world.board.wave { 1.0 } else { share };
            picture.line(from, to, ahead);
            if share > 0.02 {
                picture.line(from, from.lerp(to, share), behind);
            }
        }
    }

    fn stage_banner(self, picture: &mut Picture) {
        let (world, rules) = (self.world, self.rules);
        let life = if self.begins_sector() { 1.6 * BANNER_LIFE } else { BANNER_LIFE };
        let light = (life - self.since()).clamp(0.0, 1.0);
        let Some((row, sector)) = rules.sector(world.board.wave).filter(|_| light > 0.0) else { return };
        let (stage, faint) = (Name(rules.stages.name(world.voyage.stage)), ink::FAINT_TEXT.at(0.4 * light));
        if self.begins_sector() {
            page::centred(picture, 150.0, 40.0, ink::CHOSEN_TEXT.times(light), Name(rules.sectors.name(row)));
            page::centred(picture, 205.0, 13.0, faint, &sector.line);
        } else if !world.is_boss_stage(rules) {
            page::centred(picture, 135.0, 12.0, faint, format_args!("STAGE {}", world.board.wave));
            page::centred(picture, 170.0, 24.0, ink::TEXT.times(light), stage);
        }
    }

    /// It fills as the boss arrives, and has a mark where each phase ends.
    fn gauge(self, picture: &mut Picture, boss: &Enemy) {
        let (row, ink) = (&self.rules.enemies[boss.kind], ink::FAINT_TEXT);
        let (corner, size) = (Vec2::new(page::MIDDLE - 200.0, 14.0), Vec2::new(400.0, 8.0));
        let arrived = 1.0 - (boss.arriving as f32 * TICK / 2.0).min(1.0);
        let share = (boss.health / boss.full_health).clamp(0.0, 1.0) * arrived;
        shapes::gauge(picture, corner, size, share, ink.at(0.3));
        for phase in 1..row.phases {
            let top = corner + Vec2::X * size.x * phase as f32 / row.phases as f32;
            picture.line(top - Vec2::Y * 4.0, top + Vec2::Y * (size.y + 4.0), ink.at(0.4));
        }
        let name = Name(self.rules.enemies.name(boss.kind));
        Text::new(11.0, Align::Right, ink.at(0.4)).write(picture, corner + Vec2::new(-16.0, size.y / 2.0), name);
    }

    /// The last figure unwinds into a plain circle, and the ships fly home through it.
    fn ending(self, picture: &mut Picture) {
        let (time, centre) = (self.since(), Vec2::new(page::MIDDLE, 455.0));
        let calm = (time / 3.0).min(1.0);
        for ring in 0..6_u8 {
            let (size, light) = (40.0 + (f32::from(ring) * 35.0 + time * 30.0) % 210.0, (time * 0.8).min(1.0));
            let point = |step: u8| {
                let along = f32::from(step) / 120.0 * TAU;
                let knot = Vec2::new(libm::sinf(3.0 * along + 0.3 * time), libm::sinf(2.0 * along));
                centre + knot.lerp(Vec2::from_angle(along), calm * calm * (3.0 - 2.0 * calm)) * size
            };
            picture.label("figure");
            picture.path((0..=120).map(point), ink::ORE.at(0.5 * light * (1.0 - size / 250.0)));
        }
        for (player, build) in self.world.voyage.builds[..self.world.players.len()].iter().enumerate() {
            let side = 130.0 * (player as f32 - (self.world.players.len() - 1) as f32 / 2.0);
            let pose = Pose::new(centre + Vec2::new(side, 250.0 * (1.0 - calm).powi(2)), 270.0, 22.0 + 16.0 * calm);
            picture.label("ship");
            pose.draw(picture, &[shapes::SHIPS[player], shapes::FLAME], ink::PLAYERS[player]);
            super::ship::fittings(build, self.rules, pose, ink::PLAYERS[player], picture);

            let (own, counted) = (&self.world.players[player], ((time - 1.0) / 2.0).clamp(0.0, 1.0));
            let bonus = own.worth(self.rules, self.rules.voyage.ship_bonus.saturating_mul(own.lives)) as f32 * counted;
            let words = format_args!(
                "SHIPS LEFT {} x {} = {bonus:.0}",
                own.lives,
                own.worth(self.rules, self.rules.voyage.ship_bonus)
            );
            page::centred(
                picture,
                192.0 + 26.0 * player as f32,
                15.0,
                ink::PLAYERS[player].at(0.5 * time.min(1.0)),
                words,
            );
        }
        page::centred(picture, 130.0, 40.0, ink::CHOSEN_TEXT.times((time - 0.5).clamp(0.0, 1.0)), "VOYAGE COMPLETE");
        page::centred(
            picture,
            725.0,
            13.0,
            ink::TEXT.times((time - 2.5).clamp(0.0, 1.0)),
            "The signal is quiet. You are home.",
        );
    }
}
