//! Turns each program into pipelines.

use anyhow::{Result, anyhow};
use wgpu::{
    BindGroupLayout, BindingType, BlendComponent, BlendFactor, BlendOperation, BlendState, Device, RenderPipeline,
    TextureFormat, VertexBufferLayout, VertexStepMode,
};

use super::{
    Signal,
    program::Program,
    shaders::{OVERLAY, Shaders},
    targets::{GLOW_LEVELS, PHOSPHOR, SOURCES, glow_format, gun_count},
};
use crate::picture::Segment;

const fn blend(src_factor: BlendFactor, dst_factor: BlendFactor) -> Option<BlendState> {
    let both = BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
    Some(BlendState { color: both, alpha: both })
}

const ADD: Option<BlendState> = blend(BlendFactor::One, BlendFactor::One);
const MIX: Option<BlendState> = blend(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
const MULTIPLY: Option<BlendState> = blend(BlendFactor::Zero, BlendFactor::Src);

/// Segments in an instance: see `TubeBatch` in segments.wgsl.
pub(super) const BATCH: u32 = 4;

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

pub(super) struct Layouts {
    pub uniforms: BindGroupLayout,
    pub textures: BindGroupLayout,
}

impl Layouts {
    pub(super) fn new(device: &Device) -> Self {
        let layout = |kinds: &[BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(kinds).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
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
pub(super) struct Pipelines {
    pub shaders: Shaders,
    pub colour: bool,
    pub beam: Beam,
    pub glass: Glass,
    pub screen: Screen,
}

#[derive(Clone, PartialEq)]
pub(super) struct Beam {
    pub fade: RenderPipeline,
    pub stroke: RenderPipeline,
    pub trail: RenderPipeline,
    pub wipe_stroke: RenderPipeline,
    pub wipe_trail: RenderPipeline,
}

#[derive(Clone, PartialEq)]
pub(super) struct Glass {
    pub gather: RenderPipeline,
    pub shrink: RenderPipeline,
    pub spread: RenderPipeline,
    pub spread_finest: RenderPipeline,
    pub ring: RenderPipeline,
}

#[derive(Clone)]
pub(super) struct Screen {
    pub pixels: RenderPipeline,
    pub overlay: RenderPipeline,
}

pub(super) struct Compiler<'a> {
    pub device: &'a Device,
    pub layouts: &'a Layouts,
    pub colour: bool,
}

/// What the pipelines of one module share.
struct Module<'a> {
    device: &'a Device,
    module: wgpu::ShaderModule,
    constants: Vec<(&'a str, f64)>,
    formats: Vec<TextureFormat>,
}

impl Compiler<'_> {
    /// Takes from `older` each program whose text is the same. It must be for the same guns and signal.
    pub(super) fn all(&self, shaders: &Shaders, signal: Signal, older: Option<&Pipelines>) -> Result<Pipelines> {
        let same = |program: fn(&Shaders) -> &Program| {
            older.filter(|older| program(&older.shaders).text == program(shaders).text)
        };
        Ok(Pipelines {
            shaders: shaders.clone(),
            colour: self.colour,
            beam: same(|it| &it.beam).map_or_else(|| self.beam(&shaders.beam), |it| Ok(it.beam.clone()))?,
            glass: same(|it| &it.glass).map_or_else(|| self.glass(&shaders.glass), |it| Ok(it.glass.clone()))?,
            screen: same(|it| &it.screen)
                .map_or_else(|| self.screen(&shaders.screen, signal), |it| Ok(it.screen.clone()))?,
        })
    }

    fn beam(&self, program: &Program) -> Result<Beam> {
        self.compile(program, vec![PHOSPHOR; gun_count(self.colour)], |module| {
            let groups = [&self.layouts.uniforms];
            Beam {
                fade: module.pipeline(["fade_vertex", "fade"], &groups, &[], MULTIPLY),
                stroke: module.pipeline(["stroke_vertex", "deposit"], &groups, &BATCHES, ADD),
                trail: module.pipeline(["trail_vertex", "deposit"], &groups, &BATCHES, ADD),
                wipe_stroke: module.pipeline(["stroke_vertex", "wipe"], &groups, &BATCHES, MULTIPLY),
                wipe_trail: module.pipeline(["trail_vertex", "wipe"], &groups, &BATCHES, MULTIPLY),
            }
        })
    }

    fn glass(&self, program: &Program) -> Result<Glass> {
        self.compile(program, vec![glow_format(self.colour); 3], |mut module| {
            let groups = [&self.layouts.uniforms, &self.layouts.textures];
            module.constants.push(("GLOW_LEVELS", GLOW_LEVELS as f64));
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

    pub(super) fn screen(&self, program: &Program, signal: Signal) -> Result<Screen> {
        self.compile(program, vec![signal.format()], |mut module| {
            let groups = [&self.layouts.uniforms, &self.layouts.textures];
            module.constants.push(("SCREEN_SIGNAL", signal.shader_code().into()));
            let pixels = module.pipeline(["screen_vertex", "screen"], &groups, &[], None);

            module.module = self.module(&OVERLAY.map(|(_, text)| text).concat());
            module.constants = vec![("TARGET_IS_LINEAR", (signal.shader_code() != 0).into())];
            let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            Screen { pixels, overlay: module.pipeline(["overlay_vertex", "overlay"], &groups[..1], &ONE_BY_ONE, over) }
        })
    }

    fn compile<T>(&self, program: &Program, formats: Vec<TextureFormat>, build: impl FnOnce(Module) -> T) -> Result<T> {
        let (device, constants) = (self.device, vec![("TUBE_HAS_COLOUR", self.colour.into())]);
        checked(device, || build(Module { device, module: self.module(&program.text), constants, formats }))
            .map_err(|error| program.error([], error))
    }

    fn module(&self, text: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(text.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }
}

/// Returns the first error that `work` causes on the device, which wgpu would otherwise panic over.
pub(crate) fn checked<T>(device: &Device, work: impl FnOnce() -> T) -> Result<T> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
    let result = work();
    let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    errors.first().map_or(Ok(result), |error| Err(anyhow!("{}", error.to_string().trim())))
}

impl Module<'_> {
    fn pipeline(
        &self,
        [vertex, fragment]: [&str; 2],
        groups: &[&BindGroupLayout],
        buffers: &[Option<VertexBufferLayout>],
        blend: Option<BlendState>,
    ) -> RenderPipeline {
        let (device, module) = (self.device, &self.module);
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
