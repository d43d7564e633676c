//! All that goes to the GPU for a frame: the uniforms, and the one vertex buffer.
//!
//! That holds a blank, the tube's segments, a batch of blanks, then the overlay's.
//! The blanks give the first segment one before it, and fill the last batch.

use wgpu::{
    BindGroup, BindingResource, Buffer, BufferUsages, CommandEncoder, Device,
    util::{BufferInitDescriptor, DeviceExt, StagingBelt},
};

use super::{
    Parameter,
    frame::Uniform,
    parameters::BLOCK_SIZE,
    pipelines::{BATCH, Layouts},
};
use crate::picture::{Picture, Segment};

const SEGMENT_SIZE: usize = size_of::<Segment>();
/// A block each for the frame, `Tube`, and the three programs' `Knobs`.
const UNIFORMS_SIZE: usize = 5 * BLOCK_SIZE;

pub(super) struct Upload {
    segments: Buffer,
    /// Two triangles for each segment of a batch.
    pub corners: Buffer,
    pub overlay_start: u32,
    uniforms: Buffer,
    /// Group 0 of each program.
    pub for_beam: BindGroup,
    pub for_glass: BindGroup,
    pub for_screen: BindGroup,
    belt: StagingBelt,
}

impl Upload {
    pub(super) fn new(device: &Device, layouts: &Layouts) -> Self {
        let corners: [_; BATCH as usize] =
            std::array::from_fn(|segment| [0, 1, 2, 2, 1, 3].map(|corner| 4 * segment as u16 + corner));
        let contents = bytemuck::cast_slice(&corners);
        let uniforms = buffer(device, "uniforms", UNIFORMS_SIZE as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        let [for_beam, for_glass, for_screen] = [2, 3, 4].map(|knobs| bind(device, layouts, &uniforms, knobs));
        Self {
            segments: segment_buffer(device, 0),
            corners: device.create_buffer_init(&BufferInitDescriptor {
                label: None,
                contents,
                usage: BufferUsages::INDEX,
            }),
            overlay_start: 0,
            uniforms,
            for_beam,
            for_glass,
            for_screen,
            belt: StagingBelt::new(device.clone(), 0),
        }
    }

    pub(super) fn segments_from(&self, index: u32) -> wgpu::BufferSlice<'_> {
        self.segments.slice(u64::from(index) * SEGMENT_SIZE as u64..)
    }

    pub(super) fn write(
        &mut self,
        device: &Device,
        encoder: &mut CommandEncoder,
        picture: &Picture,
        frame: &Uniform,
        parameters: &[Parameter],
    ) {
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
            self.segments = segment_buffer(device, room);
            self.belt = StagingBelt::new(device.clone(), room + UNIFORMS_SIZE as u64);
        }
        self.overlay_start = 1 + picture.on_tube().len() as u32 + BATCH;

        let mut copy = |to: &Buffer, offset: u64, bytes: &[u8]| {
            if let Some(size) = wgpu::BufferSize::new(bytes.len() as u64) {
                self.belt.write_buffer(encoder, to, offset, size).copy_from_slice(bytes);
            }
        };
        copy(&self.uniforms, 0, &uniform_bytes(frame, parameters));
        let mut offset = 0;
        for part in parts {
            copy(&self.segments, offset, part);
            offset += part.len() as u64;
        }
        self.belt.finish_and_recall_on_submit(encoder);
    }
}

pub(crate) fn buffer(device: &Device, label: &str, size: u64, usage: BufferUsages) -> Buffer {
    device.create_buffer(&wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false })
}

fn segment_buffer(device: &Device, size: u64) -> Buffer {
    buffer(device, "segments", size, BufferUsages::VERTEX | BufferUsages::COPY_DST)
}

fn uniform_bytes(frame: &Uniform, parameters: &[Parameter]) -> [u8; UNIFORMS_SIZE] {
    let mut bytes = [0; UNIFORMS_SIZE];
    bytes[..size_of::<Uniform>()].copy_from_slice(bytemuck::bytes_of(frame));
    for parameter in parameters {
        let value: &[u8] = bytemuck::cast_slice(parameter.value.parts());
        bytes[(1 + parameter.block) * BLOCK_SIZE + parameter.offset..][..value.len()].copy_from_slice(value);
    }
    bytes
}

fn bind(device: &Device, layouts: &Layouts, uniforms: &Buffer, knobs_block: usize) -> BindGroup {
    let [smooth, nearest] = [wgpu::FilterMode::Linear, wgpu::FilterMode::Nearest].map(|filter| {
        device.create_sampler(&wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() })
    });
    let block = |index: usize| {
        let size = wgpu::BufferSize::new(BLOCK_SIZE as u64);
        BindingResource::Buffer(wgpu::BufferBinding { buffer: uniforms, offset: (index * BLOCK_SIZE) as u64, size })
    };
    let resources =
        [block(0), block(1), block(knobs_block), BindingResource::Sampler(&smooth), BindingResource::Sampler(&nearest)];
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &layouts.uniforms, entries: &entries })
}
