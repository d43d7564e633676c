//! A game of stages: its ship, its enemies, its cards and its course.

use std::collections::BTreeSet;

use glam::Vec2;
use halation::{
    draw::Comfort,
    picture::Picture,
    pilot::{Autopilot, Skill},
    rules::{Rules, VOYAGE},
    sim::{Button, Card, Command, Event, Leg, Ore, Owner, Random, World, direction, ticks},
    source::{Game, Playback, replay::Replay},
};

use crate::{
    Play,
    common::{record, scenario},
    has_ship,
    soak::scale,
};

fn voyage(text: &str) -> Playback {
    scenario(&format!("rules = 'voyage'\n{text}"))
}

fn quiet(text: &str) -> Playback {
    voyage(&format!("spawns = false\n{text}"))
}

/// As many cards as a ship would have by then, at random.
fn build_ships(world: &mut World, rules: &Rules, random: &mut Random) {
    for build in &mut world.voyage.builds[..world.players.len()] {
        build.take(Card::Weapon(random.below(rules.weapons.names().count() as u32) as u8));
        for _ in 1..2 * world.board.wave {
            let card = Card::Upgrade(random.below(rules.upgrades.names().count() as u32) as u8);
            if build.can_take(rules, card) {
                build.take(card);
            }
        }
    }
}

/// All that has a place, moved round the torus.
fn shifted(world: &World, by: Vec2) -> World {
    let mut moved = world.clone();
    let (voyage, shift) = (&mut moved.voyage, |place: &mut Vec2| *place = world.field.wrap(*place + by));
    shift(&mut voyage.centre);
    moved.players.iter_mut().for_each(|player| shift(&mut player.ship.position));
    moved.shots.iter_mut().for_each(|shot| shift(&mut shot.position));
    voyage.rocks.iter_mut().for_each(|rock| shift(&mut rock.position));
    voyage.ore.iter_mut().for_each(|ore| shift(&mut ore.position));
    voyage.blasts.iter_mut().for_each(|blast| shift(&mut blast.position));
    voyage.enemies.iter_mut().flat_map(|it| it.trail.iter_mut().chain([&mut it.position])).for_each(shift);
    moved
}

fn places(world: &World) -> Vec<Vec2> {
    let ships = world.ships().map(|(_, ship)| ship.position);
    let rocks = world.voyage.rocks.iter().map(|rock| rock.position);
    let enemies = world.voyage.enemies.iter().map(|enemy| enemy.position);
    ships.chain(rocks).chain(enemies).chain(world.shots.iter().map(|shot| shot.position)).collect()
}

#[test]
fn a_world_shifted_round_the_torus_plays_the_same_for_a_second() {
    let mut random = Random::new(1);
    for stage in 1..=16 {
        let mut game = voyage(&format!("wave = {stage}\nseed = {stage}\nlives = 9\nautopilot = 'expert'"));
        let by = random.point_in(game.world().field.size);
        let mut other = Game::new(VOYAGE.rules(), shifted(game.at(f64::from(random.between(4.0, 14.0))), by));
        (0..120).for_each(|_| _ = other.step(game.step()));
        let (expected, actual) = (places(&shifted(game.world(), by)), places(&other.world));
        assert_eq!(expected.len(), actual.len(), "stage {stage}");
        for (expected, actual) in expected.into_iter().zip(actual) {
            assert!(other.world.field.distance(expected, actual) < 0.1, "stage {stage}: {actual} for {expected}");
        }
    }
}

#[test]
fn no_stage_sticks_or_breaks_a_bound_with_any_upgrades() {
    for seed in 0..32 * scale() {
        let (stage, players) = (1 + seed % 16, 1 + seed / 16 % 2);
        let mut game =
            voyage(&format!("wave = {stage}\nseed = {seed}\nplayers = {players}\nlives = 99\nautopilot = 'average'"));
        build_ships(&mut game.game.world, &game.game.rules, &mut Random::new(seed));
        while u64::from(game.world().board.wave) == stage && !game.world().game_over {
            game.seek(game.tick() + 20);
            game.world().check(&game.game.rules).unwrap();
            assert!(game.tick() < ticks(480), "seed {seed} has stuck on stage {stage}");
        }
        assert_eq!(game.world().voyage.won, stage == 16, "seed {seed}");
    }
}

