//! The forms that last a while: `.wav`, `.gif` and `.mp4`. Each is streamed, a frame at a time.

mod clipper;
mod video;

use std::{
    fs::File,
    io::{BufWriter, Seek, Write},
    ops::Range,
};

use anyhow::{Result, ensure};
use glam::UVec2;
use image::RgbImage;

pub use self::clipper::Clipper;
use self::video::Video;
use super::Camera;
use crate::{
    picture::Picture,
    sim::{TICKS_PER_SECOND, ticks},
    sound::{Synth, TAPE_RATE as SAMPLE_RATE},
    source::Source,
    tube::{Moment, Style},
};

/// Seconds. A WAV file counts its bytes in 32 bits.
const LONGEST_SOUND: f64 = 21_600.0;
/// No sound rings on for longer, in seconds.
const LONGEST_RING: f64 = 2.5;
/// Browsers play a GIF that asks for more at a crawl.
const MOST_GIF_FPS: f64 = 50.0;
/// A pixel within this many steps of what a GIF already shows is left as it is.
const GIF_TOLERANCE: u8 = 3;

/// Is told what share of some work is done, and stops the work by failing.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(f32) -> Result<()>;

pub(crate) fn has_sound(source: &mut dyn Source) -> bool {
    source.playback().is_some() || source.scope().is_some()
}

pub(crate) fn write_wav(
    source: &mut dyn Source,
    span: Range<f64>,
    file: impl Write + Seek,
    progress: Progress,
) -> Result<()> {
    ensure!(span.end - span.start <= LONGEST_SOUND, "a sound can last at most {LONGEST_SOUND} s");
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let (mut wav, mut synth) = (hound::WavWriter::new(file, spec)?, Synth::new(SAMPLE_RATE));
    if let Some(scope) = source.scope() {
        let [first, last] = [span.start, span.end].map(|time| (time * f64::from(SAMPLE_RATE)).round() as i64);
        for start in (first..last).step_by(4096) {
            progress((start - first) as f32 / (last - first) as f32)?;
            let mut samples = scope.sound(start..last.min(start + 4096)).flatten();
            samples.try_for_each(|sample| wav.write_sample((sample * 32768.0).round() as i16))?;
        }
    }
    let Some(playback) = source.playback() else { return Ok(wav.finalize()?) };
    playback.seek(ticks(span.start - LONGEST_RING));
    let (first, last) = (playback.tick(), ticks(span.end));
    for tick in first..last {
        progress((tick - first) as f32 / (last - first) as f32)?;
        playback.step();
        playback.game.cues().for_each(|cue| synth.cue(cue));
        for sample in (0..SAMPLE_RATE / TICKS_PER_SECOND).flat_map(|_| synth.next_frame()) {
            if tick >= ticks(span.start) {
                wav.write_sample((sample * f32::from(i16::MAX)) as i16)?;
            }
        }
    }
    Ok(wav.finalize()?)
}

pub(crate) struct Clip<'a> {
    pub camera: Camera,
    pub source: Box<dyn Source>,
    pub span: Range<f64>,
    /// The most seconds before the span that are drawn for their afterglow.
    pub lead_in: f64,
    pub fps: f64,
    pub size: UVec2,
    /// The style for the look that a source asks for, if the camera does not have it already.
    pub restyle: &'a mut dyn FnMut(Option<&str>) -> Result<Option<Style>>,
    pub progress: Progress<'a>,
}

