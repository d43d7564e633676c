//! Settings and scores on disk.

use std::{fs, path::Path};

use halation::{
    app::{Score, Settings},
    disk::{Launch, ScoresFile, SettingsFile},
    input::{Action, Seat},
};
use tempfile::TempDir;

use crate::common::{
    repository,
    visit::{Visit, folders, read_scores, short_mode, table},
};

fn home_with(file: &str, contents: impl AsRef<[u8]>) -> TempDir {
    let home = TempDir::new().unwrap();
    let path = home.path().join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
    home
}

fn sample(name: &str) -> String {
    fs::read_to_string(repository("tests/formats").join(name)).unwrap()
}

fn score(replay: impl ToString, score: u64) -> Score {
    Score { mode: "arcade".into(), score, replay: replay.to_string(), ..Score::default() }
}

fn play_to_the_end(home: &Path) -> Visit {
    let mut visit = Visit::with_short_game(home);
    visit.tap("F11 Enter");
    visit.score_and_die();
    visit
}

#[test]
fn format_1_loads() {
    let (_, settings, problem) =
        SettingsFile::open(&folders(home_with("config/settings.toml", sample("settings-1.toml")).path()));
    assert_eq!((settings.glow, settings.look.as_str(), settings.auto_fire, problem), (150, "scope", true, None));
    assert!(settings.bindings.does(Seat::Alone, Action::Fire, "KeyF"));

    let home = home_with("data/scores.toml", sample("scores-1.toml"));
    assert_eq!(table(home.path(), "arcade"), [("ACE".into(), 12_340), ("BOT".into(), 560)]);

    let look = halation::disk::Recipe::of(repository("tests/formats/look-1.toml").to_str().unwrap());
    assert_eq!(look.load().unwrap().to_look(), "tint = [1, 0.6, 0.2]\nbloom = 0.4\n");
}

#[test]
fn one_bad_value_costs_that_value_only() {
    let text = "\u{feff}glow = nan\r\nVolume = 30.0\r\nbrightness = 9000\r\nvsync = no\r\nlook = scope\r\nrumble = false\r\n[bindings.alone]\r\nleft = 3\r\nfire = ['KeyF']";
    let (_, settings, problem) = SettingsFile::open(&folders(home_with("config/settings.toml", text).path()));
    let mut expected = Settings { volume: 30, rumble: false, look: "scope".into(), ..Settings::default() };
    assert!(
        settings.bindings.controls(Seat::Alone, Action::Fire) == ["KeyF"]
            && settings.bindings.does(Seat::Alone, Action::Left, "KeyA")
    );
    expected.bindings = settings.bindings.clone();
    assert_eq!(settings, expected);
    assert!(problem.unwrap().contains("bindings.alone.left, brightness, glow, vsync"));

    let home = home_with(
        "data/scores.toml",
        sample("scores-1.toml").replace("wave = 4", "wave = 'four'").replace("560", "'lots'"),
    );
    ScoresFile::new(&folders(home.path())).save(&score("new", 5)).unwrap();
    assert_eq!(table(home.path(), "arcade"), [("ACE".into(), 12_340), (String::new(), 5)]);
    assert!(fs::read_to_string(home.path().join("data/scores.toml")).unwrap().contains("lots"));
}

#[test]
fn a_file_that_cannot_be_read_or_is_newer_is_kept_and_the_game_plays_on() {
    for file in ["config/settings.toml", "data/scores.toml"] {
        for contents in [&b"version = 2\nglow = 50"[..], b"version = 1\n[[sco", &[0; 64], &[0xff, 0xfe, 7, 200]] {
            let home = home_with(file, contents);
            let mut visit = play_to_the_end(home.path());
            assert!(!visit.picture.overlay().is_empty(), "the game says so");
            visit.tap("KeyA Enter");
            drop(visit);
            assert_eq!(fs::read(home.path().join(file)).unwrap(), contents);

            let (scores, _) = ScoresFile::new(&folders(home.path())).load();
            assert_eq!(read_scores(home.path()).is_err(), file.starts_with("data"));
            assert_eq!(scores.table(&short_mode().id)[0].initials, "A", "the new score is kept all the same");
        }
    }
}

