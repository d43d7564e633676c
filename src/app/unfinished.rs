//! Games that are not over: leaving one, continuing it, and giving it up.

use std::fmt::{self, Display};

use anyhow::Result;

use super::{App, Page, Request, Stage, session::Session};
use crate::{
    replay::Header,
    sim::World,
    sound::Cue,
    store::{Note, Unfinished},
};

/// What a game is given up for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    Restart,
    /// On the title screen, over the mode's unfinished game.
    NewGame,
    End,
}

/// How far the people in a game have come.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub scores: Vec<u64>,
    pub wave: u32,
}

/// A game that the title screen can offer.
pub(super) struct LeftGame {
    name: String,
    mode: String,
    pub standing: Standing,
    /// The game itself, if the disk could not take it.
    session: Option<Box<Session>>,
}

impl Standing {
    pub fn of(header: &Header, world: &World) -> Self {
        let people = if header.autopilot_partner { 1 } else { world.players.len() };
        let wave = (0..people).map(|player| world.wave_of(player)).fold(1, u32::max);
        Self { scores: world.players[..people].iter().map(|player| player.score).collect(), wave }
    }

    pub fn best(&self) -> u64 {
        self.scores.iter().copied().max().unwrap_or(0)
    }
}

impl Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let scores: Vec<_> = self.scores.iter().map(u64::to_string).collect();
        write!(f, "SCORE {}, WAVE {}", scores.join(" AND "), self.wave)
    }
}

impl App {
    /// The chosen mode's.
    pub(super) fn left_game(&self) -> Option<&LeftGame> {
        self.left_game_index().map(|index| &self.left_games[index])
    }

    pub(super) fn find_left_games(&mut self) {
        self.left_games.retain(|game| game.session.is_some());
        for found in self.replays.unfinished() {
            match found {
                Ok(Unfinished { name, header, world }) => {
                    let standing = Standing::of(&header, &world);
                    // Someone who tries out edits to a rule file leaves many a game with nothing in it.
                    if standing.best() > 0 || header.mode == self.settings.mode {
                        self.modes.add_from_game(&header);
                    }
                    self.left_games.push(LeftGame { name, mode: header.mode, standing, session: None });
                }
                Err(error) => self.warn_of_unusable_game(&error),
            }
        }
    }

    /// Puts an unfinished game on disk, to be continued.
    pub(super) fn leave_game(&mut self) {
        let Stage::Play(session) = &mut self.stage else { return };
        self.requests.push(Request::Sound(Cue::Hush));
        session.save(&mut self.saves);
        if session.is_in_hand() && self.saves.wait_for_games() {
            session.is_left = true;
            self.saves.note(&session.name, Note::Leave);
            self.saves.wait_for_games();
        }
    }

    /// Keeps a game that [`Self::leave_game`] could not put on disk. Its recording goes on trying.
    pub(super) fn keep_if_unsaved(&mut self, stage: Stage) {
        if let Stage::Play(session) = stage
            && session.is_in_hand()
        {
            let (name, mode, standing) = (session.name.clone(), session.header.mode.clone(), session.standing());
            self.left_games.insert(0, LeftGame { name, mode, standing, session: Some(session) });
        }
    }

    pub(super) fn continue_game(&mut self) {
        if self.take_up_left_game() {
            self.remember_mode();
            self.pages.clear();
            self.pause();
        }
    }

    /// Asks first, if there is a score to lose.
    pub(super) fn ask_to_give_up(&mut self, reason: Reason) {
        let standing = match &self.stage {
            Stage::Play(session) => Some(session.standing()),
            _ => self.left_game().map(|game| game.standing.clone()),
        };
        match standing.filter(|standing| standing.best() > 0) {
            Some(standing) => self.open(Page::GiveUp(reason, standing)),
            None => self.give_up(reason),
        }
    }

    pub(super) fn give_up(&mut self, reason: Reason) {
        if reason == Reason::NewGame {
            self.take_up_left_game();
        }
        if let Stage::Play(session) = &mut self.stage {
            session.give_up(&mut self.saves);
            self.end_game();
        }
        match reason {
            Reason::End => self.pages.clear(),
            Reason::Restart => {
                self.tell_places();
                self.play_again();
            }
            Reason::NewGame => {
                self.tell_places();
                self.start_game();
            }
        }
    }

    /// Puts the chosen mode's unfinished game on the stage. Returns whether there was one that could be loaded.
    fn take_up_left_game(&mut self) -> bool {
        let Some(game) = self.left_game_index().map(|index| self.left_games.remove(index)) else { return false };
        match game.session.map_or_else(|| self.load_game(game.name), Ok) {
            Ok(session) => self.stage = Stage::Play(session),
            Err(error) => self.warn_of_unusable_game(&error),
        }
        matches!(self.stage, Stage::Play(_))
    }

    fn left_game_index(&self) -> Option<usize> {
        self.left_games.iter().position(|game| game.mode == self.modes.chosen().id)
    }

    fn load_game(&mut self, name: String) -> Result<Box<Session>> {
        let resumed = self.replays.resume(&name)?;
        let mut session = Session::new(name, resumed.header.clone(), resumed.world.clone(), self.device);
        session.assisted |= resumed.is_assisted;
        if let Some(problem) = &resumed.problem {
            self.warn(format!("{problem:#}\nIt is kept as it is, and the game goes on in a new file."));
        }
        self.saves.note(&session.name, Note::Resume(resumed.into()));
        Ok(session.into())
    }

    fn warn_of_unusable_game(&mut self, error: &anyhow::Error) {
        self.warn(format!("cannot continue: {error:#}\nThe unfinished game is kept as it is."));
    }

    /// No page of results follows a game that is given up for another.
    fn tell_places(&mut self) {
        for (rank, score) in self.places() {
            self.tell(format!("{} is number {rank} in High Scores.", score.score));
        }
    }
}
