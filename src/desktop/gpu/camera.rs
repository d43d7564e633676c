//! The tube with no window: draws on a film.

use anyhow::Result;
use glam::UVec2;

use super::{Film, Gpu, Timer, lead_in};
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
}

impl Camera {
    pub fn new(gpu: &Gpu, style: &Style, size: UVec2, signal: Signal) -> Result<Self> {
        let (film, renderer) = (Film::new(gpu, size, signal)?, gpu.renderer(style, signal)?);
        Ok(Self { renderer, film, timer: None, feedback_seconds: 1.0 })
    }

    pub(crate) fn restyle(&mut self, style: &Style) -> Result<()> {
        self.film.gpu.compile(style, || self.renderer.restyle(style))
    }

    /// Draws the frame at `time`, after the earlier ones that it needs.
    pub fn photograph(&mut self, time: f64, fps: f64, mut draw: impl FnMut(f64, &mut Picture)) -> Result<()> {
        let mut picture = Picture::default();
        draw(time, &mut picture);
        for (moment, shown) in self.frames_before(time, fps, &picture) {
            draw(moment.seconds, &mut picture);
            self.frame(&picture, moment, shown)?;
        }
        draw(time, &mut picture);
        self.frame(&picture, Moment::at_rate(time, fps), true)
    }

    /// The frames that leave their afterglow and feedback in `picture`, which is the one at `time`. Each comes with
    /// whether it must reach the screen, and not only the phosphor.
    pub(crate) fn frames_before(&self, time: f64, fps: f64, picture: &Picture) -> Vec<(Moment, bool)> {
        let style = self.renderer.style();
        let frames_in = |seconds: f64| (seconds.min(time) * fps + 1e-6) as u32;
        let shown = if style.has_feedback() { frames_in(self.feedback_seconds) } else { 0 };
        let count = lead_in::count(picture.segments.len(), style.number("afterglow"));
        let for_afterglow = lead_in::steps(frames_in(style.memory()).saturating_sub(shown), count);
        let moment = |frames_back: u32, length: u32| {
            Moment::at_rate((time - f64::from(frames_back) / fps).max(0.0), fps / f64::from(length))
        };
        let unshown = for_afterglow.into_iter().map(|step| (moment(shown + step.frames_back, step.length), false));
        unshown.chain((1..=shown).rev().map(|frames_back| (moment(frames_back, 1), true))).collect()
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
