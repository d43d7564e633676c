//! Turns each program into pipelines.

use std::{
    cell::{OnceCell, RefCell},
    collections::HashMap,
    sync::Arc,
};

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
    reach::Reach,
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
#[derive(Clone)]
pub(super) struct Pipelines {
    pub shaders: Arc<Shaders>,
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
    /// All of them, for later shaders to take from.
    by_key: HashMap<Key, RenderPipeline>,
}

/// Pipelines with the same key come out the same.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    entry_points: [&'static str; 2],
    code: u64,
    constants: Vec<(&'static str, u32)>,
    formats: Vec<TextureFormat>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Beam {
    pub fade: RenderPipeline,
    pub deposit: RenderPipeline,
    pub wipe: RenderPipeline,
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
    device: &'a Device,
    layouts: &'a Layouts,
    colour: bool,
    older: Option<&'a Pipelines>,
    made: RefCell<HashMap<Key, RenderPipeline>>,
}

/// What the pipelines of one program share.
struct Module<'a> {
    compiler: &'a Compiler<'a>,
    text: &'a str,
    reach: Reach<'a>,
    /// It is compiled only if one of its pipelines is new.
    module: OnceCell<wgpu::ShaderModule>,
    constants: Vec<(&'static str, u32)>,
    formats: Vec<TextureFormat>,
    groups: Vec<Option<&'a BindGroupLayout>>,
}

impl<'a> Compiler<'a> {
    /// It takes from `older` whatever would come out the same.
    pub(super) fn new(device: &'a Device, layouts: &'a Layouts, colour: bool, older: Option<&'a Pipelines>) -> Self {
        Self { device, layouts, colour, older, made: RefCell::default() }
    }

    pub(super) fn all(self, shaders: &Arc<Shaders>, signal: Signal) -> Result<Pipelines> {
        let is_same =
            |it: &&Pipelines| Arc::ptr_eq(&it.shaders, shaders) && (it.colour, it.signal) == (self.colour, signal);
        if let Some(older) = self.older.filter(is_same) {
            return Ok(older.clone());
        }
        let needs = shaders.needs;
        Ok(Pipelines {
            shaders: shaders.clone(),
            colour: self.colour,
            signal,
            beam: self.beam(shaders)?,
            glass: self.glass(&shaders.glass)?,
            ring: self.ring(&shaders.rings)?,
            strokes: needs.strokes.then(|| self.strokes(&shaders.strokes)).transpose()?,
            blurs: (needs.round_blurs || needs.sideways_blurs).then(|| self.blurs(&shaders.glass)).transpose()?,
            screen: screen_passes(shaders, signal).map(|(pass, it)| self.screen(pass, it)).collect::<Result<_>>()?,
            overlay: self.overlay(signal),
            by_key: self.made.take(),
        })
    }

    fn beam(&self, shaders: &Shaders) -> Result<Beam> {
        let ([stroke, deposit], batches) = match shaders.needs.ink {
            true => (["tube_inked_stroke_vertex", "tube_inked_deposit"], &INKED_BATCHES[..]),
            false => (["stroke_vertex", "deposit"], BATCHES),
        };
        self.compile(&shaders.beam, vec![PHOSPHOR; gun_count(self.colour)], 0, |module| Beam {
            fade: module.pipeline(["fade_vertex", "fade"], &[], MULTIPLY),
            deposit: module.pipeline([stroke, deposit], batches, ADD),
            wipe: module.pipeline([stroke, "wipe"], batches, MULTIPLY),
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
        let text = OVERLAY.map(|(_, text)| text).concat();
        let mut module = self.module(&text, vec![signal.format()], vec![Some(&self.layouts.uniforms)]);
        module.constants.push(("TARGET_IS_LINEAR", (signal.shader_code() != 0).into()));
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
        let layouts = self.layouts;
        let [first, second] = [1, 2].map(|group| (group <= sources).then_some(&layouts.sources));
        let groups = vec![Some(&layouts.uniforms), first, second, Some(&layouts.pictures)];
        let mut module = self.module(&program.text, formats, groups);
        module.constants = vec![("TUBE_HAS_COLOUR", self.colour.into()), ("TUBE_GLOW_LEVELS", GLOW_LEVELS as u32)];
        checked(self.device, || build(module)).map_err(|error| program.error([], error))
    }

    fn module<'m>(
        &'m self,
        text: &'m str,
        formats: Vec<TextureFormat>,
        groups: Vec<Option<&'m BindGroupLayout>>,
    ) -> Module<'m> {
        let (reach, module) = (Reach::new(text), OnceCell::new());
        Module { compiler: self, text, reach, module, constants: Vec::new(), formats, groups }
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
        entry_points: [&'static str; 2],
        buffers: &[Option<VertexBufferLayout>],
        blend: Option<BlendState>,
    ) -> RenderPipeline {
        let code = self.reach.fingerprint(&entry_points);
        let key = Key { entry_points, code, constants: self.constants.clone(), formats: self.formats.clone() };
        let kept = self.compiler.older.and_then(|older| older.by_key.get(&key).cloned());
        let pipeline = kept.unwrap_or_else(|| self.create(entry_points, buffers, blend));
        self.compiler.made.borrow_mut().insert(key, pipeline.clone());
        pipeline
    }

    fn create(
        &self,
        [vertex, fragment]: [&str; 2],
        buffers: &[Option<VertexBufferLayout>],
        blend: Option<BlendState>,
    ) -> RenderPipeline {
        let device = self.compiler.device;
        let module = self.module.get_or_init(|| {
            let source = wgpu::ShaderSource::Wgsl(self.text.into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &self.groups,
            ..Default::default()
        });
        let target = |&format| Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL });
        let targets: Vec<_> = self.formats.iter().map(target).collect();
        let constants: Vec<_> = self.constants.iter().map(|&(name, value)| (name, value.into())).collect();
        let options = || wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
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
