//! Enemies, with their bars and the warnings of their arrivals and attacks.

use glam::Vec2;

pub(crate) use super::enemy_shapes::{draw as draw_shape, ink_of, strokes};
use crate::{
    draw::{Scene, ink, shapes::Pose},
    picture::{Ink, Picture},
    rules::{EnemyRow, EnemyShape, Habit},
    sim::{Enemy, TICK, direction},
};

/// Seconds for which a hit shows.
const FLASH: f32 = 0.1;

impl Scene<'_> {
    pub(super) fn enemy(self, picture: &mut Picture, index: usize) {
        let enemy = &self.world.voyage.enemies[index];
        let (row, position) = (&self.rules.enemies[enemy.kind], self.earlier(enemy.position, enemy.velocity));
        self.bars(picture, enemy, row, position);
        if !row.is_solid() {
            return;
        }
        let warning = enemy.warning(self.rules).filter(|_| enemy.arriving == 0);
        // A lurker is the one thing that stays dark as it closes in, since it stops where the light begins.
        let velocity = if row.habit == Habit::Lurk { Vec2::ZERO } else { enemy.velocity };
        let light = if warning.is_some() { 1.0 } else { self.light(position, velocity) };
        let is_open = self.world.who_feels(self.rules, index).is_some();
        let ink = self.enemy_ink(enemy, row).times(light * if is_open || enemy.arriving > 0 { 1.0 } else { 0.2 });
        let pose = Pose::new(position, enemy.heading, row.radius);
        self.wrapped(pose, 3.5, |pose| {
            if enemy.arriving > 0 {
                self.arrival(picture, enemy, pose, ink_of(row.shape));
            }
            if light > 0.02 {
                picture.label("enemy");
                draw_shape(row.shape, pose, enemy.clock, ink, picture);
                if row.shape == EnemyShape::Vent {
                    // Its shutters part to show a hot middle.
                    let parted = if is_open { 0.68 } else { 0.12 };
                    [parted, -parted]
                        .into_iter()
                        .for_each(|x| picture.line(pose.place([x, -0.85]), pose.place([x, 0.85]), ink));
                    if is_open {
                        picture.line(pose.place([0.0, -0.55]), pose.place([0.0, 0.55]), ink::STAR.times(3.0));
                    }
                }
            }
            if let Some(left) = warning {
                picture.label("warning");
                let ring = Pose { axis: pose.axis * (1.15 + 1.5 * left), ..pose };
                ring.arc(picture, 1.0, ink_of(row.shape).times(0.65 - 0.5 * left));
            }
        });
        if let Some(left) = warning.filter(|_| row.sight) {
            self.line_of_sight(picture, enemy, row, left);
        }
    }

    fn enemy_ink(self, enemy: &Enemy, row: &EnemyRow) -> Ink {
        let own = ink_of(row.shape);
        let flash = (1.0 - self.age_of(enemy.hurt_at) / FLASH).max(0.0) * if self.comfort.steady { 0.3 } else { 1.0 };
        let own = if enemy.chilled > 0 { own.mixed(Ink { colour: [150, 220, 255], ..own }, 0.6) } else { own };
        own.mixed(Ink { colour: [255; 3], ..own.times(2.0) }, flash).times(if enemy.arriving > 0 { 0.3 } else { 1.0 })
    }

    /// Four corners close in on it.
    fn arrival(self, picture: &mut Picture, enemy: &Enemy, pose: Pose, ink: Ink) {
        let left = (enemy.arriving as f32 * TICK / self.rules.voyage.warning).min(1.0);
        picture.label("arrival");
        for quarter in 0..4_u8 {
            let corner = Pose::new(
                pose.position,
                45.0 + 90.0 * f32::from(quarter),
                pose.axis.length() * (1.45 + 0.9 * left * left),
            );
            corner.draw(picture, &[&[[0.78, 0.22], [1.0, 0.0], [0.78, -0.22]]], ink.times(0.5));
        }
    }

    /// Dashes that lengthen into a line as the attack nears.
    fn line_of_sight(self, picture: &mut Picture, enemy: &Enemy, row: &EnemyRow, left: f32) {
        const DASH: f32 = 30.0;
        picture.label("sight");
        let (length, ink) = ((row.shot_speed * row.shot_life).min(1400.0), ink_of(row.shape).times(0.45 - 0.25 * left));
        for dash in 1..(length / DASH) as u32 {
            let from = enemy.position + enemy.aim * (row.radius + DASH * dash as f32);
            self.line(picture, from, from + enemy.aim * DASH * (0.9 - 0.65 * left), ink);
        }
    }

    fn bars(self, picture: &mut Picture, enemy: &Enemy, row: &EnemyRow, position: Vec2) {
        let is_dark = self.world.sweep(self.rules).is_some();
        let own = if row.is_solid() && !row.is_boss() { ink_of(row.shape).at(0.7) } else { ink::ARMOUR };
        // A serpent's body stays where it was laid.
        let origin = if row.habit == Habit::Slither { enemy.position } else { position };
        picture.label("bars");
        enemy.each_bar(self.rules, self.world.field, |bar| {
            let (from, to) = (origin + bar.from, origin + bar.to);
            let presence = match bar.solidity {
                _ if enemy.arriving > 0 => 0.22,
                1.0.. => 1.0,
                coming => 0.025 + 0.25 * coming,
            };
            let light = if is_dark { self.light(from.midpoint(to), enemy.velocity) } else { 1.0 };
            // A hull is too large to lose altogether.
            let light = if row.habit == Habit::Carrier { light.max(0.1) } else { light };
            if light <= 0.02 {
                return;
            }
            match row.habit {
                Habit::Rings => {
                    let hue =
                        Ink { colour: [255, 215, 20], ..own }.mixed(own, 2.0 * bar.from.length() / row.span - 1.0);
                    let inner = |end: Vec2| origin + end * (1.0 - 6.0 / end.length());
                    let corners = [from, to, inner(bar.to), inner(bar.from), from];
                    corners
                        .array_windows()
                        .for_each(|&[from, to]| self.line(picture, from, to, hue.times(0.8 * presence * light)));
                }
                Habit::Carrier => {
                    self.line(picture, from, to, own.times(presence * light));
                    // Ribs run in to a deck, which is the hull again but narrower.
                    let keel = direction(enemy.heading);
                    let deck = |end: Vec2| origin + end * 0.3 + keel * end.dot(keel) * 0.55;
                    self.line(picture, deck(bar.from), deck(bar.to), own.times(0.4 * presence * light));
                    self.line(picture, from, deck(bar.from), own.times(0.16 * presence * light));
                }
                // What kills is hot, and ends sharply where a gap begins.
                Habit::Figure => {
                    self.line(picture, from, to, own.times(light * if presence < 1.0 { presence / 3.0 } else { 2.4 }))
                }
                _ => self.line(picture, from, to, own.times(presence * light)),
            }
        });
    }
}
