//! The faults of aim, wrapping and spawning that clones of this game are known for.

use glam::Vec2;
use halation::{draw::Comfort, picture::Picture, rules::RockSize, sim::TICK};

use crate::{
    Play,
    common::{assert_near, scenario},
    has_ship, quiet, rock_sizes,
};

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
