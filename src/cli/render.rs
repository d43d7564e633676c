//! `render`: a still, a sound or a clip, by the ending of the output's name.

use std::{fs::File, io::BufWriter, path::Path};

use anyhow::{Result, bail, ensure};
use image::ImageFormat;

use super::{args::Render, clip};
use crate::{
    files,
    segment::{self, Picture},
    source::Source,
    tube::{Camera, Gpu, Signal},
};

pub fn render(args: &Render) -> Result<()> {
    let mut source = Source::load(&args.source)?;
    let style = args.canvas.style.choice().recipe(source.look()).load()?;
    let (from, time) = (source.moment(Some(args.from)), source.moment(args.time));
    let ending = files::ending(&args.output);
    if ["wav", "gif", "mp4"].contains(&ending.as_str()) {
        ensure!(from < time, "--from is {from} s, which is not before the end at {time} s");
    }
    let signal = if ending == "exr" { Signal::Light } else { Signal::PNG };
    let camera = || Camera::new(&Gpu::offscreen()?, &style, args.canvas.size, signal);
    let write = |fill: &mut dyn FnMut(&Path) -> Result<()>| {
        files::replace(&args.output, |draft| {
            remove_if_interrupted(draft);
            fill(draft)
        })
    };

    match ending.as_str() {
        "seg" | "svg" => {
            let mut picture = Picture::default();
            source.draw(time, &mut picture);
            files::write(&args.output, |file| match ending.as_str() {
                "seg" => Ok(segment::write_text(&picture, file)?),
                _ => Ok(segment::write_svg(&picture, args.canvas.size, file)?),
            })
        }
        "png" | "exr" => {
            let mut camera = camera()?;
            camera.photograph(time, args.fps, |time, picture| source.draw(time, picture))?;
            write(&mut |draft| {
                let mut file = BufWriter::new(File::create(draft)?);
                match signal {
                    Signal::Light => camera.film.light()?.write_to(&mut file, ImageFormat::OpenExr)?,
                    _ => camera.film.write_png(&mut file)?,
                }
                Ok(file.into_inner().map(drop)?)
            })
        }
        "wav" => {
            let Source::Game(playback) = &mut source else {
                bail!("{}: a segment list has no sound", args.source.display());
            };
            write(&mut |draft| clip::write_wav(playback, from..time, draft))
        }
        _ => {
            let mut clip =
                clip::Clip { camera: camera()?, source, span: from..time, fps: args.fps, size: args.canvas.size };
            write(&mut |draft| if ending == "gif" { clip.write_gif(draft) } else { clip.write_mp4(draft) })
        }
    }
}

/// On Ctrl+C, or a request to end, takes the half-written draft away too.
pub fn remove_if_interrupted(draft: &Path) {
    let folder = files::folder_of(draft).to_owned();
    _ = ctrlc::set_handler(move || {
        _ = std::fs::remove_dir_all(&folder);
        crate::desktop::exit_at_once(130);
    });
}
