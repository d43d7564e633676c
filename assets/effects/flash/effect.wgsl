// The screen flushes red when the ship is lost.
// It teaches the ages in `tube_game`.

struct Knobs {
    /// [0, 1] = 1, 0.07, 0.02
    flush: vec3f,
    /// Seconds in which it fades. [0.05, 2] = 0.35
    fade: f32,
}

fn effect(light: vec3f, uv: vec2f) -> vec3f {
    let game = tube_game();
    let amount = exp(-game.since_death / knobs.fade);
    let away = (uv - game.ship) * resolution() / resolution().y;
    let burst = 0.03 + 0.3 / (1.0 + 40.0 * dot(away, away));
    return mix(light, 3.0 * knobs.flush * light.g + knobs.flush * burst, amount);
}
