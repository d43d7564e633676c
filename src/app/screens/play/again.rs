//! What the pages round a game need in order to play it again, and to make a clip of its end.

use super::Play;
use crate::{
    app::{
        screens::{Attract, prelude::*, saving_clip},
        session::Session,
    },
    rules::Mode,
    sim::seconds,
    source::{
        Challenge,
        replay::{Header, Replay},
    },
};

/// The key and the pad's button that play again.
pub(super) const CONTROLS: [&str; 2] = ["KeyR", "PadLeftBumper"];
/// Seconds by which a clip runs on past the end of the game, so that the last explosion is in it.
const AFTERMATH: f64 = 1.5;

#[derive(Clone)]
pub(in crate::app::screens) enum Again {
    /// With the number of players.
    Game(Box<Header>, usize),
    Challenge(Challenge),
}

impl Again {
    pub(in crate::app::screens) fn play(&self, shared: &mut Shared) -> Outcome {
        match self {
            // Only today's run can be begun, and if one of those is waiting, the title screen offers it.
            Self::Game(like, _) if Mode::daily_date(&like.mode).is_some() => {
                let today = shared.modes.daily().clone();
                shared.modes.choose(&today);
                match shared.left_games.standing(&today.id) {
                    Some(_) => Attract::show(shared),
                    None => Outcome::StartOver(Box::new(Play::new(&Header::new(&today, 0, false), 1, shared))),
                }
            }
            Self::Game(like, players) => Outcome::StartOver(Box::new(Play::new(like, *players, shared))),
            Self::Challenge(challenge) => Play::attempt(challenge, shared),
        }
    }
}

/// A game that is over.
pub(super) struct Ending {
    pub again: Again,
    /// All of a challenge, and the last seconds of any other game.
    pub replay: Option<Replay>,
    look: String,
}

impl Ending {
    pub(super) fn new(again: Again, session: &Session) -> Self {
        Self { again, replay: session.footage.to_replay(&session.header).ok(), look: session.game.look().into() }
    }

    pub(super) fn save_clip(&self, shared: &mut Shared) -> Outcome {
        let Some(replay) = self.replay.clone() else { return Outcome::Stay };
        let end = seconds(replay.end()) + AFTERMATH;
        saving_clip::begin(
            Box::new(crate::source::Playback::from(replay)),
            (end - saving_clip::USUAL_LENGTH).max(0.0)..end,
            &self.look,
            shared,
        )
    }

    /// The two keys of a page of results.
    pub(super) fn press(&self, control: &str, shared: &mut Shared) -> Option<Outcome> {
        let again = CONTROLS.contains(&control).then(|| self.again.play(shared));
        again.or_else(|| saving_clip::CONTROLS.contains(&control).then(|| self.save_clip(shared)))
    }

    pub(super) fn draw_keys(&self, shared: &Shared, picture: &mut Picture) {
        if let Some((again, clip)) = shared.name_of(CONTROLS).zip(shared.name_of(saving_clip::CONTROLS)) {
            page::note(picture, 735.0, format_args!("{again} plays again.  {clip} saves the last ten seconds."));
        }
    }
}
