//! The faults that clones of this game are known for.

use glam::Vec2;
use halation::{
    app::Page,
    draw::Comfort,
    rules::RockSize,
    segment::Picture,
    sim::{Event, TICK},
};
use tempfile::TempDir;

use crate::{
    Play,
    common::{assert_near, repository, scenario, visit::Visit},
    has_ship, quiet, rock_sizes,
};

#[test]
fn a_long_game_has_one_checksum_at_any_frame_rate() {
    let text = std::fs::read_to_string(repository("tests/geometry/scenarios/long-game.toml")).unwrap();
    for fps in [30, 60, 144, 240] {
        let (mut game, mut picture) = (scenario(&text), Picture::default());
        (0..=300 * fps)
            .for_each(|frame| game.draw(f64::from(frame) / f64::from(fps), Comfort::default(), &mut picture));
        assert_eq!(format!("{:016x}", game.world().checksum()), "565cd8fc503dcf42", "at {fps} frames a second");
    }
}

#[test]
fn play_does_not_depend_on_the_frame_rate() {
    let checksums = [30, 60, 144, 240].map(|fps| {
        let home = TempDir::new().unwrap();
        let mut visit = Visit::new(home.path());
        visit.set("Enter", true);
        // Half a second is a whole number of frames at each rate.
        for half_second in 0..40 {
            visit.set(["ArrowUp", "Space", "ArrowLeft"][half_second % 3], half_second % 2 == 0);
            (0..fps / 2).for_each(|_| visit.frame(1.0 / f64::from(fps)));
        }
        assert_eq!(visit.world().tick, 2400);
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
    assert_eq!(visit.world().tick, before + 31, "a hitch is made up only so far");
    visit.frame(3600.0);
    assert_eq!((visit.world().tick, visit.app.page()), (before + 31, Some(&Page::Pause)));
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
fn a_window_of_no_size_or_any_shape_changes_no_game() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    for keys in ["ArrowRight", "Enter"] {
        visit.tap(keys);
        let field = visit.app.game_world().map(|world| world.field.size);
        for size in [[0.0, 0.0], [1.0, 1.0], [1.0, 4000.0], [4000.0, 0.0], [7680.0, 2160.0]] {
            visit.app.resize(size.into());
            visit.touch([0.0, 0.0]);
            assert!(visit.picture.segments.iter().all(|it| it.from.is_finite() && it.to.is_finite()), "{size:?}");
            assert_eq!(visit.app.game_world().map(|world| world.field.size), field);
        }
    }
}

#[test]
fn a_shot_at_a_rock_s_centre_hits_from_any_direction() {
    for (heading, outline) in (0..360).zip((0..halation::sim::ROCK_OUTLINES).cycle()) {
        let [x, y] = (Vec2::new(512.0, 384.0) + halation::sim::direction(heading as f32) * 200.0).to_array();
        let mut game = quiet(&format!(
            "ships = [{{ heading = {heading} }}]\npress = [{{ button = 'fire' }}]\n\
             rocks = [{{ size = 'small', outline = {outline}, position = [{x}, {y}] }}]"
        ));
        assert_eq!(game.at(1.0).players[0].score, 100, "{heading}");
    }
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

#[test]
fn a_shape_straddles_edges_and_corners() {
    let strokes = |position: &str| {
        let (mut game, mut picture) = (quiet(&format!("rocks = [{{ position = {position} }}]")), Picture::default());
        game.draw(0.0, Comfort::default(), &mut picture);
        picture.segments.len()
    };
    let alone = strokes("[300, 300]");
    assert_eq!(
        [strokes("[5, 300]"), strokes("[300, 760]"), strokes("[1020, 3]")],
        [alone + 11, alone + 11, alone + 33]
    );
}

#[test]
fn hits_reach_across_each_edge_and_height_is_not_width() {
    for (ship, heading, rock) in
        [("[990, 300]", 0, "[80, 300]"), ("[300, 740]", 90, "[300, 80]"), ("[300, 30]", 270, "[300, 700]")]
    {
        let mut game = quiet(&format!(
            "ships = [{{ position = {ship}, heading = {heading} }}]\nrocks = [{{ position = {rock} }}]\npress = [{{ button = 'fire' }}]"
        ));
        assert_eq!(game.at(0.25).players[0].score, 20, "from {ship}");
    }
    let mut touching = quiet("ships = [{ position = [1020, 765] }]\nrocks = [{ position = [10, 10] }]");
    assert_eq!(touching.at(0.1).players[0].lives, 2);
}

#[test]
fn a_saucer_aims_the_short_way_round_on_both_axes() {
    let mut game = quiet(
        "ships = [{ position = [950, 700] }]\nsaucers = [{ size = 'small', position = [70, 70], velocity = [0, 0] }]",
    );
    assert!(game.at(0.1).shots[0].velocity.max_element() < 0.0);
}

#[test]
fn a_fast_shot_cannot_pass_through_a_small_rock() {
    for phase in 0..100 {
        let (x, y) = (900.0 + phase as f32 * 0.37, 384.0 + 10.3);
        let rock = format!("rocks = [{{ size = 'small', position = [{x}, {y}], velocity = [-4000, 0] }}]");
        let mut game = quiet(&format!("ships = [{{ velocity = [490, 0] }}]\n{rock}\npress = [{{ button = 'fire' }}]"));
        let player = &game.at(0.15).players[0];
        assert_eq!((player.score, player.lives), (100, 3), "phase {phase}");
    }
}

#[test]
fn the_earliest_hit_wins_and_one_shot_breaks_one_rock() {
    let mut game = quiet(
        "rocks = [{ size = 'medium', position = [687, 384] }, { position = [700, 384] }]\npress = [{ button = 'fire' }]",
    );
    assert_eq!((game.at(1.0).players[0].score, rock_sizes(game.world())), (20, vec![RockSize::Medium; 3]));
}

#[test]
fn two_shots_split_a_rock_once() {
    let mut game = quiet("rocks = [{ position = [700, 384] }]\npress = [{ button = 'fire' }]");
    let shot = game.at(0.1).shots[0];
    game.game.world.shots.push(shot);
    assert_eq!((game.at(1.0).players[0].score, rock_sizes(game.world())), (20, vec![RockSize::Medium; 2]));
}

#[test]
fn a_wave_keeps_clear_of_a_ship_anywhere() {
    for (seed, place) in (0..300).zip(["[0, 0]", "[1020, 300]", "[500, 765]"].iter().cycle()) {
        let mut game = scenario(&format!("seed = {seed}\nwave = 6\nships = [{{ position = {place} }}]"));
        let world = game.world();
        assert!(
            world
                .board
                .rocks
                .iter()
                .all(|rock| world.field.distance(rock.position, world.players[0].ship.position) >= 84.0)
        );
        assert_eq!(game.at(1.0).players[0].lives, 3);
    }
}

#[test]
fn a_respawn_waits_for_a_clear_centre_but_not_for_ever() {
    let wreck = "ships = [{ position = [100, 100] }]\nrocks = [{ size = 'small', position = [100, 100] }";
    let mut passing = quiet(&format!("{wreck}, {{ position = [400, 384], velocity = [50, 0] }}]"));
    passing.step();
    assert_near(passing.until(has_ship), 240.0 / 50.0, 0.01);

    let mut blocked = quiet(&format!("{wreck}, {{ position = [512, 384] }}]"));
    blocked.step();
    assert_near(blocked.until(has_ship), 13.4, f64::from(TICK));
    assert!(blocked.world().field.distance(blocked.world().players[0].ship.position, Vec2::new(512.0, 384.0)) > 300.0);
}

/// Shots that a game makes in the half second after `act`.
fn shots_after(act: impl Fn(&mut Visit)) -> usize {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    visit.tap("Enter");
    visit.wait(2.2);
    act(&mut visit);
    visit.wait(0.3);
    visit.world().shots.len()
}

#[test]
fn a_tap_shorter_than_a_frame_fires_once() {
    for frame in [0.001, 1.0 / 120.0, 3.0 / 120.0] {
        for taps in 1..=3 {
            let shots = shots_after(|visit| {
                (0..2 * taps).for_each(|edge| visit.set("Space", edge % 2 == 0));
                visit.frame(frame);
            });
            assert_eq!(shots, taps, "in a frame of {frame} s");
        }
    }
}

#[test]
fn key_repeat_does_not_fire() {
    let repeating = |visit: &mut Visit| {
        for _ in 0..10 {
            visit.set("Space", true);
            visit.wait(0.03);
        }
    };
    assert_eq!(shots_after(repeating), 1);
}

#[test]
fn losing_focus_pauses_and_lets_go_of_every_key() {
    let home = TempDir::new().unwrap();
    let mut visit = Visit::with_short_game(home.path());
    visit.tap("Enter");
    visit.set("ArrowLeft", true);
    visit.wait(0.2);
    visit.app.input(halation::input::Input::FocusLost);
    assert_eq!(visit.app.page(), Some(&Page::Pause));
    let heading = visit.world().players[0].ship.heading;
    visit.tap("Enter");
    visit.wait(0.3);
    assert!(visit.app.is_playing() && visit.world().players[0].ship.heading == heading);
    assert!(!visit.world().events().iter().any(|event| matches!(event, Event::Fired { .. })));
}
