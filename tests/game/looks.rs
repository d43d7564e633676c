//! Looks that are saved, shared and set aside, the studio's memory, and the effects in Settings.

use std::{fs, path::Path};

use halation::{
    app::News,
    disk::{Launch, Purpose, Recipe, StyleFlags},
    input::Phase,
    tube::{GALLERY, Value},
};

use crate::{
    common::{
        cli::Folder,
        visit::{Visit, launch, snapshot},
    },
    reload::effect,
};

const SKY: &str =
    "var sky: texture_2d<f32>;\nfn finish(colour: vec3f, uv: vec2f) -> vec3f { return tube_image(sky, uv).rgb; }";
const PICTURE: &[u8] = include_bytes!("../../assets/icon.png");

/// With the settings where the real binary has them too.
fn launch_in(home: &Folder) -> Launch {
    let mut launch = launch(home.path());
    launch.folders.config = Some(home.path().join("config/halation"));
    launch
}

fn visit_to(home: &Folder) -> Visit {
    Visit::of(launch_in(home))
}

fn studio(home: &Folder, source: Option<&str>, effects: &[&str]) -> Visit {
    let effects = effects.iter().map(|name| home.path().join(name).to_string_lossy().into()).collect();
    let style = StyleFlags { shaders: Some(home.path().join("mine")), effects, ..StyleFlags::default() };
    Visit::of(Launch { style, purpose: Purpose::Studio(source.map(|it| home.path().join(it))), ..launch_in(home) })
}

/// From the panel, where one knob and the four main parameters come before the button.
fn save(visit: &mut Visit) {
    visit.tap("Tab ArrowDown ArrowDown ArrowDown ArrowDown ArrowDown Enter Tab");
}

fn effects(visit: &Visit) -> Vec<String> {
    visit.app.style().effects.into_iter().map(|(name, _)| name).collect()
}

fn names_in(folder: &Path) -> Vec<String> {
    snapshot(folder).into_keys().map(|path| path.to_string_lossy().replace('\\', "/")).collect()
}

#[test]
fn a_look_from_the_studio_opens_on_another_machine_with_all_that_it_needs() {
    let home = Folder::with("mine/effect.wgsl", effect(100.0));
    home.write("elsewhere/night.wgsl", SKY);
    home.write("elsewhere/Sky.PNG", PICTURE);
    home.write("elsewhere/private.png", PICTURE);
    let mut visit = studio(&home, None, &["elsewhere/night.wgsl"]);
    visit.tap("Tab ArrowRight Tab");
    save(&mut visit);
    let saved = home.path().join("config/halation/looks/mine");
    let expected = ["effect.wgsl", "effects/night/finish.wgsl", "effects/night/sky.png", "look.toml"];
    assert_eq!(names_in(&saved), expected);
    assert!(home.succeeds("looks").lines().any(|line| line.starts_with("mine ")));

    let friend = Folder::with("line.seg", "0 0 9 9 1");
    snapshot(&saved)
        .iter()
        .for_each(|(path, bytes)| friend.write(&format!("config/halation/looks/gift/{}", path.display()), bytes));
    drop((visit, home));
    friend.succeeds("render line.seg --look gift -o out.seg");
    let mut visit = visit_to(&friend);
    ["SETTINGS", "PICTURE"].into_iter().for_each(|row| visit.choose(row));
    visit.tap("ArrowLeft");
    assert_eq!((visit.selected(), visit.app.style().number("gain")), ("LOOK: GIFT".into(), 104.0));
    assert_eq!(effects(&visit), ["gift", "night"]);
}

#[test]
fn the_studio_remembers_its_sliders_and_replaces_only_its_own_look() {
    let home = Folder::with("mine/effect.wgsl", effect(100.0));
    home.write("config/halation/looks/mine.toml", "bloom = 0.5");
    for gain in [104.0, 108.0, 112.0] {
        let mut visit = studio(&home, None, &[]);
        visit.tap("Tab ArrowRight Tab");
        save(&mut visit);
        assert_eq!(visit.app.style().number("gain"), gain);
    }
    let expected = [
        ".mine-2.before/effect.wgsl",
        ".mine-2.before/look.toml",
        "mine-2/effect.wgsl",
        "mine-2/look.toml",
        "mine.toml",
    ];
    assert_eq!(names_in(&home.path().join("config/halation/looks")), expected);
    assert!(
        home.succeeds("looks mine-2").ends_with("gain = 112\n")
            && home.read("config/halation/looks/mine.toml") == b"bloom = 0.5"
    );

    home.write("mine/effect.wgsl", effect(7.0));
    assert_eq!(studio(&home, None, &[]).app.style().number("gain"), 7.0, "a new default wins");
}

