//! The title screen's cards, text that is kept clear, and pausing and counting in.

use glam::Vec2;
use halation::{
    app::News,
    disk::Launch,
    picture::{Kind, Picture},
    rules::Mode,
};
use tempfile::TempDir;

use crate::{
    common::{cli::Folder, repository, scenario, visit::Visit},
    hands::{HANDS, Hand},
};

/// The most light of any rock, enemy or shot that has an end on a run of text. In a labelled picture a run is one segment.
fn light_behind_text(picture: &Picture) -> f32 {
    let is_on_text = |place: Vec2| {
        let mut runs = picture.on_tube().iter().filter(|it| it.ink.kind == Kind::Text && it.ink.intensity > 0.1);
        runs.any(|run| place.cmpge(run.from.min(run.to)).all() && place.cmple(run.from.max(run.to)).all())
    };
    let bodies = picture.on_tube().iter().filter(|it| matches!(it.ink.kind, Kind::Rock | Kind::Enemy | Kind::Shot));
    bodies.filter(|it| is_on_text(it.from)).map(|it| it.ink.intensity).fold(0.0, f32::max)
}

#[test]
fn every_mode_shows_at_a_glance_with_its_line_and_best_and_a_first_start_selects_arcade() {
    let home = Folder::with("data/scores.toml", std::fs::read(repository("tests/formats/scores-1.toml")).unwrap());
    let mut visit = Visit::new(home.path());
    visit.wait(0.6);
    let best = crate::common::visit::table(home.path(), "arcade")[0].1;
    let words = visit.texts().join(" ");
    for mode in Mode::built_in().iter().filter(|mode| mode.title != "SWARM CLASSIC") {
        assert!(words.contains(&mode.title) && words.contains(mode.summary), "{}: {words}", mode.title);
    }
    assert!(words.contains(&format!("BEST {best}")) && words.contains("0/24") && !words.contains("CLASSIC"));
    assert!(visit.app.rows().0.contains(&"MODE: ARCADE".into()));
}

#[test]
fn a_press_on_a_card_selects_it_and_another_plays() {
    for hand in [Hand::Touch, Hand::Mouse] {
        let mut visit = Visit::of(Launch::default());
        visit.wait(0.6);
        let card = visit.place_of("SPRINT");
        for screen in ["Title", "Play"] {
            if hand == Hand::Touch {
                visit.touch(card)
            } else {
                visit.click(card)
            }
            assert_eq!(visit.app.screen(), screen);
        }
        assert!(visit.shows("3:00"));
    }
}

#[test]
fn no_demonstration_crosses_a_menu_s_text() {
    for (screen, page) in
        [[1280.0, 720.0], [3440.0, 1440.0], [720.0, 1280.0]].into_iter().zip(["SETTINGS", "HIGH SCORES", "REPLAYS"])
    {
        let mut visit = Visit::of(Launch { mode: Mode::named("swarm").cloned(), seed: Some(1), ..Launch::default() });
        visit.resize(screen.into());
        for turn in 0..12 {
            if turn == 4 {
                visit.choose(page);
            }
            visit.wait(0.7);
            assert_eq!(light_behind_text(&visit.labelled()), 0.0, "{} on {screen:?}", visit.app.screen());
        }
    }
}

#[test]
fn the_demonstrations_stand_still_while_the_window_is_hidden() {
    let mut visit = Visit::of(Launch { seed: Some(1), ..Launch::default() });
    let mut rocks_after_a_while = |is_hidden| {
        visit.app.hear(News::Hidden(is_hidden));
        visit.wait(2.0);
        let picture = visit.labelled();
        picture.segments.iter().filter(|it| it.ink.kind == Kind::Rock).map(|it| it.from).collect::<Vec<_>>()
    };
    let [before, hidden, after] = [false, true, false].map(&mut rocks_after_a_while);
    assert!(!before.is_empty() && hidden == before && after != before);
}

#[test]
fn a_crowd_gives_way_to_the_score() {
    for rules in ["swarm", "swarm-classic"] {
        let (mut game, mut picture) =
            (scenario(&format!("rules = '{rules}'\nwave = 9\nlives = 99")), Picture::labelled());
        let light = (2..20).map(|second| {
            game.draw(second.into(), Default::default(), &mut picture);
            // The banner and the points are not the score.
            picture.segments.retain(|it| {
                it.ink.kind != Kind::Text || it.from.y < 0.1 * picture.field.y && it.from.x < 0.1 * picture.field.x
            });
            light_behind_text(&picture)
        });
        let most = light.fold(0.0, f32::max);
        assert!(most > 0.0 && most < 0.04, "{rules}: {most}");
    }
}

#[test]
fn a_game_is_paused_and_counts_in_with_any_one_device() {
    for hand in HANDS {
        let home = TempDir::new().unwrap();
        let mut visit = Visit::with_short_game(home.path());
        hand.choose(&mut visit, "PLAY");
        visit.wait(0.5);
        hand.pause(&mut visit);
        assert_eq!(visit.app.screen(), "Pause", "{hand:?}");
        let checksum = visit.world().checksum();
        hand.choose(&mut visit, "RESUME");
        for number in ["3", "2", "1"] {
            hand.tap(&mut visit, halation::sim::Button::Hyperspace);
            visit.wait(0.2);
            assert!(visit.texts().contains(&number.into()) && !visit.shows("PAUSED"), "{hand:?}: {:?}", visit.texts());
            assert_eq!(visit.world().checksum(), checksum);
            visit.wait(0.25);
        }
        visit.count_in();
        assert!(visit.world().players[0].is_flying(), "a tap during the count does nothing");
    }
}

#[test]
fn high_scores_has_headings_and_back_stands_apart() {
    let entry =
        |score: u32| format!("[[scores]]\nmode = 'arcade'\nscore = {score}\ninitials = 'ABC'\nreplay = '{score}'\n");
    let home = Folder::with("data/scores.toml", String::from_iter((1..=10).map(entry)));
    let mut visit = Visit::new(home.path());
    visit.choose("HIGH SCORES");
    visit.wait(0.6);
    assert!(visit.texts().iter().any(|text| text.split_whitespace().eq(["NAME", "SCORE", "WAVE", "DATE"])));
    let [ninth, tenth, back] = [" 9. ", "10. ", "BACK"].map(|words| visit.place_of(words)[1]);
    assert!(back - tenth > 2.0 * (tenth - ninth));
}

#[test]
fn after_a_pause_the_ship_aims_where_the_mouse_now_is() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    Hand::Mouse.choose(&mut visit, "PLAY");
    Hand::Mouse.pause(&mut visit);
    Hand::Mouse.choose(&mut visit, "RESUME");
    visit.count_in();
    visit.wait(0.6);
    // That row is straight above the ship.
    assert!((visit.world().players[0].ship.heading - 270.0).abs() < 5.0);
}
