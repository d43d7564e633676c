//! The real binary in a real window, driven by real key presses. With no X server or driver these fail; they do not skip.
#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;
mod faults;
mod faulty_vulkan;
mod play;
mod rig;
mod screens;
mod services;

use std::{fs, thread::sleep, time::Duration};

use halation::{sim::Button, source::Playback};
use play::{
    SHORT, bring_back, hold_left, latest_replay, play_on, recorded_ticks, start_calm, wait_for_more_play,
    wait_for_repeats, wait_until_idle, wait_until_paused,
};
use rig::{Desktop, eventually};

#[test]
fn a_high_score_is_set_fullscreen_and_found_after_a_restart() {
    let desktop = Desktop::new();
    let game = desktop.start(SHORT);
    eventually("it is fullscreen", || desktop.ask("getwindowgeometry").ends_with("800x450"));
    desktop.keys("Return");
    desktop.wait_for_title("Halation - Score: 0 Lives: 1");
    desktop.score();
    desktop.keys("Down");
    desktop.wait_for_title("Lives: 0 GAME OVER");
    desktop.wait_for_screen("Initials");
    desktop.keys("z e d Return r");
    desktop.wait_for_title("Halation - Score: 0 Lives: 1");
    desktop.keys("Escape Up Return");
    game.ends_well();

    assert!(String::from_utf8(desktop.home.read("data/halation/scores.toml")).unwrap().contains("\"ZED\""));

    // The table's first row opens that game's replay, which has a timeline across the bottom.
    let _game = desktop.start("--mute");
    desktop.keys("Up Up Up Up Return Down Return");
    eventually("the score's replay is showing", || {
        let screen = desktop.screenshot();
        (200..600).all(|x| screen[(x, 393)][1] > 60)
    });
}

#[test]
fn a_killed_game_is_continued_and_finished_and_verifies() {
    let desktop = Desktop::new();
    desktop.home.write(
        "short.toml",
        common::SHORT_GAME.to_owned() + "[large_rock]\nslowest = 0\nfastest = 0\n[saucers]\nfirst_delay = 0",
    );
    let game = desktop.start(SHORT);
    desktop.keys("Return");
    desktop.run("xdotool keydown Left");
    eventually("some of the game is saved", || recorded_ticks(&desktop) > 0);
    desktop.run("xdotool keyup Left");
    game.signal("-KILL");
    drop(game);
    let saved = recorded_ticks(&desktop);

    let _game = desktop.start(SHORT);
    desktop.keys("Return");
    desktop.wait_for_title("Lives: 1");
    desktop.wait_for_screen("Pause");
    desktop.keys("Return");
    eventually("the count is over, and a jump ends the game", || {
        desktop.keys("Down");
        desktop.title().ends_with("GAME OVER")
    });

    let (path, replay) = latest_replay(&desktop).unwrap();
    assert!(replay.end() > saved && replay.commands[saved as usize - 1][0].holds(Button::Left));
    let output = desktop.home.command("run").arg(path).output().unwrap();
    let world: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(world["verified"] == true && world["game_over"] == true, "{world}");
}

#[test]
fn a_real_mouse_aims_fires_and_thrusts() {
    let desktop = Desktop::new();
    let game = start_calm(&desktop, "--mute");
    desktop.run("xdotool mousemove 20 20 mousemove 30 30 click 1 click 3");
    (0..2).for_each(|_| wait_for_more_play(&desktop));
    desktop.keys("Escape Up Return");
    game.ends_well();

    let commands = latest_replay(&desktop).unwrap().1.commands;
    for button in [Button::Left, Button::Fire, Button::Thrust] {
        assert!(commands.iter().any(|both| both[0].holds(button)), "{button:?}");
    }
}

#[test]
fn keys_go_by_position_and_neither_repeat_nor_get_lost() {
    let desktop = Desktop::new();
    desktop.run("setxkbmap fr");
    let game = start_calm(&desktop, "--mute");
    // 25 is where W is on a QWERTY keyboard.
    desktop.run("xdotool key --delay 0 space key 25");
    wait_for_more_play(&desktop);
    desktop.run("xdotool keydown space");
    // A whole stretch of the recording is longer than a key takes to repeat.
    (0..2).for_each(|_| wait_for_more_play(&desktop));
    desktop.run("xdotool keyup space");
    desktop.keys("Escape Up Return");
    game.ends_well();

    let commands = latest_replay(&desktop).unwrap().1.commands;
    let presses = |button| {
        commands.windows(2).filter(|pair| !pair[0][0].holds(button) && pair[1][0].holds(button)).count()
            + usize::from(commands[0][0].holds(button))
    };
    assert_eq!([presses(Button::Fire), presses(Button::Thrust)], [2, 1]);
}

#[test]
fn caps_lock_made_into_escape_is_escape() {
    let desktop = Desktop::new();
    desktop.run("setxkbmap ru -option caps:escape");
    let game = desktop.start("--mute");
    // 66 is where Caps Lock is. On the title screen, Escape quits.
    desktop.keys("66");
    game.ends_well();
}

