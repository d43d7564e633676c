//! `check`: holds this GPU's pictures to the references, times it, and prints a report to paste into a bug.

use std::{env::consts, io::Write, path::PathBuf};

use anyhow::{Result, ensure};
use glam::UVec2;
use image::{ImageFormat, RgbImage};

use super::bench::Timing;
use crate::{
    desktop::{
        Gpu,
        references::{self, MOST_DIFFERENCE, REFERENCES},
    },
    disk::{Folders, Recipe, files, made},
    source::{Playback, Scenario, Source},
    tube::PASS_NAMES,
};

/// Each one's name, its scenario, and the second at which the screen has filled.
const SCENES: [(&str, &str, f64); 3] = [
    ("arcade", "autopilot = true\nwave = 5", 5.0),
    ("voyage", "rules = 'voyage'\nautopilot = true\nwave = 8\nlives = 99", 8.0),
    ("swarm", "rules = 'swarm'\nautopilot = true\nlives = 99", 8.0),
];
const SIZES: [UVec2; 2] = [UVec2::new(1920, 1080), UVec2::new(3840, 2160)];
/// Each scene is timed for about this long, so that a card has raised its clock and a slow driver still ends soon.
const TIMED_MS: f64 = 400.0;

pub(super) fn check(out: &mut impl Write) -> Result<()> {
    let gpu = Gpu::offscreen()?;
    let info = gpu.adapter.get_info();
    writeln!(out, "Halation {} on {} {}", env!("CARGO_PKG_VERSION"), consts::OS, consts::ARCH)?;
    writeln!(out, "Adapter: {} ({:?}, {})", info.name, info.device_type, info.backend)?;
    writeln!(out, "Driver: {}", format!("{} {}", info.driver, info.driver_info).trim())?;
    let wrong = compare_looks(&gpu, out)?;
    time_scenes(&gpu, out)?;
    ensure!(wrong == 0, "{wrong} of the {} looks are drawn wrongly on this GPU", REFERENCES.len());
    Ok(())
}

/// Returns how many are wrong.
fn compare_looks(gpu: &Gpu, out: &mut impl Write) -> Result<usize> {
    writeln!(out, "\nLook     Difference from its reference, which must be at most {MOST_DIFFERENCE}")?;
    let mut wrong = 0;
    for (look, reference) in REFERENCES {
        let image = references::photograph(gpu, Recipe::of(look).load()?)?;
        let difference = references::difference(&image, reference)?;
        if difference <= MOST_DIFFERENCE {
            writeln!(out, "{look:<8} {difference:.2}  right")?;
        } else {
            wrong += 1;
            // The rest of the report is wanted even if the picture cannot be saved.
            let place =
                save(look, &image).map_or_else(|error| format!("{error:#}"), |it| format!("see {}", it.display()));
            writeln!(out, "{look:<8} {difference:.2}  WRONG: {place}")?;
        }
        out.flush()?;
    }
    Ok(wrong)
}

fn save(look: &str, image: &RgbImage) -> Result<PathBuf> {
    let path = made(Folders::of_this_user().pictures)?.join(format!("halation-check-{look}.png"));
    files::write(&path, |file| Ok(image.write_to(file, ImageFormat::Png)?))?;
    Ok(path)
}

fn time_scenes(gpu: &Gpu, out: &mut impl Write) -> Result<()> {
    writeln!(out, "\nScene    Size       Segments  Frame, ms  GPU, ms  {}", PASS_NAMES.join(" / "))?;
    for (name, scenario, start) in SCENES {
        let mut game = Playback::from(Scenario::built_in(scenario));
        let style = Recipe::of(game.look().unwrap_or_default()).load()?;
        for size in SIZES {
            let mut timing = Timing::measure(gpu, &mut game, start, &style, size, 3)?;
            let frames = (TIMED_MS / timing.frame_ms).min(300.0) as u32;
            if frames > 10 {
                timing = Timing::measure(gpu, &mut game, start, &style, size, frames)?;
            }
            let figure = |ms: Option<f64>| ms.map_or("-".into(), |ms| format!("{ms:.3}"));
            let (size, on_gpu) = (format!("{}x{}", size.x, size.y), figure(timing.pass_ms.into_iter().sum()));
            let (segments, frame_ms, passes) =
                (timing.segments, timing.frame_ms, timing.pass_ms.map(figure).join(" / "));
            writeln!(out, "{name:<8} {size:<10} {segments:>8} {frame_ms:>10.3} {on_gpu:>8}  {passes}")?;
            out.flush()?;
        }
    }
    Ok(())
}
