// Clouds that light up round the ship and throb with the heartbeat.
// It teaches `tube_game`: knowing what the player is doing.

var clouds: texture_2d<f32>;

struct Knobs {
    /// [0, 0.2] = 0.025
    density: f32,
    /// How far the ship's light reaches, as a share of the screen's height. [0.1, 1] = 0.3
    reach: f32,
    /// [0, 1] = 0.32, 0.06, 0.55
    far: vec3f,
    /// [0, 1] = 0.1, 0.75, 1
    near: vec3f,
}

fn effect(light: vec3f, uv: vec2f) -> vec3f {
    let game = tube_game();
    let aspect = resolution() / resolution().y;
    // The picture repeats, so it can drift for ever. Its red and its green are two different clouds.
    let cloud = tube_image(clouds, fract(0.55 * uv * aspect + seconds() * vec2f(0.004, 0.001))).rg;
    let away = (uv - game.ship) * aspect / knobs.reach;
    let lamp = f32(game.is_playing) * (1.0 + game.thrust) / (1.0 + 4.0 * dot(away, away));
    let throb = 0.7 + 0.6 / (1.0 + 30.0 * game.since_beat * game.since_beat);
    return light + knobs.density * throb * (knobs.far * cloud.r + 2.0 * knobs.near * cloud.g * lamp);
}