#[test]
fn a_window_fits_a_small_desktop_and_remembers_its_size() {
    let desktop = Desktop::new();
    let size = || desktop.ask("getwindowgeometry").rsplit(' ').next().unwrap().to_owned();
    let game = desktop.start("--mute --windowed");
    assert_eq!(size(), "680x383");
    desktop.ask("windowsize 600 400");
    eventually("the size is saved", || {
        fs::read_to_string(desktop.home.path().join("config/halation/settings.toml"))
            .is_ok_and(|text| text.contains("[600, 400]"))
    });
    desktop.keys("F11");
    eventually("it is fullscreen", || size() == "800x450");
    desktop.keys("Escape");
    game.ends_well();

    let _game = desktop.start("--mute --windowed");
    assert_eq!(size(), "600x400");
}

#[test]
fn a_screenshot_that_cannot_be_written_follows_when_it_can() {
    let desktop = Desktop::new();
    desktop.home.write("data/halation/screenshots", "in the way");
    let _game = desktop.start("--mute");
    desktop.keys("F12 F12");
    eventually("it says so", || desktop.log().contains("not saved"));
    let folder = desktop.home.path().join("data/halation/screenshots");
    fs::remove_file(&folder).unwrap();
    eventually("it has caught up", || desktop.log().contains("has now saved the screenshot"));
    eventually("both are there", || fs::read_dir(&folder).unwrap().count() == 2);
    assert_eq!(desktop.log().matches("not saved").count(), 1);
}

#[test]
fn minimising_pauses_idles_and_lets_go_of_keys() {
    let desktop = Desktop::new();
    let game = start_calm(&desktop, "--mute");
    let window = desktop.ask("");
    hold_left(&desktop);
    desktop.run(&format!("xdotool windowminimize {window}"));
    wait_until_paused(&desktop);
    wait_until_idle(&game);
    desktop.run("xdotool keyup Left");
    bring_back(&desktop, &window);
    let paused_at = recorded_ticks(&desktop);
    play_on(&desktop);
    assert!(
        !latest_replay(&desktop).unwrap().1.commands[paused_at as usize..]
            .iter()
            .any(|both| both[0].holds(Button::Left))
    );

    desktop.keys("Escape Up Up Return");
    desktop.wait_for_title("Halation");
    desktop.run(&format!("xdotool windowminimize {window}"));
    wait_until_idle(&game);
}

#[test]
fn a_key_held_through_a_loss_of_focus_still_turns_the_ship() {
    let mut desktop = Desktop::new();
    desktop.set(&[("RUST_LOG", "error,halation=trace")]);
    let _game = start_calm(&desktop, "--mute");
    let window = desktop.ask("");
    hold_left(&desktop);
    desktop.run(&format!("xdotool windowminimize {window}"));
    wait_until_paused(&desktop);
    bring_back(&desktop, &window);
    // A window that had the focus while minimised hears of the key only as it repeats, which the next key would stop.
    wait_for_repeats(&desktop);
    play_on(&desktop);
    assert!(latest_replay(&desktop).unwrap().1.commands.last().unwrap()[0].holds(Button::Left));
}

#[test]
fn a_key_held_as_focus_arrives_does_nothing_and_f11_does_not_repeat() {
    let mut desktop = Desktop::new();
    desktop.set(&[("RUST_LOG", "error,halation=trace")]);
    let mut game = desktop.start("--mute --windowed");
    let window = desktop.ask("");
    // On the title screen, Escape would quit.
    desktop.run(&format!("xdotool windowminimize --sync {window}"));
    eventually("the game has lost the keyboard", || desktop.last_logged("focus: ") == "false");
    desktop.run("xdotool keydown Escape");
    bring_back(&desktop, &window);
    wait_for_repeats(&desktop);
    desktop.run("xdotool keyup Escape");
    desktop.run("xdotool keydown F11");
    let is_fullscreen = || desktop.ask("getwindowgeometry").ends_with("800x450");
    eventually("it is fullscreen", is_fullscreen);
    for _ in 0..5 {
        wait_for_repeats(&desktop);
        assert!(is_fullscreen());
    }
    assert!(game.0.try_wait().unwrap().is_none());
}

#[test]
fn a_stopped_process_comes_back_paused() {
    let desktop = Desktop::new();
    let game = start_calm(&desktop, "--mute");
    game.signal("-STOP");
    // The length of the stop is what is being tested.
    sleep(Duration::from_secs(2));
    game.signal("-CONT");
    wait_until_paused(&desktop);
    let mut playback = Playback::from(latest_replay(&desktop).unwrap().1);
    assert!(playback.verify().is_none() && playback.end() > 0);
}

