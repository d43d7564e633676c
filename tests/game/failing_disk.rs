//! Disks that are full or slow.
#![cfg(target_os = "linux")]

use std::{
    fs,
    process::Command,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use halation::sim::ticks;
use tempfile::TempDir;

use crate::common::visit::{Visit, short_mode, snapshot, table};

/// A limit on the size of files fails a write as a full disk does. It holds for a whole process, so the test runs
/// itself again, alone.
fn in_a_process_of_its_own(test: impl FnOnce()) {
    if std::env::var_os("IS_ALONE").is_some() {
        // SAFETY: ignoring a signal needs no handler.
        unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
        return test();
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    let output = again.args(["--exact", thread::current().name().unwrap()]).env("IS_ALONE", "1").output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("1 passed"), "{report}");
}

fn limit_files_to(bytes: u64) {
    let limit = libc::rlimit { rlim_cur: bytes, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: it reads one `rlimit`.
    assert_eq!(unsafe { libc::setrlimit(libc::RLIMIT_FSIZE, &limit) }, 0);
}

fn make_room() {
    limit_files_to(libc::RLIM_INFINITY);
}

/// What a `kill -9` would leave of a home folder now.
fn after_a_kill(home: &TempDir) -> TempDir {
    let copy = TempDir::new().unwrap();
    for (path, bytes) in snapshot(home.path()) {
        fs::create_dir_all(copy.path().join(&path).parent().unwrap()).unwrap();
        fs::write(copy.path().join(path), bytes).unwrap();
    }
    copy
}

/// Lets real time pass, and nothing else.
#[track_caller]
fn wait_for_notice(visit: &mut Visit, words: &str) {
    let give_up = Instant::now() + Duration::from_secs(60);
    while !visit.notices().contains(words) {
        assert!(Instant::now() < give_up, "no notice says `{words}`: {}", visit.notices());
        thread::sleep(Duration::from_millis(10));
        visit.frame(0.0);
    }
}

#[test]
fn a_recording_says_once_that_the_disk_is_full_and_catches_up() {
    in_a_process_of_its_own(|| {
        let home = TempDir::new().unwrap();
        let mut visit = Visit::new(home.path());
        visit.tap("Enter");
        visit.wait(4.0);
        visit.finish_saving();
        // The next record is cut in two.
        limit_files_to(crate::common::visit::replays(home.path())[0].metadata().unwrap().len() + 100);
        visit.wait(4.0);
        wait_for_notice(&mut visit, ".replay: cannot write it");
        visit.wait(14.0);
        visit.finish_saving();
        assert_eq!(visit.notices(), "", "once is enough");

        make_room();
        wait_for_notice(&mut visit, "has now saved the game");
        visit.wait(2.5);
        visit.finish_saving();
        let copy = after_a_kill(&home);
        let mut later = Visit::new(copy.path());
        later.tap("Enter");
        assert_eq!(later.world().tick, ticks(24));
    });
}

#[test]
fn a_game_that_never_reached_the_disk_can_be_left_and_continued() {
    in_a_process_of_its_own(|| {
        let home = TempDir::new().unwrap();
        limit_files_to(0);
        let mut visit = Visit::new(home.path());
        visit.tap("Enter");
        visit.wait(4.0);
        visit.tap("Escape");
        let checksum = visit.world().checksum();
        visit.choose("TITLE SCREEN");
        visit.choose("CONTINUE");
        assert_eq!(visit.world().checksum(), checksum);
        visit.choose("TITLE SCREEN");

        make_room();
        drop(visit);
        let mut later = Visit::new(home.path());
        later.choose("CONTINUE");
        assert_eq!(later.world().checksum(), checksum);
    });
}

#[test]
fn a_score_that_failed_names_its_file_and_is_saved_at_quit() {
    in_a_process_of_its_own(|| {
        let home = TempDir::new().unwrap();
        let mut visit = Visit::with_short_game(home.path());
        visit.tap("Enter");
        limit_files_to(0);
        visit.score_and_die();
        assert!(visit.notices().contains(home.path().join("data/scores.toml").to_str().unwrap()));
        visit.tap("KeyA Enter");

        make_room();
        visit.quit();
        visit.finish_saving();
        assert_eq!(table(home.path(), &short_mode().id), [("A".into(), visit.world().players[0].score)]);
        assert_eq!(Visit::with_short_game(home.path()).selected(), "PLAY");
    });
}

#[test]
fn settings_and_looks_catch_up_by_themselves() {
    in_a_process_of_its_own(|| {
        let home = TempDir::new().unwrap();
        let mut visit = Visit::new(home.path());
        limit_files_to(0);
        visit.tap("F11 Tab ArrowRight ArrowDown ArrowDown ArrowDown ArrowDown Enter");
        assert!(["settings.toml: cannot", "mine.toml: cannot"].iter().all(|words| visit.notices().contains(words)));

        make_room();
        wait_for_notice(&mut visit, "has now saved the settings");
        wait_for_notice(&mut visit, "Saved as");
        assert!(!visit.notices().contains("not saved"));
        drop(visit);
        let settings = Visit::new(home.path()).app.settings().clone();
        assert_eq!((settings.fullscreen, settings.look.as_str()), (false, "mine"));
    });
}

#[test]
fn a_score_that_no_try_could_save_is_entered_in_the_next_visit() {
    let home = TempDir::new().unwrap();
    let obstacle = home.path().join("data/scores.lock");
    fs::create_dir_all(&obstacle).unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("Enter");
    visit.score_and_die();
    let score = visit.world().players[0].score;
    drop(visit);

    fs::remove_dir(obstacle).unwrap();
    let mut later = Visit::with_short_game(home.path());
    later.choose(&format!("CONTINUE: SCORE {score}"));
    later.wait_until(|app| app.screen() == "Initials");
    assert_eq!(table(home.path(), &short_mode().id), [("---".into(), score)]);
}

#[test]
fn the_end_of_a_game_does_not_wait_for_the_disk() {
    let (done, is_done) = mpsc::channel();
    thread::spawn(move || {
        let home = TempDir::new().unwrap();
        let mut visit = Visit::with_short_game(home.path());
        visit.tap("Enter");
        // Whoever opens a pipe waits for its other end, as for a disk that never answers.
        assert!(Command::new("mkfifo").arg(home.path().join("data/scores.toml")).status().unwrap().success());
        visit.is_disk_quick = false;
        visit.score_and_die();
        visit.tap("Enter KeyR");
        let is_playing = visit.app.is_playing();
        // Dropping it would wait for the save.
        std::mem::forget(visit);
        drop(home);
        done.send(is_playing).unwrap();
    });
    assert!(is_done.recv_timeout(Duration::from_secs(60)).expect("a frame is waiting"));
}
