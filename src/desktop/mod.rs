//! The thin shell round the app: the event loop, the window, pads and the speaker.

mod awake;
pub(crate) mod clip;
mod display;
mod events;
mod fullscreen;
mod gpu;
mod graphics;
mod keys;
mod pace;
#[cfg(feature = "pads")]
mod pads;
mod panics;
mod platform;
mod presenting;
mod render_scale;
mod screenshots;
#[cfg(feature = "sound")]
mod speaker;
mod stretch;
mod window;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
pub use clip::Clipper;
pub use gpu::{Camera, Film, Gpu, Timer, references};
pub(crate) use platform::{close_own_console, exit_at_once, show_fatal_error};
use winit::{
    application::ApplicationHandler,
    event::{StartCause, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::WindowId,
};

use self::{display::Display, screenshots::Screenshot, window::GameWindow};
use crate::{
    app::{App, DeviceRequest, News},
    disk::{Disk, Saver},
    input::Input,
    picture::Picture,
};

/// Pads and files do not wake the event loop, so it looks this often even when nothing is drawn.
const IDLE_POLL: Duration = Duration::from_millis(30);

const NO_DISPLAY: &str = "cannot open a window\n\
    help: run it in a desktop session (DISPLAY or WAYLAND_DISPLAY must be set). On Debian and Ubuntu, X11 needs \
    `libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0`, and Wayland `libwayland-client0 libxkbcommon0`. \
    `run` and `render` need no display\ncause";

pub(crate) fn run(mut app: App, disk: Disk, mute: bool) -> Result<()> {
    if !cfg!(feature = "pads") || !platform::can_rumble(std::env::consts::OS) {
        app.hear(News::LacksRumble);
    }
    let event_loop = event_loop().context(NO_DISPLAY).map_err(platform::retry_on_x11)?;
    let mut shell = Shell {
        app,
        disk,
        requests: Vec::new(),
        open: None,
        picture: Picture::default(),
        last_update: Instant::now(),
        last_frame: Instant::now(),
        has_read_events: false,
        events: Default::default(),
        awake: awake::Awake::start(),
        screenshots: screenshots::saver(),
        clipper: Clipper::default(),
        failure: None,
        #[cfg(feature = "pads")]
        pads: pads::Pads::open(),
        #[cfg(feature = "sound")]
        speaker: (!mute).then(speaker::Speaker::start),
    };
    if !mute && !cfg!(feature = "sound") {
        log::info!("this build has no sound");
    }
    let ended = event_loop.run_app(&mut shell);
    shell.failure.map_or(ended.context("the window system failed"), Err)
}

/// A missing keyboard library is a panic inside winit, not an error.
fn event_loop() -> Result<EventLoop<()>> {
    let made = panics::catch(EventLoop::new)?;
    // winit puts its own source file and line before the reason.
    made.map_err(|error| anyhow!("{}", error.to_string().rsplit(": ").next().unwrap_or_default()))
}

struct Shell {
    app: App,
    disk: Disk,
    /// Kept only for its room.
    requests: Vec<DeviceRequest>,
    open: Option<(Display, GameWindow)>,
    picture: Picture,
    last_update: Instant,
    last_frame: Instant,
    /// Whether the event loop has been round since the frame in hand was acquired.
    has_read_events: bool,
    events: events::Translator,
    awake: awake::Awake,
    screenshots: Saver<Screenshot>,
    clipper: Clipper,
    failure: Option<anyhow::Error>,
    #[cfg(feature = "pads")]
    pads: Option<pads::Pads>,
    #[cfg(feature = "sound")]
    speaker: Option<speaker::Speaker>,
}

impl ApplicationHandler for Shell {
    fn new_events(&mut self, _: &ActiveEventLoop, _: StartCause) {
        self.has_read_events = true;
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = GameWindow::open(event_loop, &mut self.app).and_then(|window| {
                let display = Display::open(event_loop.owned_display_handle(), window.handle(), &self.app)?;
                self.open = Some((display, window));
                Ok(())
            });
            self.last_update = Instant::now();
            self.stop_on_error(event_loop, opened.map_err(platform::retry_on_x11));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some((display, window)) = &mut self.open {
            window.observe(&event, &mut self.app);
            if matches!(event, WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. }) {
                display.resize();
            }
        }
        match event {
            WindowEvent::CloseRequested => {
                self.app.quit();
                self.disk.serve(&mut self.app);
            }
            WindowEvent::Destroyed => {
                // There is no window left to ask for its size.
                self.open.iter_mut().for_each(|(_, window)| window.forget_resize());
                event_loop.exit();
            }
            WindowEvent::DroppedFile(path) => self.disk.open(&path, &mut self.app),
            WindowEvent::RedrawRequested => {
                let drawn = self.begin_frame();
                self.stop_on_error(event_loop, drawn);
            }
            event => self.events.translate(event).into_iter().for_each(|input| self.input(input)),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.as_ref().is_some_and(|(display, _)| display.has_frame()) {
            if !self.has_read_events {
                return event_loop.set_control_flow(ControlFlow::Poll);
            }
            let drawn = self.finish_frame();
            self.stop_on_error(event_loop, drawn);
        }
        // A hidden window may never be asked to draw, so time cannot depend on that.
        if self.last_update.elapsed() >= IDLE_POLL {
            self.update();
        }
        if self.app.has_quit() {
            return event_loop.exit();
        }
        let mut wake_at = self.last_update + IDLE_POLL;
        if let Some((display, window)) = &mut self.open {
            window.follow(&mut self.app);
            let due = self.last_frame + presenting::shortest_frame(self.app.settings().vsync, window.refresh_rate);
            if !display.wants_frame(self.app.is_moving()) || window.was_hidden {
                display.rest();
            } else if Instant::now() >= due {
                window.handle().request_redraw();
            } else {
                wake_at = wake_at.min(due);
            }
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(wake_at));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // On macOS, Cmd+Q ends the process straight after this, with nothing dropped.
        self.open.iter_mut().for_each(|(_, window)| window.remember_size(&mut self.app));
        self.app.quit();
        self.disk.finish(&mut self.app);
        self.carry_out_requests();
        self.screenshots.wait().into_iter().for_each(|news| self.app.hear(news));
        self.clipper = Clipper::default();
        // The surface must go before the connection to the display does.
        self.open = None;
    }
}

impl Shell {
    /// Waiting for the screen comes first, so that the frame shows the latest moment, and the latest keys, that it can.
    fn begin_frame(&mut self) -> Result<()> {
        let Some((display, _)) = &mut self.open else { return Ok(()) };
        if !display.has_frame() {
            self.last_frame = Instant::now();
            if display.acquire(&self.app)? {
                self.has_read_events = false;
                return Ok(());
            }
        }
        self.finish_frame()
    }

    fn finish_frame(&mut self) -> Result<()> {
        self.update();
        if let Some((display, window)) = self.open.as_mut().filter(|(display, _)| display.has_frame()) {
            self.app.draw(&mut self.picture);
            let game = self.last_update.elapsed();
            display.present(&self.picture, self.app.next_moment(), window.is_focused, &self.app)?;
            log::trace!("frame: {} us in the game", game.as_micros());
        }
        Ok(())
    }

    fn input(&mut self, input: Input) {
        self.app.input(input);
        self.disk.serve(&mut self.app);
    }

    fn update(&mut self) {
        if let Some((display, _)) = &mut self.open {
            display.take_news().for_each(|news| self.app.hear(news));
        }
        #[cfg(feature = "pads")]
        while let Some(input) = self.pads.as_mut().and_then(|pads| pads.poll().next()) {
            // Linux sends a pad's events to every program, focused or not.
            let is_focused = self.open.as_ref().is_some_and(|(_, window)| window.is_focused);
            if is_focused || matches!(input, Input::PadUnplugged { .. }) {
                self.input(input);
            }
        }
        let now = Instant::now();
        self.app.update(now - std::mem::replace(&mut self.last_update, now));
        self.disk.serve(&mut self.app);
        self.clipper.serve(&mut self.app, self.disk.folders());
        self.awake.set(self.app.is_playing());
        self.screenshots.poll().into_iter().for_each(|news| self.app.hear(news));
        self.carry_out_requests();
    }

    fn carry_out_requests(&mut self) {
        let mut requests = std::mem::take(&mut self.requests);
        requests.extend(self.app.take_device_requests());
        requests.drain(..).for_each(|request| self.carry_out(request));
        self.requests = requests;
    }

    fn carry_out(&mut self, request: DeviceRequest) {
        match request {
            #[cfg(feature = "sound")]
            DeviceRequest::Sound(cue) => self.speaker.iter_mut().for_each(|speaker| speaker.cue(cue)),
            #[cfg(feature = "pads")]
            DeviceRequest::Rumble { pad, strength, seconds } => {
                self.pads.iter_mut().for_each(|pads| pads.rumble(pad, strength, seconds))
            }
            DeviceRequest::Screenshot(picture) => {
                let Some((display, _)) = &mut self.open else { return };
                let path = self.disk.folders().new_screenshot();
                match path.and_then(|path| Ok(Screenshot { path, film: display.screenshot(&picture)? })) {
                    Ok(screenshot) => self.screenshots.save(screenshot),
                    Err(error) => self.app.hear(News::Notice(format!("{error:#}"))),
                }
            }
            #[cfg(not(all(feature = "sound", feature = "pads")))]
            _ => {}
        }
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if let Err(error) = result {
            self.failure = Some(error);
            event_loop.exit();
        }
    }
}
