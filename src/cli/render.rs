//! `render`: a still, a sound or a clip, by the ending of the output's name.

use std::cell::LazyCell;

use anyhow::{Result, ensure};
use image::ImageFormat;
use indicatif::ProgressBar;

use super::args::Render;
use crate::{
    desktop::{Camera, Gpu, clip},
    disk::{Folders, Inputs, files, load_source},
    picture::{self, Picture},
    tube::Signal,
};

pub(super) fn render(args: &Render) -> Result<()> {
    let mut inputs = Inputs::default();
    let mut source = load_source(&args.source, Some(args.time.unwrap_or(f64::INFINITY)), &mut inputs)?;
    source.set_frame_time(args.fps.recip());
    source.take_warning().into_iter().for_each(|warning| log::warn!("{warning}"));
    let flags = args.canvas.style.flags().knowing_saved_looks(&Folders::of_this_user())?;
    let mut recipe = flags.recipe(source.look());
    let style = recipe.load_noting(&mut inputs)?;
    files::ensure_not_an_input(&args.output, inputs.paths())?;
    let from = source.nearest_moment(args.from.unwrap_or(0.0));
    let time = args.time.map_or(source.length(), |time| source.nearest_moment(time));
    let ending = files::ending(&args.output);
    if ["wav", "gif", "mp4"].contains(&ending.as_str()) {
        ensure!(from < time, "--from is {from} s, which is not before the end at {time} s");
    }
    let signal = if ending == "exr" { Signal::Light } else { Signal::PNG };
    let camera = || Camera::new(&Gpu::offscreen()?, &style, args.canvas.size, signal);
    // The flags may have chosen a look. If not, the source's changes as it goes.
    let mut restyle = |look: Option<&str>| {
        let wanted = flags.recipe(look);
        (std::mem::replace(&mut recipe, wanted) != recipe).then(|| recipe.load()).transpose()
    };
    let bar = LazyCell::new(|| ProgressBar::new(1000));
    let mut progress = |share: f32| {
        bar.set_position((share * 1000.0) as u64);
        Ok(())
    };
    super::tidy_up_if_interrupted();

    let written = match ending.as_str() {
        "seg" | "svg" => {
            let mut picture = Picture::default();
            source.show(time, &mut picture);
            files::write(&args.output, |file| match ending.as_str() {
                "seg" => Ok(picture::write_text(&picture, file)?),
                _ => Ok(picture::write_svg(&picture, args.canvas.size, file)?),
            })
        }
        "png" | "exr" => {
            let mut camera = camera()?;
            camera.feedback_seconds = args.from.map_or(camera.feedback_seconds, |_| (time - from).max(0.0));
            source.show(time, &mut Picture::default());
            restyle(source.look())?.into_iter().try_for_each(|style| camera.restyle(&style))?;
            camera.photograph(time, args.fps, |time, picture| source.show(time, picture))?;
            files::write(&args.output, |file| match signal {
                Signal::Light => Ok(camera.film.light()?.write_to(file, ImageFormat::OpenExr)?),
                _ => camera.film.write_png(file),
            })
        }
        "wav" => {
            ensure!(
                clip::has_sound(source.as_mut()),
                "{}: a segment list or a drawing has no sound",
                args.source.display()
            );
            files::write(&args.output, |file| clip::write_wav(source.as_mut(), from..time, file, &mut progress))
        }
        _ => {
            let mut clip = clip::Clip {
                camera: camera()?,
                source,
                span: from..time,
                fps: args.fps,
                size: args.canvas.size,
                restyle: &mut restyle,
                progress: &mut progress,
            };
            let write = |file: &mut _| if ending == "gif" { clip.write_gif(file) } else { clip.write_mp4(file) };
            return files::write(&args.output, write);
        }
    };
    source.take_warning().into_iter().for_each(|warning| log::warn!("{warning}"));
    written
}
