//! How to fly, in the names of the player's own controls.

use glam::Vec2;

use super::prelude::*;
use crate::{
    input::{Action, LEFT_BUTTON, Seat, is_pad},
    rules::Escape,
    source::HINT_CONTROLS,
};

const TOP: f32 = 686.0;
const STEP: f32 = 20.0;
const MOUSE_BUTTONS: [(&str, &str); 3] =
    [(LEFT_BUTTON, "LEFT CLICK"), ("MouseRight", "RIGHT CLICK"), ("MouseMiddle", "MIDDLE CLICK")];

/// An action's keys, or its buttons on a pad.
pub(super) fn names(seat: Seat, action: Action, on_pad: bool, shared: &Shared) -> String {
    let controls = shared.settings.bindings.controls(seat, action).iter().filter(|control| is_pad(control) == on_pad);
    controls.map(|control| shared.input_state.keyboard.label(control)).collect::<Vec<_>>().join(", ")
}

/// A challenge's hint, with the controls of the device in use in place of `{turn}`, `{thrust}`, `{fire}` and `{dash}`.
pub(super) fn spelt_out(hint: &str, escape: Escape, shared: &Shared) -> String {
    let state = &shared.input_state;
    let name = |action: Action| match state.device {
        Device::Touch if action == Action::Left => "THE ARROWS".into(),
        Device::Touch if action == Action::Hyperspace => format!("the {} button", escape.label()),
        Device::Touch => format!("the {} button", action.label()),
        Device::Keyboard if state.uses_mouse && action == Action::Left => "THE MOUSE".into(),
        Device::Keyboard if state.uses_mouse => {
            on_mouse(action, shared).map_or_else(|| first_name(Seat::Alone, action, shared), String::from)
        }
        Device::Pad(_) if action == Action::Left => "THE STICK".into(),
        Device::Keyboard | Device::Pad(_) => first_name(Seat::Alone, action, shared),
    };
    let controls = HINT_CONTROLS.into_iter().zip([Action::Left, Action::Thrust, Action::Fire, Action::Hyperspace]);
    controls.fold(hint.into(), |hint: String, (mark, action)| hint.replace(&format!("{{{mark}}}"), &name(action)))
}

/// The name of the mouse button that does it, if there is one.
fn on_mouse(action: Action, shared: &Shared) -> Option<&'static str> {
    let bindings = &shared.settings.bindings;
    let is_bound = |name: &str| bindings.does(Seat::Alone, action, name);
    let is_usual = |name: &str| bindings.usual_for_mouse(&[Seat::Alone], name) == action.button();
    MOUSE_BUTTONS.into_iter().find(|(name, _)| is_bound(name) || is_usual(name)).map(|(_, words)| words)
}

fn mouse_hint(escape: Escape, shared: &Shared) -> String {
    let fourth = format!("is {}", escape.label());
    let uses = [(Action::Fire, "fires"), (Action::Thrust, "thrusts"), (Action::Hyperspace, &fourth)];
    let clicks = uses.into_iter().filter_map(|(action, does)| {
        Some(format!("{} {does}", on_mouse(action, shared)?.trim_end_matches(" CLICK")).to_lowercase())
    });
    format!("Or aim with the mouse: {}.", Vec::from_iter(clicks).join(", "))
}

/// For the device in use, at the foot of the page.
pub(super) fn draw(seats: &[Seat], escape: Escape, shared: &Shared, picture: &mut Picture) {
    if shared.input_state.device == Device::Touch {
        return page::note(picture, TOP + STEP, "In a game, the buttons are under your thumbs.");
    }
    let (on_pad, together) = (matches!(shared.input_state.device, Device::Pad(_)), seats.len() > 1);
    let aiming = match on_pad {
        true => "Or aim with the right stick.".into(),
        false => mouse_hint(escape, shared),
    };
    page::centred(picture, TOP + 3.0 + STEP * (seats.len() + 1) as f32, 10.0, ink::FAINT_TEXT, aiming);
    let columns = [
        ("TURN", Action::Left),
        ("THRUST", Action::Thrust),
        ("FIRE", Action::Fire),
        (escape.label(), Action::Hyperspace),
    ];
    for (column, (heading, action)) in columns.into_iter().enumerate() {
        let at = |row: usize| Vec2::new(page::MIDDLE + 200.0 * (column as f32 - 1.5), TOP + STEP * row as f32);
        Text::new(10.0, Align::Centre, ink::FAINT_TEXT).write(picture, at(0), heading);
        for (row, &seat) in seats.iter().enumerate() {
            let style =
                Text::new(12.0, Align::Centre, if together { ink::PLAYERS[row].at(0.4) } else { ink::TEXT.at(0.35) });
            style.write(picture, at(row + 1), first_name(seat, action, shared));
            if together && column == 0 {
                style.write(picture, at(row + 1).with_x(100.0), format_args!("P{}", row + 1));
            }
        }
    }
}

/// The first of an action's controls on the device in use. Left stands for turning either way.
fn first_name(seat: Seat, action: Action, shared: &Shared) -> String {
    let on_pad = matches!(shared.input_state.device, Device::Pad(_));
    let first = |action| names(seat, action, on_pad, shared).split(", ").next().unwrap_or_default().to_owned();
    match action {
        Action::Left if on_pad => "STICK".into(),
        Action::Left => format!("{} / {}", first(Action::Left), first(Action::Right)),
        _ => first(action),
    }
}
