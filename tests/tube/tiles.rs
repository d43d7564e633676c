//! The screen drawn in tiles, against the screen drawn at every pixel.

use glam::UVec2;
use halation::{
    looks::BUILT_IN_LOOKS,
    segment::Picture,
    tube::{Camera, Recipe, Signal, Value},
};

use crate::{
    Bench,
    common::{cli::Folder, scenario},
    drawing, greatest_step,
};

/// Any shader of one's own turns the tiles off.
const NO_EFFECT: &str = "fn effect(light: vec3f, uv: vec2f) -> vec3f { return light; }";

/// Returns the share of bytes that differ, none of them by more than a step.
#[track_caller]
fn compare<Draw: FnMut(f64, &mut Picture)>(
    bench: &Bench,
    recipe: Recipe,
    size: [u32; 2],
    draw: impl Fn() -> Draw,
) -> f64 {
    let folder = Folder::with("effect.wgsl", NO_EFFECT);
    let [tiled, whole] = [None, Some(folder.path().into())].map(|shaders| {
        let style = Recipe { shaders, ..recipe.clone() }.load().unwrap();
        let mut camera = Camera::new(&bench.gpu, &style, UVec2::from(size), Signal::PNG).unwrap();
        camera.photograph(0.5, 20.0, draw()).unwrap();
        camera.film.bytes().unwrap()
    });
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
        assert!(share > 0.0 && share < 0.05, "{look}: {share}");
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
            let set = changes.iter().map(|&(name, value)| (name.into(), Value::Number(value))).collect();
            compare(&bench, Recipe { set, ..Recipe::default() }, size, || drawing(&specks));
        }
    }
}
