//! The simulation: a [`World`] that [`Command`]s step at 120 Hz, the same on every platform.

mod check;
mod checksum;
mod collision;
mod command;
mod event;
mod goal;
mod grid;
mod hits;
mod later;
mod pickup;
mod player;
mod random;
mod rock;
mod saucer;
mod ship;
mod shot;
mod spawn;
mod swarm;
mod timers;
mod torus;
mod voyage;
mod wave;

pub(crate) use collision::contact_time;
pub(crate) use command::Commands;
pub use command::{Button, Command};
pub use event::{Event, Killer};
use glam::Vec2;
pub use goal::{Gate, Goal, GoalKind, Medal};
pub use later::{Latecomer, Later};
pub(crate) use pickup::Pickup;
pub use player::{Player, Presence};
pub use random::Random;
pub use rock::ROCK_OUTLINES;
pub(crate) use rock::Rock;
pub use saucer::Saucer;
use serde::{Deserialize, Serialize};
pub(crate) use ship::Ship;
pub use shot::{Owner, Shot, intercept};
pub use swarm::{Dart, Flock, Mood, Shock, Swarm};
pub(crate) use timers::Timers;
pub(crate) use torus::Torus;
pub(crate) use voyage::{Blast, CARD_PAUSE, COLLAPSE, STAR_RADIUS, SWEEP_SPEED, THROES};
pub use voyage::{Build, Card, Corner, Cut, CutRock, Enemy, Leg, Ore, Outline, Punch, Voyage};
pub(crate) use wave::Board;

use crate::rules::{Escape, Rules};

pub const TICKS_PER_SECOND: u32 = 120;
/// Seconds in a tick.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
pub(crate) const MOST_PLAYERS: usize = 2;
/// The longest scenario or replay.
pub(crate) const MOST_SECONDS: f64 = 86_400.0;

/// The nearest whole number of ticks.
pub fn ticks(seconds: impl Into<f64>) -> u32 {
    (seconds.into() * f64::from(TICKS_PER_SECOND) + 0.5) as u32
}

pub fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}

/// The unit vector of a heading in degrees.
pub fn direction(heading: f32) -> Vec2 {
    Vec2::from_angle(heading.to_radians())
}

/// The heading of a vector, in degrees from 0 to 360.
pub fn heading_of(vector: Vec2) -> f32 {
    turn_between(Vec2::X, vector).rem_euclid(360.0)
}

/// The degrees clockwise from one vector to another, the short way round.
pub(crate) fn turn_between(from: Vec2, to: Vec2) -> f32 {
    libm::atan2f(from.perp_dot(to), from.dot(to)).to_degrees()
}

/// All that a game is at one tick, and all that a replay stores of it. A new field here or in any of its parts needs
/// `#[serde(default, skip_serializing_if = ...)]`, since stored worlds lack it, and a line in `checksum.rs`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    pub tick: u32,
    pub field: Torus,
    pub players: Vec<Player>,
    pub board: Board,
    pub saucers: Vec<Saucer>,
    pub shots: Vec<Shot>,
    pub pickups: Vec<Pickup>,
    /// Whose turn it is, where players take turns.
    pub turn: u8,
    /// Ticks until the player's banner goes.
    pub banner: u32,
    /// Whether waves, saucers and pickups arrive.
    pub spawns: bool,
    pub game_over: bool,
    #[serde(default, skip_serializing_if = "Voyage::is_unused")]
    pub voyage: Voyage,
    #[serde(default, skip_serializing_if = "Swarm::is_unused")]
    pub swarm: Swarm,
    /// Only a challenge has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<Box<Goal>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub later: Vec<Later>,
    /// The board of the player who is waiting for a turn.
    resting_board: Option<Board>,
    random: Random,
}

/// What a tick works with and leaves behind. It is kept from tick to tick only so that none of it is allocated again.
pub struct Workspace {
    events: Vec<Event>,
    collisions: collision::Collisions,
    bars: Vec<voyage::PlacedBar>,
    /// The shots that each dart is near.
    shot_grid: grid::Grid,
}

impl Default for Workspace {
    fn default() -> Self {
        let mut shot_grid = grid::Grid::default();
        shot_grid.make_room();
        Self {
            events: Vec::with_capacity(1024),
            collisions: collision::Collisions::with_room(),
            bars: Vec::new(),
            shot_grid,
        }
    }
}

impl Workspace {
    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Turns the broad phase off, to check or time it against testing every pair.
    pub fn test_all_pairs(&mut self) {
        self.collisions.all_pairs = true;
    }
}

impl World {
    /// A field with the ships in their places and no rocks yet.
    pub fn empty(rules: &Rules, size: Vec2, players: usize, seed: u64) -> Self {
        let turns = rules.game.take_turns && players > 1 && !rules.has_flocks();
        let mut world = Self {
            tick: 0,
            field: Torus { size },
            players: (0..players).map(|_| Player::new(rules)).collect(),
            board: Board::new(rules),
            saucers: Vec::new(),
            shots: Vec::new(),
            pickups: Vec::new(),
            turn: 0,
            banner: 0,
            spawns: true,
            game_over: false,
            voyage: Voyage::default(),
            swarm: Swarm::default(),
            goal: None,
            later: Vec::new(),
            resting_board: turns.then(|| Board::new(rules)),
            random: Random::new(seed),
        };
        if rules.has_stages() {
            (world.voyage.centre, world.voyage.seed) = (world.field.centre(), seed);
        }
        if rules.escape() == Escape::Bomb {
            world.swarm.bombs[..players].fill(rules.bomb.first);
        }
        for player in 0..if turns { 1 } else { players } {
            world.launch_ship(player, world.start_position(rules, player));
        }
        world
    }

