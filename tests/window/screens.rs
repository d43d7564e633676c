//! Wayland, several monitors, and screens too large for the machine.

use halation::sim::Button;

use crate::{
    play::{CALM, latest_replay, recorded_ticks},
    rig::{Desktop, Process, eventually},
};

/// Weston shows each of its two monitors as an X window, so real key presses reach it.
fn start_weston(desktop: &mut Desktop) -> Process {
    let monitors = "--output-count=2 --width=320 --height=200 --scale=2";
    let weston =
        desktop.serve(&format!("weston --backend=x11-backend.so --use-pixman --no-config --socket=weston {monitors}"));
    eventually("weston is up", || desktop.home.path().join("weston").exists() && desktop.title().contains("Weston"));
    desktop.set(&[("WAYLAND_DISPLAY", "weston"), ("WAYLAND_DEBUG", "client")]);
    weston
}

fn wait_for_frames(desktop: &Desktop) {
    let frames = || desktop.log().matches(".attach(wl_buffer").count();
    let before = frames();
    eventually("twenty frames are shown", || frames() > before + 20);
}

/// What the game last asked to fill, in the protocol's words.
fn fullscreen_target(desktop: &Desktop) -> String {
    desktop.log().rsplit_once(".set_fullscreen(").unwrap().1.split(')').next().unwrap().into()
}

#[test]
fn a_game_is_played_on_wayland_at_scale_2() {
    let mut desktop = Desktop::new();
    let _weston = start_weston(&mut desktop);
    desktop.home.write("calm.toml", CALM);
    let game = desktop.spawn("--rules calm.toml --mute");
    wait_for_frames(&desktop);
    assert!(fullscreen_target(&desktop) == "nil" && desktop.log().contains(".set_buffer_scale(2)"));

    desktop.keys("Return F11 F11 F11 F11 space");
    eventually("the game runs", || recorded_ticks(&desktop) > 0);
    wait_for_frames(&desktop);
    desktop.keys("Escape Up Return");
    game.ends_well();
    assert!(latest_replay(&desktop).unwrap().1.commands.iter().any(|both| both[0].holds(Button::Fire)));
}

#[test]
fn where_wayland_cannot_be_used_it_starts_on_x11() {
    let mut desktop = Desktop::new();
    desktop.set(&[("WAYLAND_DISPLAY", "gone")]);
    drop(desktop.start("--mute"));
    assert!(desktop.log().contains("trying X11"));

    // Whether GL works on Wayland depends on Mesa's version. Either way, the game must start.
    let _weston = start_weston(&mut desktop);
    desktop.set(&[("WGPU_BACKEND", "gl")]);
    let _game = desktop.spawn("--mute");
    eventually("it draws with GL", || desktop.log().contains("(gl)"));
}

#[test]
fn a_monitor_can_be_chosen_and_one_that_has_gone_is_passed_over() {
    let mut desktop = Desktop::new();
    let _weston = start_weston(&mut desktop);
    desktop.home.write("config/halation/settings.toml", "monitor = 'sold last year'");
    let _game = desktop.spawn("--mute");
    wait_for_frames(&desktop);
    let mut targets = vec![fullscreen_target(&desktop)];

    // Settings, Picture, Monitor.
    desktop.keys("Up Up Return Return Up Up Up Up");
    for _ in 0..2 {
        desktop.keys("Right");
        eventually("it moves", || !targets.contains(&fullscreen_target(&desktop)));
        targets.push(fullscreen_target(&desktop));
        wait_for_frames(&desktop);
    }
    assert!(targets[0] == "nil" && targets[1..].iter().all(|target| target.starts_with("wl_output")), "{targets:?}");
}

#[test]
fn at_8k_and_32_to_9_a_software_driver_draws_smaller() {
    for (height, size) in [(4320, "2275x1280"), (2160, "3413x960")] {
        let mut desktop = Desktop::of_size(7680, height);
        desktop.set(&[("WGPU_ADAPTER_NAME", "llvmpipe")]);
        let _game = desktop.start("--mute");
        eventually("it says so", || desktop.log().contains(&format!("slow for this screen: drawing at {size}")));
    }
}

#[test]
fn on_wayland_frames_wait_for_the_compositor_only_with_vsync() {
    let mut desktop = Desktop::new();
    let _weston = start_weston(&mut desktop);
    for vsync in [true, false] {
        desktop.home.write("config/halation/settings.toml", format!("vsync = {vsync}"));
        let _game = desktop.spawn("--mute");
        wait_for_frames(&desktop);
        let waits = || desktop.log().matches(".frame(new id").count();
        let before = waits();
        wait_for_frames(&desktop);
        assert_eq!(waits() > before + 10, vsync);
    }
}
