//! A player at the app: aiming, cards, continuing and winning.

use glam::Vec2;
use halation::{
    disk::{Launch, find_mode},
    input::{Input, Phase},
    rules::{Mode, Rules},
    sim::{Button, Card, World},
};
use tempfile::TempDir;

use crate::common::{
    cli::Folder,
    record,
    visit::{Visit, launch, read_scores},
};

/// On a screen whose pixels are the field's units.
fn playing(home: &TempDir, rules: &str) -> Visit {
    let mode = Mode::new("mine", Rules::parse("mine.toml", rules).unwrap());
    let mut visit = Visit::of(Launch { mode: Some(mode), ..launch(home.path()) });
    visit.resize(Vec2::new(1365.0, 768.0));
    visit.tap("Enter");
    visit
}

fn at_the_cards(home: &TempDir, prepare: impl FnOnce(&mut Visit)) -> (Visit, Vec<Card>) {
    let mut visit = playing(home, "base = 'voyage'\nstages.first_cut.seconds = 1\nstages.drift.seconds = 1");
    prepare(&mut visit);
    visit.wait_until(|app| app.game_world().is_some_and(World::is_choosing));
    visit.wait(1.0);
    let offers = visit.world().voyage.builds[0].offers.to_vec();
    (visit, offers)
}

fn heading(visit: &Visit) -> f32 {
    visit.world().players[0].ship.heading
}

#[test]
fn the_ship_turns_to_the_mouse_at_its_own_rate_in_every_mode() {
    for rules in ["base = 'voyage'", "base = 'modern'", "game.banner = 0\nship.heading = 270"] {
        let home = TempDir::new().unwrap();
        let mut visit = playing(&home, rules);
        // A knock of the desk does not take the ship from the keys.
        [[900.0, 384.0], [905.0, 388.0]].into_iter().for_each(|place| visit.point(None, Phase::Moved, place));
        visit.wait(0.2);
        assert_eq!(heading(&visit), 270.0);

        visit.point(None, Phase::Moved, [400.0, 384.0]);
        visit.wait(0.1);
        assert!((230.0..250.0).contains(&heading(&visit)), "{}", heading(&visit));
        visit.wait(0.4);
        assert!((heading(&visit) - 180.0).abs() < 1.5, "{}", heading(&visit));

        visit.point(None, Phase::Down, [400.0, 384.0]);
        visit.set("MouseRight", true);
        visit.wait(0.05);
        assert!(visit.world().shots.len() == 1 && visit.world().players[0].ship.thrusting);
        visit.point(None, Phase::Up, [400.0, 384.0]);
        visit.set("MouseRight", false);
        visit.tap("ArrowLeft ArrowLeft ArrowLeft");
        visit.wait(0.2);
        assert!(heading(&visit) < 176.0 && !visit.world().players[0].held.holds(Button::Fire));
    }
}

#[test]
fn the_right_stick_aims_until_it_is_let_go() {
    let home = TempDir::new().unwrap();
    let mut visit = playing(&home, "base = 'voyage'");
    visit.input(Input::AimStick { pad: 0, tilt: Vec2::new(0.7, 0.7) });
    visit.wait(0.6);
    visit.input(Input::AimStick { pad: 0, tilt: Vec2::new(-0.2, 0.0) });
    visit.wait(0.2);
    assert!((heading(&visit) - 45.0).abs() < 1.5, "{}", heading(&visit));
}

#[test]
fn a_mouse_button_can_be_bound() {
    let home = TempDir::new().unwrap();
    let mut visit = playing(&home, "base = 'voyage'");
    visit.tap("Escape");
    ["SETTINGS", "CONTROLS", "THRUST"].into_iter().for_each(|row| visit.choose(row));
    [Phase::Down, Phase::Up].into_iter().for_each(|phase| visit.point(None, phase, [100.0, 700.0]));
    assert!(visit.selected().starts_with("THRUST: MOUSE LEFT"), "{}", visit.selected());
    visit.tap("Escape Escape Escape");
    visit.point(None, Phase::Down, [100.0, 700.0]);
    visit.count_in();
    visit.wait(0.1);
    assert!(visit.world().players[0].ship.thrusting && visit.world().shots.is_empty());
}

