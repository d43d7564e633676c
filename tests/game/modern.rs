//! Modern, Sprint and the classic Swarm.

use glam::Vec2;
use halation::{
    rules::{MODERN, PickupKind, SaucerSize},
    sim::{Event, Owner, Saucer, TICK, intercept},
    source::Playback,
};

use crate::{
    Play,
    common::{assert_near, scenario},
    has_ship, quiet, still_rocks,
};

fn modern(text: &str) -> Playback {
    quiet(&format!("rules = 'modern'\nfield = [1024, 768]\n{text}"))
}

#[test]
fn the_field_follows_the_screen_within_limits() {
    let widths = [1.0, 16.0 / 9.0, 32.0 / 9.0].map(|aspect| MODERN.rules().field_for(aspect).x);
    assert_eq!(widths, [1024.0, 1365.0, 1792.0]);
}

#[test]
fn handling() {
    assert_near(
        modern("press = [{ button = 'right', hold = 1 }]").at(0.25).players[0].ship.heading,
        270.0 + 1_f32.to_degrees(),
        1e-3,
    );
    assert_near(-modern("press = [{ button = 'thrust', hold = 20 }]").at(20.0).players[0].ship.velocity.y, 367.0, 0.01);
}

#[test]
fn holding_fire_repeats_without_the_ship_s_velocity() {
    let mut game = modern("ships = [{ velocity = [300, 0] }]\npress = [{ button = 'fire', hold = 2 }]");
    let shots = game.times_of(2.0, |event| matches!(event, Event::Fired { .. }));
    assert_near(shots[10] - shots[0], 1.8, 0.02);
    assert!(game.world().shots[0].velocity.abs_diff_eq(Vec2::new(0.0, -520.0), 0.01));
    assert_near(game.until(|world| world.shots.is_empty()) - shots[shots.len() - 1], 0.8, 0.02);
}

#[test]
fn players_cannot_shoot_each_other() {
    let mut game = modern("players = 2\nships = [{ heading = 0 }]\npress = [{ button = 'fire', hold = 1 }]");
    assert_eq!(game.at(2.0).ships().count(), 2);
}

#[test]
fn later_waves_have_more_and_faster_rocks_up_to_a_cap() {
    let waves = [1, 5, 30, 60].map(|wave| {
        let games = (0..50).map(|seed| scenario(&format!("rules = 'modern'\nwave = {wave}\nseed = {seed}")));
        let rocks: Vec<_> = games.flat_map(|game| game.game.world.board.rocks).collect();
        assert!(rocks.iter().all(|rock| rock.spin.abs().to_radians() <= 1.5));
        (rocks.len() / 50, rocks.iter().map(|rock| rock.velocity.length()).fold(0.0, f32::max).round())
    });
    assert_eq!((waves[0], waves[2]), ((4, 90.0), waves[3]));
    assert!(waves[..3].is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1));
}

#[test]
fn a_saucer_leads_one_shot_in_twenty_and_a_small_one_four() {
    for (size, share) in [(SaucerSize::Large, 0.05), (SaucerSize::Small, 0.2)] {
        let mut game = modern("");
        // The short way is across the left edge, and the ship is moving.
        let (from, ship, velocity) = (Vec2::new(60.0, 300.0), Vec2::new(850.0, 200.0), Vec2::new(0.0, 150.0));
        let exact = (0..8000).filter(|_| {
            let halation::source::Game { world, rules, .. } = &mut game.game;
            (world.players[0].ship.position, world.players[0].ship.velocity, world.shots) =
                (ship, velocity, Vec::new());
            world.saucers = vec![Saucer { next_shot: 1, ..Saucer::new(rules, size, from, Vec2::ZERO) }];
            game.step();
            let (world, shot) = (game.world(), game.world().shots[0]);
            let (offset, closing) = (
                world.field.offset(shot.position, world.players[0].ship.position),
                shot.velocity - world.players[0].ship.velocity,
            );
            offset.dot(closing) > 0.0 && offset.reject_from(closing).length() < 0.1
        });
        assert_near(exact.count() as f64 / 8000.0, share, 0.12);
    }
}

