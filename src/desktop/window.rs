//! The window, kept as the app wants it: title, pointer, size, fullscreen and monitor.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use glam::{UVec2, Vec2};
use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    monitor::MonitorHandle,
    window::Window,
};

use super::fullscreen::{Change, Fullscreen, distinct_names};
use crate::app::{App, News};

const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);
const SMALLEST_SIZE: UVec2 = UVec2::new(320, 180);
/// The share of a monitor that a window is fitted to, which leaves room for its frame and a task bar.
const ROOM: f32 = 0.85;
/// A size counts once it has lasted this long: it passes through others in a drag, or on its way to fullscreen.
const SETTLING: Duration = Duration::from_millis(500);

pub(super) struct GameWindow {
    window: Arc<Window>,
    pub is_focused: bool,
    is_occluded: bool,
    /// As the app last heard.
    pub was_hidden: bool,
    /// In hertz, if the system says.
    pub refresh_rate: Option<f64>,
    /// What the window was last told.
    title: String,
    shows_pointer: bool,
    fullscreen: Fullscreen,
    /// Its size when it was last an ordinary window, before scaling.
    size: UVec2,
    resized_at: Option<Instant>,
}

impl GameWindow {
    pub(super) fn open(event_loop: &ActiveEventLoop, app: &mut App) -> Result<Self> {
        let monitor = app.wants_fullscreen().then(|| app.settings().monitor.clone());
        let desktop = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let desktop = desktop.map(|monitor| unscaled(monitor.size(), monitor.scale_factor()));
        let size = opening_size(app.settings().window_size.into(), desktop);
        let attributes = Window::default_attributes()
            .with_title(app.title())
            .with_inner_size(LogicalSize::new(size.x, size.y))
            .with_maximized(app.settings().maximised)
            .with_fullscreen(borderless(monitor.as_deref(), event_loop.available_monitors()));
        let window = event_loop.create_window(super::platform::dress(attributes)).context("cannot open a window")?;
        let mut opened = Self {
            window: Arc::new(window),
            is_focused: true,
            is_occluded: false,
            was_hidden: false,
            refresh_rate: None,
            title: app.title(),
            shows_pointer: true,
            fullscreen: Fullscreen::new(monitor, cfg!(target_os = "macos")),
            size,
            resized_at: None,
        };
        opened.report(opened.window.inner_size(), app);
        Ok(opened)
    }

    pub(super) fn handle(&self) -> Arc<Window> {
        self.window.clone()
    }

    pub(super) fn observe(&mut self, event: &WindowEvent, app: &mut App) {
        match *event {
            WindowEvent::Focused(is_focused) => {
                log::info!("focus: {is_focused}");
                self.is_focused = is_focused;
            }
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Resized(size) => {
                self.resized_at = Some(Instant::now());
                self.report(size, app);
            }
            _ => {}
        }
        // Not every system says when a window is uncovered.
        self.is_occluded &= !matches!(event, WindowEvent::Focused(true));
    }

    fn is_hidden(&self) -> bool {
        self.is_occluded || self.window.is_minimized() == Some(true)
    }

    pub(super) fn follow(&mut self, app: &mut App) {
        let is_hidden = self.is_hidden();
        if changes(&mut self.was_hidden, is_hidden) {
            app.hear(News::Hidden(is_hidden));
        }
        // A minimised window can keep the focus, if there is no other to take it.
        if app.is_playing() && is_hidden {
            app.input(crate::input::Input::FocusLost);
        }
        if changes(&mut self.title, app.title()) {
            self.window.set_title(&self.title);
        }
        if changes(&mut self.shows_pointer, app.wants_pointer()) {
            self.window.set_cursor_visible(self.shows_pointer);
        }
        let is_fullscreen = self.window.fullscreen().is_some();
        match self.fullscreen.next(app.wants_fullscreen(), &app.settings().monitor, is_fullscreen, Instant::now()) {
            Some(Change::Window(monitor)) => {
                self.resized_at = None;
                self.window.set_fullscreen(borderless(monitor.as_deref(), self.window.available_monitors()));
            }
            Some(Change::App(is_fullscreen)) => app.hear(News::Fullscreen(is_fullscreen)),
            None => {}
        }
        if self.resized_at.is_some_and(|time| time.elapsed() > SETTLING) {
            self.remember_size(app);
        }
    }