#[test]
fn a_storm_of_resizes_and_toggles_on_vulkan_and_gl() {
    for backend in ["vulkan", "gl"] {
        let mut desktop = Desktop::new();
        desktop.set(&[("WGPU_BACKEND", backend), ("WINIT_X11_SCALE_FACTOR", "1.5")]);
        let game = start_calm(&desktop, "--mute --windowed");
        assert!(desktop.log().contains(&format!("({backend})")));
        for size in ["1 1", "1 4000", "3200 900", "641 359", "2 2"].iter().cycle().take(20) {
            // A screenshot is still being read back as the size changes.
            desktop.keys("F12");
            desktop.ask(&format!("windowsize {size}"));
        }
        desktop.keys("F11 F11 alt+Return F11 F11");
        eventually("it is fullscreen", || desktop.ask("getwindowgeometry").ends_with("800x450"));
        eventually("it is still drawing", || desktop.light()[1] > 0.5);
        desktop.keys("F12 alt+F4");
        game.ends_well();
        let screenshots = fs::read_dir(desktop.home.path().join("data/halation/screenshots")).unwrap();
        let mut paths: Vec<_> = screenshots.map(|file| file.unwrap().path()).collect();
        paths.sort();
        let widths: Vec<_> = paths.iter().map(|path| image::open(path).unwrap().width()).collect();
        assert!(widths.len() == 21 && widths[20] == 800, "{widths:?}");
    }
}

#[test]
fn screenshots_do_not_pile_up_in_memory() {
    let desktop = Desktop::of_size(1280, 720);
    let game = start_calm(&desktop, "--mute");
    desktop.keys("Escape");
    let saved = || {
        let files = fs::read_dir(desktop.home.path().join("data/halation/screenshots")).into_iter().flatten();
        files.filter(|file| file.as_ref().unwrap().path().extension().is_some_and(|kind| kind == "png")).count()
    };
    let megabytes: Vec<_> = (1..=14)
        .map(|count| {
            desktop.keys("F12");
            eventually("the screenshot is saved", || saved() == count);
            game.resident_megabytes()
        })
        .collect();
    // The allocator takes a few to settle. Keeping each of the last ten would add 27 MB.
    assert!(megabytes[13] < megabytes[3] + 15, "{megabytes:?}");
}

#[test]
fn a_shader_is_edited_broken_and_mended_while_the_game_runs() {
    let desktop = Desktop::new();
    let game = desktop.start("studio mine");
    assert!(desktop.home.path().join("mine/builtin/beam.wgsl").exists());
    let fill = |colour: &str| {
        format!("fn effect(light: vec3f, uv: vec2f) -> vec3f {{\n    return light + vec3f({colour});\n}}")
    };
    let is_mostly = |channel: usize| (0..3).all(|other| (desktop.light()[other] > 150.0) == (other == channel));

    desktop.home.write("mine/effect.wgsl", fill("0.4, 0.0, 0.0"));
    eventually("the screen is red", || is_mostly(0));
    desktop.home.write("mine/effect.wgsl", fill("0.0, 0.4, oops"));
    eventually("the error is on stderr", || desktop.log().contains("mine/effect.wgsl:2:36: "));
    eventually("the error is on the screen", || {
        desktop.screenshot().pixels().filter(|pixel| pixel[0] < 40).count() > 3000
    });
    assert!(is_mostly(0), "the last good shader runs on");
    desktop.home.write("mine/effect.wgsl", fill("0.0, 0.4, 0.0"));
    eventually("the screen is green", || is_mostly(1));
    desktop.keys("b v t F3 Tab Escape Escape");
    game.ends_well();

    desktop.home.write("mine/effect.wgsl", "");
    let _game = desktop.start("--shaders mine --mute");
    assert!(desktop.log().contains("mine/effect.wgsl:1:1: "));
    desktop.home.write("mine/effect.wgsl", fill("0.0, 0.0, 0.4"));
    eventually("the screen is blue", || is_mostly(2));
}

#[test]
fn without_ffmpeg_a_marked_clip_is_a_gif() {
    let mut desktop = Desktop::new();
    desktop.home.write("a.replay", common::record("seconds = 60\nautopilot = true", |_| {}).0);
    desktop.set(&[("PATH", "")]);
    let _game = desktop.spawn("watch a.replay --mute");
    desktop.set(&[("PATH", &std::env::var("PATH").unwrap())]);
    desktop.wait_for_title("Halation");
    eventually("it is drawn", || desktop.log().contains("drawing with") && desktop.light()[1] > 0.0);
    desktop.keys("space i period o c");
    desktop.wait_for_screen("SavingClip");
    let clips = || common::visit::snapshot(&desktop.home.path().join("data")).into_iter();
    let is_gif = |(name, bytes): (std::path::PathBuf, Vec<u8>)| {
        name.starts_with("halation/clips")
            && name.extension().is_some_and(|it| it == "gif")
            && bytes.starts_with(b"GIF89a")
    };
    eventually("the clip is saved", || desktop.home.path().join("data").exists() && clips().any(is_gif));
}
