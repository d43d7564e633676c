//! Each look against a small picture that has been looked at and accepted. The measures elsewhere can all hold of a
//! picture that is plausible but wrong.
//!
//! To accept a change, look at the new pictures in `target/tmp/references/vulkan`, then copy them to `references/`.
#![cfg(target_os = "linux")]

use std::{fs, path::Path};

use glam::UVec2;
use halation::{
    desktop::{Camera, Gpu},
    disk::Recipe,
    picture::Picture,
    tube::{BUILT_IN_LOOKS, Signal, Style, Value},
};
use image::RgbImage;

use crate::{
    common::{repository, scenario},
    one_at_a_time, vulkan_and_gl,
};

/// The least likeness that any patch may have, where 1 is the same picture.
const LEAST_LIKENESS: f64 = 0.97;
const PATCH: u32 = 24;

/// The middle of a screen: a ship that thrusts, turns and fires, and a rock that it has just hit.
fn photograph(gpu: &Gpu, style: &Style) -> RgbImage {
    let mut game = scenario(&fs::read_to_string(repository("tests/tube/references/scene.toml")).unwrap());
    let end = halation::sim::seconds(game.end());
    let mut camera = Camera::new(gpu, style, UVec2::new(1024, 768), Signal::PNG).unwrap();
    camera.photograph(end, 30.0, |time, picture: &mut Picture| game.draw(time, Default::default(), picture)).unwrap();
    image::imageops::crop_imm(&camera.film.bytes().unwrap(), 464, 288, 12 * PATCH, 8 * PATCH).to_image()
}

fn reference(look: &str) -> RgbImage {
    image::open(repository(&format!("tests/tube/references/{look}.png"))).unwrap_or_default().into_rgb8()
}

/// That of the least alike patch, by structure and colour: a mean over the whole would be mostly black.
fn likeness(a: &RgbImage, b: &RgbImage) -> f64 {
    if a.dimensions() != b.dimensions() {
        return 0.0;
    }
    let corners = (0..a.width() / PATCH).flat_map(|x| (0..a.height() / PATCH).map(move |y| (x * PATCH, y * PATCH)));
    let of_patch = |(x, y)| {
        let [a, b] = [a, b].map(|image| image::imageops::crop_imm(image, x, y, PATCH, PATCH).to_image());
        image_compare::rgb_hybrid_compare(&a, &b).unwrap().score
    };
    corners.map(of_patch).fold(1.0, f64::min)
}

#[test]
fn each_look_is_like_its_reference_on_vulkan_and_gl() {
    let (_turn, mut unlike) = (one_at_a_time(), Vec::new());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("references");
    for gpu in vulkan_and_gl() {
        let backend = gpu.adapter.get_info().backend;
        for (look, _) in BUILT_IN_LOOKS {
            let image = photograph(&gpu, &Recipe::of(look).load().unwrap());
            let likeness = likeness(&image, &reference(look));
            println!("{look} on {backend}: {likeness:.4}");
            if likeness < LEAST_LIKENESS {
                let path = folder.join(format!("{backend}/{look}.png"));
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                image.save(&path).unwrap();
                unlike.push(path);
            }
        }
    }
    assert!(unlike.is_empty(), "these are unlike their references: {unlike:#?}");
}

#[test]
fn a_plausible_but_wrong_picture_is_unlike_the_reference() {
    let (_turn, gpu) = (one_at_a_time(), Gpu::offscreen().unwrap());
    for (name, value) in [
        ("spot", 0.75),
        ("bloom", 0.15),
        ("halation_radius", 40.0),
        ("afterglow", 0.0),
        ("exposure", 2.5),
        ("tint", 0.8),
    ] {
        let mut style = Recipe::default().load().unwrap();
        style.set(name, Value::Number(value)).unwrap();
        let likeness = likeness(&photograph(&gpu, &style), &reference("cabinet"));
        println!("{name} = {value}: {likeness:.4}");
        assert!(likeness < LEAST_LIKENESS, "{name}");
    }
}
