//! The daily run: the same for everyone, measured against the day's best, and shared as a line and a replay.

use halation::{
    app::News,
    disk::{Launch, find_mode},
    rules::{Mode, VOYAGE},
    sim::{Button, World},
    source::daily,
};
use serde_json::Value;
use tempfile::TempDir;

use crate::{
    Play,
    common::{
        cli::Folder,
        record, scenario,
        visit::{Visit, launch, read_scores, snapshot},
    },
    hands::{HANDS, Hand},
};

fn days_ago(days: i64) -> String {
    let today = jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::now()).date();
    today.saturating_sub(jiff::Span::new().days(days)).to_string()
}

/// Shoots until a rock is cut, and ends the game.
fn score_and_end(hand: Hand, visit: &mut Visit) {
    visit.wait(1.5);
    while visit.world().players[0].score == 0 {
        let rock = visit.world().voyage.rocks[0].position;
        hand.face(visit, rock);
        hand.tap(visit, Button::Fire);
        visit.wait(0.25);
    }
    hand.pause(visit);
    ["END GAME", "YES"].into_iter().for_each(|row| hand.choose(visit, row));
    visit.wait_until(|app| app.screen() == "Results");
}

#[test]
fn everyone_starts_the_same_whatever_their_seed_screen_and_players() {
    let start = |seed, screen: [f32; 2], keys| {
        let mode = Some(find_mode("daily".as_ref()).unwrap());
        let mut visit = Visit::of(Launch { mode, seed: Some(seed), ..Launch::default() });
        visit.resize(screen.into());
        visit.tap(keys);
        visit.wait(3.0);
        visit.world().checksum()
    };
    let two_players = "ArrowLeft ArrowDown ArrowDown Enter ArrowUp ArrowUp ArrowRight Enter";
    assert_eq!(start(1, [1920.0, 1080.0], "Enter"), start(2, [720.0, 1280.0], two_players));
    assert!(daily::seed("2027-01-09") != daily::seed("2027-01-10"));
}

#[test]
fn later_stages_and_cards_do_not_depend_on_how_earlier_ones_were_flown() {
    let course = |pilot: &str| {
        let mut game = scenario(&format!("rules = 'voyage'\nseed = 7\nlives = 99\nautopilot = '{pilot}'"));
        game.until(World::is_choosing);
        let offers = game.world().voyage.builds[0].offers;
        game.until(|world| world.board.wave == 2 && !world.voyage.rocks.is_empty());
        (offers, game.world().voyage.stage, Vec::from_iter(game.world().voyage.rocks.iter().map(|it| it.outline)))
    };
    assert_eq!(course("novice"), course("expert"));
}

#[test]
fn a_run_is_played_shared_and_verified_with_any_one_device() {
    for hand in HANDS {
        let home = Folder::with("nothing", "");
        let mut visit = Visit::new(home.path());
        hand.select_mode(&mut visit, "DAILY");
        hand.choose(&mut visit, "PLAY");
        score_and_end(hand, &mut visit);
        let (score, line) =
            (visit.world().players[0].score, visit.texts().into_iter().find(|it| it.starts_with("Halation daily")));
        let line = line.unwrap();
        assert!(line.starts_with(&format!("Halation daily {}: {score}, stage 1, 0:", days_ago(0))), "{line}");

        hand.choose(&mut visit, "SHARE");
        let name = format!("videos/halation-daily-{}-{score}", days_ago(0));
        assert!(visit.notices().contains(&name), "{}", visit.notices());
        assert_eq!(home.read(&format!("{name}.txt")), format!("{line}\n").as_bytes());
        let report: Value = serde_json::from_str(&home.succeeds(&format!("run {name}.replay"))).unwrap();
        assert_eq!(report["daily"], line);

        hand.choose(&mut visit, "PLAY AGAIN");
        visit.wait(20.0);
        assert!(visit.shows(" BEHIND YOUR BEST"), "{:?}", visit.texts());
        hand.pause(&mut visit);
        hand.choose(&mut visit, "TITLE SCREEN");
        visit.wait(0.6);
        assert!(visit.shows(&format!("TODAY {score}")) && visit.shows("1 day played"));
    }
}

