// Sheets of coloured film over the screen.
// It teaches a picture as a filter: paint sheet.png as you like.

var sheet: texture_2d<f32>;

struct Knobs {
    /// How deep the colours are. [0, 1] = 1
    depth: f32,
}

fn effect(light: vec3f, uv: vec2f) -> vec3f {
    let film = mix(vec3f(1.0), tube_image(sheet, uv).rgb, knobs.depth);
    // The room lights the film a little, so it shows where the tube is dark.
    return (1.5 * light / max(tube.tint, vec3f(0.4)) + 0.0004) * film;
}
