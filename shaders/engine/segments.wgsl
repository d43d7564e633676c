// Reads the vertex buffer.

// Positions are in field units.
struct TubeSegment {
    start: vec2f,
    end: vec2f,
    // A dot's, in field units a second.
    velocity: vec2f,
    intensity: f32,
    colour: vec3f,
}

// An instance is four segments of the vertex buffer, with the one before them: an instance of only four
// vertices would waste most of the processor. Vertex v is corner v % 4 of segment v / 4.
// `rest` is the bits of the velocity, the intensity and the colour.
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
    return TubeSegment(ends.xy, ends.zw, bitcast<vec2f>(rest.xy), bitcast<f32>(rest.z), colour);
}
