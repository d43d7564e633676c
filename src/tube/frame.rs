//! What the shaders are told about each frame, and the little state that it depends on.

use std::ops::Range;

use bytemuck::NoUninit;
use glam::Vec2;

use super::{Style, supply::Supply, targets::Layout, wiping::Wiping};
use crate::picture::{self, Picture, Segment};

/// The number of strokes at which `crowding` is 1.
const CROWD: u32 = 5000;
/// The clock starts again after this many seconds, while an `f32` still counts it finely.
const CLOCK_PERIOD: f32 = 600.0;
/// In lifetimes of the first store. It changes so little in this time that frames which are not shown need feed the
/// slow stores no more often.
const LONGEST_UNGATHERED: f32 = 0.2;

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
    /// Shadertoy's `iMouse`, as shares of the screen.
    pub mouse: [f32; 4],
}

impl Moment {
    pub fn new(seconds: f64, elapsed: f32) -> Self {
        Self { seconds, elapsed, view: View::Whole, white: 1.0, headroom: 1.0, mouse: [0.0; 4] }
    }

    pub fn at_rate(seconds: f64, fps: f64) -> Self {
        Self::new(seconds, (1.0 / fps) as f32)
    }
}

/// The whole picture, or one part of it alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum View {
    #[default]
    Whole,
    Beam,
    Afterglow,
    Bloom,
    Halation,
}

impl View {
    pub const ALL: [Self; 5] = [Self::Whole, Self::Beam, Self::Afterglow, Self::Bloom, Self::Halation];
}

/// `TubeFrame` in frame.wgsl, which says what each is.
#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub(super) struct Uniform {
    screen_px: Vec2,
    field_corner_px: Vec2,
    field_size_px: Vec2,
    px_per_field_unit: f32,
    px_per_u: f32,
    blast_uv: Vec2,
    blast_age: f32,
    seconds: f32,
    elapsed: f32,
    overload_u: f32,
    crowding: f32,
    white: f32,
    headroom: f32,
    glow_texel_px: f32,
    clock_before: f32,
    clock: f32,
    unfaded_before: f32,
    unfaded: f32,
    ungathered_before: f32,
    shows_flash: f32,
    shows_afterglow: f32,
    shows_bloom: f32,
    shows_halation: f32,
    shows_phosphor: f32,
}

/// What the passes have to do.
pub(super) struct Plan {
    pub strokes: u32,
    pub wiping: Wiping,
    pub gathers: bool,
    /// From the first dot to the last.
    pub dots: Range<u32>,
    /// Those that may have a streak or a visible retrace.
    pub trails: Range<u32>,
    /// If not, they are all streaks, which leave only afterglow and so nothing to wipe.
    pub has_retrace: bool,
}

#[derive(Default)]
pub(super) struct History {
    clock: f32,
    supply: Supply,
    wiping: Wiping,
    /// Seconds since the slow stores were fed.
    ungathered: f32,
}

impl History {
    pub(super) fn advance(
        &mut self,
        picture: &Picture,
        layout: &Layout,
        moment: Moment,
        is_shown: bool,
        style: &Style,
    ) -> (Uniform, Plan) {
        let clock_before = if self.clock < CLOCK_PERIOD { self.clock } else { 0.0 };
        self.clock = clock_before + moment.elapsed;

        let (strokes, unfaded_before) = (picture.on_tube().len() as u32, self.wiping.unfaded);
        let (persistence, ungathered_before) = (style.number("persistence"), self.ungathered);
        self.wiping = self.wiping.next(strokes, is_shown, moment.elapsed, persistence);
        let gathers = is_shown || ungathered_before + moment.elapsed >= LONGEST_UNGATHERED * persistence;
        self.ungathered = if gathers { 0.0 } else { ungathered_before + moment.elapsed };

        let screen_px = layout.screen.as_vec2();
        let (px_per_field_unit, field_corner_px) = picture::fit(picture.field, screen_px);
        let blast = picture.game.and_then(|game| game.blasts.first().map(|it| (it.position, it.age)));
        let (blast, blast_age) = blast.unwrap_or((picture.field / 2.0, picture::LONG_AGO));
        let shown_in = |views: &[View]| f32::from(moment.view == View::Whole || views.contains(&moment.view));
        let uniform = Uniform {
            screen_px,
            field_corner_px,
            field_size_px: picture.field * px_per_field_unit,
            px_per_field_unit,
            px_per_u: picture.unit() * px_per_field_unit,
            blast_uv: (field_corner_px + blast * px_per_field_unit) / screen_px,
            blast_age,
            seconds: moment.seconds as f32,
            elapsed: moment.elapsed,
            overload_u: self.supply.overload(picture, style.number("dwell"), moment.elapsed),
            crowding: strokes as f32 / CROWD as f32,
            white: moment.white,
            headroom: moment.headroom,
            glow_texel_px: layout.glow_texel_px() as f32,
            clock_before,
            clock: self.clock,
            unfaded_before,
            unfaded: self.wiping.unfaded,
            ungathered_before,
            shows_flash: shown_in(&[View::Beam, View::Bloom]),
            shows_afterglow: shown_in(&[View::Afterglow, View::Bloom]),
            shows_bloom: shown_in(&[View::Bloom]),
            shows_halation: shown_in(&[View::Halation]),
            shows_phosphor: shown_in(&[View::Beam, View::Afterglow]),
        };
        // An effect may make a dot of any line.
        let dots = if style.shaders.needs.strokes { 0..strokes } else { span_of_dots(picture.on_tube()) };
        let has_retrace = style.number("retrace") > 0.0 || style.shaders.has_own_beam;
        let trails = if has_retrace && strokes < CROWD { 0..strokes } else { dots.clone() };
        (uniform, Plan { strokes, wiping: self.wiping, gathers, dots, trails, has_retrace })
    }
}

fn span_of_dots(segments: &[Segment]) -> Range<u32> {
    let Some(first) = segments.iter().position(Segment::is_dot) else { return 0..0 };
    let last = segments.iter().rposition(Segment::is_dot).unwrap_or(first);
    first as u32..last as u32 + 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tube::shaders::tests::{layout_of, offsets};

    #[test]
    fn the_uniform_is_laid_out_as_the_shaders_declare_it() {
        let ours = offsets!(Uniform:
            screen_px field_corner_px field_size_px px_per_field_unit px_per_u blast_uv blast_age seconds elapsed
            overload_u crowding white headroom glow_texel_px clock_before clock unfaded_before unfaded
            ungathered_before shows_flash shows_afterglow shows_bloom shows_halation shows_phosphor
        );
        assert_eq!(layout_of("TubeFrame"), ours);
        assert_eq!(size_of::<Uniform>(), ours[ours.len() - 1].1 + size_of::<f32>());
    }
}
