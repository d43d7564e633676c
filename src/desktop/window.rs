//! The window, kept as the app wants it: title, pointer, fullscreen and monitor.

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Vec2;
use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    monitor::MonitorHandle,
    window::{Fullscreen, Window},
};

use crate::app::App;

pub struct GameWindow {
    window: Arc<Window>,
    is_focused: bool,
    is_occluded: bool,
    /// What the window was last told.
    title: String,
    shows_pointer: bool,
    /// The monitor's name, if it is fullscreen.
    fullscreen: Option<String>,
}

impl GameWindow {
    pub fn open(event_loop: &ActiveEventLoop, app: &mut App) -> Result<Self> {
        let fullscreen = wanted_fullscreen(app);
        let attributes = Window::default_attributes()
            .with_title(app.title())
            .with_inner_size(LogicalSize::new(1280, 720))
            .with_fullscreen(borderless(fullscreen.as_deref(), event_loop.available_monitors()));
        let window = event_loop.create_window(super::platform::dress(attributes)).context("cannot open a window")?;
        let (title, window) = (app.title(), Arc::new(window));
        let opened = Self { window, is_focused: true, is_occluded: false, title, shows_pointer: true, fullscreen };
        opened.report(opened.window.inner_size(), app);
        Ok(opened)
    }

    pub fn handle(&self) -> Arc<Window> {
        self.window.clone()
    }

    pub fn observe(&mut self, event: &WindowEvent, app: &mut App) {
        match *event {
            WindowEvent::Focused(is_focused) => self.is_focused = is_focused,
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Resized(size) => self.report(size, app),
            _ => {}
        }
        // Not every system says when a window is uncovered.
        self.is_occluded &= !matches!(event, WindowEvent::Focused(true));
    }

    #[cfg(feature = "pads")]
    pub fn is_focused(&self) -> bool {
        self.is_focused
    }

    pub fn is_hidden(&self) -> bool {
        self.is_occluded || self.window.is_minimized() == Some(true)
    }

    pub fn follow(&mut self, app: &mut App) {
        // A minimised window can keep the focus, if there is no other to take it.
        if app.is_playing() && self.is_hidden() {
            app.input(crate::input::Input::FocusLost);
        }
        if changes(&mut self.title, app.title()) {
            self.window.set_title(&self.title);
        }
        if changes(&mut self.shows_pointer, app.wants_pointer()) {
            self.window.set_cursor_visible(self.shows_pointer);
        }
        if changes(&mut self.fullscreen, wanted_fullscreen(app)) {
            self.window.set_fullscreen(borderless(self.fullscreen.as_deref(), self.window.available_monitors()));
        }
    }

    fn report(&self, size: PhysicalSize<u32>, app: &mut App) {
        app.machine.monitors = self.window.available_monitors().filter_map(|monitor| monitor.name()).collect();
        if size.width > 0 && size.height > 0 {
            app.resize(Vec2::new(size.width as f32, size.height as f32));
        }
    }
}

fn wanted_fullscreen(app: &App) -> Option<String> {
    app.wants_fullscreen().then(|| app.settings.monitor.clone())
}

/// With no monitor of that name, it is the one that the window is on.
fn borderless(name: Option<&str>, mut monitors: impl Iterator<Item = MonitorHandle>) -> Option<Fullscreen> {
    name.map(|name| Fullscreen::Borderless(monitors.find(|monitor| monitor.name().as_deref() == Some(name))))
}

fn changes<T: PartialEq>(known: &mut T, wanted: T) -> bool {
    let before = std::mem::replace(known, wanted);
    before != *known
}
