//! The pause menu.

use crate::{
    app::{
        profile::Standing,
        screens::{
            Attract, control_hints,
            give_up::{self, Reason},
            prelude::*,
            settings::SettingsList,
        },
        session::Session,
    },
    input::{Action, Seat},
    sim::Build,
};

pub(super) struct Pause {
    standing: Standing,
    seats: &'static [Seat],
    has_dash: bool,
    /// What each ship carries, in words.
    builds: Vec<String>,
}

impl Pause {
    pub(super) fn new(session: &Session) -> Self {
        let (world, rules) = (&session.game.world, &session.game.rules);
        let in_words = |build: &Build| {
            let weapon = build.weapon.map(|row| rules.weapons.name(row).into());
            let upgrades = build.upgrades.iter().map(|&(row, rank)| format!("{} {rank}", rules.upgrades.name(row)));
            Vec::from_iter(weapon.into_iter().chain(upgrades)).join(", ").replace('_', " ").to_uppercase()
        };
        let builds = world.voyage.builds[..world.players.len()].iter().map(in_words).collect();
        Self {
            builds,
            standing: session.standing(),
            seats: session.flight.seats(),
            has_dash: session.game.rules.has_dash(),
        }
    }

    fn give_up(&self, reason: Reason) -> Outcome {
        give_up::ask(reason, self.standing.clone()).unwrap_or_else(|| Outcome::Answer(Box::new(reason)))
    }
}

impl Screen for Pause {
    fn menu(&self, _: &Shared) -> Option<Menu<'_>> {
        let rows = [
            Row::button("RESUME", go_back),
            Row::button("RESTART", |_| self.give_up(Reason::Restart)),
            Row::opens("SETTINGS", SettingsList),
            Row::button("END GAME", |_| self.give_up(Reason::End)),
            Row::button("TITLE SCREEN", Attract::show),
            Row::button("QUIT", |_| Outcome::Quit),
        ];
        Some(Menu::new(SHORT_LAYOUT, rows))
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        page::heading(picture, 200.0, "PAUSED");
        for (player, build) in self.builds.iter().enumerate() {
            let height = (page::SIZE.x / (build.len() + 4) as f32).min(12.0);
            page::centred(picture, 110.0 + 26.0 * player as f32, height, ink::PLAYERS[player].at(0.4), build);
        }
        page::note(picture, 595.0, "If you leave, the title screen offers to continue.");
        control_hints::draw(self.seats, self.has_dash, shared, picture);
    }

    /// What pauses also resumes, unless a menu needs it for moving.
    fn press(&mut self, control: &str, _: Option<char>, shared: &mut Shared) -> Option<Outcome> {
        let is_free = Nav::of(control).is_none() || control == "PadStart";
        (is_free && shared.settings.bindings.does_any(self.seats, &[Action::Pause], control)).then(|| go_back(shared))
    }
}
