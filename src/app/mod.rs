//! The whole game without a window or a disk: a stack of screens.
//! Inputs, news and elapsed time go in; a picture and requests come out.

mod aids;
mod drawing;
mod menu;
mod messages;
mod notices;
mod pointing;
mod power;
mod profile;
mod routing;
mod screen;
mod screens;
mod session;
mod shared;
mod stack;
mod styling;
mod way_back;

use std::time::Duration;

pub use messages::{ClipNews, ClipOrder, ClipRequest, DeviceRequest, DiskRequest, News, Opened};
pub(crate) use messages::{Errand, History, KeptGame, Look, LookChoice, SavedGame};
pub(crate) use profile::Standing;
pub use profile::{Score, Scores, Settings};
pub use styling::Moved;

use self::{
    power::Power,
    routing::Router,
    screen::{Backdrop, Outcome},
    screens::{Attract, Play, Studio, Viewer},
    shared::Shared,
    stack::Stack,
};
use crate::{
    input::Input,
    rules::Mode,
    sim::World,
    sound::Cue,
    source::{Source, replay::Replay},
    tube::{Moment, Style},
};

/// Seconds. After a longer gap between frames the game pauses, rather than run on unseen.
const STALL: f64 = 1.0;
/// Seconds by which a frame can be later than usual and still have all its game time made up.
const MOST_CATCH_UP: f64 = 0.25;
/// Seconds that a still picture goes on being drawn, for its afterglow to fade.
const SETTLING: f64 = 0.8;

/// What the app starts from.
#[derive(Default)]
pub struct Start {
    pub settings: Settings,
    /// The player's own, which follow the built-in ones on the title screen.
    pub modes: Vec<Mode>,
    /// The one to select, instead of the one that was last played.
    pub mode: Option<Mode>,
    /// The seed of every game. Without one, each game has its own, which follows from `entropy`.
    pub seed: Option<u64>,
    pub entropy: u64,
    pub windowed: bool,
    /// The name of the look that the command line asked for.
    pub forced_look: Option<String>,
    /// Whether it named shaders or effects.
    pub has_flagged_shaders: bool,
    pub opening: Opening,
}

#[derive(Default)]
pub enum Opening {
    #[default]
    Title,
    Viewer(Box<Replay>),
    Source(Box<dyn Source>),
    /// With what to show in place of the autopilot's game, and its sliders as they were left.
    Studio(Option<Box<dyn Source>>, Vec<Moved>),
}

pub struct App {
    stack: Stack,
    shared: Shared,
    router: Router,
    power: Power,
    /// When anything on a still screen last changed.
    last_change: f64,
    /// A running mean, in seconds.
    frame_time: f64,
    /// Seconds that the picture has moved on since it was last drawn.
    undrawn: f64,
}

impl App {
    pub fn new(mut start: Start) -> Self {
        let opening = std::mem::take(&mut start.opening);
        let mut shared = Shared::new(start);
        let first: Box<dyn Backdrop> = match opening {
            Opening::Title => Box::new(Attract::default()),
            Opening::Viewer(replay) => Box::new(Viewer::new(*replay, &mut shared)),
            Opening::Source(source) => Box::new(Viewer::of(source)),
            Opening::Studio(source, sliders) => Box::new(Studio::new(source, sliders, &mut shared)),
        };
        let mut app = Self {
            stack: Stack::new(first, &mut shared),
            shared,
            router: Router::default(),
            power: Power::default(),
            last_change: 0.0,
            frame_time: 1.0 / 60.0,
            undrawn: 0.0,
        };
        app.follow_changes();
        app
    }

    pub fn update(&mut self, elapsed: Duration) {
        let elapsed = elapsed.as_secs_f64();
        self.shared.now += elapsed;
        if elapsed > STALL {
            self.interrupt();
        }
        let elapsed = elapsed.min(self.frame_time + MOST_CATCH_UP);
        self.frame_time += (elapsed - self.frame_time) * 0.1;
        self.repeat_held_direction(elapsed);

        let passed = self.shared.aids.as_mut().map_or(elapsed, |aids| aids.advance(elapsed));
        self.stack.update(elapsed, &mut self.shared);
        // Drawing will soon stop, so the afterglow is hurried: none of it should be left standing.
        self.undrawn += passed * if self.stack.is_still() { 6.0 } else { 1.0 };
        if self.shared.notices.expire(elapsed) {
            self.last_change = self.shared.now;
        }
        self.follow_changes();
    }

    pub fn hear(&mut self, news: News) {
        if !matches!(news, News::Clock { .. } | News::PassTimes(_)) {
            self.last_change = self.shared.now;
        }
        if matches!(news, News::PictureLost) {
            self.input(Input::FocusLost);
        }
        self.stack.hear(&news, &mut self.shared);
        self.shared.hear(news);
        self.follow_changes();
    }

