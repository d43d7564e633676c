//! All that shows force and changes nothing: explosions, sparks, the grid and the shake. Each explosion is its cause
//! and a seed; its particles follow from its age.

mod answers;
mod painter;
mod recent;

use glam::Vec2;

use self::{
    answers::{BURST_LIFE, CAPTION_LIFE, DEATH_LIFE},
    painter::{DEBRIS_LIFE, Painter, SHARD_LIFE},
    recent::Recent,
};
use super::{
    Scene,
    grid::{self, Grid, Push},
    power,
};
use crate::{
    picture::{PICTURE_HEIGHT, Picture},
    rules::Rules,
    sim::{Event, Random, Ship, TICK, World, direction, seconds, ticks},
};

const MOST_EFFECTS: usize = 1024;
/// The level of shake that a second drains. The highest level is 1.
const CALMING: f32 = 0.9;
/// Ticks between the pushes that ships and shots give the grid as they go.
const WAKE_TICKS: u32 = 8;

pub(crate) struct Effects {
    live: Vec<Effect>,
    recent: Recent,
    grid: Grid,
    shake: f32,
}

struct Effect {
    cause: Cause,
    born: u32,
    seed: u64,
}

enum Cause {
    Event(Event),
    Exhaust(Ship),
}

impl Default for Effects {
    fn default() -> Self {
        Self { live: Vec::with_capacity(MOST_EFFECTS), recent: Recent::default(), grid: Grid::default(), shake: 0.0 }
    }
}

impl Effects {
    /// How far back in a game the oldest visible effect can have begun, in seconds.
    pub(crate) const MEMORY: f32 = DEBRIS_LIFE.max(grid::MEMORY);

    /// Takes note of the tick that the world has just made.
    pub(crate) fn observe(&mut self, world: &World, rules: &Rules, events: &[Event], is_on_beat: bool) {
        self.recent.observe(world.tick, events, is_on_beat);
        self.live.retain(|effect| world.tick.wrapping_sub(effect.born) <= ticks(effect.cause.life()));
        self.shake = (self.shake - CALMING * TICK).max(0.0);
        let puffs = rules.feel.shards && world.tick.is_multiple_of(2);
        let exhaust = world.ships().filter(|(_, ship)| puffs && ship.thrusting).map(|(_, ship)| Cause::Exhaust(*ship));
        let shown = events.iter().filter(|event| !matches!(event, Event::ShotLeft { .. } | Event::ShotHit { .. }));
        // Darts burst by the hundred, and must leave room for the rest.
        let is_crowded = self.live.len() > MOST_EFFECTS / 2;
        let shown = shown.filter(|event| !(is_crowded && matches!(event, Event::DartBurst { .. })));
        let unit = world.field.size.y / PICTURE_HEIGHT;
        let causes = shown.map(|&event| Cause::Event(event)).chain(exhaust);
        for (index, cause) in causes.take(MOST_EFFECTS - self.live.len()).enumerate() {
            if let (Cause::Event(event), Some((position, force))) = (&cause, cause.blast(rules)) {
                self.recent.note_blast(world.tick, event, position, force);
                // Small blasts never add up to a great one.
                self.shake = self.shake.max((self.shake + 0.3 * force).min(0.25 + 0.4 * force)).min(1.0);
                self.grid.push(
                    world.tick,
                    Push { position, radius: (70.0 + 80.0 * force) * unit, strength: (1.5 + 3.5 * force) * unit },
                );
            }
            if let Cause::Event(Event::Bombed { position, .. }) = cause {
                self.grid.tear(world.tick, position, 0.7 * rules.bomb.radius);
            }
            let cause = self.with_points_nearby(cause, world);
            self.live.push(Effect { cause, born: world.tick, seed: u64::from(world.tick) << 16 | index as u64 });
        }
        if rules.feel.grid && world.tick.is_multiple_of(WAKE_TICKS) {
            self.leave_wakes(world);
        }
    }

