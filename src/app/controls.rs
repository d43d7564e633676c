//! Showing and changing the bindings.

use glam::Vec2;

use super::{
    App, Page,
    menus::{Act, Open, Row, button, choice, cycled, not_offered},
};
use crate::{
    draw::{Align, Text, ink, page},
    input::{Action, Bindings, Bound, Device, Seat, is_pad},
    segment::Picture,
    sound::Sound,
    store::{LEVELS, Players},
};

fn seat_name(seat: Seat) -> &'static str {
    ["ONE PLAYER", "FIRST OF TWO", "SECOND OF TWO"][seat as usize]
}

impl App {
    pub(super) fn control_rows(&mut self, seat: Seat) -> Vec<Row> {
        let mut rows = vec![choice("CONTROLS FOR", seat_name(seat), Act::Step(Self::step_seat))];
        for action in Action::ALL {
            let clash = if self.settings.bindings.conflict(seat, action).is_some() { " (!)" } else { "" };
            let controls = self.control_names(seat, action, matches!(self.device, Device::Pad(_)));
            let mut row =
                choice(&format!("{}{clash}", action.label()), controls, Act::Open(Page::Capture(seat, action)));
            row.label.arrows = false;
            rows.push(row);
        }
        let [.., dead_zone] = LEVELS;
        let rumble = match self.machine.lacks_rumble {
            true => not_offered("PAD RUMBLE", |app| app.tell("Halation cannot make a pad rumble on this system.")),
            false => self.switch("PAD RUMBLE", |it| &mut it.rumble),
        };
        rows.extend([rumble, self.level(dead_zone)]);
        rows.push(button("RESET THESE CONTROLS", Act::Do(Self::reset_bindings)));
        rows
    }

    /// What to say under the list.
    pub(super) fn conflict_note(&self, seat: Seat) -> Option<String> {
        Action::ALL.into_iter().find_map(|action| {
            let (other_seat, other) = self.settings.bindings.conflict(seat, action)?;
            let whose = if other_seat == seat { "" } else { "the other player's " };
            Some(format!("(!) {} and {whose}{} share a control", action.label(), other.label()))
        })
    }

    pub(super) fn capture(&mut self, seat: Seat, action: Action, control: &str) {
        if control == "Escape" {
            self.go_back();
        } else if Bindings::RESERVED.contains(&control) {
            self.tell(format!("{control} has a job of its own. Choose another."));
        } else {
            let (name, action_name) = (self.keyboard.label(control), action.label());
            let most = Bindings::MOST_CONTROLS;
            match self.settings.bindings.toggle(seat, action, control) {
                Bound::Added => {}
                Bound::Removed => self.tell(format!("Took {name} off {action_name}.")),
                Bound::KeptAsTheLast => self.tell(format!("{action_name} keeps {name} until it has another.")),
                Bound::NoRoom => {
                    return self.tell(format!("{action_name} has {most} already. Press one to take it off."));
                }
            }
            self.apply_settings();
            self.pages.pop();
            self.play(Sound::MenuChoose);
        }
    }

    pub(super) fn draw_capture(&self, picture: &mut Picture, seat: Seat, action: Action) {
        page::centred(picture, 160.0, 22.0, ink::TEXT, format_args!("PRESS A KEY OR BUTTON FOR {}", action.label()));
        for (y, on_pad) in [(230.0, false), (258.0, true)] {
            page::centred(picture, y, 14.0, ink::CHOSEN_TEXT.at(0.5), self.control_names(seat, action, on_pad));
        }
        page::centred(
            picture,
            315.0,
            12.0,
            ink::FAINT_TEXT,
            "Press a new one to add it, or one of these to remove it.",
        );
        page::centred(picture, 340.0, 12.0, ink::FAINT_TEXT, "Escape cancels, and so does waiting.");
    }

    /// How to fly, for the device in use.
    pub(super) fn draw_control_hints(&self, picture: &mut Picture, top: f32) {
        let on_pad = match self.device {
            Device::Touch => {
                page::centred(picture, top, 12.0, ink::FAINT_TEXT, "In a game, the buttons are under your thumbs.");
                return;
            }
            device => matches!(device, Device::Pad(_)),
        };
        let together = match &self.stage {
            super::Stage::Play(session) => session.flight.seats().len() > 1,
            _ => self.settings.players == Players::Two && !self.modes.chosen().rules.game.take_turns,
        };
        let seats: &[Seat] = if together { &[Seat::First, Seat::Second] } else { &[Seat::Alone] };
        let columns = [
            ("TURN", Action::Left),
            ("THRUST", Action::Thrust),
            ("FIRE", Action::Fire),
            ("HYPERSPACE", Action::Hyperspace),
        ];
        for (column, (heading, action)) in columns.into_iter().enumerate() {
            let at = |row: usize| Vec2::new(page::MIDDLE + 200.0 * (column as f32 - 1.5), top + 24.0 * row as f32);
            Text::new(10.0, Align::Centre, ink::FAINT_TEXT).write(picture, at(0), heading);
            for (row, &seat) in seats.iter().enumerate() {
                let first =
                    |action| self.control_names(seat, action, on_pad).split(", ").next().unwrap_or_default().to_owned();
                let text = match action {
                    Action::Left if on_pad => "STICK".into(),
                    Action::Left => format!("{} / {}", first(Action::Left), first(Action::Right)),
                    _ => first(action),
                };
                let style = Text::new(
                    12.0,
                    Align::Centre,
                    if together { ink::PLAYERS[row].at(0.4) } else { ink::TEXT.at(0.35) },
                );
                style.write(picture, at(row + 1), text);
                if together && column == 0 {
                    style.write(picture, at(row + 1).with_x(70.0), format_args!("P{}", row + 1));
                }
            }
        }
    }

    fn control_names(&self, seat: Seat, action: Action, on_pad: bool) -> String {
        let controls = self.settings.bindings.controls(seat, action).iter().filter(|control| is_pad(control) == on_pad);
        controls.map(|control| self.keyboard.label(control)).collect::<Vec<_>>().join(", ")
    }

    fn step_seat(&mut self, step: i32) {
        if let Some(Open { page: Page::Controls(seat), .. }) = self.pages.last_mut() {
            *seat = cycled(&Seat::ALL, seat, step);
        }
    }

    fn reset_bindings(&mut self) {
        if let Some(&Page::Controls(seat)) = self.page() {
            self.settings.bindings.reset(seat);
        }
    }
}