#[test]
fn the_aim_solver_says_so_when_there_is_no_solution() {
    let ahead = Vec2::new(200.0, 0.0);
    for (offset, velocity, why) in [
        (ahead, Vec2::new(400.0, 0.0), "fleeing faster than the shot"),
        (ahead, Vec2::new(340.0, 0.0), "fleeing exactly as fast"),
        (ahead, Vec2::new(0.0, 900.0), "crossing too fast"),
        (ahead, Vec2::new(300.0, 0.0), "caught only after the shot's life"),
        (Vec2::ZERO, Vec2::ZERO, "already there"),
    ] {
        assert_eq!(intercept(offset, velocity, 340.0, 1.7), None, "{why}");
    }
    assert_near(intercept(ahead, Vec2::new(-340.0, 0.0), 340.0, 1.7).unwrap().1, 200.0 / 680.0, 1e-4);
}

#[test]
fn a_gunner_warns_then_shoots_from_wave_three() {
    let gunners = |wave| {
        scenario(&format!("rules = 'modern'\nwave = {wave}"))
            .world()
            .board
            .rocks
            .iter()
            .filter(|rock| rock.gun > 0)
            .count()
    };
    assert_eq!([2, 3, 4].map(gunners), [0, 1, 2]);

    let mut game = modern("rocks = [{ position = [200, 384], gunner = true }]");
    let times = game
        .times_of(4.6, |event| matches!(event, Event::GunnerWarned { .. } | Event::Fired { owner: Owner::Gunner, .. }));
    assert_near(times[1] - times[0], 1.2, 0.01);
    assert_eq!(game.at(6.0).players[0].lives, 2);
}

#[test]
fn each_pickup_works_and_runs_out() {
    let with =
        |kind: &str, rest: &str| modern(&format!("pickups = [{{ kind = '{kind}', position = [512, 384] }}]\n{rest}"));
    assert_eq!(with("extra_life", "").at(0.1).players[0].lives, 4);

    let mut doubled = with("double_shot", "press = [{ button = 'fire', at = 1 }, { button = 'fire', at = 13 }]");
    assert_eq!([doubled.at(1.1).shots.len(), doubled.at(13.1).shots.len()], [2, 1]);

    let rocks = "rocks = [{ size = 'small', position = [400, 384], velocity = [50, 0] }, { size = 'small', position = [512, 84], velocity = [0, 30] }]";
    let mut shielded = with("shield", rocks);
    assert_eq!([shielded.at(5.0).players[0].lives, shielded.at(10.0).players[0].lives], [3, 2]);

    assert_near(
        modern("pickups = [{ kind = 'shield', position = [9, 9] }]").until(|world| world.pickups.is_empty()),
        10.0,
        0.01,
    );
}

#[test]
fn the_autopilot_collects_pickups() {
    assert_eq!(
        modern("autopilot = true\npickups = [{ kind = 'extra_life', position = [200, 600] }]").at(9.0).players[0].lives,
        4
    );
}

#[test]
fn hyperspace_is_safe_and_has_a_cooldown() {
    for seed in 0..200 {
        let presses = "press = [{ button = 'hyperspace' }, { button = 'hyperspace', at = 0.8 }]";
        let mut game = scenario(&format!("rules = 'modern'\nwave = 12\nseed = {seed}\n{presses}"));
        assert_eq!(
            game.times_of(1.5, |event| matches!(event, Event::ShipJumped { .. } | Event::ShipDestroyed { .. })).len(),
            1,
            "{seed}"
        );
    }
}

#[test]
fn a_lost_ship_returns_with_a_shield() {
    let mut game = modern("rocks = [{ size = 'small', position = [512, 384] }]");
    game.step();
    assert_near(game.until(has_ship), 1.5, 0.02);
    assert!(game.world().players[0].timers[PickupKind::Shield] as f32 * TICK > 1.0);
}

