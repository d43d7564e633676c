//! Recording, resuming, checking, and files from strangers.

use std::{fs, io::Write};

use halation::{
    disk::load_replay,
    draw::ink,
    input::Phase,
    sim::{Random, World, ticks},
    source::{
        Playback,
        replay::{Header, MarkKind, Replay, Stretch},
    },
};
use tempfile::TempDir;

use crate::{
    Play,
    common::{
        record, repository, scenario,
        visit::{Visit, replays},
    },
};

fn refusal(bytes: Vec<u8>) -> String {
    format!("{:#}", Replay::parse(bytes).err().expect("it was accepted"))
}

/// Each record of a replay, unpacked.
fn records(bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut rest = &bytes[12..];
    let next = || {
        let (length, after) = rest.split_first_chunk()?;
        let (packed, after) = after.split_at(u32::from_le_bytes(*length) as usize);
        rest = after;
        let mut unpacker = flate2::write::ZlibDecoder::new(Vec::new());
        unpacker.write_all(packed).unwrap();
        unpacker.finish().ok()
    };
    std::iter::from_fn(next).collect()
}

fn pack(records: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = b"HALATION\x01\0\0\0".to_vec();
    for record in records {
        let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(record).unwrap();
        let packed = packer.finish().unwrap();
        bytes.extend((packed.len() as u32).to_le_bytes().into_iter().chain(packed));
    }
    bytes
}

#[test]
fn format_1_plays_to_its_end() {
    let mut game = Playback::from(load_replay(&repository("tests/formats/game-1.replay")).unwrap());
    assert_eq!(game.verify(), None);
    assert_eq!((game.world().players[0].score, game.world().game_over), (260, true));
}

#[test]
fn replays_verify_and_are_small() {
    for (rules, seconds, most_bytes) in [("arcade", 600, 300_000), ("modern", 60, 300_000), ("swarm", 18, 1_000_000)] {
        let (bytes, last) = record(&format!("rules = '{rules}'\nautopilot = true\nseconds = {seconds}"), |_| {});
        assert!(bytes.len() < most_bytes, "{rules}: {} bytes", bytes.len());
        let mut game = Playback::from(Replay::parse(bytes).unwrap());
        assert_eq!((game.verify(), game.world().checksum()), (None, last.checksum()));
        assert!(rules == "swarm" || game.replay().unwrap().marks.iter().any(|mark| mark.kind == MarkKind::Wave));
    }
}

#[test]
fn a_replay_from_another_simulation_still_reaches_its_true_score() {
    let other_physics = |world: &mut World| {
        world.board.rocks.iter_mut().filter(|_| world.tick > 400).for_each(|rock| rock.velocity *= 0.999)
    };
    let (bytes, last) = record("autopilot = true\nseconds = 40", other_physics);
    let mut game = Playback::from(Replay::parse(bytes).unwrap());
    assert_eq!((game.verify(), game.world().checksum()), (Some(720), last.checksum()));
}

#[test]
fn seeking_anywhere_matches_playing_there() {
    let text = "autopilot = true\nseconds = 100";
    let mut game = Playback::from(Replay::parse(record(text, |_| {}).0).unwrap());
    for time in [77.7, 3.0, 100.0, 0.0, 50.01, 50.0] {
        let [mut sought, mut played] = Default::default();
        game.draw(time, Default::default(), &mut sought);
        scenario(text).draw(time, Default::default(), &mut played);
        assert_eq!(sought.segments, played.segments, "at {time}");
    }
}

#[test]
fn a_file_cut_off_plays_up_to_the_cut() {
    let (bytes, _) = record("autopilot = true\nseconds = 12", |_| {});
    for (tail, end) in [
        (&bytes[..bytes.len() - 5], 9),
        (&[&bytes[..bytes.len() - 99], &[0; 99]].concat(), 9),
        (&[&bytes[..], &[0; 900]].concat(), 12),
    ] {
        let replay = Replay::parse(tail.to_vec()).unwrap();
        assert_eq!((replay.cut_off, replay.end()), (true, ticks(end)));
    }
}

#[test]
fn a_game_is_continued_paused_and_its_replay_verifies() {
    let home = TempDir::new().unwrap();
    let mut first = Visit::with_short_game(home.path());
    first.tap("Enter Space");
    first.wait(1.0);

    let mut other_copy = Visit::with_short_game(home.path());
    assert_eq!(other_copy.selected(), "PLAY");

    first.quit();
    let mut second = Visit::new(home.path());
    second.tap("Enter");
    assert_eq!((second.app.screen(), second.world().checksum()), ("Pause", first.world().checksum()));
    second.tap("Enter ArrowDown");
    second.wait_until(|app| app.screen() != "Play");

    let mut game = Playback::from(load_replay(&replays(home.path())[0]).unwrap());
    assert_eq!((game.verify(), game.world().game_over), (None, true));
    assert_eq!(fs::read_dir(home.path().join("data/replays")).unwrap().count(), 1, "there is nothing more to continue");
}

#[test]
fn the_viewer_pauses_steps_speeds_up_and_seeks() {
    let (text, home) = ("autopilot = true\nseconds = 100", TempDir::new().unwrap());
    let mut visit = Visit::watching(home.path(), &record(text, |_| {}).0);
    let shows = |visit: &mut Visit, time: f64| {
        let mut expected = halation::picture::Picture::default();
        scenario(text).draw(time, Default::default(), &mut expected);
        visit.frame(0.0);
        assert!(visit.picture.segments[0].from.abs_diff_eq(expected.segments[0].from, 0.05), "at {time}");
    };
    visit.tap("Space");
    visit.wait(1.0);
    shows(&mut visit, 0.0);
    visit.tap("Period PadDPadRight Period Comma");
    shows(&mut visit, 2.0 / 120.0);
    visit.point(None, Phase::Down, [512.0, 690.0]);
    visit.point(None, Phase::Up, [512.0, 690.0]);
    shows(&mut visit, 50.0);
    visit.tap("ArrowUp ArrowUp ArrowUp ArrowUp ArrowUp");
    visit.set("PadSouth", true);
    visit.wait(1.0);
    shows(&mut visit, 66.0);
}