#[test]
fn the_studio_reloads_its_source_its_look_and_its_pictures() {
    let home = Folder::with("mine/effect.wgsl", effect(1.0));
    home.write("art.seg", "0 0 9 9 1");
    let mut visit = studio(&home, Some("art.seg"), &[]);
    let shown_after = |visit: &mut Visit, name: &str, contents: &[u8]| {
        home.write(name, contents);
        visit.wait(0.2);
        (visit.picture.on_tube().len(), visit.texts().join(" "))
    };
    assert_eq!(shown_after(&mut visit, "art.seg", b"0 0 9 9 1\n1 1 5 5 1").0, 2);
    let (segments, texts) = shown_after(&mut visit, "art.seg", b"0 0 nine");
    assert!(segments == 2 && texts.contains("art.seg:1"), "{texts}");
    assert!(!shown_after(&mut visit, "art.seg", b"0 0 9 9 1").1.contains("art.seg"));

    shown_after(&mut visit, "mine/look.toml", b"effects = ['echo', '.', 'dashes']\necho.zoom = -1");
    assert_eq!((effects(&visit).join(" "), visit.app.style().number("zoom")), ("echo mine dashes".into(), -1.0));

    assert!(shown_after(&mut visit, "mine/finish.wgsl", SKY.as_bytes()).1.contains("no picture"));
    assert!(!shown_after(&mut visit, "mine/sky.png", PICTURE).1.contains("no picture"));
}

#[test]
fn a_look_or_an_effect_that_is_dropped_is_copied_and_chosen() {
    let home = Folder::with("gifts/warm/warm.toml", "shaders = '.'\ngain = 5");
    home.write("gifts/warm/effect.wgsl", effect(1.0));
    home.write(
        "gifts/toy.glsl",
        "void mainImage(out vec4 c, in vec2 at) { c = texture(iChannel0, at / iResolution.xy); }",
    );
    home.write("gifts/soft.toml", "bloom = 0.6");
    home.write("gifts/broken/effect.wgsl", "fn");
    let mut visit = visit_to(&home);
    for (dropped, chosen) in
        [("toy.glsl", "toy"), ("soft.toml", "soft"), ("warm", "warm"), ("warm", "warm"), ("broken", "warm")]
    {
        visit.disk.open(&home.path().join("gifts").join(dropped), &mut visit.app);
        assert_eq!(visit.app.settings().look, chosen);
    }
    assert!(visit.notices().contains("effect.wgsl:1:"), "{}", visit.notices());
    drop(visit);
    fs::remove_dir_all(home.path().join("gifts")).unwrap();
    assert_eq!(visit_to(&home).app.style().number("gain"), 5.0);
}

#[test]
fn a_look_reads_no_picture_from_outside_its_folder() {
    let home = Folder::with("outside/finish.wgsl", SKY);
    home.write("outside/sky.png", PICTURE);
    let refusal = |look: &str| {
        home.write("shared/look.toml", look);
        Recipe::of(home.path().join("shared").to_str().unwrap()).load().err().expect(look).to_string()
    };
    for look in ["effects = ['../outside']", "shaders = '../outside'", "effects = ['../outside/finish.wgsl']"] {
        assert!(refusal(look).contains("only from its own folder"), "{}", refusal(look));
    }
    #[cfg(unix)]
    {
        home.write("shared/finish.wgsl", SKY);
        std::os::unix::fs::symlink("../outside/sky.png", home.path().join("shared/sky.png")).unwrap();
        assert!(refusal("").contains("only from its own folder"));
    }
}

#[test]
fn a_picture_that_is_too_large_or_damaged_is_refused_by_name() {
    let mut header = Vec::new();
    let mut writer = png::Encoder::new(&mut header, 30_000, 30_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[]).unwrap();
    drop(writer);
    let home = Folder::with("finish.wgsl", SKY);
    for (bytes, cause) in [
        (&header[..], "30000x30000, past the limit of 8192"),
        (&PICTURE[..400], "cannot be read"),
        (b"", "cannot be read"),
    ] {
        home.write("sky.png", bytes);
        let error = Recipe { shaders: Some(home.path().into()), ..Recipe::default() }.load().err().unwrap().to_string();
        assert!(error.contains("sky.png: ") && error.contains(cause), "{error}");
    }
}

