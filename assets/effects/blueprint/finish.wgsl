// White lines on blue drawing paper.
// It teaches `finish`: working on what the screen shows, after tone mapping.

struct Knobs {
    /// [0, 1] = 0.04, 0.2, 0.47
    paper: vec3f,
    /// Squares down the screen. [4, 60] = 24
    squares: i32,
}

fn finish(colour: vec3f, uv: vec2f) -> vec3f {
    let side = resolution().y / f32(knobs.squares);
    let off_rule = abs(fract((uv - 0.5) * resolution() / side + 0.5) - 0.5) * side;
    let ruling = 0.09 * saturate(1.2 - min(off_rule.x, off_rule.y));
    let shading = 1.0 - 0.8 * dot(uv - 0.5, uv - 0.5);
    // Only what is bright leaves a line, so the glow goes.
    let line = smoothstep(0.2, 0.75, max(colour.r, max(colour.g, colour.b)));
    return mix(knobs.paper * shading + ruling, vec3f(0.93, 0.96, 1.0), line);
}
