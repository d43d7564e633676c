//! Files that release 0.1 wrote. They open, whole, in every later release: never change or regenerate them.

use std::{fs, path::PathBuf};

use halation::{
    disk::{Recipe, SettingsFile, find_mode, load_replay, load_source},
    rules::{LOOKS, Mode},
    sim::World,
    source::Playback,
    tube::BUILT_IN_LOOKS,
};
use serde_json::{Value, json};

use crate::common::{
    cli::Folder,
    repository,
    visit::{Visit, folders, snapshot, table},
};

/// Each game, and the checksum that it ended with.
const GAMES: [(&str, u64); 7] = [
    ("arcade", 0xa802_f5f3_8d8e_b7f6),
    ("arcade-two", 0xa81b_fb50_d0df_8b97),
    ("blitz", 0x218a_7325_322e_8578),
    ("modern-two", 0x2868_1069_522f_a27e),
    ("printed", 0xf46c_d045_a03d_bbd1),
    ("sprint", 0xa684_ee49_058e_8de1),
    ("swarm", 0x6578_6c48_2b25_bc33),
];

fn released(name: &str) -> PathBuf {
    repository("tests/formats/released-0.1").join(name)
}

#[track_caller]
fn assert_ends_as_released(name: &str, checksum: u64, world: &World) {
    let ends: Value = serde_json::from_slice(&fs::read(released("ends.json")).unwrap()).unwrap();
    let scores: Vec<_> = world.players.iter().map(|player| player.score).collect();
    assert_eq!(json!({ "tick": world.tick, "rocks": world.board.rocks.len(), "scores": scores }), ends[name], "{name}");
    assert_eq!(world.checksum(), checksum, "{name}");
}

#[test]
fn its_replays_verify() {
    for (name, checksum) in GAMES {
        let mut playback = Playback::from(load_replay(&released(&format!("{name}.replay"))).unwrap());
        assert_eq!(playback.verify(), None, "{name}");
        assert_ends_as_released(name, checksum, &playback.game.world);
    }
}

#[test]
fn its_scenarios_and_rule_files_end_as_they_did() {
    for (name, checksum) in GAMES {
        // The changelog's upgrade step: the rules that were called `swarm` are now `swarm-classic`.
        let path = released(&format!("{name}-game.toml"));
        let upgraded =
            Folder::with("game.toml", fs::read_to_string(&path).unwrap().replace("\"swarm\"", "\"swarm-classic\""));
        let mut source = load_source(
            &if name == "swarm" { upgraded.path().join("game.toml") } else { path },
            None,
            &mut Default::default(),
        )
        .unwrap();
        let playback = source.playback().unwrap();
        playback.seek(playback.end());
        assert_ends_as_released(name, checksum, &playback.game.world);
    }
}

#[test]
fn its_rules_keep_their_tables_and_their_meaning() {
    let id = |name| find_mode(&released(name)).unwrap().id;
    assert_eq!([id("blitz.toml"), id("printed.toml")], ["custom-dd00d61aa3eaadce", "modern"]);
    // They were stored before `feel.wave_banner` was a key.
    for (game, mode) in
        [("arcade", "arcade"), ("modern-two", "modern"), ("sprint", "sprint"), ("swarm", "swarm-classic")]
    {
        let stored = load_replay(&released(&format!("{game}.replay"))).unwrap().header.rules;
        assert_eq!(stored.feel, Mode::named(mode).unwrap().rules.feel, "{game}");
    }
}

#[test]
fn its_swarm_is_continued_and_scores_in_a_table_of_its_own() {
    let old = load_replay(&released("swarm.replay")).unwrap();
    assert_eq!(old.header.mode, Mode::named("swarm-classic").unwrap().id);
    assert_ne!(old.header.mode, Mode::named("swarm").unwrap().id);

    let home = Folder::with("data/replays/20270104-173316-055666-1.replay", old.bytes());
    home.write("data/replays/20270104-173316-055666-1.playing", "");
    let mut visit = Visit::new(home.path());
    visit.tap("ArrowLeft");
    assert!(visit.app.rows().0.contains(&"MODE: SWARM CLASSIC".into()), "{:?}", visit.app.rows());
    visit.choose("CONTINUE");
    assert_eq!(visit.world().checksum(), old.world_at(old.end()).unwrap().checksum());
    ["END GAME", "YES"].into_iter().for_each(|row| visit.choose(row));
    assert_eq!([table(home.path(), "swarm").len(), table(home.path(), "swarm-flocks").len()], [1, 0]);
}

#[test]
fn rules_can_name_every_built_in_look() {
    assert_eq!(LOOKS, BUILT_IN_LOOKS.map(|look| look.0));
}

#[test]
fn its_settings_score_and_unfinished_game_all_show() {
    let home = Folder::with("nothing", "");
    snapshot(&released("")).iter().for_each(|(path, bytes)| home.write(path.to_str().unwrap(), bytes));
    let (_, settings, problem) = SettingsFile::open(&folders(home.path()));
    assert_eq!((settings.initials.as_str(), problem), ("KIM", None));

    let mut visit = Visit::new(home.path());
    assert!(visit.app.rows().0.contains(&"MODE: MODERN".into()) && visit.notices().is_empty());
    visit.choose("HIGH SCORES");
    visit.tap("ArrowLeft ArrowLeft");
    assert!(["KIM", "160"].iter().all(|part| visit.app.rows().0[1].contains(part)), "{:?}", visit.app.rows());
    visit.tap("ArrowDown Enter");
    assert_eq!(visit.app.screen(), "Viewer");

    visit.tap("Escape Escape");
    visit.choose("CONTINUE");
    let left = load_replay(&released("data/replays/20270104-173316-055666-1255.replay")).unwrap();
    assert_eq!(visit.world().checksum(), left.world_at(left.end()).unwrap().checksum());
}

#[test]
fn a_look_with_its_own_copy_of_a_shader_opens_with_its_values_and_effect() {
    let effect =
        "struct Knobs { gain: f32 }\nfn effect(light: vec3f, uv: vec2f) -> vec3f { return light * knobs.gain; }";
    let home = Folder::with("config/settings.toml", "look = 'mine'");
    home.write("config/looks/mine.toml", "shaders = 'mine'\nbloom = 0.5\ngain = 0.25");
    home.write("config/looks/mine/effect.wgsl", effect);
    let shaders = snapshot(&repository("tests/formats/shaders-0.1"));
    shaders.iter().for_each(|(name, text)| home.write(&format!("config/looks/mine/{}", name.display()), text));

    let visit = Visit::new(home.path());
    assert_eq!([visit.app.style().number("bloom"), visit.app.style().number("gain")], [0.5, 0.25]);
    assert!(visit.notices().contains("mine/phosphor.wgsl:"), "{}", visit.notices());
    let flagged = Recipe { shaders: Some(home.path().join("config/looks/mine")), ..Recipe::default() };
    assert!(flagged.load().is_err(), "a folder that is being worked on gets its errors");
}
