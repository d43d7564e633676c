//! `bench`: times frames, from handing over the segments until the GPU is idle.

use std::{io::Write, time::Instant};

use anyhow::Result;
use glam::UVec2;
use serde_json::json;

use super::args::Bench;
use crate::{
    desktop::{Camera, Gpu, Timer},
    disk::{Folders, Inputs, load_source},
    picture::Picture,
    source::Source,
    tube::{Moment, PASS_NAMES, Signal, Style},
};

const WARM_UP_FRAMES: u32 = 10;
/// Timestamps can slow a frame, so the passes are timed in further frames of their own.
const MOST_PROFILED_FRAMES: u32 = 30;
const FPS: f64 = 60.0;

pub(super) fn bench(args: &Bench, out: &mut impl Write) -> Result<()> {
    let until = f64::from(WARM_UP_FRAMES + args.frames + MOST_PROFILED_FRAMES) / FPS;
    let mut source = load_source(&args.source, Some(until), &mut Inputs::default())?;
    let style =
        args.canvas.style.flags().knowing_saved_looks(&Folders::of_this_user())?.recipe(source.look()).load()?;
    let gpu = Gpu::offscreen()?;
    let timing = Timing::measure(&gpu, source.as_mut(), 0.0, &style, args.canvas.size, args.frames)?;

    let passes = PASS_NAMES.into_iter().zip(timing.pass_ms).map(|(name, ms)| (name.to_owned(), json!(ms)));
    let info = gpu.adapter.get_info();
    let report = json!({
        "adapter": info.name,
        "backend": info.backend.to_str(),
        "segments": timing.segments,
        "frame_ms": { "median": timing.frame_ms, "p99": timing.slow_frame_ms },
        "pass_ms": serde_json::Map::from_iter(passes),
    });
    Ok(writeln!(out, "{report}")?)
}

/// Each is a median, except for the slow frame, which is the 99th percentile.
pub(super) struct Timing {
    pub segments: u64,
    pub frame_ms: f64,
    pub slow_frame_ms: f64,
    /// Nothing, on a device with no timestamps.
    pub pass_ms: [Option<f64>; PASS_NAMES.len()],
}

impl Timing {
    /// `start` is the second of the source at which to begin.
    pub(super) fn measure(
        gpu: &Gpu,
        source: &mut dyn Source,
        start: f64,
        style: &Style,
        size: UVec2,
        frames: u32,
    ) -> Result<Self> {
        let (mut camera, mut picture) = (Camera::new(gpu, style, size, Signal::PNG)?, Picture::default());
        let (mut frame_ms, mut segments, mut pass_ms) = (Vec::new(), Vec::new(), PASS_NAMES.map(|_| Vec::new()));
        let timed = WARM_UP_FRAMES..WARM_UP_FRAMES + frames;
        for frame in 0..timed.end + frames.min(MOST_PROFILED_FRAMES) {
            let time = start + f64::from(frame) / FPS;
            source.show(time, &mut picture);
            if frame == timed.end {
                camera.timer = Timer::new(gpu);
            }

            let begun = Instant::now();
            camera.frame(&picture, Moment::at_rate(time, FPS), true)?;
            if timed.contains(&frame) {
                frame_ms.push(begun.elapsed().as_secs_f64() * 1e3);
                segments.push(picture.segments.len() as f64);
            }
            let passes = camera.timer.iter().flat_map(|timer| timer.wait(gpu)).flatten();
            pass_ms.iter_mut().zip(passes).for_each(|(times, time)| times.push(time));
        }
        Ok(Self {
            segments: percentile(&mut segments, 50).unwrap_or_default() as u64,
            frame_ms: percentile(&mut frame_ms, 50).unwrap_or_default(),
            slow_frame_ms: percentile(&mut frame_ms, 99).unwrap_or_default(),
            pass_ms: pass_ms.map(|mut times| percentile(&mut times, 50)),
        })
    }
}

/// To three decimals.
fn percentile(values: &mut [f64], percent: usize) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() * percent / 100).map(|value| (value * 1e3).round() / 1e3)
}
