//! Held controls into one command a tick for each player.

use std::collections::BTreeSet;

use super::{Action, Bindings, Device, Held, Seat};
use crate::sim::{Button, Command, Commands, MOST_PLAYERS};

/// Presses of one button that can wait for a tick. More would feel like lag.
const MOST_WAITING: u8 = 3;

#[derive(Default)]
pub struct Flight {
    /// Whether two people fly at once. Otherwise every control works whichever ship is out.
    together: bool,
    /// Each player's pad, and which player the next new pad goes to.
    pads: [Option<usize>; MOST_PLAYERS],
    first_free: usize,
    /// Every pad that has flown a ship, with that ship's player. Where turns are taken, that is whose turn it was.
    users: BTreeSet<(usize, usize)>,
    pub turn: usize,
    /// While cards are up, a stick is pushed or it is not: a gentle tilt would be many presses.
    pub is_choosing: bool,
    held: Vec<(Holder, usize, Button)>,
    /// Presses that no tick has used yet, so that a tap shorter than a frame is not lost.
    waiting: [[u8; Button::ALL.len()]; MOST_PLAYERS],
    /// Each stick's tilt, and the part of a tick's turn that it has built up.
    sticks: [(f32, f32); MOST_PLAYERS],
    last: Commands,
}

#[derive(PartialEq)]
enum Holder {
    Control(Option<usize>, String),
    Finger(u64),
}

impl Flight {
    /// Whoever started the game is the first player.
    pub fn new(together: bool, starter: Device) -> Self {
        match starter {
            Device::Pad(pad) => Self { together, pads: [Some(pad), None], users: [(0, pad)].into(), ..Self::default() },
            _ => Self { together, first_free: usize::from(together), ..Self::default() },
        }
    }

    pub(crate) fn pads_of(&self, player: usize) -> impl Iterator<Item = usize> {
        self.users.iter().filter(move |user| user.0 == player).map(|user| user.1)
    }

