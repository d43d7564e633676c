//! Waits for the control to bind to an action.

use crate::{
    app::screens::{control_hints, prelude::*},
    input::{Action, Bindings, Bound, LEFT_BUTTON, Seat},
    sound::Sound,
};

/// Every button of a pad can be bound, so the way to cancel is to wait this many seconds.
const PATIENCE: f64 = 5.0;

pub(super) struct Capture {
    pub seat: Seat,
    pub action: Action,
}

impl Screen for Capture {
    fn menu(&self, _: &Shared) -> Option<Menu<'_>> {
        Some(Menu::new(Layout { top: 400.0, ..USUAL_LAYOUT }, [Row::button("CANCEL", go_back)]))
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        page::centred(
            picture,
            160.0,
            22.0,
            ink::TEXT,
            format_args!("PRESS A KEY OR BUTTON FOR {}", self.action.label()),
        );
        for (y, on_pad) in [(230.0, false), (258.0, true)] {
            let names = control_hints::names(self.seat, self.action, on_pad, shared);
            page::centred(picture, y, 14.0, ink::CHOSEN_TEXT.at(0.5), names);
        }
        page::note(picture, 315.0, "Press a new one to add it, or one of these to remove it.");
        page::note(picture, 340.0, "Escape cancels, and so does waiting.");
    }

    fn press(&mut self, control: &str, _: Option<char>, shared: &mut Shared) -> Option<Outcome> {
        if control == "Escape" {
            return Some(go_back(shared));
        }
        if Bindings::RESERVED.contains(&control) {
            shared.tell(format!("{control} has a job of its own. Choose another."));
            return Some(Outcome::Stay);
        }
        let (name, action) = (shared.input_state.keyboard.label(control), self.action.label());
        match shared.settings.bindings.toggle(self.seat, self.action, control) {
            Bound::Added => {}
            Bound::Removed => shared.tell(format!("Took {name} off {action}.")),
            Bound::KeptAsTheLast => shared.tell(format!("{action} keeps {name} until it has another.")),
            Bound::NoRoom => {
                shared.tell(format!("{action} has {} already. Press one to take it off.", Bindings::MOST_CONTROLS));
                return Some(Outcome::Stay);
            }
        }
        shared.play(Sound::MenuChoose);
        Some(Outcome::Close)
    }

    fn point(&mut self, Pointer { phase, finger, .. }: Pointer, shared: &mut Shared) -> Outcome {
        let is_click = phase == Phase::Down && finger.is_none();
        is_click.then(|| self.press(LEFT_BUTTON, None, shared)).flatten().unwrap_or(Outcome::Stay)
    }

    fn update(&mut self, shared: &mut Shared) -> Outcome {
        if shared.idle_seconds() > PATIENCE { go_back(shared) } else { Outcome::Stay }
    }

    fn role(&self) -> Role {
        Role::KeyCatcher
    }
}
