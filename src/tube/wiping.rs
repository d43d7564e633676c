//! When to fade the whole phosphor, and when to wipe only what was drawn. wiping.wgsl is the other half.

/// With more strokes than this, fading every texel is quicker than wiping each stroke.
const MOST_WIPED_STROKES: u32 = 1000;
/// In lifetimes of the first store. Its texels grow by e to this power before they are faded.
const LONGEST_UNFADED: f32 = 1.5;

/// What one frame does.
#[derive(Clone, Copy, Default)]
pub(super) struct Wiping {
    /// Whether it begins by fading every texel.
    pub fades: bool,
    /// Whether it ends by wiping each stroke.
    pub wipes: bool,
    /// Seconds since every texel was faded.
    pub unfaded: f32,
}

impl Wiping {
    /// `persistence` is the parameter of that name. Only a frame that is shown minds what excitation others have left.
    pub(super) fn next(self, strokes: u32, is_shown: bool, elapsed: f32, persistence: f32) -> Self {
        let unfaded = self.unfaded + elapsed;
        let fades = is_shown && !self.wipes || unfaded >= LONGEST_UNFADED * persistence;
        Self { fades, wipes: is_shown && strokes <= MOST_WIPED_STROKES, unfaded: if fades { 0.0 } else { unfaded } }
    }
}
