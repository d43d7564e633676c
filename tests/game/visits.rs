//! Whole visits, from the title to quitting, by one kind of device each.

use halation::{
    app::{DeviceRequest, News},
    disk::{Launch, ScoresFile},
    sound::Cue,
};
use tempfile::TempDir;

use crate::common::visit::{Visit, folders, launch, short_mode, table};

fn quits(mut visit: Visit) {
    assert!(!visit.app.has_quit());
    visit.wait(0.6);
    assert!(visit.app.has_quit());
}

fn initials(home: &TempDir) -> Vec<String> {
    table(home.path(), &short_mode().id).into_iter().map(|entry| entry.0).collect()
}

#[test]
fn by_keyboard() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    assert_eq!(visit.app.title(), "Halation");
    visit.tap("Enter");
    assert_eq!(visit.app.title(), "Halation - Score: 0 Lives: 1");
    visit.tap("KeyP");
    assert_eq!(visit.app.screen(), "Pause");
    visit.tap("KeyP");
    visit.score_and_die_by(|visit| visit.tap("Space"), |visit| visit.tap("KeyS"));
    assert!(visit.app.title().ends_with("Lives: 0 GAME OVER"));

    visit.tap("KeyR KeyX Backspace KeyA KeyP Enter");
    assert_eq!(initials(&home), ["RAP"]);
    visit.tap("KeyR");
    assert_eq!(visit.app.title(), "Halation - Score: 0 Lives: 1");
    visit.tap("Escape ArrowUp ArrowUp Enter Escape");
    quits(visit);
}

#[test]
fn by_pad() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("PadDPadUp PadDPadUp PadSouth PadDPadDown PadSouth PadDPadLeft PadEast PadEast PadDPadDown PadDPadDown");
    assert_eq!(visit.app.settings().volume, 70);
    visit.tap("PadStart PadStart");
    assert_eq!(visit.app.screen(), "Pause");
    visit.tap("PadEast");
    visit.score_and_die_by(|visit| visit.tap("PadSouth"), |visit| visit.tap("PadNorth"));
    assert!(
        visit.requests.iter().any(|request| matches!(request, DeviceRequest::Rumble { pad: 0, strength: 1.0, .. }))
    );

    visit.tap("PadSouth PadDPadRight PadSouth PadDPadDown PadSouth PadSouth");
    assert_eq!(initials(&home), ["ABO"]);
    visit.tap("PadDPadDown PadSouth");
    assert!(visit.app.game_world().is_none(), "the replay is showing");
    visit.tap("PadEast PadEast PadDPadUp PadSouth");
    quits(visit);
}

#[test]
fn by_touch() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.wait(0.6);
    ["SETTINGS", "SOUND"].into_iter().for_each(|row| visit.touch_on(row));
    // The arrow that lowers the volume.
    visit.touch([530.0, 230.0]);
    ["BACK", "BACK"].into_iter().for_each(|row| visit.touch_on(row));
    assert_eq!((visit.app.settings().volume, visit.app.screen()), (70, "Title"));
    visit.touch_on("PLAY");
    visit.touch([939.0, 250.0]);
    assert_eq!(visit.app.screen(), "Pause");
    visit.touch([512.0, 300.0]);
    visit.count_in();
    visit.score_and_die_by(|visit| visit.touch([939.0, 640.0]), |visit| visit.touch([939.0, 480.0]));

    for place in [[140.0, 490.0], [884.0, 552.0], [884.0, 614.0]] {
        visit.touch(place);
    }
    assert_eq!(initials(&home), ["AZ"]);
    ["TITLE SCREEN", "QUIT"].into_iter().for_each(|row| visit.touch_on(row));
    quits(visit);
}

#[test]
fn hammering_fire_through_the_last_death_skips_nothing() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("PadSouth PadSouth");
    visit.wait_until(|app| app.game_world().unwrap().players[0].score > 0);
    visit.tap("PadWest");
    for _ in 0..60 {
        visit.tap("PadSouth");
        visit.wait(0.15);
    }
    assert_eq!(visit.app.screen(), "Initials");
    visit.tap("KeyA Enter");
    assert_eq!(initials(&home), ["A"], "no letter was picked by accident");
}

#[test]
fn both_of_two_players_enter_initials() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("ArrowDown ArrowDown ArrowRight ArrowUp ArrowUp Enter");
    for player in 0..2 {
        visit.wait_until(|app| app.game_world().unwrap().players[player].is_flying());
        visit.tap("Space");
        visit.wait_until(|app| app.game_world().unwrap().players[player].score > 0);
        visit.tap("ArrowDown");
    }
    visit.wait_until(|app| app.screen() != "Play");
    visit.tap("KeyA Enter KeyB Enter");
    let mut entered = initials(&home);
    entered.sort();
    assert_eq!((entered, visit.app.screen()), (vec!["A".into(), "B".into()], "Results"));
}

#[test]
fn one_press_starts_the_mode_last_played() {
    let home = TempDir::new().unwrap();
    Visit::new(home.path()).tap("ArrowRight Enter Escape ArrowDown ArrowDown ArrowDown Enter");
    let mut visit = Visit::new(home.path());
    visit.wait(0.1);
    visit.tap("Enter");
    assert!(visit.app.is_playing() && visit.world().players[0].ship.heading == 270.0);
    assert_eq!(visit.app.style().number("colour"), 1.0);
}

