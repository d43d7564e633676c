//! On a machine too slow for its screen, draws a smaller picture and stretches it.

use std::time::{Duration, Instant};

use glam::UVec2;
use wgpu::{
    TextureUsages, TextureView,
    util::{TextureBlitter, TextureBlitterBuilder},
};

use crate::tube::Gpu;

/// Slower than this is too slow. A 30 Hz screen is not.
const SLOW_FRAME: Duration = Duration::from_millis(45);
/// That must go on for this long, and this many frames, without one quick frame between.
const PATIENCE: (Duration, u32) = (Duration::from_secs(2), 8);
/// Below this many pixels the picture would suffer more than the frame rate gains.
const FEWEST_PIXELS: u32 = 960 * 540;
/// More than this many would take much memory and look no sharper.
const MOST_PIXELS: u32 = 6016 * 3384;
/// A software driver cannot keep up with more, so there is no need to wait and see.
const MOST_SOFTWARE_PIXELS: u32 = 3440 * 1440;

pub struct RenderScale {
    gpu: Gpu,
    is_software: bool,
    pace: Pace,
    screen: (UVec2, wgpu::TextureFormat),
    smaller: Option<(TextureView, TextureBlitter)>,
}

#[derive(Default)]
struct Pace {
    last_frame: Option<Instant>,
    slow_for: (Duration, u32),
}

impl Pace {
    fn is_too_slow(&mut self, now: Instant) -> bool {
        self.slow_for = match self.last_frame.replace(now).map(|last| now - last) {
            Some(frame) if frame > SLOW_FRAME => (self.slow_for.0 + frame, self.slow_for.1 + 1),
            _ => Default::default(),
        };
        self.slow_for.0 >= PATIENCE.0 && self.slow_for.1 >= PATIENCE.1
    }
}

impl RenderScale {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            is_software: gpu.is_software(),
            pace: Pace::default(),
            screen: (UVec2::ONE, wgpu::TextureFormat::Rgba8Unorm),
            smaller: None,
        }
    }

    pub fn rest(&mut self) {
        self.pace = Pace::default();
    }

    /// The size that frames are drawn at.
    pub fn size(&self) -> UVec2 {
        self.smaller
            .as_ref()
            .map_or(self.screen.0, |(view, _)| UVec2::new(view.texture().width(), view.texture().height()))
    }

    /// Has `draw` fill the screen, directly or not. Returns the new size if slowness has just lowered it.
    pub fn draw(&mut self, screen: &wgpu::Texture, draw: impl FnOnce(&TextureView, UVec2)) -> Option<UVec2> {
        let shape = (UVec2::new(screen.width(), screen.height()), screen.format());
        if std::mem::replace(&mut self.screen, shape) != shape {
            (self.smaller, self.pace) = Default::default();
        }
        let (mut size, most) = (self.size(), if self.is_software { MOST_SOFTWARE_PIXELS } else { MOST_PIXELS });
        let is_slow = self.pace.is_too_slow(Instant::now()) && lowered(size).element_product() >= FEWEST_PIXELS;
        if is_slow {
            size = lowered(size);
        }
        while size.element_product() > most {
            size = lowered(size);
        }
        let has_lowered = size != self.size();
        if has_lowered {
            self.make_smaller(size);
        }

        let screen = screen.create_view(&Default::default());
        draw(self.smaller.as_ref().map_or(&screen, |(view, _)| view), self.size());
        if let Some((view, blitter)) = &self.smaller {
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            blitter.copy(&self.gpu.device, &mut encoder, view, &screen);
            self.gpu.queue.submit([encoder.finish()]);
        }
        (has_lowered && (is_slow || self.is_software)).then_some(size)
    }

    fn make_smaller(&mut self, size: UVec2) {
        let (format, usage) = (self.screen.1, TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING);
        let view = self.gpu.texture("smaller", size, format, usage).create_view(&Default::default());
        let blitter =
            TextureBlitterBuilder::new(&self.gpu.device, format).sample_type(wgpu::FilterMode::Linear).build();
        (self.smaller, self.pace) = (Some((view, blitter)), Pace::default());
    }
}

fn lowered(size: UVec2) -> UVec2 {
    size * 2 / 3
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_too_slow(frames_ms: impl IntoIterator<Item = u64>) -> bool {
        let (mut pace, mut now) = (Pace::default(), Instant::now());
        frames_ms.into_iter().any(|ms| {
            now += Duration::from_millis(ms);
            pace.is_too_slow(now)
        })
    }

    #[test]
    fn only_lasting_slowness_counts() {
        assert!(is_too_slow([80; 40]));
        assert!(!is_too_slow([33; 1000]), "a 30 Hz screen");
        assert!(!is_too_slow([16, 5000, 16, 16, 900, 900, 16]), "stalls");
    }
}
