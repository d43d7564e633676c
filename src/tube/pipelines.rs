//! Turns each program into pipelines.

use anyhow::{Result, anyhow};
use wgpu::{
    BindGroupLayout, BlendComponent, BlendFactor, BlendOperation, BlendState, Device, RenderPipeline, TextureFormat,
    VertexBufferLayout, VertexStepMode,
};

use super::{
    Signal,
    effects::{ChangedStrokes, ScreenPass},
    layouts::Layouts,
    program::Program,
    shaders::{OVERLAY, Shaders},
    targets::{GLOW_LEVELS, PHOSPHOR, glow_format, gun_count},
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

/// The one buffer is bound twice, the second time a segment earlier. For ink it is bound again at the distances.
const INKED_BATCHES: [Option<VertexBufferLayout>; 3] = [
    batch_layout(&wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Uint32x4, 2 => Float32x4, 3 => Uint32x4, 4 => Float32x4, 5 => Uint32x4, 6 => Float32x4, 7 => Uint32x4
    ]),
    batch_layout(&wgpu::vertex_attr_array![8 => Float32x4, 9 => Uint32x4]),
    Some(VertexBufferLayout {
        array_stride: BATCH as u64 * size_of::<[f32; 2]>() as u64,
        step_mode: VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![10 => Float32x4, 11 => Float32x4],
    }),
];
const BATCHES: &[Option<VertexBufferLayout>] = INKED_BATCHES.split_at(2).0;

const AS_BITS: [Option<VertexBufferLayout>; 1] = [Some(VertexBufferLayout {
    array_stride: size_of::<Segment>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint32x4],
})];

const ONE_BY_ONE: [Option<VertexBufferLayout>; 1] = [Some(VertexBufferLayout {
    array_stride: size_of::<Segment>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Float32, 3 => Unorm8x4],
})];

/// All that is compiled from one set of shaders, for one number of guns and one signal.
pub(super) struct Pipelines {
    pub shaders: Shaders,
    pub colour: bool,
    pub signal: Signal,
    pub beam: Beam,
    pub glass: Glass,
    pub ring: RenderPipeline,
    pub strokes: Option<RenderPipeline>,
    pub blurs: Option<Blurs>,
    /// One for each of the shaders' passes, as far as the signal needs them.
    pub screen: Vec<RenderPipeline>,
    pub overlay: RenderPipeline,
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
}

#[derive(Clone)]
pub(super) struct Blurs {
    pub narrow: RenderPipeline,
    /// For round blurs, and for sideways ones.
    pub tiles: [RenderPipeline; 2],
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
    groups: Vec<Option<&'a BindGroupLayout>>,
}

