//! Challenges: the built-in ones, people's own, and their medals and ghosts.

use std::{collections::BTreeSet, fs};

use halation::{
    disk::{Launch, Purpose, find_challenge},
    picture::write_labelled,
    sim::{Button, Command, Medal, Workspace, World, ticks},
    source::{BUILT_IN_CHALLENGES, Challenge},
};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    common::{
        cli::Folder,
        repository,
        visit::{Visit, launch, read_scores, replays},
    },
    hands::{HANDS, Hand},
};

const ONE_GATE: &str = "title = 'My Gate'\nhint = 'Hold {thrust}.'\nrules = 'modern'\nspawns = false\nseconds = 5\n\
    ships = [{ position = [300, 400], heading = 0 }]\ngates = [{ position = [400, 400] }]\n\
    [goal]\nkind = 'gates'\nbronze = 4\nsilver = 2\ngold = 1.2\n";

fn played(challenge: &Challenge, mut commands: impl Iterator<Item = Command>) -> World {
    let (mut world, mut workspace) = (challenge.start().clone(), Workspace::default());
    while !world.game_over {
        world.step(challenge.rules(), [commands.next().unwrap_or_default(); 2], &mut workspace);
    }
    world.check(challenge.rules()).unwrap();
    world
}

fn medal_of(world: &World) -> Option<Medal> {
    world.goal.as_ref().unwrap().medal()
}

fn attempting(home: &Folder, file: &str) -> Visit {
    let purpose = Purpose::Challenge(find_challenge(&home.path().join(file)).unwrap());
    Visit::of(Launch { purpose, ..launch(home.path()) })
}

fn finish(visit: &mut Visit) {
    visit.wait_until(|app| app.screen() == "Verdict");
    visit.finish_saving();
}

/// Starts the clock, waits, and then flies through the gate.
fn fly_after(visit: &mut Visit, seconds: f64) {
    visit.tap("Space");
    visit.wait(seconds);
    visit.set("ArrowUp", true);
    finish(visit);
    visit.set("ArrowUp", false);
}

fn has_ghost(visit: &mut Visit) -> bool {
    let mut listing = Vec::new();
    write_labelled(&visit.labelled(), &mut listing).unwrap();
    String::from_utf8(listing).unwrap().contains("# ghost")
}

fn report(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.succeeds(arguments)).unwrap()
}

/// `cargo bench --bench golds -- record` makes the recordings.
#[test]
fn every_built_in_has_a_recorded_gold_and_gives_nothing_for_nothing() {
    let mut titles = BTreeSet::new();
    for (index, (name, _)) in BUILT_IN_CHALLENGES.iter().enumerate() {
        let challenge = Challenge::built_in(index);
        assert!(challenge.goal().limit < ticks(90) && !challenge.hint.is_empty() && titles.insert(&challenge.title));
        assert_eq!(medal_of(&played(challenge, std::iter::empty())), None, "{name}");

        for held in [Button::Thrust, Button::Left, Button::Right] {
            let command = Command::default().with(Button::Fire, true).with(held, true);
            assert_ne!(medal_of(&played(challenge, std::iter::repeat(command))), Some(Medal::Gold), "{name}: {held:?}");
        }

        let recording = fs::read_to_string(repository(&format!("tests/game/golds/{name}.txt"))).unwrap();
        let runs = recording.split_whitespace().map(|word| word.split_once('x').unwrap());
        let commands = runs.flat_map(|(held, count)| vec![Command(held.parse().unwrap()); count.parse().unwrap()]);
        assert_eq!(medal_of(&played(challenge, commands)), Some(Medal::Gold), "{name}");
    }
    assert_eq!(titles.len(), fs::read_dir(repository("assets/challenges")).unwrap().count());
}

#[test]
fn a_newcomer_wins_a_medal_and_retries_with_any_one_device() {
    for (hand, control) in HANDS.into_iter().zip(["SPACE", "A (SOUTH)", "FIRE button", "LEFT CLICK"]) {
        let home = TempDir::new().unwrap();
        let mut visit = Visit::new(home.path());
        hand.select_mode(&mut visit, "CHALLENGES");
        ["PLAY", "TURN"].into_iter().for_each(|row| hand.choose(&mut visit, row));
        visit.wait(2.0);
        assert!(visit.world().tick == 0 && visit.shows(control), "{hand:?}: {:?}", visit.texts());

        hand.tap(&mut visit, Button::Fire);
        for rock in visit.world().voyage.rocks.clone() {
            hand.face(&mut visit, rock.position);
            hand.tap(&mut visit, Button::Fire);
            visit.wait(0.3);
        }
        finish(&mut visit);
        let medal = read_scores(home.path()).unwrap().medal("challenge-turn").expect("a medal");
        assert!(visit.shows(medal.label()));

        hand.choose(&mut visit, "RETRY");
        hand.tap(&mut visit, Button::Fire);
        visit.wait(0.5);
        assert!(visit.world().tick > 50 && has_ghost(&mut visit), "{hand:?}");
        hand.retry(&mut visit);
        assert_eq!((visit.world().tick, visit.world().voyage.rocks.len()), (0, 6), "{hand:?}");
        hand.pause(&mut visit);
        hand.choose(&mut visit, "CHALLENGES");
        assert!(visit.selected() == "TURN" && visit.shows("Medals in 1 of 24"), "{hand:?}");
    }
}

