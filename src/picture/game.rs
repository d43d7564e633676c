//! What a picture says of the game behind it, for effects to answer.

use glam::Vec2;
use tinyvec::ArrayVec;

use super::Kind;

pub const MOST_BLASTS: usize = 8;
/// The age, in seconds, of something that has not happened.
pub const LONG_AGO: f32 = 1e4;

/// Places are in field units, and ages in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameState {
    /// Where the ship is, or last was.
    pub ship: Vec2,
    pub velocity: Vec2,
    /// Radians clockwise from the right.
    pub heading: f32,
    pub is_thrusting: bool,
    pub score: u64,
    pub lives: u32,
    pub wave: u32,
    pub is_playing: bool,
    pub since_beat: f32,
    pub since_shot: f32,
    pub since_death: f32,
    /// The latest comes first.
    pub blasts: ArrayVec<[Blast; MOST_BLASTS]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Blast {
    pub position: Vec2,
    pub age: f32,
    /// 1 for a large rock.
    pub strength: f32,
    /// What exploded.
    pub kind: Kind,
}

impl Default for GameState {
    fn default() -> Self {
        Self {
            ship: Vec2::ZERO,
            velocity: Vec2::ZERO,
            heading: 0.0,
            is_thrusting: false,
            score: 0,
            lives: 0,
            wave: 0,
            is_playing: false,
            since_beat: LONG_AGO,
            since_shot: LONG_AGO,
            since_death: LONG_AGO,
            blasts: ArrayVec::new(),
        }
    }
}

impl GameState {
    pub(super) fn shift(&mut self, by: Vec2) {
        self.ship += by;
        self.blasts.iter_mut().for_each(|blast| blast.position += by);
    }
}
