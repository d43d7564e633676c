//! What a challenge adds to the picture: gates, the clock, the next medal, the shots that are left, and a ghost.

use glam::Vec2;

use super::{
    Align, Scene, Text, ink, page,
    shapes::{self, Pose, Shape},
};
use crate::{
    picture::{Ink, Kind, Picture},
    sim::{Gate, Goal, GoalKind, Medal, direction, heading_of, seconds},
};

const POST: Shape = &[&[[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0], [1.0, 0.0]]];
const CHEVRON: Shape = &[&[[-0.5, 0.8], [0.5, 0.0], [-0.5, -0.8]]];
const GHOST: Ink = Ink::new(0.16, [200, 215, 255]).of(Kind::Spark);
/// The light of the next gate, and of the two after it.
const GATE_LIGHT: [f32; 3] = [1.0, 0.22, 0.07];

/// A ring on a ribbon, with one, two or three bars so that it needs no colour. With no medal it is an empty ring.
pub(crate) fn medal(medal: Option<Medal>, centre: Vec2, radius: f32, picture: &mut Picture) {
    let pose = Pose::new(centre, 0.0, radius);
    picture.label("medal");
    let Some(medal) = medal else { return pose.arc(picture, 1.0, ink::FAINT_TEXT.at(0.05)) };
    let (ink, bars) = (ink::MEDALS[medal as usize], f32::from(medal as u8) + 1.0);
    pose.arc(picture, 1.0, ink);
    pose.draw(picture, &[&[[-0.45, -0.9], [-0.8, -1.6], [0.8, -1.6], [0.45, -0.9]]], ink.times(0.5));
    for bar in 0..bars as u8 {
        let y = 0.42 * (f32::from(bar) - (bars - 1.0) / 2.0);
        picture.path([[-0.5, y + 0.15], [0.0, y - 0.15], [0.5, y + 0.15]].map(|point| pose.place(point)), ink);
    }
}

impl Scene<'_> {
    pub(super) fn draw_gates(self, goal: &Goal, picture: &mut Picture) {
        for (gate, light) in goal.gates[goal.gates_passed..].iter().zip(GATE_LIGHT) {
            self.gate(gate, light, picture);
        }
        // It points the short way, which may be across an edge.
        for (gate, (_, ship)) in goal.next_gate().into_iter().zip(self.world.ships()) {
            let (offset, unit) = (self.world.field.offset(ship.position, gate.position), picture.unit());
            let place = self.earlier(ship.position, ship.velocity) + offset.normalize_or_zero() * 62.0 * unit;
            let light = (offset.length() / unit / 100.0 - 1.0).clamp(0.0, 0.7);
            picture.label("way to the gate");
            let pose = Pose::new(place, heading_of(offset), 9.0 * unit);
            self.wrapped(pose, 1.0, |pose| pose.draw(picture, CHEVRON, ink::GATE.times(light)));
        }
    }

    /// This scene's ship, as a faint outline for drawing over another attempt.
    pub(crate) fn draw_ghost(self, picture: &mut Picture) {
        for (player, ship) in self.world.ships() {
            let pose = Pose::new(self.earlier(ship.position, ship.velocity), ship.heading, self.ship_size());
            let shape = [shapes::SHIPS[player], shapes::FLAME];
            picture.label("ghost");
            self.wrapped(pose, 1.5, |pose| pose.draw(picture, &shape[..1 + usize::from(ship.thrusting)], GHOST));
        }
    }

    /// On a page.
    pub(super) fn goal_hud(self, goal: &Goal, picture: &mut Picture) {
        let world = self.world;
        let (time, left) = (seconds(world.tick), seconds(goal.limit.saturating_sub(world.tick)).ceil());
        let now = goal.result.unwrap_or(if goal.kind.is_race() { time.min(seconds(goal.limit)) } else { 0.0 });
        page::centred(picture, 34.0, 22.0, ink::TEXT.at(0.7), goal.kind.show(now));

        if let Some(won) = goal.medal().filter(|_| world.game_over) {
            medal(Some(won), Vec2::new(page::MIDDLE, 235.0), 56.0, picture);
            page::centred(picture, 345.0, 36.0, ink::MEDALS[won as usize], won.label());
            return;
        }
        // In a race, the best that can still be had. Otherwise the next that is to be had.
        let aim = match goal.kind.is_race() {
            true => goal.medal_for(now),
            false => Medal::ALL.into_iter().find(|&medal| Some(medal) > goal.medal()).or(goal.medal()),
        };
        if let Some(aim) = aim {
            medal(Some(aim), Vec2::new(page::MIDDLE + 150.0, 36.0), 10.0, picture);
            let style = Text::new(13.0, Align::Left, ink::MEDALS[aim as usize].times(0.6));
            style.write(picture, Vec2::new(page::MIDDLE + 172.0, 34.0), goal.kind.show(goal.marks[aim as usize]));
        }
        let (style, place) =
            (Text::new(13.0, Align::Right, ink::FAINT_TEXT.at(0.4)), Vec2::new(page::MIDDLE - 140.0, 34.0));
        match goal.kind {
            GoalKind::Gates => {
                _ = style.write(picture, place, format_args!("GATES {}/{}", goal.gates_passed, goal.gates.len()))
            }
            _ if world.game_over => {}
            _ => _ = style.write(picture, place, format_args!("{left} s LEFT")),
        }
        if let Some(shots) = goal.shots_left().filter(|_| goal.shots != Some(0)) {
            page::centred(picture, 68.0, 13.0, ink::PLAYER_SHOTS[0].at(0.45), format_args!("SHOTS {shots}"));
        }
    }

    fn gate(self, gate: &Gate, light: f32, picture: &mut Picture) {
        let (ink, unit) = (ink::GATE.times(light), picture.unit());
        self.wrapped(Pose { position: gate.position, axis: gate.half() }, 1.3, |pose| {
            picture.label("gate");
            for side in [-1.0, 1.0] {
                Pose::new(pose.place([side, 0.0]), gate.heading, 8.0 * unit).draw(picture, POST, ink);
            }
            for dash in (-3..=3_i8).filter(|&dash| dash != 0).map(f32::from) {
                picture.line(
                    pose.place([dash * 0.26 - 0.06, 0.0]),
                    pose.place([dash * 0.26 + 0.06, 0.0]),
                    ink.times(0.35),
                );
            }
            Pose { position: pose.position, axis: direction(gate.heading) * 11.0 * unit }.draw(picture, CHEVRON, ink);
        });
    }
}

/// What each medal takes, in a line across the page.
pub(crate) fn medal_marks(goal: &Goal, y: f32, picture: &mut Picture) {
    for kind in Medal::ALL {
        let (place, ink) = (Vec2::new(page::MIDDLE - 255.0 + 200.0 * kind as u8 as f32, y), ink::MEDALS[kind as usize]);
        medal(Some(kind), place + Vec2::Y * 2.0, 10.0, picture);
        Text::new(14.0, Align::Left, ink.times(0.7)).write(
            picture,
            place + Vec2::X * 24.0,
            goal.kind.show(goal.marks[kind as usize]),
        );
    }
}
