//! The time that each pass takes on the GPU, from timestamp queries.

use anyhow::Result;
use wgpu::BufferUsages;

use super::Gpu;

#[derive(Clone, Copy)]
pub enum Stage {
    Beam,
    Gather,
    Bloom,
    Screen,
    Wipe,
}

pub const STAGE_NAMES: [&str; 5] = ["beam", "gather", "bloom", "screen", "wipe"];
/// Milliseconds in each stage.
pub type PassTimes = [f64; STAGE_NAMES.len()];
const QUERIES: u32 = 2 * STAGE_NAMES.len() as u32;

pub struct Timer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
}

impl Timer {
    /// Nothing, on a device with no timestamps.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let descriptor = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: QUERIES };
        let size = u64::from(QUERIES * wgpu::QUERY_SIZE);
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: gpu.device.create_query_set(&descriptor),
            resolved: gpu.buffer("timestamps", size, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readable: gpu.buffer("timestamps", size, BufferUsages::MAP_READ | BufferUsages::COPY_DST),
        })
    }

    /// For a render pass that is the first of its stage, the last, or both.
    pub fn writes(&self, stage: Stage, [first, last]: [bool; 2]) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        (first || last).then(|| wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: first.then_some(2 * stage as u32),
            end_of_pass_write_index: last.then_some(2 * stage as u32 + 1),
        })
    }

    /// Waits for the last frame.
    pub fn read(&self, gpu: &Gpu) -> Result<PassTimes> {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&self.queries, 0..QUERIES, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
        gpu.queue.submit([encoder.finish()]);
        let stamps: [[u64; 2]; STAGE_NAMES.len()] = bytemuck::pod_read_unaligned(&gpu.read(&self.readable)?);
        let tick_ms = f64::from(gpu.queue.get_timestamp_period()) / 1e6;
        Ok(stamps.map(|[start, end]| end.saturating_sub(start) as f64 * tick_ms))
    }
}
