//! Turns each pass's source into pipelines.

use anyhow::Result;
use wgpu::{
    BindGroupLayout, BindingType, BlendComponent, BlendFactor, BlendOperation, BlendState, RenderPipeline,
    TextureFormat, VertexBufferLayout, VertexStepMode,
};

use super::{
    Gpu, Signal,
    joined::{Joined, with_stack_for},
    shaders::Shaders,
    targets::{PHOSPHOR, SOURCES, SURVEY, glow_format, gun_count},
};
use crate::segment::Segment;

const fn blend(src_factor: BlendFactor, dst_factor: BlendFactor) -> Option<BlendState> {
    let both = BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
    Some(BlendState { color: both, alpha: both })
}

const ADD: Option<BlendState> = blend(BlendFactor::One, BlendFactor::One);
const MIX: Option<BlendState> = blend(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
const MULTIPLY: Option<BlendState> = blend(BlendFactor::Zero, BlendFactor::Src);

/// Segments in an instance: see `TubeBatch` in common.wgsl.
pub const BATCH: u32 = 4;

const fn batch_layout(attributes: &[wgpu::VertexAttribute]) -> Option<VertexBufferLayout<'_>> {
    let array_stride = BATCH as u64 * size_of::<Segment>() as u64;
    Some(VertexBufferLayout { array_stride, step_mode: VertexStepMode::Instance, attributes })
}

/// The one buffer is bound twice, the second time a segment earlier.
const BATCHES: [Option<VertexBufferLayout>; 2] = [
    batch_layout(&wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Uint32x4, 2 => Float32x4, 3 => Uint32x4, 4 => Float32x4, 5 => Uint32x4, 6 => Float32x4, 7 => Uint32x4
    ]),
    batch_layout(&wgpu::vertex_attr_array![8 => Float32x4, 9 => Uint32x4]),
];

const ONE_BY_ONE: [Option<VertexBufferLayout>; 1] = [Some(VertexBufferLayout {
    array_stride: size_of::<Segment>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Float32, 3 => Unorm8x4],
})];

pub struct Layouts {
    pub uniforms: BindGroupLayout,
    pub textures: BindGroupLayout,
}

impl Layouts {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = |kinds: &[BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(kinds).map(entry).collect();
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        Self { uniforms: layout(&[uniform, uniform, uniform, sampler, sampler]), textures: layout(&[texture; SOURCES]) }
    }
}

/// All that is compiled from one set of shaders, for one number of guns.
pub struct Pipelines {
    pub shaders: Shaders,
    pub colour: bool,
    pub beam: Beam,
    pub glass: Glass,
    pub screen: Screen,
}

#[derive(Clone, PartialEq)]
pub struct Beam {
    pub fade: RenderPipeline,
    pub stroke: RenderPipeline,
    pub trail: RenderPipeline,
    pub wipe_stroke: RenderPipeline,
    pub wipe_trail: RenderPipeline,
}

#[derive(Clone, PartialEq)]
pub struct Glass {
    pub gather: RenderPipeline,
    pub shrink: RenderPipeline,
    pub spread: RenderPipeline,
    pub spread_finest: RenderPipeline,
    pub ring: RenderPipeline,
}

#[derive(Clone)]
pub struct Screen {
    pub shading: Shading,
    pub overlay: RenderPipeline,
}

#[derive(Clone)]
pub enum Shading {
    EveryPixel(RenderPipeline),
    Tiled(Tiles),
}

/// See survey.wgsl and tiles.wgsl.
#[derive(Clone)]
pub struct Tiles {
    pub survey: RenderPipeline,
    pub prefetch: RenderPipeline,
    pub busy: RenderPipeline,
    pub soft: RenderPipeline,
    pub quiet: RenderPipeline,
}

pub struct Compiler<'a> {
    pub gpu: &'a Gpu,
    pub layouts: &'a Layouts,
    pub colour: bool,
}

/// What the pipelines of one module share.
#[derive(Clone)]
struct Module<'a> {
    gpu: &'a Gpu,
    module: wgpu::ShaderModule,
    constants: Vec<(&'a str, f64)>,
    formats: Vec<TextureFormat>,
}

