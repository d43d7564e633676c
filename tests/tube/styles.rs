//! Parameters, looks, examples and users' shaders.

use halation::{
    desktop::Film,
    disk::Recipe,
    draw::test_card,
    picture::{Blast, GameState, Kind, Picture},
    tube::{BUILT_IN_LOOKS, BUILT_IN_SHADERS, GALLERY, Moment, Signal, Style, Value, View},
};

use crate::{
    Bench, Light,
    common::{beam_with, repository, with_shader},
    greatest_step,
};

/// The test card, just after it came on and just after an explosion.
pub fn card(time: f64, picture: &mut Picture) {
    test_card(time, picture);
    let blast =
        Blast { position: picture.field * glam::Vec2::new(0.3, 0.7), age: 0.2, strength: 1.0, kind: Kind::Rock };
    let game =
        GameState { ship: blast.position, is_playing: true, since_beat: 0.0, since_death: 0.2, ..GameState::default() };
    picture.game = Some(GameState { blasts: [blast].into_iter().collect(), ..game });
    if time == 0.0 {
        picture.segments.clear();
    }
}

pub fn photograph(bench: &Bench, style: &Style) -> image::RgbImage {
    let mut camera = bench.camera(style, 600, Signal::PNG);
    camera.photograph(0.1, 30.0, card).unwrap();
    camera.film.bytes().unwrap()
}

#[test]
fn every_parameter_changes_the_picture_across_its_range() {
    let (bench, white) = (Bench::new(), crate::changed(&[]).load().unwrap());
    let coloured = crate::changed(&[("colour", 1.0)]).load().unwrap();
    for parameter in &white.parameters {
        let needs_colour = ["tube_convergence", "phosphor_purity", "phosphor_mask"].contains(&parameter.name.as_str());
        let base = if needs_colour { &coloured } else { &white };
        let [least, most] = parameter.range;
        let [low, middle, high] = [least, least.midpoint(most), most].map(|value| {
            let mut style = base.clone();
            style.set(&parameter.name, Value::Number(value)).unwrap();
            photograph(&bench, &style)
        });
        assert!(
            greatest_step(&low, &middle) >= 1 && greatest_step(&middle, &high) >= 1 && greatest_step(&low, &high) >= 2,
            "{}",
            parameter.name
        );
    }
}

#[test]
fn every_look_and_example_is_a_picture_of_its_own() {
    let bench = Bench::new();
    let examples = std::fs::read_dir(repository("assets/effects"))
        .unwrap()
        .map(|entry| Recipe { effects: vec![entry.unwrap().file_name().into_string().unwrap()], ..Recipe::default() });
    let mut seen = Vec::new();
    for recipe in BUILT_IN_LOOKS.map(|look| Recipe::of(look.0)).into_iter().chain(examples) {
        let image = photograph(&bench, &recipe.load().unwrap());
        assert!(
            seen.iter().all(|other| greatest_step(&image, other) > 30) && image.iter().any(|&part| part > 200),
            "{recipe:?}"
        );
        seen.push(image);
    }
    assert_eq!(seen.len(), BUILT_IN_LOOKS.len() + GALLERY.len());
}

#[test]
fn no_look_flickers() {
    let bench = Bench::new();
    for (look, _) in BUILT_IN_LOOKS {
        let mut camera = bench.camera(&Recipe::of(look).load().unwrap(), 240, Signal::PNG);
        let still = |_, picture: &mut Picture| {
            test_card(0.0, picture);
            picture.segments.retain(|segment| segment.velocity == glam::Vec2::ZERO);
        };
        camera.photograph(3.0, 30.0, still).unwrap();
        let before = camera.film.bytes().unwrap();
        crate::next_frame(&mut camera, 3.0, 144.0, true, still);
        assert!(greatest_step(&before, &camera.film.bytes().unwrap()) <= 2, "{look}");
    }
}

#[test]
fn the_parts_viewed_alone_add_up_to_the_whole() {
    let (bench, size, mut picture) = (Bench::new(), [480, 360].into(), Picture::default());
    let (mut renderer, film) = (
        bench.gpu.renderer(&crate::plain_tube(&[]), Signal::Light).unwrap(),
        Film::new(&bench.gpu, size, Signal::Light).unwrap(),
    );
    test_card(0.0, &mut picture);
    bench.draw(&mut renderer, &picture, size, Moment::new(0.0, 0.2), None);
    let [whole, parts @ ..] = View::ALL.map(|view| {
        bench.draw(&mut renderer, &picture, size, Moment { view, ..Moment::new(0.0, 0.0) }, Some(film.output()));
        Light(film.light().unwrap()).total()
    });
    assert!(parts.iter().all(|&part| part > 0.0 && part < whole));
    crate::common::assert_near(parts.iter().sum::<f64>(), whole, 0.01);
}