#[test]
fn a_card_is_taken_by_key_click_or_touch_and_never_by_auto_fire_or_aiming() {
    let picks: [fn(&mut Visit); 3] = [
        |visit| visit.tap("ArrowLeft Space"),
        |visit| visit.point(None, Phase::Down, [360.0, 380.0]),
        |visit| visit.touch([360.0, 380.0]),
    ];
    for pick in picks {
        let home = TempDir::new().unwrap();
        let (mut visit, offers) = at_the_cards(&home, |visit| {
            visit.app.change_settings(|settings| settings.auto_fire = true);
            [Phase::Down, Phase::Up].into_iter().for_each(|phase| visit.point(None, phase, [1300.0, 700.0]));
        });
        [Phase::Down, Phase::Up].into_iter().for_each(|phase| visit.point(None, phase, [1300.0, 700.0]));
        visit.wait(1.0);
        assert!(visit.world().is_choosing() && visit.world().voyage.builds[0].selected == 1);
        pick(&mut visit);
        visit.wait(1.0);
        assert!(visit.world().voyage.builds[0].cards().eq([offers[0]]) && visit.world().board.wave == 2);
    }
}

#[test]
fn the_mouse_lights_a_card_and_fire_that_is_still_held_does_not_take_it() {
    let home = TempDir::new().unwrap();
    let (mut visit, _) = at_the_cards(&home, |visit| visit.point(None, Phase::Down, [1000.0, 380.0]));
    assert_eq!(visit.world().voyage.builds[0].selected, 2);
    visit.point(None, Phase::Moved, [360.0, 380.0]);
    visit.wait(0.5);
    assert!(visit.world().is_choosing() && visit.world().voyage.builds[0].selected == 0);
}

#[test]
fn a_game_that_is_left_at_the_cards_is_continued_there() {
    let home = TempDir::new().unwrap();
    let (mut visit, offers) = at_the_cards(&home, |_| {});
    visit.quit();
    drop(visit);
    let mut visit = Visit::new(home.path());
    assert!(visit.selected().ends_with("STAGE 1"), "{}", visit.selected());
    visit.tap("Enter Enter Space");
    assert!(visit.world().voyage.builds[0].cards().eq([offers[1]]));
}

#[test]
fn the_autopilot_takes_its_own_card() {
    let home = TempDir::new().unwrap();
    let mode = Mode::new("mine", Rules::parse("mine.toml", "base = 'voyage'\ngame.lives = 99").unwrap());
    let mut visit = Visit::of(Launch { mode: Some(mode), ..launch(home.path()) });
    visit.tap("ArrowDown ArrowDown ArrowLeft ArrowUp ArrowUp Enter");
    visit.wait(30.0);
    visit.wait_until(|app| app.game_world().unwrap().voyage.builds[1].weapon.is_some());
    assert!(visit.world().is_choosing() && visit.world().players[1].score > 0);
}

#[test]
fn a_win_opens_the_next_tier_with_its_own_table() {
    let kill_the_boss = |world: &mut World| {
        let bosses = world.voyage.enemies.iter_mut().filter(|_| world.tick > 400);
        bosses.for_each(|boss| (boss.health, boss.hurt_by) = (0.0, Some(0)));
    };
    let name = "data/replays/20270104-173316-055666-1255";
    let home =
        Folder::with(&format!("{name}.replay"), record("rules = 'voyage'\nwave = 16\nseconds = 4", kill_the_boss).0);
    home.write(&format!("{name}.playing"), "");
    let mut visit = Visit::of(Launch { mode: Some(find_mode("voyage".as_ref()).unwrap()), ..launch(home.path()) });
    visit.finish_saving();
    visit.choose("CONTINUE");
    visit.choose("RESUME");
    assert!(visit.app.style().to_look().contains("tint = [0.05, 1, 0.3]"), "the Signal is on a green tube");
    visit.wait_until(|app| app.game_world().unwrap().game_over);
    visit.wait(3.0);
    assert!(visit.app.screen() == "Play" && visit.texts().contains(&"VOYAGE COMPLETE".into()));
    visit.wait_until(|app| app.screen() == "Initials");
    visit.wait(0.6);
    visit.tap("Enter");
    visit.choose("ON TO TIER 2");
    // The boss, and four ships at the multiplier that its ore gave.
    assert_eq!(
        (visit.world().board.wave, read_scores(home.path()).unwrap().best("voyage")),
        (1, Some(25_000 + 4 * 5000 * 7))
    );
    visit.quit();
    drop(visit);
    assert!(Visit::new(home.path()).app.rows().0.contains(&"MODE: VOYAGE TIER 2".into()));
}
