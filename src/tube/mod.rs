//! The renderer: a [`Picture`] and a [`Style`] into any texture. The physics is in `shaders/`.

mod camera;
mod film;
mod frame;
mod gpu;
mod joined;
mod parameters;
mod passes;
mod pipelines;
mod relay;
mod shaders;
mod style;
mod targets;
mod timer;
mod upload;

use std::ops::Range;

use anyhow::Result;
pub use camera::Camera;
pub use film::Film;
pub use frame::Moment;
use glam::{UVec2, Vec2};
pub use gpu::Gpu;
pub use joined::ShaderError;
pub use parameters::{Parameter, Value};
pub use shaders::BUILT_IN_SHADERS;
pub use style::{Recipe, Style};
pub use timer::{PassTimes, STAGE_NAMES};
use wgpu::{BufferUsages, TextureFormat};

use self::{
    parameters::BLOCK_SIZE,
    pipelines::{Compiler, Layouts, Pipelines},
    shaders::Shaders,
    targets::{Layout, Targets},
};
use crate::segment::{self, Ink, Picture};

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
    pipelines: Pipelines,
    /// Those that were last used with the other number of guns.
    spare: Option<Pipelines>,
    persistence: f32,
    /// Where that parameter is in `blocks`, and its value.
    exposure: Option<(u64, f32)>,
    /// The frame's uniform, `Tube`, and each pass's `Knobs`: a block each.
    blocks: wgpu::Buffer,
    /// Group 0 of each pass.
    uniforms: [wgpu::BindGroup; 3],
    upload: upload::Upload,
    relay: relay::Relay,
    targets: Option<Targets>,
    history: frame::History,
    timer: Option<timer::Timer>,
}

