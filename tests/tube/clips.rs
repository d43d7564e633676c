//! Clips that are asked for in the game, made by the real renderer.

use std::time::{Duration, Instant};

use halation::desktop::Clipper;
use tempfile::TempDir;

use crate::{
    common::{
        record,
        visit::{Visit, folders, snapshot},
    },
    one_at_a_time,
};

/// Draws frames, as the window would, until these words show.
#[track_caller]
fn serve_until(words: &str, clipper: &mut Clipper, visit: &mut Visit, home: &TempDir) {
    let give_up = Instant::now() + Duration::from_secs(120);
    while !visit.shows(words) {
        assert!(Instant::now() < give_up, "{:?}", visit.texts());
        clipper.serve(&mut visit.app, &folders(home.path()));
        visit.frame(0.01);
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_cancelled_clip_leaves_nothing_and_the_next_is_saved_where_the_page_says() {
    let (_turn, home, mut clipper) = (one_at_a_time(), TempDir::new().unwrap(), Clipper::default());
    let mut visit = Visit::watching(home.path(), &record("seconds = 30\nautopilot = true", |_| {}).0);
    visit.tap("KeyC");
    serve_until("1%", &mut clipper, &mut visit, &home);
    visit.tap("Escape Home KeyI Space");
    visit.wait(0.3);
    visit.tap("KeyO KeyC");
    serve_until("THE CLIP IS SAVED", &mut clipper, &mut visit, &home);
    drop(clipper);

    let files = snapshot(&home.path().join("videos"));
    let [(name, bytes)] = &Vec::from_iter(files)[..] else { panic!("there is not exactly one file") };
    assert!(&bytes[4..8] == b"ftyp" && visit.texts().concat().contains(name.to_str().unwrap()));
}

#[test]
fn a_clip_that_cannot_be_written_says_why() {
    let (_turn, home) = (one_at_a_time(), TempDir::new().unwrap());
    std::fs::write(home.path().join("videos"), "a file, where the folder should be").unwrap();
    let mut visit = Visit::watching(home.path(), &record("seconds = 1", |_| {}).0);
    visit.tap("KeyC");
    serve_until("NO CLIP WAS SAVED", &mut Clipper::default(), &mut visit, &home);
    assert!(visit.texts().join(" ").contains("cannot make this folder"));
}