#[test]
fn a_score_is_on_disk_before_it_is_shown() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("Enter Space ArrowDown");
    visit.wait_until(|app| app.screen() != "Play");
    assert_eq!(table(home.path(), &short_mode().id), [("---".into(), visit.world().players[0].score)]);
}

#[test]
fn no_frame_waits_for_a_save() {
    let home = home_with("data/scores.lock", "");
    fs::create_dir(home.path().join("config")).unwrap();
    let locks =
        ["data/scores.lock", "config/settings.lock"].map(|name| fs::File::create(home.path().join(name)).unwrap());
    locks.iter().for_each(|lock| lock.lock().unwrap());

    let mut visit = Visit::with_short_game(home.path());
    visit.is_disk_quick = false;
    ["F11", "Enter", "Space", "ArrowDown"].into_iter().for_each(|key| visit.set(key, true));
    visit.wait_until(|app| app.game_world().unwrap().game_over);
    visit.wait(1.0);
    assert_eq!(table(home.path(), &short_mode().id), []);
    locks.iter().for_each(|lock| lock.unlock().unwrap());
    visit.finish_saving();
    assert!(table(home.path(), &short_mode().id).len() == 1 && !SettingsFile::open(&folders(home.path())).1.fullscreen);
}

#[test]
fn two_copies_lose_neither_s_scores_nor_settings() {
    let home = TempDir::new().unwrap();
    std::thread::scope(|scope| {
        for copy in 0..2 {
            let scores = ScoresFile::new(&folders(home.path()));
            scope.spawn(move || {
                (1..=25).for_each(|game| scores.save(&score(format!("{copy}-{game}"), 2 * game + copy)).unwrap())
            });
        }
    });
    assert_eq!(fs::read_to_string(home.path().join("data/scores.toml")).unwrap().matches("[[scores]]").count(), 50);
    assert!(table(home.path(), "arcade").iter().map(|entry| entry.1).eq((42..=51).rev()));

    let [(mut first, ..), (mut second, ..)] = [(); 2].map(|()| SettingsFile::open(&folders(home.path())));
    first.save(&Settings { glow: 0, ..Settings::default() }).unwrap();
    second.save(&Settings { volume: 0, ..Settings::default() }).unwrap();
    assert_eq!(SettingsFile::open(&folders(home.path())).1, Settings { glow: 0, volume: 0, ..Settings::default() });
}

#[test]
fn a_score_must_beat_the_tenth() {
    let home = TempDir::new().unwrap();
    let file = ScoresFile::new(&folders(home.path()));
    assert!(!file.load().0.qualifies("arcade", 0));
    (1..=10).for_each(|game| file.save(&score(game, 100)).unwrap());
    let (scores, _) = file.load();
    assert!(!scores.qualifies("arcade", 100) && scores.qualifies("arcade", 101) && scores.qualifies("modern", 1));
}

#[test]
fn with_no_home_folder_a_game_can_be_played() {
    let mut visit = Visit::of(Launch { mode: Some(short_mode()), seed: Some(1), ..Launch::default() });
    visit.tap("F11 F12 Enter");
    visit.score_and_die();
    assert_eq!(visit.app.screen(), "Initials");
}

#[test]
fn with_nowhere_to_write_scores_last_for_the_visit() {
    let home = home_with("file", "");
    let mut visit = play_to_the_end(&home.path().join("file"));
    assert_eq!(visit.app.screen(), "Initials");
    visit.wait(15.0);
    visit.tap("KeyA Enter F11");
    assert!(visit.picture.overlay().is_empty(), "one warning is enough");
}

