//! The tube with no window: draws into a texture and reads it back.

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use half::f16;
use image::{Rgb32FImage, RgbImage};
use wgpu::{BufferUsages, TextureUsages};

use super::{Gpu, Moment, Output, Signal, Style, Tube};
use crate::segment::Picture;

/// A texture to draw on and read back.
pub struct Film {
    gpu: Gpu,
    view: wgpu::TextureView,
    size: UVec2,
}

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

impl Film {
    pub fn new(gpu: &Gpu, size: UVec2, signal: Signal) -> Result<Self> {
        let most = gpu.device.limits().max_texture_dimension_2d;
        ensure!(size.max_element() <= most, "this GPU cannot draw more than {most} pixels across");
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let view =
            gpu.checked(|| gpu.texture("film", size, signal.format(), usage).create_view(&Default::default()))?;
        Ok(Self { gpu: gpu.clone(), view, size })
    }

    pub fn output(&self) -> Output<'_> {
        Output { view: &self.view, columns: None }
    }

    /// For an 8-bit RGBA film.
    pub fn bytes(&self) -> Result<RgbImage> {
        let pixels = self.read(|[red, green, blue, _]: [u8; 4]| [red, green, blue])?;
        RgbImage::from_raw(self.size.x, self.size.y, pixels).context("the film is not 8-bit")
    }

    /// For a floating-point film.
    pub fn light(&self) -> Result<Rgb32FImage> {
        let pixels = self.read(|[red, green, blue, _]: [f16; 4]| [red, green, blue].map(f16::to_f32))?;
        Rgb32FImage::from_raw(self.size.x, self.size.y, pixels).context("the film is not floating-point")
    }

    fn read<Texel: bytemuck::Pod, Part>(&self, convert: impl Fn(Texel) -> [Part; 3]) -> Result<Vec<Part>> {
        // In bands, since a large picture would not fit in one buffer.
        const BAND: u32 = 1024;
        let (gpu, size) = (&self.gpu, self.size);
        let row = size.x as usize * size_of::<Texel>();
        let stride = (row as u32).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer =
            gpu.buffer("readback", (stride * BAND.min(size.y)).into(), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let mut pixels = Vec::with_capacity(size.element_product() as usize);
        for top in (0..size.y).step_by(BAND as usize) {
            let height = BAND.min(size.y - top);
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y: top, z: 0 },
                    ..self.view.texture().as_image_copy()
                },
                wgpu::TexelCopyBufferInfo {
                    buffer: &buffer,
                    layout: wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() },
                },
                wgpu::Extent3d { width: size.x, height, depth_or_array_layers: 1 },
            );
            gpu.queue.submit([encoder.finish()]);
            for line in gpu.read(&buffer)?.chunks(stride as usize).take(height as usize) {
                pixels.extend(
                    line[..row].chunks_exact(size_of::<Texel>()).map(bytemuck::pod_read_unaligned).map(&convert),
                );
            }
        }
        Ok(pixels.into_flattened())
    }
}
