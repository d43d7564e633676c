//! What effects are told of the game.

use bytemuck::{NoUninit, Pod, Zeroable};
use glam::Vec2;

use crate::{
    picture::{self, LONG_AGO, MOST_BLASTS, Picture},
    tube::Moment,
};

/// `TubeState` in authors.wgsl.
#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub(in crate::tube) struct State {
    ship: Vec2,
    velocity: Vec2,
    heading: f32,
    thrust: f32,
    score: f32,
    lives: f32,
    wave: f32,
    is_playing: f32,
    since_beat: f32,
    since_shot: f32,
    since_death: f32,
    elapsed: f32,
    marks_nan: f32,
    stroke_rows: f32,
    mouse: [f32; 4],
    blasts: [Blast; MOST_BLASTS],
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct Blast {
    uv: Vec2,
    age: f32,
    strength: f32,
    kind: u32,
    padding: [u32; 3],
}

impl State {
    pub(in crate::tube) fn new(
        picture: &Picture,
        screen_px: Vec2,
        moment: Moment,
        marks_nan: bool,
        stroke_rows: u32,
    ) -> Self {
        let (px_per_unit, corner_px) = picture::fit(picture.field, screen_px);
        let uv = |point: Vec2| (corner_px + point * px_per_unit) / screen_px;
        let game = picture.game.unwrap_or_default();
        let blast = |it: &picture::Blast| Blast {
            uv: uv(it.position),
            age: it.age,
            strength: it.strength,
            kind: it.kind as u32,
            padding: [0; 3],
        };
        let no_blast = Blast { age: LONG_AGO, ..Blast::default() };
        Self {
            ship: picture.game.map_or_default(|game| uv(game.ship)),
            velocity: game.velocity * px_per_unit / screen_px,
            heading: game.heading,
            thrust: game.is_thrusting.into(),
            score: game.score as f32,
            lives: game.lives as f32,
            wave: game.wave as f32,
            is_playing: game.is_playing.into(),
            since_beat: game.since_beat,
            since_shot: game.since_shot,
            since_death: game.since_death,
            elapsed: moment.elapsed,
            marks_nan: marks_nan.into(),
            stroke_rows: stroke_rows as f32,
            mouse: moment.mouse,
            blasts: std::array::from_fn(|index| game.blasts.get(index).map_or(no_blast, blast)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tube::shaders::tests::{layout_of, offsets};

    #[test]
    fn the_state_is_laid_out_as_the_shaders_declare_it() {
        let ours = offsets!(State:
            ship velocity heading thrust score lives wave is_playing since_beat since_shot since_death elapsed
            marks_nan stroke_rows mouse blasts
        );
        assert_eq!(layout_of("TubeState"), ours);
        assert_eq!(layout_of("TubeBlast"), offsets!(Blast: uv age strength kind));
    }
}
