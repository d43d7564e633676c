//! The title screen.

pub(super) mod cards;
mod high_scores;
mod idle_scores;
mod replays;
mod resuming;

use self::{high_scores::HighScores, idle_scores::IdleScores, replays::Replays, resuming::Intent};
use super::{challenges::Challenges, control_hints, give_up, prelude::*, settings::SettingsList};
use crate::{
    app::profile::{Modes, Players, Standing},
    input::Seat,
    rules::Mode,
    sound::Sound,
};

const LAYOUT: Layout = Layout { centred: true, middle: 160.0, ..Layout::list(225.0, 50.0, 122.0) };

pub(super) struct Title {
    /// A page to open over it at once.
    page: Option<Box<dyn Screen>>,
}

impl Title {
    pub(super) fn new(page: Option<Box<dyn Screen>>, shared: &mut Shared) -> Self {
        shared.ask_disk(DiskRequest::LoadScores);
        shared.ask_disk(DiskRequest::ListLeftGames);
        shared.left_games.is_being_listed = true;
        shared.input_state.last_input = shared.now;
        Self { page }
    }
}

impl Screen for Title {
    fn menu(&self, shared: &Shared) -> Option<Menu<'_>> {
        let players = match players(shared) {
            Players::One => "ONE PLAYER",
            Players::Two => "TWO PLAYERS",
            Players::WithAutopilot => "WITH AUTOPILOT",
        };
        let resume = left_game(shared).map(|standing| Row::button("CONTINUE", play).with_detail(standing));
        let rows_above = usize::from(resume.is_some());
        let rows = [
            Row::button(if resume.is_some() { "NEW GAME" } else { "PLAY" }, new_game),
            Row::choice("MODE", &shared.modes.chosen().title, move |shared, step| {
                step_mode(shared, step, rows_above + 1)
            }),
            Row::setting("PLAYERS", players, |shared, step| {
                if is_for_one(shared.modes.chosen()) {
                    return shared.tell("This is for one player.");
                }
                let all = [Players::One, Players::Two, Players::WithAutopilot];
                shared.settings.players = cycled(&all, &shared.settings.players, step);
            }),
            Row::button("HIGH SCORES", |shared| Outcome::open(HighScores::new(shared))),
            Row::button("REPLAYS", |shared| Outcome::open(Replays::new(shared))),
            Row::opens("SETTINGS", SettingsList),
            Row::button("QUIT", |_| Outcome::Quit),
        ];
        // Continue goes above the rest, so that no row moves from under the pointer as the mode changes.
        let layout = Layout {
            top: LAYOUT.top - LAYOUT.step * rows_above as f32,
            head: resume.is_some().then_some(LAYOUT.top - 1.5 * LAYOUT.step),
            middle: LAYOUT.middle - cards::margin(shared),
            ..LAYOUT
        };
        let menu = Menu::new(layout, resume.into_iter().chain(rows));
        Some(Menu { back: Some(|_| Outcome::Quit), sideways: Some(step_mode), ..menu })
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        let mode = shared.modes.chosen();
        page::centred(picture, 52.0, 52.0, ink::CHOSEN_TEXT.at(1.1), "HALATION");
        cards::draw(shared, picture);
        let together = players(shared) == Players::Two && !mode.rules.game.take_turns;
        control_hints::draw(Seat::for_play(together), mode.rules.escape(), shared, picture);
    }

    /// A press on a card chooses its mode, and one on the chosen card plays.
    fn point(&mut self, Pointer { place, phase, .. }: Pointer, shared: &mut Shared) -> Outcome {
        match cards::at(place, shared).filter(|_| phase == Phase::Down) {
            Some(index) if index == shared.modes.index() => {
                shared.play(Sound::MenuChoose);
                play(shared)
            }
            Some(index) => {
                shared.play(Sound::MenuMove);
                step_mode(shared, index as i32 - shared.modes.index() as i32, 0)
            }
            None => Outcome::Stay,
        }
    }

    fn come_to_top(&mut self, _: &mut Shared) -> Outcome {
        self.page.take().map_or(Outcome::Stay, Outcome::Open)
    }

    fn role(&self) -> Role {
        Role::Gallery
    }

    fn update(&mut self, shared: &mut Shared) -> Outcome {
        if IdleScores::is_due(shared) { Outcome::open(IdleScores) } else { Outcome::Stay }
    }

    fn take_answer(&mut self, answer: Answer, shared: &mut Shared) -> Outcome {
        match answer {
            // It said to press Enter, so Enter must play.
            Answer::Woken => Outcome::Select(0),
            Answer::GiveUp(Reason::NewGame) => resuming::begin(Intent::GiveUp, shared),
            _ => Outcome::Stay,
        }
    }
}

fn left_game(shared: &Shared) -> Option<Standing> {
    shared.left_games.standing(&shared.modes.chosen().id)
}

/// Results that are compared with a friend's are for one.
fn is_for_one(mode: &Mode) -> bool {
    Modes::is_challenges(mode) || Mode::daily_date(&mode.id).is_some()
}

fn players(shared: &Shared) -> Players {
    if is_for_one(shared.modes.chosen()) { Players::One } else { shared.settings.players }
}

/// What the first row does.
fn play(shared: &mut Shared) -> Outcome {
    if left_game(shared).is_some() { resuming::begin(Intent::Continue, shared) } else { new_game(shared) }
}

fn new_game(shared: &mut Shared) -> Outcome {
    if Modes::is_challenges(shared.modes.chosen()) {
        shared.settings.mode = shared.modes.chosen().id.clone();
        return Outcome::open(Challenges::new(shared));
    }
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