    /// A game as a player starts it: the banner, then the ship and the first wave together.
    pub fn new_game(rules: &Rules, size: Vec2, players: usize, seed: u64) -> Self {
        let mut world = Self::empty(rules, size, players, seed);
        world.banner = ticks(rules.game.banner);
        if world.banner == 0 || rules.has_stages() {
            world.start_wave(rules, 1);
            world.line_up_ships(rules);
        }
        if world.banner > 0 {
            for player in world.players.iter_mut().filter(|player| player.is_flying()) {
                player.presence = Presence::Entering { waited: 0 };
            }
        }
        world
    }

    /// Reserves what play will need, so that no tick has to allocate.
    pub fn make_room(&mut self, rules: &Rules) {
        for board in std::iter::once(&mut self.board).chain(&mut self.resting_board) {
            board.rocks.reserve(rules.rocks.slots as usize);
            board.explosions.reserve(256);
        }
        self.saucers.reserve(1);
        self.shots.reserve(self.players.len() * rules.gun.most as usize + 16);
        self.pickups.reserve(rules.pickups.most as usize);
        if rules.has_stages() {
            self.shots.reserve(Voyage::MOST_SHOTS);
            self.voyage.make_room();
        } else if rules.has_flocks() {
            self.swarm.make_room(rules);
            self.voyage.ore.reserve(Voyage::MOST_ORE);
        }
    }

    /// Advances the world by one tick.
    pub fn step<'a>(&mut self, rules: &Rules, commands: Commands, workspace: &'a mut Workspace) -> &'a [Event] {
        let Workspace { events, collisions, bars, shot_grid } = workspace;
        events.clear();
        self.banner = self.banner.saturating_sub(1);

        // Shots leave before anything moves, so their first tick is swept like any other.
        self.steer_ships(rules, commands, events);
        self.steer_saucers(rules, events);
        self.fire_gunners(rules, events);
        self.steer_voyage(rules, events);
        self.move_bodies();
        // Hits come before expiry, so a shot still counts on its last tick.
        self.resolve_hits(rules, collisions, events);
        self.settle_voyage(rules, bars, events);
        self.settle_swarm(rules, shot_grid, events);
        self.collect_pickups(rules, events);
        self.expire_shots();
        self.age_players(rules);
        self.bring_back_ships(rules, events);
        self.send_saucer_when_due(rules);
        self.bring_latecomers(rules, events);
        match rules.has_stages() {
            true => self.follow_stage(rules, events),
            false => self.start_wave_when_clear(rules, events),
        }

        self.tick = self.tick.saturating_add(1);
        self.end_game_when_over(rules, events);
        events
    }

    /// The ships on the field, with their players' numbers.
    pub fn ships(&self) -> impl Iterator<Item = (usize, &Ship)> + Clone {
        let players = self.players.iter().enumerate();
        players.filter(|(_, player)| player.is_flying()).map(|(index, player)| (index, &player.ship))
    }

    pub(crate) fn takes_turns(&self) -> bool {
        self.resting_board.is_some()
    }

    /// The wave that a player has reached.
    pub(crate) fn wave_of(&self, player: usize) -> u32 {
        self.resting_board.as_ref().filter(|_| player != usize::from(self.turn)).unwrap_or(&self.board).wave
    }

    /// Seconds left on the clock, if there is one.
    pub(crate) fn time_left(&self, rules: &Rules) -> Option<f64> {
        let limit = ticks(rules.game.time_limit);
        (limit > 0).then(|| seconds(limit.saturating_sub(self.tick)))
    }

    fn move_bodies(&mut self) {
        let field = self.field;
        for player in self.players.iter_mut().filter(|player| player.is_flying()) {
            player.ship.position = field.advance(player.ship.position, player.ship.velocity);
        }
        for rock in &mut self.board.rocks {
            rock.position = field.advance(rock.position, rock.velocity);
        }
        for shot in &mut self.shots {
            shot.position = field.advance(shot.position, shot.velocity);
        }
        for pickup in &mut self.pickups {
            pickup.position = field.advance(pickup.position, pickup.velocity);
        }
        for saucer in &mut self.saucers {
            saucer.position = field.advance(saucer.position, saucer.velocity);
        }
    }

    fn nearest_ship(&self, point: Vec2) -> Option<(usize, Ship)> {
        let distance = |ship: &Ship| self.field.distance(point, ship.position);
        let nearest = self.ships().min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        nearest.map(|(player, ship)| (player, *ship))
    }

    /// To the nearest one, the short way round.
    fn offset_to_ship(&self, point: Vec2) -> Option<Vec2> {
        self.nearest_ship(point).map(|(_, ship)| self.field.offset(point, ship.position))
    }

    fn a_person_has_ships(&self) -> bool {
        self.players.iter().any(|player| player.is_person() && player.lives > 0)
    }

    fn end_game_when_over(&mut self, rules: &Rules, events: &mut Vec<Event>) {
        if self.game_over {
            return;
        }
        // A last shot can still earn the ship that saves the game.
        let mut shooters = self.shots.iter().filter_map(|shot| shot.owner.player());
        let out_of_ships = !self.a_person_has_ships() && !shooters.any(|player| self.players[player].is_person());
        if self.follow_goal(rules, events) || out_of_ships || self.voyage.won || self.time_left(rules) == Some(0.0) {
            self.game_over = true;
            self.players.iter_mut().for_each(|player| player.presence = Presence::Waiting);
            self.shots.retain(|shot| shot.owner.player().is_none());
            events.push(Event::GameOver);
        }
    }
}
