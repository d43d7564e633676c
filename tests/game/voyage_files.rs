//! The files of a game of stages, as people edit them, and what `run` prints of it.

use halation::{
    picture::Picture,
    rules::{Mode, Rules, VOYAGE},
    sim::{Command, Random, World},
    source::Game,
};
use serde_json::{Value, json};

use crate::common::cli::Folder;

fn parse(text: &str) -> anyhow::Result<Rules> {
    Rules::parse("mine.toml", &format!("base = 'voyage'\n{text}"))
}

#[test]
fn a_file_changes_or_adds_a_row_and_gets_its_own_table() {
    let rules = parse("[enemies.Seeker]\nspeed = 200\n[enemies.wasp]\nhabit = 'Weave'\nshape = 'fighter'").unwrap();
    let seeker = &rules.enemies[rules.enemies.find("seeker").unwrap()];
    assert!(seeker.speed == 200.0 && seeker.radius == 13.0 && rules.enemies.find("wasp").is_some());

    let id = |text| Mode::new("mine", parse(text).unwrap()).id;
    assert_eq!([id(""), id("voyage.tier = 3")], ["voyage", "voyage-3"]);
    assert!(
        id("enemies.seeker.speed = 200").starts_with("custom-")
            && id("enemies.seeker.speed = 200") != id("enemies.mite.speed = 200")
    );
}

#[test]
fn a_bad_row_is_refused_with_its_line() {
    for (text, message) in [
        ("[enemies.seeker]\nspeed = -1", "mine.toml:3: `enemies.seeker.speed` is -1, but must be from 0 to 1000"),
        ("[enemies.seeker]\nsped = 1", "mine.toml:3: unknown key `sped`\nhelp: did you mean `speed`?"),
        ("[enemies.seeker]\nhabit = 'chasse'", "mine.toml:3: unknown value `chasse`\nhelp: did you mean `chase`?"),
        ("[enemies.seeker]\nwarning = 0.1", "mine.toml:3: `enemies.seeker.warning` is 0.1, but must be from 0.6"),
        ("[enemies.seeker]\nbrood = 'mites'", "mine.toml:3: `enemies.seeker.brood` is wrong: no enemy is called"),
        ("[enemies.seeker]\nbrood = 'monolith'", "mine.toml:3: `enemies.seeker.brood` names a boss"),
        ("\n[enemies.wasp]\nshape = 'mite'", "mine.toml:3: missing field `habit`"),
        ("[enemies.monolith]\nshape = 'none'", "mine.toml:2: `enemies.monolith` is a boss that nothing can hit"),
        ("[enemies.vent]\nbursts = true", "mine.toml:2: `enemies.carrier` is a boss that nothing can hit"),
        ("[upgrades.'my own']\nline = ''\neffect = 'saw'", "mine.toml:2: `upgrades.my own` needs a name"),
        ("[weapons.fan]\nbarrels = 0", "mine.toml:3: `weapons.fan.barrels` is 0, but must be from 1 to 8"),
        ("[sectors.the_star]\nlook = '../a'", "mine.toml:3: `sectors.the_star.look` is wrong"),
        ("[stages.extra]\nnumber = 18\narrivals = []", "mine.toml:3: `stages.extra.number` leaves a gap"),
        (
            "[stages.drift]\narrivals = [\n{ at = 0, kind = 'slab' },\n{ at = 1, kind = 'seekr' },\n]",
            "mine.toml:5: `stages.drift.arrivals.1.kind` is wrong: no rock or enemy is called `seekr`\nhelp: did you mean `seeker`?",
        ),
        ("game.take_turns = true", "mine.toml:2: `game.take_turns` must be false"),
    ] {
        let refusal = parse(text).expect_err(text).to_string();
        assert!(refusal.contains(message), "{refusal}");
    }
    let refusal = Rules::parse("mine.toml", "[enemies.wasp]\nhabit = 'chase'\nshape = 'mite'").unwrap_err().to_string();
    assert!(refusal.contains("mine.toml:1: `enemies.wasp` needs stages"), "{refusal}");
}

#[test]
fn any_rows_that_are_accepted_can_be_played() {
    let (mut random, mut played) = (Random::new(1), 0);
    let numbers: Vec<_> = VOYAGE.rules().keys().filter(|key| key.number.is_some() && key.name != "number").collect();
    for seed in 0..160 {
        let chosen: Vec<_> =
            numbers.iter().filter(|key| random.chance(if key.table().is_some() { 0.2 } else { 0.02 })).collect();
        let line = |key: &halation::rules::Key| {
            format!("{}.{} = {}\n", key.section, key.name, key.number.unwrap().1[random.below(2) as usize])
        };
        let text: String =
            chosen.into_iter().filter(|key| key.name != "phases" && key.name != "first_stage").map(line).collect();
        let Ok(rules) = parse(&text) else { continue };
        let mut world = World::new_game(&rules, rules.field_for(1.5), 2, seed);
        world.start_wave(&rules, 1 + seed as u32 % 16);
        for build in &mut world.voyage.builds {
            build.weapon = Some(random.below(5) as u8);
            build.upgrades.extend((0..6).map(|_| (random.below(25) as u8, 3)));
        }
        let (mut game, mut picture) = (Game::new(rules.clone(), world), Picture::default());
        for _ in 0..12 {
            (0..120).for_each(|_| _ = game.step([(); 2].map(|()| Command(random.below(32) as u8))));
            game.draw(0.004, Default::default(), &mut picture);
            assert!(
                picture.segments.iter().all(|it| it.from.is_finite() && it.to.is_finite() && it.ink.intensity >= 0.0),
                "{text}"
            );
            game.world.check(&rules).expect(&text);
        }
        played += 1;
    }
    assert!(played > 60, "{played}");
}

