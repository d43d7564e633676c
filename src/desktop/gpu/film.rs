//! A texture to draw on and read back.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use half::f16;
use image::{Rgb32FImage, RgbImage, RgbaImage};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::Gpu;
use crate::tube::{self, Output, Signal, texture};

/// Rows that are read at a time, so that reading takes little memory beside the film's own.
const BAND: u32 = 64;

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
        let view = gpu.checked(|| texture(&gpu.device, "film", size, signal.format(), usage))?;
        Ok(Self { gpu: gpu.clone(), view, size })
    }

    /// Whether [`Self::bytes`] can read a film of this format.
    pub(super) fn has_bytes(format: TextureFormat) -> bool {
        matches!(format.remove_srgb_suffix(), TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm)
    }

    pub fn output(&self) -> Output<'_> {
        Output::whole(&self.view)
    }

    /// For an 8-bit film.
    pub fn bytes(&self) -> Result<RgbImage> {
        let mut bytes = Vec::with_capacity(3 * self.size.element_product() as usize);
        self.write_bytes(&mut bytes)?;
        RgbImage::from_raw(self.size.x, self.size.y, bytes).context("the film is not 8-bit")
    }

    /// For a film of [`Signal::PNG`]. It converts nothing, and so is the quickest way to read one.
    pub(crate) fn texels(&self) -> Result<RgbaImage> {
        let (row, stride) = (4 * self.size.x as usize, self.stride());
        let mut bytes = self.gpu.read(&self.copy_band(0, self.size.y))?;
        if row != stride as usize {
            bytes = bytes.chunks(stride as usize).map(|padded| &padded[..row]).collect::<Vec<_>>().concat();
        }
        RgbaImage::from_raw(self.size.x, self.size.y, bytes).context("the film is not 8-bit")
    }

    /// For an 8-bit film.
    pub fn write_png(&self, file: impl Write) -> Result<()> {
        let mut encoder = png::Encoder::new(file, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgb);
        // The gamma and primaries are what the PNG standard recommends beside sRGB, for readers that do not know it.
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        encoder.set_source_gamma(png::ScaledFloat::from_scaled(45_455));
        encoder.set_source_chromaticities(srgb_chromaticities());
        // The one faster setting panics over a full disk.
        encoder.set_deflate_compression(png::DeflateCompression::Level(1));
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        self.write_bytes(&mut stream)?;
        stream.finish()?;
        Ok(writer.finish()?)
    }

    /// For a floating-point film.
    pub fn light(&self) -> Result<Rgb32FImage> {
        let mut light = Vec::with_capacity(3 * self.size.element_product() as usize);
        for band in self.bands(|[red, green, blue, _]: [f16; 4]| [red, green, blue].map(f16::to_f32)) {
            light.extend(band?);
        }
        Rgb32FImage::from_raw(self.size.x, self.size.y, light).context("the film is not floating-point")
    }

    fn write_bytes(&self, to: &mut impl Write) -> Result<()> {
        let is_blue_first = self.view.texture().format().remove_srgb_suffix() == TextureFormat::Bgra8Unorm;
        let convert = |[a, b, c, _]: [u8; 4]| if is_blue_first { [c, b, a] } else { [a, b, c] };
        self.bands(convert).try_for_each(|band| Ok(to.write_all(&band?)?))
    }

    /// Each is read only when it is asked for.
    fn bands<Texel: bytemuck::Pod, Part>(
        &self,
        convert: impl Fn(Texel) -> [Part; 3],
    ) -> impl Iterator<Item = Result<Vec<Part>>> {
        (0..self.size.y).step_by(BAND as usize).map(move |top| {
            let mut pixels = Vec::with_capacity((self.size.x * BAND) as usize);
            for row in self.gpu.read(&self.copy_band(top, BAND))?.chunks(self.stride() as usize) {
                let texels = row.chunks_exact(size_of::<Texel>()).take(self.size.x as usize);
                pixels.extend(texels.map(bytemuck::pod_read_unaligned).map(&convert));
            }
            Ok(pixels.into_flattened())
        })
    }

    /// The bytes from one row of a band to the next.
    fn stride(&self) -> u32 {
        let texel = self.view.texture().format().block_copy_size(None).expect("a colour format has a size");
        (self.size.x * texel).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
    }

    fn copy_band(&self, top: u32, rows: u32) -> wgpu::Buffer {
        let (gpu, height, stride) = (&self.gpu, rows.min(self.size.y - top), self.stride());
        let buffer = tube::buffer(
            &gpu.device,
            "band",
            (stride * height).into(),
            BufferUsages::MAP_READ | BufferUsages::COPY_DST,
        );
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
            wgpu::Extent3d { width: self.size.x, height, depth_or_array_layers: 1 },
        );
        gpu.in_turn(|| gpu.queue.submit([encoder.finish()]));
        buffer
    }
}

fn srgb_chromaticities() -> png::SourceChromaticities {
    let [white, red, green, blue] = [(31_270, 32_900), (64_000, 33_000), (30_000, 60_000), (15_000, 6_000)]
        .map(|(x, y)| (png::ScaledFloat::from_scaled(x), png::ScaledFloat::from_scaled(y)));
    png::SourceChromaticities { white, red, green, blue }
}
