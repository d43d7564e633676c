//! The only way into the world: which buttons each player holds during a tick.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Button {
    Left,
    Right,
    Thrust,
    Fire,
    Hyperspace,
}

impl Button {
    pub const ALL: [Self; 5] = [Self::Left, Self::Right, Self::Thrust, Self::Fire, Self::Hyperspace];
}

/// One bit per [`Button`], and the highest for [`Command::unattended`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command(pub u8);

pub(crate) type Commands = [Command; super::MOST_PLAYERS];

impl Command {
    const UNATTENDED: u8 = 1 << 7;

    /// Says that no person is at the controls: the autopilot is helping, or the player has given up.
    /// Such a ship does not keep a game going.
    #[must_use]
    pub(crate) fn unattended(self) -> Self {
        Self(self.0 | Self::UNATTENDED)
    }

    pub(crate) fn is_unattended(self) -> bool {
        self.0 & Self::UNATTENDED != 0
    }

    /// Turns towards a heading this many degrees clockwise, for a ship that turns by `step` each time.
    pub(crate) fn turning(degrees: f32, step: f32) -> Self {
        Self::default().with(Button::Left, degrees < -step / 2.0).with(Button::Right, degrees > step / 2.0)
    }

    pub fn holds(self, button: Button) -> bool {
        self.0 & 1 << button as u8 != 0
    }

    #[must_use]
    pub fn with(self, button: Button, held: bool) -> Self {
        Self(self.0 & !(1 << button as u8) | u8::from(held) << button as u8)
    }
}
