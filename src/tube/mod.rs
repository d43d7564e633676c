//! The renderer: a [`Picture`] and a [`Style`] into any texture. The physics is in `shaders/`.

mod camera;
mod frame;
mod gpu;
mod parameters;
mod passes;
mod pipelines;
mod shaders;
mod style;
mod targets;
mod timer;
mod upload;

use std::ops::Range;

use anyhow::Result;
pub use camera::{Camera, Film};
pub use frame::Moment;
use glam::UVec2;
pub use gpu::Gpu;
pub use parameters::{Parameter, Value};
pub use shaders::{BUILT_IN_SHADERS, ShaderError};
pub use style::{Recipe, Style};
pub use timer::{PassTimes, STAGE_NAMES};
use wgpu::{BufferUsages, TextureFormat};

use self::{
    parameters::BLOCK_SIZE,
    pipelines::{Compiler, Layouts},
    targets::{Layout, Targets},
};
use crate::segment::{self, Picture};

/// What a target expects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    /// Tone mapped for an ordinary screen. The format may be sRGB or plain.
    Standard(TextureFormat),
    /// Linear, and tone mapped to the screen's headroom.
    Hdr,
    /// The light leaving the glass.
    Light,
}

impl Signal {
    pub const PNG: Self = Self::Standard(TextureFormat::Rgba8Unorm);

    pub fn format(self) -> TextureFormat {
        match self {
            Self::Standard(format) => format,
            Self::Hdr | Self::Light => TextureFormat::Rgba16Float,
        }
    }

    /// `SCREEN_SIGNAL` in screen.wgsl.
    fn shader_code(self) -> u8 {
        match self {
            Self::Standard(format) => format.has_srgb_suffix().into(),
            Self::Hdr => 2,
            Self::Light => 3,
        }
    }
}

/// The whole picture, or one part of it alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum View {
    #[default]
    Whole,
    Beam,
    Afterglow,
    Bloom,
    Halation,
}

impl View {
    pub const ALL: [Self; 5] = [Self::Whole, Self::Beam, Self::Afterglow, Self::Bloom, Self::Halation];

    /// For the flash, afterglow, bloom and halation.
    fn gains(self) -> [f32; 4] {
        match self {
            Self::Whole => [1.0; 4],
            Self::Beam => [1.0, 0.0, 0.0, 0.0],
            Self::Afterglow => [0.0, 1.0, 0.0, 0.0],
            Self::Bloom => [1.0, 1.0, 1.0, 0.0],
            Self::Halation => [0.0, 0.0, 0.0, 1.0],
        }
    }
}

pub struct Output<'a> {
    pub view: &'a wgpu::TextureView,
    /// Draws only these columns of pixels, and keeps the rest.
    pub columns: Option<Range<u32>>,
}

pub struct Tube {
    gpu: Gpu,
    signal: Signal,
    layouts: Layouts,
    shaders: shaders::Shaders,
    colour: bool,
    persistence: f32,
    beam: pipelines::Beam,
    glass: pipelines::Glass,
    screen: pipelines::Screen,
    /// The frame's uniform, `Tube`, and each pass's `Knobs`: a block each.
    blocks: wgpu::Buffer,
    /// Group 0 of each pass.
    uniforms: [wgpu::BindGroup; 3],
    upload: upload::Upload,
    targets: Option<Targets>,
    history: frame::History,
    timer: Option<timer::Timer>,
}

