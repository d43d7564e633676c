//! Games that are left, continued and given up.

use std::fs;

use halation::{
    disk::{Launch, Purpose, find_mode, load_replay},
    rules::{Mode, Rules},
    sim::{World, ticks},
    source::{
        Playback,
        replay::{Header, Packer, Stretch},
    },
};
use tempfile::TempDir;

use crate::common::{
    SHORT_GAME,
    visit::{Visit, launch, replays, short_mode, snapshot, table},
};

/// A short game with a score, paused. Returns the score too.
fn paused_with_a_score(home: &TempDir) -> (Visit, u64) {
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("Enter");
    visit.score();
    visit.wait(1.5);
    visit.tap("Escape");
    let score = visit.world().players[0].score;
    (visit, score)
}

fn scores(home: &TempDir) -> Vec<u64> {
    table(home.path(), &short_mode().id).into_iter().map(|entry| entry.1).collect()
}

#[test]
fn enter_on_the_title_continues_the_game_that_was_left() {
    let home = TempDir::new().unwrap();
    let (mut first, score) = paused_with_a_score(&home);
    let checksum = first.world().checksum();
    first.choose("TITLE SCREEN");
    for mut visit in [Visit::with_short_game(home.path()), first] {
        assert_eq!(visit.selected(), format!("CONTINUE: SCORE {score}, WAVE 1"));
        visit.tap("Enter");
        assert_eq!((visit.app.screen(), visit.world().checksum()), ("Pause", checksum));
    }
}

#[test]
fn each_mode_keeps_its_own_through_any_number_of_other_games() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    let left = ["Enter", "ArrowRight Enter"].map(|keys| {
        visit.tap(keys);
        visit.wait(3.0);
        visit.tap("Escape");
        let checksum = visit.world().checksum();
        visit.choose("TITLE SCREEN");
        checksum
    });
    let mut other = Visit::with_short_game(home.path());
    other.tap("Enter");
    for _ in 0..25 {
        other.tap("ArrowDown");
        other.wait_until(|app| app.screen() != "Play");
        other.tap("KeyR");
    }
    drop(other);

    let mut visit = Visit::with_short_game(home.path());
    visit.tap("ArrowRight");
    for checksum in left {
        visit.tap("Enter");
        assert_eq!(visit.world().checksum(), checksum);
        visit.choose("TITLE SCREEN");
        visit.tap("ArrowRight");
    }
    assert_eq!(visit.selected(), "PLAY", "Sprint has none");
}

#[test]
fn changing_the_mode_moves_no_row_from_under_the_pointer() {
    let home = TempDir::new().unwrap();
    Visit::new(home.path()).tap("ArrowRight Enter Escape");
    let mut visit = Visit::new(home.path());
    for mode in ["SPRINT", "SWARM", "VOYAGE", "DAILY", "CHALLENGES", "ARCADE", "MODERN", "SPRINT"] {
        visit.touch([255.0, 275.0]);
        assert_eq!(visit.selected(), format!("MODE: {mode}"));
    }
}

#[test]
fn giving_up_asks_once_and_enters_the_score() {
    for rows in [&["RESTART"][..], &["END GAME"], &["TITLE SCREEN", "NEW GAME"]] {
        let home = TempDir::new().unwrap();
        let (mut visit, score) = paused_with_a_score(&home);
        rows.iter().for_each(|row| visit.choose(row));
        assert!(
            visit.app.screen() == "GiveUp"
                && visit.texts().iter().any(|text| text.contains(&format!("SCORE {score},")))
        );
        visit.tap("Enter");
        assert!(visit.selected() == rows[rows.len() - 1] && scores(&home).is_empty(), "the first answer is no");

        visit.tap("Enter");
        visit.choose("YES");
        assert_eq!(scores(&home), [score], "{rows:?}");
        if rows == ["END GAME"] {
            visit.wait_until(|app| app.screen() == "Initials");
        } else {
            assert!(visit.app.is_playing() && visit.world().players[0].score == 0);
            assert_eq!(visit.notices(), format!("{score} is number 1 in High Scores."));
        }
        let given_up = &replays(home.path())[0];
        let mut game = Playback::from(load_replay(given_up).unwrap());
        assert!(game.verify().is_none() && game.game.world.game_over && !given_up.with_extension("playing").exists());
    }
}

#[test]
fn a_game_with_no_score_is_given_up_without_a_question() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    visit.tap("Enter Escape");
    visit.choose("END GAME");
    visit.wait_until(|app| app.screen() == "Results");
    visit.choose("TITLE SCREEN");
    assert_eq!(visit.selected(), "PLAY");
}

#[test]
fn a_game_that_cannot_be_loaded_is_left_as_it_is() {
    let newer = |bytes: &mut Vec<u8>| bytes[8] = 2;
    let damaged_at_the_end = |bytes: &mut Vec<u8>| *bytes.iter_mut().nth_back(50).unwrap() ^= 1;
    for harm in [newer as fn(&mut Vec<u8>), damaged_at_the_end] {
        let home = TempDir::new().unwrap();
        let (visit, score) = paused_with_a_score(&home);
        drop(visit);
        let path = &replays(home.path())[0];
        let good = fs::read(path).unwrap();
        let mut bad = good.clone();
        harm(&mut bad);
        fs::write(path, bad).unwrap();

        let before = snapshot(home.path());
        let mut visit = Visit::with_short_game(home.path());
        assert!(visit.notices().contains(path.to_str().unwrap()) && visit.selected() == "PLAY");
        drop(visit);
        assert!(snapshot(home.path()) == before);

        fs::write(path, good).unwrap();
        let mut visit = Visit::with_short_game(home.path());
        visit.tap("Enter");
        assert_eq!(visit.world().players[0].score, score);
    }
}

