//! Long seeded runs. `SOAK=100` in the environment makes them a hundred times longer.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::Duration,
};

use glam::Vec2;
use halation::{
    app::Score,
    disk::{Launch, Purpose, ScoresFile, StyleFlags, find_challenge},
    input::{Input, Phase},
    rules::Mode,
    sim::{Event, Presence, Random, ticks},
};
use tempfile::TempDir;

use crate::{
    Play,
    common::{
        cli::Folder,
        scenario,
        visit::{Visit, folders, launch, read_scores, table},
        write_sound,
    },
};

pub fn scale() -> u64 {
    std::env::var("SOAK").map_or(1, |scale| scale.parse().unwrap())
}

#[test]
fn autopilot_games_are_fair_and_never_stuck() {
    for (rules, games) in [("arcade", 10), ("modern", 10), ("sprint", 10), ("swarm", 1), ("swarm-classic", 1)] {
        for seed in 0..games * scale() {
            let (players, wave) = (1 + seed % 2, 1 + seed % 5 * 4);
            let mut game = scenario(&format!(
                "rules = '{rules}'\nautopilot = true\nseed = {seed}\nplayers = {players}\nwave = {wave}"
            ));
            // When each ship last came into play, other than from hyperspace.
            let mut spawned = [0; 2];
            while !game.world().game_over && game.tick() < ticks(if rules.starts_with("swarm") { 60 } else { 200 }) {
                let entering = [0, 1].map(|index| {
                    game.world().players.get(index).is_some_and(|it| matches!(it.presence, Presence::Entering { .. }))
                });
                game.step();
                let world = game.world();
                for event in game.game.events() {
                    match *event {
                        Event::ShipArrived { player, .. } if entering[player] => spawned[player] = world.tick,
                        Event::ShipDestroyed { player, .. } => {
                            assert!(world.tick - spawned[player] > ticks(1), "{rules} {seed}: dead on arrival")
                        }
                        _ => {}
                    }
                }
                if world.tick.is_multiple_of(30) {
                    world.check(&game.game.rules).unwrap();
                    assert!(world.board.since_wave_started < ticks(180), "{rules} {seed}: a wave does not end");
                }
            }
        }
    }
}

fn random_input(random: &mut Random) -> Input {
    const KEYS: &str = "Enter Enter Enter ArrowDown ArrowDown ArrowDown ArrowUp ArrowLeft ArrowRight Escape Space KeyA KeyC KeyP KeyR Tab F3 F11 AltLeft Backspace End";
    const BUTTONS: &str = "PadSouth PadEast PadNorth PadStart PadSelect PadDPadDown PadDPadLeft PadRightTrigger";
    let mut pick = |names: &str| names.split(' ').cycle().nth(random.below(160) as usize).unwrap().to_owned();
    let (key, button) = (pick(KEYS), pick(BUTTONS));
    let (down, pad) = (random.chance(0.5), random.below(3) as usize);
    match random.below(100) {
        0..60 => Input::Key { typed: key.starts_with("Key").then(|| ['a', 'é', '\u{7}'][pad]), name: key, down },
        60..75 => Input::PadButton { pad, name: button, down },
        75..80 => Input::Stick { pad, tilt: random.direction() * random.unit() },
        80..96 => {
            let (finger, phase) =
                (down.then_some(pad as u64), [Phase::Down, Phase::Moved, Phase::Up][random.below(3) as usize]);
            Input::Pointer { finger, phase, pixel: random.point_in(Vec2::new(1400.0, 900.0)) - 100.0 }
        }
        96..98 => Input::Scroll { rows: pad as i32 - 1 },
        98 => Input::PadUnplugged { pad },
        _ => Input::FocusLost,
    }
}

/// Starts again whenever the app quits. It takes each screen that it reaches out of `unseen`.
fn press_at_random(start: impl Fn() -> Visit, inputs: u64, random: &mut Random, unseen: &mut Vec<&str>) -> Visit {
    let mut visit = start();
    for _ in 0..inputs {
        visit.input(random_input(random));
        if random.chance(0.001) {
            visit.resize(random.point_in(Vec2::splat(4000.0)) - 500.0);
        }
        visit.frame([0.0, 0.016, 0.1, 0.24][random.below(4) as usize]);
        // What comes next can depend on a save, and the run must be the same each time.
        visit.finish_saving();
        visit.requests.clear();
        visit.app.take_clip_requests();
        unseen.retain(|&screen| screen != visit.app.screen());
        assert!(
            visit
                .picture
                .segments
                .iter()
                .all(|it| it.from.is_finite() && it.to.is_finite() && it.ink.intensity.is_finite())
        );
        if visit.app.has_quit() {
            visit = start();
        }
    }
    visit
}

