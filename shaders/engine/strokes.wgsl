// Runs each effect's `stroke` once for each segment, and draws the results as texels, which src/tube/effects/strokes.rs
// copies into a vertex buffer. So saving a `stroke` compiles only this, and not the whole of the beam.

// As in that file. A segment is two texels.
const TUBE_SEGMENTS_IN_A_ROW = 1024u;

struct TubeChanged {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) ends: vec4u,
    @location(1) @interpolate(flat, either) rest: vec4u,
}

@vertex
fn tube_change_vertex(
    @builtin(vertex_index) vertex: u32,
    @builtin(instance_index) index: u32,
    @location(0) ends: vec4f,
    @location(1) rest: vec4u,
) -> TubeChanged {
    var s = tube_stroke_of(tube_unpack(ends, rest, false));
    // The blanks that fill a batch must stay dark.
    if s.intensity > 0.0 {
        s = tube_apply_strokes(s);
    }
    // A colour is bytes, so what it has over 1 goes into the current, as `tube_guns` would count it.
    let excess = max(max(s.colour.r, s.colour.g), max(s.colour.b, 1.0));
    let colour = vec3u(round(255.0 * s.colour / excess)) << vec3u(0u, 8u, 16u);
    let kind = select(min(s.kind, u32(TUBE_BACKDROP)), TUBE_TIMED, rest.w >> 24u == TUBE_TIMED);
    let width = min(u32(round(s.width * TUBE_WIDTH_STEPS)), TUBE_WIDTH_BITS);
    let intensity = bitcast<u32>(s.intensity * sqrt(excess)) & ~TUBE_WIDTH_BITS;

    let cell = vec2f(vec2u(index % TUBE_SEGMENTS_IN_A_ROW, index / TUBE_SEGMENTS_IN_A_ROW)) + 0.5 * tube_cover(vertex);
    return TubeChanged(
        tube_clip(cell / vec2f(f32(TUBE_SEGMENTS_IN_A_ROW), tube_state.stroke_rows)),
        bitcast<vec4u>(vec4f(s.start, s.end)),
        vec4u(rest.xy, intensity | width, colour.r | colour.g | colour.b | (kind << 24u)),
    );
}

@fragment
fn tube_change(in: TubeChanged) -> @location(0) vec4u {
    return select(in.ends, in.rest, (u32(in.position.x) & 1u) == 1u);
}
