//! winit's events into our own.

use std::collections::HashMap;

use glam::Vec2;
use winit::{
    dpi::PhysicalPosition,
    event::{ElementState, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent},
    keyboard::PhysicalKey,
    platform::modifier_supplement::KeyEventExtModifierSupplement,
};

use super::keys;
use crate::input::{Input, Phase};

/// Pixels that a touchpad scrolls for one row.
const ROW_PIXELS: f32 = 30.0;

#[derive(Default)]
pub(super) struct Translator {
    /// What each key that is down was called, since the layout may change before it comes up.
    names: HashMap<PhysicalKey, String>,
    cursor: Vec2,
    /// Whether the next report of the cursor would mean that a hand moved it, and not that the window did.
    is_tracking: bool,
    /// The part of a row that has been scrolled but not yet reported.
    scrolled: f32,
}

impl Translator {
    pub(super) fn translate(&mut self, event: WindowEvent) -> Option<Input> {
        let pixel = |position: PhysicalPosition<f64>| Vec2::new(position.x as f32, position.y as f32);
        Some(match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let (place, down) = (event.physical_key, event.state == ElementState::Pressed);
                let known = self.names.remove(&place);
                let is_repeat = known.is_some();
                let name = known.or_else(|| keys::name(place, &event.key_without_modifiers(), event.location))?;
                self.names.extend(down.then(|| (place, name.clone())));
                // On X11 the first repeat after the focus has come is not marked as one.
                if down && (is_repeat || is_synthetic || event.repeat) {
                    log::trace!("a key repeats");
                    return Some(Input::KeyAlreadyDown { name });
                }
                Input::Key { name, down, typed: event.text.and_then(|text| text.chars().next()) }
            }
            WindowEvent::CursorMoved { position, .. } => {
                let has_moved = std::mem::replace(&mut self.cursor, pixel(position)) != self.cursor;
                if !(std::mem::replace(&mut self.is_tracking, true) && has_moved) {
                    return None;
                }
                Input::Pointer { finger: None, phase: Phase::Moved, pixel: self.cursor }
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => Input::Pointer {
                finger: None,
                phase: if state.is_pressed() { Phase::Down } else { Phase::Up },
                pixel: self.cursor,
            },
            WindowEvent::MouseInput { state, button, .. } => {
                let name = match button {
                    MouseButton::Right => "MouseRight",
                    MouseButton::Middle => "MouseMiddle",
                    MouseButton::Back => "MouseBack",
                    MouseButton::Forward => "MouseForward",
                    MouseButton::Left | MouseButton::Other(_) => return None,
                };
                Input::Key { name: name.into(), down: state.is_pressed(), typed: None }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.scrolled -= match delta {
                    MouseScrollDelta::LineDelta(_, rows) => rows,
                    MouseScrollDelta::PixelDelta(delta) => pixel(delta).y / ROW_PIXELS,
                };
                let rows = self.scrolled as i32;
                self.scrolled -= rows as f32;
                Input::Scroll { rows }
            }
            WindowEvent::Touch(touch) => {
                let phase = match touch.phase {
                    TouchPhase::Started => Phase::Down,
                    TouchPhase::Moved => Phase::Moved,
                    TouchPhase::Ended | TouchPhase::Cancelled => Phase::Up,
                };
                Input::Pointer { finger: Some(touch.id), phase, pixel: pixel(touch.location) }
            }
            WindowEvent::Focused(false) | WindowEvent::Occluded(true) => {
                self.names.clear();
                Input::FocusLost
            }
            WindowEvent::Focused(true) => {
                self.is_tracking = false;
                Input::FocusGained
            }
            WindowEvent::CursorEntered { .. } | WindowEvent::Resized(_) => {
                self.is_tracking = false;
                return None;
            }
            _ => return None,
        })
    }
}