impl Tube {
    pub fn new(gpu: &Gpu, style: &Style, signal: Signal) -> Result<Self> {
        let layouts = Layouts::new(gpu);
        let colour = style.needs_three_guns();
        let compiler = Compiler { gpu, layouts: &layouts, colour };
        let [beam, glass, screen] = &style.shaders.passes;
        let blocks = gpu.buffer("uniforms", 5 * BLOCK_SIZE as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        let mut tube = Self {
            gpu: gpu.clone(),
            signal,
            shaders: style.shaders.clone(),
            colour,
            persistence: 0.0,
            beam: compiler.beam(beam)?,
            glass: compiler.glass(glass)?,
            screen: compiler.screen(screen, signal)?,
            uniforms: bind_uniforms(gpu, &layouts, &blocks),
            blocks,
            layouts,
            upload: upload::Upload::new(gpu),
            targets: None,
            history: Default::default(),
            timer: None,
        };
        tube.write_parameters(style);
        Ok(tube)
    }

    /// Compiles only the passes that differ. After an error the tube is as it was.
    pub fn restyle(&mut self, style: &Style) -> Result<()> {
        let colour = style.needs_three_guns();
        let compiler = Compiler { gpu: &self.gpu, layouts: &self.layouts, colour };
        let sources = &style.shaders.passes;
        let changed = |pass: usize| {
            (colour != self.colour || sources[pass].text != self.shaders.passes[pass].text).then_some(&sources[pass])
        };
        let beam = changed(0).map(|source| compiler.beam(source)).transpose()?;
        let glass = changed(1).map(|source| compiler.glass(source)).transpose()?;
        let screen = changed(2).map(|source| compiler.screen(source, self.signal)).transpose()?;

        // Fresh textures, since the stores would hold on to an old shader's NaN for good.
        if beam.is_some() || glass.is_some() {
            (self.targets, self.history) = Default::default();
        }
        if beam.is_some() || glass.is_some() || screen.is_some() {
            (self.shaders, self.colour) = (style.shaders.clone(), colour);
        }
        self.beam = beam.unwrap_or_else(|| self.beam.clone());
        self.glass = glass.unwrap_or_else(|| self.glass.clone());
        self.screen = screen.unwrap_or_else(|| self.screen.clone());
        self.write_parameters(style);
        Ok(())
    }

    /// Draws a frame. With no output it only excites the phosphor, for the afterglow of a later one.
    pub fn draw(&mut self, picture: &Picture, size: UVec2, moment: Moment, output: Option<Output>) {
        let layout = Layout { screen: size, face: face(picture, size), colour: self.colour };
        let targets = match self.targets.take().filter(|targets| targets.layout == layout) {
            Some(targets) => targets,
            None => Targets::new(&self.gpu, &self.layouts, layout),
        };
        let (uniform, plan) = self.history.advance(picture, &layout, moment, self.persistence);
        self.gpu.queue.write_buffer(&self.blocks, 0, bytemuck::bytes_of(&uniform));

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.upload.write(&self.gpu, &mut encoder, picture);
        let mut passes = passes::Passes { tube: self, targets: &targets, encoder: &mut encoder };
        passes.beam(&plan);
        passes.gather();
        if let Some(output) = output {
            passes.glass(&plan);
            passes.screen(&self.screen, &output, picture.overlay());
        }
        passes.wipe(&plan);
        self.gpu.queue.submit([encoder.finish()]);
        self.targets = Some(targets);
    }

    /// The last frame again, as a PNG would hold it.
    pub fn screenshot(&mut self, picture: &Picture, size: UVec2, moment: Moment) -> Result<image::RgbImage> {
        let compiler = Compiler { gpu: &self.gpu, layouts: &self.layouts, colour: self.colour };
        let for_png = compiler.screen(&self.shaders.passes[2], Signal::PNG)?;
        let film = Film::new(&self.gpu, size, Signal::PNG)?;
        let own = std::mem::replace(&mut self.screen, for_png);
        self.draw(picture, size, Moment { elapsed: 0.0, headroom: 1.0, ..moment }, Some(film.output()));
        self.screen = own;
        film.bytes()
    }

    /// Whether to time each pass from now on.
    pub fn set_timed(&mut self, timed: bool) {
        if timed != self.timer.is_some() {
            self.timer = timed.then(|| timer::Timer::new(&self.gpu)).flatten();
        }
    }

    /// The last frame's milliseconds in each of [`STAGE_NAMES`], if it was timed. Waits for the GPU.
    pub fn pass_times(&self) -> Option<PassTimes> {
        self.timer.as_ref()?.read(&self.gpu).ok()
    }

    fn write_parameters(&mut self, style: &Style) {
        self.persistence = style.number("persistence");
        let mut bytes = [0; 4 * BLOCK_SIZE];
        for parameter in &style.parameters {
            let value: &[u8] = bytemuck::cast_slice(parameter.value.parts());
            bytes[parameter.block * BLOCK_SIZE + parameter.offset..][..value.len()].copy_from_slice(value);
        }
        self.gpu.queue.write_buffer(&self.blocks, BLOCK_SIZE as u64, &bytes);
    }
}

/// The whole pixels that the field covers.
fn face(picture: &Picture, size: UVec2) -> [UVec2; 2] {
    let (_, origin) = segment::fit(picture.field, size.as_vec2());
    let corner = origin.as_uvec2().min((size - 1) / 2);
    [corner, size - 2 * corner]
}

fn bind_uniforms(gpu: &Gpu, layouts: &Layouts, blocks: &wgpu::Buffer) -> [wgpu::BindGroup; 3] {
    let sampler = |filter| {
        gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        })
    };
    let (smooth, nearest) = (sampler(wgpu::FilterMode::Linear), sampler(wgpu::FilterMode::Nearest));
    let block = |index: usize| {
        let size = wgpu::BufferSize::new(BLOCK_SIZE as u64);
        wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: blocks, offset: (index * BLOCK_SIZE) as u64, size })
    };
    std::array::from_fn(|pass| {
        let resources = [
            block(0),
            block(1),
            block(2 + pass),
            wgpu::BindingResource::Sampler(&smooth),
            wgpu::BindingResource::Sampler(&nearest),
        ];
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layouts.uniforms,
            entries: &entries,
        })
    })
}