impl Tube {
    pub fn new(gpu: &Gpu, style: &Style, signal: Signal) -> Result<Self> {
        let layouts = Layouts::new(gpu);
        let compiler = Compiler { gpu, layouts: &layouts, colour: style.needs_three_guns() };
        let blocks = gpu.buffer("uniforms", 5 * BLOCK_SIZE as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        let mut tube = Self {
            gpu: gpu.clone(),
            signal,
            pipelines: compiler.all(&style.shaders, signal, None)?,
            spare: None,
            persistence: 0.0,
            exposure: None,
            uniforms: bind_uniforms(gpu, &layouts, &blocks),
            blocks,
            layouts,
            upload: upload::Upload::new(gpu),
            relay: relay::Relay::new(gpu),
            targets: None,
            history: Default::default(),
            timer: None,
        };
        tube.write_parameters(style);
        Ok(tube)
    }

    /// Compiles only the passes that differ. After an error the tube is as it was.
    pub fn restyle(&mut self, style: &Style) -> Result<()> {
        self.switch_pipelines(&style.shaders, style.needs_three_guns())?;
        self.write_parameters(style);
        Ok(())
    }

    /// Draws once with every pipeline, with one gun and with three. Some drivers compile a
    /// pipeline only when it is first used, which would hold up a frame of play. This clears the afterglow.
    pub fn rehearse(&mut self) -> Result<()> {
        // Mesa compiles apart for a texture whose side is a power of two, which a screen's seldom are.
        const SIZE: UVec2 = UVec2::new(330, 190);
        let film = Film::new(&self.gpu, SIZE, self.signal)?;
        let (shaders, colour) = (self.pipelines.shaders.clone(), self.pipelines.colour);
        // The other guns may never be wanted, so a shader that fails only with them is reported only then.
        for colour in [!colour, colour] {
            if self.switch_pipelines(&shaders, colour).is_ok() {
                self.draw(&rehearsal(), SIZE, Moment::new(0.0, 0.0), Some(film.output()));
            }
        }
        (self.targets, self.history) = Default::default();
        Ok(())
    }

    /// Draws a frame. With no output it only excites the phosphor, for the afterglow of a later one.
    pub fn draw(&mut self, picture: &Picture, size: UVec2, moment: Moment, output: Option<Output>) {
        let layout = Layout { screen: size, face: face(picture, size), colour: self.pipelines.colour };
        let targets = match self.targets.take().filter(|targets| targets.layout == layout) {
            Some(targets) => targets,
            // The old textures' memory is free only once the GPU has done with them.
            None if self.gpu.wait_until_idle().is_ok() => Targets::new(&self.gpu, &self.layouts, layout),
            // The GPU is lost, as the caller finds when it next waits or checks.
            None => return,
        };
        let (uniform, plan) = self.history.advance(picture, &layout, moment, self.persistence);
        self.gpu.queue.write_buffer(&self.blocks, 0, bytemuck::bytes_of(&uniform));
        // The shaders divide the exposure by the headroom and multiply the result by it, so raising both raises white.
        if let Some((offset, exposure)) = self.exposure.filter(|_| self.signal == Signal::Hdr) {
            self.gpu.queue.write_buffer(&self.blocks, offset, bytemuck::bytes_of(&(exposure * moment.white)));
        }

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.upload.write(&self.gpu, &mut encoder, picture);
        let mut passes = passes::Passes { tube: self, targets: &targets, encoder: &mut encoder };
        passes.beam(&plan);
        passes.gather();
        if let Some(output) = output {
            passes.glass(&plan);
            passes.screen(&plan, &output, picture.overlay());
        }
        passes.wipe(&plan);
        self.gpu.queue.submit([encoder.finish()]);
        self.targets = Some(targets);
    }

    /// The last frame again, on a film of 8 bits.
    pub fn screenshot(&mut self, picture: &Picture, size: UVec2, moment: Moment) -> Result<Film> {
        let signal = if Film::has_bytes(self.signal.format()) { self.signal } else { Signal::PNG };
        let (film, own) = (Film::new(&self.gpu, size, signal)?, self.pipelines.screen.clone());
        if signal != self.signal {
            let compiler = Compiler { gpu: &self.gpu, layouts: &self.layouts, colour: self.pipelines.colour };
            self.pipelines.screen = compiler.screen(&self.pipelines.shaders, signal)?;
        }
        self.draw(picture, size, Moment { elapsed: 0.0, white: 1.0, headroom: 1.0, ..moment }, Some(film.output()));
        self.pipelines.screen = own;
        Ok(film)
    }

    /// Whether to time each pass from now on.
    pub fn set_timed(&mut self, timed: bool) {
        if timed != self.timer.is_some() {
            self.timer = timed.then(|| timer::Timer::new(&self.gpu)).flatten();
        }
    }

    /// The last frame's milliseconds in each of [`STAGE_NAMES`], if it was timed. Waits for the GPU.
    pub fn pass_times(&self) -> Option<PassTimes> {
        self.timer.as_ref()?.wait(&self.gpu).ok()
    }

    /// The same for a frame or two ago. It does not wait, and so does not change the times that it gives.
    pub fn latest_pass_times(&mut self) -> Option<PassTimes> {
        self.timer.as_mut()?.latest(&self.gpu)
    }

    fn switch_pipelines(&mut self, shaders: &Shaders, colour: bool) -> Result<()> {
        let older = if colour == self.pipelines.colour { Some(&self.pipelines) } else { self.spare.as_ref() };
        let new = Compiler { gpu: &self.gpu, layouts: &self.layouts, colour }.all(shaders, self.signal, older)?;
        // Fresh textures, since the stores would hold on to an old shader's NaN for good.
        if new.beam != self.pipelines.beam || new.glass != self.pipelines.glass {
            (self.targets, self.history) = Default::default();
        }
        let old = std::mem::replace(&mut self.pipelines, new);
        if old.colour != colour {
            self.spare = Some(old);
        }
        Ok(())
    }

    fn write_parameters(&mut self, style: &Style) {
        self.persistence = style.number("persistence");
        let exposure = style.parameters.iter().find(|parameter| parameter.name == "exposure");
        self.exposure = exposure.map(|it| (((1 + it.block) * BLOCK_SIZE + it.offset) as u64, it.value.parts()[0]));
        let mut bytes = [0; 4 * BLOCK_SIZE];
        for parameter in &style.parameters {
            let value: &[u8] = bytemuck::cast_slice(parameter.value.parts());
            bytes[parameter.block * BLOCK_SIZE + parameter.offset..][..value.len()].copy_from_slice(value);
        }
        self.gpu.queue.write_buffer(&self.blocks, BLOCK_SIZE as u64, &bytes);
    }
}

/// Something for every pipeline to draw: a moving shot, and a line in the overlay.
fn rehearsal() -> Picture {
    let mut picture = Picture::default();
    picture.clear(Vec2::ONE);
    picture.dot(Vec2::splat(0.5), Vec2::ONE, Ink::WHITE);
    picture.begin_overlay();
    picture.line(Vec2::ZERO, Vec2::ONE, Ink::WHITE);
    picture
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