impl Compiler<'_> {
    /// Takes from `older` whatever would come out the same. It must be for the same guns.
    pub(super) fn all(&self, shaders: &Shaders, signal: Signal, older: Option<&Pipelines>) -> Result<Pipelines> {
        let same = |program: fn(&Shaders) -> &Program| {
            older.filter(|older| program(&older.shaders).text == program(shaders).text)
        };
        let blurs = || {
            let kept = same(|it| &it.glass).and_then(|it| it.blurs.clone());
            kept.map_or_else(|| self.blurs(&shaders.glass), Ok)
        };
        let strokes = || {
            let kept = same(|it| &it.strokes).and_then(|it| it.strokes.clone());
            kept.map_or_else(|| self.strokes(&shaders.strokes), Ok)
        };
        let screen = |(pass, signal): (&ScreenPass, Signal)| {
            let mut kept = older.into_iter().flat_map(|it| screen_passes(&it.shaders, it.signal).zip(&it.screen));
            let kept =
                kept.find(|((old, old_signal), _)| old.program.text == pass.program.text && *old_signal == signal);
            kept.map_or_else(|| self.screen(pass, signal), |(_, pipeline)| Ok(pipeline.clone()))
        };
        Ok(Pipelines {
            shaders: shaders.clone(),
            colour: self.colour,
            signal,
            beam: same(|it| &it.beam).map_or_else(|| self.beam(shaders), |it| Ok(it.beam.clone()))?,
            glass: same(|it| &it.glass).map_or_else(|| self.glass(&shaders.glass), |it| Ok(it.glass.clone()))?,
            ring: same(|it| &it.rings).map_or_else(|| self.ring(&shaders.rings), |it| Ok(it.ring.clone()))?,
            strokes: shaders.needs.strokes.then(strokes).transpose()?,
            blurs: (shaders.needs.round_blurs || shaders.needs.sideways_blurs).then(blurs).transpose()?,
            screen: screen_passes(shaders, signal).map(screen).collect::<Result<_>>()?,
            overlay: older
                .filter(|it| it.signal == signal)
                .map_or_else(|| self.overlay(signal), |it| it.overlay.clone()),
        })
    }

    fn beam(&self, shaders: &Shaders) -> Result<Beam> {
        let ([stroke, trail, deposit], batches) = match shaders.needs.ink {
            true => (["tube_inked_stroke_vertex", "tube_inked_trail_vertex", "tube_inked_deposit"], &INKED_BATCHES[..]),
            false => (["stroke_vertex", "trail_vertex", "deposit"], BATCHES),
        };
        self.compile(&shaders.beam, vec![PHOSPHOR; gun_count(self.colour)], 0, |module| Beam {
            fade: module.pipeline(["fade_vertex", "fade"], &[], MULTIPLY),
            stroke: module.pipeline([stroke, deposit], batches, ADD),
            trail: module.pipeline([trail, deposit], batches, ADD),
            wipe_stroke: module.pipeline([stroke, "wipe"], batches, MULTIPLY),
            wipe_trail: module.pipeline([trail, "wipe"], batches, MULTIPLY),
        })
    }

    fn glass(&self, program: &Program) -> Result<Glass> {
        self.compile(program, vec![glow_format(self.colour); 3], 1, |mut module| {
            let gather = module.pipeline(["gather_vertex", "gather"], &[], MIX);
            module.formats.truncate(1);
            Glass {
                gather,
                shrink: module.pipeline(["shrink_vertex", "shrink"], &[], None),
                spread: module.pipeline(["spread_vertex", "spread"], &[], None),
                spread_finest: module.pipeline(["spread_vertex", "spread_finest"], &[], None),
            }
        })
    }

    fn ring(&self, program: &Program) -> Result<RenderPipeline> {
        let build = |module: Module| module.pipeline(["ring_vertex", "ring"], BATCHES, ADD);
        self.compile(program, vec![glow_format(self.colour)], 1, build)
    }

    fn strokes(&self, program: &Program) -> Result<RenderPipeline> {
        let build = |module: Module| module.pipeline(["tube_change_vertex", "tube_change"], &AS_BITS, None);
        self.compile(program, vec![ChangedStrokes::FORMAT], 0, build)
    }

    fn blurs(&self, glass: &Program) -> Result<Blurs> {
        self.compile(glass, vec![glow_format(self.colour)], 1, |module| Blurs {
            narrow: module.pipeline(["tube_narrow_vertex", "tube_narrow"], &[], None),
            tiles: ["shrink", "tube_narrow"].map(|fragment| module.pipeline(["tube_tile_vertex", fragment], &[], None)),
        })
    }

    fn screen(&self, pass: &ScreenPass, signal: Signal) -> Result<RenderPipeline> {
        let formats = [signal.format()].into_iter().chain(pass.has_history.then_some(Signal::Light.format()));
        self.compile(&pass.program, formats.collect(), 2, |mut module| {
            module.constants.push(("SCREEN_SIGNAL", signal.shader_code().into()));
            module.pipeline(
                ["screen_vertex", if pass.has_history { "screen_and_history" } else { "screen" }],
                &[],
                None,
            )
        })
    }

    fn overlay(&self, signal: Signal) -> RenderPipeline {
        let module = Module {
            device: self.device,
            module: self.module(&OVERLAY.map(|(_, text)| text).concat()),
            constants: vec![("TARGET_IS_LINEAR", (signal.shader_code() != 0).into())],
            formats: vec![signal.format()],
            groups: vec![Some(&self.layouts.uniforms)],
        };
        module.pipeline(["overlay_vertex", "overlay"], &ONE_BY_ONE, Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING))
    }

    /// `sources` is how many groups of textures it reads.
    fn compile<T>(
        &self,
        program: &Program,
        formats: Vec<TextureFormat>,
        sources: usize,
        build: impl FnOnce(Module) -> T,
    ) -> Result<T> {
        let (device, layouts) = (self.device, self.layouts);
        let constants = vec![("TUBE_HAS_COLOUR", self.colour.into()), ("TUBE_GLOW_LEVELS", GLOW_LEVELS as f64)];
        let [first, second] = [1, 2].map(|group| (group <= sources).then_some(&layouts.sources));
        let groups = vec![Some(&layouts.uniforms), first, second, Some(&layouts.pictures)];
        checked(device, || build(Module { device, module: self.module(&program.text), constants, formats, groups }))
            .map_err(|error| program.error([], error))
    }

    fn module(&self, text: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(text.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }
}

/// Each pass that a signal needs, with the signal that it writes. Light is taken before any finish.
fn screen_passes(shaders: &Shaders, signal: Signal) -> impl Iterator<Item = (&ScreenPass, Signal)> {
    let is_last = |pass: &ScreenPass| pass.leaves.is_none_or(|leaves| signal == Signal::Light && leaves != signal);
    let last = shaders.screen.iter().position(is_last).unwrap_or(0);
    let passes = shaders.screen[..=last].iter().enumerate();
    passes.map(move |(index, pass)| (pass, pass.leaves.filter(|_| index < last).unwrap_or(signal)))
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
        buffers: &[Option<VertexBufferLayout>],
        blend: Option<BlendState>,
    ) -> RenderPipeline {
        let (device, module) = (self.device, &self.module);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &self.groups,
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
