// Every parameter of the tube. The game reads the comments: a line that starts with # opens a group,
// and `[least, most] = default` ends the help. The defaults are the `cabinet` look.
// Lengths are in u, where the picture is 768 u high at any size.

struct Tube {
    /// # Beam
    /// Beam current. [0.1, 4] = 1
    brightness: f32,
    /// Radius (sigma) of the spot at low current, u. [0.4, 3] = 0.6
    spot: f32,
    /// How much the spot grows at full current. [0, 2] = 0.32
    spot_growth: f32,
    /// How long the beam stands on a dot, as the u of line that it could draw instead. [5, 400] = 130
    dwell: f32,

    /// # Deflection
    /// Extra light where the beam is slow to start or turn. [0, 3] = 0.45
    lag: f32,
    /// How far the beam swings wide after a turn, u. [0, 3] = 0.3
    overshoot: f32,
    /// Light that leaks as the blanked beam settles on the next stroke. [0, 0.5] = 0.016
    retrace: f32,
    /// How much wider the spot is in the corners. [0, 2] = 0.2
    defocus: f32,
    /// How much the picture swells and dims when its load jumps. [0, 5] = 1
    sag: f32,

    /// # Phosphor
    /// Colour of the phosphor. [0, 1] = 0.6, 0.8, 1
    tint: vec3f,
    /// Multiplies `tint` in the afterglow. Unless it is 1, frames cost about twice as much. [0, 8] = 1, 1, 1
    tail_tint: vec3f,
    /// Share of the light that comes late. [0, 0.9] = 0.025
    afterglow: f32,
    /// Time scale of the afterglow, seconds. [0.04, 1] = 0.12
    persistence: f32,
    /// Exponent of the afterglow's power law; higher fades sooner. [0.5, 2.5] = 1.5
    decay: f32,
    /// How much of each segment's own colour shows. Above 0, frames cost about twice as much. [0, 1] = 0
    colour: f32,

    /// # Glass
    /// Share of the light that scatters into a glow. [0, 0.7] = 0.23
    bloom: f32,
    /// How far most of that light goes, u. [3, 40] = 7.5
    bloom_radius: f32,
    /// Share of the light that spreads over the whole face. [0, 0.25] = 0.015
    veil: f32,
    /// Share of a dot's light that is trapped in the glass and returns as a ring. [0, 0.4] = 0.028
    halation: f32,
    /// Radius of that ring, u. [15, 100] = 48
    halation_radius: f32,
    /// Light on the unlit face. [0, 0.02] = 0.0007
    face: f32,

    /// # Output
    /// Gain before the highlights roll off. [0.5, 8] = 3.6
    exposure: f32,
    /// How readily bright colours turn white. [0, 1] = 0.3
    white_out: f32,
    /// Noise that hides banding, in steps of an 8-bit screen. [0, 4] = 1
    dither: f32,
}
