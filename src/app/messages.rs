//! All that passes between the app and the shells round it, apart from a player's inputs and the picture.

use glam::Vec2;

use super::{Score, Scores, Settings};
use crate::{
    picture::Picture,
    sim::World,
    sound::Cue,
    source::replay::{Header, Replay, Stretch},
    tube::{PassTimes, Style},
};

#[derive(Clone, Debug, PartialEq)]
pub enum DeviceRequest {
    Sound(Cue),
    Rumble { pad: usize, strength: f32, seconds: f32 },
    Screenshot(Box<Picture>),
}

/// Any save that fails is answered by [`News::NotSaved`]. Games go by name.
pub enum DiskRequest {
    SaveSettings(Box<Settings>),
    /// Answered by [`News::ScoresTried`].
    SaveScore(Score),
    /// The values that differ from the defaults. Answered by [`News::LookSaved`].
    SaveLook(String),

    BeginGame(Box<SavedGame>),
    AddToGame(String, Box<Stretch>),
    /// It comes after the game's scores, if it has any.
    EndGame {
        name: String,
        has_scores: bool,
    },
    /// Answered by [`News::GameLeft`], if all of it is on disk.
    LeaveGame(String),
    /// Answered by [`News::GameResumed`].
    ResumeGame(String),
    /// Answered by [`News::LeftGames`].
    ListLeftGames,

    /// Answered by [`News::Scores`].
    LoadScores,
    /// Answered by [`News::SavedLooks`].
    ListLooks,
    /// Answered by [`News::StyleChosen`], and by [`News::StyleReloaded`] whenever its files change.
    UseLook(LookChoice),

    /// Answered by [`News::Replay`], and later by [`News::ReplayDiffers`] if it does not verify.
    OpenReplay(String),
    /// The next file of the same game. Answered in the same way, if there is one.
    OpenNextPart {
        after_checksum: u64,
    },
    CloseReplay,
}

/// A game as it stands.
#[derive(Clone)]
pub struct SavedGame {
    pub name: String,
    pub header: Header,
    pub world: World,
    pub is_assisted: bool,
}

#[derive(Clone, PartialEq)]
pub struct LookChoice {
    pub look: Look,
    /// Whether `--look` and `--set` still have their say.
    pub obeys_flags: bool,
}

#[derive(Clone, PartialEq)]
pub enum Look {
    BuiltIn(String),
    Saved(String),
}

/// What a shell tells the app.
pub enum News {
    /// To show for a few seconds.
    Notice(String),
    /// The same, on stderr too, and once only.
    Warning(String),
    /// Comes once, however long the trouble lasts.
    NotSaved(String),
    CaughtUp {
        message: String,
        /// The message that no longer holds.
        failure: String,
    },

    /// The date, and the name for a game that began now.
    Clock {
        today: String,
        game_name: String,
    },
    Scores(Scores),
    /// Every score so far has had its first try at the disk.
    ScoresTried,
    /// Newest first.
    LeftGames(Vec<SavedGame>),
    GameLeft(String),
    /// Nothing, after a warning that says why.
    GameResumed(Option<Box<SavedGame>>),
    /// Nothing, after a notice that says why.
    Replay(Option<Box<Replay>>),
    /// The first tick at which it does.
    ReplayDiffers(u32),

    SavedLooks(Vec<String>),
    LookSaved {
        name: String,
        place: String,
        values: String,
    },
    /// Nothing, if no part of it can be loaded.
    StyleChosen(Option<Box<Style>>),
    StyleReloaded(Box<Style>),
    /// It shows until a style next loads.
    StyleFailed(String),

    /// The window's size in pixels.
    Resized(Vec2),
    /// The player has left the window like this. The size is before the desktop's scaling.
    WindowShape {
        size: Option<[u32; 2]>,
        is_maximised: bool,
    },
    /// The desktop has made this change.
    Fullscreen(bool),
    /// The GPU has failed, and is being started again.
    PictureLost,
    Monitors(Vec<String>),
    OffersHdr(bool),
    LacksRumble,
    /// A recent frame's, while they are wanted.
    PassTimes(Option<PassTimes>),
}