#[test]
fn a_hint_names_a_key_that_was_rebound() {
    let home = Folder::with("mine.toml", ONE_GATE);
    home.write("config/settings.toml", "[bindings.alone]\nthrust = ['KeyJ']");
    assert!(attempting(&home, "mine.toml").shows("Hold J."));
}

#[test]
fn only_a_better_attempt_is_kept_and_it_is_the_ghost_on_the_next_visit() {
    let home = Folder::with("mine.toml", ONE_GATE);
    let (id, mut visit) = (find_challenge(&home.path().join("mine.toml")).unwrap().id, attempting(&home, "mine.toml"));
    assert!(!has_ghost(&mut visit));
    for (wait, best, kept) in [(2.0, Medal::Bronze, 1), (0.0, Medal::Gold, 2), (0.7, Medal::Gold, 2)] {
        fly_after(&mut visit, wait);
        assert_eq!((read_scores(home.path()).unwrap().medal(&id), replays(home.path()).len()), (Some(best), kept));
        visit.tap("KeyR");
    }
    visit.quit();
    let best = format!("run data/replays/{}.replay", read_scores(home.path()).unwrap().table(&id)[0].replay);
    let best = report(&home, &best);
    assert_eq!([&best["verified"], &best["medal"]], [&json!(true), &json!("gold")]);

    // Neither its words nor its layout make it another challenge, but its course does.
    home.write(
        "mine.toml",
        format!(
            "\u{feff}# Mine\r\n{}",
            ONE_GATE.replace("My Gate", "Other").replace("[400, 400]", "[400.0, 400.0]").replace('\n', "\r\n")
        ),
    );
    home.write("moved.toml", ONE_GATE.replace("[400, 400]", "[410, 400]"));
    for (file, is_known) in [("mine.toml", true), ("moved.toml", false)] {
        let mut later = attempting(&home, file);
        later.tap("ShiftLeft ShiftLeft");
        assert_eq!(has_ghost(&mut later), is_known);
    }
}

#[test]
fn a_medal_that_is_won_on_the_way_outlasts_a_retry_or_a_quit() {
    let home =
        Folder::with("calm.toml", "spawns = false\ngoal = { kind = 'survive', bronze = 1, silver = 2, gold = 9 }");
    let (id, mut visit) = (find_challenge(&home.path().join("calm.toml")).unwrap().id, attempting(&home, "calm.toml"));
    for (seconds, keys, kept) in
        [(0.5, "KeyR", None), (1.5, "KeyR", Some(Medal::Bronze)), (2.5, "Escape ArrowUp Enter", Some(Medal::Silver))]
    {
        visit.tap("Space");
        assert_eq!(has_ghost(&mut visit), kept == Some(Medal::Silver));
        visit.wait(seconds);
        visit.tap(keys);
        assert_eq!(read_scores(home.path()).unwrap().medal(&id), kept);
    }
}

#[test]
fn a_medal_and_its_ghost_wait_for_a_disk_that_refuses() {
    let home = Folder::with("mine.toml", ONE_GATE);
    home.write("data", "a file, where the folder should be");
    let mut visit = attempting(&home, "mine.toml");
    fly_after(&mut visit, 0.0);
    visit.tap("KeyR ShiftLeft");
    assert!(visit.notices().contains("not saved") && has_ghost(&mut visit));

    fs::remove_file(home.path().join("data")).unwrap();
    visit.quit();
    let id = find_challenge(&home.path().join("mine.toml")).unwrap().id;
    assert_eq!((read_scores(home.path()).unwrap().medal(&id), replays(home.path()).len()), (Some(Medal::Gold), 1));
}

