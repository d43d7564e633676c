//! The render passes of one frame, in order.

use std::ops::Range;

use wgpu::{Color, CommandEncoder, LoadOp, QuerySet, RenderPass, RenderPipeline, TextureView};

use super::{
    frame::Plan,
    overwriting,
    pipelines::{BATCH, Pipelines},
    targets::{Step, Targets},
    upload::Upload,
};

/// In the order of [`Timed`].
pub(crate) const PASS_NAMES: [&str; 5] = ["beam", "gather", "bloom", "screen", "wipe"];
/// Milliseconds in each of [`PASS_NAMES`].
pub(crate) type PassTimes = [f64; PASS_NAMES.len()];

/// Where a frame goes.
pub struct Output<'a> {
    pub view: &'a TextureView,
    /// Draws only these columns of pixels, and keeps the rest.
    pub columns: Option<Range<u32>>,
    /// Gets the start and the end of each of [`PASS_NAMES`].
    pub timestamps: Option<&'a QuerySet>,
}

impl<'a> Output<'a> {
    pub fn whole(view: &'a TextureView) -> Self {
        Self { view, columns: None, timestamps: None }
    }
}

#[derive(Clone, Copy)]
enum Timed {
    Beam,
    Gather,
    Bloom,
    Screen,
    Wipe,
}

/// The timestamps that a render pass writes.
#[derive(Clone, Copy, Default)]
struct Stamps {
    start: Option<Timed>,
    end: Option<Timed>,
}

impl Stamps {
    fn around(timed: Timed) -> Self {
        Self { start: Some(timed), end: Some(timed) }
    }
}

pub(super) struct Passes<'a> {
    pub pipelines: &'a Pipelines,
    pub upload: &'a Upload,
    pub targets: &'a Targets,
    pub encoder: &'a mut CommandEncoder,
    pub timestamps: Option<&'a QuerySet>,
}

impl Passes<'_> {
    pub(super) fn beam(&mut self, plan: &Plan) {
        let (beam, upload) = (&self.pipelines.beam, self.upload);
        let mut pass = self.begin_on_phosphor(Timed::Beam);
        if plan.wiping.fades {
            pass.set_pipeline(&beam.fade);
            pass.draw(0..3, 0..1);
        }
        draw_batches(&mut pass, upload, &beam.stroke, 0..plan.strokes);
        draw_batches(&mut pass, upload, &beam.trail, plan.trails.clone());
    }

    pub(super) fn gather(&mut self) {
        self.filter(&self.targets.shrunk[0], &self.pipelines.glass.gather, 0, Stamps::around(Timed::Gather));
    }

    pub(super) fn glass(&mut self, plan: &Plan) {
        let (glass, targets, upload) = (&self.pipelines.glass, self.targets, self.upload);
        for (level, step) in targets.shrunk.iter().enumerate().skip(1) {
            let stamps = Stamps { start: (level == 1).then_some(Timed::Bloom), end: None };
            self.filter(step, &glass.shrink, level, stamps);
        }
        for (level, step) in targets.spread.iter().enumerate().skip(1).rev() {
            self.filter(step, &glass.spread, level, Stamps::default());
        }
        let stamps = Stamps { start: None, end: Some(Timed::Bloom) };
        let mut pass = self.filter(&targets.spread[0], &glass.spread_finest, 0, stamps);
        draw_batches(&mut pass, upload, &glass.ring, plan.dots.clone());
    }

    pub(super) fn screen(&mut self, output: &Output, overlay_segments: u32) {
        let (screen, targets, upload) = (&self.pipelines.screen, self.targets, self.upload);
        let load = if output.columns.is_none() { overwriting::load_op(&self.pipelines.shaders) } else { LoadOp::Load };
        let mut pass = self.begin(std::slice::from_ref(output.view), load, Stamps::around(Timed::Screen));
        if let Some(columns) = &output.columns {
            pass.set_scissor_rect(columns.start, 0, columns.len() as u32, targets.layout.screen.y);
        }
        pass.set_bind_group(0, &upload.for_screen, &[]);
        pass.set_bind_group(1, &targets.screen_sources, &[]);
        pass.set_pipeline(&screen.pixels);
        pass.draw(0..3, 0..1);
        if overlay_segments > 0 {
            pass.set_pipeline(&screen.overlay);
            pass.set_vertex_buffer(0, upload.segments_from(upload.overlay_start));
            pass.set_index_buffer(upload.corners.slice(..), wgpu::IndexFormat::Uint16);
            pass.draw_indexed(0..6, 0, 0..overlay_segments);
        }
    }

    pub(super) fn wipe(&mut self, plan: &Plan) {
        let (beam, upload) = (&self.pipelines.beam, self.upload);
        if plan.wiping.wipes {
            let mut pass = self.begin_on_phosphor(Timed::Wipe);
            draw_batches(&mut pass, upload, &beam.wipe_stroke, 0..plan.strokes);
            draw_batches(&mut pass, upload, &beam.wipe_trail, plan.trails.clone());
        } else if self.timestamps.is_some() {
            // Reading the timestamps waits for every one of them.
            self.begin_on_phosphor(Timed::Wipe);
        }
    }

    fn begin_on_phosphor(&mut self, timed: Timed) -> RenderPass<'_> {
        let (targets, upload) = (self.targets, self.upload);
        let mut pass = self.begin(&targets.guns, LoadOp::Load, Stamps::around(timed));
        let (corner, size) = (targets.layout.field_corner, targets.layout.field_size());
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        pass.set_bind_group(0, &upload.for_beam, &[]);
        pass
    }

    fn filter(&mut self, step: &Step, pipeline: &RenderPipeline, level: usize, stamps: Stamps) -> RenderPass<'_> {
        let upload = self.upload;
        // The slow stores are blended into. So the target beside them is too, and 0 times an undefined NaN is NaN.
        let is_blended = step.targets.len() > 1;
        let load = if is_blended { LoadOp::Clear(Color::BLACK) } else { overwriting::load_op(&self.pipelines.shaders) };
        let mut pass = self.begin(&step.targets, load, stamps);
        pass.set_bind_group(0, &upload.for_glass, &[]);
        pass.set_bind_group(1, &step.sources, &[]);
        pass.set_pipeline(pipeline);
        pass.draw(0..3, level as u32..level as u32 + 1);
        pass
    }

    /// `first` is for the first of the views. Any others are loaded.
    fn begin(&mut self, views: &[TextureView], first: LoadOp<Color>, stamps: Stamps) -> RenderPass<'_> {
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
        let queries = self.timestamps.filter(|_| stamps.start.or(stamps.end).is_some());
        self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &attachments[..views.len()],
            timestamp_writes: queries.map(|query_set| wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: stamps.start.map(|timed| 2 * timed as u32),
                end_of_pass_write_index: stamps.end.map(|timed| 2 * timed as u32 + 1),
            }),
            ..Default::default()
        })
    }
}

/// Draws a range of the tube's segments, and up to three after it.
fn draw_batches(pass: &mut RenderPass, upload: &Upload, pipeline: &RenderPipeline, range: Range<u32>) {
    if !range.is_empty() {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, upload.segments_from(range.start + 1));
        pass.set_vertex_buffer(1, upload.segments_from(range.start));
        pass.set_index_buffer(upload.corners.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..6 * BATCH, 0, 0..(range.len() as u32).div_ceil(BATCH));
    }
}
