//! `render`: a still, a sound or a clip, by the ending of the output's name.

use anyhow::{Result, bail, ensure};
use image::ImageFormat;

use super::{args::Render, clip};
use crate::{
    desktop::{Camera, Gpu},
    disk::{files, load_source},
    picture::{self, Picture},
    tube::Signal,
};

pub(super) fn render(args: &Render) -> Result<()> {
    let (mut source, inputs) = load_source(&args.source)?;
    let flags = args.canvas.style.flags();
    let mut recipe = flags.recipe(source.look());
    files::ensure_not_an_input(&args.output, recipe.files().iter().chain(&inputs))?;
    let style = recipe.load()?;
    let from = source.nearest_moment(args.from);
    let time = args.time.map_or(source.length(), |time| source.nearest_moment(time));
    let ending = files::ending(&args.output);
    if ["wav", "gif", "mp4"].contains(&ending.as_str()) {
        ensure!(from < time, "--from is {from} s, which is not before the end at {time} s");
    }
    let signal = if ending == "exr" { Signal::Light } else { Signal::PNG };
    let camera = || Camera::new(&Gpu::offscreen()?, &style, args.canvas.size, signal);
    super::tidy_up_if_interrupted();

    match ending.as_str() {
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
            source.show(time, &mut Picture::default());
            clip::follow_look(&*source, &flags, &mut recipe, &mut camera)?;
            camera.photograph(time, args.fps, |time, picture| source.show(time, picture))?;
            files::write(&args.output, |file| match signal {
                Signal::Light => Ok(camera.film.light()?.write_to(file, ImageFormat::OpenExr)?),
                _ => camera.film.write_png(file),
            })
        }
        "wav" => {
            let Some(playback) = source.playback() else {
                bail!("{}: a segment list has no sound", args.source.display());
            };
            files::write(&args.output, |file| clip::write_wav(playback, from..time, file))
        }
        _ => {
            let mut clip = clip::Clip {
                camera: camera()?,
                source,
                span: from..time,
                fps: args.fps,
                size: args.canvas.size,
                flags,
                recipe,
            };
            files::write(&args.output, |file| if ending == "gif" { clip.write_gif(file) } else { clip.write_mp4(file) })
        }
    }
}
