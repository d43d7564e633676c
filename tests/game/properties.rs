//! What holds for any world. Each run tries the same seeded cases.

use glam::Vec2;
use halation::{
    rules::{ARCADE, BUILT_IN, RockSize, Rules},
    sim::{Command, Owner, Random, Shot, Workspace, World, intercept},
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

/// A crowd whose every number is a multiple of 1/8, so that shifting it rounds nothing.
fn crowd(rules: &Rules, seed: u64, rocks: u32, shift: Vec2) -> World {
    let mut world = World::empty(rules, rules.field_for(1.5), 1, seed);
    let (field, mut random) = (world.field, Random::new(seed));
    world.spawns = false;
    let mut motion = |speed: f32| {
        let velocity = (random.direction() * random.between(0.0, speed) / 15.0).round() * 15.0;
        (field.wrap(random.point_in(field.size).floor() + shift), velocity)
    };
    (world.players[0].ship.position, _) = motion(0.0);
    for index in 0..rocks as usize {
        let (position, velocity) = motion(900.0);
        let rock =
            world.make_rock(rules, [RockSize::Large, RockSize::Medium, RockSize::Small][index % 3], position, velocity);
        world.board.rocks.push(rock);
    }
    for index in 0..40 {
        let (position, velocity) = motion(5000.0);
        world.shots.push(Shot {
            owner: if index % 2 == 0 { Owner::Player(0) } else { Owner::Saucer },
            position,
            velocity,
            punch: None,
            life: 100,
        });
    }
    world
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1979), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_world_shifted_round_the_torus_has_the_same_hits(seed: u64, x in 0..1024_u16, y in 0..768_u16) {
        let mut rules = ARCADE.rules();
        rules.rocks.pieces = 0;
        let hits = |shift| {
            let mut world = crowd(&rules, seed, 25, shift);
            let mut workspace = Workspace::default();
            let counts: Vec<_> = (0..40).map(|_| (world.step(&rules, Default::default(), &mut workspace).len(), world.shots.len())).collect();
            (counts, world.players[0].score, world.board.rocks.iter().map(|rock| rock.velocity).collect::<Vec<_>>())
        };
        let unshifted = hits(Vec2::ZERO);
        prop_assert!(unshifted.2.len() < 25);
        prop_assert_eq!(hits(Vec2::new(x.into(), y.into())), unshifted);
    }

    #[test]
    fn the_broad_phase_finds_what_all_pairs_find(seed: u64, mode in 0..4_usize, rocks in 0..600_u32) {
        let rules = BUILT_IN[mode].rules();
        let mut world = crowd(&rules, seed, rocks, Vec2::ZERO);
        let mut plain = world.clone();
        let mut broad_phase = Workspace::default();
        let mut all_pairs = Workspace::default();
        all_pairs.test_all_pairs();
        for _ in 0..20 {
            world.step(&rules, Default::default(), &mut broad_phase);
            plain.step(&rules, Default::default(), &mut all_pairs);
        }
        prop_assert_eq!(world.checksum(), plain.checksum());
    }

    #[test]
    fn nothing_is_ever_nan_or_off_the_field(seed: u64, mode in 0..3_usize, players in 1..=2_usize, buttons: Vec<[u8; 2]>) {
        let rules = BUILT_IN[mode].rules();
        let mut world = World::new_game(&rules, rules.field_for(2.0), players, seed);
        let mut workspace = Workspace::default();
        for held in buttons {
            for _ in 0..40 {
                world.step(&rules, held.map(Command), &mut workspace);
                prop_assert!(world.check(&rules).is_ok());
            }
        }
    }

    #[test]
    fn an_intercept_meets_its_target(x in -600.0..600_f32, y in -400.0..400_f32, vx in -700.0..700_f32, vy in -700.0..700_f32) {
        let (offset, velocity) = (Vec2::new(x, y), Vec2::new(vx, vy));
        match intercept(offset, velocity, 340.0, 1.7) {
            Some((aim, time)) => prop_assert!((aim * 340.0 * time).distance(offset + velocity * time) < 0.1),
            None => prop_assert!((1..=170).all(|step| (offset + velocity * step as f32 / 100.0).length() > 3.399 * step as f32)),
        }
    }
}
