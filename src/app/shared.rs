//! What every screen may read and change: the player's profile, the machine, and the way to ask for things.

use glam::Vec2;

use super::{
    ClipRequest, DeviceRequest, DiskRequest, Look, News, Score, Scores, Settings, Start,
    aids::Aids,
    notices::Notices,
    profile::{LeftGames, Modes},
    styling::Styling,
};
use crate::{
    draw::{Comfort, page},
    input::{Device, Held, Keyboard},
    picture,
    sim::Random,
    sound::{Cue, Sound},
    source::{BUILT_IN_CHALLENGES, Challenge, Source, replay::Replay},
    tube::{PassTimes, built_in_look},
};

/// Seconds without a press of fire before a page that follows a game takes one as a choice.
const CALM: f64 = 0.5;

pub(super) struct Shared {
    /// A change is saved and applied by itself.
    pub settings: Settings,
    pub scores: Scores,
    pub modes: Modes,
    pub left_games: LeftGames,
    /// The player's own.
    pub challenges: Vec<Challenge>,
    /// The best game of the table that was last played for, with its name.
    pub best_game: Option<(String, Replay)>,
    pub clip_requests: Vec<ClipRequest>,
    pub saved_looks: Vec<String>,
    pub styling: Styling,
    /// Why a source's file, as it now stands, is not what shows.
    pub source_error: Option<String>,
    pub notices: Notices,
    /// Only in the studio.
    pub aids: Option<Aids>,
    pub shows_debug: bool,
    pub is_quitting: bool,

    pub machine: Machine,
    pub input_state: InputState,
    /// The backdrop's.
    pub field: Vec2,
    /// Seconds since the start.
    pub now: f64,

    /// `--windowed` lasts until the player asks for the full screen, and is not remembered.
    windowed: bool,
    seed: Option<u64>,
    seeds: Random,
    /// As the shells last heard of them.
    saved_settings: Settings,
    volume: Option<Cue>,
    device_requests: Vec<DeviceRequest>,
    menu_sounds: Vec<Sound>,
    disk_requests: Vec<DiskRequest>,
}

/// What the shells have said.
#[derive(Default)]
pub(super) struct Machine {
    /// In pixels.
    pub screen: Vec2,
    pub monitors: Vec<String>,
    pub offers_hdr: bool,
    pub lacks_rumble: bool,
    pub is_hidden: bool,
    pub pass_times: Option<PassTimes>,
    pub today: String,
    /// The latest dates in UTC, from today back.
    pub calendar: Vec<String>,
    pub game_name: String,
    pub is_saving_scores: bool,
}

/// What the player is doing with the controls.
#[derive(Default)]
pub(super) struct InputState {
    pub device: Device,
    /// Whether the last press at the keyboard and mouse was of the mouse.
    pub uses_mouse: bool,
    pub keyboard: Keyboard,
    pub held: Held,
    /// The key, or the pad and its button, if the latest input was a press.
    pub just_pressed: Option<(Option<usize>, String)>,
    pub last_input: f64,
    /// Until then, confirming is taken for a player still hammering fire.
    pub guarded_until: f64,
}

impl Shared {
    pub(super) fn new(start: Start) -> Self {
        Self {
            modes: Modes::new(start.modes, start.mode, &start.settings.mode, start.settings.voyage_tier),
            saved_settings: start.settings.clone(),
            settings: start.settings,
            scores: Scores::default(),
            left_games: LeftGames::default(),
            challenges: Vec::new(),
            best_game: None,
            clip_requests: Vec::new(),
            saved_looks: Vec::new(),
            styling: Styling::new(start.forced_look, start.has_flagged_shaders),
            source_error: None,
            notices: Notices::default(),
            aids: None,
            shows_debug: false,
            is_quitting: false,
            machine: Machine { screen: Vec2::new(1920.0, 1080.0), ..Machine::default() },
            input_state: InputState::default(),
            field: page::SIZE,
            now: 0.0,
            windowed: start.windowed,
            seed: start.seed,
            seeds: Random::new(start.entropy),
            volume: None,
            device_requests: Vec::new(),
            menu_sounds: Vec::new(),
            disk_requests: Vec::new(),
        }
    }

    /// Shows a message for a few seconds.
    pub(super) fn tell(&mut self, message: impl Into<String>) {
        self.notices.tell(message.into());
    }

