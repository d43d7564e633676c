//! From the title to a game, through its end, and back.

use std::hash::{BuildHasher, RandomState};

use glam::Vec2;

use super::{App, Page, Request, Stage, Viewer, initials::Initials, session::Session};
use crate::{
    mode::Mode,
    playback::Playback,
    replay::Header,
    scenario::Scenario,
    sim::{World, ticks},
    sound::Cue,
    store::{Note, Players, Replays, Score},
};

/// Seconds.
const DEMONSTRATION_LENGTH: f64 = 120.0;
/// From the end of a game until its menu, so that no one taps through it by accident.
const MOURNING: f64 = 2.0;
/// The menu also waits for the score to be saved, but no longer than this.
const LONGEST_MOURNING: f64 = 5.0;

pub(super) fn demonstration(mode: &Mode, aspect: f32, seed: u64) -> Stage {
    let scenario = Scenario::demonstration(mode.rules.clone(), aspect, seed, ticks(DEMONSTRATION_LENGTH));
    Stage::Attract(Box::new(scenario.into()), 0.0)
}

impl App {
    /// Returns the seconds that passed for the phosphor.
    pub(super) fn advance_stage(&mut self, elapsed: f64) -> f64 {
        let is_playing = self.is_playing() && self.quit_at.is_none();
        match &mut self.stage {
            Stage::Attract(playback, time) => {
                *time += elapsed;
                playback.seek(Playback::locate(*time).0);
                if playback.tick() >= playback.end() || playback.game.world.game_over {
                    self.restart_attract();
                }
            }
            Stage::Play(session) if is_playing || session.game.world.game_over => {
                session.advance(elapsed, &self.settings, &mut self.saves, &mut self.requests);
                let (world, wait) =
                    (&session.game.world, if self.saves.scores.is_busy() { LONGEST_MOURNING } else { MOURNING });
                match session.ended {
                    None if world.game_over => self.end_game(),
                    Some(end) if self.pages.is_empty() && world.tick - end >= ticks(wait) => self.show_results(),
                    _ => {}
                }
            }
            Stage::Play(_) => {}
            Stage::Watch(viewer) => {
                viewer.advance(elapsed, &mut self.requests);
                if let Some(problem) = viewer.take_problem() {
                    self.warn(problem);
                }
            }
            Stage::Studio(studio) => return studio.advance(elapsed),
        }
        elapsed
    }

    pub(super) fn attract_field(&self) -> Vec2 {
        self.modes.chosen().rules.field_for(self.aspect())
    }

    pub(super) fn restart_attract(&mut self) {
        let attract = demonstration(self.modes.chosen(), self.aspect(), self.next_seed());
        let before = std::mem::replace(&mut self.stage, attract);
        self.keep_if_unsaved(before);
    }

    pub(super) fn show_title(&mut self) {
        self.leave_game();
        self.reload_scores();
        self.find_left_games();
        self.restart_attract();
        self.pages.clear();
        self.open(Page::Title);
        self.last_input = self.now;
    }

    /// What is on the title screen's menu.
    pub(super) fn start_game(&mut self) {
        let players = if self.settings.players == Players::One { 1 } else { 2 };
        let autopilot_partner = self.settings.players == Players::WithAutopilot;
        self.remember_mode();
        self.launch(Header::new(self.modes.chosen(), 0, autopilot_partner), players);
    }

    /// The same rules and players as the game that has just ended.
    pub(super) fn play_again(&mut self) {
        if let Stage::Play(session) = &self.stage {
            self.launch(session.header.clone(), session.game.world.players.len());
        }
    }

    pub(super) fn remember_mode(&mut self) {
        self.settings.mode = self.modes.chosen().id.clone();
        self.apply_settings();
    }

