//! How hard each mode's waves are: cargo bench --bench difficulty [SEEDS]
//!
//! The autopilot hardly ever dies, so it also flies hampered: 0.1 s late, and without hyperspace.

use std::collections::VecDeque;

use halation::{
    pilot::{Autopilot, Skill},
    rules::{BUILT_IN, Rules},
    sim::{Button, Event, Presence, Workspace, World, seconds, ticks},
};

const WAVES: [u32; 5] = [1, 3, 6, 10, 15];
/// Seconds, inside Sprint's clock.
const LONGEST_WAVE: u32 = 170;

#[derive(Default)]
struct Tally {
    ticks: u32,
    longest: u32,
    deaths: u32,
    early_deaths: u32,
}

fn fly_wave(rules: &Rules, wave: u32, seed: u64, is_hampered: bool, tally: &mut Tally) {
    let mut world = World::empty(rules, rules.field_for(16.0 / 9.0), 1, seed);
    // About what a player would have by then.
    (world.players[0].lives, world.players[0].score, world.board.saucers_sent) =
        (99, 4000 * u64::from(wave - 1), 2 * (wave - 1));
    world.start_wave(rules, wave);

    let mut on_the_way = VecDeque::from(vec![Default::default(); if is_hampered { ticks(0.1) as usize } else { 0 }]);
    let (mut autopilot, mut spawned) = (Autopilot::new(Skill::Unhampered, seed), 0);
    let mut workspace = Workspace::default();
    while world.board.wave == wave && world.tick < ticks(LONGEST_WAVE) {
        let mut command = autopilot.fly(&world, rules, 0);
        if is_hampered {
            command = command
                .with(Button::Hyperspace, false)
                .with(Button::Fire, command.holds(Button::Fire) || rules.gun.repeat > 0.0);
        }
        on_the_way.push_back(command);
        if matches!(world.players[0].presence, Presence::Entering { .. }) {
            spawned = world.tick;
        }
        let events = world.step(rules, [on_the_way.pop_front().unwrap_or_default(); 2], &mut workspace);
        if events.iter().any(|event| matches!(event, Event::ShipDestroyed { .. })) {
            tally.deaths += 1;
            tally.early_deaths += u32::from(world.tick - spawned < ticks(1));
        }
    }
    tally.ticks += world.tick;
    tally.longest = tally.longest.max(world.tick);
}

fn main() {
    let seeds = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(100);
    println!(
        "| Mode | Wave 1 | 3 | 6 | 10 | 15 | Longest wave, s | Deaths within 1 s of a spawn |\n|---|---|---|---|---|---|---|---|"
    );
    for built_in in BUILT_IN.iter().filter(|built_in| !built_in.rules().has_stages()) {
        let (rules, mut plain) = (built_in.rules(), Tally::default());
        let rates = WAVES.map(|wave| {
            let mut hampered = Tally::default();
            for seed in 0..seeds {
                fly_wave(&rules, wave, seed, true, &mut hampered);
                fly_wave(&rules, wave, seed, false, &mut plain);
            }
            format!("{:.2}", f64::from(hampered.deaths) / seconds(hampered.ticks) * 60.0)
        });
        println!(
            "| `{}` | {} | {:.0} | {} |",
            built_in.name,
            rates.join(" | "),
            seconds(plain.longest),
            plain.early_deaths
        );
    }
}
