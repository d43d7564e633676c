//! Rules as people edit them.

use halation::{
    rules::{BUILT_IN, Mode, Rules, SPRINT},
    sim::{Command, Random, World},
};

fn refusal(text: &str) -> String {
    Rules::parse("mine.toml", text).expect_err(text).to_string()
}

#[test]
fn printed_rules_read_back_the_same_and_explain_every_key() {
    for built_in in &BUILT_IN {
        let (rules, text) = (built_in.rules(), built_in.rules().to_commented_toml());
        assert_eq!(Rules::parse("printed.toml", &text).unwrap(), rules);
        for key in rules.keys().filter(|key| rules.reads(&key.section)) {
            let help = key.help[key.help.len() - 1];
            let explained = if key.table().is_some() { help.into() } else { format!("#{help}\n{} = ", key.name) };
            assert!(text.contains(&explained), "{}.{}", key.section, key.name);
        }
    }
}

#[test]
fn a_file_lists_only_its_changes() {
    let mut expected = SPRINT.rules();
    expected.ship.thrust = 300.0;
    assert_eq!(
        Rules::parse("mine.toml", "base = 'Sprint'\r\n\r\n[SHIP]\r\n\tThrust = 300  \r\n[game]\r\nlives = 3.0\r\n")
            .unwrap(),
        expected
    );
}

#[test]
fn custom_rules_have_their_own_table() {
    let id = |text| Mode::new("mine", Rules::parse("mine.toml", text).unwrap()).id;
    assert_eq!(id("base = 'modern'"), "modern");
    assert_eq!(id("ship.thrust = 300"), id("[ship]\nthrust = 300.0 # mine"));
    assert!(id("ship.thrust = 300") != id("ship.thrust = 301") && id("ship.thrust = 300").starts_with("custom-"));
}

#[test]
fn bad_values_are_refused_with_the_line_the_key_and_the_range() {
    for (text, message) in [
        ("[ship]\nthrust = -1", "mine.toml:2: `ship.thrust` is -1, but must be from 0 to 5000"),
        ("[ship]\n\nthrust = nan", "mine.toml:3: `ship.thrust` is NaN, but must be from 0 to 5000"),
        ("[rocks]\npieces = 1000", "mine.toml:2: `rocks.pieces` is 1000, but must be from 0 to 8"),
        ("[game]\nlives = -3", "mine.toml:2: `game.lives` is -3, but must be from 1 to 99"),
        ("[waves]\nclearance = 2000", "mine.toml:2: `waves.clearance` is 2000, but must be from 0 to 384"),
        ("[large_rock]\nfastest = 30", "mine.toml:2: `large_rock.slowest` is 46.1, but must be from 0 to 30"),
        ("[feel]\nlook = '/dev/zero'", "mine.toml:2: `feel.look` is wrong"),
        ("[game]\nlives = 5\nLives = 9", "is there twice"),
        ("[waves]\nleft = 4", "mine.toml:2: `waves.left` is 4, but must be from 0 to 3"),
        ("[ship]\nthurst = 1", "mine.toml:2: unknown key `thurst`\nhelp: did you mean `thrust`?"),
        ("[ship]\ndrag = 0,5", "write decimals with a point"),
        ("base = 'modren'", "mine.toml:1: no built-in rules are called `modren`\nhelp: did you mean `modern`?"),
    ] {
        assert!(refusal(text).contains(message), "{}", refusal(text));
    }
}

#[test]
fn any_rules_that_are_accepted_can_be_played() {
    let (mut random, mut played) = (Random::new(1), 0);
    let modern = Rules::parse("", "base = 'modern'").unwrap();
    for seed in 0..600 {
        let mut text = String::from("base = 'modern'\n");
        let read = Rules::ranges().filter(|(key, _)| modern.reads(key.split('.').next().unwrap()));
        for (key, range) in read.filter(|_| random.chance(0.04)).collect::<Vec<_>>() {
            text += &format!("{key} = {}\n", range[random.below(2) as usize]);
        }
        let Ok(rules) = Rules::parse("extreme.toml", &text) else { continue };
        let mut game =
            halation::source::Game::new(rules.clone(), World::new_game(&rules, rules.field_for(1.5), 2, seed));
        (0..2000).for_each(|_| _ = game.step([(); 2].map(|()| Command(random.below(32) as u8))));
        let mut picture = halation::picture::Picture::default();
        game.draw(0.004, Default::default(), &mut picture);
        assert!(
            picture.segments.iter().all(|it| it.from.is_finite() && it.to.is_finite() && it.ink.intensity >= 0.0),
            "{text}"
        );
        game.world.check(&rules).expect(&text);
        played += 1;
    }
    assert!(played > 200);
}

#[test]
fn a_slip_in_a_file_of_changes_is_named() {
    for (text, cause) in [
        ("[flocks]\nspeed = 150", "my.toml:2: `flocks.speed` does nothing"),
        ("[dash]\nspeed = 150", "based on `voyage`"),
        ("base = 'voyage'\n[enemies.seekr]\nspeed = 3", "Did you mean `seeker`?"),
        ("base = 'voyage'\n[enemies.turret]\nriders = 'mite'", "my.toml:2: `enemies.monolith.riders` names a boss"),
        ("[waves]\nfirst = 20000001", "is 20000001,"),
    ] {
        let error = halation::rules::Rules::parse("my.toml", text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