#[test]
fn a_whole_run_is_fair_meets_every_enemy_and_makes_a_small_replay() {
    let text = "rules = 'voyage'\nautopilot = true\nlives = 20\nseconds = 1400";
    let (mut game, mut warned) = (scenario(text), BTreeSet::new());
    let (rules, mut first_seen, mut met) = (VOYAGE.rules(), std::collections::BTreeMap::new(), BTreeSet::new());
    while !game.world().game_over {
        game.step();
        let world = game.world();
        for enemy in &world.voyage.enemies {
            let (since, was_solid) = first_seen.entry(enemy.id).or_insert((world.tick, false));
            if enemy.arriving == 0 && !std::mem::replace(was_solid, true) {
                let name = rules.enemies.name(enemy.kind);
                assert!(world.tick + 2 - *since >= ticks(0.6), "a {name} came with no warning");
                let is_near =
                    |ship: Vec2| world.field.distance(ship, enemy.position) < rules.enemies[enemy.kind].radius + 20.0;
                assert!(!world.ships().any(|(_, ship)| is_near(ship.position)), "a {name} came on top of a ship");
                let pack = world.voyage.enemies.iter().filter(|other| other.kind == enemy.kind).count();
                assert!(
                    !met.insert(name) || pack == 1 || rules.enemies[enemy.kind].line.is_empty(),
                    "{name} is first met in a pack"
                );
            }
            warned.extend((enemy.warning(&rules).is_some()).then_some(enemy.kind));
        }
    }
    assert!(game.world().voyage.won && game.world().voyage.builds[0].cards().count() == 15);
    assert!(rules.enemies.names().eq(met), "not every enemy was met");
    assert!(rules.enemies.iter().all(|(kind, row)| row.interval == 0.0 || warned.contains(&kind)));

    let (bytes, end) = record(text, |_| {});
    assert!(bytes.len() < 5_000_000, "{} bytes", bytes.len());
    let mut replay = Playback::from(Replay::parse(bytes).unwrap());
    assert_eq!((replay.verify(), replay.world().checksum()), (None, end.checksum()));
}

#[test]
fn a_seek_shows_what_playing_does() {
    let text = "rules = 'voyage'\nwave = 5\nautopilot = 'expert'\nlives = 9\nseconds = 50";
    let picture_at = |game: &mut Playback, time: f64| {
        let mut picture = Picture::default();
        game.draw(time, Comfort::default(), &mut picture);
        picture
    };
    let expected = picture_at(&mut scenario(text), 40.0);
    for mut game in [scenario(text), Replay::parse(record(text, |_| {}).0).unwrap().into()] {
        game.seek(ticks(50));
        assert!(picture_at(&mut game, 40.0) == expected);
    }
}

#[test]
fn a_dash_goes_through_a_rock_and_then_has_to_wait() {
    let dash =
        "{ button = 'hyperspace', at = 0 }, { button = 'hyperspace', at = 1 }, { button = 'hyperspace', at = 2.1 }";
    let mut game = quiet(&format!(
        "ships = [{{ position = [300, 384], heading = 0 }}]\npress = [{dash}]\n\
         rocks = [{{ position = [420, 384], points = [[-90, -50], [90, -50], [90, 50], [-90, 50]] }}]"
    ));
    let dashes = game.times_of(3.0, |event| matches!(event, Event::Dashed { .. } | Event::ShipDestroyed { .. }));
    assert!(dashes.len() == 2 && dashes[1] > 2.0 && has_ship(game.world()), "{dashes:?}");
}

#[test]
fn a_kill_that_brings_the_dash_back_does_not_end_it_inside_a_rock() {
    let mut game = quiet(
        "upgrades = ['ram', 'reflex']\nships = [{ position = [300, 384], heading = 0 }]\n\
         press = [{ button = 'hyperspace' }]\nenemies = [{ kind = 'seeker', position = [350, 384] }]\n\
         rocks = [{ position = [560, 384], points = [[-160, -90], [160, -90], [160, 90], [-160, 90]] }]",
    );
    assert!(game.at(0.3).voyage.enemies.is_empty() && game.world().is_dashing(0));
}

#[test]
fn a_ship_that_holds_back_the_monoliths_shell_cannot_hurt_its_core() {
    let mut game =
        voyage("wave = 4\nships = [{ position = [560, 384], heading = 0 }]\npress = [{ button = 'fire', hold = 9 }]");
    let boss = game.at(4.0).voyage.enemies[0];
    assert!(boss.arriving == 0 && boss.health == boss.full_health);
}

