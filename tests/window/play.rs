//! Starting a game on a desktop, and telling how it is getting on.

use std::{fs, path::PathBuf, thread::sleep, time::Duration};

use halation::replay::Replay;

use crate::rig::{Desktop, Process, eventually};

pub const SHORT: &str = "--rules short.toml --seed 1 --mute";
/// Arcade in which nothing can hurt the ship for a long while.
pub const CALM: &str =
    "game.banner = 0\ngame.lives = 99\nsaucers.first_delay = 0\nlarge_rock = { slowest = 0, fastest = 0 }";

pub fn latest_replay(desktop: &Desktop) -> Option<(PathBuf, Replay)> {
    let paths =
        fs::read_dir(desktop.home.path().join("data/halation/replays")).ok()?.map(|entry| entry.unwrap().path());
    let path = paths.filter(|path| path.extension().unwrap() == "replay").max()?;
    Some((path.clone(), Replay::load(&path).ok()?))
}

pub fn recorded_ticks(desktop: &Desktop) -> u32 {
    latest_replay(desktop).map_or(0, |(_, replay)| replay.end())
}

pub fn start_calm(desktop: &Desktop, flags: &str) -> Process {
    desktop.home.write("calm.toml", CALM);
    let game = desktop.start(&format!("--rules calm.toml {flags}"));
    desktop.keys("Return");
    desktop.wait_for_title("Lives: 99");
    game
}

/// A paused game stops drawing, so its processor time stands nearly still.
#[track_caller]
pub fn wait_until_idle(game: &Process) {
    eventually("the game is idle", || {
        let before = game.processor_time();
        sleep(Duration::from_secs(1));
        game.processor_time() - before <= 3
    });
}

/// Restores a paused game's window. `--sync` alone can return before the keyboard is the game's.
#[track_caller]
pub fn bring_back(desktop: &Desktop, game: &Process, window: &str) {
    desktop.run(&format!("xdotool windowactivate --sync {window}"));
    eventually("it has the keyboard", || desktop.run("xdotool getwindowfocus").trim_ascii() == window.as_bytes());
    wait_until_idle(game);
}

/// Resumes a paused game, and waits until more of it is on disk.
#[track_caller]
pub fn play_on(desktop: &Desktop) {
    let paused_at = recorded_ticks(desktop);
    desktop.keys("Return");
    eventually("play goes on", || recorded_ticks(desktop) > paused_at);
}
