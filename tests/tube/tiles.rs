//! The screen drawn in tiles, against the screen drawn at every pixel.

use glam::UVec2;
use halation::{
    looks::BUILT_IN_LOOKS,
    segment::Picture,
    tube::{BUILT_IN_SHADERS, Camera, Recipe, Signal},
};
use image::RgbImage;

use crate::{
    Bench, changed,
    common::{cli::Folder, scenario},
    drawing, greatest_step,
};

/// Any shader of one's own turns the tiles off.
const NO_EFFECT: &str = "fn effect(light: vec3f, uv: vec2f) -> vec3f { return light; }";

fn photograph(bench: &Bench, recipe: Recipe, size: [u32; 2], draw: impl FnMut(f64, &mut Picture)) -> RgbImage {
    let mut camera = Camera::new(&bench.gpu, &recipe.load().unwrap(), UVec2::from(size), Signal::PNG).unwrap();
    camera.photograph(0.5, 20.0, draw).unwrap();
    camera.film.bytes().unwrap()
}

/// Returns the share of bytes that differ, none of them by more than a step.
#[track_caller]
fn compare<Draw: FnMut(f64, &mut Picture)>(
    bench: &Bench,
    recipe: Recipe,
    size: [u32; 2],
    draw: impl Fn() -> Draw,
) -> f64 {
    let folder = Folder::with("effect.wgsl", NO_EFFECT);
    let [tiled, whole] = [None, Some(folder.path().into())]
        .map(|shaders| photograph(bench, Recipe { shaders, ..recipe.clone() }, size, draw()));
    assert!(greatest_step(&tiled, &whole) <= 1, "{recipe:?} at {size:?}: {}", greatest_step(&tiled, &whole));
    tiled.iter().zip(whole.iter()).filter(|(a, b)| a != b).count() as f64 / tiled.len() as f64
}

#[test]
fn a_game_in_tiles_is_within_a_step_in_every_look() {
    let bench = Bench::new();
    for (look, _) in BUILT_IN_LOOKS {
        let share = compare(&bench, Recipe::of(look), [1366, 768], || {
            let mut game = scenario("autopilot = true\nwave = 3");
            move |time, picture| game.draw(6.0 + time, Default::default(), picture)
        });
        // Only a software driver uses tiles.
        assert!((share > 0.0) == bench.gpu.is_software() && share < 0.05, "{look}: {share}");
    }
}

#[test]
fn tiles_lose_no_faint_speck_at_any_size() {
    let bench = Bench::new();
    // Each is alone in its tile, at a different place in it, and from far too faint to see up to plain.
    let speck = |index: u16| {
        let [x, y] = [index % 8, index / 8].map(|step| 50.0 + 131.37 * f32::from(step));
        format!("{x} {y} {} {y} {}\n", x + f32::from(index % 2), 1e-7 * 1.3_f32.powi(index.into()))
    };
    let specks: String = (0..48).map(speck).collect();
    let sharpest = [("spot", 0.4), ("bloom", 0.0), ("exposure", 8.0), ("face", 0.0)];
    for size in [[333, 250], [1024, 768], [1920, 1080], [2560, 1600], [3840, 2160]] {
        for changes in [&sharpest[..], &[], &[("spot", 3.0), ("bloom", 0.0)]] {
            compare(&bench, changed(changes), size, || drawing(&specks));
        }
    }
}

#[test]
fn a_crowded_picture_is_within_a_step_to_its_last_row() {
    let bench = Bench::new();
    let line = |index: u16| format!("{0} {1} {0} {2} 0.5\n", index % 40 * 26, index / 40 * 26, index / 40 * 26 + 20);
    let lines: String = (0..1200).map(line).collect();
    for (look, size) in [("cabinet", [43, 31]), ("cabinet", [1280, 960]), ("colour", [341, 255])] {
        compare(&bench, Recipe::of(look), size, || drawing(&lines));
    }
}

#[test]
fn a_glow_that_is_bright_enough_to_turn_white_does_so_in_tiles() {
    let changes = [("colour", 1.0), ("brightness", 4.0), ("bloom", 0.7), ("bloom_radius", 40.0), ("exposure", 8.0)];
    let dots = "512 384 512 384 1 1 0 0\n".repeat(40);
    compare(&Bench::new(), changed(&changes), [1024, 768], || drawing(&dots));
}

#[test]
fn built_in_shaders_spaced_anew_by_an_editor_draw_the_same_picture() {
    let bench = Bench::new();
    let picture =
        |shaders| photograph(&bench, Recipe { shaders, ..Recipe::default() }, [640, 480], drawing("90 90 200 120 1"));
    let built_in = picture(None);
    for (name, text) in BUILT_IN_SHADERS {
        let folder = Folder::with(name, text.replace("\n    ", "\n\t").replace('\n', "  \r\n\r\n"));
        assert_eq!(greatest_step(&picture(Some(folder.path().into())), &built_in), 0, "{name}");
    }
}
