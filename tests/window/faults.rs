//! A GPU that fails in the middle of a game, or is not there at all.

use std::{fs, process::Command, time::Instant};

use halation::{
    sim::{TICKS_PER_SECOND, seconds},
    source::Playback,
};

use crate::{
    common::{assert_near, repository},
    play::{latest_replay, play_on, recorded_ticks, start_calm, wait_until_paused},
    rig::{Desktop, eventually},
};

// `VkResult`s.
const TIMEOUT: i32 = 2;
const OUT_OF_MEMORY: i32 = -2;
const INITIALIZATION_FAILED: i32 = -3;
const DEVICE_LOST: i32 = -4;
const SURFACE_LOST: i32 = -1_000_000_000;
const OUT_OF_DATE: i32 = -1_000_001_004;

fn with_faulty_vulkan() -> Desktop {
    give_faulty_vulkan(Desktop::new())
}

fn give_faulty_vulkan(mut desktop: Desktop) -> Desktop {
    let mut rustc = Command::new("rustc");
    // If it were unloaded with its instance, the next instance would find the real loader under its name.
    rustc
        .args(["--edition=2024", "--crate-type=cdylib", "-Clink-arg=-Wl,-z,nodelete", "-o"])
        .arg(desktop.home.path().join("libvulkan.so.1"));
    assert!(rustc.arg(repository("tests/window/faulty_vulkan.rs")).status().unwrap().success());

    let libraries = String::from_utf8(desktop.run("/sbin/ldconfig -p")).unwrap();
    let real = libraries.split_whitespace().find(|word| word.ends_with("/libvulkan.so.1")).unwrap();
    // The validation layers would see the real results, and so object to what is done about the false ones.
    desktop.set(&[("LD_LIBRARY_PATH", "."), ("REAL_VULKAN", real), ("WGPU_VALIDATION", "0")]);
    desktop.set(&[("WGPU_BACKEND", "vulkan")]);
    desktop
}

#[test]
fn a_lost_device_or_surface_pauses_the_game_and_play_goes_on() {
    let desktop = with_faulty_vulkan();
    let game = start_calm(&desktop, "--mute");
    // The keys make the game call that function: F11 waits for the GPU, and needs a new swapchain.
    for (function, result, keys) in [
        ("vkAcquireNextImageKHR", SURFACE_LOST, "a"),
        ("vkAcquireNextImageKHR", DEVICE_LOST, "a"),
        ("vkQueueSubmit", DEVICE_LOST, "a"),
        ("vkQueuePresentKHR", DEVICE_LOST, "a"),
        ("vkGetSemaphoreCounterValue", DEVICE_LOST, "a"),
        ("vkCreateSwapchainKHR", DEVICE_LOST, "F11"),
        ("vkCreateImage", OUT_OF_MEMORY, "F11"),
        ("vkWaitSemaphores", DEVICE_LOST, "F11"),
        ("vkQueueSubmit", DEVICE_LOST, "F12"),
    ] {
        let starts = || desktop.log().matches("drawing with").count();
        let before = starts();
        desktop.home.write("fault", format!("{function} {result}"));
        desktop.keys(keys);
        eventually(&format!("the GPU is started again after {function} gave {result}"), || starts() > before);
        wait_until_paused(&desktop);
        let paused = desktop.screenshot();
        play_on(&desktop);
        assert!(desktop.screenshot() != paused && desktop.light()[1] > 0.5, "{function} {result}");
    }
    desktop.keys("Escape Up Return");
    game.ends_well();
    assert_eq!(Playback::from(latest_replay(&desktop).unwrap().1).verify(), None);
}

#[test]
fn frames_that_cannot_be_had_are_skipped() {
    let desktop = with_faulty_vulkan();
    let _game = start_calm(&desktop, "--mute");
    for result in [TIMEOUT, OUT_OF_DATE] {
        desktop.home.write("fault", format!("vkAcquireNextImageKHR {result}"));
        let (ticks, frozen) = (recorded_ticks(&desktop), desktop.screenshot());
        eventually("time goes on", || recorded_ticks(&desktop) > ticks);
        fs::remove_file(desktop.home.path().join("fault")).unwrap();
        desktop.run("xdotool keydown Left");
        eventually("it draws again", || desktop.screenshot() != frozen);
        desktop.run("xdotool keyup Left");
    }
    assert_eq!(desktop.log().matches("drawing with").count(), 1);
}

#[test]
fn an_adapter_that_cannot_reach_the_screen_gives_way_to_the_next() {
    let mut desktop = with_faulty_vulkan();
    desktop.set(&[("WGPU_BACKEND", "vulkan,gl")]);
    desktop.home.write("fault", format!("vkCreateSwapchainKHR {INITIALIZATION_FAILED} for good"));
    let _game = desktop.start("--mute");
    eventually("GL takes over", || desktop.log().contains("(gl)"));
    desktop.keys("Return");
    eventually("the game runs", || recorded_ticks(&desktop) > 0 && desktop.light()[1] > 0.5);
}