#[test]
fn foreign_newer_and_hostile_files_are_refused() {
    let (bytes, _) = record("seconds = 4", |_| {});
    assert!(refusal(b"GIF89a and so on".to_vec()).contains("not a Halation replay"));
    assert!(refusal([&bytes[..8], &[9], &bytes[9..]].concat()).contains("newer"));

    let mut damaged = bytes.clone();
    damaged[bytes.len() - 40] ^= 1;
    assert!(refusal(damaged).contains("damaged at byte"));

    let (nan, _) = record("seconds = 4\nspawns = false\nrocks = [{}]", |world| world.board.rocks[0].spin = f32::NAN);
    assert!(refusal(nan).contains("a rock is"));

    let good = records(&bytes);
    let replace = |index: usize, key: &[u8], value: &[u8]| {
        let mut changed = good.clone();
        let at = good[index].windows(key.len()).position(|window| window == key).unwrap() + key.len();
        changed[index].splice(at..at + 1, value.iter().copied());
        pack(&changed)
    };
    assert!(refusal(replace(0, b"\xa6pieces", &[99])).contains("`rocks.pieces` is 99"));
    assert!(refusal(replace(1, b"\xa5rocks", &[0xdd, 0xff, 0xff, 0xff, 0xff])).contains("damaged"));
    assert!(refusal(pack(&[good[0].clone(), vec![0; 60 << 20]])).contains("limit of"));
    assert!(refusal(pack(&[good[0].clone(), good[1].clone(), good[3].clone()])).contains("commands do not lead"));
}

/// With `SOAK` set, this is a fuzzer. Mutating inside the compression gets past its checksum.
#[test]
fn mutated_replays_are_refused_or_play() {
    mutate("rules = 'modern'\nplayers = 2\nwave = 4\nautopilot = true\nseconds = 4", 1500);
    mutate("rules = 'voyage'\nwave = 4\nautopilot = true\nseconds = 4", 500);
    mutate("rules = 'swarm'\nautopilot = true\nseconds = 1", 200);
}

fn mutate(scenario: &str, rounds: u64) {
    let (bytes, _) = record(scenario, |_| {});
    let (good, mut random, mut played) = (records(&bytes), Random::new(7), 0);
    for round in 0..rounds * crate::soak::scale() {
        let mut parts = if round % 8 == 0 { vec![bytes.clone()] } else { good.clone() };
        for _ in 0..=random.below(3) {
            let index = random.below(parts.len() as u32) as usize;
            let at = random.below(parts[index].len() as u32) as usize;
            parts[index][at] = [0, 0x7f, 0xff, random.below(256) as u8][random.below(4) as usize];
        }
        if let Ok(replay) = Replay::parse(if round % 8 == 0 { parts.remove(0) } else { pack(&parts) }) {
            let mut game = Playback::from(replay);
            // Whether it verifies is chance. It must not panic.
            _ = game.verify();
            game.draw(2.0, Default::default(), &mut Default::default());
            played += 1;
        }
    }
    assert!(played > rounds / 30, "only {played} got past the reader");
}

#[test]
fn a_small_file_that_would_take_long_to_check_is_refused() {
    let mut world = scenario("rules = 'swarm-classic'").game.world;
    let rock = world.board.rocks[0];
    world.board.rocks.fill(rock);
    let header = Header::new(&halation::disk::find_mode("swarm-classic".as_ref()).unwrap(), 1, false);
    let stretches = (0..100).map(|index| {
        let (commands, marks) = (vec![0; if index == 0 { 0 } else { 7200 }], Vec::new());
        world.tick = 7200 * index;
        rmp_serde::to_vec_named(&Stretch { commands, marks, world: world.clone(), tallies: None }).unwrap()
    });
    let records: Vec<_> = [rmp_serde::to_vec_named(&header).unwrap()].into_iter().chain(stretches).collect();
    assert!(refusal(pack(&records)).contains("rocks times ticks"));
}

#[test]
fn streaks_follow_the_speed_of_play_and_of_a_replay() {
    let shot_speed = |visit: &mut Visit| {
        visit.frame(0.0);
        visit.picture.on_tube().iter().find(|it| it.ink == ink::PLAYER_SHOTS[0]).unwrap().velocity.length()
    };
    let home = TempDir::new().unwrap();
    let mut visit = Visit::new(home.path());
    visit.tap("Enter");
    visit.wait(2.2);
    visit.tap("Space");
    let full = shot_speed(&mut visit);
    visit.app.change_settings(|settings| settings.game_speed = 50);
    assert_eq!(shot_speed(&mut visit), full / 2.0);
    visit.tap("Escape");
    assert!(full > 400.0 && visit.picture.segments.iter().all(|it| it.velocity == glam::Vec2::ZERO));

    let mut visit = Visit::watching(home.path(), &record("press = [{ button = 'fire' }]", |_| {}).0);
    visit.tap("ArrowDown ArrowDown");
    visit.wait(0.6);
    let speeds = ["ShiftLeft", "ArrowUp ArrowUp ArrowUp", "Space"].map(|keys| {
        visit.tap(keys);
        shot_speed(&mut visit) / full
    });
    assert_eq!(speeds, [0.25, 2.0, 0.0]);
}
