//! Encodes a `.gif`. Each frame is clear except where the picture has changed. Most of a vector picture has not, so
//! the file stays small and the whole palette goes to what moves.

use std::{collections::VecDeque, io::Write, thread};

use anyhow::{Result, anyhow};
use glam::UVec2;
use image::RgbaImage;

/// Browsers play a GIF that asks for more at a crawl.
pub(super) const MOST_FPS: f64 = 50.0;
/// A pixel within this many steps of what the GIF already shows is left as it is.
const TOLERANCE: u8 = 3;
/// The place in the palette of a pixel that is left as it is.
const CLEAR: u8 = 255;
/// The quantiser learns badly from few samples, and slowly from many.
const SAMPLES: usize = 20_000;

type Colour = [u8; 4];

pub(super) fn write(
    frames: impl IntoIterator<Item = RgbaImage>,
    size: UVec2,
    fps: f64,
    file: impl Write,
) -> Result<()> {
    let (width, height) = (size.x as u16, size.y as u16);
    let mut encoder = gif::Encoder::new(file, width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut write = |packing: thread::JoinHandle<gif::Frame>| -> Result<()> {
        let frame = packing.join().map_err(|_| anyhow!("a frame could not be encoded"))?;
        Ok(encoder.write_lzw_pre_encoded_frame(&frame)?)
    };

    let hundredths = |frame: u32| (f64::from(frame) * 100.0 / fps).round();
    let (mut showing, mut packing) = (vec![None; size.element_product() as usize], VecDeque::new());
    let cores = thread::available_parallelism().map_or(1, usize::from);
    for (index, image) in (0..).zip(frames) {
        let (changes, delay) = (changes(&image, &mut showing), (hundredths(index + 1) - hundredths(index)) as u16);
        packing.push_back(thread::spawn(move || {
            pack(&changes, gif::Frame { width, height, delay, ..Default::default() })
        }));
        packing.drain(..packing.len().saturating_sub(cores)).try_for_each(&mut write)?;
    }
    packing.into_iter().try_for_each(write)?;
    Ok(encoder.into_inner()?.flush()?)
}

/// The place and the new colour of each pixel that has changed.
fn changes(image: &RgbaImage, showing: &mut [Option<Colour>]) -> Vec<(usize, Colour)> {
    let mut changes = Vec::new();
    for (at, (pixel, shown)) in image.pixels().zip(showing).enumerate() {
        let new = pixel.0;
        if shown.is_none_or(|old| (0..3).any(|part| new[part].abs_diff(old[part]) > TOLERANCE)) {
            *shown = Some(new);
            changes.push((at, new));
        }
    }
    changes
}

/// Chooses the frame's palette, and compresses its pixels.
fn pack(changes: &[(usize, Colour)], mut frame: gif::Frame<'static>) -> gif::Frame<'static> {
    let spaced = changes.iter().cycle().step_by(changes.len() / SAMPLES + 1);
    let samples: Vec<_> = spaced.take(SAMPLES).flat_map(|change| change.1).collect();
    let quantiser = color_quant::NeuQuant::new(1, CLEAR.into(), &samples);
    let mut palette = quantiser.color_map_rgb();
    palette.extend([0; 3]);

    let mut pixels = vec![CLEAR; usize::from(frame.width) * usize::from(frame.height)];
    for (at, colour) in changes {
        pixels[*at] = quantiser.index_of(colour) as u8;
    }
    (frame.buffer, frame.palette) = (pixels.into(), Some(palette));
    (frame.transparent, frame.dispose) = (Some(CLEAR), gif::DisposalMethod::Keep);
    frame.make_lzw_pre_encoded();
    frame
}
