//! Which replays the game removes.

use std::fs;

use crate::common::{
    cli::Folder,
    record, repository,
    visit::{Visit, replays, table},
};

const OLD_GAME: &str = "20200101-120000-000000-77";

fn restart_many_times(home: &Folder) -> Visit {
    let mut visit = Visit::new(home.path());
    visit.tap("Enter");
    (0..25).for_each(|_| visit.tap("Escape ArrowDown Enter"));
    visit
}

fn home_with_replay(name: &str) -> Folder {
    Folder::with(&format!("data/replays/{name}.replay"), record("seconds = 1", |_| {}).0)
}

fn has(home: &Folder, name: &str) -> bool {
    home.path().join(format!("data/replays/{name}.replay")).exists()
}

#[test]
fn the_latest_twenty_are_kept_and_those_with_a_score() {
    let home = home_with_replay(OLD_GAME);
    home.write(&format!("data/replays/{OLD_GAME}-part2.replay"), home.read(&format!("data/replays/{OLD_GAME}.replay")));
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("Enter");
    visit.score_and_die();
    let scored = replays(home.path()).pop().unwrap();
    restart_many_times(&home);
    assert!(scored.exists() && !has(&home, OLD_GAME));
    assert_eq!(replays(home.path()).len(), 1 + 20 + 1, "the last is the game in play");
}

#[test]
fn only_files_that_the_game_named_and_can_read_are_removed() {
    let home = home_with_replay(OLD_GAME);
    let good = home.read(&format!("data/replays/{OLD_GAME}.replay"));
    let files = [
        ("2027-01-04-91000", good.clone()),
        ("0-from-a-friend", good.clone()),
        ("20200101-120000-000000-77 best", good.clone()),
        ("20200101-120000-000000-77-91000", good.clone()),
        ("20201301-120000-000000-77", good.clone()),
        ("2020011-120000-000000-77", good.clone()),
        ("20200101-120000-000000-1", [&good[..8], &[2], &good[9..]].concat()),
        ("20200101-120000-000000-2", b"something else".into()),
    ];
    files.iter().for_each(|(name, bytes)| home.write(&format!("data/replays/{name}.replay"), bytes));
    restart_many_times(&home);
    assert!(!has(&home, OLD_GAME));
    files.iter().for_each(|(name, _)| assert!(has(&home, name), "{name}"));
}

#[test]
fn a_score_that_was_mistyped_keeps_its_replay_and_is_read_or_reported() {
    let sample = fs::read_to_string(repository("tests/formats/scores-1.toml")).unwrap();
    let entry = format!("[[scores]]\nmode = 'arcade'\nscore = 95400\nreplay = '{OLD_GAME}'\n");
    let line = sample.lines().count() + 3;
    for (old, new, best, notice) in [
        ("95400", "95,400", 95_400, String::new()),
        ("95400", "95 400  # my best", 95_400, String::new()),
        ("'arcade'", "'Arcade'", 95_400, String::new()),
        ("95400", "95.400", 12_340, format!("scores.toml:{line}: `score` cannot be 95.4")),
        ("95400", "9,54", 12_340, format!("scores.toml:{line}: `score` cannot be \"9,54\"")),
        ("score =", "scroe =", 12_340, format!("scores.toml:{}: `score` is missing", line - 2)),
        ("[[scores]]", "[[score]]", 12_340, String::new()),
    ] {
        let home = home_with_replay(OLD_GAME);
        home.write("data/scores.toml", sample.clone() + &entry.replace(old, new));
        let notices = restart_many_times(&home).notices();
        assert!(has(&home, OLD_GAME) && table(home.path(), "arcade")[0].1 == best, "{new}");
        assert!(notices.contains(&notice) && notices.is_empty() == notice.is_empty(), "{new}: {notices}");
    }
}

#[test]
fn a_score_s_replay_outlasts_the_scores_being_set_aside() {
    let home = home_with_replay(OLD_GAME);
    home.write("data/scores.toml", format!("[[scores]]\nmode = 'arcade'\nscore = 95400\nreplay = '{OLD_GAME}'"));
    Visit::new(home.path()).tap("Enter Escape ArrowDown Enter Escape ArrowDown ArrowDown ArrowDown Enter");
    fs::remove_file(home.path().join("data/scores.toml")).unwrap();
    restart_many_times(&home);
    assert!(has(&home, OLD_GAME) && replays(home.path()).len() == 22);
}
