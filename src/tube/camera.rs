//! The tube with no window: draws on a film.

use anyhow::Result;
use glam::UVec2;

use super::{Film, Gpu, Moment, Signal, Style, Tube};
use crate::segment::Picture;

pub struct Camera {
    pub tube: Tube,
    pub film: Film,
    picture: Picture,
    /// Seconds.
    memory: f64,
}

impl Camera {
    pub fn new(gpu: &Gpu, style: &Style, size: UVec2, signal: Signal) -> Result<Self> {
        let (film, tube) = (Film::new(gpu, size, signal)?, Tube::new(gpu, style, signal)?);
        Ok(Self { tube, film, picture: Picture::default(), memory: style.memory() })
    }

    /// Draws the frame at `time`, after as many earlier ones as its afterglow needs.
    pub fn photograph(&mut self, time: f64, fps: f64, mut draw: impl FnMut(f64, &mut Picture)) -> Result<()> {
        let earlier = (time.min(self.memory) * fps + 1e-6) as u32;
        for frames_back in (0..=earlier).rev() {
            self.frame((time - f64::from(frames_back) / fps).max(0.0), fps, frames_back == 0, &mut draw)?;
        }
        Ok(())
    }

    /// Draws the next frame, and waits for it.
    pub fn frame(&mut self, time: f64, fps: f64, shown: bool, mut draw: impl FnMut(f64, &mut Picture)) -> Result<()> {
        draw(time, &mut self.picture);
        let (film, moment) = (&self.film, Moment::new(time, fps.recip() as f32));
        film.gpu.checked(|| self.tube.draw(&self.picture, film.size, moment, shown.then(|| film.output())))?;
        film.gpu.wait_until_idle()
    }
}