    pub(super) fn pause(&mut self) {
        if self.is_playing() {
            self.open(Page::Pause);
        }
        if let Stage::Play(session) = &mut self.stage {
            session.flight.release_controls();
            session.save(&mut self.saves);
        }
        self.requests.push(Request::Sound(Cue::Hush));
        self.last_change = self.now;
    }

    pub(super) fn watch(&mut self, name: &str) {
        self.saves.wait_for_games();
        match self.replays.find(name).map(|path| Viewer::open(&path)) {
            Some(Ok(viewer)) => {
                let stage = std::mem::replace(&mut self.stage, Stage::Watch(viewer.into()));
                self.under_viewer = Some((stage, std::mem::take(&mut self.pages)));
            }
            Some(Err(error)) => self.tell(format!("{error:#}")),
            None => self.tell("That game's replay is not there."),
        }
    }

    pub(super) fn stop_watching(&mut self) {
        self.requests.push(Request::Sound(Cue::Hush));
        match self.under_viewer.take() {
            Some(under) => (self.stage, self.pages) = under,
            None => self.quit(),
        }
    }

    pub(super) fn finish_initials(&mut self, initials: Initials) {
        if initials.score.player == 1 {
            self.settings.initials = initials.score.initials.clone();
            self.apply_settings();
        }
        self.keep_score(initials.score);
    }

    pub(super) fn reload_scores(&mut self) {
        if let Err(error) = self.scores.reload() {
            self.warn(format!("{error:#}\nIt is kept as it is; new scores go to a second file beside it."));
        }
        if let Some(doubt) = self.scores.doubt.take() {
            self.warn(doubt);
        }
    }

    /// Scores are saved at once, under the last initials used; new initials only rename them.
    /// This is a frame of play, so it leaves the disk to the savers.
    pub(super) fn end_game(&mut self) {
        let Stage::Play(session) = &mut self.stage else { return };
        session.save(&mut self.saves);
        session.ended = Some(session.game.world.tick);
        let (name, mut has_scores) = (session.name.clone(), false);
        for score in session.scores(&self.settings.initials) {
            // A game that was found over may have saved its score just before a crash.
            let is_known = self.scores.all().iter().any(|known| known.is(&score) && known.score >= score.score);
            if !is_known && self.scores.qualifies(&score.mode, score.score) {
                has_scores = true;
                self.keep_score(score);
            }
        }
        self.saves.end_game(&name, has_scores);
    }

    /// The entries that the game in hand has on its table, with their ranks.
    pub(super) fn places(&self) -> Vec<(usize, Score)> {
        let Stage::Play(session) = &self.stage else { return Vec::new() };
        let table = self.scores.table(&session.header.mode).into_iter().cloned();
        (1..).zip(table).filter(|(_, score)| score.replay == session.name).collect()
    }

    fn keep_score(&mut self, score: Score) {
        self.scores.enter(score.clone());
        self.saves.scores.save(score);
    }

    fn launch(&mut self, header: Header, players: usize) {
        let (name, header) = (Replays::new_name(), Header { seed: self.next_seed(), ..header });
        let world = World::new_game(&header.rules, header.rules.field_for(self.aspect()), players, header.seed);
        self.saves.note(&name, Note::Begin((header.clone(), world.clone()).into()));
        self.stage = Stage::Play(Session::new(name, header, world, self.device).into());
        self.pages.clear();
        self.navigator.stop_repeating();
    }

    fn show_results(&mut self) {
        let Stage::Play(session) = &self.stage else { return };
        let (two_people, mut places) = (session.people() > 1, self.places());
        // The page that is opened last is answered first.
        places.sort_by_key(|(_, score)| std::cmp::Reverse(score.player));
        self.open(Page::Results);
        for (rank, score) in places {
            self.open(Page::Initials(Initials::new(score, rank, two_people, self.device).into()));
        }
        self.guard_against_mashing();
    }

    fn aspect(&self) -> f32 {
        self.machine.screen.x / self.machine.screen.y
    }

    fn next_seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32)
    }
}
