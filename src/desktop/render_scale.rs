//! On a machine too slow for its screen, draws a smaller picture and stretches it.

use std::time::Instant;

use anyhow::Result;
use glam::UVec2;
use wgpu::TextureView;

use super::{
    Gpu,
    pace::{Pace, Resize},
    stretch::Stretched,
};

/// Below this many pixels the picture would suffer more than the frame rate gains.
const FEWEST_PIXELS: u32 = 960 * 540;
/// More than this many would take much memory and look no sharper.
const MOST_PIXELS: u32 = 6016 * 3384;
/// A software driver cannot keep up with more, so there is no need to wait and see.
const MOST_SOFTWARE_PIXELS: u32 = 3440 * 1440;

pub(super) struct RenderScale {
    gpu: Gpu,
    pace: Pace,
    screen: (UVec2, wgpu::TextureFormat),
    /// The sizes that it may draw at, largest first, and which of them is in use.
    sizes: Vec<UVec2>,
    step: usize,
    stretched: Option<Stretched>,
}

impl RenderScale {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let screen = (UVec2::ONE, wgpu::TextureFormat::Rgba8Unorm);
        Self { gpu: gpu.clone(), pace: Pace::default(), screen, sizes: vec![screen.0], step: 0, stretched: None }
    }

    pub(super) fn rest(&mut self) {
        self.pace.rest();
    }

    /// The size that frames are drawn at.
    pub(super) fn size(&self) -> UVec2 {
        self.sizes[self.step]
    }

    /// Has `draw` fill the screen, directly or not. Returns the new size if slowness has just lowered it.
    pub(super) fn draw(
        &mut self,
        screen: &wgpu::Texture,
        draw: impl FnOnce(&TextureView, UVec2),
    ) -> Result<Option<UVec2>> {
        let (shape, mut is_lowered) = ((UVec2::new(screen.width(), screen.height()), screen.format()), false);
        if std::mem::replace(&mut self.screen, shape) != shape {
            let is_software = self.gpu.is_software();
            self.sizes = sizes(shape.0, if is_software { MOST_SOFTWARE_PIXELS } else { MOST_PIXELS });
            self.step = 0;
            self.stretched = None;
            self.pace = Pace::default();
            is_lowered = is_software && self.size() != shape.0;
        }
        let question =
            self.pace.question(Instant::now()).and_then(|question| Some((question, self.step_for(question)?)));

        // A frame that is timed is drawn aside, since drawing on the screen's own texture can wait for the screen.
        let (size, screen) = (self.size(), screen.create_view(&Default::default()));
        if size == shape.0 && question.is_none() {
            self.stretched = None;
            draw(&screen, size);
            return Ok(None);
        }
        self.stretched.take_if(|stretched| stretched.size != size);
        let stretched = self.stretched.get_or_insert_with(|| Stretched::new(&self.gpu, size, shape.1));
        if let Some((question, step)) = question {
            self.gpu.wait_until_idle()?;
            let start = Instant::now();
            draw(&stretched.view, size);
            self.gpu.wait_until_idle()?;
            if self.pace.answer(question, start.elapsed()) {
                (self.step, is_lowered) = (step, question == Resize::Smaller);
                log::info!("drawing at {}x{}", self.sizes[step].x, self.sizes[step].y);
            }
        } else {
            draw(&stretched.view, size);
        }
        stretched.show(&self.gpu, &screen);
        Ok(is_lowered.then(|| self.size()))
    }

    /// Nothing, if there is no such size.
    fn step_for(&self, resize: Resize) -> Option<usize> {
        self.step
            .checked_add_signed(if resize == Resize::Smaller { 1 } else { -1 })
            .filter(|&step| step < self.sizes.len())
    }
}

fn sizes(screen: UVec2, most_pixels: u32) -> Vec<UVec2> {
    let ever_smaller = std::iter::successors(Some(screen), |size| Some(size * 2 / 3));
    let mut allowed = ever_smaller.skip_while(|size| size.element_product() > most_pixels);
    allowed.next().into_iter().chain(allowed.take_while(|size| size.element_product() >= FEWEST_PIXELS)).collect()
}
