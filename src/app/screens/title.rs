//! The title screen.

mod high_scores;
mod idle_scores;
mod resuming;

use std::any::Any;

use self::{high_scores::HighScores, idle_scores::IdleScores, resuming::Intent};
use super::{
    control_hints,
    give_up::{self, Reason},
    prelude::*,
    settings::SettingsList,
};
use crate::{
    app::profile::{Players, Standing},
    input::Seat,
};

const LAYOUT: Layout = Layout { top: 305.0, step: 44.0, half_width: 215.0, centred: true };

pub(super) struct Title;

impl Title {
    pub(super) fn new(shared: &mut Shared) -> Self {
        shared.ask_disk(DiskRequest::LoadScores);
        shared.ask_disk(DiskRequest::ListLeftGames);
        shared.left_games.is_being_listed = true;
        shared.input_state.last_input = shared.now;
        Self
    }
}

impl Screen for Title {
    fn menu(&self, shared: &Shared) -> Option<Menu<'_>> {
        let players = match shared.settings.players {
            Players::One => "ONE PLAYER",
            Players::Two => "TWO PLAYERS",
            Players::WithAutopilot => "WITH AUTOPILOT",
        };
        let resume = left_game(shared).map(|standing| {
            Row::button(format!("CONTINUE: {standing}"), |shared| resuming::begin(Intent::Continue, shared))
        });
        let rows_above = usize::from(resume.is_some());
        let rows = [
            Row::button(if resume.is_some() { "NEW GAME" } else { "PLAY" }, new_game),
            Row::choice("MODE", &shared.modes.chosen().title, move |shared, step| {
                step_mode(shared, step, rows_above + 1)
            }),
            Row::setting("PLAYERS", players, |shared, step| {
                let all = [Players::One, Players::Two, Players::WithAutopilot];
                shared.settings.players = cycled(&all, &shared.settings.players, step);
            }),
            Row::button("HIGH SCORES", |shared| Outcome::open(HighScores::new(shared))),
            Row::opens("SETTINGS", SettingsList),
            Row::button("QUIT", |_| Outcome::Quit),
        ];
        // Continue goes above the rest, so that no row moves from under the pointer as the mode changes.
        let layout = Layout { top: LAYOUT.top - LAYOUT.step * rows_above as f32, ..LAYOUT };
        let menu = Menu::new(layout, resume.into_iter().chain(rows));
        Some(Menu { back: Some(|_| Outcome::Quit), sideways: Some(step_mode), ..menu })
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        let mode = shared.modes.chosen();
        page::centred(picture, 125.0, 78.0, ink::CHOSEN_TEXT.at(1.1), "HALATION");
        page::note(picture, 205.0, mode.summary);
        let together = shared.settings.players == Players::Two && !mode.rules.game.take_turns;
        control_hints::draw(Seat::for_play(together), mode.rules.has_dash(), shared, picture);
    }

    fn update(&mut self, shared: &mut Shared) -> Outcome {
        if IdleScores::is_due(shared) { Outcome::open(IdleScores) } else { Outcome::Stay }
    }

    fn take_answer(&mut self, answer: Box<dyn Any>, shared: &mut Shared) -> Outcome {
        if answer.is::<IdleScores>() {
            // They said to press Enter, so Enter must play.
            return Outcome::Select(0);
        }
        match answer.downcast_ref() {
            Some(Reason::NewGame) => resuming::begin(Intent::GiveUp, shared),
            _ => Outcome::Stay,
        }
    }
}

fn left_game(shared: &Shared) -> Option<Standing> {
    shared.left_games.standing(&shared.modes.chosen().id)
}

fn new_game(shared: &mut Shared) -> Outcome {
    let question = left_game(shared).and_then(|standing| give_up::ask(Reason::NewGame, standing));
    question.unwrap_or_else(|| resuming::begin(Intent::GiveUp, shared))
}

fn step_mode(shared: &mut Shared, step: i32, selected: usize) -> Outcome {
    let had_continue = usize::from(left_game(shared).is_some());
    shared.modes.step(step);
    let has_continue = usize::from(left_game(shared).is_some());
    // From either row that plays, to the first; any other row stays the one it was.
    Outcome::Select(if selected <= had_continue { 0 } else { selected - had_continue + has_continue })
}
