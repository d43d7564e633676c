// What the game tells every shader about a frame. A test holds `Uniform` in src/tube/frame.rs to this layout.

struct TubeFrame {
    screen_px: vec2f,
    field_corner_px: vec2f,
    field_size_px: vec2f,
    px_per_field_unit: f32,
    // A u is 1/768 of the picture's height.
    px_per_u: f32,
    // The latest explosion, and the seconds since it.
    blast_uv: vec2f,
    blast_age: f32,
    // The time that effects see, and the seconds since the last frame.
    seconds: f32,
    elapsed: f32,
    // The u of line by which the beam's load exceeds what the power supply has settled to.
    overload_u: f32,
    // The number of strokes, as a share of 5,000. From 1 on, the game draws no retrace.
    crowding: f32,
    // The value of the screen's ordinary white, and its peak as a multiple of that. Both are 1 unless it is HDR.
    white: f32,
    headroom: f32,

    // The rest is for the engine.

    // The width of a texel of the finest glow.
    glow_texel_px: f32,
    // A clock that starts again before it grows coarse, at the last frame and now.
    clock_before: f32,
    clock: f32,
    // Seconds since the first store was faded, before this frame and after it. See wiping.wgsl.
    unfaded_before: f32,
    unfaded: f32,
    // Seconds by which the slow stores were behind at the last frame. It is 0 unless that was not shown.
    ungathered_before: f32,
    // Each is 1, or 0 while the studio shows another part of the picture alone.
    shows_flash: f32,
    shows_afterglow: f32,
    shows_bloom: f32,
    shows_halation: f32,
    shows_phosphor: f32,
}

@group(0) @binding(0) var<uniform> tube_frame: TubeFrame;

fn tube_clip(uv: vec2f) -> vec4f {
    return vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);
}

// A step of no length points along x.
fn tube_direction(step: vec2f) -> vec2f {
    return select(vec2f(1.0, 0.0), step * inverseSqrt(dot(step, step)), dot(step, step) > 1e-20);
}
