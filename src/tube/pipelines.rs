//! The pipelines that each program makes, with their vertices, targets and blending.

use std::sync::Arc;

use anyhow::Result;
use wgpu::{
    BlendComponent, BlendFactor, BlendOperation, BlendState, Device, TextureFormat, VertexBufferLayout, VertexStepMode,
};

use super::{
    Signal,
    compiler::{Compiled, Compiler, Module, Pipeline, Workers},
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
#[derive(Clone)]
pub(super) struct Pipelines {
    pub shaders: Arc<Shaders>,
    pub colour: bool,
    pub signal: Signal,
    pub beam: Beam,
    pub glass: Glass,
    pub ring: Pipeline,
    pub strokes: Option<Pipeline>,
    pub blurs: Option<Blurs>,
    /// One for each of the shaders' passes, as far as the signal needs them.
    pub screen: Vec<Pipeline>,
    pub overlay: Pipeline,
    compiled: Compiled,
}

#[derive(Clone, PartialEq)]
pub(super) struct Beam {
    pub fade: Pipeline,
    pub deposit: Pipeline,
    pub wipe: Pipeline,
}

#[derive(Clone, PartialEq)]
pub(super) struct Glass {
    pub gather: Pipeline,
    pub shrink: Pipeline,
    pub spread: Pipeline,
    pub spread_finest: Pipeline,
}

#[derive(Clone)]
pub(super) struct Blurs {
    pub narrow: Pipeline,
    /// For round blurs, and for sideways ones.
    pub tiles: [Pipeline; 2],
}

/// What all pipelines are made with.
pub(super) struct Workshop {
    pub device: Device,
    pub layouts: Layouts,
    pub workers: Workers,
}

impl Pipelines {
    /// It takes from `older` whatever would come out the same.
    pub(super) fn new(
        workshop: &Workshop,
        shaders: &Arc<Shaders>,
        colour: bool,
        signal: Signal,
        older: Option<&Self>,
    ) -> Result<Self> {
        let is_same = |it: &&Self| Arc::ptr_eq(&it.shaders, shaders) && (it.colour, it.signal) == (colour, signal);
        if let Some(older) = older.filter(is_same) {
            return Ok(older.clone());
        }
        let compiler = Compiler::new(&workshop.device, older.map(|it| &it.compiled));
        let (order, needs) = (Order { compiler, layouts: &workshop.layouts, colour }, shaders.needs);
        Ok(Self {
            shaders: shaders.clone(),
            colour,
            signal,
            beam: order.beam(shaders)?,
            glass: order.glass(&shaders.glass)?,
            ring: order.ring(&shaders.rings)?,
            strokes: needs.strokes.then(|| order.strokes(&shaders.strokes)).transpose()?,
            blurs: (needs.round_blurs || needs.sideways_blurs).then(|| order.blurs(&shaders.glass)).transpose()?,
            screen: screen_passes(shaders, signal).map(|(pass, it)| order.screen(pass, it)).collect::<Result<_>>()?,
            overlay: order.overlay(signal)?,
            compiled: order.compiler.finish(workshop.workers, shaders.stack_needed())?,
        })
    }
}

/// Asks a compiler for each pipeline.
struct Order<'a> {
    compiler: Compiler<'a>,
    layouts: &'a Layouts,
    colour: bool,
}

impl<'a> Order<'a> {
    fn beam(&self, shaders: &'a Shaders) -> Result<Beam> {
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

    fn glass(&self, program: &'a Program) -> Result<Glass> {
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

    fn ring(&self, program: &'a Program) -> Result<Pipeline> {
        let build = |module: Module| module.pipeline(["ring_vertex", "ring"], BATCHES, ADD);
        self.compile(program, vec![glow_format(self.colour)], 1, build)
    }

    fn strokes(&self, program: &'a Program) -> Result<Pipeline> {
        let build = |module: Module| module.pipeline(["tube_change_vertex", "tube_change"], &AS_BITS, None);
        self.compile(program, vec![ChangedStrokes::FORMAT], 0, build)
    }

    fn blurs(&self, glass: &'a Program) -> Result<Blurs> {
        self.compile(glass, vec![glow_format(self.colour)], 1, |module| Blurs {
            narrow: module.pipeline(["tube_narrow_vertex", "tube_narrow"], &[], None),
            tiles: ["shrink", "tube_narrow"].map(|fragment| module.pipeline(["tube_tile_vertex", fragment], &[], None)),
        })
    }

    fn screen(&self, pass: &'a ScreenPass, signal: Signal) -> Result<Pipeline> {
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

    fn overlay(&self, signal: Signal) -> Result<Pipeline> {
        self.compiler.module(&OVERLAY, |mut module| {
            module.groups = vec![Some(&self.layouts.uniforms)];
            module.constants = vec![("TARGET_IS_LINEAR", (signal.shader_code() != 0).into())];
            module.formats = vec![signal.format()];
            module.pipeline(["overlay_vertex", "overlay"], &ONE_BY_ONE, Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING))
        })
    }

    /// `sources` is how many groups of textures it reads.
    fn compile<T>(
        &self,
        program: &'a Program,
        formats: Vec<TextureFormat>,
        sources: usize,
        ask: impl FnOnce(Module) -> T,
    ) -> Result<T> {
        let layouts = self.layouts;
        let [first, second] = [1, 2].map(|group| (group <= sources).then_some(&layouts.sources));
        self.compiler.module(program, |mut module| {
            module.groups = vec![Some(&layouts.uniforms), first, second, Some(&layouts.pictures)];
            module.constants = vec![("TUBE_HAS_COLOUR", self.colour.into()), ("TUBE_GLOW_LEVELS", GLOW_LEVELS as u32)];
            module.formats = formats;
            ask(module)
        })
    }
}

/// Each pass that a signal needs, with the signal that it writes. Light is taken before any finish.
fn screen_passes(shaders: &Shaders, signal: Signal) -> impl Iterator<Item = (&ScreenPass, Signal)> {
    let is_last = |pass: &ScreenPass| pass.leaves.is_none_or(|leaves| signal == Signal::Light && leaves != signal);
    let last = shaders.screen.iter().position(is_last).unwrap_or(0);
    let passes = shaders.screen[..=last].iter().enumerate();
    passes.map(move |(index, pass)| (pass, pass.leaves.filter(|_| index < last).unwrap_or(signal)))
}
