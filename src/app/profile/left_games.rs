//! Games that are not over, which the title screen offers to continue.

use std::fmt::{self, Display};

use crate::{app::SavedGame, sim::World, source::replay::Header};

/// Newest first.
#[derive(Default)]
pub(crate) struct LeftGames {
    games: Vec<LeftGame>,
    /// Whether the disk has been asked which there are, and has yet to say.
    pub is_being_listed: bool,
}

pub(crate) struct LeftGame {
    pub game: SavedGame,
    /// If not, this is the only whole copy, and its recording goes on trying.
    pub is_on_disk: bool,
}

/// How far the people in a game have come.
#[derive(Clone)]
pub(crate) struct Standing {
    /// Its table.
    pub mode: String,
    pub scores: Vec<u64>,
    wave: u32,
    wave_word: &'static str,
}

impl LeftGames {
    pub(crate) fn standing(&self, mode: &str) -> Option<Standing> {
        let SavedGame { header, world, .. } = &self.games[self.position(mode)?].game;
        Some(Standing::of(header, world))
    }

    pub(crate) fn take(&mut self, mode: &str) -> Option<LeftGame> {
        self.position(mode).map(|index| self.games.remove(index))
    }

    /// Keeps a game until the disk says that it has it.
    pub(crate) fn hold(&mut self, game: SavedGame) {
        self.games.insert(0, LeftGame { game, is_on_disk: false });
    }

    pub(crate) fn forget(&mut self, name: &str) {
        self.games.retain(|left| left.game.name != name);
    }

    pub(crate) fn refresh_from(&mut self, on_disk: Vec<SavedGame>) {
        self.games.retain(|left| !left.is_on_disk);
        self.games.extend(on_disk.into_iter().map(|game| LeftGame { game, is_on_disk: true }));
        self.is_being_listed = false;
    }

    fn position(&self, mode: &str) -> Option<usize> {
        self.games.iter().position(|left| left.game.header.mode == mode)
    }
}

impl Standing {
    pub(crate) fn of(header: &Header, world: &World) -> Self {
        let people = if header.autopilot_partner { 1 } else { world.players.len() };
        let wave = (0..people).map(|player| world.wave_of(player)).fold(1, u32::max);
        Self {
            scores: world.players[..people].iter().map(|player| player.score).collect(),
            mode: header.mode.clone(),
            wave,
            wave_word: header.rules.wave_word(),
        }
    }

    pub(crate) fn best(&self) -> u64 {
        self.scores.iter().copied().max().unwrap_or(0)
    }
}

impl Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let scores: Vec<_> = self.scores.iter().map(u64::to_string).collect();
        write!(f, "SCORE {}, {} {}", scores.join(" AND "), self.wave_word, self.wave)
    }
}
