//! The whole game without a window. It takes inputs and elapsed time, and gives pictures and requests.

mod controls;
mod flow;
mod initials;
mod menus;
mod modes;
mod notices;
mod panel;
mod routing;
mod screens;
mod session;
mod studio;
mod styling;
mod unfinished;
mod viewer;

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use glam::Vec2;
pub use menus::Page;
pub use studio::Studio;
pub use styling::{StyleChoice, Styling};
pub use unfinished::{Reason, Standing};
pub use viewer::Viewer;

use self::{modes::Modes, notices::Notices, panel::Panel, session::Session, unfinished::LeftGame};
use crate::{
    input::{Device, Held, Keyboard, Navigator},
    looks::built_in_look,
    mode::Mode,
    playback::Playback,
    segment::Picture,
    sim::World,
    sound::{Cue, Sound},
    store::{Folders, News, Replays, Saves, Scores, Settings, SettingsFile},
    tube::{Moment, PassTimes},
};

/// Seconds. After a longer gap between frames the game pauses, rather than run on unseen.
const STALL: f64 = 1.0;
/// Seconds by which a frame can be later than usual and still have all its game time made up.
const MOST_CATCH_UP: f64 = 0.25;
/// Seconds that a still picture goes on being drawn, for its afterglow to fade.
const SETTLING: f64 = 0.8;
/// Every button of a pad can be bound, so the way to cancel is to wait this long.
const CAPTURE_WAIT: f64 = 5.0;
const COLLAPSE: f64 = 0.45;

/// How the program was started.
#[derive(Default)]
pub struct Launch {
    pub folders: Folders,
    pub mode: Option<Mode>,
    pub seed: Option<u64>,
    pub windowed: bool,
    pub style: StyleChoice,
    /// What to show instead of the title screen.
    pub stage: Option<Stage>,
}

/// What is behind the menus.
pub enum Stage {
    /// The autopilot's game, and the seconds into it.
    Attract(Box<Playback>, f64),
    Play(Box<Session>),
    Watch(Box<Viewer>),
    Studio(Box<Studio>),
}

/// What the app wants of the devices.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Sound(Cue),
    Rumble { pad: usize, strength: f32, seconds: f32 },
    Screenshot(PathBuf, Box<Picture>),
}

/// What the shell knows, and the app shows.
#[derive(Default)]
pub struct Machine {
    /// In pixels.
    pub screen: Vec2,
    pub monitors: Vec<String>,
    pub offers_hdr: bool,
    pub lacks_rumble: bool,
    /// The last frame's milliseconds in each pass, while [`App::wants_pass_times`].
    pub pass_ms: Option<PassTimes>,
}

pub struct App {
    pub settings: Settings,
    pub machine: Machine,
    pub styling: Styling,
    pub requests: Vec<Request>,
    folders: Folders,
    saves: Saves,
    /// As they were last handed over to be saved.
    saved_settings: Settings,
    scores: Scores,
    replays: Replays,
    /// Newest first.
    left_games: Vec<LeftGame>,
    modes: Modes,
    seed: Option<u64>,
    /// `--windowed` lasts until the player asks for the full screen, and is not remembered.
    windowed: bool,

    stage: Stage,
    /// What a replay was opened from, to go back to.
    under_viewer: Option<(Stage, Vec<menus::Open>)>,
    pages: Vec<menus::Open>,
    panel: Option<Panel>,
    notices: Notices,
    shows_debug: bool,

    device: Device,
    navigator: Navigator,
    keyboard: Keyboard,
    held: Held,
    /// Until then, confirming is taken for a player still hammering fire.
    guarded_until: f64,

    /// Seconds since the start, and the moments of a few things.
    now: f64,
    last_input: f64,
    last_change: f64,
    last_mouse: f64,
    quit_at: Option<f64>,
    /// A running mean, in seconds.
    frame_time: f64,
    /// Seconds that the picture has moved on since it was last drawn.
    undrawn: f64,
}

