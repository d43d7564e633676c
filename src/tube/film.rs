//! A texture to draw on and read back.

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use half::f16;
use image::{Rgb32FImage, RgbImage};
use wgpu::{Buffer, BufferUsages, TextureFormat, TextureUsages};

use super::{Gpu, Output, Signal};

/// Rows that are read at a time. A large picture would not fit in one buffer, and each band is copied once more.
const BAND: u32 = 128;

pub struct Film {
    pub(super) gpu: Gpu,
    view: wgpu::TextureView,
    pub(super) size: UVec2,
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

    /// Whether [`Self::bytes`] can read a film of this format.
    pub(super) fn has_bytes(format: TextureFormat) -> bool {
        matches!(format.remove_srgb_suffix(), TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm)
    }

    pub fn output(&self) -> Output<'_> {
        Output { view: &self.view, columns: None }
    }

    /// For an 8-bit film.
    pub fn bytes(&self) -> Result<RgbImage> {
        self.bytes_from(self.copy_bands())
    }

    /// Gives the GPU its part of [`Self::bytes`], and returns the rest, which any thread can do.
    pub fn bytes_later(self) -> impl FnOnce() -> Result<RgbImage> + Send {
        let bands: Vec<_> = self.copy_bands().collect();
        move || self.bytes_from(bands)
    }

    /// For a floating-point film.
    pub fn light(&self) -> Result<Rgb32FImage> {
        let pixels =
            self.read(self.copy_bands(), |[red, green, blue, _]: [f16; 4]| [red, green, blue].map(f16::to_f32))?;
        Rgb32FImage::from_raw(self.size.x, self.size.y, pixels).context("the film is not floating-point")
    }

    fn bytes_from(&self, bands: impl IntoIterator<Item = Buffer>) -> Result<RgbImage> {
        let pixels = match self.view.texture().format().remove_srgb_suffix() {
            TextureFormat::Bgra8Unorm => self.read(bands, |[blue, green, red, _]: [u8; 4]| [red, green, blue])?,
            _ => self.read(bands, |[red, green, blue, _]: [u8; 4]| [red, green, blue])?,
        };
        RgbImage::from_raw(self.size.x, self.size.y, pixels).context("the film is not 8-bit")
    }

    /// Bytes from one row of a band to the next.
    fn stride(&self) -> u32 {
        let texel = self.view.texture().format().block_copy_size(None).expect("a colour format has a size");
        (self.size.x * texel).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
    }

    /// Each is copied only when it is asked for.
    fn copy_bands(&self) -> impl Iterator<Item = Buffer> {
        let (gpu, size, stride) = (&self.gpu, self.size, self.stride());
        (0..size.y).step_by(BAND as usize).map(move |top| {
            let height = BAND.min(size.y - top);
            let buffer = gpu.buffer("band", (stride * height).into(), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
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
            buffer
        })
    }

    fn read<Texel: bytemuck::Pod, Part>(
        &self,
        bands: impl IntoIterator<Item = Buffer>,
        convert: impl Fn(Texel) -> [Part; 3],
    ) -> Result<Vec<Part>> {
        let mut pixels = Vec::with_capacity(self.size.element_product() as usize);
        for band in bands {
            for row in self.gpu.read(&band)?.chunks(self.stride() as usize) {
                let texels = row.chunks_exact(size_of::<Texel>()).take(self.size.x as usize);
                pixels.extend(texels.map(bytemuck::pod_read_unaligned).map(&convert));
            }
        }
        Ok(pixels.into_flattened())
    }
}