    /// Draws the whole field, from the backdrop up.
    pub(crate) fn draw(&mut self, scene: Scene, picture: &mut Picture) {
        scene.backdrop(&mut self.grid, picture);
        scene.draw(picture);
        let age = |born: u32| (scene.time() - seconds(born)).max(0.0) as f32;
        picture.game = Some(self.recent.state(scene));
        let mut way = Vec2::X;
        for effect in &self.live {
            let mut painter = Painter { scene, picture, age: age(effect.born), random: Random::new(effect.seed) };
            if effect.cause.blast(scene.rules).is_some() {
                way = painter.random.direction();
            }
            painter.paint(effect);
        }
        scene.rank_light(picture);
        if !scene.comfort.steady && self.shake > 0.0 && scene.rules.feel.kick > 0.0 {
            self.jolt(scene, way, picture);
        }
    }

    /// Points that are won close together show as one sum.
    fn with_points_nearby(&mut self, mut cause: Cause, world: &World) -> Cause {
        if let Cause::Event(Event::Scored { player, position, points, .. }) = &mut cause {
            self.live.retain(|earlier| match earlier.cause {
                Cause::Event(Event::Scored { player: own, position: place, points: more, .. })
                    if own == *player
                        && world.tick.wrapping_sub(earlier.born) < ticks(0.6)
                        && world.field.distance(place, *position) < 90.0 * world.field.size.y / PICTURE_HEIGHT =>
                {
                    *points = points.saturating_add(more);
                    false
                }
                _ => true,
            });
        }
        cause
    }

    /// Mostly along `way`, which each blast picks afresh. After a great one the tube also sags: it swells and dims.
    fn jolt(&self, scene: Scene, way: Vec2, picture: &mut Picture) {
        let (clock, level) = (scene.clock(), self.shake * self.shake);
        let ringing = way.rotate(Vec2::new(1.8 * libm::sinf(clock * 53.0), 0.7 * libm::sinf(clock * 37.0)));
        let kick = ringing * level * scene.rules.feel.kick;
        for segment in &mut picture.segments {
            (segment.from, segment.to) = (segment.from + kick, segment.to + kick);
        }
        let sag = (2.0 * level - 1.0).max(0.0);
        if sag > 0.0 {
            power::squeeze(Vec2::splat(1.0 + 0.025 * sag), 1.0 - 0.35 * sag, scene.comfort, picture);
        }
    }

    fn leave_wakes(&mut self, world: &World) {
        for (player, ship) in world.ships().filter(|(player, ship)| ship.thrusting || world.is_dashing(*player)) {
            let (position, strength) =
                (ship.position - direction(ship.heading) * 20.0, if world.is_dashing(player) { 3.0 } else { 0.5 });
            self.grid.push(world.tick, Push { position, radius: 70.0, strength });
        }
        for shot in world.shots.iter().filter(|shot| shot.owner.player().is_some()).take(12) {
            self.grid.push(world.tick, Push { position: shot.position, radius: 55.0, strength: 0.35 });
        }
    }
}

impl Cause {
    /// In seconds.
    fn life(&self) -> f32 {
        match self {
            Self::Event(Event::ShipDestroyed { .. }) => DEBRIS_LIFE,
            Self::Event(Event::EnemyArrived { is_new: true, .. }) => CAPTION_LIFE,
            Self::Event(Event::EnemyDestroyed { is_boss: true, .. } | Event::StageCleared { .. }) => DEATH_LIFE,
            Self::Event(Event::DartBurst { .. }) => BURST_LIFE,
            _ => SHARD_LIFE,
        }
    }

    /// Where it explodes, and how hard: 1 for a large rock.
    fn blast(&self, rules: &Rules) -> Option<(Vec2, f32)> {
        let Self::Event(event) = *self else { return None };
        Some(match event {
            Event::RockBroke(rock) => {
                (rock.position, (rules.rock(rock.size).radius / rules.large_rock.radius).powi(2).min(1.0))
            }
            Event::SaucerDestroyed(saucer) => (saucer.position, 1.2),
            Event::ShipDestroyed { ship, .. } => (ship.position, 3.5),
            Event::RockCut { entry, exit, .. } => (entry.midpoint(exit), (entry.distance(exit) / 260.0).min(0.6)),
            Event::EnemyDestroyed { position, is_boss: true, .. } => (position, 1.5),
            Event::StageCleared { position, is_boss: true } => (position, 6.0),
            Event::EnemyDestroyed { position, kind, .. } => (position, rules.enemies[kind].radius / 28.0),
            Event::Blasted { position, radius, .. } => (position, radius / 130.0),
            Event::PhaseChanged { position } => (position, 2.5),
            Event::Bombed { position, .. } => (position, 3.0),
            _ => return None,
        })
    }
}
