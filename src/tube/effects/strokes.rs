//! The tube's segments as the effects leave them. strokes.wgsl draws them into a texture, since GL has no other way for
//! a shader to write, and they are copied from there.

use glam::UVec2;
use wgpu::{Buffer, BufferUsages, CommandEncoder, Device, TextureFormat, TextureUsages, TextureView};

use crate::{
    picture::Segment,
    tube::{buffer, texture},
};

const SEGMENTS_IN_A_ROW: u32 = 1024;
const ROW_BYTES: u32 = SEGMENTS_IN_A_ROW * size_of::<Segment>() as u32;

pub(in crate::tube) struct ChangedStrokes {
    pub texels: TextureView,
    /// It is laid out as the start of the vertex buffer is.
    pub segments: Buffer,
}

impl ChangedStrokes {
    pub(in crate::tube) const FORMAT: TextureFormat = TextureFormat::Rgba32Uint;

    pub(in crate::tube) fn rows_for(segments: u32) -> u32 {
        segments.div_ceil(SEGMENTS_IN_A_ROW)
    }

    pub(in crate::tube) fn new(device: &Device, rows: u32) -> Self {
        let (size, bytes) = (UVec2::new(2 * SEGMENTS_IN_A_ROW, rows), u64::from(rows) * u64::from(ROW_BYTES));
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        Self {
            texels: texture(device, "changed strokes", size, Self::FORMAT, usage),
            segments: buffer(device, "changed strokes", bytes, BufferUsages::VERTEX | BufferUsages::COPY_DST),
        }
    }

    pub(in crate::tube) fn rows(&self) -> u32 {
        self.texels.texture().height()
    }

    pub(in crate::tube) fn copy(&self, encoder: &mut CommandEncoder) {
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(ROW_BYTES), ..Default::default() };
        let (texture, to) = (self.texels.texture(), wgpu::TexelCopyBufferInfo { buffer: &self.segments, layout });
        encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size());
    }
}
