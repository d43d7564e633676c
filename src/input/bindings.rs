//! Which controls do what, for one player alone and for each of two.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{LEFT_BUTTON, is_mouse, is_pad};
use crate::sim::Button;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Left,
    Right,
    Thrust,
    Fire,
    Hyperspace,
    Pause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    Alone,
    First,
    Second,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<Seat, BTreeMap<Action, Vec<String>>>);

/// What came of [`Bindings::toggle`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    Added,
    Removed,
    KeptAsTheLast,
    NoRoom,
}

impl Action {
    pub const ALL: [Self; 6] = [Self::Left, Self::Right, Self::Thrust, Self::Fire, Self::Hyperspace, Self::Pause];

    pub fn button(self) -> Option<Button> {
        Button::ALL.get(self as usize).copied()
    }

    pub fn label(self) -> &'static str {
        ["LEFT", "RIGHT", "THRUST", "FIRE", "HYPERSPACE", "PAUSE"][self as usize]
    }
}

impl Seat {
    pub const ALL: [Self; 3] = [Self::Alone, Self::First, Self::Second];

    /// Those in use. Unless two people fly at once, every control works whichever ship is out.
    pub(crate) fn for_play(together: bool) -> &'static [Self] {
        if together { &[Self::First, Self::Second] } else { &[Self::Alone] }
    }
}

impl Default for Bindings {
    fn default() -> Self {
        let pad =
            ["PadDPadLeft", "PadDPadRight", "PadRightTrigger PadEast", "PadSouth", "PadNorth PadWest", "PadStart"];
        let keys = [
            ["ArrowLeft KeyA", "ArrowRight KeyD", "ArrowUp KeyW", "Space", "ArrowDown KeyS", "KeyP"],
            ["KeyA", "KeyD", "KeyW", "Space", "KeyS", "KeyP"],
            ["ArrowLeft", "ArrowRight", "ArrowUp", "Enter ControlRight", "ArrowDown", "KeyP"],
        ];
        let set = |keys: [&str; 6]| {
            let controls =
                |action: usize| keys[action].split(' ').chain(pad[action].split(' ')).map(String::from).collect();
            Action::ALL.into_iter().map(|action| (action, controls(action as usize))).collect()
        };
        Self(Seat::ALL.into_iter().zip(keys.map(set)).collect())
    }
}

impl Bindings {
    /// Keys that always keep their own meaning.
    pub(crate) const RESERVED: [&str; 5] = ["Escape", "Tab", "F3", "F11", "F12"];
    /// Keys for one action, and as many buttons again.
    pub(crate) const MOST_CONTROLS: usize = 4;

    pub fn controls(&self, seat: Seat, action: Action) -> &[String] {
        self.0.get(&seat).and_then(|set| set.get(&action)).map_or(&[], Vec::as_slice)
    }

    pub fn does(&self, seat: Seat, action: Action, control: &str) -> bool {
        self.controls(seat, action).iter().any(|bound| bound.eq_ignore_ascii_case(control))
    }

    /// Which of these seats has the mouse: the first that binds one of its buttons, or else the first of all.
    pub(crate) fn mouse_seat(&self, seats: &[Seat]) -> usize {
        let binds_mouse =
            |&seat: &Seat| Action::ALL.iter().flat_map(|&it| self.controls(seat, it)).any(|it| is_mouse(it));
        seats.iter().position(binds_mouse).unwrap_or(0)
    }

    /// What a button of the mouse does while it is bound to nothing. So settings need not mention the mouse.
    pub(crate) fn usual_for_mouse(&self, seats: &[Seat], control: &str) -> Option<Button> {
        let usual = [(LEFT_BUTTON, Button::Fire), ("MouseRight", Button::Thrust), ("MouseMiddle", Button::Hyperspace)];
        let found = usual.into_iter().find(|(name, _)| *name == control);
        found.filter(|_| !self.does_any(seats, &Action::ALL, control)).map(|(_, button)| button)
    }

    pub(crate) fn does_any(&self, seats: &[Seat], actions: &[Action], control: &str) -> bool {
        seats.iter().any(|&seat| actions.iter().any(|&action| self.does(seat, action, control)))
    }

    /// Adds a control to an action, or takes it away if the action has it. No other control is touched.
    pub fn toggle(&mut self, seat: Seat, action: Action, control: &str) -> Bound {
        let is_known = self.does(seat, action, control);
        let controls = self.0.entry(seat).or_default().entry(action).or_default();
        match controls.iter().filter(|bound| is_pad(bound) == is_pad(control)).count() {
            1 if is_known => Bound::KeptAsTheLast,
            _ if is_known => {
                controls.retain(|bound| !bound.eq_ignore_ascii_case(control));
                Bound::Removed
            }
            Self::MOST_CONTROLS.. => Bound::NoRoom,
            _ => {
                // The first is the one that hints show.
                controls.insert(0, control.into());
                Bound::Added
            }
        }
    }

    pub(crate) fn reset(&mut self, seat: Seat) {
        self.0.extend(Self::default().0.remove_entry(&seat));
    }

    /// Another action that one of this action's controls would set off as well.
    pub fn conflict(&self, seat: Seat, action: Action) -> Option<(Seat, Action)> {
        let everything = Seat::ALL.into_iter().flat_map(|seat| Action::ALL.map(|action| (seat, action)));
        everything.filter(|&other| other != (seat, action)).find(|&(other_seat, other_action)| {
            // Two players share the keyboard, and the pause key, but not a pad.
            let together = seat != Seat::Alone
                && other_seat != Seat::Alone
                && (action, other_action) != (Action::Pause, Action::Pause);
            let clashes = |control: &String| {
                (seat == other_seat || together && !is_pad(control)) && self.does(other_seat, other_action, control)
            };
            self.controls(seat, action).iter().any(clashes)
        })
    }
}
