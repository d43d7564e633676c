//! What a scenario can list under rules that have stages: outlines, enemies and upgrades.

use serde::Deserialize;

use super::{File, Pair, bring_at, motion};
use crate::{
    rules::{RockForm, RockSize, Rules},
    sim::{Card, CutRock, Latecomer, Outline, Random, World, direction},
    text::{Fault, suggest},
};

pub(super) const NEEDS_STAGES: &str = "needs rules that have stages, such as `rules = \"voyage\"`";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EnemyEntry {
    kind: String,
    #[serde(default)]
    position: Pair,
    velocity: Option<Pair>,
    #[serde(default)]
    at: f64,
    count: Option<u32>,
}

impl File {
    /// A rock with no `points` gets a random outline of its `size`.
    pub(super) fn place_cut_rocks(&self, world: &mut World, rules: &Rules) -> Result<(), Fault> {
        let mut random = Random::new(self.seed.unwrap_or(1));
        for (index, entry) in self.rocks.iter().enumerate() {
            let key = |name: &str| format!("rocks.{index}.{name}");
            Fault::unless(entry.outline.is_none(), key("outline"), "is for rocks that are not cut: give `points`")?;
            Fault::unless(!entry.gunner, key("gunner"), "needs rules that have gunners")?;
            let (position, velocity) = motion(world, "rocks", index, entry.position, entry.velocity)?;
            let spin = entry.spin.unwrap_or(0.0);
            Fault::unless_within(key("spin"), spin.into(), [-1440.0, 1440.0])?;
            let radius = rules.rock(entry.size.unwrap_or(RockSize::Large)).radius;
            let outline = match &entry.points {
                Some(points) => outline(points, &key("points"), world.field.centre().min_element().min(1000.0))?,
                None => Outline::random(RockForm::Boulder, radius, &mut random),
            };
            let rock = CutRock { holds: entry.holds, ..CutRock::new(outline, position, velocity, spin) };
            bring_at(world, rules, format_args!("rocks.{index}"), entry.at, Latecomer::CutRock(rock.into()))?;
        }
        Ok(())
    }

    pub(super) fn place_enemies(&self, world: &mut World, rules: &Rules) -> Result<(), Fault> {
        Fault::unless(self.enemies.is_empty() || rules.has_stages(), "enemies", NEEDS_STAGES)?;
        for (index, entry) in self.enemies.iter().enumerate() {
            let kind = rules.enemies.named_by(format_args!("enemies.{index}.kind"), "enemy", &entry.kind)?;
            let (position, velocity) =
                motion(world, "enemies", index, entry.position, entry.velocity.unwrap_or_default())?;
            let count = entry.count.unwrap_or(1);
            Fault::unless_within(format_args!("enemies.{index}.count"), count.into(), [1.0, 40.0])?;
            // Several stand in a ring.
            let radius = if count > 1 { rules.enemies[kind].radius * (0.9 + 0.45 * count as f32) } else { 0.0 };
            for turn in (0..count).map(|member| 360.0 * member as f32 / count as f32) {
                let position = world.field.wrap(position + direction(turn) * radius);
                let enemy = Latecomer::Enemy { kind, position, velocity: entry.velocity.and(Some(velocity)) };
                bring_at(world, rules, format_args!("enemies.{index}"), entry.at, enemy)?;
            }
        }
        Ok(())
    }

    /// A name that is there twice is a second rank.
    pub(super) fn give_upgrades(&self, world: &mut World, rules: &Rules) -> Result<(), Fault> {
        Fault::unless(self.upgrades.is_empty() || rules.has_stages(), "upgrades", NEEDS_STAGES)?;
        for (index, name) in self.upgrades.iter().enumerate() {
            let (key, slots) = (format!("upgrades.{index}"), rules.voyage.slots);
            let found = rules.weapons.find(name).map(Card::Weapon).or(rules.upgrades.find(name).map(Card::Upgrade));
            let help = || suggest(name, rules.weapons.names().chain(rules.upgrades.names()));
            let card = found.ok_or_else(|| Fault::unknown(&key, "weapon or upgrade", name, help()))?;
            for build in &mut world.voyage.builds[..world.players.len()] {
                let limit = match card {
                    Card::Weapon(_) => "one weapon".into(),
                    Card::Upgrade(row) => {
                        format!("{slots} kinds of upgrade, and {} of this one", rules.upgrades[row].ranks)
                    }
                };
                Fault::unless(
                    build.can_take(rules, card),
                    &key,
                    format_args!("is `{name}`, but a ship carries only {limit}"),
                )?;
                build.take(card);
            }
        }
        Ok(())
    }
}

/// Starts a demonstration a stage or two in, with a ship that could have come so far. The menus are drawn over it, so
/// it names no enemy.
pub(super) fn skip_ahead(world: &mut World, rules: &Rules, seed: u64) {
    let stage = (2 + Random::new(seed).below(2)).min(rules.last_stage());
    world.meet_enemies_before(rules, u32::MAX);
    for _ in 1..stage {
        world.deal_cards(rules);
        let build = &mut world.voyage.builds[0];
        std::mem::take(&mut build.offers).last().into_iter().for_each(|&card| build.take(card));
    }
    world.start_wave(rules, stage);
    world.line_up_ships(rules);
}

/// A last point that repeats the first only closes the outline.
fn outline(points: &[Pair], key: &str, most_reach: f32) -> Result<Outline, Fault> {
    let mut points: Vec<_> = points.iter().map(|point| point.0).collect();
    points.dedup();
    points.truncate(points.len() - usize::from(points.len() > 1 && points.first() == points.last()));
    let (count, most) = (points.len(), Outline::MOST_CORNERS);
    Fault::unless(
        (3..=most).contains(&count),
        key,
        format_args!("has {count} corners, but must have from 3 to {most}"),
    )?;
    let is_near = points.iter().all(|point| point.length() <= most_reach);
    Fault::unless(is_near, key, format_args!("must all be within {most_reach} u of the rock's `position`"))?;
    let outline = Outline::new(points);
    Fault::unless(outline.is_simple(), key, "must go round the rock in order, and no side may cross another")?;
    Ok(outline)
}
