//! Arcade against figures observed by running the 1979 program, within 3 %.

use glam::Vec2;
use halation::{
    rules::{PickupKind, RockSize, SaucerSize},
    sim::{Event, Owner},
};

use crate::{
    Play,
    common::{assert_near, scenario},
    has_ship, quiet, rock_sizes, still_rocks,
};

const CLOSE: f64 = 0.03;

#[test]
fn turning_and_left_wins() {
    assert_near(quiet("press = [{ button = 'right', hold = 2 }]").at(1.008).players[0].ship.heading, 261.6, CLOSE);
    let mut both = quiet("press = [{ button = 'right', hold = 2 }, { button = 'left', hold = 2 }]");
    assert_near(both.at(0.5).players[0].ship.heading, 360.0 - 129.8, CLOSE);
}

#[test]
fn thrust_top_speed_and_coasting() {
    let mut game = quiet("press = [{ button = 'thrust', hold = 3 }]");
    let ship = game.at(1.008).players[0].ship;
    assert_near(ship.velocity.x, 236.5, 0.02);
    assert_near(ship.position.x - 512.0, 120.0, CLOSE);
    assert_near(game.at(3.0).players[0].ship.velocity.x, 492.0, CLOSE);
    assert_near(game.at(4.0).players[0].ship.velocity.x, 492.0 * 0.786, CLOSE);
    let stopped = game.until(|world| world.players[0].ship.velocity == Vec2::ZERO);
    assert!((17.0..20.0).contains(&(stopped - 3.0)));

    let mut slanting = quiet("ships = [{ heading = 45 }]\npress = [{ button = 'thrust', hold = 5 }]");
    assert_near(slanting.at(5.0).players[0].ship.velocity.length(), 696.0, CLOSE);
}

#[test]
fn a_shot_s_speed_life_and_clamp() {
    let mut game = quiet("press = [{ button = 'fire' }]");
    assert!((484.0..=492.0).contains(&game.at(0.1).shots[0].velocity.x));
    assert!((1.12..=1.17).contains(&game.until(|world| world.shots.is_empty())));

    let mut fast = quiet("ships = [{ velocity = [490, 100] }]\npress = [{ button = 'fire' }]");
    assert_eq!(fast.at(0.1).shots[0].velocity, Vec2::new(853.6, 100.0));
}

#[test]
fn one_shot_a_press_and_four_in_flight() {
    let is_shot = |event: &Event| matches!(event, Event::Fired { .. });
    assert_eq!(quiet("press = [{ button = 'fire', hold = 3.25 }]").times_of(4.0, is_shot).len(), 1);
    let presses: String =
        (0..6).map(|index| format!("[[press]]\nbutton = 'fire'\nat = {}\n", f64::from(index) / 30.0)).collect();
    assert_eq!(quiet(&presses).times_of(4.0, is_shot).len(), 4);
}

#[test]
fn waves_grow_to_eleven_at_the_same_speeds() {
    for (wave, count) in (1..).zip([4, 6, 8, 10, 11, 11]) {
        let game = scenario(&format!("wave = {wave}"));
        assert_eq!(rock_sizes(game.world()), vec![RockSize::Large; count]);
        for rock in &game.world().board.rocks {
            assert!(rock.velocity.abs().to_array().iter().all(|speed| (46.0..=123.0).contains(speed)));
            assert!(rock.position.min_element() == 0.0 && rock.spin == 0.0);
        }
    }
}

#[test]
fn shooting_and_ramming_score_alike() {
    let targets = [
        ("rocks", "large", 20),
        ("rocks", "medium", 50),
        ("rocks", "small", 100),
        ("saucers", "large", 200),
        ("saucers", "small", 1000),
    ];
    for (list, size, points) in targets {
        let target = |x| format!("{list} = [{{ size = '{size}', position = [{x}, 384], velocity = [0, 0] }}]\n");
        for (start, lives) in [(target(570) + "press = [{ button = 'fire' }]", 3), (target(520), 2)] {
            let mut game = quiet(&start);
            game.until(|world| world.players[0].score > 0);
            assert_eq!((game.world().players[0].score, game.world().players[0].lives), (points, lives), "{start}");
        }
    }
}

#[test]
fn a_rock_that_a_saucer_breaks_scores_nothing() {
    let mut game = quiet("rocks = [{ position = [100, 100] }]\nsaucers = [{ position = [55, 100] }]");
    game.until(|world| world.saucers.is_empty());
    assert_eq!((rock_sizes(game.world()), game.world().players[0].score), (vec![RockSize::Medium; 2], 0));
}

