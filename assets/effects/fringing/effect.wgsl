// Red and blue part towards the edges, as through a cheap lens.
// It teaches channels, and `resolution` for sizes that are the same in any window.

struct Knobs {
    /// How far red and blue part at the edges, in thousandths of the height. [0, 20] = 4
    fringe: f32,
}

fn effect(light: vec3f, uv: vec2f) -> vec3f {
    // uv is stretched with the window; this undoes that.
    let square = resolution().y / resolution();
    let shifted = light_at(uv + (uv - 0.5) * square * knobs.fringe * 0.004);
    return vec3f(shifted.r, 0.5 * (shifted.g + light.g), light.b);
}
