//! The render passes of one frame, in order.

use std::ops::Range;

use wgpu::{Color, CommandEncoder, LoadOp, RenderPass, TextureView};

use super::{
    Output, Tube,
    frame::Plan,
    pipelines::{BATCH, Shading, Tiles},
    targets::{LEVELS, Layout, Step, TILE, Targets},
    timer::Stage,
};
use crate::segment::Segment;

const CLEAR: LoadOp<Color> = LoadOp::Clear(Color::BLACK);
const WHOLE_STAGE: [bool; 2] = [true, true];
/// The instance `UNSURVEYED` of tiles.wgsl.
const UNSURVEYED: Range<u32> = 1..2;

pub struct Passes<'a> {
    pub tube: &'a Tube,
    pub targets: &'a Targets,
    pub encoder: &'a mut CommandEncoder,
}

impl Passes<'_> {
    pub fn beam(&mut self, plan: &Plan) {
        let (tube, mut pass) = (self.tube, self.begin_on_phosphor(Stage::Beam));
        if plan.fades {
            pass.set_pipeline(&tube.pipelines.beam.fade);
            pass.draw(0..3, 0..1);
        }
        tube.relay.run(&mut pass, plan.strokes, |pass, leg| draw_batches(pass, tube, &tube.pipelines.beam.stroke, leg));
        draw_batches(&mut pass, tube, &tube.pipelines.beam.trail, plan.trails.clone());
    }

    pub fn gather(&mut self) {
        self.filter(&self.targets.shrunk[0], &self.tube.pipelines.glass.gather, 0, Stage::Gather, WHOLE_STAGE);
    }

    pub fn glass(&mut self, plan: &Plan) {
        let (tube, targets) = (self.tube, self.targets);
        let glass = &tube.pipelines.glass;
        for level in 1..LEVELS {
            self.filter(&targets.shrunk[level], &glass.shrink, level, Stage::Bloom, [level == 1, false]);
        }
        for level in (1..LEVELS).rev() {
            self.filter(&targets.spread[level], &glass.spread, level, Stage::Bloom, [false, false]);
        }
        let mut pass = self.filter(&targets.spread[0], &glass.spread_finest, 0, Stage::Bloom, [false, true]);
        draw_batches(&mut pass, tube, &glass.ring, plan.dots.clone());
    }

    pub fn screen(&mut self, plan: &Plan, output: &Output, overlay: &[Segment]) {
        let (tube, targets) = (self.tube, self.targets);
        let screen = &tube.pipelines.screen;
        let survey = match &screen.shading {
            Shading::Tiled(tiles) if plan.is_sparse => Some(&tiles.survey),
            _ => None,
        };
        if let Some(survey) = survey {
            self.filter(&targets.survey, survey, 0, Stage::Screen, [true, false]);
        }
        let load = if output.columns.is_none() { self.overwritten() } else { LoadOp::Load };
        let mut pass = self.begin(std::slice::from_ref(output.view), load, Stage::Screen, [survey.is_none(), true]);
        let size = targets.layout.screen;
        let columns = output.columns.clone().unwrap_or(0..size.x);
        scissor(&mut pass, &columns, 0..size.y);
        pass.set_bind_group(0, &tube.uniforms[2], &[]);
        pass.set_bind_group(1, &targets.screen_sources, &[]);
        match &screen.shading {
            Shading::EveryPixel(pipeline) => {
                pass.set_pipeline(pipeline);
                pass.draw(0..3, 0..1);
            }
            Shading::Tiled(tiles) if plan.is_sparse => {
                for pipeline in [&tiles.prefetch, &tiles.busy, &tiles.soft, &tiles.quiet] {
                    pass.set_pipeline(pipeline);
                    pass.draw(0..6 * targets.layout.tile_count(), 0..1);
                }
            }
            Shading::Tiled(tiles) => draw_all_busy(&mut pass, tiles, &targets.layout, &columns),
        }
        if !overlay.is_empty() {
            pass.set_pipeline(&screen.overlay);
            pass.set_vertex_buffer(0, segments_from(tube, tube.upload.overlay_start));
            pass.set_index_buffer(tube.upload.corners.slice(..), wgpu::IndexFormat::Uint16);
            pass.draw_indexed(0..6, 0, 0..overlay.len() as u32);
        }
    }

    pub fn wipe(&mut self, plan: &Plan) {
        let tube = self.tube;
        if plan.is_sparse {
            let mut pass = self.begin_on_phosphor(Stage::Wipe);
            draw_batches(&mut pass, tube, &tube.pipelines.beam.wipe_stroke, 0..plan.strokes);
            draw_batches(&mut pass, tube, &tube.pipelines.beam.wipe_trail, plan.trails.clone());
        } else if tube.timer.is_some() {
            // Reading the timer waits for every stage's stamps.
            self.begin_on_phosphor(Stage::Wipe);
        }
    }

    fn begin_on_phosphor(&mut self, stage: Stage) -> RenderPass<'_> {
        let (tube, targets) = (self.tube, self.targets);
        let mut pass = self.begin(&targets.guns, LoadOp::Load, stage, WHOLE_STAGE);
        let [corner, size] = targets.layout.face;
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        pass.set_bind_group(0, &tube.uniforms[0], &[]);
        pass
    }

    fn filter(
        &mut self,
        step: &Step,
        pipeline: &wgpu::RenderPipeline,
        level: usize,
        stage: Stage,
        ends: [bool; 2],
    ) -> RenderPass<'_> {
        let uniforms = &self.tube.uniforms[1];
        // The slow stores are blended into. So the target beside them is too, and 0 times an undefined NaN is NaN.
        let load = if step.targets.len() > 1 { CLEAR } else { self.overwritten() };
        let mut pass = self.begin(&step.targets, load, stage, ends);
        pass.set_bind_group(0, uniforms, &[]);
        pass.set_bind_group(1, &step.sources, &[]);
        pass.set_pipeline(pipeline);
        pass.draw(0..3, level as u32..level as u32 + 1);
        pass
    }

    /// For a target whose every pixel is about to be drawn. Loading it would cost a tile-based GPU dearly.
    fn overwritten(&self) -> LoadOp<Color> {
        if self.tube.pipelines.shaders.are_custom() {
            // A user's shader may leave pixels out.
            return CLEAR;
        }
        // SAFETY: the built-in shaders write every pixel of such a target, with no blending, before anything reads it.
        LoadOp::DontCare(unsafe { wgpu::LoadOpDontCare::enabled() })
    }

    /// `first` is for the first of the views. Any others are loaded.
    fn begin(&mut self, views: &[TextureView], first: LoadOp<Color>, stage: Stage, ends: [bool; 2]) -> RenderPass<'_> {
        let attachments = [0, 1, 2].map(|index| {
            let load = if index == 0 { first } else { LoadOp::Load };
            let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
            views.get(index).map(|view| wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })
        });
        self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &attachments[..views.len()],
            timestamp_writes: self.tube.timer.as_ref().and_then(|timer| timer.writes(stage, ends)),
            ..Default::default()
        })
    }
}

