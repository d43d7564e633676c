//! A snapshot of each screen.

use halation::{
    disk::{Launch, Purpose},
    picture::Picture,
};
use tempfile::TempDir;

use crate::{
    check,
    common::{
        record, repository,
        visit::{Visit, launch},
    },
};

/// Once the tube has warmed up.
fn settled(visit: &mut Visit) -> Picture {
    visit.wait(0.6);
    visit.labelled()
}

fn home_with_scores() -> TempDir {
    let home = TempDir::new().unwrap();
    std::fs::create_dir(home.path().join("data")).unwrap();
    std::fs::copy(repository("tests/formats/scores-1.toml"), home.path().join("data/scores.toml")).unwrap();
    home
}

#[test]
fn menus() {
    let down = |rows| vec!["ArrowDown"; rows].join(" ");
    let settings = format!("{} Enter", down(5));
    let screens = [
        ("screen-title", "ShiftLeft".into()),
        ("screen-title-pad", "PadLeftBumper".into()),
        ("screen-title-two-players", format!("ArrowRight {} ArrowRight", down(2))),
        ("screen-scores", format!("{} Enter", down(3))),
        ("screen-settings", settings.clone()),
        ("screen-picture", format!("{settings} Enter")),
        ("screen-effects", format!("{settings} {} Enter ArrowDown Enter", down(4))),
        ("screen-sound", format!("{settings} {} Enter", down(1))),
        ("screen-controls-conflict", format!("{settings} {0} Enter {0} Enter Space", down(2))),
        ("screen-capture", format!("{settings} {0} Enter {0} Enter", down(2))),
        ("screen-access", format!("{settings} {} Enter", down(3))),
        ("screen-challenges", "ArrowLeft Enter".into()),
        ("screen-challenge-start", "ArrowLeft Enter ArrowRight Enter".into()),
        ("screen-count-in", "ArrowRight Enter Escape Escape".into()),
        ("screen-replays-empty", format!("{} Enter", down(4))),
        ("screen-tuning", "Tab".into()),
        ("screen-pause", "Enter Escape".into()),
    ];
    check(screens.map(|(name, keys): (_, String)| {
        let home = home_with_scores();
        let mut visit = Visit::new(home.path());
        visit.tap(&keys);
        (name, settled(&mut visit))
    }));
}

#[test]
fn attract_scores() {
    let home = home_with_scores();
    let mut visit = Visit::new(home.path());
    visit.wait(17.0);
    check([("screen-attract-scores", settled(&mut visit))]);
}

#[test]
fn warming_up_and_collapsing() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    visit.wait(0.1);
    let warming = visit.labelled();
    visit.tap("Escape");
    visit.wait(0.3);
    check([("screen-warm-up", warming), ("screen-collapse", visit.labelled())]);
}

#[test]
fn touch_buttons_and_hit_circles() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    visit.tap("F3");
    visit.wait(0.6);
    visit.touch_on("PLAY");
    visit.wait(2.0);
    check([("screen-touch-debug", settled(&mut visit))]);
}

#[test]
fn initials() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("Enter");
    visit.score_and_die();
    visit.tap("KeyA KeyB");
    check([("screen-initials", settled(&mut visit))]);
}

#[test]
fn results() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("Enter ArrowDown");
    visit.wait(2.5);
    let results = settled(&mut visit);
    visit.tap("KeyC");
    check([("screen-results", results), ("screen-saving-clip", settled(&mut visit))]);
}

#[test]
fn verdict() {
    let purpose = Purpose::Challenge(halation::disk::find_challenge("cut".as_ref()).unwrap());
    let home = TempDir::new().unwrap();
    let mut visit = Visit::of(Launch { purpose, ..launch(home.path()) });
    (0..10).for_each(|_| visit.tap("Space ShiftLeft"));
    visit.wait_until(|app| app.screen() == "Verdict");
    check([("screen-verdict", settled(&mut visit))]);
}

#[test]
fn viewer_and_studio() {
    let home = TempDir::new().unwrap();
    let (replay, _) = record("seconds = 40\npress = [{ button = 'thrust', hold = 40 }]", |_| {});
    let viewer = settled(&mut Visit::watching(home.path(), &replay));

    let source = home.path().join("game.toml");
    std::fs::write(&source, "autopilot = true").unwrap();
    let purpose = Purpose::Studio(Some(source));
    let mut visit = Visit::of(Launch { purpose, ..launch(home.path()) });
    visit.tap("KeyB KeyM KeyV");
    check([("screen-viewer", viewer), ("screen-studio", settled(&mut visit))]);
}

#[test]
fn giving_up_and_continuing() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.resize([1280.0, 720.0].into());
    visit.tap("Enter");
    visit.score();
    visit.tap("Escape");
    visit.choose("END GAME");
    let question = settled(&mut visit);
    visit.tap("Escape");
    visit.choose("TITLE SCREEN");
    check([("screen-give-up", question), ("screen-title-continue", settled(&mut visit))]);
}
