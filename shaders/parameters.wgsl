// Every parameter of the tube. The game reads the comments: a line that starts with # opens a group,
// and `[least, most] = default` ends the help. The defaults are a plain white tube.
// Lengths are in u, where the picture is 768 u high at any size.
// A new name starts with `tube`, `phosphor` or `screen`, since an effect may have a knob of any other.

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
    /// Share of a bright dot's light that spreads in a soft skirt round it. [0, 0.9] = 0
    tube_skirt: f32,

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
    /// How far the beam wanders, as a share of the spot's radius. [0, 2] = 0
    tube_wander: f32,
    /// How much the supply's hum ripples the light. [0, 0.2] = 0
    tube_hum: f32,
    /// Brightness of the point where the beam stops at a corner. [0, 5] = 0
    tube_corners: f32,
    /// The most by which a join fails to close, u. [0, 4] = 0
    tube_gaps: f32,
    /// How far the retrace is spread along the whole jump, and not only its end. [0, 1] = 0
    tube_flyback: f32,
    /// How far red and blue land from green in the corners, as a share of the spot's radius. [0, 2] = 0
    tube_convergence: f32,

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
    /// Share of the white that is taken out of each colour. [0, 1] = 0
    phosphor_purity: f32,
    /// How uneven the phosphor is. [0, 1] = 0
    phosphor_grain: f32,
    /// How much of its trail a moving dot loses, because the phosphor can store only so much. [0, 1] = 0
    phosphor_limit: f32,
    /// Depth of the shadow mask of a tube with three guns. [0, 1] = 0
    phosphor_mask: f32,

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
    /// How much the face bulges, which bends its outline and its reflections. [0, 1] = 0
    screen_curve: f32,
    /// Light of the room, reflected in the glass. [0, 0.02] = 0
    screen_sheen: f32,
    /// Brightness of an oscilloscope's ruled scale, as a beam current. [0, 0.1] = 0
    screen_graticule: f32,

    /// # Output
    /// Gain before the highlights roll off. [0.5, 8] = 3.6
    exposure: f32,
    /// How readily bright colours turn white. [0, 1] = 0.3
    white_out: f32,
    /// Noise that hides banding, in steps of an 8-bit screen. [0, 4] = 1
    dither: f32,
    /// Brightness of the star that a lens makes of a bright dot. [0, 10] = 0
    screen_star: f32,
    /// Depth of the dark band that a camera's shutter rolls down the picture. [0, 0.9] = 0
    screen_shutter: f32,
}