#[test]
fn a_friend_who_watches_it_is_told_that_it_is_true() {
    let (own, friend) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let mut visit = Visit::of(Launch { mode: Mode::named("daily").cloned(), ..launch(own.path()) });
    visit.tap("Enter");
    score_and_end(Hand::Keys, &mut visit);
    Hand::Keys.choose(&mut visit, "SHARE");
    let mut files = snapshot(&own.path().join("videos")).into_values();
    let mut watching = Visit::watching(friend.path(), &files.next().unwrap());
    while watching.notices().is_empty() {
        watching.frame(0.0);
    }
    assert_eq!(watching.notices() + "\n", format!("Verified: {}", String::from_utf8(files.next().unwrap()).unwrap()));
}

#[test]
fn a_replay_that_only_calls_itself_a_daily_run_has_no_line() {
    let date = "2027-01-09";
    let (bytes, _) = record(&format!("rules = 'voyage'\nseconds = 1\nlives = 9\nseed = {}", daily::seed(date)), |_| {});
    let mut replay = halation::source::replay::Replay::parse(bytes).unwrap();
    replay.header.mode = Mode::daily_id(date);
    assert!(replay.header.rules == VOYAGE.rules() && daily::line_of(&replay).is_none());
    for near_miss in ["2027-1-09", "2027-01-09\u{200b}", "+2027-01-09", "2027-13-01", "2027-01-09: 9999990, won"] {
        assert_eq!(Mode::daily_date(&Mode::daily_id(near_miss)), None);
    }
}

#[test]
fn the_days_that_were_played_are_shown_and_midnight_starts_a_new_one() {
    let entry = |(ago, score): (i64, u32)| {
        format!("[[scores]]\nmode = 'daily-{}'\nscore = {score}\nreplay = '{score}'\n", days_ago(ago))
    };
    let home = Folder::with("data/scores.toml", [(0, 500), (1, 300), (1, 900), (2, 700), (9, 100)].map(entry).concat());
    let mut visit = Visit::new(home.path());
    Hand::Keys.select_mode(&mut visit, "DAILY");
    assert!(visit.shows("TODAY 500") && visit.shows("4 days, 3 in a row"), "{:?}", visit.texts());
    visit.choose("HIGH SCORES");
    let best: Vec<_> =
        visit.app.rows().0[1..5].iter().map(|row| row.split_whitespace().nth(1).unwrap().to_owned()).collect();
    assert_eq!(best, ["500", "900", "700", "100"]);

    visit.tap("Escape");
    visit.app.hear(News::Calendar((-1..20).map(days_ago).collect()));
    assert!(!visit.shows("TODAY") && visit.shows("4 days, 3 in a row"));
    assert_eq!(read_scores(home.path()).unwrap().days().len(), 4);
}

#[test]
fn yesterday_s_run_can_be_finished_but_not_begun_again() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::of(Launch { mode: Mode::named("daily").cloned(), ..launch(home.path()) });
    visit.tap("Enter");
    visit.wait(2.0);
    let yesterday = visit.world().voyage.seed;
    visit.app.hear(News::Calendar(vec![days_ago(-1)]));
    visit.tap("Escape");
    visit.choose("TITLE SCREEN");
    visit.tap("ArrowRight ArrowRight Enter");
    assert_eq!((visit.app.screen(), visit.world().voyage.seed), ("Pause", yesterday));
    ["TITLE SCREEN", "NEW GAME"].into_iter().for_each(|row| visit.choose(row));
    assert_eq!(visit.world().voyage.seed, daily::seed(&days_ago(-1)));
}
