//! The wait while the disk takes up the chosen mode's unfinished game.

use crate::{
    app::{
        SavedGame,
        profile::Players,
        screens::{
            play::{Play, again::Again},
            prelude::*,
        },
    },
    source::replay::Header,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Intent {
    Continue,
    /// To enter its score, before a new game starts.
    GiveUp,
}

struct Resuming(Intent);

pub(super) fn begin(intent: Intent, shared: &mut Shared) -> Outcome {
    if shared.left_games.is_being_listed {
        return Outcome::Stay;
    }
    match shared.left_games.take(&shared.modes.chosen().id) {
        Some(left) if left.is_on_disk => {
            shared.ask_disk(DiskRequest::ResumeGame(left.game.name));
            Outcome::open(Resuming(intent))
        }
        left => finish(intent, left.map(|left| left.game), shared).unwrap_or(Outcome::Stay),
    }
}

impl Screen for Resuming {
    fn hear(&mut self, news: &News, shared: &mut Shared) -> Outcome {
        let News::GameResumed(game) = news else { return Outcome::Stay };
        finish(self.0, game.as_deref().cloned(), shared).unwrap_or(Outcome::Close)
    }
}

/// Nothing, if there is no game to go on to.
fn finish(intent: Intent, game: Option<SavedGame>, shared: &mut Shared) -> Option<Outcome> {
    let left = game.map(|game| Play::resume(game, shared));
    shared.settings.mode = shared.modes.chosen().id.clone();
    if intent == Intent::Continue {
        return Some(Outcome::StartOver(Box::new(left?)));
    }
    left.into_iter().for_each(|mut play| play.give_up_for_another(shared));
    let players = super::players(shared);
    let header = Header::new(shared.modes.chosen(), 0, players == Players::WithAutopilot);
    Some(Again::Game(header.into(), if players == Players::One { 1 } else { 2 }).play(shared))
}
