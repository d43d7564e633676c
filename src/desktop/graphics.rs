//! A window's surface, and all that is on the GPU to draw on it. It reads the app, and answers with news.

use std::{sync::Arc, time::Instant};

use anyhow::{Context, Result, bail};
use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, PresentMode, SurfaceColorSpace, SurfaceTexture};
use winit::{event_loop::OwnedDisplayHandle, window::Window};

use super::{
    gpu::{Film, Gpu, Timer},
    presenting::{self, Brightness, choose_signal},
    render_scale::RenderScale,
};
use crate::{
    app::{App, News},
    disk::Recipe,
    picture::Picture,
    tube::{Moment, Output, Renderer, Signal, Style},
};

pub(super) struct Graphics {
    surface: wgpu::Surface<'static>,
    gpu: Gpu,
    capabilities: wgpu::SurfaceCapabilities,
    /// Nothing, when the surface needs configuring.
    configured: Option<wgpu::SurfaceConfiguration>,
    frame_latency: u32,
    brightness: Brightness,
    renderer: Renderer,
    is_warm: bool,
    /// The one that the renderer has, and the revision of the app's that it was last offered.
    style: Style,
    style_revision: u64,
    /// The default look, for the studio's before and after.
    reference: Option<Renderer>,
    timer: Option<Timer>,
    scale: RenderScale,
    last_moment: Moment,
    pub news: Vec<News>,
}

impl Graphics {
    /// `failed` is as for [`Gpu::open`].
    pub(super) fn new(connection: &OwnedDisplayHandle, window: &Arc<Window>, failed: usize, app: &App) -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
            connection.clone(),
        )));
        let surface = instance.create_surface(window.clone()).context(Gpu::NONE_FOUND)?;
        let gpu = Gpu::open(&instance, Some(&surface), failed)?;
        gpu.treat_errors_as_loss();
        let capabilities = surface.get_capabilities(&gpu.adapter);
        let mut news = vec![News::OffersHdr(presenting::offers_hdr(&capabilities))];

        let (signal, mut style) = (choose_signal(&capabilities, app.settings().hdr)?, app.style());
        let renderer = gpu.renderer(&style, signal).or_else(|error| {
            news.push(News::StyleFailed(format!("{error:#}")));
            style = Style::default();
            gpu.renderer(&style, signal)
        })?;
        Ok(Self {
            frame_latency: presenting::frame_latency(gpu.adapter.get_info().backend),
            scale: RenderScale::new(&gpu),
            surface,
            gpu,
            capabilities,
            configured: None,
            brightness: Brightness::ORDINARY,
            renderer,
            is_warm: false,
            style,
            style_revision: app.style_revision(),
            reference: None,
            timer: None,
            last_moment: Moment::new(0.0, 0.0),
            news,
        })
    }

    /// An error means that everything must be made again.
    pub(super) fn acquire(&mut self, size: UVec2, app: &App) -> Result<Option<SurfaceTexture>> {
        self.gpu.ensure_alive()?;
        let signal = choose_signal(&self.capabilities, app.settings().hdr)?;
        if signal != self.renderer.signal() {
            self.renderer = self.gpu.renderer(&self.style, signal)?;
            (self.reference, self.brightness, self.is_warm) = (None, Brightness::ORDINARY, false);
        }
        if !std::mem::replace(&mut self.is_warm, true) {
            self.gpu.submit(|encoder| {
                self.gpu.compile(&self.style, || {
                    self.renderer.warm_up(encoder);
                    Ok(())
                })
            })?;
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
            present_mode: if app.settings().vsync { PresentMode::Fifo } else { PresentMode::AutoNoVsync },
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
    pub(super) fn discard(&mut self, frame: SurfaceTexture) {
        drop(frame);
        self.configured = None;
    }

    /// `to_notify` is the window, if the next frame is to wait for the compositor.
    pub(super) fn present(
        &mut self,
        frame: SurfaceTexture,
        to_notify: Option<&Window>,
        picture: &Picture,
        moment: Moment,
        app: &App,
    ) -> Result<()> {
        self.follow(app);
        self.draw(&frame.texture, picture, moment)?;
        to_notify.into_iter().for_each(Window::pre_present_notify);
        self.gpu.queue.present(frame);
        self.news.extend(self.timer.as_mut().map(|timer| News::PassTimes(timer.latest(&self.gpu))));
        self.gpu.ensure_alive()
    }

    pub(super) fn rest(&mut self) {
        self.scale.rest();
    }

    pub(super) fn screenshot(&mut self, picture: &Picture) -> Result<Film> {
        self.gpu.screenshot(&mut self.renderer, &self.style, picture, self.scale.size(), self.last_moment)
    }

    fn follow(&mut self, app: &App) {
        if std::mem::replace(&mut self.style_revision, app.style_revision()) != app.style_revision() {
            let style = app.style();
            match self.gpu.compile(&style, || self.renderer.restyle(&style)) {
                Ok(()) => self.style = style,
                Err(error) => self.news.push(News::StyleFailed(format!("{error:#}"))),
            }
        }
        if app.wants_comparison() != self.reference.is_some() {
            let default_look = || self.gpu.renderer(&Recipe::default().load().ok()?, self.renderer.signal()).ok();
            self.reference = app.wants_comparison().then(default_look).flatten();
        }
        if app.wants_pass_times() != self.timer.is_some() {
            self.timer = app.wants_pass_times().then(|| Timer::new(&self.gpu)).flatten();
        }
    }

    fn draw(&mut self, texture: &wgpu::Texture, picture: &Picture, moment: Moment) -> Result<()> {
        if self.renderer.signal() == Signal::Hdr {
            self.brightness.refresh(Instant::now(), || self.surface.display_hdr_info(&self.gpu.adapter));
        }
        let moment = Moment { white: self.brightness.white, headroom: self.brightness.headroom, ..moment };
        self.last_moment = moment;
        let lowered = self.scale.draw(texture, |view, size| {
            self.gpu.submit(|encoder| {
                let output = Output { timestamps: self.timer.as_ref().map(Timer::queries), ..Output::whole(view) };
                self.renderer.draw(encoder, picture, size, moment, Some(output));
                if let Some(reference) = &mut self.reference {
                    let output = Output { columns: Some(0..size.x / 2), ..Output::whole(view) };
                    reference.draw(encoder, picture, size, moment, Some(output));
                }
            });
        })?;
        if let Some(UVec2 { x, y }) = lowered {
            self.news.push(News::Warning(format!("This machine is slow for this screen: drawing at {x}x{y}.")));
        }
        Ok(())
    }
}
