// Errors, the tuning panel and frame times: plain lines over the finished picture.
// It shares nothing with the replaceable shaders, so none of them can hide it.

override TARGET_IS_LINEAR: bool;

struct Quad {
    @builtin(position) position: vec4f,
    // Along, across, length and half width, in pixels.
    @location(0) place: vec4f,
    @location(1) colour: vec4f,
}

@vertex
fn overlay_vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) ends: vec4f,
    @location(2) intensity: f32,
    @location(3) colour: vec4f,
) -> Quad {
    let start = tube_frame.field_corner_px + ends.xy * tube_frame.px_per_field_unit;
    let step = (ends.zw - ends.xy) * tube_frame.px_per_field_unit;
    let corner = vec2f(f32(vertex & 1u), f32(vertex >> 1u));
    let half_width = max(0.65 * tube_frame.px_per_u, 0.55);
    let along = tube_direction(step);
    let place = (2.0 * corner - 1.0) * (half_width + 1.0) + vec2f(corner.x * length(step), 0.0);

    var pixel = start + place.x * along + place.y * vec2f(-along.y, along.x);
    let light = colour.rgb * saturate(1.4 * intensity) * tube_frame.white;
    var out =
        Quad(vec4f(), vec4f(place, length(step), half_width), vec4f(select(sqrt(light), light, TARGET_IS_LINEAR), 1.0));
    if intensity < 0.0 {
        // A shade: the segment is the diagonal of a dark rectangle.
        pixel = start + corner * step;
        let clear = 1.0 + intensity;
        out.place = vec4f(0.0, 0.0, 0.0, 1.0);
        out.colour = vec4f(0.0, 0.0, 0.0, 1.0 - select(clear, clear * clear, TARGET_IS_LINEAR));
    }
    out.position = tube_clip(pixel / tube_frame.screen_px);
    return out;
}

@fragment
fn overlay(in: Quad) -> @location(0) vec4f {
    let distance = length(vec2f(in.place.x - clamp(in.place.x, 0.0, in.place.z), in.place.y));
    return in.colour * saturate(in.place.w + 0.5 - distance);
}