impl Clip<'_> {
    pub(crate) fn write_gif(&mut self, file: impl Write) -> Result<()> {
        self.fps = self.fps.min(MOST_GIF_FPS);
        let (width, height, fps) = (self.size.x as u16, self.size.y as u16, self.fps);
        let mut encoder = gif::Encoder::new(file, width, height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let mut showing = vec![None; self.size.element_product() as usize];
        self.each_frame(|index, image| {
            let hundredths = |frame: u32| (f64::from(frame) * 100.0 / fps).round();
            let delay = (hundredths(index + 1) - hundredths(index)) as u16;
            Ok(encoder.write_frame(&gif::Frame { width, height, delay, ..gif_changes(&image, &mut showing) })?)
        })?;
        Ok(encoder.into_inner()?.flush()?)
    }

    pub(crate) fn write_mp4(&mut self, file: &mut impl Write) -> Result<()> {
        let (video, size, fps) = (Video::new()?, self.size, self.fps);
        if has_sound(self.source.as_mut()) {
            // Beside the frames, the sound takes no time.
            let file = BufWriter::new(File::create(video.sound_path())?);
            write_wav(self.source.as_mut(), self.span.clone(), file, &mut |_| (self.progress)(0.0))?;
        }
        video.encode(size, fps, |mut frames| self.each_frame(move |_, image| Ok(frames.write_all(&image)?)), file)
    }

    fn each_frame(&mut self, mut take: impl FnMut(u32, RgbImage) -> Result<()>) -> Result<()> {
        let frames = ((self.span.end - self.span.start) * self.fps).round().max(1.0) as u32;
        let mut picture = Picture::default();
        self.source.set_frame_time(self.fps.recip());
        self.show(self.span.start, &mut picture)?;
        // Frames before the first leave their afterglow in it.
        let earlier = self.camera.earlier_frames(self.span.start, self.lead_in, self.fps);
        for step in 0..earlier + frames {
            (self.progress)(step as f32 / (earlier + frames) as f32)?;
            let time = (self.span.start + (f64::from(step) - f64::from(earlier)) / self.fps).max(0.0);
            let index = step.checked_sub(earlier);
            if index.is_some() {
                self.show(time, &mut picture)?
            } else {
                self.source.show(time, &mut picture)
            }
            let is_shown = self.camera.is_shown(earlier.saturating_sub(step), self.fps);
            self.camera.frame(&picture, Moment::at_rate(time, self.fps), is_shown)?;
            index.into_iter().try_for_each(|index| take(index, self.camera.film.bytes()?))?;
        }
        Ok(())
    }

    /// Also gives the camera the look of that moment.
    fn show(&mut self, time: f64, picture: &mut Picture) -> Result<()> {
        self.source.show(time, picture);
        self.source.take_warning().into_iter().for_each(|warning| log::warn!("{warning}"));
        (self.restyle)(self.source.look())?.into_iter().try_for_each(|style| self.camera.restyle(&style))?;
        Ok(())
    }
}

/// A frame that is clear except where the picture has changed. Most of a vector picture has not,
/// so the file stays small and the whole palette goes to what moves.
fn gif_changes(image: &RgbImage, showing: &mut [Option<[u8; 3]>]) -> gif::Frame<'static> {
    const CLEAR: u8 = 255;
    let differs = |new: [u8; 3], old: Option<[u8; 3]>| {
        old.is_none_or(|old| (0..3).any(|part| new[part].abs_diff(old[part]) > GIF_TOLERANCE))
    };
    let changes = image.pixels().map(|pixel| pixel.0).enumerate().filter(|&(at, new)| differs(new, showing[at]));
    let (places, colours): (Vec<_>, Vec<_>) =
        changes.map(|(at, [red, green, blue])| (at, [red, green, blue, 255])).unzip();
    // The quantiser learns badly from few samples, and slowly from many.
    let samples: Vec<_> =
        colours.iter().cycle().step_by(colours.len() / 20_000 + 1).take(20_000).flatten().copied().collect();
    let quantiser = color_quant::NeuQuant::new(1, CLEAR.into(), &samples);
    let mut palette = quantiser.color_map_rgb();
    palette.extend([0; 3]);

    let mut buffer = vec![CLEAR; showing.len()];
    for (at, colour @ [red, green, blue, _]) in places.into_iter().zip(colours) {
        buffer[at] = quantiser.index_of(&colour) as u8;
        showing[at] = Some([red, green, blue]);
    }
    let dispose = gif::DisposalMethod::Keep;
    gif::Frame {
        buffer: buffer.into(),
        palette: Some(palette),
        transparent: Some(CLEAR),
        dispose,
        ..Default::default()
    }
}
