//! The one vertex buffer: a blank, the tube's segments, a batch of blanks, then the overlay's.
//! The blanks give the first segment one before it, and fill the last batch.

use wgpu::{
    BufferUsages,
    util::{DeviceExt, StagingBelt},
};

use super::{Gpu, pipelines::BATCH};
use crate::segment::{Picture, Segment};

const SEGMENT_SIZE: usize = size_of::<Segment>();

pub struct Upload {
    pub segments: wgpu::Buffer,
    /// Two triangles for each segment of a batch.
    pub corners: wgpu::Buffer,
    pub overlay_start: u32,
    /// Unlike `write_buffer`, it reuses its memory, which matters for a large picture.
    belt: StagingBelt,
}

impl Upload {
    pub fn new(gpu: &Gpu) -> Self {
        let corners: [_; BATCH as usize] =
            std::array::from_fn(|segment| [0, 1, 2, 2, 1, 3].map(|corner| 4 * segment as u16 + corner));
        let contents = bytemuck::cast_slice(&corners);
        let corners = gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage: BufferUsages::INDEX,
        });
        Self {
            segments: segment_buffer(gpu, 0),
            corners,
            overlay_start: 0,
            belt: StagingBelt::new(gpu.device.clone(), 0),
        }
    }

    pub fn write(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, picture: &Picture) {
        let blanks = [0; BATCH as usize * SEGMENT_SIZE];
        let parts = [
            &blanks[..SEGMENT_SIZE],
            bytemuck::cast_slice(picture.on_tube()),
            &blanks,
            bytemuck::cast_slice(picture.overlay()),
        ];
        let size: u64 = parts.iter().map(|part| part.len() as u64).sum();
        if size > self.segments.size() {
            let room = (size * 3 / 2).max(1 << 16).next_multiple_of(SEGMENT_SIZE as u64);
            (self.segments, self.belt) = (segment_buffer(gpu, room), StagingBelt::new(gpu.device.clone(), room));
        }
        self.overlay_start = 1 + picture.on_tube().len() as u32 + BATCH;

        let mut offset = 0;
        for part in parts {
            if let Some(size) = wgpu::BufferSize::new(part.len() as u64) {
                self.belt.write_buffer(encoder, &self.segments, offset, size).copy_from_slice(part);
                offset += size.get();
            }
        }
        self.belt.finish_and_recall_on_submit(encoder);
    }
}

fn segment_buffer(gpu: &Gpu, size: u64) -> wgpu::Buffer {
    gpu.buffer("segments", size, BufferUsages::VERTEX | BufferUsages::COPY_DST)
}
