//! Sends each input to whatever has the player's attention: the panel, a menu, or the stage.

use glam::Vec2;

use super::{App, Page, Request, Stage, menus::Open, panel::Panel};
use crate::{
    draw::page::Fit,
    input::{Action, Device, Input, Nav, Phase, touch},
    segment,
    sound::Sound,
};

/// Seconds without a press of fire before a page that follows a game takes one as a choice.
const CALM: f64 = 0.5;

impl App {
    pub fn input(&mut self, input: Input) {
        if self.quit_at.is_some() || !self.held.observe(&input) {
            return;
        }
        let was_playing = self.is_playing();
        self.route(input.clone());
        if let (false, true, Stage::Play(session)) = (was_playing, self.is_playing(), &mut self.stage) {
            // All that is held counts, apart from the control that chose to play.
            let mut held = self.held.clone();
            match input {
                Input::Key { name, .. } => held.controls.remove(&(None, name)),
                Input::PadButton { pad, name, .. } => held.controls.remove(&(Some(pad), name)),
                _ => false,
            };
            session.flight.take_up(&self.settings.bindings, &held, self.settings.dead_zone as f32 / 100.0);
        }
    }

    fn route(&mut self, input: Input) {
        match input {
            Input::Key { name, down: true, typed } => {
                self.keyboard.learn(&name, typed);
                self.press(Device::Keyboard, &name, typed);
            }
            Input::Key { name, .. } => self.release(None, &name),
            Input::KeyAlreadyDown { name } => {
                if let (true, Stage::Play(session)) = (self.is_playing(), &mut self.stage) {
                    session.flight.control(&self.settings.bindings, None, &name, true);
                }
            }
            Input::FocusGained => {}
            Input::PadButton { pad, name, down: true } => self.press(Device::Pad(pad), &name, None),
            Input::PadButton { pad, name, .. } => self.release(Some(pad), &name),
            Input::Stick { pad, tilt } => self.stick(pad, tilt),
            Input::PadUnplugged { pad } => {
                self.navigator.stick(pad, Vec2::ZERO);
                self.navigator.stop_repeating();
                if let Stage::Play(session) = &mut self.stage
                    && session.flight.unplug(pad)
                {
                    self.pause();
                    self.tell("A pad was unplugged.");
                }
            }
            Input::Pointer { finger, phase, pixel } => self.pointer(finger, phase, pixel),
            Input::Scroll { rows } => {
                self.wake();
                (0..rows.unsigned_abs().min(8)).for_each(|_| self.navigate(if rows < 0 { Nav::Up } else { Nav::Down }));
            }
            Input::FocusLost => {
                if let Stage::Play(session) = &mut self.stage {
                    session.flight.release_fingers();
                }
                self.navigator = Default::default();
                self.pause();
            }
        }
    }

    pub(super) fn navigate(&mut self, nav: Nav) {
        if self.panel.is_some() {
            return self.navigate_panel(nav);
        }
        match (self.pages.last_mut(), &mut self.stage) {
            (Some(Open { page: Page::Initials(initials), .. }), _) => match initials.navigate(nav) {
                true => self.go_back(),
                false => self.play(Sound::MenuMove),
            },
            (Some(_), _) => self.navigate_menu(nav),
            (None, Stage::Watch(_)) if nav == Nav::Back => self.stop_watching(),
            (None, Stage::Watch(viewer)) => viewer.navigate(nav),
            (None, Stage::Studio(_)) if nav == Nav::Back => self.quit(),
            (None, Stage::Studio(_)) if nav == Nav::Confirm => self.panel = Some(Panel::default()),
            (None, _) => {}
        }
    }

    pub(super) fn guard_against_mashing(&mut self) {
        self.guarded_until = self.now + CALM;
    }

    /// Notes that someone is there. Returns whether the title had given way to the high scores.
    fn wake(&mut self) -> bool {
        let was_resting = self.is_showing_attract_scores();
        (self.last_input, self.last_change) = (self.now, self.now);
        if was_resting {
            // The scores said to press Enter, so Enter must play.
            self.pages.clear();
            self.open(Page::Title);
        }
        was_resting
    }

    fn press(&mut self, device: Device, control: &str, typed: Option<char>) {
        self.device = device;
        let was_resting = self.wake();
        if let Some(&Page::Capture(seat, action)) = self.page() {
            return self.capture(seat, action, control);
        }
        if self.shortcut(control) || self.fly(control) || self.type_initials(control, typed) {
            return;
        }
        let Some(nav) = Nav::of(control).filter(|&nav| !was_resting || nav == Nav::Confirm || control == "Escape")
        else {
            return;
        };
        if matches!(nav, Nav::Confirm | Nav::Back) && self.is_flight_control(control) && self.is_guarded() {
            return;
        }
        self.navigator.press(nav);
        self.navigate(nav);
    }

    fn release(&mut self, pad: Option<usize>, control: &str) {
        if let Stage::Play(session) = &mut self.stage {
            session.flight.control(&self.settings.bindings, pad, control, false);
        }
        if let Some(nav) = Nav::of(control) {
            self.navigator.release(nav);
        }
    }

    /// Each guarded press puts the guard off again.
    fn is_guarded(&mut self) -> bool {
        let guarded = self.now < self.guarded_until;
        if guarded {
            self.guard_against_mashing();
        }
        guarded
    }

    fn is_flight_control(&self, control: &str) -> bool {
        self.is_bound(control, &[Action::Fire, Action::Thrust])
    }

