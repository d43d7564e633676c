//! The app alone, with a test in the place of the disk.

use std::time::Duration;

use halation::{
    app::{App, DiskRequest, News, Start},
    input::Input,
};

use crate::common::visit::short_mode;

fn tap(app: &mut App, name: &str) {
    [true, false].into_iter().for_each(|down| app.input(Input::Key { name: name.into(), down, typed: None }));
}

#[test]
fn a_game_is_only_requests_and_a_full_disk_is_only_news() {
    let mut app = App::new(Start { mode: Some(short_mode()), seed: Some(1), ..Start::default() });
    app.hear(News::LeftGames(Vec::new()));
    ["Enter", "Space", "ArrowDown"].into_iter().for_each(|key| tap(&mut app, key));
    let play = |app: &mut App| (0..300).for_each(|_| app.update(Duration::from_millis(16)));
    play(&mut app);

    let score = app.game_world().unwrap().players[0].score;
    let steps = app.take_disk_requests().into_iter().filter_map(|request| match request {
        DiskRequest::BeginGame(_) => Some("begin".into()),
        DiskRequest::SaveScore(saved, _) => Some(saved.score.to_string()),
        DiskRequest::EndGame { has_scores: true, .. } => Some("end".into()),
        _ => None,
    });
    assert_eq!(steps.collect::<Vec<_>>(), ["begin", &score.to_string(), "end"]);

    app.hear(News::NotSaved("The disk is full.".into()));
    app.hear(News::ScoresTried);
    assert!(app.notices().eq(["The disk is full."]));
    play(&mut app);
    assert_eq!(app.screen(), "Initials");
}
