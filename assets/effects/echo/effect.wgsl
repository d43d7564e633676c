// Every line leaves an echo that zooms out of the screen.
// It teaches `tube_previous`: feeding the last frame back in.

struct Knobs {
    /// How fast the echo grows, each second. Below 0 it shrinks. [-1.5, 1.5] = 0.4
    zoom: f32,
    /// How fast each of red, green and blue fades, each second. [1, 20] = 6, 4.5, 2.5
    fade: vec3f,
    /// [0, 20] = 4
    strength: f32,
}

fn effect(light: vec3f, uv: vec2f) -> vec3f {
    // Rates times the seconds since the last frame, so that it looks the same at any frame rate.
    let step = tube_elapsed();
    let before = tube_previous(0.5 + (uv - 0.5) * (1.0 - knobs.zoom * step));
    // The last frame holds the bright lines too. Only so much of them goes into the echo, or it would hide the game.
    // A menu has many more lines, so it gets less.
    let most = knobs.strength * select(0.002, 0.01, tube_game().is_playing);
    let echo = min(before, vec3f(most)) * saturate(1.0 - knobs.fade * step);
    return max(light, echo);
}
