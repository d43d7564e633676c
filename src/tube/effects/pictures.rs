//! The pictures that effects read: decoded, and then on the GPU.

use std::{io::Cursor, sync::Arc};

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};
use wgpu::{BindGroup, Buffer, BufferUsages, CommandEncoder, Device, TextureFormat, TextureUsages, TextureView};

use crate::tube::{layouts::Layouts, targets::texture};

/// With the engine's own, these are all the textures that GL is sure to offer a shader.
pub(in crate::tube) const MOST_PICTURES: usize = 8;
const LONGEST_SIDE: u32 = 8192;

/// In sRGB, with alpha.
#[derive(PartialEq, Eq)]
pub struct Image(RgbaImage);

impl Image {
    /// From a PNG or a JPEG, and turned the way up that a camera has marked it.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let unreadable = "it cannot be read as a PNG or a JPEG";
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        let mut decoder = reader.into_decoder().context(unreadable)?;
        let (width, height) = decoder.dimensions();
        ensure!(
            width.max(height) <= LONGEST_SIDE,
            "it is {width}x{height}, past the limit of {LONGEST_SIDE} pixels a side"
        );
        let orientation = decoder.orientation().context(unreadable)?;
        let mut image = DynamicImage::from_decoder(decoder).context(unreadable)?;
        image.apply_orientation(orientation);
        Ok(Self(image.into_rgba8()))
    }
}

pub(in crate::tube) struct Pictures {
    images: Vec<Arc<Image>>,
    /// Group 3 of every program.
    pub group: BindGroup,
    /// The next frame copies each into its texture.
    waiting: Vec<(Buffer, TextureView)>,
}

impl Pictures {
    pub(in crate::tube) fn new(device: &Device, layouts: &Layouts, images: &[Arc<Image>]) -> Self {
        let stage = |Image(image): &Image| {
            let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
            let view =
                texture(device, "picture", UVec2::from(image.dimensions()), TextureFormat::Rgba8UnormSrgb, usage);
            let (row, padded_row) = (4 * image.width() as usize, padded_row(image.width()) as usize);
            let mut contents = vec![0; padded_row * image.height() as usize];
            contents
                .chunks_mut(padded_row)
                .zip(image.chunks(row))
                .for_each(|(to, from)| to[..row].copy_from_slice(from));
            let descriptor =
                wgpu::util::BufferInitDescriptor { label: None, contents: &contents, usage: BufferUsages::COPY_SRC };
            (wgpu::util::DeviceExt::create_buffer_init(device, &descriptor), view)
        };
        let waiting: Vec<_> = images.iter().map(|image| stage(image)).collect();
        let views: Vec<_> = waiting.iter().map(|(_, view)| view.clone()).collect();
        Self { images: images.into(), group: layouts.bind_pictures(device, &views), waiting }
    }

    pub(in crate::tube) fn are(&self, images: &[Arc<Image>]) -> bool {
        self.images.iter().map(Arc::as_ptr).eq(images.iter().map(Arc::as_ptr))
    }

    pub(in crate::tube) fn upload(&mut self, encoder: &mut CommandEncoder) {
        for (buffer, view) in self.waiting.drain(..) {
            let texture = view.texture();
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row(texture.width())), ..Default::default() };
            let source = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
            encoder.copy_buffer_to_texture(source, texture.as_image_copy(), texture.size());
        }
    }
}

fn padded_row(width: u32) -> u32 {
    (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
