//! Plays the built-in challenges, as a guide to their medals: cargo bench --bench golds -- [record] [NAME...]
//!
//! It prints what each pilot achieves, and the best that a search finds. With `record` it also writes that best attempt to
//! `tests/game/golds`, where a test plays it.

use std::{fs, path::Path};

use halation::{
    pilot::{Autopilot, Skill},
    sim::{Button, Command, GoalKind, Random, TICK, Workspace, World, heading_of},
    source::{BUILT_IN_CHALLENGES, Challenge},
};

const PILOT_SEEDS: u64 = 15;
/// The search through flights keeps this many, and tries each way on for this many ticks.
const BEAM_WIDTH: usize = 120;
const STRIDE: usize = 12;
const MUTATIONS: u32 = 1200;

#[derive(Clone)]
struct Attempt {
    world: World,
    commands: Vec<Command>,
}

struct Search<'a> {
    challenge: &'a Challenge,
    workspace: Workspace,
    random: Random,
}

/// Face a rock, or a little beside it; fly for a while and coast for a while; then shoot, or use the fourth button.
#[derive(Clone, Copy)]
struct Move {
    rock: f32,
    beside: f32,
    burn: f32,
    coast: f32,
}

impl Attempt {
    /// An attempt with no result is the better for being nearer to one.
    fn worth(&self) -> f64 {
        let (world, goal) = (&self.world, self.world.goal.as_ref().unwrap());
        let ship = world.players[0].ship;
        let to_gate = goal.next_gate().map_or(0.0, |gate| {
            let offset = world.field.offset(ship.position, gate.position);
            (offset - ship.velocity * (offset.length() / 500.0).min(0.7)).length()
        });
        let nearness = 900.0 * goal.gates_passed as f32 - to_gate - world.voyage.rocks.len() as f32;
        1e3 * goal.merit() as f64 + f64::from(nearness)
    }
}

impl Search<'_> {
    fn start(&self) -> Attempt {
        Attempt { world: self.challenge.start().clone(), commands: Vec::new() }
    }

    fn hold(&mut self, attempt: &mut Attempt, command: Command, ticks: usize) {
        for _ in 0..ticks {
            if !attempt.world.game_over {
                attempt.world.step(self.challenge.rules(), [command; 2], &mut self.workspace);
                attempt.commands.push(command);
            }
        }
    }

    fn by_pilot(&mut self, skill: Skill, seed: u64) -> Attempt {
        let (mut attempt, mut pilot) = (self.start(), Autopilot::new(skill, seed));
        while !attempt.world.game_over {
            let command = pilot.fly(&attempt.world, self.challenge.rules(), 0);
            self.hold(&mut attempt, command, 1);
        }
        attempt
    }

    /// For a challenge that is all flying.
    fn by_beam(&mut self) -> Attempt {
        let button = |button| Command::default().with(button, true).0;
        let turns = [0, button(Button::Left), button(Button::Right)];
        let ways = turns
            .into_iter()
            .flat_map(|turn| [turn, turn | button(Button::Thrust)])
            .chain([button(Button::Hyperspace)]);
        let (mut beam, mut best) = (vec![self.start()], self.start());
        while !beam.is_empty() && best.world.goal.as_ref().is_some_and(|it| !it.kind.is_race() || it.result.is_none()) {
            let mut next = Vec::new();
            for (mut attempt, way) in beam.iter().flat_map(|it| ways.clone().map(move |way| (it.clone(), way))) {
                self.hold(&mut attempt, Command(way), STRIDE);
                match attempt.world.game_over {
                    true if attempt.worth() > best.worth() => best = attempt,
                    true => {}
                    // The noise keeps the beam from narrowing to one flight.
                    false => next.push((attempt.worth() + f64::from(self.random.between(0.0, 90.0)), attempt)),
                }
            }
            next.sort_by(|a, b| b.0.total_cmp(&a.0));
            beam = next.into_iter().take(BEAM_WIDTH).map(|(_, attempt)| attempt).collect();
        }
        best
    }

    /// For a challenge of a few shots or dashes.
    fn by_mutation(&mut self) -> Attempt {
        let goal = self.challenge.goal();
        let count = if self.challenge.rules().has_flocks() { 4 } else { goal.shots.filter(|&it| it > 0).unwrap_or(16) };
        let mut moves: Vec<_> = (0..count).map(|_| self.random_move()).collect();
        let mut best = self.play(&moves);
        for _ in 0..if self.challenge.rules().has_flocks() { 60 } else { MUTATIONS } {
            let mut changed = moves.clone();
            for _ in 0..=self.random.below(2) {
                changed[self.random.below(count) as usize] = self.random_move();
            }
            let attempt = self.play(&changed);
            if attempt.worth() >= best.worth() {
                (best, moves) = (attempt, changed);
            }
        }
        best
    }

    fn random_move(&mut self) -> Move {
        let mut some = |most: f32| self.random.between(-most, most).max(0.0);
        let (burn, coast) = (some(0.8), some(1.5));
        Move { rock: self.random.unit(), beside: self.random.between(-2.0, 2.0).powi(3), burn, coast }
    }

    fn play(&mut self, moves: &[Move]) -> Attempt {
        let (mut attempt, rules) = (self.start(), self.challenge.rules());
        let press = |button| Command::default().with(button, true);
        let has_gun = self.challenge.goal().shots != Some(0);
        for (index, step) in moves.iter().enumerate() {
            self.hold(&mut attempt, press(Button::Thrust), (step.burn / TICK) as usize);
            self.hold(&mut attempt, Command::default(), 1 + (step.coast / TICK) as usize);
            let (world, ship) = (&attempt.world, attempt.world.players[0].ship);
            let rock = world.voyage.rocks.get((step.rock * world.voyage.rocks.len() as f32) as usize);
            let heading =
                rock.map_or(360.0 * step.rock, |rock| heading_of(world.field.offset(ship.position, rock.position)));
            let turn = (heading + step.beside - ship.heading + 180.0).rem_euclid(360.0) - 180.0;
            let ticks = (turn.abs() / rules.ship.turn_rate / TICK).round() as usize;
            self.hold(&mut attempt, press(if turn < 0.0 { Button::Left } else { Button::Right }), ticks);
            if !rules.has_flocks() || index + 1 == moves.len() {
                self.hold(&mut attempt, press(if has_gun { Button::Fire } else { Button::Hyperspace }), 1);
            }
        }
        // A race that is not won by now never will be.
        let rest = if self.challenge.goal().kind.is_race() { 240 } else { self.challenge.goal().limit as usize };
        self.hold(&mut attempt, Command::default(), rest);
        attempt
    }
}