    pub(super) fn forget_resize(&mut self) {
        self.resized_at = None;
    }

    pub(super) fn remember_size(&mut self, app: &mut App) {
        let is_fullscreen = app.wants_fullscreen() || self.window.fullscreen().is_some();
        if self.resized_at.take().is_none() || is_fullscreen || self.is_hidden() {
            return;
        }
        let is_maximised = self.window.is_maximized();
        let size = unscaled(self.window.inner_size(), self.window.scale_factor());
        let size = (!is_maximised && changes(&mut self.size, size)).then(|| size.into());
        app.hear(News::WindowShape { size, is_maximised });
    }

    fn report(&mut self, size: PhysicalSize<u32>, app: &mut App) {
        let monitors = named(self.window.available_monitors());
        app.hear(News::Monitors(monitors.into_iter().map(|(name, _)| name).collect()));
        let millihertz = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.refresh_rate = millihertz.map(|rate| f64::from(rate) / 1e3);
        if size.width > 0 && size.height > 0 {
            app.hear(News::Resized(Vec2::new(size.width as f32, size.height as f32)));
        }
    }
}

/// The size that the player left it at, if that still fits.
fn opening_size(remembered: UVec2, desktop: Option<UVec2>) -> UVec2 {
    let desktop = desktop.filter(|desktop| desktop.min_element() > 0).unwrap_or(UVec2::splat(4096));
    let size = if remembered == UVec2::ZERO { USUAL_SIZE } else { remembered.max(SMALLEST_SIZE) };
    if remembered != UVec2::ZERO && size.x <= desktop.x && size.y < desktop.y {
        return size;
    }
    let shrinking = (ROOM * desktop.as_vec2() / size.as_vec2()).min_element().min(1.0);
    (size.as_vec2() * shrinking).round().as_uvec2().max(UVec2::ONE)
}

fn unscaled(size: PhysicalSize<u32>, scale: f64) -> UVec2 {
    <[u32; 2]>::from(size.to_logical::<u32>(scale)).into()
}

fn named(monitors: impl Iterator<Item = MonitorHandle>) -> Vec<(String, MonitorHandle)> {
    let (names, monitors): (Vec<_>, Vec<_>) = monitors.filter_map(|monitor| Some((monitor.name()?, monitor))).unzip();
    distinct_names(names.into_iter()).into_iter().zip(monitors).collect()
}

/// With no monitor of that name, it is the one that the window is on.
fn borderless(name: Option<&str>, monitors: impl Iterator<Item = MonitorHandle>) -> Option<winit::window::Fullscreen> {
    let find = |name| named(monitors).into_iter().find(|monitor| monitor.0 == name).map(|monitor| monitor.1);
    name.map(find).map(winit::window::Fullscreen::Borderless)
}

fn changes<T: PartialEq>(known: &mut T, wanted: T) -> bool {
    let before = std::mem::replace(known, wanted);
    before != *known
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_opens_as_it_was_left_unless_that_does_not_fit() {
        for (remembered, desktop, expected) in [
            ([0, 0], [1920, 1080], [1280, 720]),
            ([0, 0], [1366, 768], [1161, 653]),
            ([960, 1050], [1920, 1080], [960, 1050]),
            ([3000, 1500], [1920, 1080], [1632, 816]),
            ([1, 1], [1920, 1080], [320, 180]),
        ] {
            assert_eq!(opening_size(remembered.into(), Some(desktop.into())), expected.into());
        }
    }
}