fn home_with_a_look_chosen() -> Folder {
    let home = Folder::with("config/halation/settings.toml", "look = 'dark'");
    home.write("config/halation/looks/dark.toml", "tint = 0");
    home
}

#[test]
fn the_way_back_from_a_look_is_in_the_overlay_for_every_device() {
    let ways: [fn(&mut Visit); 3] = [
        |visit| visit.tap("F9"),
        |visit| visit.tap("PadSelect PadSouth"),
        |visit| visit.point(Some(1), Phase::Down, [60.0, 756.0]),
    ];
    for way in ways {
        let home = home_with_a_look_chosen();
        let mut visit = visit_to(&home);
        visit.wait(0.1);
        assert!(visit.texts().contains(&"F9: the default look".into()) && !visit.picture.overlay().is_empty());
        way(&mut visit);
        assert_eq!((visit.app.settings().look.as_str(), visit.app.style().number("tint")), ("", 0.6));
    }
}

#[test]
fn the_way_back_also_leads_out_of_a_pile_of_effects() {
    let mut visit = Visit::of(Launch::default());
    visit.app.change_settings(|settings| settings.effects = vec!["echo".into(), "streak".into()]);
    visit.wait(0.1);
    assert!(visit.texts().contains(&"F9: the default look".into()) && effects(&visit).len() == 2);
    visit.tap("F9");
    assert!(effects(&visit).is_empty() && visit.app.settings().effects.is_empty());

    let style = StyleFlags { effects: vec!["echo".into()], ..StyleFlags::default() };
    let mut visit = Visit::of(Launch { style, ..Launch::default() });
    visit.tap("F9");
    assert!(visit.notices().contains("the command line") && effects(&visit) == ["echo"]);
}

#[test]
fn a_look_that_only_lists_effects_leaves_the_tube_as_it_was() {
    let open = |text: &str| {
        let home = Folder::with("look.toml", text);
        Recipe::of(&home.path().to_string_lossy()).load().unwrap()
    };
    let [usual, plain] = [Recipe::default().load().unwrap(), open("")].map(|it| it.number("dwell"));
    assert_ne!(usual, plain);
    assert_eq!(open("effects = ['echo']\necho.zoom = 1\nstrength = 2").number("dwell"), usual);

    let mut on_plain_tube = open("effects = ['echo']\nbrightness = 2");
    on_plain_tube.set("brightness", Value::Number(1.0)).unwrap();
    assert_eq!(open(&format!("effects = ['echo']\n{}", on_plain_tube.to_look())).number("dwell"), plain);
}

#[test]
fn a_range_that_leaves_out_the_built_in_look_s_value_gives_the_author_s_default() {
    let narrowed = include_str!("../../shaders/parameters.wgsl").replace("[5, 400] = 130", "[5, 50] = 20");
    let home = Folder::with("mine/parameters.wgsl", narrowed);
    let visit = studio(&home, None, &[]);
    assert_eq!(["dwell", "lag"].map(|name| visit.app.style().number(name)), [20.0, 0.25]);
}

#[test]
fn a_warning_goes_as_soon_as_it_is_mended() {
    let home = Folder::with("mine/efect.wgsl", effect(1.0));
    let mut visit = studio(&home, None, &[]);
    assert!(visit.notices().contains("efect.wgsl"));
    fs::rename(home.path().join("mine/efect.wgsl"), home.path().join("mine/effect.wgsl")).unwrap();
    visit.wait(0.3);
    assert!(effects(&visit) == ["mine"] && !visit.notices().contains("efect.wgsl"), "{}", visit.notices());
}

#[test]
fn a_look_that_killed_or_hung_the_last_start_is_set_aside() {
    let home = home_with_a_look_chosen();
    let first = visit_to(&home);
    assert_eq!(visit_to(&home).app.settings().look, "dark", "another copy's trial has not failed");
    let as_if_killed = snapshot(home.path());
    drop(first);
    visit_to(&home).wait(0.5);
    assert_eq!(visit_to(&home).app.settings().look, "dark");

    let assert_set_aside = |home: &Folder| {
        let visit = visit_to(home);
        assert!(visit.notices().contains("The look `dark` stopped the game"), "{}", visit.notices());
        assert_eq!((visit.app.settings().look.as_str(), visit.app.style().number("tint")), ("", 0.6));
        drop(visit);
        assert!(visit_to(home).notices().is_empty() && home.read("config/halation/looks/dark.toml") == b"tint = 0");
    };
    as_if_killed.iter().for_each(|(path, bytes)| home.write(path.to_str().unwrap(), bytes));
    assert_set_aside(&home);

    let home = home_with_a_look_chosen();
    visit_to(&home).frame(20.0);
    assert_set_aside(&home);

    let home = home_with_a_look_chosen();
    let mut visit = visit_to(&home);
    visit.app.hear(News::PictureLost);
    assert_eq!(visit.app.settings().look, "");
}

