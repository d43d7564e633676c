//! How the simulation and the drawing scale: cargo bench --bench simulation

use std::{hint::black_box, time::Instant};

use glam::Vec2;
use halation::{
    picture::Picture,
    rules::{ARCADE, BuiltIn, RockSize, SWARM, SWARM_CLASSIC, VOYAGE},
    sim::{Owner, Random, Shot, World, seconds, ticks},
    source::{Game, Playback, Scenario},
};

/// The least of several tries, in microseconds: noise only ever adds.
fn least_us<T>(prepare: impl Fn() -> T, repeats: u32, mut work: impl FnMut(&mut T)) -> f64 {
    let tries = (0..9).map(|_| {
        let mut state = prepare();
        work(&mut state);
        let start = Instant::now();
        (0..repeats).for_each(|_| work(black_box(&mut state)));
        start.elapsed().as_secs_f64() * 1e6 / f64::from(repeats)
    });
    tries.fold(f64::INFINITY, f64::min)
}

/// The classic Swarm's rocks at its density, with a shot for every twenty.
fn crowd(rocks: u32, all_pairs: bool) -> Game {
    let mut rules = SWARM_CLASSIC.rules();
    rules.rocks.slots = rocks;
    let size = Vec2::new(4096.0, 2304.0) * (rocks as f32 / 2400.0).sqrt();
    let (mut world, mut random) = (World::empty(&rules, size, 1, 1), Random::new(1));
    world.spawns = false;
    for index in 0..rocks {
        let rock = world.make_rock(&rules, RockSize::Small, random.point_in(size), random.direction() * 50.0);
        world.board.rocks.push(rock);
        if index % 20 == 0 {
            let (position, velocity) = (random.point_in(size), random.direction() * 1100.0);
            world.shots.push(Shot::new(Owner::Player(0), position, velocity, 1000));
        }
    }
    let mut game = Game::new(rules, world);
    if all_pairs {
        game.workspace.test_all_pairs();
    }
    game
}

/// A wave of so many darts, on a field that gives them the room that they usually have, under the autopilot's fire.
fn flocks(darts: u32) -> Game {
    let mut rules = SWARM.rules();
    let scale = (darts as f32 / 2000.0).sqrt();
    (rules.field.width, rules.field.height, rules.flocks.first) = (2560.0 * scale, 1440.0 * scale, darts);
    let mut playback = Playback::from(Scenario::demonstration(rules, 1.0, 1, u32::MAX));
    playback.seek(ticks(3));
    playback.game
}

fn tick_us(prepare: impl Fn() -> Game, repeats: u32) -> f64 {
    least_us(prepare, repeats, |game| _ = game.world.step(&game.rules, Default::default(), &mut game.workspace))
}

fn demonstration(mode: BuiltIn, time: u32) -> Playback {
    let mut playback = Playback::from(Scenario::demonstration(mode.rules(), 16.0 / 9.0, 1, u32::MAX));
    playback.seek(ticks(time));
    playback
}

/// The slowest frame of any stage, for two ships that carry what makes most shots: its stage, time, microseconds and
/// segments. Each frame is played five times, and the least of those counts.
fn busiest_voyage_frame() -> (u32, f64, f64, usize) {
    let (mut picture, mut busiest) = (Picture::default(), (0, 0.0, 0.0, 0));
    for stage in 1..=VOYAGE.rules().last_stage() {
        let text = include_str!("busy-voyage.toml").replace("wave = 8", &format!("wave = {stage}"));
        let mut frames = vec![(f64::INFINITY, 0); 60 * 55];
        for _ in 0..5 {
            let mut playback = Playback::from(Scenario::parse("busy", &text, |_| Ok(VOYAGE.rules())).unwrap());
            for (index, frame) in frames.iter_mut().enumerate() {
                let start = Instant::now();
                playback.draw(index as f64 / 60.0, Default::default(), &mut picture);
                *frame = (frame.0.min(start.elapsed().as_secs_f64() * 1e6), picture.segments.len());
            }
        }
        for (index, (us, segments)) in frames.into_iter().enumerate().skip(1) {
            busiest = if us > busiest.2 { (stage, index as f64 / 60.0, us, segments) } else { busiest };
        }
    }
    busiest
}

fn main() {
    let mut picture = Picture::default();
    println!("| Rocks | Shots | Tick, us | Drawing, us |\n|---|---|---|---|");
    for rocks in [1_000, 10_000, 100_000] {
        let tick = tick_us(|| crowd(rocks, false), 10);
        let drawing = least_us(|| crowd(rocks, false), 10, |game| game.draw(0.004, Default::default(), &mut picture));
        println!("| {rocks} | {} | {tick:.0} | {drawing:.0} |", rocks / 20);
    }

    println!("\n| Darts | Tick, us | Drawing, us |\n|---|---|---|");
    for darts in [500, 5_000, 50_000] {
        let drawing = least_us(|| flocks(darts), 10, |game| game.draw(0.004, Default::default(), &mut picture));
        println!("| {darts} | {:.0} | {drawing:.0} |", tick_us(|| flocks(darts), 10));
    }

    let [grid, pairs] = [false, true].map(|all_pairs| tick_us(|| crowd(10_000, all_pairs), 10));
    println!(
        "\n10,000 rocks and 500 shots: {grid:.0} us a tick, against {pairs:.0} with all pairs ({:.0} times).",
        pairs / grid
    );

    let [grid, pairs] = [false, true].map(|all_pairs| {
        let busy = || {
            let mut game = demonstration(ARCADE, 70).game;
            game.world.shots.iter_mut().for_each(|shot| shot.life = 1000);
            if all_pairs {
                game.workspace.test_all_pairs();
            }
            game
        };
        tick_us(busy, 40)
    });
    println!("A busy Arcade tick: {grid:.2} us, against {pairs:.2} with all pairs.");

    let frame = least_us(
        || demonstration(SWARM, 6),
        120,
        |playback| playback.draw(seconds(playback.tick() + 2), Default::default(), &mut picture),
    );
    println!(
        "A frame of Swarm (two ticks with the autopilot, and {} segments): {frame:.0} us.",
        picture.segments.len()
    );

    let (stage, time, frame, segments) = busiest_voyage_frame();
    println!(
        "Voyage's slowest frame (two ticks with two pilots, and {segments} segments, {time:.2} s into stage {stage}): \
         {frame:.0} us."
    );
}
