//! What comes of a cut: pieces, dust, points, and whatever the rock held.

use glam::Vec2;

use super::{Cut, CutRock, Id, Punch, Voyage};
use crate::{
    rules::{Cargo, Effect, Rules, ShotForm},
    sim::{Event, TICK, World, direction, ticks},
};

/// What a shot that has cut a rock needs to know to go on.
pub(super) struct Aftermath {
    /// The pieces'.
    pub id: Id,
    pub is_through: bool,
}

impl CutRock {
    pub(super) fn crumbled(&self) -> Event {
        let (outline, turn) = (self.outline.thinned(6), direction(self.angle));
        let mut corners = outline.points().cycle();
        let corners = std::array::from_fn(|_| turn.rotate(corners.next().unwrap_or_default()));
        Event::Crumbled { position: self.position, velocity: self.velocity, corners }
    }
}

impl World {
    pub(super) fn move_rocks(&mut self) {
        let Voyage { rocks, enemies, .. } = &mut self.voyage;
        for rock in rocks {
            rock.angle = (rock.angle + rock.spin * TICK).rem_euclid(360.0);
            if let Some(boss) = rock.shell_of.and_then(|id| enemies.iter().find(|enemy| enemy.id == id)) {
                (rock.position, rock.velocity, rock.angle) = (boss.position, boss.velocity, boss.heading);
                continue;
            }
            rock.velocity = rock.velocity.clamp_length_max(Self::SPEED_LIMIT);
            (rock.position, rock.shell_of) = (self.field.advance(rock.position, rock.velocity), None);
        }
    }

    /// Cuts along `line`, which is a place and a unit vector. The rock is gone from `index`, where another may now be.
    pub(super) fn cut_rock(
        &mut self,
        rules: &Rules,
        index: usize,
        (origin, heading): (Vec2, Vec2),
        player: usize,
        punch: &Punch,
        events: &mut Vec<Event>,
    ) -> Option<Aftermath> {
        let rock = self.voyage.rocks[index];
        let depth = punch.depth * if rock.shell_of.is_some() { rules.cutting.armour } else { 1.0 };
        let start = rock.unturned(self.field.offset(rock.position, origin));
        let cut = rock.outline.cut(start, rock.unturned(heading), depth, self.tick.max(1))?;
        self.voyage.rocks.swap_remove(index);

        let [entry, exit] = [cut.entry, cut.exit].map(|point| rock.position + direction(rock.angle).rotate(point));
        let area = rock.outline.area();
        let smallest = cut.pieces.iter().map(|piece| piece.area()).fold(area, f32::min);
        let is_even = !punch.is_echo && smallest >= (area * rules.cutting.even_share).max(rules.cutting.dust);
        events.push(Event::RockCut { entry, exit, velocity: rock.velocity, area, is_even });
        let id = self.scatter_pieces(rules, &rock, &cut, player, punch, events);

        let (middle, build) = (self.field.wrap(entry.midpoint(exit)), self.voyage.builds[player]);
        if is_even {
            let points = self.award(rules, player, rules.cutting.even_score, events);
            events.push(Event::Scored { player, position: middle, points, is_even });
            self.drop_ore(rules, middle, 1);
            let radius = build.amount(rules, Effect::Fission);
            self.add_blast(player, middle, radius, rules.gear.fission_damage, ticks(rules.gear.fission_fuse));
        } else {
            self.award(rules, player, rules.cutting.score, events);
        }
        if cut.is_through {
            self.free_cargo(rules, &rock, player);
            for pair in 1..=if punch.is_echo { 0 } else { build.count(rules, Effect::Prism) } {
                for side in [-rules.gear.prism_spread, rules.gear.prism_spread] {
                    let velocity = heading.rotate(direction(side * pair as f32)) * rules.gun.speed;
                    let echo = Punch::echo(rules, ShotForm::Pellet, rules.gear.prism_damage);
                    self.launch(rules, player, exit, velocity, 0.35, Punch { spared: [id, 0, 0, 0], ..echo });
                }
            }
        }
        Some(Aftermath { id, is_through: cut.is_through })
    }

    fn scatter_pieces(
        &mut self,
        rules: &Rules,
        rock: &CutRock,
        cut: &Cut,
        player: usize,
        punch: &Punch,
        events: &mut Vec<Event>,
    ) -> Id {
        let id = self.voyage.next_id();
        let areas = cut.pieces.iter().map(|piece| piece.area()).enumerate();
        let largest = areas.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
        for (index, mut piece) in rock.pieces(cut, rules.cutting.push).enumerate() {
            if index == largest && rock.shell_of.is_some() {
                piece = CutRock { outline: cut.pieces[index], reach: cut.pieces[index].reach(), ..*rock };
            } else if index == largest && !cut.is_through {
                piece.holds = rock.holds;
            }
            (piece.id, piece.position) = (id, self.field.wrap(piece.position));
            if piece.is_dust(rules.cutting.dust) || self.voyage.rocks.len() >= Voyage::MOST_ROCKS {
                events.push(piece.crumbled());
                if !punch.is_echo {
                    self.throw_shrapnel(rules, player, piece.position, id);
                }
            } else {
                self.voyage.rocks.push(piece);
            }
        }
        id
    }

    fn free_cargo(&mut self, rules: &Rules, rock: &CutRock, player: usize) {
        let cutting = &rules.cutting;
        match rock.holds {
            Cargo::Nothing => {}
            Cargo::Ore => self.drop_ore(rules, rock.position, cutting.lode),
            Cargo::Charge => {
                self.add_blast(player, rock.position, cutting.charge, cutting.charge_damage, ticks(cutting.charge_fuse))
            }
        }
    }

    fn throw_shrapnel(&mut self, rules: &Rules, player: usize, position: Vec2, from: Id) {
        for _ in 0..self.voyage.builds[player].count(rules, Effect::Shrapnel) {
            let target = self.nearest_enemy(rules, position, rules.gear.shrapnel_sight, &[]);
            let aim = target.map_or_else(|| self.random.direction(), |offset| offset.normalize_or(Vec2::X));
            let velocity = aim.rotate(direction(self.random.either_way(25.0))) * rules.gear.shrapnel_speed;
            let pellet = Punch::echo(rules, ShotForm::Pellet, rules.gear.shrapnel_damage);
            let echo = Punch { homing: 300.0, spared: [from, 0, 0, 0], ..pellet };
            self.launch(rules, player, position, velocity, if target.is_some() { 0.8 } else { 0.2 }, echo);
        }
    }
}
