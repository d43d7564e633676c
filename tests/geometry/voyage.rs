//! A snapshot of every shape that Voyage has. Its rule file is the list, so a new row gets a picture by itself.

use halation::{
    draw::Comfort,
    picture::{Kind, Picture},
    rules::VOYAGE,
    sim::{Card, Event, World, seconds},
    source::Playback,
};

use crate::{check, common::scenario};

fn voyage(text: &str) -> Playback {
    scenario(&format!("rules = 'voyage'\n{text}"))
}

/// With only the kinds that are its subject, so that a change to one shape changes one snapshot.
fn picture(game: &mut Playback, time: f64, kinds: &[Kind]) -> Picture {
    let mut picture = Picture::labelled();
    game.draw(time, Comfort::default(), &mut picture);
    picture.retain(|kind| kinds.contains(&kind));
    picture
}

fn play_until(game: &mut Playback, is_so: impl Fn(&World, &[Event]) -> bool) -> f64 {
    while !is_so(&game.game.world, game.game.events()) {
        assert!(game.tick() < 120 * 300, "it did not happen");
        game.step();
    }
    seconds(game.tick())
}

#[test]
fn enemies() {
    let rules = VOYAGE.rules();
    check(rules.enemies.iter().filter(|(_, row)| row.habit != halation::rules::Habit::Ride).map(|(kind, _)| {
        let name = rules.enemies.name(kind);
        let mut game = voyage(&format!(
            "spawns = false\nships = [{{ position = [100, 100] }}]\nenemies = [{{ kind = '{name}', position = [700, 400] }}]"
        ));
        (format!("voyage-enemy-{name}"), picture(&mut game, 0.5, &[Kind::Enemy, Kind::Rock]))
    }));
}

#[test]
fn weapons() {
    let rules = VOYAGE.rules();
    check(rules.weapons.names().map(|name| (name, format!("'{name}'"))).chain([("first", String::new())]).map(
        |(name, list)| {
            let mut game = voyage(&format!(
                "spawns = false\nupgrades = [{list}]\nships = [{{ position = [200, 384], heading = 0 }}]\n\
             press = [{{ button = 'fire', hold = 1 }}]"
            ));
            (format!("voyage-weapon-{name}"), picture(&mut game, 0.7, &[Kind::Ship, Kind::Shot]))
        },
    ));
}

/// Six cards to a picture, and a ship that carries each six.
#[test]
fn cards_and_fittings() {
    let rules = VOYAGE.rules();
    let weapons = rules.weapons.iter().map(|(row, _)| Card::Weapon(row));
    let cards: Vec<_> = rules.upgrades.iter().map(|(row, _)| Card::Upgrade(row)).chain(weapons).collect();
    let mut pictures = Vec::new();
    for (number, six) in (1..).zip(cards.chunks(6)) {
        let mut game = voyage("players = 2");
        let course = &mut game.game.world.voyage;
        (course.leg, course.since) = (halation::sim::Leg::Choosing, 120);
        course.builds.iter_mut().zip(six.chunks(3)).for_each(|(build, three)| build.offers.extend_from_slice(three));
        pictures.push((format!("voyage-cards-{number}"), picture(&mut game, 0.0, &[Kind::Other, Kind::Text])));

        let mut game = voyage("spawns = false");
        six.iter().for_each(|&card| game.game.world.voyage.builds[0].take(card));
        pictures.push((format!("voyage-ship-{number}"), picture(&mut game, 0.0, &[Kind::Ship])));
    }
    check(pictures);
}

#[test]
fn backdrops() {
    check([(1, "belt"), (5, "star"), (9, "dark"), (13, "signal")].map(|(stage, name)| {
        let mut game = voyage(&format!("wave = {stage}\nspawns = false"));
        (format!("voyage-{name}"), picture(&mut game, 0.25, &[Kind::Backdrop, Kind::Enemy]))
    }));
}

#[test]
fn rocks_cuts_and_warnings() {
    const ALL: [Kind; 7] = [Kind::Other, Kind::Text, Kind::Ship, Kind::Rock, Kind::Enemy, Kind::Shot, Kind::Spark];
    let mut cut = voyage(
        "spawns = false\nships = [{ position = [500, 384], heading = 0 }]\npress = [{ button = 'fire' }]\n\
         rocks = [{ position = [800, 384], points = [[-60, -40], [60, -40], [60, 40], [-60, 40]] },\n\
                  { position = [300, 200], holds = 'ore' }, { position = [300, 600], holds = 'charge' }]",
    );
    let mut sniper = voyage("spawns = false\nenemies = [{ kind = 'sniper', position = [300, 200] }]");
    let fired = play_until(&mut sniper, |world, _| !world.shots.is_empty());
    let mut ending = voyage("wave = 16\nspawns = false");
    let course = &mut ending.game.world.voyage;
    (course.won, course.leg, course.since) = (true, halation::sim::Leg::Choosing, 400);
    check([
        ("voyage-cut", picture(&mut cut, 0.45, &ALL)),
        ("voyage-sight", picture(&mut sniper, fired - 0.3, &[Kind::Enemy])),
        ("voyage-hostile-shot", picture(&mut sniper, fired + 0.1, &[Kind::Enemy])),
        ("voyage-boss-arriving", picture(&mut voyage("wave = 4"), 1.5, &ALL)),
        ("voyage-ending", picture(&mut ending, 0.0, &[Kind::Text, Kind::Ship])),
    ]);
}