impl Compiler<'_> {
    /// Takes from `older` each pass whose source is the same. It must be for the same guns and signal.
    pub fn all(&self, shaders: &Shaders, signal: Signal, older: Option<&Pipelines>) -> Result<Pipelines> {
        let same = |pass: usize| older.filter(|older| older.shaders.passes[pass].text == shaders.passes[pass].text);
        Ok(Pipelines {
            shaders: shaders.clone(),
            colour: self.colour,
            beam: same(0).map_or_else(|| self.beam(&shaders.passes[0]), |older| Ok(older.beam.clone()))?,
            glass: same(1).map_or_else(|| self.glass(&shaders.passes[1]), |older| Ok(older.glass.clone()))?,
            screen: same(2).map_or_else(|| self.screen(shaders, signal), |older| Ok(older.screen.clone()))?,
        })
    }

    fn beam(&self, source: &Joined) -> Result<Beam> {
        self.compile(source, vec![PHOSPHOR; gun_count(self.colour)], |module| {
            let groups = [&self.layouts.uniforms];
            Beam {
                fade: module.pipeline(["fade_vertex", "fade"], &groups, &[], MULTIPLY),
                stroke: module.pipeline(["stroke_vertex", "stroke"], &groups, &BATCHES, ADD),
                trail: module.pipeline(["trail_vertex", "stroke"], &groups, &BATCHES, ADD),
                wipe_stroke: module.pipeline(["stroke_vertex", "wipe"], &groups, &BATCHES, MULTIPLY),
                wipe_trail: module.pipeline(["trail_vertex", "wipe"], &groups, &BATCHES, MULTIPLY),
            }
        })
    }

    fn glass(&self, source: &Joined) -> Result<Glass> {
        self.compile(source, vec![glow_format(self.colour); 3], |mut module| {
            let groups = [&self.layouts.uniforms, &self.layouts.textures];
            let gather = module.pipeline(["gather_vertex", "gather"], &groups, &[], MIX);
            module.formats.truncate(1);
            Glass {
                gather,
                shrink: module.pipeline(["shrink_vertex", "shrink"], &groups, &[], None),
                spread: module.pipeline(["spread_vertex", "spread"], &groups, &[], None),
                spread_finest: module.pipeline(["spread_vertex", "spread_finest"], &groups, &[], None),
                ring: module.pipeline(["ring_vertex", "ring"], &groups, &BATCHES, ADD),
            }
        })
    }

    pub fn screen(&self, shaders: &Shaders, signal: Signal) -> Result<Screen> {
        let is_tiled = self.gpu.is_software() && !shaders.are_custom() && matches!(signal, Signal::Standard(_));
        self.compile(&shaders.passes[2], vec![signal.format()], |mut module| {
            let groups = [&self.layouts.uniforms, &self.layouts.textures];
            module.constants.push(("SCREEN_SIGNAL", signal.shader_code().into()));
            let shading = if is_tiled {
                let surveyor = Module { formats: vec![SURVEY], ..module.clone() };
                Shading::Tiled(Tiles {
                    survey: surveyor.pipeline(["survey_vertex", "survey"], &groups, &[], None),
                    prefetch: module.pipeline(["prefetch_vertex", "prefetch"], &groups, &[], None),
                    busy: module.pipeline(["busy_vertex", "busy"], &groups, &[], None),
                    soft: module.pipeline(["soft_vertex", "soft"], &groups, &[], None),
                    quiet: module.pipeline(["quiet_vertex", "quiet"], &groups, &[], None),
                })
            } else {
                Shading::EveryPixel(module.pipeline(["screen_vertex", "screen"], &groups, &[], None))
            };

            module.module = self.gpu.device.create_shader_module(wgpu::include_wgsl!("overlay.wgsl"));
            module.constants = vec![("TARGET_IS_LINEAR", (signal.shader_code() != 0).into())];
            let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            let overlay = module.pipeline(["overlay_vertex", "overlay"], &groups[..1], &ONE_BY_ONE, over);
            Screen { shading, overlay }
        })
    }

    fn compile<T: Send>(
        &self,
        source: &Joined,
        formats: Vec<TextureFormat>,
        build: impl FnOnce(Module) -> T + Send,
    ) -> Result<T> {
        let gpu = self.gpu;
        let work = || {
            let descriptor = wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(source.text.as_str().into()),
            };
            let constants = vec![("TUBE_HAS_COLOUR", self.colour.into())];
            build(Module { gpu, module: gpu.device.create_shader_module(descriptor), constants, formats })
        };
        with_stack_for(&source.files, || gpu.checked(work)).map_err(|error| source.error([], error))
    }
}

impl Module<'_> {
    fn pipeline(
        &self,
        [vertex, fragment]: [&str; 2],
        groups: &[&BindGroupLayout],
        buffers: &[Option<VertexBufferLayout>],
        blend: Option<BlendState>,
    ) -> RenderPipeline {
        let (device, module) = (&self.gpu.device, &self.module);
        let groups: Vec<_> = groups.iter().copied().map(Some).collect();
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups,
            ..Default::default()
        });
        let target = |&format| Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL });
        let targets: Vec<_> = self.formats.iter().map(target).collect();
        let options = || wgpu::PipelineCompilationOptions { constants: &self.constants, ..Default::default() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(vertex),
            layout: Some(&layout),
            vertex: wgpu::VertexState { module, entry_point: Some(vertex), compilation_options: options(), buffers },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: options(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
