//! The list of replays, files that are dropped on the window, and asking for clips.

use std::ops::Range;

use halation::app::{ClipNews, ClipRequest, News};
use tempfile::TempDir;

use crate::{
    common::{
        cli::Folder,
        record,
        visit::{Visit, replays},
    },
    hands::HANDS,
};

/// As many old games of Arcade as are kept, and five more. The first is the oldest.
fn home_with_games() -> Folder {
    let (home, (bytes, _)) = (Folder::with("nothing", ""), record("seconds = 65\nscore = 1230", |_| {}));
    for minute in 0..25 {
        let name = format!("data/replays/20270104-17{minute:02}00-000000-1.replay");
        home.write(&name, &bytes);
        let played = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_799_064_000 + 60 * minute);
        std::fs::File::options().write(true).open(home.path().join(name)).unwrap().set_modified(played).unwrap();
    }
    home
}

#[track_caller]
fn clip_asked_for(visit: &mut Visit) -> Range<f64> {
    let Some(ClipRequest::Make(order)) = visit.app.take_clip_requests().pop() else { panic!("no clip was asked for") };
    order.span
}

#[test]
fn a_game_is_watched_kept_and_deleted_with_any_one_device() {
    for hand in HANDS {
        let home = home_with_games();
        let mut visit = Visit::with_short_game(home.path());
        hand.choose(&mut visit, "REPLAYS");
        let row = visit.app.rows().0[1].clone();
        assert!(["ARCADE", "2027-01-0", "1:05"].iter().all(|part| row.contains(part)), "{row}");

        // A pointer takes the last game on the page, and keys the first. Both are among the five oldest.
        ["PAGE", "PAGE", "ARCADE", "WATCH"].into_iter().for_each(|row| hand.choose_past_arrows(&mut visit, row));
        assert_eq!(visit.app.screen(), "Viewer");
        hand.work(&mut visit, ["Escape", "PadEast"], "EXIT");
        hand.choose_past_arrows(&mut visit, "KEEP");
        ["BACK", "BACK", "PLAY"].into_iter().for_each(|row| hand.choose(&mut visit, row));
        hand.score_and_die(&mut visit);
        hand.sign(&mut visit);
        // The nineteen latest, the one just played, and the one that was kept.
        assert_eq!(replays(home.path()).len(), 21, "{hand:?}");

        ["TITLE SCREEN", "REPLAYS", "SHORT", "DELETE", "NO"].into_iter().for_each(|row| hand.choose(&mut visit, row));
        assert_eq!(replays(home.path()).len(), 21);
        ["DELETE", "YES"].into_iter().for_each(|row| hand.choose(&mut visit, row));
        assert!(
            replays(home.path()).len() == 20 && visit.app.screen() == "Replays" && !visit.shows("SHORT"),
            "{hand:?}"
        );
    }
}

#[test]
fn a_game_that_another_copy_is_playing_is_not_deleted() {
    let home = TempDir::new().unwrap();
    let mut playing = Visit::with_short_game(home.path());
    playing.tap("Enter Escape");
    let mut visit = Visit::new(home.path());
    ["REPLAYS", "SHORT", "DELETE", "YES"].into_iter().for_each(|row| visit.choose(row));
    assert!(visit.notices().contains("being played") && replays(home.path()).len() == 1);

    playing.quit();
    ["SHORT", "DELETE", "YES", "BACK"].into_iter().for_each(|row| visit.choose(row));
    assert!(replays(home.path()).is_empty() && !visit.shows("CONTINUE"));
}

#[test]
fn a_dropped_file_opens_and_loses_no_game() {
    let home = Folder::with("Friend's game.REPLAY", record("seconds = 5", |_| {}).0);
    home.write("gate.toml", home.succeeds("challenges drift"));
    home.write("quick.toml", "ship.thrust = 999");
    home.write("broken.replay", "HALATION");
    let mut visit = Visit::with_short_game(home.path());
    let drop_file = |visit: &mut Visit, name: &str| visit.disk.open(&home.path().join(name), &mut visit.app);
    visit.tap("Enter");
    visit.score();
    let checksum = visit.world().checksum();
    for (name, cause) in [("broken.replay", "not a Halation replay"), ("cat.jpg", "the game opens")] {
        drop_file(&mut visit, name);
        assert!(visit.notices().contains(cause) && visit.app.screen() == "Play");
    }
    (0..2).for_each(|_| drop_file(&mut visit, "Friend's game.REPLAY"));
    assert_eq!(visit.app.screen(), "Viewer");
    visit.tap("Escape");
    assert_eq!((visit.app.screen(), visit.world().checksum()), ("Pause", checksum));

    drop_file(&mut visit, "gate.toml");
    assert!(visit.shows("DRIFT"));
    drop_file(&mut visit, "quick.toml");
    assert!(visit.app.rows().0.contains(&"MODE: QUICK".into()));
    visit.tap("ArrowLeft Enter");
    assert_eq!(visit.world().checksum(), checksum);
}

#[test]
fn a_marked_clip_shows_progress_is_cancelled_and_says_where_it_went_with_any_one_device() {
    for hand in HANDS {
        let home = TempDir::new().unwrap();
        let mut visit = Visit::watching(home.path(), &record("seconds = 30", |_| {}).0);
        visit.wait(2.0);
        hand.work(&mut visit, ["KeyI", "PadWest"], "MARK START");
        visit.wait(3.0);
        hand.work(&mut visit, ["KeyO", "PadNorth"], "MARK END");
        visit.wait(2.0);
        for button in ["CANCEL", "OK"] {
            hand.work(&mut visit, ["KeyC", "PadRightBumper"], "SAVE CLIP");
            let span = clip_asked_for(&mut visit);
            assert!((span.start - 2.0).abs() < 0.05 && (span.end - 5.0).abs() < 0.05, "{hand:?}: {span:?}");
            visit.app.hear(News::Clip(ClipNews::Progress(0.42)));
            assert!(visit.shows("42%"));
            if button == "OK" {
                visit.app.hear(News::Clip(ClipNews::Saved("/videos/a.mp4".into())));
                assert!(visit.shows("/videos/a.mp4"));
            }
            hand.choose(&mut visit, button);
            assert!(
                matches!(visit.app.take_clip_requests()[..], [ClipRequest::Cancel]) && visit.app.screen() == "Viewer"
            );
        }
    }
}

#[test]
fn one_press_on_the_results_asks_for_the_last_ten_seconds() {
    for hand in HANDS {
        let home = TempDir::new().unwrap();
        let mut visit = Visit::with_short_game(home.path());
        hand.choose(&mut visit, "PLAY");
        visit.wait_until(|app| app.screen() != "Play");
        visit.wait(0.6);
        hand.sign(&mut visit);
        hand.work(&mut visit, ["KeyC", "PadRightBumper"], "SAVE A CLIP");
        let Some(ClipRequest::Make(mut order)) = visit.app.take_clip_requests().pop() else { panic!("{hand:?}") };
        let replay = order.source.playback().unwrap().replay().unwrap();
        let last = replay.world_at(replay.end()).unwrap();
        let length = (halation::sim::seconds(last.tick) + 1.5).min(10.0);
        assert!(last.game_over && (order.span.end - order.span.start - length).abs() < 1e-6, "{:?}", order.span);
    }
}
