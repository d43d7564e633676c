//! A window's surface, and all that is on the GPU to draw on it.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, PresentMode, SurfaceColorSpace, SurfaceTexture, TextureFormat};
use winit::{event_loop::OwnedDisplayHandle, window::Window};

use super::render_scale::RenderScale;
use crate::{
    app::App,
    segment::Picture,
    tube::{Film, Gpu, Moment, Output, Recipe, Signal, Tube},
};

/// What an HDR screen that does not give its peak is taken to reach, as a multiple of its white.
const USUAL_HEADROOM: f32 = 4.0;

pub struct Graphics {
    surface: wgpu::Surface<'static>,
    gpu: Gpu,
    capabilities: wgpu::SurfaceCapabilities,
    /// Nothing, when the surface needs configuring.
    configured: Option<wgpu::SurfaceConfiguration>,
    signal: Signal,
    headroom: f32,
    tube: Tube,
    is_rehearsed: bool,
    style_revision: u64,
    /// The default look, for the studio's before and after.
    reference: Option<Tube>,
    scale: RenderScale,
    last_moment: Moment,
}

impl Graphics {
    /// `doubted` is as for [`Gpu::open`].
    pub fn new(connection: &OwnedDisplayHandle, window: &Arc<Window>, doubted: usize, app: &mut App) -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
            connection.clone(),
        )));
        let surface = instance.create_surface(window.clone()).context(Gpu::NONE_FOUND)?;
        let gpu = Gpu::open(&instance, Some(&surface), doubted)?;
        gpu.treat_errors_as_loss();
        let capabilities = surface.get_capabilities(&gpu.adapter);
        app.machine.offers_hdr = offers_hdr(&capabilities);

        let signal = choose_signal(&capabilities, app.settings.hdr)?;
        let tube = Tube::new(&gpu, &app.styling.style(), signal).or_else(|error| {
            app.styling.report(&error);
            Tube::new(&gpu, &Recipe::default().load()?, signal)
        })?;
        let (style_revision, scale, last_moment) =
            (app.styling.revision(), RenderScale::new(&gpu), Moment::new(0.0, 0.0));
        Ok(Self {
            surface,
            gpu,
            capabilities,
            configured: None,
            signal,
            headroom: 1.0,
            tube,
            is_rehearsed: false,
            style_revision,
            reference: None,
            scale,
            last_moment,
        })
    }

    /// An error means that everything must be made again.
    pub fn acquire(&mut self, size: UVec2, app: &mut App) -> Result<Option<SurfaceTexture>> {
        self.gpu.ensure_alive()?;
        let signal = choose_signal(&self.capabilities, app.settings.hdr)?;
        if signal != self.signal {
            (self.tube, self.reference) = (Tube::new(&self.gpu, &app.styling.style(), signal)?, None);
            (self.signal, self.is_rehearsed) = (signal, false);
        }
        if !std::mem::replace(&mut self.is_rehearsed, true) {
            self.tube.rehearse()?;
        }
        let size = size.min(UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d));
        let wanted = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: signal.format(),
            color_space: if signal == Signal::Hdr {
                SurfaceColorSpace::ExtendedSrgbLinear
            } else {
                SurfaceColorSpace::Auto
            },
            width: size.x,
            height: size.y,
            present_mode: if app.settings.vsync { PresentMode::Fifo } else { PresentMode::AutoNoVsync },
            desired_maximum_frame_latency: 1,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::new(),
        };
        // An outdated surface gets one more try at once, so that a resize does not leave a gap.
        for _ in 0..2 {
            if self.configured.as_ref() != Some(&wanted) {
                self.gpu.in_turn(|| self.gpu.checked(|| self.surface.configure(&self.gpu.device, &wanted)))?;
                self.gpu.ensure_alive()?;
                let headroom =
                    || self.surface.display_hdr_info(&self.gpu.adapter).tone_map_headroom().unwrap_or(USUAL_HEADROOM);
                self.headroom = if signal == Signal::Hdr { headroom().max(1.0) } else { 1.0 };
                self.configured = Some(wanted.clone());
            }
            match self.surface.get_current_texture() {
                CurrentSurfaceTexture::Success(frame) => return Ok(Some(frame)),
                CurrentSurfaceTexture::Suboptimal(frame) => {
                    self.configured = None;
                    return Ok(Some(frame));
                }
                CurrentSurfaceTexture::Outdated => self.configured = None,
                CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => break,
                CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                    bail!("the surface was lost")
                }
            }
        }
        Ok(None)
    }

    pub fn present(&mut self, frame: SurfaceTexture, window: &Window, picture: &Picture, app: &mut App) -> Result<()> {
        self.draw(&frame.texture, picture, app);
        window.pre_present_notify();
        self.gpu.queue.present(frame);
        app.machine.pass_ms = self.tube.pass_times();
        self.gpu.ensure_alive()
    }

    pub fn rest(&mut self) {
        self.scale.rest();
    }

    pub fn screenshot(&mut self, picture: &Picture) -> Result<Film> {
        self.tube.screenshot(picture, self.scale.size(), self.last_moment)
    }

    fn draw(&mut self, texture: &wgpu::Texture, picture: &Picture, app: &mut App) {
        if self.style_revision != app.styling.revision() {
            self.style_revision = app.styling.revision();
            if let Err(error) = self.tube.restyle(&app.styling.style()) {
                app.styling.report(&error);
            }
        }
        if app.wants_comparison() != self.reference.is_some() {
            let default_look = || Tube::new(&self.gpu, &Recipe::default().load()?, self.signal);
            self.reference = app.wants_comparison().then(default_look).and_then(Result::ok);
        }
        self.tube.set_timed(app.wants_pass_times());

        let moment = Moment { headroom: self.headroom, ..app.next_moment() };
        self.last_moment = moment;
        let lowered = self.scale.draw(texture, |view, size| {
            let split = if self.reference.is_some() { size.x / 2 } else { 0 };
            self.tube.draw(picture, size, moment, Some(Output { view, columns: Some(split..size.x) }));
            if let Some(reference) = &mut self.reference {
                reference.draw(picture, size, moment, Some(Output { view, columns: Some(0..split) }));
            }
        });
        if let Some(size) = lowered {
            app.warn(format!("This machine is slow for this screen: drawing at {}x{}.", size.x, size.y));
        }
    }
}

