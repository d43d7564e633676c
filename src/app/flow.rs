//! From the title to a game, through its end, and back.

use std::hash::{BuildHasher, RandomState};

use glam::Vec2;

use super::{App, Page, Request, Stage, Viewer, initials::Initials, session::Session};
use crate::{
    mode::Mode,
    playback::Playback,
    replay::{Header, Replay},
    scenario::Scenario,
    sim::{World, ticks},
    sound::Cue,
    store::{Players, Score},
};

/// Seconds.
const DEMONSTRATION_LENGTH: f64 = 120.0;
/// From the end of a game until its menu, so that no one taps through it by accident.
const MOURNING: f64 = 2.0;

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
                session.advance(elapsed, &self.settings, &mut self.requests);
                let world = &session.game.world;
                match session.ended {
                    None if world.game_over => self.end_game(),
                    Some(end) if self.pages.is_empty() && world.tick - end >= ticks(MOURNING) => self.show_results(),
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
        self.modes[self.mode].rules.field_for(self.aspect())
    }

    pub(super) fn restart_attract(&mut self) {
        self.stage = demonstration(&self.modes[self.mode], self.aspect(), self.next_seed());
    }

    pub(super) fn show_title(&mut self) {
        self.leave_game();
        self.reload_scores();
        self.can_continue = self.replays.unfinished().next().is_some();
        self.restart_attract();
        self.pages.clear();
        self.open(Page::Title);
        self.last_input = self.now;
    }

    /// What is on the title screen's menu.
    pub(super) fn start_game(&mut self) {
        let mode = self.modes[self.mode].clone();
        let players = if self.settings.players == Players::One { 1 } else { 2 };
        let autopilot_partner = self.settings.players == Players::WithAutopilot;
        self.settings.mode = mode.id.clone();
        self.apply_settings();
        self.launch(Header { mode: mode.id, seed: 0, rules: mode.rules, autopilot_partner }, players);
    }

    /// The same rules and players again. The game in hand is given up.
    pub(super) fn restart_game(&mut self) {
        if let Stage::Play(session) = &mut self.stage {
            self.notices.report_unsaved(session.stop_recording(false));
            let (header, players) = (session.header.clone(), session.game.world.players.len());
            self.launch(header, players);
        }
    }

    pub(super) fn continue_game(&mut self) {
        let claim = self.replays.unfinished().next();
        match claim.map(|claim| Session::resume(claim, self.device)) {
            Some(Ok(session)) => {
                self.mode = self.modes.iter().position(|mode| mode.id == session.header.mode).unwrap_or(self.mode);
                self.stage = Stage::Play(session.into());
                self.pages.clear();
                return self.pause();
            }
            Some(Err(error)) => self.warn(format!("cannot continue: {error:#}")),
            None => self.tell("Another copy of Halation has taken up that game."),
        }
        self.show_title();
    }

    pub(super) fn pause(&mut self) {
        if self.is_playing() {
            self.open(Page::Pause);
        }
        if let Stage::Play(session) = &mut self.stage {
            session.flight.release_all();
            session.save();
        }
        self.requests.push(Request::Sound(Cue::Hush));
        self.last_change = self.now;
    }

    /// An unfinished game stays on disk, to be continued.
    pub(super) fn leave_game(&mut self) {
        if let Stage::Play(session) = &mut self.stage {
            self.notices.report_unsaved(session.stop_recording(true));
            self.requests.push(Request::Sound(Cue::Hush));
        }
    }

    pub(super) fn watch(&mut self, name: &str) {
        match self.replays.find(name).map(|path| Replay::load(&path)) {
            Some(Ok(replay)) => {
                let stage = std::mem::replace(&mut self.stage, Stage::Watch(Viewer::new(replay).into()));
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

    /// Every table is shown after this, so no table has a score that is still on its way to the disk.
    /// Returns whether the files could be read.
    pub(super) fn reload_scores(&mut self) -> bool {
        self.notices.report_unsaved(self.score_saver.wait());
        let Err(error) = self.scores.reload() else { return true };
        self.warn(format!("{error:#}\nIt is kept as it is; new scores go to a second file beside it."));
        false
    }

    fn keep_score(&mut self, score: Score) {
        self.scores.enter(score.clone());
        self.score_saver.save(score);
    }

    fn launch(&mut self, header: Header, players: usize) {
        let header = Header { seed: self.next_seed(), ..header };
        let world = World::new_game(&header.rules, header.rules.field_for(self.aspect()), players, header.seed);
        let mut session = Session::new(header, world, self.device);
        self.notices.report_unsaved(session.record(&self.replays));
        self.stage = Stage::Play(session.into());
        self.pages.clear();
        self.navigator.stop_repeating();
        self.prune_replays();
    }

    /// Scores are saved at once, under the last initials used; new initials only rename them.
    fn end_game(&mut self) {
        self.reload_scores();
        let Stage::Play(session) = &mut self.stage else { return };
        self.notices.report_unsaved(session.stop_recording(false));
        session.ended = Some(session.game.world.tick);
        for score in session.scores(&self.settings.initials) {
            if self.scores.qualifies(&score.mode, score.score) {
                self.keep_score(score);
            }
        }
        // After a whole new game, an older unfinished one is no longer what the player means by Continue.
        self.replays.unfinished().for_each(|claim| claim.close());
    }

    fn show_results(&mut self) {
        self.prune_replays();
        let Stage::Play(session) = &self.stage else { return };
        let two_people = session.people() > 1;
        let table = self.scores.table(&session.header.mode);
        let mut entries: Vec<_> = (1..).zip(table).filter(|(_, score)| score.replay == session.name).collect();
        // The page that is opened last is answered first.
        entries.sort_by_key(|(_, score)| std::cmp::Reverse(score.player));
        let pages: Vec<_> = entries
            .into_iter()
            .map(|(rank, score)| Initials::new(score.clone(), rank, two_people, self.device))
            .collect();
        self.open(Page::Results);
        pages.into_iter().for_each(|initials| self.open(Page::Initials(initials.into())));
        self.guard_against_mashing();
    }

    fn prune_replays(&mut self) {
        // With the scores unreadable, there is no telling which replays they need.
        if self.reload_scores() {
            self.replays.prune(|name| self.scores.is_on_a_table(name));
        }
    }

    fn aspect(&self) -> f32 {
        self.machine.screen.x / self.machine.screen.y
    }

    fn next_seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32)
    }
}
