//! A small picture of each look that has been looked at and accepted, and how far a GPU's own picture is from it.

use anyhow::Result;
use glam::UVec2;
use image::{RgbImage, imageops::crop_imm};

use super::{Camera, Gpu};
use crate::{
    source::{Playback, Scenario, Source},
    tube::{Signal, Style, Value},
};

/// The largest [`difference`] of a correct picture. Rounding every pixel the other way makes one of 1, and a ring that
/// is a sixth too small makes one of over 2.
pub const MOST_DIFFERENCE: f64 = 1.5;
/// The side of a square that is compared, in pixels.
const PATCH: u32 = 24;
const PATCHES: UVec2 = UVec2::new(12, 8);

macro_rules! embed {
    ($($look:literal)*) => {
        [$(($look, include_bytes!(concat!("../../../assets/references/", $look, ".png")))),*]
    };
}

/// Each look's name, and its picture as a PNG.
pub const REFERENCES: [(&str, &[u8]); 7] = embed!("cabinet" "camera" "scope" "radar" "colour" "clean" "scanner");

/// The middle of a screen: a ship that thrusts, turns and fires, and a rock that it has just hit.
pub fn photograph(gpu: &Gpu, mut style: Style) -> Result<RgbImage> {
    // Its noise would only make each file larger.
    style.set("dither", Value::Number(0.0))?;
    let mut game = Playback::from(Scenario::built_in(include_str!("../../../assets/references/scene.toml")));
    let mut camera = Camera::new(gpu, &style, UVec2::new(1024, 768), Signal::PNG)?;
    camera.photograph(game.length(), 30.0, |time, picture| game.show(time, picture))?;
    Ok(crop_imm(&camera.film.bytes()?, 464, 288, PATCHES.x * PATCH, PATCHES.y * PATCH).to_image())
}

/// The root of the mean square, in steps of an 8-bit screen, in the patch that differs most. Over the whole picture it
/// would be lost in the black.
pub fn difference(image: &RgbImage, reference: &[u8]) -> Result<f64> {
    let reference = image::load_from_memory(reference)?.into_rgb8();
    let of_patch = |(x, y): (u32, u32)| {
        let [own, other] =
            [image, &reference].map(|whole| crop_imm(whole, x * PATCH, y * PATCH, PATCH, PATCH).to_image());
        let squares = own.iter().zip(other.iter()).map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2));
        (squares.sum::<f64>() / own.len() as f64).sqrt()
    };
    let patches = (0..PATCHES.x).flat_map(|x| (0..PATCHES.y).map(move |y| (x, y)));
    Ok(patches.map(of_patch).fold(0.0, f64::max))
}
