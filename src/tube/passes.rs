//! The render passes of one frame, in order.

use std::{borrow::Borrow, ops::Range};

use wgpu::{BindGroup, Color, CommandEncoder, LoadOp, QuerySet, RenderPass, RenderPipeline, TextureView};

use super::{
    effects::Layers,
    frame::Plan,
    overwriting,
    pipelines::{BATCH, Pipelines},
    targets::{GLOW_LEVELS, Step, Targets},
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
    pub layers: &'a Layers,
    pub pictures: &'a BindGroup,
    pub encoder: &'a mut CommandEncoder,
    pub timestamps: Option<&'a QuerySet>,
}

impl Passes<'_> {
    pub(super) fn change_strokes(&mut self) {
        let upload = self.upload;
        let (Some(pipeline), Some(changed)) = (&self.pipelines.strokes, &upload.changed) else { return };
        let mut pass = self.begin(&[&changed.texels], [LoadOp::Load; 2], Stamps::default());
        pass.set_bind_group(0, &upload.for_glass, &[]);
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, upload.segments_from(0));
        pass.set_index_buffer(upload.corners.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..6, 0, 0..upload.overlay_start);
        drop(pass);
        changed.copy(self.encoder);
    }

    pub(super) fn beam(&mut self, plan: &Plan) {
        let (beam, upload) = (&self.pipelines.beam, self.upload);
        let mut pass = self.begin_on_phosphor(Timed::Beam);
        if plan.wiping.fades {
            pass.set_pipeline(&beam.fade);
            pass.draw(0..3, 0..1);
        }
        draw_batches(&mut pass, upload, &beam.deposit, SEGMENTS, 0..plan.strokes);
        draw_batches(&mut pass, upload, &beam.deposit, TRAILS, plan.trails.clone());
    }

    pub(super) fn gather(&mut self) {
        self.filter(&self.targets.shrunk[0], &self.pipelines.glass.gather, 0, Stamps::around(Timed::Gather));
    }

    pub(super) fn glass(&mut self, plan: &Plan) {
        let (Pipelines { glass, ring, .. }, targets, upload) = (self.pipelines, self.targets, self.upload);
        for (level, step) in targets.shrunk.iter().enumerate().skip(1) {
            let stamps = Stamps { start: (level == 1).then_some(Timed::Bloom), end: None };
            self.filter(step, &glass.shrink, level, stamps);
        }
        self.blurs();
        for (level, step) in targets.spread.iter().enumerate().skip(1).rev() {
            self.filter(step, &glass.spread, level, Stamps::default());
        }
        let stamps = Stamps { start: None, end: Some(Timed::Bloom) };
        let mut pass = self.filter(&targets.spread[0], &glass.spread_finest, 0, stamps);
        draw_batches(&mut pass, upload, ring, SEGMENTS, plan.dots.clone());
    }

    pub(super) fn screen(&mut self, output: &Output, overlay_segments: u32) {
        let (pipelines, targets, layers, upload) = (self.pipelines, self.targets, self.layers, self.upload);
        for (index, pipeline) in pipelines.screen.iter().enumerate() {
            let (sources, result, history) = layers.of_pass(index);
            let is_last = index + 1 == pipelines.screen.len();
            let columns = output.columns.as_ref().filter(|_| is_last);
            let result = result.filter(|_| !is_last).unwrap_or(output.view);
            let load = if columns.is_none() { overwriting::load_op(&pipelines.shaders) } else { LoadOp::Load };
            let stamps = Stamps { start: (index == 0).then_some(Timed::Screen), end: is_last.then_some(Timed::Screen) };
            let mut pass =
                self.begin(&[result, history.unwrap_or(result)][..1 + history.iter().len()], [load; 2], stamps);
            if let Some(columns) = columns {
                pass.set_scissor_rect(columns.start, 0, columns.len() as u32, targets.layout.screen.y);
            }
            pass.set_bind_group(0, &upload.for_screen, &[]);
            pass.set_bind_group(1, &targets.screen_sources, &[]);
            pass.set_bind_group(2, sources, &[]);
            pass.set_pipeline(pipeline);
            pass.draw(0..3, 0..1);
            if is_last && overlay_segments > 0 {
                // The overlay is no part of an effect's history.
                if history.is_some() {
                    drop(pass);
                    pass = self.begin(&[result], [LoadOp::Load; 2], Stamps::default());
                    pass.set_bind_group(0, &upload.for_screen, &[]);
                }
                pass.set_pipeline(&pipelines.overlay);
                pass.set_vertex_buffer(0, upload.segments_from(upload.overlay_start));
                pass.set_index_buffer(upload.corners.slice(..), wgpu::IndexFormat::Uint16);
                pass.draw_indexed(0..6, 0, 0..overlay_segments);
            }
        }
    }

    pub(super) fn wipe(&mut self, plan: &Plan) {
        let (beam, upload) = (&self.pipelines.beam, self.upload);
        if plan.wiping.wipes {
            let mut pass = self.begin_on_phosphor(Timed::Wipe);
            draw_batches(&mut pass, upload, &beam.wipe, SEGMENTS, 0..plan.strokes);
            if plan.has_retrace {
                draw_batches(&mut pass, upload, &beam.wipe, TRAILS, plan.trails.clone());
            }
        } else if self.timestamps.is_some() {
            // Reading the timestamps waits for every one of them.
            self.begin_on_phosphor(Timed::Wipe);
        }
    }

    fn blurs(&mut self) {
        let (Some(blurs), Some(pipelines), upload) = (&self.layers.blurs, &self.pipelines.blurs, self.upload) else {
            return;
        };
        for step in &blurs.narrowings {
            self.filter(step, &pipelines.narrow, 0, Stamps::default());
        }
        let mut pass = self.begin(&[&blurs.atlas], [LoadOp::Load; 2], Stamps::default());
        pass.set_bind_group(0, &upload.for_glass, &[]);
        pass.set_index_buffer(upload.corners.slice(..), wgpu::IndexFormat::Uint16);
        for (instance, source) in &blurs.tiles {
            pass.set_pipeline(&pipelines.tiles[*instance as usize / GLOW_LEVELS]);
            pass.set_bind_group(1, source, &[]);
            pass.draw_indexed(0..6, 0, *instance..instance + 1);
        }
    }

    fn begin_on_phosphor(&mut self, timed: Timed) -> RenderPass<'_> {
        let (targets, upload) = (self.targets, self.upload);
        let mut pass = self.begin(&targets.guns, [LoadOp::Load; 2], Stamps::around(timed));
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
        let mut pass = self.begin(&step.targets, [load, LoadOp::Load], stamps);
        pass.set_bind_group(0, &upload.for_glass, &[]);
        pass.set_bind_group(1, &step.sources, &[]);
        pass.set_pipeline(pipeline);
        pass.draw(0..3, level as u32..level as u32 + 1);
        pass
    }

    /// `loads` is for the first of the views, and for the others.
    fn begin(
        &mut self,
        views: &[impl Borrow<TextureView>],
        loads: [LoadOp<Color>; 2],
        stamps: Stamps,
    ) -> RenderPass<'_> {
        let attachments = [0, 1, 2].map(|index| {
            let ops = wgpu::Operations { load: loads[index.min(1)], store: wgpu::StoreOp::Store };
            views.get(index).map(|view| wgpu::RenderPassColorAttachment {
                view: view.borrow(),
                depth_slice: None,
                resolve_target: None,
                ops,
            })
        });
        let queries = self.timestamps.filter(|_| stamps.start.or(stamps.end).is_some());
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &attachments[..views.len()],
            timestamp_writes: queries.map(|query_set| wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: stamps.start.map(|timed| 2 * timed as u32),
                end_of_pass_write_index: stamps.end.map(|timed| 2 * timed as u32 + 1),
            }),
            ..Default::default()
        });
        pass.set_bind_group(3, self.pictures, &[]);
        pass
    }
}

/// The two halves of [`Upload::corners`].
const SEGMENTS: Range<u32> = 0..6 * BATCH;
const TRAILS: Range<u32> = 6 * BATCH..12 * BATCH;

/// Draws a range of the tube's segments, and up to three after it.
fn draw_batches(
    pass: &mut RenderPass,
    upload: &Upload,
    pipeline: &RenderPipeline,
    corners: Range<u32>,
    range: Range<u32>,
) {
    if !range.is_empty() {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, upload.strokes_from(range.start + 1));
        pass.set_vertex_buffer(1, upload.strokes_from(range.start));
        upload.distances_from(range.start).into_iter().for_each(|distances| pass.set_vertex_buffer(2, distances));
        pass.set_index_buffer(upload.corners.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(corners, 0, 0..(range.len() as u32).div_ceil(BATCH));
    }
}