#[test]
fn a_player_who_is_out_returns_at_the_next_wave() {
    let mut game = scenario(
        "rules = 'modern'\nplayers = 2\nlives = 1\nships = [{ position = [99, 99] }]\nrocks = [{ size = 'small', position = [99, 99] }]",
    );
    assert_eq!((game.at(1.8).players[0].lives, game.world().game_over), (0, false));
    assert_eq!((game.at(3.0).board.wave, game.world().ships().count()), (2, 2));
}

#[test]
fn sprint_s_multiplier_rises_sags_and_resets() {
    let mut game = scenario("rules = 'sprint'\nautopilot = true");
    game.until(|world| world.players[0].multiplier == 8);
    let mut world = game.game.world.clone();
    world.spawns = false;
    world.tick = 0;
    world.players[0].timers[PickupKind::Shield] = 0;
    world.board.rocks.clear();
    world.saucers.clear();
    world.shots.clear();

    let mut idle = quiet(&format!("rules = 'sprint'\n{}", still_rocks(1, "")));
    let mut rock = std::mem::replace(&mut idle.game.world, world).board.rocks[0];
    assert_eq!(idle.at(3.1).players[0].multiplier, 6);
    let score = idle.world().players[0].score;
    rock.position = idle.world().players[0].ship.position;
    idle.game.world.board.rocks.push(rock);
    let player = &idle.at(3.2).players[0];
    assert_eq!((player.score - score, player.multiplier, player.lives), (600, 1, 3));
}

#[test]
fn sprint_ends_after_three_minutes_however_many_ships_are_lost() {
    let mut game = scenario("rules = 'sprint'\npress = [{ button = 'thrust', hold = 200 }]");
    assert!(
        game.times_of(179.9, |event| matches!(event, Event::ShipDestroyed { .. })).len() > 3 && !game.world().game_over
    );
    assert!(game.at(180.0).game_over);
}

#[test]
fn swarm_is_full_but_not_crowded() {
    let mut game = scenario("rules = 'swarm-classic'\nautopilot = true\nwave = 30");
    let rock_area = std::f32::consts::PI * game.game.rules.small_rock.radius.powi(2);
    for second in 0..40 {
        let world = game.at(second.into());
        let rocks = world.board.rocks.len();
        assert!(
            world.game_over || rocks >= 2000 && rocks as f32 * rock_area < 0.05 * world.field.size.element_product()
        );
    }
}

#[test]
fn the_autopilot_s_median_life_in_swarm() {
    let lasts = |seed| {
        scenario(&format!("rules = 'swarm-classic'\nautopilot = true\nseed = {seed}"))
            .times_of(20.0, |it| matches!(it, Event::ShipDestroyed { .. }))
            .is_empty()
    };
    assert!((0..9).filter(|&seed| lasts(seed)).count() >= 5);
}

#[test]
fn swarm_s_fan_points_where_the_ship_does() {
    let mut game = quiet("rules = 'swarm-classic'\nships = [{ heading = 25 }]\npress = [{ button = 'fire' }]");
    let angles: Vec<_> = game.at(0.02).shots.iter().map(|shot| shot.velocity.to_angle().to_degrees().round()).collect();
    assert_eq!(angles, [9.0, 17.0, 25.0, 33.0, 41.0]);
}

#[test]
fn a_leading_shot_may_go_the_long_way_round() {
    let mut game = modern(
        "ships = [{ position = [300, 500], velocity = [0, 300] }]\nsaucers = [{ position = [300, 130], velocity = [0, 0] }]",
    );
    (game.game.rules.large_saucer.lead_chance, game.game.world.saucers[0].next_shot) = (1.0, 1);
    assert!(game.at(0.02).shots[0].velocity.abs_diff_eq(Vec2::new(0.0, -340.0), 0.1));
}
