// Bright things flare sideways, as through a cinema lens.
// It teaches `tube_streak`: a wide blur for the cost of two reads.

struct Knobs {
    /// How far the streak reaches, as a share of the screen's height. [0.01, 0.2] = 0.1
    reach: f32,
    /// [0, 4] = 2
    strength: f32,
    /// [0, 1] = 0.25, 0.5, 1
    flare: vec3f,
}

fn effect(light: vec3f, uv: vec2f) -> vec3f {
    let streak = tube_streak(uv, knobs.reach);
    // Faint light makes little of a streak, so the shots stand out from the rocks.
    return light + knobs.strength * knobs.flare * streak * streak / (streak + 0.03);
}