#[test]
fn ore_comes_to_a_near_ship_and_raises_a_multiplier_that_a_death_halves() {
    let mut game = quiet("ships = [{ position = [300, 384] }]\nenemies = [{ kind = 'seeker', position = [900, 384] }]");
    let ore = |x: f32| Ore { position: Vec2::new(x, 384.0), velocity: Vec2::ZERO, life: ticks(5), is_pulled: false };
    game.game.world.voyage.ore.extend([ore(360.0); 42].into_iter().chain([ore(600.0)]));
    assert_eq!((game.at(3.0).players[0].multiplier, game.world().voyage.ore.len()), (8, 1));
    game.until(|world| !has_ship(world));
    assert_eq!((game.world().players[0].multiplier, game.at(6.0).voyage.ore.len()), (4, 0));
}

#[test]
fn a_shield_takes_one_hit() {
    let mut game = quiet("upgrades = ['shield']\nenemies = [{ kind = 'splitter', position = [760, 384] }]");
    let broke = game.times_of(2.0, |event| matches!(event, Event::ShieldBroke { .. }));
    assert!(broke.len() == 1 && game.until(|world| !has_ship(world)) > broke[0] + 1.0);
}

#[test]
fn every_card_changes_how_a_game_goes() {
    let rules = VOYAGE.rules();
    let outcome = |upgrades: &str| {
        let mut game = voyage(&format!("wave = 11\nlives = 99\nupgrades = [{upgrades}]"));
        let mut pilot = Autopilot::new(Skill::Novice, 1);
        let mut ore_seen = 0;
        while game.tick() < ticks(40) {
            ore_seen += game.world().voyage.ore.len();
            let command = pilot.fly(game.world(), &rules, 0);
            game.game.step(
                [if game.tick().is_multiple_of(40) { command.with(Button::Hyperspace, true) } else { command }; 2],
            );
        }
        (game.world().players[0].score, ore_seen, places(game.world()))
    };
    let plain = outcome("");
    for name in rules.weapons.names().chain(rules.upgrades.names()) {
        assert!(outcome(&format!("'{name}'")) != plain, "{name} does nothing");
    }
    assert!(rules.weapons.names().count() >= 5 && rules.upgrades.names().count() >= 20);
}

#[test]
fn the_star_bends_ships_shots_and_rocks_and_burns_them() {
    let mut game = quiet(
        "wave = 5\nships = [{ position = [400, 200], heading = 0 }]\npress = [{ button = 'fire' }]\n\
         rocks = [{ position = [682, 600] }]",
    );
    let world = game.at(0.6);
    assert!(world.shots[0].velocity.y > 60.0 && world.players[0].ship.velocity.x > 10.0);
    assert!(world.voyage.rocks[0].velocity.y < -20.0);
    game.until(|world| world.voyage.rocks.is_empty() && !has_ship(world));
}

#[test]
fn a_charger_is_hurt_only_from_behind_and_a_serpent_only_by_the_head() {
    for (heading, is_hurt) in [(180.0, false), (0.0, true)] {
        let mut game = quiet(
            "ships = [{ position = [500, 384], heading = 0 }]\npress = [{ button = 'fire' }]\n\
             enemies = [{ kind = 'charger', position = [700, 384] }]",
        );
        game.game.world.voyage.enemies[0].heading = heading;
        assert_eq!(game.at(0.5).voyage.enemies[0].health < 2.0, is_hurt);
    }
    let mut game =
        quiet("ships = [{ position = [100, 384] }]\nenemies = [{ kind = 'serpent', position = [700, 384] }]");
    let body = game.at(1.5).voyage.enemies[0].trail[10];
    game.game.world.players[0].ship.position = body + Vec2::Y * 90.0;
    game.game.step([Command::default().with(Button::Fire, true); 2]);
    assert_eq!(game.times_of(1.8, |event| matches!(event, Event::Deflected { .. })).len(), 1);
    assert_eq!(game.world().voyage.enemies[0].hurt_by, None);
}

