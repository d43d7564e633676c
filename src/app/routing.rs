//! Sends each input to the screen on top, unless it means the same everywhere.

use glam::Vec2;

use super::{
    App, DeviceRequest,
    screen::{Outcome, Pointer, Role},
    screens::Tuning,
    way_back,
};
use crate::input::{Action, Device, Input, Nav, Navigator, Phase, is_mouse};

/// Seconds that the pointer shows for after the mouse has moved.
const POINTER_LIFE: f64 = 3.0;

#[derive(Default)]
pub(super) struct Router {
    navigator: Navigator,
    last_mouse: Option<f64>,
}

impl Router {
    pub(super) fn stop_repeating(&mut self) {
        self.navigator.stop_repeating();
    }

    pub(super) fn has_seen_mouse(&self, now: f64) -> bool {
        self.last_mouse.is_some_and(|time| now - time < POINTER_LIFE)
    }
}

impl App {
    pub fn input(&mut self, input: Input) {
        if self.shared.is_quitting || !self.shared.input_state.held.observe(&input) {
            return;
        }
        self.shared.input_state.just_pressed = None;
        self.stack.on_backdrop(&mut self.shared, |backdrop, cover, shared| backdrop.overhear(&input, cover, shared));
        match input {
            Input::Key { name, down: true, typed } => {
                self.shared.input_state.keyboard.learn(&name, typed);
                self.press(None, &name, typed);
            }
            Input::PadButton { pad, name, down: true } => self.press(Some(pad), &name, None),
            Input::Key { name, .. } | Input::PadButton { name, .. } => {
                Nav::of(&name).into_iter().for_each(|nav| self.router.navigator.release(nav));
            }
            Input::Stick { pad, tilt } => self.stick(pad, tilt),
            Input::PadUnplugged { pad } => {
                self.router.navigator.stick(pad, Vec2::ZERO);
                self.router.stop_repeating();
                self.last_change = self.shared.now;
            }
            Input::Pointer { finger, phase, pixel } => {
                self.shared
                    .aids
                    .iter_mut()
                    .for_each(|aids| aids.follow_pointer(pixel / self.shared.machine.screen, phase));
                self.point(Pointer { place: self.shared.page_place(pixel), phase, finger });
            }
            Input::Scroll { rows } => {
                self.wake();
                (0..rows.unsigned_abs().min(8)).for_each(|_| self.navigate(if rows < 0 { Nav::Up } else { Nav::Down }));
            }
            Input::FocusLost => {
                self.router.navigator = Navigator::default();
                self.interrupt();
            }
            Input::AimStick { .. } | Input::KeyAlreadyDown { .. } | Input::FocusGained => {}
        }
        self.follow_changes();
    }

    pub(super) fn repeat_held_direction(&mut self, elapsed: f64) {
        if let Some(nav) = self.router.navigator.repeat(elapsed as f32) {
            self.last_change = self.shared.now;
            self.navigate(nav);
        }
    }

    fn press(&mut self, pad: Option<usize>, control: &str, typed: Option<char>) {
        self.shared.input_state.device = pad.map_or(Device::Keyboard, Device::Pad);
        self.shared.input_state.uses_mouse = is_mouse(control);
        self.shared.input_state.just_pressed = Some((pad, control.into()));
        let was_idle = self.wake();
        if self.stack.cover() != Some(Role::KeyCatcher) && self.shortcut(control) {
            return;
        }
        let mut is_used = false;
        self.stack.on_top(&mut self.shared, |screen, shared| {
            let outcome = screen.press(control, typed, shared);
            is_used = outcome.is_some();
            outcome.unwrap_or(Outcome::Stay)
        });
        if is_used {
            return;
        }
        // The key that pauses also closes any ordinary page.
        if control == "KeyP" && self.stack.top().menu(&self.shared).is_some_and(|menu| menu.back.is_none()) {
            return self.navigate(Nav::Back);
        }
        // An idle page says to press Enter, so Enter must play.
        let Some(nav) = Nav::of(control).filter(|&nav| !was_idle || nav == Nav::Confirm || control == "Escape") else {
            return;
        };
        let is_flight_control = self.is_bound(control, &[Action::Fire, Action::Thrust]);
        if !(matches!(nav, Nav::Confirm | Nav::Back) && is_flight_control && self.is_guarded()) {
            self.router.navigator.press(nav);
            self.navigate(nav);
        }
    }