#[test]
fn hit_reach() {
    for (size, radius) in [("large", 33.0), ("medium", 18.0), ("small", 10.5)] {
        for (miss_by, hits) in [(-0.2, true), (0.2, false)] {
            let rock =
                |x, y: f32| format!("rocks = [{{ size = '{size}', position = [{x}, {}] }}]\n", 384.0 + y + miss_by);
            assert_eq!(
                quiet(&(rock(700, radius) + "press = [{ button = 'fire' }]")).at(0.6).players[0].score > 0,
                hits
            );
            assert_eq!(quiet(&rock(512, radius + 7.0)).at(0.1).players[0].lives == 2, hits);
        }
    }
}

#[test]
fn pieces_go_missing_at_the_slot_cap() {
    for (others, pieces) in [(24, 2), (25, 1), (26, 0)] {
        let rocks = still_rocks(others, "{ position = [700, 384] }");
        let mut game = quiet(&(rocks + "press = [{ button = 'fire' }]"));
        game.until(|world| world.players[0].score > 0);
        assert_eq!(game.world().board.rocks.len(), others + pieces);
    }
}

#[test]
fn the_pause_between_waves() {
    let mut game = scenario("rocks = [{ size = 'small', position = [600, 384] }]\npress = [{ button = 'fire' }]");
    let cleared = game.until(|world| world.board.rocks.is_empty());
    assert_near(game.until(|world| world.board.wave == 2) - cleared, 2.68, CLOSE);
    assert_eq!(game.world().board.rocks.len(), 6);
}

#[test]
fn saucers_come_go_and_come_sooner() {
    let mut game = scenario(&still_rocks(1, ""));
    game.game.world.players[0].timers[PickupKind::Shield] = u32::MAX;
    let first = game.until(|world| !world.saucers.is_empty());
    assert_near(first, 8.26, CLOSE);
    let shots = game.times_of(first + 2.0, |event| matches!(event, Event::Fired { owner: Owner::Saucer, .. }));
    assert_near(shots[0] - first, 0.065, 0.1);
    assert_near(shots[1] - shots[0], 0.65, CLOSE);
    let left = game.until(|world| world.saucers.is_empty());
    assert_near(left - first, 8.32, CLOSE);
    assert_near(game.until(|world| !world.saucers.is_empty()) - left, 9.1, CLOSE);
}

#[test]
fn a_saucer_holds_off_while_rocks_are_breaking() {
    let rocks = still_rocks(8, "{ size = 'small', position = [560, 384] }");
    assert_near(
        scenario(&(rocks + "press = [{ button = 'fire', at = 7 }]")).until(|world| !world.saucers.is_empty()),
        12.25,
        CLOSE,
    );
}

#[test]
fn the_first_three_saucers_are_large_at_any_score() {
    let mut game = scenario(&format!("score = 30000\n{}", still_rocks(1, "")));
    game.game.world.players[0].timers[PickupKind::Shield] = u32::MAX;
    let sizes = [(); 5].map(|()| {
        game.until(|world| !world.saucers.is_empty());
        game.game.world.saucers.remove(0).size
    });
    assert_eq!(sizes.map(|size| size == SaucerSize::Large), [true, true, true, false, false]);
}

#[test]
fn a_small_saucer_aims_better_from_35000() {
    for (score, error) in [(0, 22.0), (35_000, 10.5)] {
        let errors = (0..300).map(|seed| {
            let saucer = "saucers = [{ size = 'small', position = [200, 384], velocity = [0, 0] }]";
            quiet(&format!("seed = {seed}\nscore = {score}\n{saucer}")).at(0.1).shots[0]
                .velocity
                .to_angle()
                .to_degrees()
                .abs()
        });
        assert_near(errors.fold(0.0, f32::max), error, CLOSE);
    }
}

