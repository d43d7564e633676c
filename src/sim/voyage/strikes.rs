//! What the players' shots and ships meet: rocks by their outlines, enemies by their circles, and bars.

use glam::Vec2;

use super::{Bar, Punch, outline::crossing};
use crate::{
    rules::{Effect, Habit, Rules},
    sim::{Event, Killer, Owner, TICK, World, contact_time, direction},
};

/// The most things that one shot meets in a tick.
const MOST_HITS: usize = 4;
/// A charger's shield covers shots that come from within this many degrees of its nose.
const SHIELD_ANGLE: f32 = 65.0;

/// A solid bar, with the index of its enemy.
pub(in crate::sim) type PlacedBar = (usize, Bar);

#[derive(Clone, Copy)]
enum Target {
    Rock(usize),
    Enemy(usize),
    Bar(PlacedBar),
}

impl World {
    pub(super) fn resolve_strikes(&mut self, rules: &Rules, bars: &mut Vec<PlacedBar>, events: &mut Vec<Event>) {
        bars.clear();
        for (index, enemy) in self.voyage.enemies.iter().enumerate().filter(|(_, enemy)| enemy.arriving == 0) {
            enemy.each_bar(rules, self.field, |bar| bars.extend((bar.solidity >= 1.0).then_some((index, bar))));
        }
        // Shots that these hits make wait for the next tick.
        for index in 0..self.shots.len() {
            self.follow_shot(rules, index, bars, events);
        }
        self.parry(rules, events);
        self.grind_plates(rules, bars, events);
        for player in 0..self.players.len() {
            if self.players[player].is_flying()
                && let Some(killer) = self.killer_at(rules, self.players[player].ship.position, bars)
            {
                self.strike_ship(rules, player, killer, events);
            }
        }
    }

    pub(super) fn touches_rock(&self, position: Vec2, radius: f32) -> bool {
        let mut rocks = self.voyage.rocks.iter().filter(|rock| rock.arriving == 0);
        rocks.any(|rock| rock.is_within(self.field.offset(rock.position, position), radius))
    }

    fn killer_at(&self, rules: &Rules, ship: Vec2, bars: &[PlacedBar]) -> Option<Killer> {
        let (reach, enemies) = (rules.ship.reach, &self.voyage.enemies);
        let from = |enemy: usize| self.field.offset(enemies[enemy].position, ship);
        let rammer = (0..enemies.len()).find(|&index| {
            enemies[index].can_be_hit(rules)
                && from(index).length() < 0.85 * rules.enemies[enemies[index].kind].radius + reach
        });
        let barred =
            || bars.iter().find(|(enemy, bar)| bar.distance(self.field, from(*enemy)) < reach).map(|bar| bar.0);
        let enemy = rammer.or_else(barred).map(|index| Killer::Enemy(enemies[index].kind));
        enemy.or_else(|| self.touches_rock(ship, reach).then_some(Killer::Rock))
    }

    fn follow_shot(&mut self, rules: &Rules, index: usize, bars: &[PlacedBar], events: &mut Vec<Event>) {
        let shot = self.shots[index];
        let (Some(mut punch), Some(player), 1..) = (shot.punch, shot.owner.player(), shot.life) else { return };
        let (travel, heading) = (shot.velocity * TICK, shot.velocity.normalize_or(Vec2::X));
        let (from, mut end) = (self.field.wrap(shot.position - travel), None);
        for _ in 0..MOST_HITS {
            let Some((share, target)) = self.first_hit(rules, from, travel, &punch, bars) else { break };
            let place = self.field.wrap(from + travel * share);
            let goes_on = match target {
                Target::Rock(rock) => {
                    let origin = self.field.wrap(place - heading * 0.5);
                    // A graze so fine that it cuts nothing is a miss.
                    let Some(cut) = self.cut_rock(rules, rock, (origin, heading), player, &punch, events) else {
                        break;
                    };
                    punch.spare(cut.id);
                    cut.is_through
                }
                Target::Enemy(enemy) => self.hit_enemy(rules, enemy, heading, player, &mut punch, events),
                Target::Bar(bar) => {
                    self.hit_bar(rules, bar, place, events);
                    false
                }
            };
            if !punch.is_echo && !matches!(target, Target::Bar(_)) && !std::mem::replace(&mut punch.has_hit, true) {
                events.push(Event::ShotHit { player });
            }
            if !goes_on || punch.pierce == 0 {
                end = Some((place, goes_on));
                break;
            }
            punch.pierce -= 1;
        }
        self.shots[index].punch = Some(punch);
        match end {
            Some((place, can_bounce)) => self.stop_shot(rules, index, place, can_bounce),
            None if shot.life == 1 => self.add_blast(player, shot.position, punch.blast, punch.damage, 0),
            None => {}
        }
    }

