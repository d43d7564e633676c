//! The pause menu.

use crate::{
    app::{
        profile::Standing,
        screens::{Attract, Play, challenges::Challenges, control_hints, give_up, prelude::*, settings::SettingsList},
        session::Session,
    },
    input::{Action, Seat},
    rules::Escape,
    source::Challenge,
};

pub(super) struct Pause {
    standing: Standing,
    seats: &'static [Seat],
    escape: Escape,
    challenge: Option<Challenge>,
    /// What each ship carries, in words.
    builds: Vec<String>,
}

impl Pause {
    pub(super) fn new(session: &Session, challenge: Option<Challenge>) -> Self {
        let (world, rules) = (&session.game.world, &session.game.rules);
        let builds =
            world.voyage.builds[..world.players.len()].iter().map(|build| draw::build_in_words(build, rules)).collect();
        Self { builds, challenge, standing: session.standing(), seats: session.flight.seats(), escape: rules.escape() }
    }

    fn give_up(&self, reason: Reason) -> Outcome {
        give_up::ask(reason, self.standing.clone()).unwrap_or_else(|| Outcome::Answer(Answer::GiveUp(reason)))
    }
}

impl Screen for Pause {
    fn menu(&self, _: &Shared) -> Option<Menu<'_>> {
        let (restart, end) = match &self.challenge {
            Some(challenge) => (
                Row::button("RETRY", |shared| Play::attempt(challenge, shared)),
                Row::button("CHALLENGES", |shared| Challenges::return_from(&challenge.id, shared)),
            ),
            None => (
                Row::button("RESTART", |_| self.give_up(Reason::Restart)),
                Row::button("END GAME", |_| self.give_up(Reason::End)),
            ),
        };
        let rows = [
            Row::button("RESUME", go_back),
            restart,
            Row::opens("SETTINGS", SettingsList),
            end,
            Row::button("TITLE SCREEN", Attract::show),
            Row::button("QUIT", |_| Outcome::Quit),
        ];
        Some(Menu::new(SHORT_LAYOUT, rows))
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        page::heading(picture, 200.0, "PAUSED");
        for (player, build) in self.builds.iter().enumerate() {
            page::fitted(picture, 110.0 + 26.0 * player as f32, 12.0, ink::PLAYERS[player].at(0.4), build);
        }
        if self.challenge.is_none() {
            page::note(picture, 610.0, "If you leave, the title screen offers to continue.");
        }
        control_hints::draw(self.seats, self.escape, shared, picture);
    }

    /// What pauses also resumes, unless a menu needs it for moving.
    fn press(&mut self, control: &str, _: Option<char>, shared: &mut Shared) -> Option<Outcome> {
        let is_free = Nav::of(control).is_none() || control == "PadStart";
        (is_free && shared.settings.bindings.does_any(self.seats, &[Action::Pause], control)).then(|| go_back(shared))
    }
}
