//! How to fly, in the names of the player's own controls.

use glam::Vec2;

use super::prelude::*;
use crate::input::{Action, Seat, is_pad};

const TOP: f32 = 650.0;

/// An action's keys, or its buttons on a pad.
pub(super) fn names(seat: Seat, action: Action, on_pad: bool, shared: &Shared) -> String {
    let controls = shared.settings.bindings.controls(seat, action).iter().filter(|control| is_pad(control) == on_pad);
    controls.map(|control| shared.input_state.keyboard.label(control)).collect::<Vec<_>>().join(", ")
}

/// For the device in use, at the foot of the page.
pub(super) fn draw(seats: &[Seat], has_dash: bool, shared: &Shared, picture: &mut Picture) {
    if shared.input_state.device == Device::Touch {
        return page::note(picture, TOP, "In a game, the buttons are under your thumbs.");
    }
    let (on_pad, together) = (matches!(shared.input_state.device, Device::Pad(_)), seats.len() > 1);
    let aiming =
        if on_pad { "Or aim with the right stick." } else { "Or aim with the mouse: left fires, right thrusts." };
    Text::new(10.0, Align::Centre, ink::FAINT_TEXT).write(
        picture,
        Vec2::new(page::MIDDLE, TOP + 32.0 + 24.0 * seats.len() as f32),
        aiming,
    );
    let columns = [
        ("TURN", Action::Left),
        ("THRUST", Action::Thrust),
        ("FIRE", Action::Fire),
        (Action::Hyperspace.label_in_game(has_dash), Action::Hyperspace),
    ];
    for (column, (heading, action)) in columns.into_iter().enumerate() {
        let at = |row: usize| Vec2::new(page::MIDDLE + 200.0 * (column as f32 - 1.5), TOP + 24.0 * row as f32);
        Text::new(10.0, Align::Centre, ink::FAINT_TEXT).write(picture, at(0), heading);
        for (row, &seat) in seats.iter().enumerate() {
            let first = |action| names(seat, action, on_pad, shared).split(", ").next().unwrap_or_default().to_owned();
            let text = match action {
                Action::Left if on_pad => "STICK".into(),
                Action::Left => format!("{} / {}", first(Action::Left), first(Action::Right)),
                _ => first(action),
            };
            let style =
                Text::new(12.0, Align::Centre, if together { ink::PLAYERS[row].at(0.4) } else { ink::TEXT.at(0.35) });
            style.write(picture, at(row + 1), text);
            if together && column == 0 {
                style.write(picture, at(row + 1).with_x(70.0), format_args!("P{}", row + 1));
            }
        }
    }
}