#[test]
fn a_game_with_damage_early_in_its_replay_goes_on_in_a_new_file() {
    let home = TempDir::new().unwrap();
    let (visit, score) = paused_with_a_score(&home);
    drop(visit);
    let path = &replays(home.path())[0];
    let mut bytes = fs::read(path).unwrap();
    let first_world = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    bytes[first_world + 50] ^= 1;
    fs::write(path, &bytes).unwrap();

    let mut visit = Visit::with_short_game(home.path());
    ["NEW GAME", "YES"].into_iter().for_each(|row| visit.choose(row));
    assert!(visit.notices().contains("damaged") && scores(&home) == [score] && fs::read(path).unwrap() == bytes);
    assert!(load_replay(&halation::disk::part_path(path, 2)).unwrap().end() == 1);
}

#[test]
#[cfg(unix)]
fn a_game_outlasts_the_removal_or_renaming_of_its_files() {
    let remove_all = |path: &std::path::Path| fs::remove_dir_all(path.parent().unwrap()).unwrap();
    let rename = |path: &std::path::Path| fs::rename(path, path.with_file_name("keep.replay")).unwrap();
    for (meddle, plays_on) in [(&remove_all as &dyn Fn(&std::path::Path), true), (&rename, true), (&rename, false)] {
        let home = TempDir::new().unwrap();
        let (mut visit, _) = paused_with_a_score(&home);
        meddle(&replays(home.path())[0]);
        if plays_on {
            visit.tap("Escape Space Escape");
        }
        let checksum = visit.world().checksum();
        visit.choose("TITLE SCREEN");
        visit.choose("CONTINUE");
        let mut game = Playback::from(load_replay(&replays(home.path())[0]).unwrap());
        assert_eq!((game.verify(), game.game.world.checksum(), visit.world().checksum()), (None, checksum, checksum));
    }
}

/// Leaves an unfinished game in which the world stands still through `records` saves, three seconds apart.
fn leave_long_game(home: &TempDir, mode: &Mode, records: u32) {
    let mut world = World::new_game(&mode.rules, mode.rules.field_for(1.0), 1, 1);
    let (mut packer, mut file) = Packer::start(Header::new(mode, 1, false), world.clone()).unwrap();
    for _ in 0..records {
        world.tick += ticks(3);
        let stretch =
            Stretch { commands: vec![0; ticks(3) as usize], marks: Vec::new(), world: world.clone(), tallies: None };
        let piece = packer.pack(stretch).unwrap();
        assert_eq!(piece.part, 1);
        file.bytes.extend(piece.bytes);
    }
    let path = home.path().join("data/replays/20270104-120000-000000-1.replay");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, file.bytes).unwrap();
    fs::write(path.with_extension("playing"), "").unwrap();
}

#[test]
fn an_hour_of_swarm_is_continued() {
    let (home, swarm) = (TempDir::new().unwrap(), find_mode("swarm".as_ref()).unwrap());
    leave_long_game(&home, &swarm, 1200);
    let mut visit = Visit::of(Launch { mode: Some(swarm), ..launch(home.path()) });
    visit.tap("Enter");
    assert_eq!((visit.world().tick, visit.world().swarm.darts.len()), (ticks(3600), 2000));
}

#[test]
fn near_a_limit_the_recording_goes_on_in_a_second_file() {
    let home = TempDir::new().unwrap();
    let rules = Rules::parse("long.toml", "game = { banner = 0, lives = 99 }").unwrap();
    let long = || Launch { mode: Some(Mode::new("long", rules.clone())), ..launch(home.path()) };
    leave_long_game(&home, &long().mode.unwrap(), 24 * 1200 - 4);

    let mut checksum = 0;
    for _ in 0..2 {
        let mut visit = Visit::of(long());
        visit.tap("Enter");
        assert!(checksum == 0 || visit.world().checksum() == checksum);
        visit.tap("Enter");
        visit.wait(15.0);
        visit.quit();
        checksum = visit.world().checksum();
    }
    let [second, first] = &replays(home.path())[..] else { panic!("there should be two files") };
    assert!(second.ends_with("20270104-120000-000000-1-part2.replay"));
    let mut game = Playback::from(load_replay(second).unwrap());
    assert_eq!((game.verify(), game.game.world.checksum()), (None, checksum));

    let mut visit = Visit::of(Launch { purpose: Purpose::Watch(first.clone()), ..launch(home.path()) });
    visit.tap("End");
    visit.wait(20.0);
    let mut expected = Default::default();
    game.draw(halation::sim::seconds(game.end()), Default::default(), &mut expected);
    assert_eq!(visit.picture.segments[0], expected.segments[0], "watching goes on to the end of the second");
}

#[test]
fn with_the_autopilot_as_partner_the_game_ends_when_the_person_is_out() {
    for take_turns in [false, true] {
        let home = TempDir::new().unwrap();
        let text = SHORT_GAME.replace("[game]", &format!("[game]\ntake_turns = {take_turns}"));
        let mode = Mode::new("short", Rules::parse("short.toml", &text).unwrap());
        let mut visit = Visit::of(Launch { mode: Some(mode), ..launch(home.path()) });
        visit.tap("ArrowDown ArrowDown ArrowLeft ArrowUp ArrowUp Enter ArrowDown");
        visit.wait(0.5);
        assert!(visit.world().game_over && visit.world().players[1].lives > 0);
        visit.finish_saving();
        assert_eq!(Playback::from(load_replay(&replays(home.path())[0]).unwrap()).verify(), None);
    }
}
