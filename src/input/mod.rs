//! Keys, pads and fingers, in our own terms, and what they mean in a game and in a menu.

mod bindings;
mod flight;
mod held;
mod keyboard;
mod navigation;
pub mod touch;

pub(crate) use bindings::Bound;
pub use bindings::{Action, Bindings, Seat};
pub use flight::Flight;
use glam::Vec2;
pub(crate) use held::Held;
pub use keyboard::Keyboard;
pub(crate) use navigation::{Nav, Navigator};

/// A key is named as in the W3C's `KeyboardEvent.code`: one that types by its place (`KeyW`), and any other by what the
/// layout makes of it (`Escape`). A pad's button is named by its place, with `Pad` in front (`PadSouth`).
/// The buttons of a mouse are keys too (`MouseRight`), apart from the left one, which is a pointer's press.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// `typed` is the character on the key, in the player's layout.
    Key {
        name: String,
        down: bool,
        typed: Option<char>,
    },
    /// Repeating, or down since before the focus came. It chooses nothing, but it flies the ship.
    KeyAlreadyDown {
        name: String,
    },
    PadButton {
        pad: usize,
        name: String,
        down: bool,
    },
    /// From -1 to 1, with y down.
    Stick {
        pad: usize,
        tilt: Vec2,
    },
    /// The right stick, likewise.
    AimStick {
        pad: usize,
        tilt: Vec2,
    },
    PadUnplugged {
        pad: usize,
    },
    /// The mouse, or with an id a finger, at a pixel of the window.
    Pointer {
        finger: Option<u64>,
        phase: Phase,
        pixel: Vec2,
    },
    Scroll {
        rows: i32,
    },
    FocusLost,
    /// Any key that is still down will be heard of again, as [`Self::KeyAlreadyDown`].
    FocusGained,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Down,
    Moved,
    Up,
}

/// What the player touched last, which decides the hints that are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Device {
    #[default]
    Keyboard,
    Pad(usize),
    Touch,
}

/// What a press of the mouse's pointer is called in a binding.
pub(crate) const LEFT_BUTTON: &str = "MouseLeft";

pub(crate) fn is_mouse(control: &str) -> bool {
    control.starts_with("Mouse")
}

pub(crate) fn is_pad(control: &str) -> bool {
    control.starts_with("Pad")
}