fn scissor(pass: &mut RenderPass, columns: &Range<u32>, rows: Range<u32>) {
    pass.set_scissor_rect(columns.start, rows.start, columns.len() as u32, rows.len() as u32);
}

/// In bands that cut each tile in two: lavapipe would drop the prefetch under a triangle that covered a whole one.
fn draw_all_busy(pass: &mut RenderPass, tiles: &Tiles, layout: &Layout, columns: &Range<u32>) {
    pass.set_pipeline(&tiles.prefetch);
    pass.draw(0..6 * layout.tile_count(), UNSURVEYED);
    pass.set_pipeline(&tiles.busy);
    let height = layout.screen.y;
    for bottom in (TILE / 2..height + TILE).step_by(TILE as usize) {
        scissor(pass, columns, bottom.saturating_sub(TILE)..bottom.min(height));
        pass.draw(0..3, UNSURVEYED);
    }
    scissor(pass, columns, 0..height);
}

fn segments_from(tube: &Tube, index: u32) -> wgpu::BufferSlice<'_> {
    tube.upload.segments.slice(u64::from(index) * size_of::<Segment>() as u64..)
}

/// Draws a range of the tube's segments, and up to three after it.
fn draw_batches(pass: &mut RenderPass, tube: &Tube, pipeline: &wgpu::RenderPipeline, range: Range<u32>) {
    if !range.is_empty() {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, segments_from(tube, range.start + 1));
        pass.set_vertex_buffer(1, segments_from(tube, range.start));
        pass.set_index_buffer(tube.upload.corners.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..6 * BATCH, 0, 0..(range.len() as u32).div_ceil(BATCH));
    }
}
