// Reads the vertex buffer.

// Positions are in field units.
struct TubeSegment {
    start: vec2f,
    end: vec2f,
    // A dot's, in field units a second.
    velocity: vec2f,
    intensity: f32,
    // As this tube shows it.
    colour: vec3f,
    // A multiple of the beam's own.
    width: f32,
    kind: u32,
    // The field units of ordinary line that the beam could draw in its time, or below 0 if it has no time of its own.
    time: f32,
}

// `Kind::Timed` in src/picture/mod.rs.
const TUBE_TIMED = 8u;

// An instance is four segments of the vertex buffer, with the one before them: an instance of only four
// vertices would waste most of the processor.
// `rest` is the bits of the velocity, the intensity and the colour.
struct TubeBatch {
    @location(0) ends_0: vec4f, @location(1) rest_0: vec4u,
    @location(2) ends_1: vec4f, @location(3) rest_1: vec4u,
    @location(4) ends_2: vec4f, @location(5) rest_2: vec4u,
    @location(6) ends_3: vec4f, @location(7) rest_3: vec4u,
    @location(8) ends_before: vec4f, @location(9) rest_before: vec4u,
}

// A batch has four vertices for each segment, and then four for each segment's trail.
fn tube_index(vertex: u32) -> i32 {
    return i32(vertex / 4u % 4u);
}

fn tube_is_trail(vertex: u32) -> bool {
    return vertex >= 16u;
}

// Segment 0 to 3 of a batch, or with -1 the one before, as the effects leave it.
fn tube_segment(batch: TubeBatch, index: i32) -> TubeSegment {
    let odd = (index & 1) == 1;
    var ends = select(select(batch.ends_0, batch.ends_1, odd), select(batch.ends_2, batch.ends_3, odd), index > 1);
    var rest = select(select(batch.rest_0, batch.rest_1, odd), select(batch.rest_2, batch.rest_3, odd), index > 1);
    ends = select(ends, batch.ends_before, index < 0);
    rest = select(rest, batch.rest_before, index < 0);
    return tube_unpack(ends, rest, TUBE_HAS_STROKES);
}

// strokes.wgsl leaves a width in the lowest bits of the intensity.
const TUBE_WIDTH_BITS = 1023u;
const TUBE_WIDTH_STEPS = 32.0;

fn tube_unpack(ends: vec4f, rest: vec4u, is_changed: bool) -> TubeSegment {
    let colour = vec3f((vec3u(rest.w) >> vec3u(0u, 8u, 16u)) & vec3u(255u)) / 255.0;
    let is_timed = rest.w >> 24u == TUBE_TIMED;
    return TubeSegment(
        ends.xy,
        ends.zw,
        select(bitcast<vec2f>(rest.xy), vec2f(0.0), is_timed),
        bitcast<f32>(select(rest.z, rest.z & ~TUBE_WIDTH_BITS, is_changed)),
        select(tube_shown_colour(colour), colour, is_changed),
        select(1.0, f32(rest.z & TUBE_WIDTH_BITS) / TUBE_WIDTH_STEPS, is_changed),
        select(rest.w >> 24u, u32(TUBE_OTHER), is_timed),
        select(-1.0, bitcast<f32>(rest.x), is_timed),
    );
}

fn tube_stroke_of(it: TubeSegment) -> TubeStroke {
    return TubeStroke(it.start, it.end, it.colour, it.intensity, it.width, it.kind);
}

// What one effect made of a stroke, held within what the phosphor can take.
fn tube_checked_stroke(s: TubeStroke, before: TubeStroke) -> TubeStroke {
    if tube_has_nan(vec3f(s.start, s.intensity)) || tube_has_nan(vec3f(s.end, s.width)) || tube_has_nan(s.colour) {
        var instead = before;
        instead.colour = select(before.colour, TUBE_NAN_MARK, tube_state.marks_nan > 0.0);
        return instead;
    }
    let intensity = clamp(s.intensity, 0.0, 100.0);
    return TubeStroke(s.start, s.end, clamp(s.colour, vec3f(0.0), vec3f(100.0)), intensity, clamp(s.width, 0.0, 32.0), s.kind);
}

fn tube_checked_ink(ink: vec3f) -> vec3f {
    let instead = select(vec3f(1.0), TUBE_NAN_MARK, tube_state.marks_nan > 0.0);
    return select(clamp(ink, vec3f(0.0), vec3f(100.0)), instead, tube_has_nan(ink));
}