#[test]
fn each_figure_of_an_upgrade_changes_a_game_with_that_upgrade() {
    let usual = parse("game.lives = 99").unwrap();
    for key in usual.keys().filter(|key| key.section == "gear") {
        let name = usual.upgrades.names().find(|name| key.name.starts_with(name)).unwrap_or("drone");
        let upgrade = usual.upgrades.find(name).unwrap();
        let checksums = |rules: Rules| {
            let (mut world, mut random) = (World::new_game(&rules, rules.field_for(1.5), 1, 1), Random::new(1));
            world.start_wave(&rules, 10);
            world.voyage.builds[0].upgrades.push((upgrade, 3));
            let mut game = Game::new(rules, world);
            (0..300).map(move |_| {
                let command = Command(random.below(32) as u8);
                (0..20).for_each(|_| _ = game.step([command; 2]));
                game.world.checksum()
            })
        };
        let changed = parse(&format!("game.lives = 99\ngear.{} = {}", key.name, key.number.unwrap().1[0])).unwrap();
        assert!(checksums(usual.clone()).ne(checksums(changed)), "{}", key.name);
    }
}

#[test]
fn run_prints_outlines_enemies_and_cards_at_an_interval() {
    let folder = Folder::with(
        "a.toml",
        "rules = 'voyage'\nwave = 4\nseconds = 1\nupgrades = ['Lance', 'drone', 'drone']\n\
         [[rocks]]\nposition = [900, 100]\npoints = [[0, 0], [60, 0], [0, 40], [0, 0]]\nspin = 90\n\
         [[enemies]]\nkind = 'seeker'\nposition = [1000, 700]",
    );
    let lines = folder.succeeds("run a.toml --trace --every 0.25");
    let worlds: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(worlds.iter().map(|world| &world["time"]).eq(&[0.0, 0.25, 0.5, 0.75, 1.0]));
    let (last, corner) = (&worlds[4], &worlds[4]["rocks"][0]["points"][1]);
    assert!(corner[0].as_f64().unwrap().abs() < 0.01 && (corner[1].as_f64().unwrap() - 60.0).abs() < 0.01, "{corner}");
    assert_eq!(
        [&last["players"][0]["upgrades"], &last["players"][0]["offers"]],
        [&json!(["lance", "drone", "drone"]), &json!([])]
    );
    assert!(
        last["enemies"][0]["kind"] == "seeker"
            && last["enemies"][0]["boss"].is_null()
            && last["enemies"][1]["boss"] == true
    );
    assert!(last["wave"] == 4 && last["won"] == false);
    assert!(folder.fails(2, "run a.toml --every 1").contains("--trace"));
}

#[test]
fn a_bad_scenario_is_refused_with_its_line() {
    for (text, message) in [
        ("wave = 17", "a.toml:2: `wave` is 17, but must be from 1 to 16"),
        ("autopilot = 'avrage'", "a.toml:2: unknown value `avrage`\nhelp: did you mean `average`?"),
        ("upgrades = ['lanse']", "a.toml:2: `upgrades.0` is wrong: no weapon or upgrade is called `lanse`"),
        ("upgrades = ['lance', 'fan']", "a.toml:2: `upgrades.1` is `fan`, but a ship carries only one weapon"),
        ("[[enemies]]\nkind = 'dragon'", "a.toml:3: `enemies.0.kind` is wrong: no enemy is called `dragon`"),
        ("[[rocks]]\npoints = [[0, 0], [9, 9]]", "a.toml:3: `rocks.0.points` has 2 corners"),
        ("[[rocks]]\npoints = [[0, 0], [90, 90], [90, 0], [0, 50]]", "a.toml:3: `rocks.0.points` must go round"),
        ("[[rocks]]\npoints = [[0, 0], [nan, 90], [90, 0]]", "a.toml:3: `rocks.0.points` must all be within"),
    ] {
        let refusal = Folder::with("a.toml", format!("rules = 'voyage'\n{text}")).fails(1, "run a.toml");
        assert!(refusal.contains(message), "{refusal}");
    }
    assert!(
        Folder::with("a.toml", "upgrades = ['lance']").fails(1, "run a.toml").contains("needs rules that have stages")
    );
}