    /// With the share of `travel` that comes before it.
    fn first_hit(
        &self,
        rules: &Rules,
        from: Vec2,
        travel: Vec2,
        punch: &Punch,
        bars: &[PlacedBar],
    ) -> Option<(f32, Target)> {
        let (voyage, length) = (&self.voyage, travel.length());
        let rocks = voyage.rocks.iter().enumerate().filter_map(|(index, rock)| {
            let offset = self.field.offset(rock.position, from);
            let is_near = offset.length_squared() < (rock.reach + length).powi(2) && rock.arriving == 0;
            if !is_near || punch.spared.contains(&rock.id) {
                return None;
            }
            Some((rock.outline.first_touch(rock.unturned(offset), rock.unturned(travel))?, Target::Rock(index)))
        });
        let enemies = voyage.enemies.iter().enumerate().filter_map(|(index, enemy)| {
            let reach = rules.enemies[enemy.kind].radius + punch.radius;
            let share = contact_time(self.field.offset(enemy.position, from), travel, reach)?;
            (enemy.can_be_hit(rules) && !punch.spared.contains(&enemy.id)).then_some((share, Target::Enemy(index)))
        });
        let bars = bars.iter().filter_map(|&(index, bar)| {
            let (enemy, side) = (&voyage.enemies[index], bar.to - bar.from);
            let offset = self.field.offset(enemy.position + bar.from, from);
            if offset.length_squared() > 2.0 * (side.length_squared() + length * length) {
                return None;
            }
            let is_open = rules.enemies[enemy.kind].habit == Habit::Wall
                || enemy.plates.get(bar.index).is_some_and(|&broken| broken > 0);
            Some((crossing(offset, travel, Vec2::ZERO, side).filter(|_| !is_open)?, Target::Bar((index, bar))))
        });
        rocks.chain(enemies).chain(bars).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Returns whether the shot got past any shield.
    fn hit_enemy(
        &mut self,
        rules: &Rules,
        index: usize,
        heading: Vec2,
        player: usize,
        punch: &mut Punch,
        events: &mut Vec<Event>,
    ) -> bool {
        let enemy = &self.voyage.enemies[index];
        punch.spare(enemy.id);
        let is_head_on = direction(enemy.heading).dot(-heading) > direction(SHIELD_ANGLE).x;
        if rules.enemies[enemy.kind].habit == Habit::Charge && is_head_on {
            events.push(Event::Deflected { position: enemy.position - heading * rules.enemies[enemy.kind].radius });
            return false;
        }
        let growth = self.voyage.builds[player].amount(rules, Effect::LongShot) * punch.age as f32 * TICK;
        self.hurt_enemy(rules, index, punch.damage * (1.0 + growth), Some(player), events);
        true
    }

    fn hit_bar(&mut self, rules: &Rules, (index, bar): PlacedBar, place: Vec2, events: &mut Vec<Event>) {
        let enemy = &mut self.voyage.enemies[index];
        events.push(match enemy.break_plate(rules, bar.index) {
            true => Event::PlateBroke { from: enemy.position + bar.from, to: enemy.position + bar.to },
            false => Event::Deflected { position: place },
        });
    }

    /// It bounces to another target if it can, and otherwise ends there.
    fn stop_shot(&mut self, rules: &Rules, index: usize, place: Vec2, can_bounce: bool) {
        let mut shot = self.shots[index];
        let (Some(punch), Some(player)) = (&mut shot.punch, shot.owner.player()) else { return };
        self.add_blast(player, place, punch.blast, punch.damage, 0);
        let target = self.nearest_target(rules, place, rules.gear.ricochet_reach, &punch.spared);
        match target.filter(|_| can_bounce && punch.bounces > 0) {
            Some(offset) => {
                (punch.bounces, punch.blast, punch.age) = (punch.bounces - 1, punch.blast * 0.6, 0);
                (shot.position, shot.velocity) = (place, offset.normalize_or(Vec2::X) * shot.velocity.length());
                shot.life = shot.life.max(45);
            }
            None => shot.life = 0,
        }
        self.shots[index] = shot;
    }

    fn parry(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        let reaches = self.voyage.builds.each_ref().map(|build| build.amount(rules, Effect::Parry));
        for index in 0..if reaches.iter().any(|&reach| reach > 0.0) { self.shots.len() } else { 0 } {
            let hostile = self.shots[index];
            let stops_it = |shot: &crate::sim::Shot| {
                let (offset, travel) = (self.field.offset(hostile.position, shot.position), -shot.velocity * TICK);
                let reach = shot.owner.player().map_or(0.0, |player| reaches[player]);
                reach > 0.0 && contact_time(offset, travel, reach).is_some()
            };
            if hostile.owner == Owner::Enemy && hostile.life > 0 && self.shots.iter().any(stops_it) {
                self.shots[index].life = 0;
                events.push(Event::Deflected { position: hostile.position });
            }
        }
    }

    /// Rocks that fall on plates break them.
    fn grind_plates(&mut self, rules: &Rules, bars: &[PlacedBar], events: &mut Vec<Event>) {
        for &(index, bar) in bars {
            let enemy = &self.voyage.enemies[index];
            let middle = self.field.wrap(enemy.position + bar.from.midpoint(bar.to));
            if enemy.plates.get(bar.index) == Some(&0) && self.touches_rock(middle, 8.0) {
                self.hit_bar(rules, (index, bar), middle, events);
            }
        }
    }
}