#[test]
fn a_chosen_look_beats_the_mode_s_and_settings_apply_at_once() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    let bloom = visit.app.style().number("bloom");
    visit.tap("ArrowRight ArrowUp ArrowUp Enter Enter ArrowRight ArrowDown ArrowDown ArrowLeft");
    let style = visit.app.style();
    assert_eq!((style.number("colour"), style.number("bloom")), (0.0, bloom * 90.0 / 100.0));
    assert_eq!(Visit::new(home.path()).app.settings().look, "cabinet");
}

#[test]
fn a_pause_is_silent_and_soon_needs_no_frames() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("Enter Space");
    assert!(!visit.app.wants_pointer());
    visit.tap("Escape");
    visit.wait(1.0);
    assert_eq!(visit.requests.last(), Some(&DeviceRequest::Sound(Cue::Hush)));
    assert!(!visit.app.is_moving());
    visit.tap("ArrowDown");
    assert!(visit.app.is_moving());
}

#[test]
fn assists_work_and_mark_the_score() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.app.change_settings(|settings| {
        settings.auto_fire = true;
        settings.game_speed = 50;
    });
    visit.set("Enter", true);
    visit.wait(1.0);
    assert_eq!(visit.world().tick, 60);
    visit.score_and_die_by(|_| {}, |visit| visit.tap("ArrowDown"));
    let (scores, _) = ScoresFile::new(&folders(home.path())).load();
    assert!(visit.app.screen() == "Initials" && scores.table(&short_mode().id)[0].assisted);
}

#[test]
fn the_autopilot_can_be_the_second_player() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    visit.tap("ArrowRight ArrowDown ArrowDown ArrowLeft ArrowUp ArrowUp Enter");
    visit.wait_until(|app| app.game_world().unwrap().players[1].score > 500);
}

#[test]
fn fullscreen_keys_and_the_windowed_flag() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::of(Launch { windowed: true, ..launch(home.path()) });
    assert!(!visit.app.wants_fullscreen() && Visit::new(home.path()).app.wants_fullscreen());
    visit.tap("F11");
    assert!(visit.app.wants_fullscreen());
    visit.set("AltLeft", true);
    visit.tap("Enter");
    assert_eq!((visit.app.wants_fullscreen(), visit.app.screen()), (false, "Title"));
    assert!(!Visit::new(home.path()).app.wants_fullscreen());
}

#[test]
fn start_resumes_from_any_row_and_waiting_cancels_a_rebinding() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    visit.tap("PadStart");
    visit.wait(1.0);
    visit.tap("PadStart PadDPadDown PadStart");
    assert!(visit.app.is_playing() && visit.world().tick > 120);

    visit.tap("PadStart PadDPadDown PadDPadDown PadSouth PadDPadDown PadDPadDown PadSouth PadDPadDown PadSouth");
    assert_eq!(visit.app.screen(), "Capture");
    visit.wait(5.1);
    assert_eq!(visit.app.screen(), "Controls");
}

#[test]
fn a_window_of_no_size_or_any_shape_changes_no_game() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    for keys in ["ArrowRight", "Enter"] {
        visit.tap(keys);
        let field = visit.app.game_world().map(|world| world.field.size);
        for size in [[0.0, 0.0], [1.0, 1.0], [1.0, 4000.0], [4000.0, 0.0], [7680.0, 2160.0]] {
            visit.resize(size.into());
            visit.touch([0.0, 0.0]);
            assert!(visit.picture.segments.iter().all(|it| it.from.is_finite() && it.to.is_finite()), "{size:?}");
            assert_eq!(visit.app.game_world().map(|world| world.field.size), field);
        }
    }
}

#[test]
fn a_screenshot_has_no_notice_on_it() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    visit.app.hear(News::Notice("Saved the first".into()));
    visit.tap("F12");
    let Some(DeviceRequest::Screenshot(picture)) = visit.requests.pop() else { panic!("none was asked for") };
    assert!(picture.overlay().is_empty() && !picture.on_tube().is_empty() && !visit.picture.overlay().is_empty());
}

#[test]
fn initials_can_be_typed_on_a_russian_layout() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("Enter");
    visit.score_and_die();
    // The last two are as on a French keyboard.
    for (name, typed) in [("KeyD", 'в'), ("BracketLeft", 'х'), ("KeyQ", 'a'), ("Digit2", 'é')] {
        visit.input(halation::input::Input::Key { name: name.into(), down: true, typed: Some(typed) });
    }
    visit.tap("Enter");
    assert_eq!(initials(&home), ["DA2"]);
}

#[test]
fn alt_with_the_keypad_s_enter_is_fullscreen_too() {
    let mut visit = Visit::of(Launch::default());
    visit.set("AltLeft", true);
    visit.tap("NumpadEnter");
    assert_eq!((visit.app.wants_fullscreen(), visit.app.screen()), (false, "Title"));
}

#[test]
fn rumble_is_not_offered_where_there_is_none() {
    let mut visit = Visit::of(Launch::default());
    visit.app.hear(News::LacksRumble);
    ["SETTINGS", "CONTROLS", "PAD RUMBLE: NOT OFFERED"].into_iter().for_each(|row| visit.choose(row));
    assert!(visit.app.settings().rumble && visit.notices().contains("cannot make a pad rumble"));
}
