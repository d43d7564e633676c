//! The forms that last a while: `.wav`, `.gif` and `.mp4`. Each is streamed, a frame at a time.

mod clipper;
mod gif;
mod video;

use std::{
    fs::File,
    io::{BufWriter, Seek, Write},
    ops::Range,
    sync::mpsc,
    thread,
};

use anyhow::{Result, ensure};
use glam::UVec2;
use image::RgbaImage;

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
/// Frames that may wait between being drawn and being encoded.
const WAITING_FRAMES: usize = 2;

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
    pub fps: f64,
    pub size: UVec2,
    /// The style for the look that a source asks for, if the camera does not have it already.
    pub restyle: &'a mut dyn FnMut(Option<&str>) -> Result<Option<Style>>,
    pub progress: Progress<'a>,
}

impl Clip<'_> {
    pub(crate) fn write_gif(&mut self, file: impl Write + Send) -> Result<()> {
        self.fps = self.fps.min(gif::MOST_FPS);
        let (size, fps) = (self.size, self.fps);
        self.encode_while_drawing(|frames| gif::write(frames, size, fps, file))
    }

    pub(crate) fn write_mp4(&mut self, file: &mut impl Write) -> Result<()> {
        let (video, size, fps) = (Video::new()?, self.size, self.fps);
        if has_sound(self.source.as_mut()) {
            // Beside the frames, the sound takes no time.
            let file = BufWriter::new(File::create(video.sound_path())?);
            write_wav(self.source.as_mut(), self.span.clone(), file, &mut |_| (self.progress)(0.0))?;
        }
        let send = |mut pipe: std::process::ChildStdin| {
            self.encode_while_drawing(move |frames| frames.iter().try_for_each(|frame| Ok(pipe.write_all(&frame)?)))
        };
        video.encode(size, fps, send, file)
    }

    /// `encode` has a thread of its own, so that neither it nor the GPU waits for the other.
    fn encode_while_drawing(
        &mut self,
        encode: impl FnOnce(mpsc::Receiver<RgbaImage>) -> Result<()> + Send,
    ) -> Result<()> {
        let (sender, frames) = mpsc::sync_channel(WAITING_FRAMES);
        thread::scope(|scope| {
            let encoder = scope.spawn(|| encode(frames));
            let drawn = self.draw_frames(sender);
            // If encoding fails, drawing fails too, but without the cause.
            encoder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(drawn)
        })
    }

    fn draw_frames(&mut self, to: mpsc::SyncSender<RgbaImage>) -> Result<()> {
        let (start, fps, mut picture) = (self.span.start, self.fps, Picture::default());
        self.source.set_frame_time(fps.recip());
        self.show(start, &mut picture)?;
        let earlier = self.camera.frames_before(start, fps, &picture);
        let frames = ((self.span.end - start) * fps).round().max(1.0) as usize;
        let share = |done: usize| done as f32 / (earlier.len() + frames) as f32;
        for (index, &(moment, shown)) in earlier.iter().enumerate() {
            (self.progress)(share(index))?;
            self.source.show(moment.seconds, &mut picture);
            self.camera.frame(&picture, moment, shown)?;
        }
        for index in 0..frames {
            (self.progress)(share(earlier.len() + index))?;
            let time = start + index as f64 / fps;
            self.show(time, &mut picture)?;
            self.camera.frame(&picture, Moment::at_rate(time, fps), true)?;
            to.send(self.camera.film.texels()?)?;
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
