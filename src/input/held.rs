//! What the player's hands are on, whichever screen is showing.

use std::collections::{BTreeMap, BTreeSet};

use super::Input;

#[derive(Clone, Default)]
pub(crate) struct Held {
    /// Keys, and buttons with their pads.
    pub controls: BTreeSet<(Option<usize>, String)>,
    /// Each pad's stick, from -1 at the left to 1.
    pub tilts: BTreeMap<usize, f32>,
}

impl Held {
    /// Returns false for the press of a key that is already down, and so is only repeating.
    pub(crate) fn observe(&mut self, input: &Input) -> bool {
        match *input {
            Input::Key { ref name, down: true, .. } | Input::KeyAlreadyDown { ref name } => {
                return self.controls.insert((None, name.clone()));
            }
            Input::Key { ref name, .. } => _ = self.controls.remove(&(None, name.clone())),
            Input::PadButton { pad, ref name, down: true } => _ = self.controls.insert((Some(pad), name.clone())),
            Input::PadButton { pad, ref name, .. } => _ = self.controls.remove(&(Some(pad), name.clone())),
            Input::Stick { pad, tilt } => _ = self.tilts.insert(pad, tilt.x),
            Input::PadUnplugged { pad } => {
                self.controls.retain(|control| control.0 != Some(pad));
                self.tilts.remove(&pad);
            }
            // No release will be heard now.
            Input::FocusLost => *self = Self::default(),
            // A minimised window can be given the focus, miss a release, and be given it again.
            Input::FocusGained => self.controls.retain(|control| control.0.is_some()),
            Input::AimStick { .. } | Input::Pointer { .. } | Input::Scroll { .. } => {}
        }
        true
    }
}
