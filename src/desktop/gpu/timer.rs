//! The time that each pass takes on the GPU, from timestamp queries.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::Result;
use wgpu::BufferUsages;

use super::Gpu;
use crate::tube::{self, PASS_NAMES, PassTimes};

const QUERIES: u32 = 2 * PASS_NAMES.len() as u32;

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
            resolved: tube::buffer(
                &gpu.device,
                "timestamps",
                size,
                BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC,
            ),
            readable: tube::buffer(&gpu.device, "timestamps", size, BufferUsages::MAP_READ | BufferUsages::COPY_DST),
            arrival: None,
            latest: None,
        })
    }

    pub(crate) fn queries(&self) -> &wgpu::QuerySet {
        &self.queries
    }

    /// Waits for the last frame.
    pub fn wait(&self, gpu: &Gpu) -> Result<PassTimes> {
        self.copy_stamps(gpu);
        Ok(milliseconds(gpu, &gpu.read(&self.readable)?))
    }

    /// Takes the stamps that have arrived since the device was last polled, and sends for the last frame's.
    /// It does not wait, and so does not change the times that it gives.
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
        gpu.submit(|encoder| {
            encoder.resolve_query_set(&self.queries, 0..QUERIES, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
        });
    }
}

fn milliseconds(gpu: &Gpu, stamps: &[u8]) -> PassTimes {
    let stamps: [[u64; 2]; PASS_NAMES.len()] = bytemuck::pod_read_unaligned(stamps);
    let tick_ms = f64::from(gpu.queue.get_timestamp_period()) / 1e6;
    stamps.map(|[start, end]| end.saturating_sub(start) as f64 * tick_ms)
}
