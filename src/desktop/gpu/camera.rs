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
    /// The seconds before a frame that are drawn in full, if an effect reads its own last frame.
    pub feedback_seconds: f64,
    has_feedback: bool,
    /// Seconds.
    memory: f64,
}

impl Camera {
    pub fn new(gpu: &Gpu, style: &Style, size: UVec2, signal: Signal) -> Result<Self> {
        let (film, renderer) = (Film::new(gpu, size, signal)?, gpu.renderer(style, signal)?);
        Ok(Self {
            renderer,
            film,
            timer: None,
            feedback_seconds: 1.0,
            has_feedback: style.has_feedback(),
            memory: style.memory(),
        })
    }

    pub(crate) fn restyle(&mut self, style: &Style) -> Result<()> {
        (self.memory, self.has_feedback) = (style.memory(), style.has_feedback());
        self.film.gpu.compile(style, || self.renderer.restyle(style))
    }

    /// Draws the frame at `time`, after as many earlier ones as its afterglow needs.
    pub fn photograph(&mut self, time: f64, fps: f64, mut draw: impl FnMut(f64, &mut Picture)) -> Result<()> {
        let (earlier, mut picture) = (self.earlier_frames(time, f64::INFINITY, fps), Picture::default());
        for frames_back in (0..=earlier).rev() {
            let time = (time - f64::from(frames_back) / fps).max(0.0);
            draw(time, &mut picture);
            self.frame(&picture, Moment::at_rate(time, fps), self.is_shown(frames_back, fps))?;
        }
        Ok(())
    }

    /// How many frames before `time` its feedback and its afterglow need. The afterglow gets at most `lead_in` seconds.
    pub(crate) fn earlier_frames(&self, time: f64, lead_in: f64, fps: f64) -> u32 {
        (self.memory.min(lead_in).max(self.feedback()).min(time) * fps + 1e-6) as u32
    }

    /// Whether a frame so far before the one that is wanted must reach the screen, and not only the phosphor.
    pub(crate) fn is_shown(&self, frames_back: u32, fps: f64) -> bool {
        f64::from(frames_back) <= self.feedback() * fps + 1e-6
    }

    fn feedback(&self) -> f64 {
        if self.has_feedback { self.feedback_seconds } else { 0.0 }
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