#[test]
fn saving_keeps_comments_and_all_else_that_was_typed() {
    let settings = "# My settings\nversion = 1\n\n# For the cinema\nFullscreen = true  # mostly\nlook = scope # green\n\n\
        [bindings.alone]  # one player\nleft = [\n  'ArrowLeft', # right hand\n  'KeyA', # left hand\n]\n# The end\n";
    let home = home_with("config/settings.toml", settings);
    let scores = format!("# Family records\n{}# Beat that\n", sample("scores-1.toml").replace("560", "560 # unlucky"));
    fs::create_dir(home.path().join("data")).unwrap();
    fs::write(home.path().join("data/scores.toml"), &scores).unwrap();

    let mut visit = play_to_the_end(home.path());
    visit.tap("KeyA Enter Escape");
    ["SETTINGS", "CONTROLS", "LEFT"].into_iter().for_each(|row| visit.choose(row));
    visit.tap("KeyJ");
    let expected = settings.replace("true", "false").replace("scope", "\"scope\"").replace("= [", "= [\"KeyJ\",");
    for (file, before) in [("config/settings.toml", &expected), ("data/scores.toml", &scores)] {
        let after = fs::read_to_string(home.path().join(file)).unwrap();
        let mut lines = after.lines();
        assert!(before.lines().all(|line| lines.any(|kept| kept == line)), "{after}");
    }
    assert_eq!(&SettingsFile::open(&folders(home.path())).1, visit.app.settings());
    assert_eq!(table(home.path(), &short_mode().id)[0].0, "A");
}

#[test]
fn scores_written_as_one_list_are_added_to() {
    let home = home_with("data/scores.toml", "Scores = [{ mode = 'arcade', score = 9, date = 2027-01-04 }] # old");
    let scores = ScoresFile::new(&folders(home.path()));
    ["A", "B"].into_iter().for_each(|name| scores.save(&Score { initials: name.into(), ..score("x", 5) }).unwrap());
    assert_eq!(table(home.path(), "arcade"), [(String::new(), 9), ("B".into(), 5)]);
    assert!(fs::read_to_string(home.path().join("data/scores.toml")).unwrap().contains("] # old"));
}

#[test]
#[cfg(unix)]
fn saving_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let home = home_with("dotfiles/halation.toml", "glow = 50");
    let [settings, scores] =
        ["halation.toml", "not yet there.toml"].map(|name| home.path().join("dotfiles").join(name));
    fs::set_permissions(&settings, fs::Permissions::from_mode(0o600)).unwrap();
    let links = ["config/settings.toml", "data/scores.toml"].map(|name| home.path().join(name));
    for (link, target) in links.iter().zip([Path::new("../dotfiles/halation.toml"), &scores]) {
        fs::create_dir(link.parent().unwrap()).unwrap();
        symlink(target, link).unwrap();
    }
    play_to_the_end(home.path());
    assert!(links.iter().all(|link| link.is_symlink()) && scores.is_file());
    assert!(fs::read_to_string(&settings).unwrap().contains("fullscreen = false"));
    assert_eq!(settings.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_mistyped_version_is_not_called_newer() {
    let home = home_with("config/settings.toml", "\nversion = '1'");
    assert!(
        Visit::new(home.path()).notices().contains("settings.toml:2: `version` is \"1\", but must be the number 1")
    );
}

#[test]
fn taking_a_key_off_a_list_moves_no_comment() {
    let list = "[bindings.alone]\nleft = [\n  'ArrowLeft', # right\n  'KeyA', # left\n  'KeyJ', # spare\n]\n";
    let home = home_with("config/settings.toml", list);
    let mut visit = Visit::new(home.path());
    ["SETTINGS", "CONTROLS", "LEFT"].into_iter().for_each(|row| visit.choose(row));
    visit.tap("KeyA Enter KeyJ");
    let text = fs::read_to_string(home.path().join("config/settings.toml")).unwrap();
    assert!(["'ArrowLeft', # right\n", "# left\n", "# spare\n"].iter().all(|part| text.contains(part)), "{text}");
    assert_eq!(SettingsFile::open(&folders(home.path())).1.bindings.controls(Seat::Alone, Action::Left), ["ArrowLeft"]);
}
