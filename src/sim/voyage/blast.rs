//! Blasts. They cut rocks, hurt enemies and wipe out hostile shots, and never harm a ship.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Punch, Voyage};
use crate::{
    rules::Rules,
    sim::{Event, World, direction},
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blast {
    pub player: u8,
    pub position: Vec2,
    pub radius: f32,
    pub damage: f32,
    /// Ticks until it goes off.
    pub fuse: u32,
}

impl World {
    pub(super) fn add_blast(&mut self, player: usize, position: Vec2, radius: f32, damage: f32, fuse: u32) {
        if radius > 0.0 && self.voyage.blasts.len() < Voyage::MOST_BLASTS {
            let (player, position) = (player as u8, self.field.wrap(position));
            self.voyage.blasts.push(Blast { player, position, radius: radius.min(380.0), damage, fuse });
        }
    }

    /// A blast that this sets off waits for the next tick.
    pub(super) fn set_off_blasts(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        for index in (0..self.voyage.blasts.len()).rev() {
            match &mut self.voyage.blasts[index].fuse {
                0 => {
                    let blast = self.voyage.blasts.remove(index);
                    self.explode(rules, blast, events);
                }
                fuse => *fuse -= 1,
            }
        }
    }

    fn explode(&mut self, rules: &Rules, blast: Blast, events: &mut Vec<Event>) {
        let (field, Blast { position, radius, damage, .. }, player) = (self.field, blast, usize::from(blast.player));
        events.push(Event::Blasted { player, position, radius });
        for shot in self.shots.iter_mut().filter(|shot| shot.owner.player().is_none()) {
            shot.life *= u32::from(field.distance(position, shot.position) > radius);
        }
        for index in 0..self.voyage.enemies.len() {
            let enemy = &mut self.voyage.enemies[index];
            let offset = field.offset(enemy.position, position);
            enemy.break_plates_within(rules, field, offset, radius / 2.0);
            let (row, target) = (&rules.enemies[enemy.kind], enemy.position);
            if row.is_solid() && offset.length() < radius + row.radius && !self.is_shelled(target, position) {
                self.hurt_enemy(rules, index, damage, Some(player), events);
            }
        }
        // From the last down, so that the pieces, which are added at the end, are left alone.
        for index in (0..self.voyage.rocks.len()).rev() {
            let rock = &self.voyage.rocks[index];
            let offset = field.offset(rock.position, position);
            if rock.arriving == 0 && rock.is_within(offset, radius) {
                let heading = (-offset).normalize_or(Vec2::X).rotate(direction(self.random.either_way(6.0)));
                let punch = Punch { depth: rules.cutting.depth.max(radius), is_echo: true, ..Punch::default() };
                self.cut_rock(rules, index, (position, heading), player, &punch, events);
            }
        }
    }

    /// Whether a boss's rock lies between two places.
    fn is_shelled(&self, target: Vec2, from: Vec2) -> bool {
        self.voyage.rocks.iter().filter(|rock| rock.shell_of.is_some()).any(|rock| {
            let (start, travel) = (self.field.offset(rock.position, from), self.field.offset(from, target) * 0.7);
            rock.outline.first_touch(rock.unturned(start), rock.unturned(travel)).is_some()
        })
    }
}
