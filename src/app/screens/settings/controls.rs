//! The bindings, and the settings of a pad.

mod capture;

use self::capture::Capture;
use crate::{
    app::{
        profile::Percentage,
        screens::{control_hints, prelude::*},
    },
    input::{Action, Seat},
};

pub(super) struct Controls {
    pub seat: Seat,
}

impl Screen for Controls {
    fn menu(&self, shared: &Shared) -> Option<Menu<'_>> {
        let (seat, settings) = (self.seat, &shared.settings);
        let seat_name = ["ONE PLAYER", "FIRST OF TWO", "SECOND OF TWO"][seat as usize];
        let mut rows = vec![Row::choice("CONTROLS FOR", seat_name, move |_, step| {
            Outcome::Become(Box::new(Self { seat: cycled(&Seat::ALL, &seat, step) }))
        })];
        for action in Action::ALL {
            let clash = if settings.bindings.conflict(seat, action).is_some() { " (!)" } else { "" };
            let controls =
                control_hints::names(seat, action, matches!(shared.input_state.device, Device::Pad(_)), shared);
            rows.push(Row::opens(&format!("{}{clash}", action.label()), Capture { seat, action }).showing(controls));
        }
        rows.extend([
            match shared.machine.lacks_rumble {
                true => Row::not_offered("PAD RUMBLE", "Halation cannot make a pad rumble on this system."),
                false => Row::switch("PAD RUMBLE", settings.rumble, |it| &mut it.rumble),
            },
            Row::percentage("DEAD ZONE", settings.dead_zone, Percentage::DEAD_ZONE),
            Row::button("RESET THESE CONTROLS", move |shared| {
                shared.settings.bindings.reset(seat);
                Outcome::Stay
            }),
            Row::back(),
        ]);
        Some(Menu::new(Layout::list(195.0, 40.0, 350.0), rows))
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        page::heading(picture, 120.0, "CONTROLS");
        let conflict = Action::ALL.into_iter().find_map(|action| {
            let (other_seat, other) = shared.settings.bindings.conflict(self.seat, action)?;
            let whose = if other_seat == self.seat { "" } else { "the other player's " };
            Some(format!("(!) {} and {whose}{} share a control", action.label(), other.label()))
        });
        match conflict {
            Some(conflict) => _ = page::centred(picture, 670.0, 14.0, ink::GUNNER, conflict),
            None => {
                page::note(picture, 670.0, "Choose an action, then press a key, or a button of a pad or the mouse.")
            }
        }
    }
}
