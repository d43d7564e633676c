//! A small picture of each look that has been looked at and accepted, and how like it a GPU's own picture is.

use anyhow::Result;
use glam::UVec2;
use image::{RgbImage, imageops::crop_imm};

use super::{Camera, Gpu};
use crate::{
    disk::built_in_scenario,
    source::Source,
    tube::{Signal, Style, Value},
};

/// The least likeness that a correct picture has, where 1 is the same picture.
pub const LEAST_LIKENESS: f64 = 0.97;
/// The side of a square that is compared, in pixels.
const PATCH: u32 = 24;

macro_rules! embed {
    ($($look:literal)*) => {
        [$(($look, include_bytes!(concat!("../../../assets/references/", $look, ".png")))),*]
    };
}

/// Each look's name, and its picture as a PNG.
pub const REFERENCES: [(&str, &[u8]); 7] = embed!("cabinet" "camera" "scope" "radar" "colour" "clean" "scanner");

/// The middle of a screen: a ship that thrusts, turns and fires, and a rock that it has just hit.
pub fn photograph(gpu: &Gpu, mut style: Style) -> Result<RgbImage> {
    // Drivers round the dither's noise in different ways, and it would double the size of each file.
    style.set("dither", Value::Number(0.0))?;
    let mut game = built_in_scenario(include_str!("../../../assets/references/scene.toml"))?;
    let mut camera = Camera::new(gpu, &style, UVec2::new(1024, 768), Signal::PNG)?;
    camera.photograph(game.length(), 30.0, |time, picture| game.show(time, picture))?;
    Ok(crop_imm(&camera.film.bytes()?, 464, 288, 12 * PATCH, 8 * PATCH).to_image())
}

/// That of the least alike patch, by structure and colour: a mean over the whole would be mostly black.
pub fn likeness(image: &RgbImage, reference: &[u8]) -> Result<f64> {
    let reference = image::load_from_memory(reference)?.into_rgb8();
    let mut least = 1.0_f64;
    for x in (0..image.width()).step_by(PATCH as usize) {
        for y in (0..image.height()).step_by(PATCH as usize) {
            let [a, b] = [image, &reference].map(|whole| crop_imm(whole, x, y, PATCH, PATCH).to_image());
            least = least.min(image_compare::rgb_hybrid_compare(&a, &b)?.score);
        }
    }
    Ok(least)
}
