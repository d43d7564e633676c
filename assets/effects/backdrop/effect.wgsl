// A painted planet behind the game.
// It teaches pictures: `painting` is painting.jpg, from this folder.

var painting: texture_2d<f32>;

struct Knobs {
    /// How brightly the painting is lit. [0, 0.3] = 0.05
    lamp: f32,
}

fn effect(light: vec3f, uv: vec2f) -> vec3f {
    // The painting fills a screen of any shape, and is not stretched.
    let shape = resolution() / vec2f(textureDimensions(painting));
    let at = 0.5 + (uv - 0.5) * shape / max(shape.x, shape.y);
    return light + knobs.lamp * tube_image(painting, at).rgb;
}