    /// A stream can have a bad line in every frame, so unlike other warnings these are not remembered.
    pub(super) fn pass_on_warning(&mut self, source: &mut dyn Source) {
        if let Some(warning) = source.take_warning() {
            log::warn!("{warning}");
            self.tell(warning);
        }
    }

    pub(super) fn ask_disk(&mut self, request: DiskRequest) {
        self.disk_requests.push(request);
    }

    pub(super) fn ask_device(&mut self, request: DeviceRequest) {
        self.device_requests.push(request);
    }

    pub(super) fn cue(&mut self, cue: Cue) {
        self.ask_device(DeviceRequest::Sound(cue));
    }

    /// A menu's sound, which is heard even if the choice hushes the game.
    pub(super) fn play(&mut self, sound: Sound) {
        self.menu_sounds.push(sound);
    }

    /// It shows in the tables at once, whether or not it reaches the disk.
    pub(super) fn keep_score(&mut self, score: Score, replay: Option<Replay>) {
        self.scores.enter(score.clone());
        self.machine.is_saving_scores = true;
        self.ask_disk(DiskRequest::SaveScore(score.clone(), replay.as_ref().map(|replay| replay.bytes().into())));
        if let Some(replay) = replay {
            self.best_game = Some((score.replay, replay));
        }
    }

    /// The built-in ones, and then the player's own.
    pub(super) fn all_challenges(&self) -> impl Iterator<Item = &Challenge> {
        (0..BUILT_IN_CHALLENGES.len()).map(Challenge::built_in).map(|it| -> &Challenge { it }).chain(&self.challenges)
    }

    pub(super) fn next_seed(&mut self) -> u64 {
        self.seed.unwrap_or_else(|| self.seeds.below(u32::MAX).into())
    }

    /// The name of a key or of a pad's button, whichever is in use. A finger needs neither.
    pub(super) fn name_of(&self, [key, pad_button]: [&str; 2]) -> Option<String> {
        match self.input_state.device {
            Device::Keyboard => Some(self.input_state.keyboard.label(key)),
            Device::Pad(_) => Some(self.input_state.keyboard.label(pad_button)),
            Device::Touch => None,
        }
    }

    pub(super) fn guard_against_mashing(&mut self) {
        self.input_state.guarded_until = self.now + CALM;
    }

    pub(super) fn idle_seconds(&self) -> f64 {
        self.now - self.input_state.last_input
    }

    pub(super) fn wants_fullscreen(&self) -> bool {
        self.settings.fullscreen && !self.windowed
    }

    pub(super) fn toggle_fullscreen(&mut self) {
        self.set_fullscreen(!self.wants_fullscreen());
    }

    pub(super) fn comfort(&self) -> Comfort {
        Comfort { steady: !self.settings.flashes_and_shake }
    }

    pub(super) fn aspect(&self) -> f32 {
        self.machine.screen.x / self.machine.screen.y
    }

    /// The place on the page of one of the window's pixels.
    pub(super) fn page_place(&self, pixel: Vec2) -> Vec2 {
        let (scale, corner) = picture::fit(self.field, self.machine.screen);
        page::Fit::on(self.field).to_page((pixel - corner) / scale)
    }

    /// How far the screen reaches past each side of the page. The overlay is not confined to the field.
    pub(super) fn overlay_margin(&self) -> f32 {
        -self.page_place(Vec2::ZERO).x
    }

    /// The player's own choice of look, or else this built-in one.
    pub(super) fn look_or(&self, usual: &str) -> Look {
        match self.settings.look.as_str() {
            "" => Look::BuiltIn(usual.into()),
            chosen if built_in_look(chosen).is_ok() => Look::BuiltIn(chosen.into()),
            chosen => Look::Saved(chosen.into()),
        }
    }

    /// As if the player had picked it in Settings. The studio goes on with the files that it was started on.
    pub(super) fn use_look(&mut self, name: String) {
        if !self.styling.is_studio() {
            self.settings.look = name;
            self.styling.stop_obeying_flags();
        }
    }

    pub(super) fn take_device_requests(&mut self) -> impl Iterator<Item = DeviceRequest> {
        let sounds = self.menu_sounds.drain(..).map(|sound| DeviceRequest::Sound(Cue::Play(sound, 0.0)));
        self.device_requests.drain(..).chain(sounds)
    }

