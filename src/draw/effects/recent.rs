//! Remembers when things last happened, to tell a picture the state of its game.

use glam::Vec2;
use tinyvec::ArrayVec;

use crate::{
    draw::Scene,
    picture::{Blast, GameState, Kind, LONG_AGO, MOST_BLASTS},
    sim::{Event, seconds},
};

/// Each moment is a tick.
#[derive(Default)]
pub(super) struct Recent {
    beat: Option<u32>,
    shot: Option<u32>,
    death: Option<u32>,
    /// The latest comes first.
    blasts: ArrayVec<[(Blast, u32); MOST_BLASTS]>,
}

impl Recent {
    pub(super) fn observe(&mut self, tick: u32, events: &[Event], is_on_beat: bool) {
        self.beat = is_on_beat.then_some(tick).or(self.beat);
        for event in events {
            match event {
                Event::ShotLeft { .. } => self.shot = Some(tick),
                Event::ShipDestroyed { .. } => self.death = Some(tick),
                _ => {}
            }
        }
    }

    pub(super) fn note_blast(&mut self, tick: u32, event: &Event, position: Vec2, strength: f32) {
        let kind = match event {
            Event::RockBroke(_) | Event::RockCut { .. } => Kind::Rock,
            Event::ShipDestroyed { .. } => Kind::Ship,
            Event::Blasted { .. } | Event::Bombed { .. } => Kind::Shot,
            _ => Kind::Enemy,
        };
        self.blasts.truncate(MOST_BLASTS - 1);
        self.blasts.insert(0, (Blast { position, age: 0.0, strength, kind }, tick));
    }

    /// Of two players, it tells of the one whose turn it is, or else of the first who has ships left.
    pub(super) fn state(&self, scene: Scene) -> GameState {
        let world = scene.world;
        let age = |tick: u32| (scene.time() - seconds(tick)).max(0.0) as f32;
        let in_turn = &world.players[usize::from(world.turn)];
        let player = [in_turn].into_iter().chain(&world.players).find(|it| it.lives > 0).unwrap_or(in_turn);
        let velocity = if player.is_flying() { player.ship.velocity } else { Vec2::ZERO };
        GameState {
            ship: world.field.wrap(scene.earlier(player.ship.position, velocity)),
            velocity,
            heading: player.ship.heading.to_radians(),
            is_thrusting: player.is_flying() && player.ship.thrusting,
            score: player.score,
            lives: player.lives,
            wave: world.board.wave,
            is_playing: !world.game_over,
            since_beat: self.beat.map_or(LONG_AGO, age),
            since_shot: self.shot.map_or(LONG_AGO, age),
            since_death: self.death.map_or(LONG_AGO, age),
            blasts: self.blasts.iter().map(|&(blast, tick)| Blast { age: age(tick), ..blast }).collect(),
        }
    }
}