#[test]
fn random_input_breaks_no_screen() {
    const SCREENS: &str = "Access Capture Challenges Controls EffectSettings GamePage GiveUp HighScores Initials Pause PictureSettings Play Replays Results SavingClip SettingsList SoundSettings Title Tuning";
    let mut random = Random::new(3);
    let mut unseen: Vec<_> = SCREENS.split(' ').collect();
    // Some screens are rare, so it goes on until it has seen them all.
    for round in 0..scale() + 10 {
        if round >= scale() && unseen.is_empty() {
            break;
        }
        let home = TempDir::new().unwrap();
        let mut visit = press_at_random(|| Visit::with_short_game(home.path()), 30_000, &mut random, &mut unseen);
        // From anywhere, Escape leads to the title or to the pause menu.
        visit.input(Input::FocusLost);
        let escapes = (0..30).any(|_| {
            visit.tap("Escape");
            visit.wait(1.0);
            visit.app.has_quit() || matches!(visit.app.screen(), "Title" | "Pause")
        });
        assert!(escapes);
    }
    assert!(unseen.is_empty(), "never reached: {unseen:?}");
}

#[test]
fn random_input_breaks_no_other_way_in() {
    let (mut random, mut unseen) = (Random::new(4), vec!["Verdict", "Viewer", "Studio", "Tuning", "Play"]);
    let folder = Folder::with(
        "short.toml",
        "title = 'A'\nhint = 'B'\nseconds = 2\ngoal = { kind = 'survive', bronze = 0.5, silver = 1, gold = 2 }",
    );
    folder.write("mine/effect.wgsl", "fn effect(light: vec3f, uv: vec2f) -> vec3f { return light; }");
    folder.write("game.toml", "rules = 'voyage'\nautopilot = true");
    folder.succeeds("run game.toml --record game.replay");
    write_sound(&folder.path().join("a.wav"), 8000, 3.0, |turn| [turn(100.0).cos(), turn(100.0).sin()]);
    let home = folder.path();
    let launches: [&dyn Fn() -> Launch; 6] = [
        &|| Launch { purpose: Purpose::Challenge(find_challenge(&home.join("short.toml")).unwrap()), ..launch(home) },
        &|| Launch { mode: Mode::named("voyage").cloned(), ..launch(home) },
        &|| Launch { mode: Mode::named("daily").cloned(), ..launch(home) },
        &|| Launch { purpose: Purpose::Watch(home.join("game.replay")), ..launch(home) },
        &|| Launch { purpose: Purpose::Watch(home.join("a.wav")), ..launch(home) },
        &|| {
            let style = StyleFlags { shaders: Some(home.join("mine")), ..Default::default() };
            Launch { purpose: Purpose::Studio(None), style, ..launch(home) }
        },
    ];
    for launch in launches {
        press_at_random(|| Visit::of(launch()), 600 * scale(), &mut random, &mut unseen);
    }
    assert!(unseen.is_empty(), "never reached: {unseen:?}");
}

/// The test runs itself again as the program that is saving, which says so after each score.
#[test]
fn being_killed_while_saving_loses_no_score() {
    if let Some(home) = std::env::var_os("SAVE_SCORES_IN") {
        let scores = ScoresFile::new(&folders(home.as_ref()));
        for score in read_scores(home.as_ref()).unwrap().best("arcade").unwrap_or(0) + 1..100_000 {
            scores
                .save(&Score { mode: "arcade".into(), score, replay: score.to_string(), ..Score::default() })
                .unwrap();
            eprintln!("{score}");
        }
    }
    let (home, mut random) = (TempDir::new().unwrap(), Random::new(5));
    for _ in 0..10 * scale() {
        let mut saver = Command::new(std::env::current_exe().unwrap());
        saver.args(["being_killed_while_saving", "--nocapture"]).env("SAVE_SCORES_IN", home.path());
        let mut saver = saver.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut saved =
            BufReader::new(saver.stderr.take().unwrap()).lines().map(|line| line.unwrap().parse::<u64>().unwrap());
        let first = saved.next().unwrap();
        std::thread::sleep(Duration::from_micros(random.below(8000).into()));
        saver.kill().unwrap();
        saver.wait().unwrap();

        let scores: Vec<_> = table(home.path(), "arcade").into_iter().map(|entry| entry.1).collect();
        assert!(
            scores[0] >= saved.last().unwrap_or(first) && scores.iter().copied().eq((1..=scores[0]).rev().take(10))
        );
    }
}
