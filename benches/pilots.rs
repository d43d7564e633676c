//! How Voyage goes for pilots with a person's limits: cargo bench --bench pilots -- [SEEDS] [RULES.toml]

use std::{collections::BTreeMap, path::Path, thread};

use halation::{
    disk::find_mode,
    pilot::{Autopilot, Skill},
    rules::Rules,
    sim::{Button, Command, Event, Leg, Workspace, World, seconds, ticks},
};

/// Seconds. A run that lasts longer has stuck.
const LONGEST_RUN: u32 = 3600;

#[derive(Default)]
struct Run {
    ticks: u32,
    stage: u32,
    won: bool,
    score: u64,
    weapon: Option<String>,
    /// The stage of each.
    deaths: Vec<u32>,
    /// Ticks of ordinary stages, and those of them with three targets or fewer.
    fighting: u32,
    thin: u32,
    /// The most ticks without a new enemy, sector or card.
    longest_lull: u32,
    /// The ticks that each boss took.
    bosses: BTreeMap<u32, u32>,
}

/// With no skill the ship sits still, spins and fires.
fn fly(rules: &Rules, skill: Option<Skill>, seed: u64) -> Run {
    let mut world = World::new_game(rules, rules.field_for(16.0 / 9.0), 1, seed);
    let (mut pilot, mut workspace) = (Autopilot::new(skill.unwrap_or(Skill::Novice), seed), Workspace::default());
    let (mut run, mut last_news) = (Run::default(), 0);
    while !world.game_over && world.tick < ticks(LONGEST_RUN) {
        let command = match skill.is_some() || world.is_choosing() {
            true => pilot.fly(&world, rules, 0),
            false => Command::default().with(Button::Right, true).with(Button::Fire, true),
        };
        for event in world.step(rules, [command; 2], &mut workspace) {
            match event {
                Event::ShipDestroyed { .. } => run.deaths.push(world.board.wave),
                Event::EnemyArrived { is_new: true, .. } | Event::CardTaken { .. } | Event::PhaseChanged { .. } => {
                    last_news = world.tick;
                }
                _ => {}
            }
        }
        run.longest_lull = run.longest_lull.max(world.tick - last_news);
        if world.voyage.leg == Leg::Fighting && rules.has_boss(&rules.stages[world.voyage.stage]) {
            *run.bosses.entry(world.board.wave).or_default() += 1;
        } else if world.voyage.leg == Leg::Fighting {
            run.fighting += 1;
            run.thin += u32::from(world.targets(rules) <= 3);
        }
    }
    assert!(world.game_over, "seed {seed} stuck on stage {}", world.board.wave);
    let weapon = world.voyage.builds[0].weapon.map(|row| rules.weapons.name(row).into());
    Run {
        ticks: world.tick,
        stage: world.board.wave,
        won: world.voyage.won,
        score: world.players[0].score,
        weapon,
        ..run
    }
}

fn fly_all(rules: &Rules, skill: Option<Skill>, seeds: u64) -> Vec<Run> {
    thread::scope(|scope| {
        let half = |first: u64| {
            scope.spawn(move || Vec::from_iter((first..=seeds).step_by(2).map(|seed| fly(rules, skill, seed))))
        };
        [half(1), half(2)].into_iter().flat_map(|half| half.join().unwrap()).collect()
    })
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

fn percent<T>(all: &[T], is_so: impl Fn(&T) -> bool) -> f64 {
    100.0 * all.iter().filter(|one| is_so(one)).count() as f64 / all.len().max(1) as f64
}

fn print_row(name: &str, runs: &[Run]) {
    let ends = [1..=4, 5..=8, 9..=12, 13..=16]
        .map(|stages| format!("{:.0}", percent(runs, |run| !run.won && stages.contains(&run.stage))));
    let total = |ticks: fn(&Run) -> u32| runs.iter().map(|run| f64::from(ticks(run))).sum::<f64>();
    println!(
        "| {name} | {:.0} | {} | {:.0} | {:.1} | {:.0} | {:.1} | {:.0} |",
        percent(runs, |run| run.stage >= 4),
        ends.join(" / "),
        percent(runs, |run| run.won),
        median(runs.iter().filter(|run| run.won).map(|run| seconds(run.ticks) / 60.0)),
        median(runs.iter().map(|run| run.score as f64)),
        100.0 * total(|run| run.thin) / total(|run| run.fighting),
        median(runs.iter().map(|run| seconds(run.longest_lull))),
    );
}

fn print_details(name: &str, rules: &Rules, runs: &[Run]) {
    let deaths: Vec<_> = runs.iter().flat_map(|run| run.deaths.iter().copied()).collect();
    let shares = (1..=rules.last_stage()).map(|stage| format!("{:.0}", percent(&deaths, |&own| own == stage)));
    println!("\n{name}\n  % of deaths, by stage: {}", shares.collect::<Vec<_>>().join(" "));
    let bosses = (1..=rules.last_stage()).filter_map(|stage| {
        let beaten = runs.iter().filter(|run| run.won || run.stage > stage);
        let time = median(beaten.filter_map(|run| run.bosses.get(&stage)).map(|&ticks| seconds(ticks)));
        (time > 0.0).then(|| format!("{time:.0}"))
    });
    println!("  Median seconds to beat each boss: {}", bosses.collect::<Vec<_>>().join(" "));
    for weapon in rules.weapons.names() {
        let own: Vec<_> = runs.iter().filter(|run| run.weapon.as_deref() == Some(weapon)).collect();
        let stage = own.iter().map(|run| f64::from(run.stage)).sum::<f64>() / own.len().max(1) as f64;
        println!(
            "  {weapon}: {} runs, {:.0} % won, mean last stage {stage:.1}",
            own.len(),
            percent(&own, |run| run.won)
        );
    }
}

fn main() {
    let seeds = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(100);
    let file = std::env::args().find(|argument| argument.ends_with(".toml"));
    let rules = find_mode(Path::new(file.as_deref().unwrap_or("voyage"))).unwrap().rules;
    let pilots = [
        ("novice", Some(Skill::Novice)),
        ("average", Some(Skill::Average)),
        ("expert", Some(Skill::Expert)),
        ("spinning", None),
    ];
    let results = pilots.map(|(name, skill)| (name, fly_all(&rules, skill, seeds)));

    println!(
        "| Pilot | Reach the first boss, % | End in sector 1 / 2 / 3 / 4, % | Win, % | Minutes to win | Score \
         | Three targets or fewer, % of the time | Longest wait for something new, s |\n|---|---|---|---|---|---|---|---|"
    );
    results.iter().for_each(|(name, runs)| print_row(name, runs));
    results[..3].iter().for_each(|(name, runs)| print_details(name, &rules, runs));
}