    pub(super) fn take_disk_requests(&mut self) -> Vec<DiskRequest> {
        std::mem::take(&mut self.disk_requests)
    }

    /// Tells the shells of any change to the settings, or to the look that is wanted.
    pub(super) fn follow_settings(&mut self, look: Look) {
        let volume = self.settings.volume_cue();
        if self.volume.replace(volume) != Some(volume) {
            self.cue(volume);
        }
        if self.settings != self.saved_settings {
            self.saved_settings = self.settings.clone();
            self.ask_disk(DiskRequest::SaveSettings(self.settings.clone().into()));
        }
        self.disk_requests.extend(self.styling.follow(look, &self.settings).map(DiskRequest::UseLook));
        self.disk_requests.extend(self.styling.take_sliders_to_save().map(DiskRequest::SaveSliders));
    }

    pub(super) fn hear(&mut self, news: News) {
        match news {
            News::Notice(message) => self.tell(message),
            News::Warning(message) => self.notices.warn(message),
            News::Mended(message) => self.notices.withdraw(&message),
            News::NotSaved(message) => {
                log::warn!("{message}");
                self.tell(message);
            }
            News::CaughtUp { message, failure } => {
                log::warn!("{message}");
                self.notices.withdraw(&failure);
                self.tell(message);
            }
            News::Clock { today, game_name } => (self.machine.today, self.machine.game_name) = (today, game_name),
            News::Calendar(dates) => {
                dates.first().into_iter().for_each(|today| self.modes.set_date(today));
                self.machine.calendar = dates;
            }
            News::BestGame(name, replay) => self.best_game = Some((name, *replay)),
            News::Challenges(own) => self.challenges = own,
            News::Scores(stored) => self.scores.refresh_from(stored),
            News::ScoresTried => self.machine.is_saving_scores = false,
            News::LeftGames(games) => {
                self.modes.add_from_games(&games, &self.settings.mode);
                self.left_games.refresh_from(games);
            }
            News::GameLeft(name) => self.left_games.forget(&name),
            News::SavedLooks(names) => self.saved_looks = names,
            News::LookSaved { name, place, values } => self.select_saved_look(name, &place, &values),
            News::StyleChosen(style) => self.styling.switch_to(style.map(|style| *style)),
            News::StyleReloaded(style) => self.styling.reload(*style),
            News::StyleFailed(error) => self.styling.report(error),
            News::LookFailed(name) => self.set_look_aside(&name, "stopped the game when it was last used"),
            News::SourceFailed(error) => {
                log::error!("{error}");
                self.source_error = Some(error);
            }
            News::PictureLost => self.set_look_aside(&self.settings.look.clone(), "may have made the GPU fail"),
            News::Resized(size) => self.machine.screen = size.max(Vec2::ONE),
            News::WindowShape { size, is_maximised } => {
                self.settings.window_size = size.unwrap_or(self.settings.window_size);
                self.settings.maximised = is_maximised;
            }
            News::Fullscreen(is_fullscreen) => self.set_fullscreen(is_fullscreen),
            News::Monitors(names) => self.machine.monitors = names,
            News::OffersHdr(offers) => self.machine.offers_hdr = offers,
            News::LacksRumble => self.machine.lacks_rumble = true,
            News::Hidden(is_hidden) => self.machine.is_hidden = is_hidden,
            News::PassTimes(times) => self.machine.pass_times = times,
            // These are for the screens.
            News::GameResumed(_) | News::Replay(_) | News::ReplayChecked(_) | News::KeptGames(_) | News::Clip(_) => {}
        }
    }

    fn set_fullscreen(&mut self, fullscreen: bool) {
        (self.settings.fullscreen, self.windowed) = (fullscreen, false);
    }

    fn select_saved_look(&mut self, name: String, place: &str, values: &str) {
        // A save that came late must undo no tuning since.
        if values == self.styling.tuned().to_look() {
            self.use_look(name);
        }
        self.ask_disk(DiskRequest::ListLooks);
        self.tell(format!("Saved as {place}\nIt is under Settings, Picture, Look."));
    }

    fn set_look_aside(&mut self, name: &str, reason: &str) {
        if self.settings.look == name && self.styling.is_saved_look() {
            self.use_look(String::new());
            let message = format!(
                "The look `{name}` {reason}, so this is the default one.\nIt is still under Settings, Picture, Look."
            );
            self.notices.warn(message);
        }
    }
}
