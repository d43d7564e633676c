//! What a pilot sees at one moment: the nearest of the things that are lit, each as a circle.

use glam::Vec2;

use crate::{
    rules::{Habit, Rules},
    sim::{Enemy, STAR_RADIUS, TICK, World, direction},
};

const MOST_BODIES: usize = 48;
const MOST_POSTS: usize = 14;
/// A thing in less light than this is not seen.
const LEAST_LIGHT: f32 = 0.12;
/// A bar is seen as a row of posts this far apart, in u.
const POST_SPACING: f32 = 22.0;

#[derive(Clone, Copy)]
pub(super) struct Thing {
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    /// Seconds of turning that it is worth as a target; nothing, if it is none.
    pub worth: Option<f32>,
    /// Whether a shot or two will be the end of it.
    pub is_frail: bool,
    /// Seconds until it can kill.
    pub harmless_for: f32,
}

#[derive(Clone)]
pub(super) struct Sight {
    pub tick: u32,
    pub bodies: Vec<Thing>,
    /// Bars and the star. They are too large to overlook, so they take none of a pilot's attention.
    pub posts: Vec<Thing>,
    /// Somewhere to fly to, and how much it wants to, from 0 to 1.
    pub wish: Option<(Vec2, f32)>,
}

impl Default for Sight {
    fn default() -> Self {
        Self { tick: 0, bodies: Vec::with_capacity(1024), posts: Vec::with_capacity(1024), wish: None }
    }
}

impl Thing {
    fn target(position: Vec2, velocity: Vec2, radius: f32, worth: f32) -> Self {
        Self { worth: Some(worth), ..Self::hazard(position, velocity, radius) }
    }

    fn hazard(position: Vec2, velocity: Vec2, radius: f32) -> Self {
        Self { position, velocity, radius, worth: None, is_frail: false, harmless_for: 0.0 }
    }
}

impl Sight {
    pub(super) fn look(&mut self, world: &World, rules: &Rules, from: Vec2) {
        self.tick = world.tick;
        self.bodies.clear();
        self.posts.clear();
        let ore = world.voyage.ore.iter().filter(|ore| !ore.is_pulled).map(|ore| ore.position);
        let prizes = ore.chain(world.pickups.iter().map(|pickup| pickup.position));
        let distance = |place: &Vec2| world.field.distance(from, *place);
        let nearest = prizes.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.wish =
            nearest.filter(|place| distance(place) < 260.0 * world.field.size.y / 768.0).map(|place| (place, 0.5));
        self.wish =
            world.goal.as_ref().and_then(|goal| goal.next_gate()).map(|gate| (gate.position, 1.0)).or(self.wish);

        self.see_rocks(world, rules);
        self.see_darts(world, rules, from);
        for index in 0..world.voyage.enemies.len() {
            self.see_enemy(world, rules, index, from);
        }
        for shot in world.shots.iter().filter(|shot| shot.owner.player().is_none()) {
            self.bodies.push(Thing::hazard(shot.position, shot.velocity, rules.gun.radius + 4.0));
        }
        if world.has_star(rules) {
            self.posts.push(Thing::hazard(world.voyage.centre, Vec2::ZERO, STAR_RADIUS + 25.0));
        }
        for (things, most) in [(&mut self.bodies, MOST_BODIES), (&mut self.posts, MOST_POSTS)] {
            let rank = |thing: &Thing| distance(&thing.position) - thing.radius - 400.0 * thing.worth.unwrap_or(0.0);
            things.sort_unstable_by(|a, b| rank(a).total_cmp(&rank(b)));
            things.truncate(most);
        }
    }

    fn see_rocks(&mut self, world: &World, rules: &Rules) {
        for rock in &world.board.rocks {
            self.bodies.push(Thing::target(rock.position, rock.velocity, rules.rock(rock.size).radius, 0.0));
        }
        for saucer in &world.saucers {
            self.bodies.push(Thing::target(saucer.position, saucer.velocity, rules.saucer(saucer.size).radius, 0.6));
        }
        for rock in world.voyage.rocks.iter().filter(|it| world.light(rules, it.position, it.velocity) > LEAST_LIGHT) {
            let worth = (rock.arriving == 0 && rock.shell_of.is_none()).then_some(0.0);
            let thing = Thing::hazard(rock.position, rock.velocity, 0.92 * rock.reach);
            self.bodies.push(Thing { worth, harmless_for: rock.arriving as f32 * TICK, ..thing });
        }
    }

