//! The tube with no window: draws on a film.

use anyhow::Result;
use glam::UVec2;

use super::{Film, Gpu, Timer};
use crate::{
    picture::Picture,
    tube::{Moment, Output, Renderer, Signal, Style},
};

pub struct Camera {
    pub renderer: Renderer,
    pub film: Film,
    /// While there is one, it times each frame that is shown.
    pub timer: Option<Timer>,
    /// Seconds.
    memory: f64,
}

impl Camera {
    pub fn new(gpu: &Gpu, style: &Style, size: UVec2, signal: Signal) -> Result<Self> {
        let (film, renderer) = (Film::new(gpu, size, signal)?, gpu.renderer(style, signal)?);
        Ok(Self { renderer, film, timer: None, memory: style.memory() })
    }

    pub(crate) fn restyle(&mut self, style: &Style) -> Result<()> {
        self.memory = style.memory();
        self.film.gpu.compile(style, || self.renderer.restyle(style))
    }

    /// Draws the frame at `time`, after as many earlier ones as its afterglow needs.
    pub fn photograph(&mut self, time: f64, fps: f64, mut draw: impl FnMut(f64, &mut Picture)) -> Result<()> {
        let (earlier, mut picture) = (self.earlier_frames(time, fps), Picture::default());
        for frames_back in (0..=earlier).rev() {
            let time = (time - f64::from(frames_back) / fps).max(0.0);
            draw(time, &mut picture);
            self.frame(&picture, Moment::at_rate(time, fps), frames_back == 0)?;
        }
        Ok(())
    }

    /// How many frames before `time` its afterglow needs.
    pub(crate) fn earlier_frames(&self, time: f64, fps: f64) -> u32 {
        (time.min(self.memory) * fps + 1e-6) as u32
    }

    /// Draws the next frame, and waits for it.
    pub fn frame(&mut self, picture: &Picture, moment: Moment, shown: bool) -> Result<()> {
        let Film { gpu, size, .. } = &self.film;
        let output =
            shown.then(|| Output { timestamps: self.timer.as_ref().map(Timer::queries), ..self.film.output() });
        gpu.checked(|| gpu.submit(|encoder| self.renderer.draw(encoder, picture, *size, moment, output)))?;
        gpu.wait_until_idle()
    }
}
