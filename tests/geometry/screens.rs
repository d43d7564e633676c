//! A snapshot of each screen.

use halation::{
    disk::{Launch, Purpose},
    picture::Picture,
};
use tempfile::TempDir;

use crate::common::{
    record, repository, scenario,
    visit::{Visit, launch},
};

/// The overlay is part of a screen, so it is checked too. A shade shows as a line with no light.
fn check(name: &str, visit: &mut Visit) {
    visit.wait(0.6);
    let mut whole = Picture::default();
    whole.clear(visit.picture.field);
    visit.picture.segments.iter().for_each(|it| whole.line(it.from, it.to, it.ink.at(it.ink.intensity.max(0.0))));
    super::check(&format!("screen-{name}"), &whole);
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
    let settings = format!("{} Enter", down(4));
    for (name, keys) in [
        ("title", "ShiftLeft".into()),
        ("title-pad", "PadLeftBumper".into()),
        ("title-two-players", format!("ArrowRight {} ArrowRight", down(2))),
        ("scores", format!("{} Enter", down(3))),
        ("settings", settings.clone()),
        ("picture", format!("{settings} Enter")),
        ("sound", format!("{settings} {} Enter", down(1))),
        ("controls-conflict", format!("{settings} {0} Enter {0} Enter Space", down(2))),
        ("capture", format!("{settings} {0} Enter {0} Enter", down(2))),
        ("access", format!("{settings} {} Enter", down(3))),
        ("tuning", "Tab".into()),
        ("pause", "Enter Escape".into()),
    ] {
        let home = home_with_scores();
        let mut visit = Visit::new(home.path());
        visit.tap(&keys);
        check(name, &mut visit);
    }
}

#[test]
fn attract_scores() {
    let home = home_with_scores();
    let mut visit = Visit::new(home.path());
    visit.wait(17.0);
    check("attract-scores", &mut visit);
}

#[test]
fn warming_up_and_collapsing() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    visit.wait(0.1);
    super::check("screen-warm-up", &visit.picture);
    visit.tap("Escape");
    visit.wait(0.3);
    super::check("screen-collapse", &visit.picture);
}

#[test]
fn touch_buttons_and_hit_circles() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    visit.tap("F3");
    visit.touch([512.0, 305.0]);
    visit.wait(2.0);
    check("touch-debug", &mut visit);
}

#[test]
fn initials() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("Enter");
    visit.score_and_die();
    visit.tap("KeyA KeyB");
    check("initials", &mut visit);
}

#[test]
fn results() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("Enter ArrowDown");
    visit.wait(2.5);
    check("results", &mut visit);
}

#[test]
fn viewer_and_studio() {
    let home = TempDir::new().unwrap();
    let (replay, _) = record("seconds = 40\npress = [{ button = 'thrust', hold = 40 }]", |_| {});
    check("viewer", &mut Visit::watching(home.path(), &replay));

    let purpose = Purpose::Studio(Box::new(scenario("autopilot = true")));
    let mut visit = Visit::of(Launch { purpose, ..launch(home.path()) });
    visit.tap("KeyB KeyM KeyV");
    check("studio", &mut visit);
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
    check("give-up", &mut visit);
    visit.tap("Escape");
    visit.choose("TITLE SCREEN");
    check("title-continue", &mut visit);
}
