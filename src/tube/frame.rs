//! What the shaders are told about each frame, and the little state that it depends on.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::{View, targets::Layout};
use crate::segment::{self, PICTURE_HEIGHT, Picture};

/// Seconds in which the power supply catches up with a new load.
const SUPPLY_RECOVERY: f32 = 0.12;
/// The u of line that a dot loads the supply like.
const DOT_LOAD: f32 = 130.0;
/// The beam has one frame for any picture, so more strokes mean quicker, fainter jumps.
/// The retrace starts to fade at a fifth of this many, and here it is gone.
const LOST_RETRACE: f32 = 5000.0;
/// With more strokes than this, fading every texel is quicker than wiping each stroke, and few tiles are quiet.
const MOST_SPARSE: u32 = 1000;
/// In lifetimes of the first store. Its texels grow by e to this power before they are faded.
const MOST_OWED: f32 = 1.5;
/// The clock starts again after this many seconds, while an `f32` still counts it finely.
const CLOCK_PERIOD: f32 = 600.0;

/// `TubeFrame` in common.wgsl, which says what each is.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Uniform {
    screen: Vec2,
    origin: Vec2,
    size: Vec2,
    field_scale: f32,
    u: f32,
    blast: Vec3,
    seconds: f32,
    shown: [f32; 4],
    clock: [f32; 2],
    elapsed: f32,
    overload: f32,
    retrace: f32,
    cell: f32,
    headroom: f32,
    owed: [f32; 2],
    /// For the overlay.
    white: f32,
    padding: [f32; 2],
}

/// What the passes have to do.
pub struct Plan {
    pub strokes: u32,
    /// Whether to begin by fading every texel.
    pub fades: bool,
    /// Whether to survey the screen's tiles, and to end by wiping each stroke.
    pub is_sparse: bool,
    /// From the first dot to the last.
    pub dots: Range<u32>,
    /// Those that may have a streak or a visible retrace.
    pub trails: Range<u32>,
}

#[derive(Default)]
pub struct History {
    clock: f32,
    settled_load: Option<f32>,
    /// Seconds since every texel was faded.
    owed: f32,
    is_wiped: bool,
}

/// When a frame is, and what of it to show.
#[derive(Clone, Copy)]
pub struct Moment {
    /// What effects get from `seconds()`.
    pub seconds: f64,
    /// Since the last frame.
    pub elapsed: f32,
    pub view: View,
    /// The value of the screen's ordinary white, and its peak as a multiple of that. Both are 1 unless it is HDR.
    pub white: f32,
    pub headroom: f32,
}

impl Moment {
    pub fn new(seconds: f64, elapsed: f32) -> Self {
        Self { seconds, elapsed, view: View::Whole, white: 1.0, headroom: 1.0 }
    }
}

impl History {
    /// `persistence` is the parameter of that name.
    pub fn advance(&mut self, picture: &Picture, layout: &Layout, moment: Moment, persistence: f32) -> (Uniform, Plan) {
        let (load, dots) = survey(picture);
        let settled = self.settled_load.get_or_insert(load);
        let overload = load - *settled;
        *settled += overload * (1.0 - (-moment.elapsed / SUPPLY_RECOVERY).exp());

        let before = if self.clock < CLOCK_PERIOD { self.clock } else { 0.0 };
        self.clock = before + moment.elapsed;

        let strokes = picture.on_tube().len() as u32;
        let retrace = ((LOST_RETRACE / strokes as f32 - 1.0) / 4.0).clamp(0.0, 1.0);
        let trails = if retrace > 0.0 { 0..strokes } else { dots.clone() };

        let (owed_before, is_sparse) = (self.owed, strokes <= MOST_SPARSE);
        let fades = !self.is_wiped || owed_before + moment.elapsed >= MOST_OWED * persistence;
        (self.owed, self.is_wiped) = (if fades { 0.0 } else { owed_before + moment.elapsed }, is_sparse);

        let screen = layout.screen.as_vec2();
        let (field_scale, origin) = segment::fit(picture.field, screen);
        let (blast, age) = picture.last_blast.unwrap_or((picture.field / 2.0, 1e4));
        let uniform = Uniform {
            screen,
            origin,
            size: picture.field * field_scale,
            field_scale,
            u: picture.field.y * field_scale / PICTURE_HEIGHT,
            blast: ((origin + blast * field_scale) / screen).extend(age),
            seconds: moment.seconds as f32,
            shown: moment.view.gains(),
            clock: [before, self.clock],
            elapsed: moment.elapsed,
            overload,
            retrace,
            cell: layout.cell() as f32,
            headroom: moment.headroom * moment.white,
            owed: [owed_before, self.owed],
            white: moment.white,
            padding: [0.0; 2],
        };
        (uniform, Plan { strokes, fades, is_sparse, dots, trails })
    }
}

/// The picture's load on the supply, in u of line at full current, and where its dots are.
fn survey(picture: &Picture) -> (f32, Range<u32>) {
    let (mut lines, mut dot_current, mut dots) = (0.0, 0.0, None::<Range<u32>>);
    for (index, segment) in (0..).zip(picture.on_tube()) {
        if segment.is_dot() {
            dot_current += segment.ink.intensity;
            dots.get_or_insert(index..index).end = index + 1;
        } else {
            lines += segment.ink.intensity * (segment.to - segment.from).abs().max_element().min(picture.field.x);
        }
    }
    (lines / picture.unit() + dot_current * DOT_LOAD, dots.unwrap_or_default())
}