impl App {
    /// Fails only on a look or a `--set` that the command line got wrong.
    pub fn new(launch: Launch) -> Result<Self> {
        let Launch { folders, mode, seed, windowed, style, stage } = launch;
        let (settings_file, settings, settings_problem) = SettingsFile::open(&folders);
        let wanted = mode.as_ref().map_or(settings.mode.clone(), |mode| mode.id.clone());
        let (modes, rule_errors, mode_to_keep) = Modes::load(&folders, mode);

        let mut app = Self {
            saved_settings: settings.clone(),
            settings,
            machine: Machine { screen: Vec2::new(1920.0, 1080.0), ..Machine::default() },
            styling: Styling::new(style)?,
            requests: Vec::new(),
            saves: Saves::start(&folders, settings_file),
            scores: Scores::new(&folders),
            replays: Replays::new(&folders),
            folders,
            left_games: Vec::new(),
            stage: flow::demonstration(modes.chosen(), 16.0 / 9.0, seed.unwrap_or(1)),
            modes,
            seed,
            windowed,
            under_viewer: None,
            pages: Vec::new(),
            panel: None,
            notices: Notices::default(),
            shows_debug: false,
            device: Device::default(),
            navigator: Navigator::default(),
            keyboard: Keyboard::default(),
            held: Held::default(),
            guarded_until: 0.0,
            now: 0.0,
            last_input: 0.0,
            last_change: 0.0,
            last_mouse: f64::NEG_INFINITY,
            quit_at: None,
            frame_time: 1.0 / 60.0,
            undrawn: 0.0,
        };
        if let Some(problem) = settings_problem {
            app.warn(problem);
        }
        if let Some(stage) = stage {
            app.stage = stage;
        } else {
            rule_errors
                .iter()
                .for_each(|error| app.warn(format!("{error:#}\nThat mode is left off the title screen.")));
            mode_to_keep.into_iter().for_each(|mode| app.saves.played_modes.save(mode));
            app.show_title();
            // Only now are the modes of unfinished games known.
            app.modes.choose(&wanted);
            app.restart_attract();
        }
        app.apply_settings();
        app.update(Duration::ZERO);
        Ok(app)
    }

    pub fn update(&mut self, elapsed: Duration) {
        let elapsed = elapsed.as_secs_f64();
        self.now += elapsed;
        if elapsed > STALL {
            self.pause();
        }
        if matches!(self.page(), Some(Page::Capture(..))) && self.now - self.last_input > CAPTURE_WAIT {
            self.last_change = self.now;
            self.go_back();
        }
        let elapsed = elapsed.min(self.frame_time + MOST_CATCH_UP);
        self.frame_time += (elapsed - self.frame_time) * 0.1;
        if let Some(nav) = self.navigator.repeat(elapsed as f32) {
            self.last_change = self.now;
            self.navigate(nav);
        }
        // Drawing will soon stop, so the afterglow is hurried: none of it should be left standing.
        self.undrawn += self.advance_stage(elapsed) * if self.is_still() { 6.0 } else { 1.0 };

        self.saves.poll().into_iter().for_each(|news| self.hear(news));
        let look = self.look();
        if self.styling.refresh(&look, &self.settings, self.now, &mut self.notices) | self.notices.expire(elapsed) {
            self.last_change = self.now;
        }
    }

    /// When the next frame is. Call it once for each.
    pub fn next_moment(&mut self) -> Moment {
        let elapsed = std::mem::take(&mut self.undrawn).min(MOST_CATCH_UP) as f32;
        match &self.stage {
            Stage::Studio(studio) => Moment { view: studio.view, ..Moment::new(studio.time(), elapsed) },
            _ => Moment::new(self.now, elapsed),
        }
    }

    pub fn resize(&mut self, screen: Vec2) {
        let was = self.attract_field();
        self.machine.screen = screen.max(Vec2::ONE);
        self.last_change = self.now;
        if matches!(self.stage, Stage::Attract(..)) && self.attract_field() != was {
            self.restart_attract();
        }
    }

    /// Shows a message for a few seconds.
    pub fn tell(&mut self, message: impl Into<String>) {
        self.notices.tell(message.into());
        self.last_change = self.now;
    }

    /// Like [`Self::tell`], on stderr too, and once only.
    pub fn warn(&mut self, message: impl Into<String>) {
        self.notices.warn(message.into());
        self.last_change = self.now;
    }

    /// Starts the tube's collapse. [`Self::has_quit`] follows.
    pub fn quit(&mut self) {
        self.leave_game();
        self.quit_at.get_or_insert(self.now);
        self.requests.push(Request::Sound(Cue::Hush));
    }