    /// Keys that mean the same on every screen. Returns whether this was one.
    fn shortcut(&mut self, control: &str) -> bool {
        let is_free = |control: &str| !self.is_bound(control, &Action::ALL);
        let alt = self.shared.input_state.held.controls.iter().any(|(_, key)| key.starts_with("Alt") && is_free(key));
        match control {
            "F11" => self.shared.toggle_fullscreen(),
            "Enter" | "NumpadEnter" if alt => self.shared.toggle_fullscreen(),
            "Tab" if alt => {}
            "F3" => self.shared.shows_debug.toggle(),
            way_back::KEY if is_free(control) => way_back::go(&mut self.shared),
            "F12" => {
                let mut picture = Box::default();
                self.draw_without_notices(&mut picture);
                self.shared.ask_device(DeviceRequest::Screenshot(picture));
            }
            "Tab" | "PadSelect" if is_free(control) => {
                self.interrupt();
                let is_open = self.stack.cover() == Some(Role::Panel);
                let outcome = if is_open { Outcome::Close } else { Outcome::open(Tuning::default()) };
                self.stack.on_top(&mut self.shared, |_, _| outcome);
            }
            _ => return self.stack.backdrop_mut().shortcut(control, &mut self.shared),
        }
        true
    }

    fn navigate(&mut self, nav: Nav) {
        let selected = self.stack.selected();
        self.stack.on_top(&mut self.shared, |screen, shared| {
            let chosen = screen.menu(shared).map(|menu| menu.navigate(nav, selected, shared));
            chosen.unwrap_or_else(|| screen.navigate(nav, shared))
        });
    }

    fn stick(&mut self, pad: usize, tilt: Vec2) {
        if let Some(nav) = self.router.navigator.stick(pad, tilt).filter(|_| !self.is_playing()) {
            self.shared.input_state.device = Device::Pad(pad);
            if !self.wake() {
                self.router.navigator.press(nav);
                self.navigate(nav);
            }
        }
    }

    fn point(&mut self, pointer: Pointer) {
        match pointer.finger {
            Some(_) => self.shared.input_state.device = Device::Touch,
            None => self.router.last_mouse = Some(self.shared.now),
        }
        if pointer.finger.is_none() && pointer.phase == Phase::Down {
            (self.shared.input_state.device, self.shared.input_state.uses_mouse) = (Device::Keyboard, true);
        }
        if self.wake() || pointer.phase == Phase::Down && !self.is_playing() && self.is_guarded() {
            return;
        }
        if pointer.phase == Phase::Down && self.is_on_way_back(pointer.place) {
            return way_back::go(&mut self.shared);
        }
        match self.stack.top().menu(&self.shared).map(|menu| menu.hit(pointer)) {
            None | Some(None) => self.stack.on_top(&mut self.shared, |screen, shared| screen.point(pointer, shared)),
            Some(Some((row, nav))) => {
                self.stack.on_top(&mut self.shared, |_, _| Outcome::Select(row));
                nav.into_iter().for_each(|nav| self.navigate(nav));
            }
        }
    }

    /// Notes that someone is there. Returns whether an idle page has closed for them.
    fn wake(&mut self) -> bool {
        (self.shared.input_state.last_input, self.last_change) = (self.shared.now, self.shared.now);
        let was_idle = self.stack.cover() == Some(Role::Idler);
        if was_idle {
            self.stack.on_top(&mut self.shared, |screen, shared| screen.navigate(Nav::Back, shared));
        }
        was_idle
    }

    /// Each guarded press puts the guard off again.
    fn is_guarded(&mut self) -> bool {
        let is_guarded = self.shared.now < self.shared.input_state.guarded_until;
        if is_guarded {
            self.shared.guard_against_mashing();
        }
        is_guarded
    }

    /// Whether a control does any of these in the game that the player is in.
    fn is_bound(&self, control: &str, actions: &[Action]) -> bool {
        let seats = self.stack.backdrop().session().map_or(&[][..], |session| session.flight.seats());
        self.shared.settings.bindings.does_any(seats, actions, control)
    }
}
