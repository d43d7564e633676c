// The power supply and the guns, which the beam and the glass share. A sudden load makes the supply sag:
//
//   sag   = overload / 6000 u, at most 1
//   size  = 1 + 0.003 sag
//   light = 1.6 intensity (1 - 0.08 sag) (1 + hum)
//
// Every shader can read `tube`, which parameters.wgsl declares, and `tube_frame`, which is in engine/frame.wgsl.
// A u is 1/768 of the picture's height, and a name that ends in _px is in pixels.

// The load is a sum over the whole picture, so the game works it out: see src/tube/supply.rs.
fn tube_sag() -> f32 {
    return tube.sag * saturate(tube_frame.overload_u / 6000.0);
}

// Two waves that each run from -1 to 1 and back once in a turn. They are sines to within 0.06, for much less work.
fn tube_waves(turns: vec2f) -> vec2f {
    let x = 2.0 * fract(turns) - 1.0;
    return 4.0 * x * (1.0 - abs(x));
}

// Noise in the amplifiers. It is smooth across the screen, so lines that meet still meet.
fn tube_wander_px(from_centre_px: vec2f) -> vec2f {
    let place = from_centre_px.yx / (310.0 * tube_frame.px_per_u);
    let slow = tube_waves(place + tube_frame.seconds * vec2f(1.37, 1.09));
    let quick = tube_waves(2.3 * place.yx + tube_frame.seconds * vec2f(8.3, 11.7));
    return tube.tube_wander * tube.spot * tube_frame.px_per_u * (0.6 * slow + 0.4 * quick);
}

// The ripple of the mains, as it beats against the tube's own refresh.
fn tube_hum() -> f32 {
    return tube.tube_hum * dot(tube_waves(tube_frame.seconds * vec2f(1.5, 6.1)), vec2f(0.6, 0.4));
}

// The pixel that the beam lands on, for a point of the field. Slower electrons bend farther, so sag swells the picture.
fn tube_deflect(point: vec2f) -> vec2f {
    let half_px = 0.5 * tube_frame.field_size_px;
    // The clamp keeps squared lengths finite for a line far off the field.
    let from_centre_px = clamp(point * tube_frame.px_per_field_unit - half_px, vec2f(-1e7), vec2f(1e7));
    return tube_frame.field_corner_px + half_px + from_centre_px * (1.0 + 0.003 * tube_sag()) + tube_wander_px(from_centre_px);
}

// Light for each u of line. At intensity 0.5 a line peaks near 0.45.
fn tube_line_light(intensity: f32) -> f32 {
    return 1.6 * intensity * tube.brightness * (1.0 - 0.08 * tube_sag()) * (1.0 + tube_hum());
}

// The share of a dot's light that goes into its ring. A spark's ring could not be seen, so it has none.
fn tube_ring_share(intensity: f32) -> f32 {
    return tube.halation * smoothstep(0.1, 0.3, intensity);
}

// How much of a segment's own colour this tube shows. A purer one keeps its hue and its strongest part, and loses white.
fn tube_shown_colour(colour: vec3f) -> vec3f {
    let strongest = max(max(colour.r, colour.g), max(colour.b, 1e-4));
    let white = min(min(colour.r, colour.g), colour.b);
    let lost = white * tube.phosphor_purity * saturate(2.0 - 2.0 * white / strongest);
    let pure = (colour - lost) * strongest / (strongest - lost);
    return mix(vec3f(1.0), pure, tube.colour);
}

// How hard a colour drives the red, green and blue guns. A pure one drives harder, or it would look dim beside white.
fn tube_guns(shown: vec3f) -> vec3f {
    return shown * inverseSqrt(max(dot(shown, vec3f(1.0 / 3.0)), 1e-4));
}
