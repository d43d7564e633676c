// The screen. Each pixel goes through these steps, in order:
//
//   light  = (phosphor * (1 - bloom - veil) + glow) * tint
//   light  = effect(light, uv)                                  for each effect that has one
//   colour = sRGB(1 - exp(-exposure * light))
//   colour = finish(colour, uv)                                 for each effect that has one
//   signal = colour + dither
//
// Names here start with `screen`, so that they cannot clash with an effect's.

// These three are the same for every pixel.

// The share of the phosphor's light that does not scatter into the glow.
fn screen_sharp_share() -> f32 {
    return 1.0 - tube.bloom - tube.veil;
}

fn screen_tint() -> vec3f {
    return tube.tint;
}

// An HDR screen's peak is higher, so it takes more light to reach.
fn screen_exposure() -> f32 {
    return tube.exposure / tube_frame.headroom;
}

// From exposed light to an sRGB signal, where 1 is the screen's peak.
fn screen_tone_map(exposed: vec3f) -> vec3f {
    // Bright light spills into the other channels, so that every colour ends in white.
    let x = exposed + tube.white_out * (1.0 / 3.0) * max(exposed.r + exposed.g + exposed.b - 2.0, 0.0);
    // A fit to sRGB(1 - exp(-x)) with one division. It reaches white at x = 4.5.
    return x * (14.65 + 154.0 * x) / (1.0 + x * (64.15 + 143.0 * x));
}

// What is added to an 8-bit signal to hide its steps. It stands still, so nothing flickers.
fn screen_dither(pixel: vec2f) -> f32 {
    // Roberts' R2 sequence: even noise from one dot product.
    let noise = fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5;
    return noise * tube.dither * (1.0 / 255.0);
}