#[test]
fn files_beside_the_settings_are_listed_and_a_broken_one_is_named() {
    let home = Folder::with("config/challenges/mine.TOML", ONE_GATE);
    home.write("config/challenges/broken.toml", ONE_GATE.replace("bronze", "bronz"));
    for hand in HANDS {
        let mut visit = Visit::new(home.path());
        hand.select_mode(&mut visit, "CHALLENGES");
        ["PLAY", "YOUR OWN"].into_iter().for_each(|row| hand.choose(&mut visit, row));
        assert!(visit.notices().contains("broken.toml:10: unknown key `bronz`"), "{}", visit.notices());
        hand.choose(&mut visit, "MY GATE");
        assert_eq!(visit.world().goal.as_ref().unwrap().gates.len(), 1);
    }
}

#[test]
fn a_click_that_starts_the_clock_costs_none_of_a_few_shots() {
    let purpose = Purpose::Challenge(find_challenge("five-shots".as_ref()).unwrap());
    let mut visit = Visit::of(Launch { purpose, ..Launch::default() });
    visit.app.change_settings(|settings| settings.auto_fire = true);
    for left in [5, 4] {
        Hand::Mouse.tap(&mut visit, Button::Fire);
        visit.wait(0.5);
        assert_eq!(visit.world().goal.as_ref().unwrap().shots_left(), Some(left));
    }
}

#[test]
fn the_command_line_lists_prints_and_runs_them() {
    let folder = Folder::with("fly.toml", format!("press = [{{ button = 'thrust', hold = 5 }}]\n{ONE_GATE}"));
    let listed = folder.succeeds("challenges");
    assert!(listed.lines().map(|line| line.split(' ').next().unwrap()).eq(BUILT_IN_CHALLENGES.map(|it| it.0)));
    folder.write("copy.toml", folder.succeeds("challenges Slalom"));
    assert_eq!(find_challenge(&folder.path().join("copy.toml")).unwrap().id, "challenge-slalom");
    assert_eq!(report(&folder, "run copy.toml").get("medal"), Some(&Value::Null));
    assert_eq!(
        [&report(&folder, "run fly.toml --time 0.5")["medal"], &report(&folder, "run fly.toml")["medal"]],
        [&json!(null), &json!("gold")]
    );
    assert!(folder.fails(1, "--challenge slalon").contains("did you mean `slalom`"));
    folder.write("plain.toml", "seconds = 3");
    assert!(folder.fails(1, "--challenge plain.toml").contains("needs a `[goal]`"));
}

#[test]
fn what_arrives_later_is_warned_of_and_must_be_cleared_too() {
    let text = "rules = 'voyage'\nspawns = false\nseconds = 9\npress = [{ button = 'fire', hold = 9 }]\n\
        enemies = [{ kind = 'seeker', position = [682, 100], at = 2 }]\n\
        goal = { kind = 'clear', bronze = 9, silver = 4, gold = 2 }";
    let folder = Folder::with("a.toml", text);
    let count_at = |time| report(&folder, &format!("run a.toml --time {time}"))["enemies"].as_array().unwrap().len();
    assert_eq!([count_at(1.9), count_at(2.9), count_at(4.0)], [0, 1, 0]);
    assert_eq!(report(&folder, "run a.toml")["medal"], "silver");
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    for (old, new, expected) in [
        ("gold = 1.2", "gold = 3", "a.toml:12: `goal.gold` is 3, but must be no more than `goal.silver`"),
        ("kind = 'gates'", "kind = 'gate'", "did you mean `gates`"),
        ("{thrust}", "{thrusst}", "a.toml:2: `hint` is wrong"),
        ("gates = [{ position = [400, 400] }]", "", "no `[[gates]]` are listed"),
        (
            "gates = [{ position = [400, 400] }]\n[goal]\nkind = 'gates'",
            "[goal]\nkind = 'clear'",
            "no rock or enemy is listed",
        ),
        ("seconds = 5", "seconds = 601", "a.toml:5: `seconds` is 601"),
        ("seconds = 5", "players = 2", "must be 1 in a challenge"),
        ("gold = 1.2", "gold = 1.2\n[changes]\nship.drag = -1", "a.toml:14: `ship.drag` is -1"),
        ("gold = 1.2", "gold = 1.2\n[changes]\nship.darg = 1", "a.toml:14: unknown key `darg`"),
    ] {
        let message = Folder::with("a.toml", ONE_GATE.replace(old, new)).fails(1, "run a.toml");
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_whole_number_typed_with_a_point_is_the_same_challenge() {
    let with = |number: &str| format!("{ONE_GATE}\n[changes.ship]\nthrust = {number}");
    let folder = Folder::with("a/mine.toml", with("200"));
    folder.write("b/mine.toml", with("2e2"));
    folder.write("c/mine.toml", with("200.5"));
    let [a, b, c] = ["a", "b", "c"].map(|it| find_challenge(&folder.path().join(it).join("mine.toml")).unwrap().id);
    assert!(a == b && a != c);
}
