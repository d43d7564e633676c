//! The player's own modes, their tables, and the field that each mode is played on.

use std::fs;

use glam::Vec2;
use halation::{
    disk::{Launch, find_mode},
    draw::ink,
    rules::Mode,
};

use crate::common::{
    SHORT_GAME,
    cli::Folder,
    repository,
    visit::{Visit, launch},
};

const BLITZ: &str = "base = 'sprint'\n[game]\ntime_limit = 6\n[gun]\nbarrels = 3\nspread = 12\n";

fn with_flag(home: &Folder, file: &str) -> Visit {
    let path = home.path().join(file);
    Visit::of(Launch { mode: Some(find_mode(&path).unwrap()), rule_file: Some(path), ..launch(home.path()) })
}

/// Every value of the page's MODE row, from the one that it has now.
fn ring_of_modes(visit: &mut Visit) -> Vec<String> {
    let mut titles = Vec::new();
    loop {
        let title = visit.app.rows().0.iter().find_map(|row| row.strip_prefix("MODE: ").map(String::from)).unwrap();
        if titles.contains(&title) {
            return titles;
        }
        titles.push(title);
        visit.tap("ArrowRight");
    }
}

#[test]
fn rule_files_beside_the_settings_are_modes() {
    let home = Folder::with("config/rules/blitz.toml", BLITZ);
    home.write("config/rules/Arcade.TOML", "game.lives = 9");
    home.write("config/rules/broken.toml", "[ship]\nthurst = 1");
    home.write("config/rules/same as modern.toml", "base = 'modern'");
    home.write("config/rules/._blitz.toml", [0, 5, 22, 7]);
    let mut visit = Visit::new(home.path());
    assert!(visit.notices().contains("broken.toml:2: unknown key `thurst`") && visit.app.notices().count() == 1);
    assert_eq!(
        ring_of_modes(&mut visit),
        ["ARCADE", "MODERN", "SPRINT", "SWARM", "VOYAGE", "DAILY", "CHALLENGES", "ARCADE (2)", "BLITZ"]
    );
    visit.tap("ArrowLeft Enter");
    visit.wait(6.1);
    assert!(visit.world().game_over);
}

#[test]
fn a_mode_played_by_flag_stays_with_its_scores_when_its_file_has_gone() {
    let home = Folder::with("short.toml", SHORT_GAME);
    let mut visit = with_flag(&home, "short.toml");
    visit.tap("Enter");
    visit.score_and_die();
    visit.tap("KeyZ Enter");
    drop(visit);

    fs::remove_file(home.path().join("short.toml")).unwrap();
    let mut visit = Visit::new(home.path());
    assert_eq!(
        ring_of_modes(&mut visit),
        ["SHORT", "ARCADE", "MODERN", "SPRINT", "SWARM", "VOYAGE", "DAILY", "CHALLENGES"]
    );
    visit.choose("HIGH SCORES");
    assert!(visit.app.rows().0[1].contains(" 1. Z "));
}

#[test]
fn edits_to_a_rule_file_do_not_fill_the_title_and_lose_no_game() {
    let home = Folder::with("mine.toml", SHORT_GAME);
    let mut visit = with_flag(&home, "mine.toml");
    visit.tap("Enter");
    visit.score();
    visit.quit();
    for lives in 4..8 {
        home.write("mine.toml", format!("game.lives = {lives}"));
        with_flag(&home, "mine.toml").tap("Enter Escape");
    }
    let mut later = Visit::new(home.path());
    assert_eq!(
        ring_of_modes(&mut later),
        ["MINE", "MINE (2)", "ARCADE", "MODERN", "SPRINT", "SWARM", "VOYAGE", "DAILY", "CHALLENGES"]
    );
    later.tap("ArrowRight Enter");
    assert_eq!(later.world().checksum(), visit.world().checksum());
}

#[test]
fn high_scores_lists_every_table_that_has_a_score() {
    let scores = fs::read_to_string(repository("tests/formats/scores-1.toml")).unwrap();
    let home = Folder::with("data/scores.toml", scores.replace("\"arcade\"", "\"custom-dd00d61aa3eaadce\""));
    let mut visit = Visit::new(home.path());
    visit.choose("HIGH SCORES");
    assert_eq!(ring_of_modes(&mut visit), ["ARCADE", "MODERN", "SPRINT", "SWARM", "VOYAGE", "DAILY", "CUSTOM DD00"]);
    visit.tap("ArrowLeft");
    assert!(visit.app.rows().0[1].contains("ACE"));
}

#[test]
fn sprint_and_rules_based_on_it_have_one_field_on_any_screen_and_keep_their_tables() {
    let home = Folder::with("blitz.toml", BLITZ);
    let modes = [find_mode("sprint".as_ref()).unwrap(), find_mode(&home.path().join("blitz.toml")).unwrap()];
    assert_eq!(modes.each_ref().map(|mode| &mode.id), ["sprint", "custom-dd00d61aa3eaadce"]);
    for mode in modes {
        for screen in [[1024.0, 768.0], [3440.0, 1440.0], [720.0, 1280.0]] {
            let mut visit = Visit::of(Launch { mode: Some(mode.clone()), ..Launch::default() });
            visit.resize(screen.into());
            visit.tap("Enter");
            assert_eq!(visit.world().field.size, Vec2::new(1365.0, 768.0));
        }
    }
}

#[test]
fn the_edge_is_drawn_wherever_it_is_not_the_screen_s() {
    // Each screen, and for each built-in mode how many lines there are down the field and across it.
    let (sides, ends, none) = ([2, 0], [0, 2], [0, 0]);
    for (screen, expected) in [
        ([1920.0, 1080.0], [sides, none, none, none]),
        ([5120.0, 1440.0], [sides; 4]),
        ([1024.0, 768.0], [none, none, ends, ends]),
        ([720.0, 1280.0], [ends; 4]),
    ] {
        for (mode, expected) in Mode::built_in().iter().zip(expected) {
            let mut visit = Visit::of(Launch { mode: Some(mode.clone()), ..Launch::default() });
            visit.resize(screen.into());
            visit.tap("Enter");
            visit.wait(0.6);
            let edges = || visit.picture.on_tube().iter().filter(|it| it.ink == ink::EDGE);
            let spanning =
                |axis: usize| edges().filter(|it| (it.to - it.from)[axis] > 0.99 * visit.picture.field[axis]).count();
            assert_eq!([spanning(1), spanning(0)], expected, "{} on {screen:?}", mode.id);
        }
    }
}