    /// A game in play is paused for a replay, and for anything else is left to be continued.
    pub fn open(&mut self, opened: Opened) {
        self.interrupt();
        self.stack.on_backdrop(&mut self.shared, |backdrop, _, shared| match opened {
            Opened::Replay(replay) => {
                let refused = backdrop.take_replay(*replay, shared);
                refused.map_or(Outcome::Stay, |replay| Outcome::Cover(Box::new(Viewer::new(replay, shared))))
            }
            Opened::Source(source) => {
                shared.source_error = None;
                let refused = backdrop.take_source(source, true);
                refused.map_or(Outcome::Stay, |source| Outcome::Cover(Box::new(Viewer::of(source))))
            }
            Opened::Challenge(challenge) => Play::attempt(&challenge, shared),
            Opened::Mode(mode) => {
                shared.modes.choose(&mode);
                Attract::show(shared)
            }
            Opened::Look(name) => {
                shared.tell(format!("The look `{name}` is now under Settings, Picture, Look."));
                shared.use_look(name);
                Outcome::Stay
            }
        });
        self.follow_changes();
    }

    /// The file of the source that is showing has been saved.
    pub(crate) fn reload_source(&mut self, source: Box<dyn Source>) {
        self.stack.backdrop_mut().take_source(source, false);
        (self.shared.source_error, self.last_change) = (None, self.shared.now);
        self.follow_changes();
    }

    /// Starts the tube's collapse. [`Self::has_quit`] follows.
    pub fn quit(&mut self) {
        self.stack.quit(&mut self.shared);
        self.follow_changes();
    }

    pub fn take_device_requests(&mut self) -> impl Iterator<Item = DeviceRequest> {
        self.shared.take_device_requests()
    }

    pub fn take_disk_requests(&mut self) -> Vec<DiskRequest> {
        self.shared.take_disk_requests()
    }

    pub fn take_clip_requests(&mut self) -> Vec<ClipRequest> {
        std::mem::take(&mut self.shared.clip_requests)
    }

    /// When the next frame is. Call it once for each.
    pub(crate) fn next_moment(&mut self) -> Moment {
        let elapsed = std::mem::take(&mut self.undrawn).min(MOST_CATCH_UP) as f32;
        match &self.shared.aids {
            Some(aids) => Moment { view: aids.view, mouse: aids.mouse, ..Moment::new(aids.time, elapsed) },
            None => Moment::new(self.shared.now, elapsed),
        }
    }

    fn interrupt(&mut self) {
        self.stack.interrupt(&mut self.shared);
        self.shared.cue(Cue::Hush);
        self.last_change = self.shared.now;
    }

    /// Whatever has just been done, this asks the shells for all that follows from it.
    fn follow_changes(&mut self) {
        if self.stack.take_change() {
            self.router.stop_repeating();
            self.last_change = self.shared.now;
        }
        if self.shared.is_quitting {
            self.power.switch_off(self.shared.now);
        }
        self.shared.field = self.field();
        let look = self.stack.backdrop().look(&self.shared);
        self.shared.follow_settings(look);
    }
}

/// What the shells, and the tests, read.
impl App {
    /// Since the start.
    pub(crate) fn seconds(&self) -> f64 {
        self.shared.now
    }

    pub fn settings(&self) -> &Settings {
        &self.shared.settings
    }

    /// A change is saved and applied as if it had been made in a menu.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.shared.settings);
        self.follow_changes();
    }

    /// What to draw with.
    pub fn style(&self) -> Style {
        self.shared.styling.style()
    }

    /// Goes up whenever [`Self::style`] changes.
    pub fn style_revision(&self) -> u64 {
        self.shared.styling.revision()
    }

    pub fn has_quit(&self) -> bool {
        self.power.is_off(self.shared.now)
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
        self.stack.backdrop().session().map(|session| &session.game.world)
    }

    /// The name of the screen on top, which is that of its type.
    pub fn screen(&self) -> &'static str {
        self.stack.top().name()
    }

    /// The rows of the menu that is showing, in words, and which of them is selected.
    pub fn rows(&self) -> (Vec<String>, usize) {
        (self.stack.top().menu(&self.shared).map_or_default(|menu| menu.texts()), self.stack.selected())
    }

    /// The messages on the screen.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.shared.notices.showing()
    }

    /// Whether the player is flying now.
    pub fn is_playing(&self) -> bool {
        self.game_world().is_some_and(|world| !world.game_over) && self.stack.cover().is_none()
    }

    /// While this is false there is no need to draw.
    pub fn is_moving(&self) -> bool {
        !self.stack.is_still() || self.shared.now - self.last_change < SETTLING || self.shared.is_quitting
    }

    pub fn wants_fullscreen(&self) -> bool {
        self.shared.wants_fullscreen()
    }

    pub fn wants_pointer(&self) -> bool {
        !self.is_playing() && self.router.has_seen_mouse(self.shared.now)
    }

    pub(crate) fn wants_pass_times(&self) -> bool {
        self.shared.shows_debug
    }

    /// Whether the left half of the screen should show the default look, for comparison.
    pub(crate) fn wants_comparison(&self) -> bool {
        self.shared.aids.as_ref().is_some_and(|aids| aids.compares)
    }
}
