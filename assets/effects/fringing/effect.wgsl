// Colour fringing. It teaches channels, and `resolution` for sizes that are the same in any window.

struct Knobs {
    /// How far red and blue part at the edges, in thousandths of the height. [0, 20] = 4
    fringe: f32,
}

fn effect(light: vec3f, uv: vec2f) -> vec3f {
    // uv is stretched with the window; this undoes that.
    let square = resolution().y / resolution();
    let shift = (uv - 0.5) * square * knobs.fringe * 0.002;
    return vec3f(light_at(uv + shift).r, light.g, light_at(uv - shift).b);
}
