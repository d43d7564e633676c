//! `bench`: times frames, from handing over the segments until the GPU is idle.

use std::{io::Write, time::Instant};

use anyhow::Result;
use serde_json::json;

use super::args::Bench;
use crate::{
    desktop::{Camera, Gpu, Timer},
    disk::{Folders, Inputs, load_source},
    picture::Picture,
    tube::{Moment, PASS_NAMES, Signal},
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
    let mut camera = Camera::new(&gpu, &style, args.canvas.size, Signal::PNG)?;

    let mut picture = Picture::default();
    let (mut frame_ms, mut segments, mut pass_ms) = (Vec::new(), Vec::new(), PASS_NAMES.map(|_| Vec::new()));
    let timed = WARM_UP_FRAMES..WARM_UP_FRAMES + args.frames;
    for frame in 0..timed.end + args.frames.min(MOST_PROFILED_FRAMES) {
        let time = f64::from(frame) / FPS;
        source.show(time, &mut picture);
        if frame == timed.end {
            camera.timer = Timer::new(&gpu);
        }

        let start = Instant::now();
        camera.frame(&picture, Moment::at_rate(time, FPS), true)?;
        if timed.contains(&frame) {
            frame_ms.push(start.elapsed().as_secs_f64() * 1e3);
            segments.push(picture.segments.len() as f64);
        }
        for (times, time) in pass_ms.iter_mut().zip(camera.timer.iter().flat_map(|timer| timer.wait(&gpu)).flatten()) {
            times.push(time);
        }
    }

    let passes =
        PASS_NAMES.into_iter().zip(&mut pass_ms).map(|(name, times)| (name.to_owned(), json!(percentile(times, 50))));
    let info = gpu.adapter.get_info();
    let report = json!({
        "adapter": info.name,
        "backend": info.backend.to_str(),
        "segments": percentile(&mut segments, 50).map(|count| count as u64),
        "frame_ms": { "median": percentile(&mut frame_ms, 50), "p99": percentile(&mut frame_ms, 99) },
        "pass_ms": serde_json::Map::from_iter(passes),
    });
    Ok(writeln!(out, "{report}")?)
}

/// To three decimals.
fn percentile(values: &mut [f64], percent: usize) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() * percent / 100).map(|value| (value * 1e3).round() / 1e3)
}
