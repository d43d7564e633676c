//! Choosing an adapter and opening a device on it.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, Ordering},
    mpsc,
};

use anyhow::{Context, Result, ensure};
use wgpu::{Adapter, Backend, Backends, DeviceType, Features, TextureFormatFeatureFlags};

use crate::panics;

#[derive(Clone)]
pub struct Gpu {
    pub adapter: Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    lost: Arc<AtomicBool>,
    turn: Arc<Mutex<()>>,
}

impl Gpu {
    pub const NONE_FOUND: &str = "found no GPU that Halation can draw with\n\
        help: install your card's Vulkan or OpenGL driver. On Debian and Ubuntu, `mesa-vulkan-drivers` and \
        `libvulkan1` also work with no card; Fedora calls them `mesa-vulkan-drivers` and `vulkan-loader`, and Arch \
        `vulkan-swrast` and `vulkan-icd-loader`. If WGPU_BACKEND or WGPU_ADAPTER_NAME is set, try without it";

    pub fn offscreen() -> Result<Self> {
        Self::on_backends(Backends::from_env().unwrap_or_default())
    }

    pub fn on_backends(backends: Backends) -> Result<Self> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        Self::open(&wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..descriptor }), None, 0)
    }

    /// Opens the best adapter that works, and can present to `surface` if there is one.
    /// The best `doubted` of them are tried last.
    pub fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>, doubted: usize) -> Result<Self> {
        let wanted = std::env::var("WGPU_ADAPTER_NAME").unwrap_or_default().to_lowercase();
        let mut adapters = pollster::block_on(instance.enumerate_adapters(Backends::all()));
        adapters.retain(|adapter| {
            let floats = adapter.get_texture_format_features(super::targets::PHOSPHOR).flags;
            adapter.get_info().name.to_lowercase().contains(&wanted)
                && floats.contains(TextureFormatFeatureFlags::BLENDABLE)
                && surface.is_none_or(|surface| adapter.is_surface_supported(surface))
        });
        adapters.sort_by_key(|adapter| rank(adapter.get_info().device_type, adapter.get_info().backend));
        let doubted = doubted.min(adapters.len());
        adapters.rotate_left(doubted);
        adapters.into_iter().find_map(Self::on_adapter).context(Self::NONE_FOUND)
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == DeviceType::Cpu
    }

    /// After an error, nothing made with the device works.
    pub fn ensure_alive(&self) -> Result<()> {
        self.poll(wgpu::PollType::Poll)
    }

    /// Where wgpu would panic, such as on running out of memory, the device counts as lost instead.
    pub fn treat_errors_as_loss(&self) {
        let lost = self.lost.clone();
        self.device.on_uncaptured_error(Arc::new(move |error| {
            if !lost.swap(true, Ordering::Relaxed) {
                log::error!("{error}");
            }
        }));
    }

    pub fn wait_until_idle(&self) -> Result<()> {
        self.poll(wgpu::PollType::wait_indefinitely())
    }

    /// Turns what wgpu would panic over into an error.
    pub fn checked<T>(&self, work: impl FnOnce() -> T) -> Result<T> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [Validation, Internal, OutOfMemory].map(|filter| self.device.push_error_scope(filter));
        let result = panics::catch(work);
        let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        errors.first().map_or(result, |error| Err(anyhow::anyhow!("{}", error.to_string().trim())))
    }

    /// Configuring a surface fails if another thread submits work meanwhile, so the two take turns.
    pub fn in_turn<T>(&self, work: impl FnOnce() -> T) -> T {
        let _turn = self.turn.lock();
        work()
    }

    /// The contents of a buffer that was made for mapping.
    pub fn read(&self, buffer: &wgpu::Buffer) -> Result<Vec<u8>> {
        let (report, outcome) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |mapped| _ = report.send(mapped));
        self.wait_until_idle()?;
        // Another thread's poll may be the one that maps it.
        outcome.recv()??;
        let bytes = buffer.get_mapped_range(..)?.to_vec();
        buffer.unmap();
        Ok(bytes)
    }

    pub(super) fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// wgpu panics if this is the call that finds the device lost.
    fn poll(&self, how: wgpu::PollType) -> Result<()> {
        let polled = panics::catch(|| self.device.poll(how));
        ensure!(!self.lost.load(Ordering::Relaxed), "the GPU was lost");
        polled?.context("the GPU stopped answering").map(drop)
    }

    fn on_adapter(adapter: Adapter) -> Option<Self> {
        let info = adapter.get_info();
        let mut wanted = Features::TIMESTAMP_QUERY;
        // For the relay, which only a software driver gains from.
        wanted.set(Features::TIMESTAMP_QUERY_INSIDE_PASSES, info.device_type == DeviceType::Cpu);
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features() & wanted,
            required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            // In blocks this small, a texture the size of the screen has its own, which is given back when it goes.
            memory_hints: wgpu::MemoryHints::Manual { suballocated_device_memory_block_size: 4 << 20..4 << 20 },
            ..Default::default()
        });
        let (device, queue) =
            pollster::block_on(request).inspect_err(|error| log::warn!("{}: {error}", info.name)).ok()?;
        log::info!("drawing with {} ({})", info.name, info.backend);
        let lost = Arc::new(AtomicBool::new(false));
        let flag = lost.clone();
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        Some(Self { adapter, device, queue, lost, turn: Arc::default() })
    }
}

/// Lower is better: any hardware before a software driver, then anything before GL.
fn rank(kind: DeviceType, backend: Backend) -> (bool, bool, bool) {
    (kind == DeviceType::Cpu, backend == Backend::Gl, kind != DeviceType::DiscreteGpu)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hardware_gl_comes_before_software_vulkan() {
        let best_first = [
            (DeviceType::DiscreteGpu, Backend::Vulkan),
            (DeviceType::IntegratedGpu, Backend::Vulkan),
            (DeviceType::Other, Backend::Gl),
            (DeviceType::Cpu, Backend::Vulkan),
            (DeviceType::Cpu, Backend::Gl),
        ];
        assert!(best_first.map(|(kind, backend)| rank(kind, backend)).is_sorted_by(|a, b| a < b));
    }
}
