//! Keys, pads and fingers into commands.

use glam::Vec2;
use halation::{
    app::DeviceRequest,
    input::{Action, Bindings, Device, Flight, Input, Phase, Seat},
    sim::Button,
};
use tempfile::TempDir;

use crate::common::visit::Visit;

fn held(flight: &mut Flight) -> [Vec<Button>; 2] {
    flight.next_commands().map(|command| Button::ALL.into_iter().filter(|&button| command.holds(button)).collect())
}

#[test]
fn an_action_stays_down_while_either_of_its_keys_is() {
    let (mut flight, bindings) = (Flight::new(false, Device::Keyboard), Bindings::default());
    for (key, down) in [("ArrowLeft", true), ("KeyA", true), ("ArrowLeft", false)] {
        flight.control(&bindings, None, key, down);
    }
    assert!((0..10).all(|_| held(&mut flight)[0] == [Button::Left]));
}

#[test]
fn two_players_share_a_keyboard_two_pads_or_one_of_each() {
    let bindings = Bindings::default();
    for (starter, first, second) in [
        (Device::Keyboard, (None, "KeyW"), (None, "ControlRight")),
        (Device::Pad(4), (Some(4), "PadEast"), (Some(2), "PadSouth")),
        (Device::Keyboard, (None, "KeyW"), (Some(0), "PadSouth")),
        (Device::Pad(0), (Some(0), "PadRightTrigger"), (None, "Enter")),
    ] {
        let mut flight = Flight::new(true, starter);
        [second, first].into_iter().for_each(|(pad, control)| flight.control(&bindings, pad, control, true));
        assert_eq!(held(&mut flight), [[Button::Thrust], [Button::Fire]], "{first:?} and {second:?}");
    }
}

#[test]
fn a_stick_turns_in_proportion_and_not_at_all_when_it_drifts() {
    let mut flight = Flight::new(false, Device::Pad(0));
    let turning = [1.0, 0.53, 0.08].map(|tilt| {
        flight.stick(0, tilt, 0.2);
        (0..100).filter(|_| held(&mut flight)[0] == [Button::Right]).count()
    });
    assert_eq!(turning, [100, 50, 0]);
}

#[test]
fn an_unplugged_pad_pauses_and_does_not_jam() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("PadSouth");
    visit.input(Input::Stick { pad: 0, tilt: Vec2::X });
    visit.set("PadEast", true);
    visit.wait(0.1);
    visit.input(Input::PadUnplugged { pad: 7 });
    assert!(visit.app.is_playing(), "a pad that no one is using");
    visit.input(Input::PadUnplugged { pad: 0 });
    assert_eq!(visit.app.screen(), "Pause");
    visit.tap("Enter");
    visit.count_in();
    let ship = visit.world().players[0].ship;
    assert!(visit.app.is_playing() && ship.turning == 0.0 && !ship.thrusting);
}

#[test]
fn several_fingers_work_at_once_and_can_slide() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.touch([160.0, 225.0]);
    for (finger, place) in [(1, [85.0, 670.0]), (2, [809.0, 680.0]), (3, [939.0, 640.0])] {
        visit.point(Some(finger), Phase::Down, place);
    }
    visit.wait(0.1);
    let ship = visit.world().players[0].ship;
    assert!(ship.turning < 0.0 && ship.thrusting && !visit.world().shots.is_empty());

    visit.point(Some(1), Phase::Moved, [215.0, 670.0]);
    visit.point(Some(2), Phase::Up, [809.0, 680.0]);
    visit.wait(0.1);
    assert!(visit.world().players[0].ship.turning > 0.0 && !visit.world().players[0].ship.thrusting);
}

#[test]
fn menus_work_by_mouse_and_stick() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    visit.point(None, Phase::Moved, [160.0, 425.0]);
    assert!(visit.app.wants_pointer());
    for tilt in [0.3, 0.9, 1.0, 0.0] {
        visit.input(Input::Stick { pad: 0, tilt: Vec2::Y * tilt });
    }
    visit.tap("PadSouth");
    assert_eq!(visit.app.screen(), "SettingsList");
    visit.point(None, Phase::Down, [512.0, 300.0]);
    assert_eq!(visit.app.screen(), "PictureSettings");
}

#[test]
fn rebinding_shows_conflicts_is_remembered_and_resets() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    visit.tap("ArrowUp ArrowUp Enter ArrowDown ArrowDown Enter ArrowDown Enter F11 Space");
    assert_eq!(visit.app.settings().bindings.conflict(Seat::Alone, Action::Left), Some((Seat::Alone, Action::Fire)));
    visit.tap("Enter KeyJ");

    let mut later = Visit::with_short_game(home.path());
    later.tap("Enter KeyJ");
    assert!(later.world().players[0].ship.heading > 350.0);

    visit.tap("ArrowUp ArrowUp ArrowUp Enter");
    assert_eq!(visit.app.settings().bindings, Bindings::default());
}

#[test]
fn the_default_bindings_have_no_conflict_but_two_players_can() {
    let mut bindings = Bindings::default();
    assert!(Seat::ALL.iter().all(|&seat| Action::ALL.iter().all(|&action| bindings.conflict(seat, action).is_none())));
    bindings.toggle(Seat::Second, Action::Fire, "Space");
    assert_eq!(bindings.conflict(Seat::First, Action::Fire), Some((Seat::Second, Action::Fire)));
}

