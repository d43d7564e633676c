// A shock wave spreads from each explosion.
// It teaches `last_blast`: reacting to the game.

struct Knobs {
    /// How far the ripple pushes the picture, as a share of its height. [0, 0.1] = 0.02
    push: f32,
    /// Screen heights a second. [0.1, 3] = 0.8
    ripple_speed: f32,
}

fn effect(light: vec3f, uv: vec2f) -> vec3f {
    let blast = last_blast();
    let age = blast.z;
    let aspect = resolution() / resolution().y;
    let away = (uv - blast.xy) * aspect;
    // A narrow band that spreads out and dies down.
    let off_crest = (length(away) - age * knobs.ripple_speed) / 0.05;
    let wave = exp(-off_crest * off_crest - 3.0 * age);
    let shifted = light_at(uv - away / (length(away) + 0.01) / aspect * knobs.push * wave);
    return shifted * (1.0 + 3.0 * wave);
}
