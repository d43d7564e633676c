// Two bands of colour, like the plastic sheets on early cabinets.
// It teaches colour knobs.

struct Knobs {
    /// Colour over the score. [0, 1] = 1, 0.25, 0.05
    upper: vec3f,
    /// Colour over the rest. [0, 1] = 0.1, 1, 0.35
    lower: vec3f,
    /// Where they meet, from the top. [0, 1] = 0.16
    border: f32,
}

fn effect(light: vec3f, uv: vec2f) -> vec3f {
    // A filter can only take light away, so it multiplies.
    return light * mix(knobs.upper, knobs.lower, smoothstep(-0.01, 0.01, uv.y - knobs.border));
}