#[test]
fn a_player_switches_effects_on_and_off_with_no_files() {
    let home = Folder::with("nothing", "");
    let mut visit = visit_to(&home);
    ["SETTINGS", "EFFECTS"].into_iter().for_each(|row| visit.choose(row));
    visit.tap("ArrowDown Enter ArrowUp Enter");
    assert_eq!((effects(&visit).join(" "), visit.selected()), ("dashes echo".into(), "DASHES: ON".into()));
    drop(visit);

    let mut visit = visit_to(&home);
    assert_eq!(effects(&visit), ["dashes", "echo"]);
    ["SETTINGS", "EFFECTS"].into_iter().for_each(|row| visit.choose(row));
    GALLERY.iter().for_each(|_| visit.tap("Enter ArrowRight"));
    assert!(effects(&visit).len() == GALLERY.len() - 2 && visit.notices().is_empty(), "{}", visit.notices());
    assert_eq!(home.succeeds("effects").lines().count(), GALLERY.len());
}

#[test]
fn a_new_studio_starts_from_any_effect() {
    let home = Folder::with("line.seg", "0 0 9 9 1");
    for effect in &GALLERY {
        // With no display it stops once the folder is set up.
        home.fails(1, &format!("studio from-{0} --from {0}", effect.name));
        let shaders = Some(home.path().join(format!("from-{}", effect.name)));
        let style = Recipe { shaders, ..Recipe::default() }.load().unwrap();
        assert!(style.parameters.iter().any(|it| it.effect.ends_with(effect.name)), "{}", effect.name);
    }
    assert!(home.fails(1, "studio from-dashes --from echo").contains("--from needs a new folder"));
}

#[test]
fn the_studio_can_show_a_ship_being_lost() {
    let home = Folder::with("mine/effect.wgsl", effect(1.0));
    let mut visit = studio(&home, None, &[]);
    visit.tap("KeyK");
    visit.wait(3.5);
    assert!(visit.picture.game.is_some_and(|game| game.since_death < 2.0 && game.blasts.len() >= 2));
}

#[test]
fn saving_never_harms_a_look_or_writes_one_that_cannot_be_opened() {
    let home = Folder::with("mine/effect.wgsl", effect(100.0));
    home.write("bloom.wgsl", effect(1.0));
    home.write("mine/look.toml", "effects = ['../bloom.wgsl']\nbloom = 0.4\n'bloom.gain' = 3");
    studio(&home, None, &[]).tap("Tab ArrowDown ArrowDown ArrowDown ArrowDown ArrowDown ArrowDown Enter");
    let saved = home.path().join("config/halation/looks/mine");
    let (files, mut style) = (snapshot(&saved), Recipe::of(saved.to_str().unwrap()).load().unwrap());
    assert_eq!((style.number("bloom"), style.parameter("bloom.gain").unwrap().value.parts()[0]), (0.4, 3.0));

    let style = StyleFlags { shaders: Some(saved.clone()), ..StyleFlags::default() };
    let mut on_it = Visit::of(Launch { style, purpose: Purpose::Studio(None), ..launch_in(&home) });
    on_it.tap("Tab ArrowRight ArrowDown ArrowDown ArrowDown ArrowDown ArrowDown ArrowDown Enter");
    assert!(on_it.notices().contains("mine-2"), "{}", on_it.notices());

    home.write("mine/effect.wgsl", "fn");
    let mut broken = studio(&home, None, &[]);
    broken.tap("Tab ArrowDown ArrowDown ArrowDown ArrowDown Enter");
    assert!(broken.notices().contains("Nothing was saved") && snapshot(&saved) == files);
}

#[test]
fn turning_flash_and_shake_off_stills_the_tube() {
    let home = Folder::with("config/halation/settings.toml", "look = 'camera'");
    let mut visit = visit_to(&home);
    let unrest =
        |visit: &Visit| ["tube_wander", "tube_hum", "screen_shutter"].map(|it| visit.app.style().number(it) > 0.0);
    assert_eq!(unrest(&visit), [true; 3]);
    visit.app.change_settings(|settings| settings.flashes_and_shake = false);
    assert_eq!(unrest(&visit), [false; 3]);
}
