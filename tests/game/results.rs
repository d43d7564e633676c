//! What the page after a game says.

use halation::{
    disk::Launch,
    rules::{Mode, Rules},
};
use tempfile::TempDir;

use crate::{
    common::{
        SHORT_GAME,
        visit::{Visit, launch},
    },
    hands::HANDS,
};

/// The text that follows a name on the page.
#[track_caller]
fn fact(visit: &mut Visit, name: &str) -> String {
    visit.texts().into_iter().skip_while(|text| text != name).nth(1).expect(name)
}

fn end_game(visit: &mut Visit) {
    visit.tap("Escape");
    ["END GAME", "YES"].into_iter().for_each(|row| visit.choose(row));
    visit.wait_until(|app| app.screen() != "Play");
    while visit.app.screen() == "Initials" {
        visit.wait(0.6);
        visit.tap("Enter");
    }
}

#[test]
fn it_says_how_the_game_went_and_plots_it_against_the_best_with_any_one_device() {
    for hand in HANDS {
        let home = TempDir::new().unwrap();
        let mut visit = Visit::with_short_game(home.path());
        hand.choose(&mut visit, "PLAY");
        hand.score_and_die(&mut visit);
        assert!(!visit.shows("BEST"), "a first score beats nothing: {:?}", visit.texts());
        hand.sign(&mut visit);
        assert_eq!(["WAVE", "LOST TO"].map(|name| fact(&mut visit, name)), ["1", "HYPERSPACE"]);
        assert!(fact(&mut visit, "TIME").starts_with("0:0") && visit.shows("Your first score") && !visit.shows("BEST"));

        hand.choose(&mut visit, "PLAY AGAIN");
        hand.score_and_die(&mut visit);
        hand.sign(&mut visit);
        assert!(visit.shows("THIS GAME") && visit.texts().contains(&"BEST".into()), "{hand:?}: {:?}", visit.texts());
        hand.choose(&mut visit, "TITLE SCREEN");
        assert_eq!(visit.app.screen(), "Title");
    }
}

#[test]
fn accuracy_is_hits_for_shots_and_outlasts_a_continue() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("Enter");
    visit.score();
    visit.wait(1.5);
    let (rocks, hits) = (visit.world().board.rocks.len(), visit.world().players[0].score);
    visit.quit();
    drop(visit);

    let mut visit = Visit::with_short_game(home.path());
    visit.tap("Enter Enter");
    end_game(&mut visit);
    // The ring has sixteen shots, and each hit makes one more rock of the eleven.
    assert_eq!(fact(&mut visit, "ACCURACY"), format!("{:.0}%", (rocks - 11) as f64 * 100.0 / 16.0), "{hits}");
}

#[test]
fn two_players_get_a_winner_or_a_team_total() {
    for take_turns in [true, false] {
        let (home, text) =
            (TempDir::new().unwrap(), SHORT_GAME.replace("[game]", &format!("[game]\ntake_turns = {take_turns}")));
        let mode = Some(Mode::new("two", Rules::parse("two.toml", &text).unwrap()));
        let mut visit = Visit::of(Launch { mode, ..launch(home.path()) });
        visit.tap("ArrowDown ArrowDown ArrowRight ArrowUp ArrowUp Enter Enter");
        visit.score();
        visit.wait(1.5);
        end_game(&mut visit);
        let total: u64 = visit.world().players.iter().map(|player| player.score).sum();
        let expected = if take_turns { "PLAYER 1 WINS".into() } else { format!("TEAM TOTAL {total}") };
        assert!(visit.texts().contains(&expected), "{:?}", visit.texts());
    }
}

#[test]
fn a_voyage_shows_its_stage_multiplier_and_upgrades() {
    let (home, text) = (TempDir::new().unwrap(), "base = 'voyage'\n[stages]\nfirst_cut.seconds = 3\ndrift.seconds = 3");
    let mode = Some(Mode::new("quick", Rules::parse("quick.toml", text).unwrap()));
    let mut visit = Visit::of(Launch { mode, ..launch(home.path()) });
    visit.tap("Enter");
    ["Space", "ArrowRight"].into_iter().for_each(|key| visit.set(key, true));
    visit.wait_until(|app| app.game_world().unwrap().is_choosing());
    ["Space", "ArrowRight"].into_iter().for_each(|key| visit.set(key, false));
    visit.wait(1.0);
    visit.tap("Space");
    visit.wait(1.0);
    end_game(&mut visit);
    assert_eq!(fact(&mut visit, "STAGE"), "2 OF 16");
    assert!(fact(&mut visit, "BEST MULTIPLIER").starts_with('x'));
    assert!(["LANCE", "FAN", "DARTS", "NOVA", "BLADE"].into_iter().any(|weapon| visit.shows(weapon)));
}
