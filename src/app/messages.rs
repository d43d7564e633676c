//! All that passes between the app and the shells round it, apart from a player's inputs and the picture.

use std::ops::Range;

use glam::Vec2;

use super::{Moved, Score, Scores, Settings};
use crate::{
    picture::Picture,
    rules::Mode,
    sim::World,
    sound::Cue,
    source::{
        Challenge, Progress, Source, Tallies,
        replay::{Header, Replay, Stretch},
    },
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
    /// With the bytes of its replay, if that is not on disk. Answered by [`News::ScoresTried`].
    SaveScore(Score, Option<Vec<u8>>),
    /// The values that differ from the defaults. Answered by [`News::LookSaved`].
    SaveLook(String),
    /// For the next time that this studio opens.
    SaveSliders(Vec<Moved>),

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
    /// Answered by [`News::Challenges`].
    ListChallenges,
    Errand(Errand),
    /// Answered by [`News::SavedLooks`].
    ListLooks,
    /// Answered by [`News::StyleChosen`], and by [`News::StyleReloaded`] whenever its files change.
    UseLook(LookChoice),

    /// Answered by [`News::Replay`], and later by [`News::ReplayChecked`].
    OpenReplay(String),
    /// The next file of the same game. Answered in the same way, if there is one.
    OpenNextPart {
        after_checksum: u64,
    },
    CloseReplay,
}

/// The first three are answered by [`News::KeptGames`].
pub enum Errand {
    List,
    Keep(String, bool),
    Delete(String),
    /// A daily run's line and replay.
    Share(String),
    /// Answered by [`News::BestGame`], if it can be read.
    LoadBest(String),
}

/// A game that has a replay on disk.
#[derive(Clone, Default)]
pub struct KeptGame {
    pub name: String,
    /// Its mode's.
    pub title: String,
    pub score: String,
    pub date: String,
    pub seconds: f64,
    pub is_daily: bool,
    /// Any of these three stops it being removed to make room.
    pub is_kept: bool,
    pub is_unfinished: bool,
    pub is_renamed: bool,
}

/// A file that the player has pointed to.
pub enum Opened {
    Replay(Box<Replay>),
    /// A drawing, a sound, or in the studio any source.
    Source(Box<dyn Source>),
    Challenge(Challenge),
    Mode(Box<Mode>),
    /// The name under which it has been saved.
    Look(String),
}

pub enum ClipRequest {
    /// Answered by [`News::Clip`].
    Make(Box<ClipOrder>),
    Cancel,
}

pub struct ClipOrder {
    pub source: Box<dyn Source>,
    /// In seconds.
    pub span: Range<f64>,
    pub style: Style,
    /// The built-in look that `style` is, if the clip is to change look whenever the game does.
    pub look: Option<String>,
}

#[derive(Clone)]
pub enum ClipNews {
    /// From 0 to 1.
    Progress(f32),
    /// With the file's path.
    Saved(String),
    Failed(String),
}

/// How a game has gone so far.
#[derive(Clone, Default)]
pub struct History {
    pub tallies: Tallies,
    pub progress: Progress,
}

/// A game as it stands.
#[derive(Clone)]
pub struct SavedGame {
    pub name: String,
    pub header: Header,
    pub world: World,
    pub is_assisted: bool,
    pub history: History,
}

#[derive(Clone, PartialEq)]
pub struct LookChoice {
    pub look: Look,
    /// The built-in ones that are on in Settings.
    pub effects: Vec<String>,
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
    /// One of those that no longer holds.
    Mended(String),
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
    /// The latest dates in UTC, from today back. It comes at the start, and at each midnight.
    Calendar(Vec<String>),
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
    /// The first tick at which its commands do not lead to its saved world, if there is one.
    ReplayChecked(Option<u32>),
    /// The one that was played last comes first.
    KeptGames(Vec<KeptGame>),
    /// With its name.
    BestGame(String, Box<Replay>),
    /// The player's own.
    Challenges(Vec<Challenge>),
    Clip(ClipNews),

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
    /// The saved look of this name killed or hung the last start.
    LookFailed(String),
    /// It shows until the source next loads.
    SourceFailed(String),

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
    /// Whether the window is minimised or covered.
    Hidden(bool),
    /// A recent frame's, while they are wanted.
    PassTimes(Option<PassTimes>),
}
