// Paints the picture of the `nebula` effect: one cloud in red and another in green. Its opposite edges match.

fn hash(cell: vec2f, period: f32, seed: u32) -> f32 {
    let bits = vec2u(cell - period * floor(cell / period)) * vec2u(1597334673u, 3812015801u);
    var mixed = (bits.x ^ bits.y ^ seed * 668265263u) * 1597334673u;
    mixed = (mixed ^ (mixed >> 15u)) * 2246822519u;
    return f32(mixed >> 8u) / 16777216.0;
}

fn clouds(uv: vec2f, seed: u32) -> f32 {
    var sum = 0.0;
    for (var period = 4.0; period < 200.0; period *= 2.0) {
        let at = (uv + 0.137 * sqrt(period)) * period;
        let cell = floor(at);
        let t = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
        let top = mix(hash(cell, period, seed), hash(cell + vec2f(1, 0), period, seed), t.x);
        let bottom = mix(hash(cell + vec2f(0, 1), period, seed), hash(cell + 1.0, period, seed), t.x);
        sum += mix(top, bottom, t.y) * 0.92 * pow(period, -0.66);
    }
    return sum;
}

fn finish(colour: vec3f, uv: vec2f) -> vec3f {
    let swirled = uv + 0.16 * vec2f(clouds(uv, 1u), clouds(uv, 2u));
    let own = vec2f(clouds(swirled, 3u), clouds(swirled, 4u));
    return vec3f(smoothstep(vec2f(0.25, 0.15), vec2f(0.8), mix(own, own.yx, 0.2)), 0.0);
}