    /// No one can watch thousands. It sees all that are close, and a few of the rest to aim at.
    fn see_darts(&mut self, world: &World, rules: &Rules, from: Vec2) {
        let (darts, radius) = (&world.swarm.darts, rules.flocks.radius);
        for (index, dart) in darts.iter().enumerate() {
            let (flock, distance) =
                (&world.swarm.flocks[usize::from(dart.flock)], world.field.distance(from, dart.position));
            let stride = 1 + (distance / (11.0 * radius)).powi(2).min(darts.len() as f32 / 100.0) as usize;
            if index % stride == 0 && flock.presence() >= 1.0 && self.bodies.len() < 900 {
                self.bodies.push(Thing::target(dart.position, dart.velocity, radius, 0.3 * flock.heat()));
            }
        }
    }

    fn see_enemy(&mut self, world: &World, rules: &Rules, index: usize, from: Vec2) {
        let enemy = &world.voyage.enemies[index];
        let (row, offset) = (&rules.enemies[enemy.kind], world.field.offset(enemy.position, from));
        if row.is_boss() {
            // It keeps out of all that a boss sweeps through, and leaves the ore that lies there.
            self.posts.push(Thing::hazard(enemy.position, enemy.velocity, 1.2 * row.span));
            self.wish =
                self.wish.filter(|&(place, _)| world.field.distance(place, enemy.position) > 1.2 * row.span + 40.0);
        } else {
            self.see_bars(world, rules, enemy, from);
        }
        // Its gap is the way through.
        if row.habit == Habit::Wall
            && (0.0..420.0).contains(&(offset.x * enemy.hand))
            && offset.y.abs() > 0.6 * row.span
        {
            self.wish = Some((from.with_y(enemy.position.y), 1.0));
        }
        let warning = enemy.warning(rules);
        if !row.is_solid() || warning.is_none() && world.light(rules, enemy.position, enemy.velocity) <= LEAST_LIGHT {
            return;
        }
        let is_shielded = row.habit == Habit::Charge && direction(enemy.heading).dot(offset.normalize_or_zero()) > 0.45;
        let is_open = enemy.arriving == 0 && !is_shielded && world.who_feels(rules, index).is_some();
        let worth = is_open.then_some(if row.is_boss() || enemy.mount.is_some() { 0.75 } else { 0.45 });
        let thing = Thing::hazard(enemy.position, enemy.velocity, row.radius);
        self.bodies.push(Thing {
            worth,
            is_frail: enemy.health <= 2.0,
            harmless_for: enemy.arriving as f32 * TICK,
            ..thing
        });

        // A line of sight is taken as the shot or charge that will come down it.
        if let Some(left) = warning.filter(|_| row.sight).map(|left| left * row.warning) {
            let (velocity, radius) =
                (enemy.aim * row.shot_speed, if row.habit == Habit::Charge { row.radius } else { 6.0 });
            let thing = Thing::hazard(world.field.wrap(enemy.position - velocity * left), velocity, radius);
            self.bodies.push(Thing { harmless_for: left, ..thing });
        }
    }

    fn see_bars(&mut self, world: &World, rules: &Rules, enemy: &Enemy, from: Vec2) {
        let is_still = rules.enemies[enemy.kind].habit == Habit::Slither;
        let (velocity, mut last) = (if is_still { Vec2::ZERO } else { enemy.velocity }, Vec2::MAX);
        enemy.each_bar(rules, world.field, |bar| {
            let posts = (bar.from.distance(bar.to) / POST_SPACING).ceil().max(1.0);
            for place in (0..=posts as u32).map(|post| bar.from.lerp(bar.to, post as f32 / posts)) {
                let position = world.field.wrap(enemy.position + place);
                if place.distance(last) > 0.7 * POST_SPACING && world.field.distance(from, position) < 320.0 {
                    last = place;
                    self.posts.push(Thing::hazard(position, velocity, POST_SPACING / 2.0));
                }
            }
        });
    }
}