/// Shots that a game makes in the half second after `act`.
fn shots_after(act: impl Fn(&mut Visit)) -> usize {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    visit.tap("Enter");
    visit.wait(2.2);
    act(&mut visit);
    visit.wait(0.3);
    visit.world().shots.len()
}

#[test]
fn a_tap_shorter_than_a_frame_fires_once() {
    for frame in [0.001, 1.0 / 120.0, 3.0 / 120.0] {
        for taps in 1..=3 {
            let shots = shots_after(|visit| {
                (0..2 * taps).for_each(|edge| visit.set("Space", edge % 2 == 0));
                visit.frame(frame);
            });
            assert_eq!(shots, taps, "in a frame of {frame} s");
        }
    }
}

#[test]
fn key_repeat_does_not_fire() {
    let repeating = |visit: &mut Visit| {
        for _ in 0..10 {
            visit.set("Space", true);
            visit.wait(0.03);
        }
    };
    assert_eq!(shots_after(repeating), 1);
}

#[test]
fn losing_focus_pauses_and_lets_go_of_every_key() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("Enter");
    visit.set("ArrowLeft", true);
    visit.wait(0.2);
    visit.input(Input::FocusLost);
    assert_eq!(visit.app.screen(), "Pause");
    let heading = visit.world().players[0].ship.heading;
    visit.tap("Enter");
    visit.wait(0.3);
    assert!(visit.app.is_playing() && visit.world().players[0].ship.heading == heading);
    assert!(visit.world().shots.is_empty(), "the key that resumes must not fire");
}

#[test]
fn what_is_held_through_a_pause_still_works_afterwards() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    let holds = |visit: &mut Visit| {
        visit.count_in();
        visit.wait(0.1);
        Button::ALL.into_iter().filter(|&button| visit.world().players[0].held.holds(button)).collect::<Vec<_>>()
    };
    visit.tap("Enter");
    ["ArrowLeft", "PadRightTrigger", "Space"].into_iter().for_each(|control| visit.set(control, true));
    visit.tap("Escape");
    visit.set("Space", false);
    visit.set("ArrowDown", true);
    visit.tap("Escape");
    assert_eq!(holds(&mut visit), [Button::Left, Button::Thrust], "a key from the menu must not jump");

    ["ArrowLeft", "PadRightTrigger"].into_iter().for_each(|control| visit.set(control, false));
    visit.input(Input::Stick { pad: 0, tilt: Vec2::X });
    visit.point(Some(1), Phase::Down, [809.0, 680.0]);
    visit.tap("PadStart");
    visit.set("PadSouth", true);
    assert_eq!(holds(&mut visit), [Button::Right, Button::Thrust], "the button that resumes must not fire");
}

#[test]
fn binding_a_key_keeps_the_others_and_pressing_one_of_them_takes_it_off() {
    let mut visit = Visit::of(Default::default());
    ["SETTINGS", "CONTROLS"].into_iter().for_each(|row| visit.choose(row));
    for (key, row, notice) in [
        ("KeyJ", "LEFT: J, LEFT, A", ""),
        ("KeyA", "LEFT: J, LEFT", "Took A off LEFT."),
        ("ArrowLeft", "LEFT: J", "Took LEFT off LEFT."),
        ("KeyJ", "LEFT: J", "LEFT keeps J"),
        ("KeyK Enter KeyL Enter KeyM Enter KeyN Escape", "LEFT: M, L, K, J", "LEFT has 4 already"),
    ] {
        visit.choose("LEFT");
        visit.tap(key);
        assert!(visit.selected() == row && visit.notices().contains(notice), "{}", visit.selected());
    }
}

#[test]
fn every_pad_that_has_flown_a_ship_rumbles_with_it() {
    let rumbled = |visit: &mut Visit, pads: &[usize]| {
        for (&pad, down) in pads.iter().flat_map(|pad| [(pad, true), (pad, false)]) {
            visit.input(Input::PadButton { pad, name: "PadDPadLeft".into(), down });
        }
        visit.requests.clear();
        visit.tap("ArrowDown");
        visit.wait(0.3);
        let deaths = visit.requests.iter().filter_map(|request| match *request {
            DeviceRequest::Rumble { pad, strength: 1.0, .. } => Some(pad),
            _ => None,
        });
        deaths.collect::<Vec<_>>()
    };
    let home = TempDir::new().unwrap();
    let mut alone = Visit::with_short_game(home.path());
    alone.tap("Enter");
    assert_eq!(rumbled(&mut alone, &[3, 5]), [3, 5]);

    let mut in_turns = Visit::with_short_game(home.path());
    in_turns.tap("ArrowDown ArrowDown ArrowRight ArrowUp ArrowUp Enter");
    assert_eq!(rumbled(&mut in_turns, &[3]), [3]);
    in_turns.wait_until(|app| app.game_world().unwrap().players[1].is_flying());
    assert_eq!(rumbled(&mut in_turns, &[5]), [5]);
}
