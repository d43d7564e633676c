//! A window's surface, and all that is on the GPU to draw on it.

use std::{sync::Arc, time::Instant};

use anyhow::{Context, Result, bail};
use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, PresentMode, SurfaceColorSpace, SurfaceTexture};
use winit::{event_loop::OwnedDisplayHandle, window::Window};

use super::{
    presenting::{self, Brightness, choose_signal},
    render_scale::RenderScale,
};
use crate::{
    app::App,
    segment::Picture,
    tube::{Film, Gpu, Moment, Output, Recipe, Signal, Tube},
};

pub struct Graphics {
    surface: wgpu::Surface<'static>,
    gpu: Gpu,
    capabilities: wgpu::SurfaceCapabilities,
    /// Nothing, when the surface needs configuring.
    configured: Option<wgpu::SurfaceConfiguration>,
    frame_latency: u32,
    signal: Signal,
    brightness: Brightness,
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
        app.machine.offers_hdr = presenting::offers_hdr(&capabilities);

        let signal = choose_signal(&capabilities, app.settings.hdr)?;
        let tube = Tube::new(&gpu, &app.styling.style(), signal).or_else(|error| {
            app.styling.report(&error);
            Tube::new(&gpu, &Recipe::default().load()?, signal)
        })?;
        let (style_revision, scale, last_moment) =
            (app.styling.revision(), RenderScale::new(&gpu), Moment::new(0.0, 0.0));
        Ok(Self {
            frame_latency: presenting::frame_latency(gpu.adapter.get_info().backend),
            surface,
            gpu,
            capabilities,
            configured: None,
            signal,
            brightness: Brightness::ORDINARY,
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
            (self.signal, self.brightness, self.is_rehearsed) = (signal, Brightness::ORDINARY, false);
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
            desired_maximum_frame_latency: self.frame_latency,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::new(),
        };
        // An outdated surface gets one more try at once, so that a resize does not leave a gap.
        for _ in 0..2 {
            if self.configured.as_ref() != Some(&wanted) {
                self.gpu.in_turn(|| self.gpu.checked(|| self.surface.configure(&self.gpu.device, &wanted)))?;
                self.gpu.ensure_alive()?;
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

    /// A frame that is not presented is never given back, so the surface must be configured again.
    pub fn discard(&mut self, frame: SurfaceTexture) {
        drop(frame);
        self.configured = None;
    }

    /// `to_notify` is the window, if the next frame is to wait for the compositor.
    pub fn present(
        &mut self,
        frame: SurfaceTexture,
        to_notify: Option<&Window>,
        picture: &Picture,
        app: &mut App,
    ) -> Result<()> {
        self.draw(&frame.texture, picture, app)?;
        to_notify.into_iter().for_each(Window::pre_present_notify);
        self.gpu.queue.present(frame);
        app.machine.pass_ms = self.tube.latest_pass_times();
        self.gpu.ensure_alive()
    }

    pub fn rest(&mut self) {
        self.scale.rest();
    }

    pub fn screenshot(&mut self, picture: &Picture) -> Result<Film> {
        self.tube.screenshot(picture, self.scale.size(), self.last_moment)
    }

    fn draw(&mut self, texture: &wgpu::Texture, picture: &Picture, app: &mut App) -> Result<()> {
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

        let moment = app.next_moment();
        if self.signal == Signal::Hdr {
            self.brightness.refresh(Instant::now(), || self.surface.display_hdr_info(&self.gpu.adapter));
        }
        let moment = Moment { white: self.brightness.white, headroom: self.brightness.headroom, ..moment };
        self.last_moment = moment;
        let lowered = self.scale.draw(texture, |view, size| {
            self.tube.draw(picture, size, moment, Some(Output { view, columns: None }));
            if let Some(reference) = &mut self.reference {
                reference.draw(picture, size, moment, Some(Output { view, columns: Some(0..size.x / 2) }));
            }
        })?;
        if let Some(size) = lowered {
            app.warn(format!("This machine is slow for this screen: drawing at {}x{}.", size.x, size.y));
        }
        Ok(())
    }
}