#[test]
fn hyperspace_and_its_risk() {
    for (rocks, risk) in [(4, 0.25), (11, 0.125), (19, 0.0)] {
        let mut game = quiet(
            &(still_rocks(rocks, "")
                + "ships = [{ velocity = [90, 0] }]\npress = [{ button = 'hyperspace', hold = 9 }]"),
        );
        let start = game.game.world.clone();
        let deaths = (0..4000).filter(|&seed| {
            game.game.world = halation::sim::World::empty(&game.game.rules, start.field.size, 1, seed);
            (game.game.world.board, game.game.world.players, game.game.world.spawns) =
                (start.board.clone(), start.players.clone(), false);
            assert!(!has_ship(game.at(0.74)));
            let player = &game.at(0.79).players[0];
            let place = player.ship.position;
            assert!(
                (96.0..=928.0).contains(&place.x)
                    && (96.0..=672.0).contains(&place.y)
                    && player.ship.velocity == Vec2::ZERO
            );
            assert_eq!(player.is_flying(), player.lives == 3, "holding the button does not jump again");
            player.lives == 2
        });
        assert_near(deaths.count() as f64 / 4000.0, risk, 0.12);
    }
}

#[test]
fn the_heartbeat_quickens_with_time_alone() {
    let beats = quiet(&still_rocks(1, "")).times_of(44.0, |event| matches!(event, Event::Beat { .. }));
    assert_near(beats[1] - beats[0], 0.845, CLOSE);
    assert_near(beats[beats.len() - 1] - beats[beats.len() - 2], 0.195, CLOSE);
}

#[test]
fn an_extra_ship_on_reaching_each_10000_and_no_rollover() {
    for (score, lives) in [(9_800, 3), (9_900, 4), (19_990, 4), (99_990, 4)] {
        let mut game = quiet(&format!(
            "score = {score}\nrocks = [{{ size = 'small', position = [600, 384] }}]\npress = [{{ button = 'fire' }}]"
        ));
        let player = &game.at(1.0).players[0];
        assert_eq!((player.score, player.lives), (score + 100, lives));
    }
}

#[test]
fn a_shot_after_the_last_death_can_save_the_game() {
    let rocks = "rocks = [{ size = 'small', position = [900, 384] }, { size = 'small', position = [512, 350], velocity = [0, 200] }]";
    for (score, saved) in [(9_800, true), (0, false)] {
        let mut game = quiet(&format!("score = {score}\nlives = 1\n{rocks}\npress = [{{ button = 'fire' }}]"));
        assert!(game.at(0.3).players[0].lives == 0 && !game.world().game_over);
        assert_eq!((has_ship(game.at(5.0)), game.world().game_over), (saved, !saved));
    }
}

#[test]
fn a_ship_returns_to_the_centre_with_its_heading() {
    let mut game =
        quiet("ships = [{ position = [100, 100], heading = 77 }]\nrocks = [{ size = 'small', position = [100, 100] }]");
    game.step();
    assert_near(game.until(has_ship), 3.4, CLOSE);
    let ship = game.world().players[0].ship;
    assert_eq!((ship.position, ship.heading), (Vec2::new(512.0, 384.0), 77.0));
}

#[test]
fn two_players_take_turns_with_their_own_rocks() {
    let mut game =
        scenario("players = 2\nwave = 3\nrocks = [{ size = 'small', position = [512, 384] }, { position = [50, 50] }]");
    game.until(|world| world.players[1].is_flying());
    assert_eq!((game.world().board.wave, game.world().board.rocks.len(), game.world().ships().count()), (3, 8, 1));

    game.game.world.board.rocks[0].position = game.world().players[1].ship.position;
    game.until(|world| world.players[0].is_flying());
    assert_eq!((game.world().board.wave, rock_sizes(game.world())), (3, vec![RockSize::Large]));
    assert_eq!(
        game.world().players.iter().map(|player| (player.score, player.lives)).collect::<Vec<_>>(),
        [(100, 2), (20, 2)]
    );
}

#[test]
fn the_autopilot_s_median_over_ten_minutes() {
    let mut scores: Vec<_> =
        (1..=20).map(|seed| scenario(&format!("autopilot = true\nseed = {seed}")).at(600.0).players[0].score).collect();
    scores.sort_unstable();
    assert!(scores[9] >= 100_000, "{scores:?}");
}

#[test]
fn a_ship_can_meet_its_own_shot_but_not_as_it_leaves() {
    let mut game =
        quiet("ships = [{ velocity = [490, 0] }]\npress = [{ button = 'fire' }, { button = 'thrust', hold = 1 }]");
    game.game.rules.gun.inherit = 0.0;
    assert_eq!(game.at(2.0).players[0].lives, 3);

    let mut game = quiet("press = [{ button = 'fire' }]");
    game.game.world.players[0].ship.position = game.at(0.8).shots[0].position + Vec2::X * 40.0;
    assert_eq!(game.at(1.0).players[0].lives, 2);
}