    fn is_bound(&self, control: &str, actions: &[Action]) -> bool {
        let Stage::Play(session) = &self.stage else { return false };
        session
            .flight
            .seats()
            .iter()
            .any(|&seat| actions.iter().any(|&action| self.settings.bindings.does(seat, action, control)))
    }

    /// Keys that mean the same everywhere, or nearly. Returns whether this was one.
    fn shortcut(&mut self, control: &str) -> bool {
        let alt = self.held.controls.iter().any(|(_, key)| key.starts_with("Alt") && !self.is_bound(key, &Action::ALL));
        let is_over = self.game_world().is_some_and(|world| world.game_over);
        let is_bare = self.panel.is_none();
        match control {
            "F11" => self.toggle_fullscreen(),
            "Enter" | "NumpadEnter" if alt => self.toggle_fullscreen(),
            "Tab" if alt => {}
            "F3" => self.shows_debug ^= true,
            "F12" => match self.folders.new_screenshot() {
                Ok(path) => {
                    let mut picture = Box::default();
                    self.draw_without_notices(&mut picture);
                    self.requests.push(Request::Screenshot(path, picture));
                }
                Err(error) => self.tell(format!("{error:#}")),
            },
            "Tab" | "PadSelect" if !self.is_bound(control, &Action::ALL) => {
                self.pause();
                self.panel = self.panel.is_none().then(Panel::default);
            }
            "KeyR" if is_bare && is_over && matches!(self.page(), None | Some(Page::Results)) => self.play_again(),
            _ if is_bare
                && self.page() == Some(&Page::Pause)
                && (Nav::of(control).is_none() || control == "PadStart")
                && self.is_bound(control, &[Action::Pause]) =>
            {
                self.go_back()
            }
            "KeyP"
                if is_bare && !matches!(self.page(), None | Some(Page::Title | Page::Initials(_) | Page::Results)) =>
            {
                self.go_back()
            }
            _ => {
                return match &mut self.stage {
                    Stage::Studio(studio) => studio.shortcut(control),
                    Stage::Watch(viewer) => viewer.shortcut(control),
                    _ => false,
                };
            }
        }
        true
    }

    fn fly(&mut self, control: &str) -> bool {
        if !self.is_playing() {
            return false;
        }
        let pad = if let Device::Pad(pad) = self.device { Some(pad) } else { None };
        if control == "Escape" || self.is_bound(control, &[Action::Pause]) {
            self.pause();
        } else if let Stage::Play(session) = &mut self.stage {
            session.flight.control(&self.settings.bindings, pad, control, true);
        }
        true
    }

    fn type_initials(&mut self, control: &str, typed: Option<char>) -> bool {
        let Some(Open { page: Page::Initials(initials), .. }) = self.pages.last_mut().filter(|_| self.panel.is_none())
        else {
            return false;
        };
        match (control, typed) {
            ("Escape", _) => self.go_back(),
            ("Backspace", _) => initials.delete(),
            (_, Some(character)) if !character.is_control() => initials.type_in(control, character),
            _ => return false,
        }
        true
    }

    fn stick(&mut self, pad: usize, tilt: Vec2) {
        let (pushed, is_playing) = (self.navigator.stick(pad, tilt), self.is_playing());
        if let Stage::Play(session) = &mut self.stage
            && is_playing
        {
            session.flight.stick(pad, tilt.x, self.settings.dead_zone as f32 / 100.0);
        } else if let Some(nav) = pushed {
            self.device = Device::Pad(pad);
            if !self.wake() {
                self.navigator.press(nav);
                self.navigate(nav);
            }
        }
    }

    fn pointer(&mut self, finger: Option<u64>, phase: Phase, pixel: Vec2) {
        match finger {
            Some(_) => self.device = Device::Touch,
            None => self.last_mouse = self.now,
        }
        let field = self.field();
        let (scale, corner) = segment::fit(field, self.machine.screen);
        let fit = Fit::on(field);
        let point = fit.to_page((pixel - corner) / scale);
        if self.wake() {
            return;
        }

        let is_playing = self.is_playing();
        if let (Stage::Play(session), Some(finger), true) = (&mut self.stage, finger, is_playing || phase == Phase::Up)
        {
            let action = touch::button_at(point, fit.margin()).filter(|_| phase != Phase::Up);
            session.flight.finger(finger, action.and_then(Action::button));
            if action == Some(Action::Pause) && phase == Phase::Down {
                return self.pause();
            }
        }
        if phase == Phase::Down && finger.is_some() && self.is_guarded() {
            return;
        }
        if self.panel.is_some() {
            return self.point_at_panel(point, phase);
        }
        let (rows, menu) = (self.rows(), self.menu());
        match (self.pages.last_mut(), &mut self.stage) {
            (Some(Open { page: Page::Initials(initials), .. }), _) => {
                if phase != Phase::Up && initials.point_at(point) && phase == Phase::Down {
                    self.navigate(Nav::Confirm);
                }
            }
            (Some(open), _) => {
                let hovers = phase == Phase::Down || phase == Phase::Moved && finger.is_none();
                if let Some((row, back)) = menu.hit(point, rows.len()).filter(|_| hovers) {
                    open.selected = row;
                    if phase == Phase::Down {
                        self.choose(if back && rows[row].label.arrows { -1 } else { 0 });
                    }
                }
            }
            (None, Stage::Watch(viewer)) => {
                if let Some(nav) = viewer.point_at(point, phase) {
                    self.navigate(nav);
                }
            }
            (None, Stage::Studio(_)) if phase == Phase::Down => self.navigate(Nav::Confirm),
            (None, _) => {}
        }
    }
}
