//! Lavapipe sets up all of a pass's triangles on one thread before its others draw any. A timestamp makes it hand over
//! those that it has, so that they are drawn while it sets up the next. Nothing reads the timestamps.

use std::ops::Range;

use wgpu::{Features, QuerySet, RenderPass};

use super::{Gpu, pipelines::BATCH};

/// Strokes. With fewer, handing over costs what it saves.
const SHORTEST_LEG: u32 = 5000;
const MOST_LEGS: u32 = 128;

pub struct Relay(Option<QuerySet>);

impl Relay {
    pub fn new(gpu: &Gpu) -> Self {
        let descriptor = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: MOST_LEGS };
        let helps = gpu.device.features().contains(Features::TIMESTAMP_QUERY_INSIDE_PASSES);
        Self(helps.then(|| gpu.device.create_query_set(&descriptor)))
    }

    /// Has `draw` draw all the strokes, a leg at a time.
    pub fn run(&self, pass: &mut RenderPass, strokes: u32, draw: impl Fn(&mut RenderPass, Range<u32>)) {
        let Some(queries) = self.0.as_ref().filter(|_| strokes > SHORTEST_LEG) else {
            return draw(pass, 0..strokes);
        };
        for (index, leg) in (0..).zip(legs(strokes)) {
            pass.write_timestamp(queries, index);
            draw(pass, leg);
        }
    }
}

/// All but the last are whole batches, since a draw goes on to the end of its last one.
fn legs(strokes: u32) -> impl Iterator<Item = Range<u32>> {
    let length = strokes.div_ceil(MOST_LEGS).max(SHORTEST_LEG).next_multiple_of(BATCH);
    (0..strokes).step_by(length as usize).map(move |start| start..strokes.min(start + length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn legs_are_few_and_draw_each_stroke_once() {
        for strokes in [5001, 10_000, 640_001, 1_000_003] {
            let batches =
                legs(strokes).flat_map(|leg| leg.start..leg.start + (leg.len() as u32).next_multiple_of(BATCH));
            assert!(batches.eq(0..strokes.next_multiple_of(BATCH)), "{strokes}");
            assert!(legs(strokes).count() <= MOST_LEGS as usize);
        }
    }
}
