//! Starting a game on a desktop, and telling how it is getting on.

use std::{fs, path::PathBuf, thread::sleep, time::Duration};

use halation::{disk::load_replay, sim::Button, source::replay::Replay};

use crate::rig::{Desktop, Process, eventually};

pub const SHORT: &str = "--rules short.toml --seed 1 --mute";
/// Arcade in which nothing can hurt the ship for a long while.
pub const CALM: &str =
    "game.banner = 0\ngame.lives = 99\nsaucers.first_delay = 0\nlarge_rock = { slowest = 0, fastest = 0 }";

pub fn latest_replay(desktop: &Desktop) -> Option<(PathBuf, Replay)> {
    let paths =
        fs::read_dir(desktop.home.path().join("data/halation/replays")).ok()?.map(|entry| entry.unwrap().path());
    let path = paths.filter(|path| path.extension().unwrap() == "replay").max()?;
    Some((path.clone(), load_replay(&path).ok()?))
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

/// Also waits for the game up to there to be on disk.
#[track_caller]
pub fn wait_until_paused(desktop: &Desktop) {
    desktop.wait_for_screen("Pause");
    let tick: u32 = desktop.last_logged("paused at tick ").parse().unwrap();
    eventually("the game so far is on disk", || recorded_ticks(desktop) == tick);
}

/// For tests of what the game costs while it is not seen.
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
pub fn bring_back(desktop: &Desktop, window: &str) {
    desktop.run(&format!("xdotool windowactivate --sync {window}"));
    eventually("it has the keyboard", || desktop.run("xdotool getwindowfocus").trim_ascii() == window.as_bytes());
    eventually("the game knows it", || desktop.last_logged("focus: ") == "true");
}

/// Resumes a paused game, and waits until more of it is on disk.
#[track_caller]
pub fn play_on(desktop: &Desktop) {
    let paused_at = recorded_ticks(desktop);
    desktop.keys("Return");
    eventually("play goes on", || recorded_ticks(desktop) > paused_at);
}

#[track_caller]
pub fn wait_for_more_play(desktop: &Desktop) {
    let before = recorded_ticks(desktop);
    eventually("more of the game is on disk", || recorded_ticks(desktop) > before);
}

/// Puts the Left key down, and waits until the game has it.
#[track_caller]
pub fn hold_left(desktop: &Desktop) {
    desktop.run("xdotool keydown Left");
    let is_turning = |(_, replay): (_, Replay)| replay.commands.last().is_some_and(|both| both[0].holds(Button::Left));
    eventually("the ship is turning", || latest_replay(desktop).is_some_and(is_turning));
}

/// Waits until the game has heard a held key repeat. It must be logging at the level `trace`.
#[track_caller]
pub fn wait_for_repeats(desktop: &Desktop) {
    let repeats = || desktop.log().matches("a key repeats").count();
    let before = repeats();
    eventually("the key has repeated", || repeats() > before + 2);
}
