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
    // Seconds of fading that the first store was owed before this frame, and is still owed. See `phosphor_gain`.
    owed_before: f32,
    owed: f32,
}

@group(0) @binding(0) var<uniform> tube_frame: TubeFrame;
@group(0) @binding(1) var<uniform> tube: Tube;
// Binding 2 is `knobs`, for a file that declares `struct Knobs`.
@group(0) @binding(3) var tube_smooth: sampler;
@group(0) @binding(4) var tube_nearest: sampler;

// Whether there are three guns (red, green and blue) or one. With one, textures of light use only red.
override TUBE_HAS_COLOUR: bool;

// A texel of the finished glow stands this many pixels past the middle of its cell, and so on a pixel's centre.
const TUBE_GLOW_OFFSET = 0.5;

// A segment. Positions are in field units.
struct TubeSegment {
    ends: vec4f,
    velocity: vec2f,
    intensity: f32,
    colour: vec3f,
}

// An instance is four segments of the vertex buffer, with the one before them: an instance of only four
// vertices would waste most of the processor. Vertex v is corner v % 4 of segment v / 4.
struct TubeBatch {
    @location(0) ends_0: vec4f, @location(1) rest_0: vec4u,
    @location(2) ends_1: vec4f, @location(3) rest_1: vec4u,
    @location(4) ends_2: vec4f, @location(5) rest_2: vec4u,
    @location(6) ends_3: vec4f, @location(7) rest_3: vec4u,
    @location(8) ends_before: vec4f, @location(9) rest_before: vec4u,
}

// Segment 0 to 3 of a batch, or with -1 the one before.
fn tube_segment(batch: TubeBatch, index: i32) -> TubeSegment {
    let odd = (index & 1) == 1;
    var ends = select(select(batch.ends_0, batch.ends_1, odd), select(batch.ends_2, batch.ends_3, odd), index > 1);
    var rest = select(select(batch.rest_0, batch.rest_1, odd), select(batch.rest_2, batch.rest_3, odd), index > 1);
    ends = select(ends, batch.ends_before, index < 0);
    rest = select(rest, batch.rest_before, index < 0);
    let colour = vec3f((vec3u(rest.w) >> vec3u(0u, 8u, 16u)) & vec3u(255u)) / 255.0;
    return TubeSegment(ends, bitcast<vec2f>(rest.xy), bitcast<f32>(rest.z), colour);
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

// The spot's sigma in pixels, which grows with the current. Under 0.6 pixels, a slow line would shimmer.
fn tube_spot(intensity: f32) -> f32 {
    return max(tube.spot * (1.0 + tube.spot_growth * min(intensity, 3.0)) * tube_frame.u, 0.6);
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
