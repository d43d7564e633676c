//! The autopilot's game behind the title screen, in whichever mode is chosen.

use glam::Vec2;

use super::{prelude::*, title::Title};
use crate::{
    sim::ticks,
    source::{Playback, Scenario},
};

/// Seconds.
const LENGTH: f64 = 120.0;

#[derive(Default)]
pub(crate) struct Attract {
    playback: Option<Playback>,
    time: f64,
}

impl Attract {
    pub(crate) fn show(_: &mut Shared) -> Outcome {
        Outcome::StartOver(Box::new(Self::default()))
    }

    fn needs_new_game(&self, shared: &Shared) -> bool {
        self.playback.as_ref().is_none_or(|playback| {
            let (world, rules) = (&playback.game.world, &playback.game.rules);
            let is_over = playback.tick() >= playback.end() || world.game_over;
            is_over || *rules != shared.modes.chosen().rules || world.field.size != self.field(shared)
        })
    }
}

impl Screen for Attract {
    fn come_to_top(&mut self, shared: &mut Shared) -> Outcome {
        Outcome::open(Title::new(shared))
    }
}

impl Backdrop for Attract {
    fn field(&self, shared: &Shared) -> Vec2 {
        shared.modes.chosen().rules.field_for(shared.aspect())
    }

    fn look(&self, shared: &Shared) -> Look {
        let showing = self.playback.as_ref().filter(|_| !self.needs_new_game(shared));
        shared.look_or(showing.map_or(shared.modes.chosen().rules.look(1), |playback| playback.game.look()))
    }

    fn advance(&mut self, elapsed: f64, _: Option<Role>, shared: &mut Shared) -> Outcome {
        if self.needs_new_game(shared) {
            let rules = shared.modes.chosen().rules.clone();
            let scenario = Scenario::demonstration(rules, shared.aspect(), shared.next_seed(), ticks(LENGTH));
            *self = Self { playback: Some(scenario.into()), time: 0.0 };
        }
        self.time += elapsed;
        self.playback.iter_mut().for_each(|playback| playback.seek(Playback::locate(self.time).0));
        Outcome::Stay
    }

    fn draw_field(&mut self, _: Option<Role>, shared: &Shared, picture: &mut Picture) {
        match &mut self.playback {
            Some(playback) => playback.game.draw_field(Playback::locate(self.time).1, shared.comfort(), picture),
            None => picture.clear(self.field(shared)),
        }
    }
}
