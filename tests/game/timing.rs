//! Frames of any length into ticks, and back into smooth motion.

use glam::Vec2;
use halation::{draw::Comfort, picture::Picture};
use tempfile::TempDir;

use crate::{
    Play,
    common::{repository, scenario, visit::Visit},
    quiet,
};

#[test]
fn a_long_game_has_its_pinned_checksum() {
    let text = std::fs::read_to_string(repository("tests/geometry/scenarios/long-game.toml")).unwrap();
    assert_eq!(format!("{:016x}", scenario(&text).at(300.0).checksum()), "565cd8fc503dcf42");
}

#[test]
fn play_does_not_depend_on_the_frame_rate() {
    let checksums = [30, 60, 144, 240].map(|fps| {
        let home = TempDir::new().unwrap();
        let mut visit = Visit::new(home.path());
        // With the autopilot as a partner, who must be asked once a tick and not once a frame.
        for key in ["ArrowRight", "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowUp", "ArrowUp", "Enter"] {
            visit.set(key, true);
            visit.set(key, false);
        }
        // Half a second is a whole number of frames at each rate.
        for half_second in 0..40 {
            visit.set(["ArrowUp", "Space", "ArrowLeft"][half_second % 3], half_second % 2 == 0);
            (0..fps / 2).for_each(|_| visit.frame(1.0 / f64::from(fps)));
        }
        assert!(visit.world().tick == 2400 && visit.world().players[1].score > 0);
        visit.world().checksum()
    });
    assert_eq!(checksums, [checksums[0]; 4]);
}

#[test]
fn a_stall_neither_jumps_nor_reverses() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    visit.tap("Enter");
    let before = visit.world().tick;
    visit.frame(0.8);
    assert_eq!(visit.world().tick, before + 32, "a hitch is made up by one frame and a quarter of a second");
    visit.frame(3600.0);
    assert_eq!((visit.world().tick, visit.app.screen()), (before + 32, "Pause"));
}

#[test]
fn time_stays_true_on_a_machine_that_is_always_slow() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    (0..20).for_each(|_| visit.frame(0.5));
    visit.tap("Enter");
    let before = visit.world().tick;
    (0..4).for_each(|_| visit.frame(0.5));
    assert_eq!(visit.world().tick, before + 240);
}

#[test]
fn motion_is_smooth_between_ticks_and_across_the_edge() {
    let mut game = quiet("rocks = [{ position = [1000, 100], velocity = [120, 0] }]");
    let (mut picture, mut time) = (Picture::default(), 0.0);
    game.draw(0.0, Comfort::default(), &mut picture);
    let start = picture.segments[0].from;
    for frame in 0..100 {
        time += 0.007 + 0.002 * f64::from(frame % 3 - 1);
        game.draw(time, Comfort::default(), &mut picture);
        let expected = start + Vec2::X * 120.0 * time as f32;
        assert!(game.world().field.distance(picture.segments[0].from, expected) < 0.01, "at {time}");
    }
}
