//! Swarm: flocks that stream, part and hunt; waves, ore and bombs.

use glam::Vec2;
use halation::{
    sim::{Button, Dart, Event, Mood, World, ticks},
    source::Playback,
};
use tempfile::TempDir;

use crate::{
    Play,
    common::{scenario, visit::Visit},
    hands::HANDS,
};

fn swarm(text: &str) -> Playback {
    scenario(&format!("rules = 'swarm'\n{text}"))
}

fn darts_within(world: &World, place: Vec2, radius: f32) -> impl Iterator<Item = &Dart> {
    world.swarm.darts.iter().filter(move |dart| world.field.distance(place, dart.position) < radius)
}

#[test]
fn thousands_of_darts_fly_the_way_that_their_neighbours_do() {
    let mut game = swarm("changes.flocks.hunt_interval = 120");
    let world = game.at(3.5);
    let agreement = |dart: &Dart| {
        let own_flock = darts_within(world, dart.position, 60.0).filter(|other| other.flock == dart.flock);
        own_flock.map(|other| other.velocity).sum::<Vec2>().normalize().dot(dart.velocity.normalize())
    };
    let darts = &world.swarm.darts;
    assert!(darts.len() >= 2000 && darts.iter().map(agreement).sum::<f32>() > 0.95 * darts.len() as f32);
}

#[test]
fn darts_part_round_shots() {
    let kills = |shyness: u32| {
        let mut game = swarm(&format!(
            "lives = 99\npress = [{{ button = 'fire', hold = 15 }}]\nchanges.flocks.shyness = {shyness}"
        ));
        game.times_of(15.0, |event| matches!(event, Event::ShotHit { .. })).len()
    };
    assert!(kills(0) > 100 && 10 * kills(1500) < 9 * kills(0), "{} and {}", kills(0), kills(1500));
}

#[test]
fn a_hunt_is_warned_of_and_takes_a_ship_that_stays() {
    let mut game = swarm("");
    let warned = game.until(|world| world.swarm.flocks.iter().any(|flock| flock.mood == Mood::Warning));
    let hunting = game.until(|world| world.swarm.flocks.iter().any(|flock| flock.mood == Mood::Hunting));
    let lost = game.until(|world| world.players[0].lives < 3);
    assert!(hunting - warned > 0.9 && lost > hunting && lost < 20.0, "{warned} {hunting} {lost}");
}

#[test]
fn a_bomb_clears_its_radius_with_any_one_device() {
    for hand in HANDS {
        let home = TempDir::new().unwrap();
        let mut visit = Visit::new(home.path());
        hand.select_mode(&mut visit, "SWARM");
        hand.choose(&mut visit, "PLAY");
        let near = |world: &World| darts_within(world, world.players[0].ship.position, 450.0).count();
        visit.wait_until(|app| near(app.game_world().unwrap()) > 60);
        hand.tap(&mut visit, Button::Hyperspace);
        visit.wait(0.55);
        let world = visit.world();
        assert!(near(world) == 0 && world.swarm.bombs[0] == 2 && world.players[0].score >= 600, "{hand:?}");
    }
}

#[test]
fn the_pilot_clears_waves_and_holding_two_keys_scores_under_a_quarter_of_it() {
    let total = |text: &str| {
        let ends = (1..=3).map(|seed| {
            let mut game = swarm(&format!("seed = {seed}\n{text}"));
            while !game.world().game_over && game.tick() < ticks(150) {
                game.step();
            }
            (game.world().players[0].score, game.world().board.wave)
        });
        ends.fold((0, 0), |sum, end| (sum.0 + end.0, sum.1 + end.1))
    };
    let (pilot, waves) = total("autopilot = true");
    assert!(waves >= 6, "{waves}");
    for held in ["right", "thrust"] {
        let (idle, _) =
            total(&format!("press = [{{ button = 'fire', hold = 150 }}, {{ button = '{held}', hold = 150 }}]"));
        assert!(4 * idle < pilot, "holding {held} scores {idle}, against {pilot}");
    }
}

#[test]
fn a_wave_ends_with_its_stragglers_and_gives_bombs() {
    let mut game = swarm("");
    game.at(2.0);
    game.game.world.swarm.darts.truncate(150);
    let next = game.until(|world| world.board.wave == 2);
    assert!(next < 5.0 && game.world().swarm.bombs[0] == 5 && game.world().swarm.darts.len() == 2400);
}
