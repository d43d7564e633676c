//! Choosing an adapter, opening a device on it, and running the renderer there.

mod camera;
mod film;
mod lead_in;
pub mod references;
mod timer;
mod workers;

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, Ordering},
    mpsc,
};

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use wgpu::{Adapter, Backend, Backends, DeviceType, Features, TextureFormatFeatureFlags};

pub use self::{camera::Camera, film::Film, timer::Timer};
use super::panics;
use crate::{
    disk,
    picture::Picture,
    tube::{self, Moment, Renderer, Signal, Style},
};

#[derive(Clone)]
pub struct Gpu {
    pub adapter: Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    lost: Arc<AtomicBool>,
    turn: Arc<Mutex<()>>,
}

impl Gpu {
    pub(super) const NONE_FOUND: &str = "found no GPU that Halation can draw with\n\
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
    /// The best `failed` of them have been tried before, and so are tried last.
    pub(super) fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>, failed: usize) -> Result<Self> {
        let wanted = std::env::var("WGPU_ADAPTER_NAME").unwrap_or_default().to_lowercase();
        let mut adapters = pollster::block_on(instance.enumerate_adapters(Backends::all()));
        adapters.retain(|adapter| {
            let floats = adapter.get_texture_format_features(tube::PHOSPHOR).flags;
            adapter.get_info().name.to_lowercase().contains(&wanted)
                && floats.contains(TextureFormatFeatureFlags::BLENDABLE)
                && surface.is_none_or(|surface| adapter.is_surface_supported(surface))
        });
        adapters.sort_by_key(|adapter| rank(adapter.get_info().device_type, adapter.get_info().backend));
        let failed = failed.min(adapters.len());
        adapters.rotate_left(failed);
        adapters.into_iter().find_map(Self::on_adapter).context(Self::NONE_FOUND)
    }

    pub(super) fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == DeviceType::Cpu
    }

    /// After an error, nothing made with the device works.
    pub fn ensure_alive(&self) -> Result<()> {
        self.poll(wgpu::PollType::Poll)
    }

    /// Where wgpu would panic, such as on running out of memory, the device counts as lost instead.
    pub(super) fn treat_errors_as_loss(&self) {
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
        tube::checked(&self.device, || panics::catch(work)).flatten()
    }

    /// For anything that compiles a style's shaders.
    pub(crate) fn compile<T: Send>(&self, style: &Style, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        disk::with_stack(style.stack_needed(), || panics::catch(work).flatten())
    }

    pub fn renderer(&self, style: &Style, signal: Signal) -> Result<Renderer> {
        self.compile(style, || {
            Renderer::new(&self.device, workers::for_backend(self.adapter.get_info().backend), style, signal)
        })
    }

    pub fn submit<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let result = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        result
    }

    /// A renderer's last frame again, on a film of 8 bits. `style` is the one that it has.
    pub fn screenshot(
        &self,
        renderer: &mut Renderer,
        style: &Style,
        picture: &Picture,
        size: UVec2,
        moment: Moment,
    ) -> Result<Film> {
        let signal = Some(renderer.signal()).filter(|own| Film::has_bytes(own.format())).unwrap_or(Signal::PNG);
        let film = Film::new(self, size, signal)?;
        self.submit(|encoder| {
            self.compile(style, || renderer.draw_again(encoder, picture, size, moment, film.output(), signal))
        })?;
        Ok(film)
    }

    /// Configuring a surface fails if another thread submits work meanwhile, so the two take turns.
    pub(super) fn in_turn<T>(&self, work: impl FnOnce() -> T) -> T {
        let _turn = self.turn.lock();
        work()
    }

    /// The contents of a buffer that was made for mapping.
    fn read(&self, buffer: &wgpu::Buffer) -> Result<Vec<u8>> {
        let (report, outcome) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |mapped| _ = report.send(mapped));
        self.wait_until_idle()?;
        // Another thread's poll may be the one that maps it.
        outcome.recv()??;
        let bytes = buffer.get_mapped_range(..)?.to_vec();
        buffer.unmap();
        Ok(bytes)
    }

    /// wgpu panics if this is the call that finds the device lost.
    fn poll(&self, how: wgpu::PollType) -> Result<()> {
        let polled = panics::catch(|| self.device.poll(how));
        ensure!(!self.lost.load(Ordering::Relaxed), "the GPU was lost");
        polled?.context("the GPU stopped answering").map(drop)
    }

    fn on_adapter(adapter: Adapter) -> Option<Self> {
        let info = adapter.get_info();
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features() & Features::TIMESTAMP_QUERY,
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
