//! How a game of stages answers each hit: sparks along a cut, dust, blasts, deaths and points.

use glam::Vec2;

use super::painter::Painter;
use crate::{
    draw::{
        Align, Text, ink,
        shapes::{self, Pose},
        voyage::{enemies, rocks, words::Name},
    },
    picture::{Ink, Kind},
    rules::{EnemyShape, RowIndex},
    sim::{Event, SWEEP_SPEED, Ship, Shock, THROES, direction},
};

/// Seconds.
const POINTS_LIFE: f32 = 0.9;
pub(super) const BURST_LIFE: f32 = 0.4;
pub(super) const CAPTION_LIFE: f32 = 3.0;
pub(super) const DEATH_LIFE: f32 = 2.4;

impl Painter<'_> {
    pub(super) fn answer(&mut self, event: Event) {
        let rules = self.scene.rules;
        let spark = ink::SPARK.at(0.7);
        match event {
            Event::RockCut { entry, exit, velocity, is_even, .. } => self.cut(entry, exit, velocity, is_even),
            Event::Crumbled { position, velocity, corners } => self.dust(position, velocity, corners),
            Event::Scored { player, position, points, is_even } => self.points(player, position, points, is_even),
            Event::EnemyHurt { position } => self.spray(position, Vec2::ZERO, 5, 220.0, 0.25, spark),
            Event::Deflected { position } => self.spray(position, Vec2::ZERO, 3, 130.0, 0.18, Ink::WHITE.at(0.5)),
            Event::EnemyDestroyed { kind, position, velocity, heading, is_boss } => {
                let row = &rules.enemies[kind];
                let (pose, ink) = (Pose::new(position, heading, row.radius), enemies::ink_of(row.shape));
                self.shatter(pose, enemies::strokes(row.shape), velocity * 0.4, ink.times(0.6));
                self.spray(position, velocity * 0.3, 18 + row.radius as u32, 300.0 + 9.0 * row.radius, 0.75, ink);
                self.flash(position, 2.4 * row.radius);
                self.shock(position, 3.2 * row.radius, 0.3, ink);
                if is_boss {
                    self.throes(kind, position, heading);
                }
            }
            Event::EnemyArrived { kind, position, is_new: true } => self.caption(kind, position),
            Event::PlateBroke { from, to } => {
                self.shatter(
                    Pose { position: from, axis: to - from },
                    &[&[[0.0, 0.0], [0.5, 0.0], [1.0, 0.0]]],
                    Vec2::ZERO,
                    ink::ARMOUR.times(0.4),
                );
                self.spray(from.midpoint(to), Vec2::ZERO, 8, 200.0, 0.35, spark);
            }
            Event::PhaseChanged { position } => {
                self.shock(position, 330.0, 0.8, ink::ARMOUR);
                self.spray(position, Vec2::ZERO, 70, 620.0, 0.85, spark);
            }
            Event::Blasted { player, position, radius } => {
                self.shock(position, radius, 0.4, ink::PLAYERS[player].times(2.5));
                self.shock(position, 0.85 * radius, 0.3, ink::PLAYERS[player]);
                self.flash(position, 0.4 * radius);
                self.spray(
                    position,
                    Vec2::ZERO,
                    (radius / 5.0) as u32,
                    radius * 4.0,
                    0.45,
                    ink::PLAYER_SHOTS[player].at(0.6),
                );
            }
            Event::ShieldBroke { player, position } => {
                self.spray(position, Vec2::ZERO, 24, 300.0, 0.5, ink::PLAYERS[player])
            }
            Event::DartBurst { position, velocity } => {
                self.spray(position, velocity * 0.7, 3, 330.0, BURST_LIFE, spark.at(0.5))
            }
            Event::Bombed { player, position } => self.bomb(player, position),
            Event::GatePassed { gate, .. } => {
                for post in [gate.position - gate.half(), gate.position + gate.half()] {
                    self.spray(post, direction(gate.heading) * 160.0, 14, 240.0, 0.6, ink::GATE);
                    self.shock(post, 36.0, 0.35, ink::GATE);
                }
            }
            Event::Dashed { player, ship } => self.dash(player, ship),
            Event::Arced { player, from, to } => self.lightning(from, to, ink::PLAYER_SHOTS[player]),
            Event::StageCleared { position, is_boss: true } => self.great_blast(position),
            Event::StageCleared { position, .. } if self.age < 1.1 => {
                self.circle(
                    position,
                    self.age * SWEEP_SPEED * self.picture.unit(),
                    ink::CHOSEN_TEXT.at(0.5 * (1.1 - self.age)),
                );
            }
            _ => {}
        }
    }

    /// A ship goes in three bursts.
    pub(super) fn ship_death(&mut self, position: Vec2, ink: Ink) {
        let age = self.age;
        for (delay, reach) in [(0.0, 120.0), (0.22, 200.0), (0.5, 300.0)] {
            self.age = age - delay;
            self.spray(position, Vec2::ZERO, 36, reach * 2.2, 1.3, ink.times(0.8));
            self.shock(position, reach, 0.7, ink);
        }
        self.age = age;
    }

    /// A boss swells and splits with light, while bursts go off all over it, closer and closer together.
    fn throes(&mut self, kind: RowIndex, position: Vec2, heading: f32) {
        let (row, age) = (&self.scene.rules.enemies[kind], self.age);
        let (ink, gone) = (enemies::ink_of(row.shape), age / THROES);
        for ray in 0..18_u8 {
            let (along, length) = (self.random.direction(), row.span * self.random.between(1.0, 2.6));
            let grown = (gone - f32::from(ray) / 22.0) * 5.0;
            if grown > 0.0 && gone < 1.0 {
                self.piece(
                    position + along * 12.0,
                    position + along * length * grown.min(1.0),
                    ink::STAR.times(0.3 + gone),
                );
            }
        }
        if gone < 1.0 {
            let pose = Pose::new(position, heading + 500.0 * gone * gone, row.radius.min(40.0) * (1.0 + gone));
            enemies::draw_shape(
                EnemyShape::Core,
                pose,
                8.0 * gone,
                ink.mixed(ink::STAR.times(2.5), gone),
                self.picture,
            );
        }
        for burst in 0..16_u8 {
            let place = position + self.random.direction() * row.span * self.random.between(0.3, 1.1);
            self.age = age - (f32::from(burst) / 16.0).sqrt() * THROES;
            self.spray(place, Vec2::ZERO, 22, 380.0, 0.6, if burst % 2 == 0 { ink } else { ink::SPARK.at(0.9) });
            self.shock(place, 75.0, 0.4, ink.times(1.5));
        }
        self.age = age;
    }

    fn bomb(&mut self, player: usize, position: Vec2) {
        let (radius, left) = (self.scene.rules.bomb.radius, 1.0 - self.age / (1.3 * Shock::LIFE));
        for (share, light) in [(1.0, 2.4), (0.975, 1.0), (0.93, 0.4)].into_iter().filter(|_| left > 0.0) {
            self.circle(position, radius * Shock::spread(self.age) * share, ink::PLAYERS[player].times(light * left));
        }
        self.spray(position, Vec2::ZERO, 90, 3.4 * radius, 0.8, ink::PLAYER_SHOTS[player].at(0.6));
        self.flash(position, 0.3 * radius);
    }

    fn great_blast(&mut self, position: Vec2) {
        let age = self.age;
        for (delay, reach, ink) in [(0.0, 800.0, ink::STAR), (0.1, 560.0, ink::FLAME), (0.22, 340.0, ink::ARMOUR)] {
            self.age = age - delay;
            self.spray(position, Vec2::ZERO, 150, reach * 1.7, 1.9, ink.times(1.3));
            [1.0, 0.96, 0.9].into_iter().for_each(|share| self.shock(position, reach * share, 1.3, ink.times(2.0)));
        }
        self.age = age;
    }

    fn cut(&mut self, entry: Vec2, exit: Vec2, velocity: Vec2, is_even: bool) {
        let (along, drift) = ((exit - entry).normalize_or(Vec2::X), velocity * self.age);
        let flash = 1.0 - self.age / if is_even { 0.22 } else { 0.12 };
        if flash > 0.0 && !self.scene.comfort.steady {
            let overshoot = along * if is_even { 46.0 } else { 12.0 };
            let ink = Ink::WHITE.of(Kind::Spark).at(2.2 * flash * flash);
            self.scene.line(self.picture, entry + drift - overshoot, exit + drift + overshoot, ink);
        }
        // Most fly on with the shot, out of the far side.
        for index in 0..(6.0 + entry.distance(exit) / 5.0).min(30.0) as u32 {
            let (start, turn) = match index % 3 {
                0 => (entry.lerp(exit, self.random.unit()), 90.0_f32.copysign(self.random.either_way(1.0))),
                1 => (exit, 0.0),
                _ => (entry.lerp(exit, self.random.unit()), if index % 2 == 0 { 180.0 } else { 0.0 }),
            };
            let own = along.rotate(direction(turn + self.random.either_way(28.0))) * self.random.between(90.0, 380.0);
            let life = self.random.between(0.25, 0.65);
            self.streak(start, velocity + own, life, rocks::cooling(ink::SPARK.at(0.3), self.age * 2.2));
        }
    }

    /// It shrinks away, and is at once too faint to be taken for a rock.
    fn dust(&mut self, position: Vec2, velocity: Vec2, corners: [Vec2; 6]) {
        let left = 1.0 - self.age / 0.55;
        let (middle, ink) =
            (position + velocity * self.age, rocks::cooling(rocks::rock_ink(0.0), 0.7 + 3.0 * self.age));
        for (from, to) in corners.into_iter().zip(corners.into_iter().cycle().skip(1)).filter(|(from, to)| from != to) {
            let (outward, turn) = (from.midpoint(to) * (1.0 + 2.0 * self.age), self.random.either_way(400.0));
            let half = ((to - from) / 2.0 * left).rotate(direction(turn * self.age));
            if left > 0.1 {
                self.piece(middle + outward - half, middle + outward + half, ink.times(0.45 * left));
            }
        }
    }

    fn points(&mut self, player: usize, position: Vec2, points: u64, is_even: bool) {
        let (left, unit) = (1.0 - self.age / POINTS_LIFE, self.picture.unit());
        if left > 0.0 && points > 0 {
            let ink = if is_even { ink::ORE } else { ink::PLAYER_SHOTS[player] }.at(0.3 * (2.0 * left).min(1.0));
            let place = self.on_screen(position - Vec2::Y * (20.0 + 22.0 * (1.0 - left * left)) * unit, 50.0 * unit);
            let words = format_args!("{}{points}", if is_even { "EVEN " } else { "" });
            Text::new(9.0 * unit, Align::Centre, ink).write(self.picture, place, words);
        }
    }

    /// Names an enemy that the run has not met before.
    fn caption(&mut self, kind: RowIndex, position: Vec2) {
        let enemies = &self.scene.rules.enemies;
        let (row, light) = (&enemies[kind], (self.age * 4.0).min(1.5 * (CAPTION_LIFE - self.age)).min(1.0));
        if light > 0.0 && !row.line.is_empty() {
            let below = if row.is_boss() { row.span.min(190.0) + 40.0 } else { 3.0 * row.radius + 16.0 };
            let place = self.on_screen(position + Vec2::Y * below, 5.5 * row.line.len() as f32 + 16.0);
            let ink = enemies::ink_of(row.shape).mixed(Ink::WHITE, 0.3).at(0.5 * light);
            Text::new(14.0, Align::Centre, ink).write(self.picture, place, Name(enemies.name(kind)));
            let style = Text::new(11.0, Align::Centre, ink::FAINT_TEXT.at(0.4 * light));
            style.write(self.picture, place + Vec2::Y * 22.0, &row.line);
        }
    }

    /// The ship leaves ghosts of itself.
    fn dash(&mut self, player: usize, ship: Ship) {
        let duration = self.scene.rules.dash.duration;
        for born in (0..7_u8).map(|ghost| f32::from(ghost) / 7.0 * duration) {
            let left = 1.0 - (self.age - born) / 0.3;
            if (0.0..1.0).contains(&left) {
                let pose = Pose::new(ship.position + ship.velocity * born, ship.heading, self.scene.ship_size());
                let ink = ink::PLAYERS[player].of(Kind::Spark).times(0.5 * left * left);
                self.scene.wrapped(pose, 1.5, |pose| pose.draw(self.picture, &[shapes::SHIPS[player]], ink));
            }
        }
    }

    fn lightning(&mut self, from: Vec2, to: Vec2, ink: Ink) {
        let (left, mut last) = (1.0 - self.age / 0.25, from);
        for step in (1..=8_u8).filter(|_| left > 0.0) {
            let jag = (to - from).perp() * self.random.either_way(0.09) * f32::from(step < 8);
            let next = from.lerp(to, f32::from(step) / 8.0) + jag;
            self.piece(std::mem::replace(&mut last, next), next, ink.times(left));
        }
    }

    /// A white star, for an instant.
    fn flash(&mut self, centre: Vec2, radius: f32) {
        let left = 1.0 - self.age / 0.13;
        for ray in 0..4 * u8::from(left > 0.0 && !self.scene.comfort.steady) {
            let half = direction(45.0 * f32::from(ray)) * radius * left * if ray % 2 == 0 { 1.0 } else { 0.5 };
            self.piece(centre - half, centre + half, ink::STAR.times(2.0 * left));
        }
    }

    fn spray(&mut self, centre: Vec2, velocity: Vec2, count: u32, speed: f32, life: f32, ink: Ink) {
        for _ in 0..count {
            let own = self.random.direction() * speed * self.random.between(0.25, 1.0);
            let life = life * self.random.between(0.5, 1.0);
            self.streak(centre + own * 0.02, velocity + own, life, ink);
        }
    }

    /// A spark that slows to a stop, and shortens as it does.
    fn streak(&mut self, start: Vec2, velocity: Vec2, life: f32, ink: Ink) {
        let left = 1.0 - self.age / life;
        if (0.08..=1.0).contains(&left) {
            let head = start + velocity * life * (1.0 - left * left) / 2.0;
            self.piece(head - velocity * left * 0.05, head, ink.times(left));
        }
    }

    /// A ring that spreads to `radius`.
    fn shock(&mut self, centre: Vec2, radius: f32, life: f32, ink: Ink) {
        let left = 1.0 - self.age / life;
        if (0.0..=1.0).contains(&left) {
            self.circle(centre, radius * (1.0 - 0.75 * left.powi(3)), ink.times(0.6 * left * left));
        }
    }

    fn circle(&mut self, centre: Vec2, radius: f32, ink: Ink) {
        let sides = (radius / 5.0).clamp(16.0, 72.0) as u16;
        let corner = |index: u16| centre + direction(360.0 * f32::from(index) / f32::from(sides)) * radius.max(1.0);
        self.picture.label("ring");
        (0..sides).for_each(|side| self.piece(corner(side), corner(side + 1), ink));
    }

    /// The nearest place from which text of this half width is all on the field.
    fn on_screen(&self, place: Vec2, half_width: f32) -> Vec2 {
        let margin = Vec2::new(half_width, 56.0 * self.picture.unit()).min(self.picture.field / 2.0);
        place.clamp(margin, self.picture.field - margin)
    }
}
