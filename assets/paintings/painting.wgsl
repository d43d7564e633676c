// Paints the picture of the `backdrop` effect: a ringed planet and a moon, before dust and stars.

const SUN = vec3f(0.74, -0.52, 0.42);

fn hash(cell: vec2f) -> f32 {
    var bits = vec2u(vec2i(cell) + 9000) * vec2u(1597334673u, 3812015801u);
    var mixed = (bits.x ^ bits.y) * 1597334673u;
    mixed = (mixed ^ (mixed >> 15u)) * 2246822519u;
    return f32(mixed >> 8u) / 16777216.0;
}

fn noise(at: vec2f) -> f32 {
    let cell = floor(at);
    let t = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
    return mix(mix(hash(cell), hash(cell + vec2f(1, 0)), t.x), mix(hash(cell + vec2f(0, 1)), hash(cell + 1.0), t.x), t.y);
}

fn clouds(first: vec2f) -> f32 {
    var at = first;
    var sum = 0.0;
    for (var size = 0.5; size > 0.005; size *= 0.52) {
        sum += size * noise(at);
        at = mat2x2f(1.6, 1.2, -1.2, 1.6) * at + 7.3;
    }
    return sum;
}

fn sky(at: vec2f) -> vec3f {
    let swirl = vec2f(clouds(2.0 * at + 3.0), clouds(2.0 * at - 8.0));
    let off_band = dot(at, vec2f(0.42, 0.9)) + 0.05 + 0.5 * (swirl.x - 0.5);
    let band = exp(-9.0 * off_band * off_band);
    let gas = pow(clouds(2.6 * at + 1.4 * swirl), 3.0) * band;
    let dust = smoothstep(0.42, 0.66, clouds(4.5 * at + 2.0 * swirl.yx));
    var light = vec3f(0.004, 0.007, 0.022) + 1.1 * gas * (1.0 - 0.8 * dust) * mix(vec3f(0.05, 0.2, 0.6), vec3f(0.75, 0.14, 0.4), smoothstep(-0.5, 0.7, at.x + swirl.y - 0.5));
    // The stars are faint and soft, so that none is taken for a shot.
    for (var cells = 28.0; cells < 200.0; cells *= 2.3) {
        let cell = floor(at * cells);
        let away = (at * cells - cell - 0.2 - 0.6 * vec2f(hash(cell + 31.0), hash(cell - 57.0))) / cells * 1300.0;
        light += pow(hash(cell), 14.0) * (18.0 / cells) * (0.5 + band) * exp(-dot(away, away)) * mix(vec3f(0.6, 0.8, 1.0), vec3f(1.0, 0.8, 0.6), hash(cell + 5.0));
    }
    return light;
}

fn normal_of(on_disc: vec2f) -> vec3f {
    return vec3f(on_disc, sqrt(max(1.0 - dot(on_disc, on_disc), 0.0)));
}

fn with_moon(behind: vec3f, at: vec2f) -> vec3f {
    let normal = normal_of(at);
    let rough = clouds(3.5 * normal.xy / (0.6 + 0.4 * normal.z) + 4.0);
    let lit = max(dot(normal, SUN) + 0.3 * (rough - 0.5), 0.0);
    return mix(behind, vec3f(0.004, 0.006, 0.014) + lit * rough * vec3f(0.5, 0.48, 0.52), smoothstep(1.0, 0.98, length(at)));
}

// How much of the ring there is, at a distance in the planet's radii.
fn ring(radius: f32) -> f32 {
    let gap = smoothstep(0.015, 0.04, abs(radius - 1.83));
    return smoothstep(1.3, 1.4, radius) * smoothstep(2.2, 2.12, radius) * gap * (0.15 + clouds(vec2f(17.0 * radius, 2.0)));
}

fn with_planet(behind: vec3f, at: vec2f) -> vec3f {
    let pole = normalize(vec3f(-0.33, -0.92, 0.24));
    let normal = normal_of(at);
    let latitude = dot(normal, pole) + 0.05 * clouds(vec2f(4.0, 11.0) * normal.xy + 9.0);
    let belts = mix(vec3f(0.03, 0.12, 0.3), vec3f(0.4, 0.58, 0.62), smoothstep(0.3, 0.75, clouds(vec2f(7.0 * latitude, 0.5))));
    let to_ring = -dot(normal, pole) / dot(SUN, pole);
    let ring_shadow = 1.0 - 0.9 * f32(to_ring > 0.0) * ring(length(normal + to_ring * SUN));
    let surface = belts * (0.012 + pow(max(dot(normal, SUN), 0.0), 1.3) * ring_shadow);
    let radius = length(at);
    let air = vec3f(0.08, 0.25, 0.55) * exp(-45.0 * abs(radius - 0.995)) * max(dot(at / radius, SUN.xy) + 0.25, 0.0);
    let light = mix(behind, surface, smoothstep(1.0, 0.995, radius)) + air;

    let on_ring = vec3f(at, -dot(at, pole.xy) / pole.z);
    let is_hidden = radius < 1.0 && on_ring.z < normal.z;
    let past_sun = dot(on_ring, SUN);
    let shadow = select(1.0, smoothstep(0.96, 1.04, length(on_ring - past_sun * SUN)), past_sun < 0.0);
    return mix(light, vec3f(0.42, 0.33, 0.25) * (0.02 + shadow), 0.85 * ring(length(on_ring)) * f32(!is_hidden));
}

fn finish(colour: vec3f, uv: vec2f) -> vec3f {
    let at = (uv - 0.5) * resolution() / resolution().y;
    let light = with_planet(with_moon(sky(at), (at - vec2f(0.47, -0.27)) / 0.05), (at - vec2f(-0.36, 0.24)) / 0.25);
    return pow(light, vec3f(1.0 / 2.2));
}