fn offers_hdr(capabilities: &wgpu::SurfaceCapabilities) -> bool {
    capabilities.color_spaces(TextureFormat::Rgba16Float).contains(wgpu::SurfaceColorSpaces::EXTENDED_SRGB_LINEAR)
}

/// Plain 8-bit is the cheapest, since the last shader encodes and dithers by itself.
fn choose_signal(capabilities: &wgpu::SurfaceCapabilities, wants_hdr: bool) -> Result<Signal> {
    use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgb10a2Unorm, Rgba8Unorm, Rgba8UnormSrgb};
    if wants_hdr && offers_hdr(capabilities) {
        return Ok(Signal::Hdr);
    }
    let formats = [Bgra8Unorm, Rgba8Unorm, Bgra8UnormSrgb, Rgba8UnormSrgb, Rgb10a2Unorm];
    let format = formats.into_iter().find(|format| capabilities.formats.contains(format));
    format.map(Signal::Standard).context("the screen offers no ordinary colour format")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hdr_is_used_only_when_wanted_and_offered() {
        let mut capabilities =
            wgpu::SurfaceCapabilities { formats: vec![TextureFormat::Bgra8UnormSrgb], ..Default::default() };
        let standard = Signal::Standard(TextureFormat::Bgra8UnormSrgb);
        assert_eq!(choose_signal(&capabilities, true).unwrap(), standard);

        let (format, color_spaces) = (TextureFormat::Rgba16Float, wgpu::SurfaceColorSpaces::EXTENDED_SRGB_LINEAR);
        capabilities.format_capabilities.push(wgpu::SurfaceFormatCapabilities { format, color_spaces });
        assert_eq!(choose_signal(&capabilities, false).unwrap(), standard);
        assert_eq!(choose_signal(&capabilities, true).unwrap(), Signal::Hdr);
    }
}