#[test]
fn nan_from_a_shader_does_not_outlive_the_fix() {
    let bench = Bench::new();
    let poison = "return bitcast<f32>(0x7fc00000u + u32(point.length)); //";
    let poisoned = with_shader("beam.wgsl", &beam_with("return select(spot_profile(y * y", poison)).unwrap();
    // The supply's sag is the one thing that rightly carries over.
    let good = crate::plain_tube(&[("sag", 0.0)]);
    let mut camera = bench.camera(&poisoned, 600, Signal::PNG);
    camera.photograph(0.1, 30.0, card).unwrap();
    let expected = photograph(&bench, &good);
    assert!(greatest_step(&camera.film.bytes().unwrap(), &expected) > 100);

    camera.renderer.restyle(&good).unwrap();
    camera.photograph(0.1, 30.0, card).unwrap();
    assert_eq!(camera.film.bytes().unwrap(), expected);
}

#[test]
fn a_shader_that_only_the_gpu_refuses_leaves_the_tube_working() {
    let bench = Bench::new();
    let unfinished = beam_with("const SETTLING_SIGMAS = 8.0;", "override SETTLING_SIGMAS: f32;");
    let good = Recipe::default().load().unwrap();
    let mut camera = bench.camera(&good, 600, Signal::PNG);
    let error = camera.renderer.restyle(&with_shader("beam.wgsl", &unfinished).unwrap()).unwrap_err();
    assert!(error.to_string().contains("beam.wgsl:1:1: "), "{error}");
    camera.photograph(0.1, 30.0, card).unwrap();
    assert_eq!(camera.film.bytes().unwrap(), photograph(&bench, &good));
}

#[test]
fn a_warm_up_or_another_look_leaves_no_trace() {
    let (bench, looks) =
        (Bench::new(), ["colour", "cabinet", "radar", "scope"].map(|it| Recipe::of(it).load().unwrap()));
    let mut camera = bench.camera(&looks[3], 600, Signal::PNG);
    bench.gpu.checked(|| bench.gpu.submit(|encoder| camera.renderer.warm_up(encoder))).unwrap();
    camera.photograph(0.1, 30.0, card).unwrap();
    assert!(camera.film.bytes().unwrap() == photograph(&bench, &looks[3]));
    for style in &looks {
        camera.renderer.restyle(style).unwrap();
        camera.photograph(0.1, 30.0, card).unwrap();
        assert!(camera.film.bytes().unwrap() == photograph(&bench, style));
    }
}

#[test]
fn built_in_shaders_spaced_anew_by_an_editor_draw_the_same_picture() {
    let bench = Bench::new();
    let built_in = photograph(&bench, &Style::default());
    for (name, text) in BUILT_IN_SHADERS {
        let style = with_shader(name, &text.replace("\n    ", "\n\t").replace('\n', "  \r\n\r\n")).unwrap();
        assert!(!style.has_own_shaders() && photograph(&bench, &style) == built_in, "{name}");
    }
}

#[test]
fn parameters_that_a_user_s_file_lacks_take_their_defaults() {
    let bench = Bench::new();
    let own = with_shader("parameters.wgsl", "struct Tube {\n/// # Glass\n/// [0, 1] = 0.5\nbloom: f32 }").unwrap();
    let mut expected = Style::default();
    expected.set("bloom", Value::Number(0.5)).unwrap();
    assert_eq!(own.parameters.len(), expected.parameters.len());
    assert!(photograph(&bench, &own) == photograph(&bench, &expected));
}

#[test]
fn the_hard_edged_spot_that_the_beam_shader_suggests_works() {
    let (bench, suggested) = (Bench::new(), "return f32(sigmas_squared < 2.0);");
    let text = beam_with("return (fourth * fourth) * (fourth * fourth);", suggested);
    assert_eq!(text.matches(suggested).count(), 2);
    let hard = photograph(&bench, &with_shader("beam.wgsl", &text).unwrap());
    assert!(greatest_step(&hard, &photograph(&bench, &Style::default())) > 50);
}