#[test]
fn a_gpu_that_stays_lost_ends_the_game_saved() {
    let desktop = with_faulty_vulkan();
    let mut game = start_calm(&desktop, "--mute");
    desktop.home.write("fault", format!("vkQueueSubmit {DEVICE_LOST} for good"));
    assert_eq!(game.exit_code(), Some(1));
    assert!(desktop.log().contains("error: the GPU keeps failing") && recorded_ticks(&desktop) > 0);

    desktop.home.write("a.seg", "1 2 3 4 1");
    desktop.home.write("fault", format!("vkWaitSemaphores {DEVICE_LOST} for good"));
    assert_eq!(desktop.spawn("render a.seg -o a.png --size 64x48").exit_code(), Some(1));
}

#[test]
fn a_missing_driver_or_library_is_named() {
    let mut desktop = Desktop::new();
    desktop.set(&[("WGPU_BACKEND", "vulkan"), ("VK_ICD_FILENAMES", "none")]);
    assert_eq!(desktop.spawn("--mute").exit_code(), Some(1));
    assert!(desktop.log().contains("mesa-vulkan-drivers"));

    // A file that is no library hides the real one.
    desktop.set(&[("LD_LIBRARY_PATH", ".")]);
    ["libxkbcommon-x11.so.0", "libxkbcommon-x11.so"].into_iter().for_each(|name| desktop.home.write(name, ""));
    assert_eq!(desktop.spawn("--mute").exit_code(), Some(1));
    assert!(desktop.log().contains("libxkbcommon-x11-0"));
}

#[test]
fn a_window_that_the_desktop_holds_back_is_not_slow_and_a_slow_spell_passes() {
    let mut desktop = give_faulty_vulkan(Desktop::of_size(1440, 810));
    desktop.set(&[("RUST_LOG", "error,halation=trace")]);
    let _game = desktop.start("--mute");
    // How long a software driver really takes depends on the machine, so the faults alone decide it.
    desktop.home.write("blind", "");
    let count = |words: &str| desktop.log().matches(words).count();
    let blind_from = count("frame: ");
    eventually("it has drawn blind", || count("frame: ") > blind_from + 2);
    eventually("it is at full size", || !desktop.last_logged("info: drawing at ").starts_with("960"));
    let lowerings = count("drawing at 960x540");

    // As X11 and Wayland do to a window that is blanked or hidden.
    desktop.home.write("fault", "vkAcquireNextImageKHR slow 950");
    let held_from = count("frame: ");
    eventually("many frames have been held back", || count("frame: ") > held_from + 14);
    assert_eq!(count("drawing at 960x540"), lowerings);

    desktop.home.write("fault", "vkQueueSubmit slow 100");
    eventually("it draws smaller", || count("drawing at 960x540") > lowerings && count("slow for this screen") == 1);
    let raisings = count("drawing at 1440x810");
    desktop.home.write("fault", "");
    eventually("it goes back up", || count("drawing at 1440x810") > raisings);
}

#[test]
fn time_stays_true_at_five_frames_a_second() {
    let desktop = with_faulty_vulkan();
    let _game = start_calm(&desktop, "--mute");
    let started = Instant::now();
    desktop.home.write("fault", "vkQueuePresentKHR slow 200");
    eventually("the game runs", || recorded_ticks(&desktop) > 5 * TICKS_PER_SECOND);
    desktop.keys("Escape");
    let played = started.elapsed().as_secs_f64();
    wait_until_paused(&desktop);
    assert_near(seconds(recorded_ticks(&desktop)), played, 0.25);
}

#[test]
fn a_key_that_comes_during_the_wait_for_the_screen_is_in_that_frame() {
    let desktop = with_faulty_vulkan();
    let _game = desktop.start("--mute");
    // The tuning panel reaches into the black beside Arcade's field.
    let shows_panel = || desktop.screenshot().enumerate_pixels().any(|(x, _, pixel)| x > 730 && pixel[1] > 120);
    desktop.keys("Up Up Return");
    eventually("the title's cards have gone from there", || !shows_panel());
    let holding = desktop.home.path().join("holding");
    desktop.home.write("fault", "vkAcquireNextImageKHR held");
    eventually("it waits for the screen", || holding.exists());
    desktop.keys("Tab");
    assert!(!shows_panel());
    fs::remove_file(&holding).unwrap();
    eventually("that one frame has the panel", || holding.exists() && shows_panel());
}