fn shown(attempt: &Attempt) -> String {
    let goal = attempt.world.goal.as_ref().unwrap();
    goal.result.map_or("-".into(), |result| goal.kind.show(result).to_string())
}

/// Each word is the buttons that are held, as a number, and for how many ticks.
fn record(name: &str, attempt: &Attempt) {
    let words: Vec<_> =
        attempt.commands.chunk_by(|a, b| a == b).map(|run| format!("{}x{}", run[0].0, run.len())).collect();
    let lines = words.chunks(20).map(|line| line.join(" ") + "\n");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/game/golds");
    fs::write(folder.join(format!("{name}.txt")), lines.collect::<String>()).unwrap();
}

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let named: Vec<_> = arguments.iter().filter_map(|name| Challenge::position(name).ok()).collect();
    println!(
        "| Challenge | `novice` | `average` | `expert` | Best found | Bronze / silver / gold |\n|---|---|---|---|---|---|"
    );
    for index in (0..BUILT_IN_CHALLENGES.len()).filter(|index| named.is_empty() || named.contains(index)) {
        let (name, challenge) = (BUILT_IN_CHALLENGES[index].0, Challenge::built_in(index));
        let (goal, mut search) =
            (challenge.goal(), Search { challenge, workspace: Workspace::default(), random: Random::new(1) });
        let flown = [Skill::Novice, Skill::Average, Skill::Expert, Skill::Unhampered].map(|skill| {
            let mut attempts: Vec<_> = (0..PILOT_SEEDS).map(|seed| search.by_pilot(skill, seed)).collect();
            attempts.sort_by(|a, b| a.worth().total_cmp(&b.worth()));
            attempts
        });
        let found = goal.shots.map(|_| match goal.kind {
            GoalKind::Gates | GoalKind::Survive => search.by_beam(),
            _ => search.by_mutation(),
        });
        let best = flown.iter().flatten().chain(&found).max_by(|a, b| a.worth().total_cmp(&b.worth())).unwrap();
        let medians: Vec<_> = flown[..3].iter().map(|attempts| shown(&attempts[attempts.len() / 2])).collect();
        println!(
            "| {name} | {} | {} | {} |",
            medians.join(" | "),
            shown(best),
            goal.marks.map(|it| it.to_string()).join(" / ")
        );
        if arguments.iter().any(|argument| argument == "record") {
            record(name, best);
        }
    }
}
