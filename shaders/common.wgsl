// What every pass is given. Each pass is compiled as parameters.wgsl, this file, phosphor.wgsl
// and its own file, joined together.

// The game fills this in: its layout must stay as it is.
struct TubeFrame {
    // The screen, and the field's corner and size on it, in pixels.
    screen: vec2f,
    origin: vec2f,
    size: vec2f,
    // Pixels in a unit of the field, and in a u (1/768 of the picture's height).
    field_scale: f32,
    u: f32,
    // The latest explosion: uv and age.
    blast: vec3f,
    seconds: f32,
    // Gains for the flash, afterglow, bloom and halation. All are 1 unless a pass is viewed alone.
    shown: vec4f,
    // Seconds since the last frame, and a clock that read `clock.x` then and reads `clock.y` now.
    clock: vec2f,
    elapsed: f32,
    // The u of line by which the beam's load exceeds what the power supply has settled to.
    overload: f32,
    // How much of the retrace to show: less in a crowded picture, where jumps must be quicker.
    retrace: f32,
    // Pixels across a texel of the finest glow texture.
    cell: f32,
    // The screen's peak, as a multiple of its ordinary white.
    headroom: f32,
}

@group(0) @binding(0) var<uniform> tube_frame: TubeFrame;
@group(0) @binding(1) var<uniform> tube: Tube;
// Binding 2 is `knobs`, for a file that declares `struct Knobs`.
@group(0) @binding(3) var tube_sampler: sampler;

// Whether there is a hue texture and the glow has three channels.
override TUBE_HAS_COLOUR: bool;

// A segment, as it lies in the vertex buffer. Positions are in field units.
struct TubeSegment {
    @location(0) ends: vec4f,
    @location(1) velocity: vec2f,
    @location(2) intensity: f32,
    @location(3) colour: vec4f,
}

// Corners 0, 1 and 2 of a triangle that covers the target, whose own uv runs from 0 to 1.
fn tube_cover(vertex: u32) -> vec2f {
    return 2.0 * vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}

fn tube_clip(uv: vec2f) -> vec4f {
    return vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);
}

// A sudden load pulls the anode voltage down until the supply catches up. 0 is none; about 1 is a lot.
fn tube_sag() -> f32 {
    return tube.sag * saturate(tube_frame.overload / 6000.0);
}

// The pixel that the beam lands on. Slower electrons bend farther, so sag swells the picture.
fn tube_deflect(point: vec2f) -> vec2f {
    let half = 0.5 * tube_frame.size;
    // The clamp keeps squared lengths finite for a line far off the field.
    let from_centre = clamp(point * tube_frame.field_scale - half, vec2f(-1e7), vec2f(1e7));
    return tube_frame.origin + half + from_centre * (1.0 + 0.003 * tube_sag());
}

// Light per u of line. At intensity 0.5 a line peaks near 0.45.
fn tube_line_light(intensity: f32) -> f32 {
    return 1.6 * intensity * tube.brightness * (1.0 - 0.08 * tube_sag());
}

// The share of a dot's light that goes into its ring. A spark's ring could not be seen, so it has none.
fn tube_ring_share(intensity: f32) -> f32 {
    return tube.halation * smoothstep(0.1, 0.3, intensity);
}

// A segment's light in red, green and blue. A pure colour is driven harder, or it would look dim beside white.
fn tube_guns(colour: vec3f) -> vec3f {
    let mixed = mix(vec3f(1.0), colour, tube.colour);
    return mixed * inverseSqrt(max(dot(mixed, vec3f(1.0 / 3.0)), 1e-4));
}
