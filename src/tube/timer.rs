//! The time that each pass takes on the GPU, from timestamp queries.

use std::sync::mpsc::{self, Receiver, TryRecvError};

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
    /// Tells when the stamps that are on their way can be read.
    arrival: Option<Receiver<Result<(), wgpu::BufferAsyncError>>>,
    latest: Option<PassTimes>,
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
            arrival: None,
            latest: None,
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
    pub fn wait(&self, gpu: &Gpu) -> Result<PassTimes> {
        self.copy_stamps(gpu);
        Ok(milliseconds(gpu, &gpu.read(&self.readable)?))
    }

    /// Takes the stamps that have arrived since the device was last polled, and sends for the last frame's.
    pub fn latest(&mut self, gpu: &Gpu) -> Option<PassTimes> {
        match self.arrival.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return self.latest,
            Some(Ok(Ok(()))) => {
                self.latest = self.readable.get_mapped_range(..).ok().map(|stamps| milliseconds(gpu, &stamps));
                self.readable.unmap();
            }
            _ => {}
        }
        self.copy_stamps(gpu);
        let (report, arrival) = mpsc::channel();
        self.readable.map_async(wgpu::MapMode::Read, .., move |mapped| _ = report.send(mapped));
        self.arrival = Some(arrival);
        self.latest
    }

    fn copy_stamps(&self, gpu: &Gpu) {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&self.queries, 0..QUERIES, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
        gpu.queue.submit([encoder.finish()]);
    }
}

fn milliseconds(gpu: &Gpu, stamps: &[u8]) -> PassTimes {
    let stamps: [[u64; 2]; STAGE_NAMES.len()] = bytemuck::pod_read_unaligned(stamps);
    let tick_ms = f64::from(gpu.queue.get_timestamp_period()) / 1e6;
    stamps.map(|[start, end]| end.saturating_sub(start) as f64 * tick_ms)
}