#[test]
fn in_the_dark_all_that_could_hit_a_ship_within_a_second_is_lit_and_a_lurker_moves_only_unlit() {
    let mut game = quiet(
        "wave = 9\nupgrades = ['shield']\nships = [{ position = [300, 384] }]\nenemies = [{ kind = 'lurker', position = [900, 200] }]",
    );
    let (rules, mut random) = (VOYAGE.rules(), Random::new(1));
    let (mut has_moved, mut was_dark) = (false, false);
    while game.tick() < ticks(4) {
        let before = game.world().clone();
        game.step();
        let (velocity, ship) = (random.direction() * random.between(0.0, 340.0), before.players[0].ship.position);
        let threat = before.field.wrap(ship - velocity * random.unit() + direction(random.between(0.0, 360.0)) * 20.0);
        assert_eq!(before.light(&rules, threat, velocity), 1.0);
        let light = before.light(&rules, before.voyage.enemies[0].position, Vec2::ZERO);
        let is_moving = game.world().voyage.enemies[0].velocity != Vec2::ZERO;
        assert!(!is_moving || light <= 0.3);
        (has_moved, was_dark) = (has_moved || is_moving, was_dark || light == 0.0);
    }
    assert!(has_moved && was_dark);
}

#[test]
fn each_boss_has_phases_and_gives_a_ship() {
    for stage in [4, 8, 12, 16] {
        let mut game =
            voyage(&format!("wave = {stage}\nlives = 50\nautopilot = true\nupgrades = ['lance', 'twin', 'keen_edge']"));
        let (mut phases, mut ships) = (1, 0);
        while game.world().voyage.leg == Leg::Fighting {
            game.step();
            phases += game.game.events().iter().filter(|event| matches!(event, Event::PhaseChanged { .. })).count();
            ships += game.game.events().iter().filter(|event| matches!(event, Event::ExtraShip { .. })).count();
        }
        assert!(phases >= 3 && ships == 1, "stage {stage}: {phases} phases and {ships} ships");
        assert!(game.world().shots.iter().all(|shot| shot.owner != Owner::Enemy));
    }
}

#[test]
fn cards_wait_for_a_fresh_press_from_each_player() {
    let mut game = voyage("players = 2\nlives = 99\nautopilot = true");
    game.until(World::is_choosing);
    assert_eq!(game.world().targets(&game.game.rules), 0);
    let (game, [fire, right]) =
        (&mut game.game, [Button::Fire, Button::Right].map(|it| Command::default().with(it, true)));
    let offers = game.world.voyage.builds.map(|build| build.offers);
    assert!(offers.iter().all(|offers| offers.len() == 3 && offers.iter().all(|card| matches!(card, Card::Weapon(_)))));

    // Mashed through the pause, and then held.
    (0..200).for_each(|tick| _ = game.step([if tick < 80 && tick % 2 == 0 { Command::default() } else { fire }; 2]));
    assert_eq!(game.world.voyage.builds.map(|build| build.weapon), [None, None]);
    [right, fire]
        .into_iter()
        .chain([Command::default(); 200])
        .for_each(|first| _ = game.step([first, Command::default()]));
    assert!(game.world.voyage.builds[0].cards().eq([offers[0][2]]) && game.world.is_choosing());
    (0..120).for_each(|_| _ = game.step([Command::default(), fire]));
    assert!(game.world.voyage.builds[1].cards().eq([offers[1][1]]) && game.world.board.wave == 2);
}

#[test]
fn the_stage_stands_still_once_the_game_is_over_and_without_spawns() {
    let mut game = voyage("wave = 3\nlives = 1");
    game.until(|world| world.game_over);
    assert!(game.at(120.0).board.wave == 3 && !game.world().voyage.won);
    assert!(quiet("").at(120.0).voyage.leg == Leg::Fighting);
}

#[test]
fn seeds_pick_different_stages_and_a_harder_tier_brings_more() {
    let stages: BTreeSet<_> = (1..10).map(|seed| voyage(&format!("seed = {seed}")).world().voyage.stage).collect();
    assert_eq!(stages.len(), 2);
    let arrivals = |rules: &str| {
        let rules = Rules::parse("tier.toml", &format!("base = 'voyage'\n{rules}")).unwrap();
        let mut world = World::new_game(&rules, rules.field_for(1.0), 1, 1);
        world.players[0].lives = 99;
        let mut game = Game::new(rules, world);
        (0..ticks(40)).for_each(|_| _ = game.step(Default::default()));
        game.world.voyage.enemies.len()
    };
    assert!(2 * arrivals("voyage.tier = 6") >= 3 * arrivals(""));
}