    pub(crate) fn seats(&self) -> &'static [Seat] {
        Seat::for_play(self.together)
    }

    /// A key, or with `pad` a pad's button.
    pub fn control(&mut self, bindings: &Bindings, pad: Option<usize>, name: &str, down: bool) {
        let holder = || Holder::Control(pad, name.into());
        if !down {
            return self.held.retain(|held| held.0 != holder());
        }
        if let Some(button) = bindings.usual_for_mouse(self.seats(), name) {
            self.press(holder(), bindings.mouse_seat(self.seats()), button);
        }
        let owner = pad.map(|pad| self.seat_pad(pad));
        for (player, &seat) in
            self.seats().iter().enumerate().filter(|(player, _)| owner.is_none_or(|owner| owner == *player))
        {
            for button in
                Action::ALL.into_iter().filter(|&action| bindings.does(seat, action, name)).filter_map(Action::button)
            {
                self.press(holder(), player, button);
            }
        }
    }

    /// Takes up the keys, buttons and sticks that are held as play begins or resumes.
    pub(crate) fn count_held(&mut self, bindings: &Bindings, held: &Held, dead_zone: f32) {
        held.controls.iter().for_each(|(pad, name)| self.control(bindings, *pad, name, true));
        held.tilts.iter().for_each(|(&pad, &tilt)| self.stick(pad, tilt, dead_zone));
        // A jump needs a press of its own: Down may still be held from the menu.
        self.held.retain(|held| held.2 != Button::Hyperspace);
        self.waiting = Default::default();
    }

    /// The button that a finger is on now, if any.
    pub fn finger(&mut self, finger: u64, button: Option<Button>) {
        self.held.retain(|held| held.0 != Holder::Finger(finger) || Some(held.2) == button);
        if let Some(button) = button {
            self.press(Holder::Finger(finger), 0, button);
        }
    }

    /// Tilt inside the dead zone is exactly 0; the rest is stretched to fill the range.
    pub fn stick(&mut self, pad: usize, tilt: f32, dead_zone: f32) {
        // Few sticks reach 1, least of all on a slant.
        let tilt = ((tilt.abs() - dead_zone) / (0.85 - dead_zone)).clamp(0.0, 1.0).copysign(tilt);
        if let Some(seat) = self.seat_of_stick(pad, tilt.abs()) {
            self.sticks[seat].0 = tilt;
        }
    }

    /// Only a deliberate push adopts a pad, so that a drifting one takes no one's seat.
    pub(crate) fn seat_of_stick(&mut self, pad: usize, tilt: f32) -> Option<usize> {
        (self.pads.contains(&Some(pad)) || tilt > 0.5).then(|| self.seat_pad(pad))
    }

    /// Returns whether it was in use.
    pub(crate) fn unplug(&mut self, pad: usize) -> bool {
        self.users.retain(|user| user.1 != pad);
        let seat = self.pads.iter().position(|&seated| seated == Some(pad));
        self.held.retain(|held| !matches!(held.0, Holder::Control(Some(holder), _) if holder == pad));
        if let Some(seat) = seat {
            self.pads[seat] = None;
            self.sticks[seat] = (0.0, 0.0);
        }
        seat.is_some()
    }

    /// For a pause. Fingers stay, since only their own events tell where they are.
    pub(crate) fn release_controls(&mut self) {
        self.held.retain(|held| matches!(held.0, Holder::Finger(_)));
        self.waiting = Default::default();
        self.sticks = Default::default();
    }

    /// Presses that were made while the game stood still count only if they are still held.
    pub(crate) fn forget_taps(&mut self) {
        self.waiting = Default::default();
    }

    /// Whether anything is pressed or tilted.
    pub(crate) fn is_touched(&self) -> bool {
        !self.held.is_empty() || self.waiting != [[0; _]; _] || self.sticks.iter().any(|stick| stick.0 != 0.0)
    }

    pub(crate) fn release_fingers(&mut self) {
        self.held.retain(|held| !matches!(held.0, Holder::Finger(_)));
    }

    pub fn next_commands(&mut self) -> Commands {
        for player in 0..MOST_PLAYERS {
            let mut command = Command::default();
            for button in Button::ALL {
                let waiting = &mut self.waiting[player][button as usize];
                let down = match *waiting {
                    0 => self.held.iter().any(|held| (held.1, held.2) == (player, button)),
                    // The world must see the button up before it can see another press.
                    _ if self.last[player].holds(button) && matches!(button, Button::Fire | Button::Hyperspace) => {
                        false
                    }
                    _ => {
                        *waiting -= 1;
                        true
                    }
                };
                command = command.with(button, down);
            }
            // A gentle tilt turns on only some ticks, for fine aim.
            let (tilt, built_up) = &mut self.sticks[player];
            *built_up += if self.is_choosing { tilt.abs().round() } else { tilt.abs() };
            if *built_up >= 1.0 {
                *built_up -= 1.0;
                command = command.with(if *tilt < 0.0 { Button::Left } else { Button::Right }, true);
            }
            self.last[player] = command;
        }
        if self.together { self.last } else { [self.last[0]; MOST_PLAYERS] }
    }

    fn press(&mut self, holder: Holder, player: usize, button: Button) {
        let press = (holder, player, button);
        if !self.held.contains(&press) {
            self.held.push(press);
            let waiting = &mut self.waiting[player][button as usize];
            *waiting = (*waiting + 1).min(MOST_WAITING);
        }
    }

    /// The player whose pad this is, giving it a seat if it has none.
    fn seat_pad(&mut self, pad: usize) -> usize {
        let seated = self.pads.iter().position(|&seated| seated == Some(pad));
        let free = [self.first_free, 1 - self.first_free].into_iter().find(|&seat| self.pads[seat].is_none());
        let seat = if self.together { seated.or(free).unwrap_or(1) } else { 0 };
        self.users.insert((if self.together { seat } else { self.turn }, pad));
        if self.pads[seat].replace(pad) != Some(pad) {
            // The last pad's stick will not be heard coming back to rest.
            self.sticks[seat] = Default::default();
        }
        seat
    }
}
