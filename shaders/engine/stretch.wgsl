// Stretches a picture over the screen.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var blended: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn corner(@builtin(vertex_index) vertex: u32) -> Corner {
    let uv = 2.0 * vec2f(f32(vertex & 1u), f32(vertex >> 1u));
    return Corner(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}

@fragment
fn stretch(in: Corner) -> @location(0) vec4f {
    return textureSampleLevel(picture, blended, in.uv, 0.0);
}