    /// Returns once everything is on disk, or has just failed again to get there.
    pub fn finish_saving(&mut self) {
        self.saves.wait().into_iter().for_each(|news| self.hear(news));
    }

    pub fn hear(&mut self, news: News) {
        match news {
            News::Failed(message) => {
                log::warn!("{message}");
                self.tell(message);
            }
            News::CaughtUp { message, failure } => {
                log::warn!("{message}");
                self.notices.withdraw(&failure);
                self.tell(message);
            }
            News::Screenshot(path) => self.tell(format!("Saved {}", path.display())),
            News::Look(path, text) => self.take_up_saved_look(&path, &text),
        }
    }

    /// The messages on the screen.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.notices.showing()
    }

    /// For a change that the desktop has made, as well as for the player's wish.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        (self.settings.fullscreen, self.windowed) = (fullscreen, false);
        self.apply_settings();
    }

    pub fn has_quit(&self) -> bool {
        self.quit_at.is_some_and(|start| self.now - start > COLLAPSE)
    }

    pub fn title(&self) -> String {
        let Some(world) = self.game_world() else {
            return "Halation".into();
        };
        let player = &world.players[usize::from(world.turn)];
        let ending = if world.game_over { " GAME OVER" } else { "" };
        format!("Halation - Score: {} Lives: {}{ending}", player.score, player.lives)
    }

    /// The world of the game that the player is in.
    pub fn game_world(&self) -> Option<&World> {
        match &self.stage {
            Stage::Play(session) => Some(&session.game.world),
            _ => None,
        }
    }

    pub fn page(&self) -> Option<&Page> {
        self.pages.last().map(|open| &open.page)
    }

    /// Whether the player is flying now.
    pub fn is_playing(&self) -> bool {
        self.game_world().is_some_and(|world| !world.game_over) && self.pages.is_empty() && self.panel.is_none()
    }

    /// While this is false there is no need to draw.
    pub fn is_moving(&self) -> bool {
        !self.is_still() || self.now - self.last_change < SETTLING || self.quit_at.is_some()
    }

    pub fn wants_fullscreen(&self) -> bool {
        self.settings.fullscreen && !self.windowed
    }

    pub fn wants_pointer(&self) -> bool {
        !self.is_playing() && self.now - self.last_mouse < 3.0
    }

    pub fn wants_pass_times(&self) -> bool {
        self.shows_debug
    }

    /// Whether the left half of the screen should show the default look, for comparison.
    pub fn wants_comparison(&self) -> bool {
        matches!(&self.stage, Stage::Studio(studio) if studio.compares)
    }

    fn is_still(&self) -> bool {
        match &self.stage {
            Stage::Play(session) => !session.game.world.game_over && !self.is_playing(),
            Stage::Watch(viewer) => viewer.is_paused(),
            Stage::Attract(..) | Stage::Studio(_) => false,
        }
    }

    /// The look that applies unless the command line named one.
    fn look(&self) -> String {
        let chosen = &self.settings.look;
        let wanted = match &self.stage {
            Stage::Studio(studio) => studio.look(),
            _ if !chosen.is_empty() && built_in_look(chosen).is_ok() => Some(chosen.as_str()),
            _ if !chosen.is_empty() => {
                return self.folders.saved_look(chosen).unwrap_or_default().to_string_lossy().into();
            }
            Stage::Attract(playback, _) => Some(playback.game.rules.feel.look.as_str()),
            Stage::Play(session) => Some(session.game.rules.feel.look.as_str()),
            Stage::Watch(viewer) => Some(viewer.look()),
        };
        wanted.map_or_else(|| crate::tube::Recipe::default().look, String::from)
    }

    /// Call after any change to the settings.
    pub fn apply_settings(&mut self) {
        let share = |percent: u32| percent as f32 / 100.0;
        let volume = share(self.settings.volume).powi(2);
        let (effects, heartbeat) =
            (volume * share(self.settings.effects_volume), volume * share(self.settings.heartbeat_volume));
        self.requests.push(Request::Sound(Cue::Volume { effects, heartbeat }));
        if self.settings != self.saved_settings {
            self.saved_settings = self.settings.clone();
            self.saves.settings.save(self.settings.clone());
        }
    }

    fn play(&mut self, sound: Sound) {
        self.requests.push(Request::Sound(Cue::Play(sound, 0.0)));
    }
}
