//! All that goes to the GPU for a frame: the uniforms, and the one vertex buffer.
//!
//! That holds a blank, the tube's segments, the graticule's, a batch of blanks, then the overlay's. If an effect has ink, how far
//! along its path each end of each segment is comes last.
//! The blanks give the first segment one before it, and fill the last batch.

use wgpu::{
    BindGroup, BindingResource, Buffer, BufferUsages, CommandEncoder, Device,
    util::{BufferInitDescriptor, DeviceExt, StagingBelt},
};

use super::{
    Form, Parameter, Style,
    effects::{ChangedStrokes, KNOBS_BLOCK, MOST_KNOBS, State},
    frame::Uniform,
    layouts::{self, Layouts},
    parameters::BLOCK_SIZE,
    pipelines::BATCH,
};
use crate::picture::{Picture, Segment};

const SEGMENT_SIZE: usize = size_of::<Segment>();
/// The uniforms are a block each for the frame, `Tube`, the three programs' `Knobs` and the game's state, and then
/// the knobs of the effects.
const STATE_START: usize = 5 * BLOCK_SIZE;
const KNOBS_START: usize = (1 + KNOBS_BLOCK) * BLOCK_SIZE;
const UNIFORMS_SIZE: usize = KNOBS_START + MOST_KNOBS * size_of::<[f32; 4]>();

pub(super) struct Upload {
    segments: Buffer,
    /// Two triangles for each segment of a batch, and then two for each one's trail.
    pub corners: Buffer,
    pub overlay_start: u32,
    pub graticule: Vec<Segment>,
    /// Nothing, unless an effect has a stroke stage.
    pub changed: Option<ChangedStrokes>,
    /// Empty unless there is ink.
    distances: Vec<[f32; 2]>,
    distances_start: u64,
    uniforms: Buffer,
    /// Group 0 of each program.
    pub for_beam: BindGroup,
    pub for_glass: BindGroup,
    pub for_screen: BindGroup,
    belt: StagingBelt,
}

impl Upload {
    pub(super) fn new(device: &Device, layouts: &Layouts) -> Self {
        let corners: [_; 2 * BATCH as usize] =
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
            graticule: Vec::new(),
            changed: None,
            distances: Vec::new(),
            distances_start: 0,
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

    /// The same for the tube's segments, as the effects leave them.
    pub(super) fn strokes_from(&self, index: u32) -> wgpu::BufferSlice<'_> {
        let segments = self.changed.as_ref().map_or(&self.segments, |changed| &changed.segments);
        segments.slice(u64::from(index) * SEGMENT_SIZE as u64..)
    }

    /// Returns the rows of [`Self::changed`].
    pub(super) fn make_room_to_change(&mut self, device: &Device, strokes: Option<u32>) -> u32 {
        let rows = strokes.map_or(0, |strokes| ChangedStrokes::rows_for(1 + strokes + BATCH));
        if self.changed.as_ref().map_or(0, ChangedStrokes::rows) != rows {
            self.changed = (rows > 0).then(|| ChangedStrokes::new(device, rows));
        }
        rows
    }

    pub(super) fn distances_from(&self, index: u32) -> Option<wgpu::BufferSlice<'_>> {
        let start = self.distances_start + u64::from(index) * size_of::<[f32; 2]>() as u64;
        (!self.distances.is_empty()).then(|| self.segments.slice(start..))
    }

    pub(super) fn write(
        &mut self,
        device: &Device,
        encoder: &mut CommandEncoder,
        picture: &Picture,
        (frame, state): (&Uniform, &State),
        style: &Style,
    ) {
        self.distances.clear();
        if style.shaders.needs.ink {
            self.distances.extend(
                distances(picture.on_tube()).chain(distances(&self.graticule)).chain([[0.0; 2]; BATCH as usize]),
            );
        }
        let blanks = [0; BATCH as usize * SEGMENT_SIZE];
        let parts = [
            &blanks[..SEGMENT_SIZE],
            bytemuck::cast_slice(picture.on_tube()),
            bytemuck::cast_slice(&self.graticule),
            &blanks,
            bytemuck::cast_slice(picture.overlay()),
            bytemuck::cast_slice(&self.distances),
        ];
        let size: u64 = parts.iter().map(|part| part.len() as u64).sum();
        if size > self.segments.size() {
            let room = (size * 3 / 2).max(1 << 16).next_multiple_of(SEGMENT_SIZE as u64);
            self.segments = segment_buffer(device, room);
            self.belt = StagingBelt::new(device.clone(), room + UNIFORMS_SIZE as u64);
        }
        self.overlay_start = 1 + (picture.on_tube().len() + self.graticule.len()) as u32 + BATCH;
        self.distances_start = size - size_of_val(&self.distances[..]) as u64;

        let mut copy = |to: &Buffer, offset: u64, bytes: &[u8]| {
            if let Some(size) = wgpu::BufferSize::new(bytes.len() as u64) {
                self.belt.write_buffer(encoder, to, offset, size).copy_from_slice(bytes);
            }
        };
        copy(&self.uniforms, 0, &uniform_bytes(frame, state, &style.parameters));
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

/// A path starts again from 0 wherever the beam jumps.
fn distances(segments: &[Segment]) -> impl Iterator<Item = [f32; 2]> {
    segments.iter().scan((glam::Vec2::NAN, 0.0), |(beam, distance), segment| {
        let start = if *beam == segment.from && !segment.is_dot() { *distance } else { 0.0 };
        (*beam, *distance) = (segment.to, start + segment.from.distance(segment.to));
        Some([start, *distance])
    })
}

fn uniform_bytes(frame: &Uniform, state: &State, parameters: &[Parameter]) -> [u8; UNIFORMS_SIZE] {
    let mut bytes = [0; UNIFORMS_SIZE];
    let mut put = |start: usize, value: &[u8]| bytes[start..][..value.len()].copy_from_slice(value);
    put(0, bytemuck::bytes_of(frame));
    put(STATE_START, bytemuck::bytes_of(state));
    for Parameter { form, value, block, offset, .. } in parameters {
        let start = (1 + block) * BLOCK_SIZE + offset;
        match form {
            // An effect's slot is all floats.
            Form::Whole if *block < KNOBS_BLOCK => put(start, &(value.parts()[0] as i32).to_ne_bytes()),
            _ => put(start, bytemuck::cast_slice(value.parts())),
        }
    }
    bytes
}

fn bind(device: &Device, layouts: &Layouts, uniforms: &Buffer, knobs_block: usize) -> BindGroup {
    let [smooth, nearest] = [wgpu::FilterMode::Linear, wgpu::FilterMode::Nearest].map(|filter| {
        device.create_sampler(&wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() })
    });
    let part = |start: usize, size: usize| {
        let size = wgpu::BufferSize::new(size as u64);
        BindingResource::Buffer(wgpu::BufferBinding { buffer: uniforms, offset: start as u64, size })
    };
    let resources = [
        part(0, BLOCK_SIZE),
        part(BLOCK_SIZE, BLOCK_SIZE),
        part(knobs_block * BLOCK_SIZE, BLOCK_SIZE),
        BindingResource::Sampler(&smooth),
        BindingResource::Sampler(&nearest),
        part(STATE_START, BLOCK_SIZE),
        part(KNOBS_START, UNIFORMS_SIZE - KNOBS_START),
    ];
    layouts::bind(device, &layouts.uniforms, resources)
}
