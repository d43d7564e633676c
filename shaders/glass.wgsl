// The glass. Some of all light scatters in it, with no threshold, and none is lost. The share that goes past r is
//
//   bloom / sqrt(1 + (r / bloom_radius)^2)  +  veil / (1 + (r / 150 u)^2)
//
// The game makes seven blurs that double in width, and gives each the share that stops at its size.
// Bright dots also get a ring, and the unlit face has a faint light of its own, with the room reflected in it.

const VEIL_RADIUS_U = 150.0;

fn scattered_past(distance_u: f32) -> f32 {
    let bloom_radii = distance_u / tube.bloom_radius;
    let veil_radii = distance_u / VEIL_RADIUS_U;
    return tube.bloom * inverseSqrt(1.0 + bloom_radii * bloom_radii) + tube.veil / (1.0 + veil_radii * veil_radii);
}

// How far out a ring is drawn, in its own radii, and the integral of `ring_profile` over that disc.
// A profile with another integral makes a brighter or a fainter ring, unless you change this to match.
const RING_REACH = 2.3;
const RING_TOTAL = 0.7;

// Halation. Light that meets the front of glass of thickness d past the critical angle is all reflected,
// and lands at least R = 1.75 d away; nearer than that, only 4 % is. At x radii from the dot:
//
//   H = reflectance(x) / (4 d^2 / R^2 + x^2)^2
fn ring_profile(radii: f32) -> f32 {
    let reflectance = mix(0.04, 1.0, smoothstep(0.92, 1.08, radii));
    const THICKNESS_RADII = 1.0 / 1.75;
    let path_squared = 4.0 * THICKNESS_RADII * THICKNESS_RADII + radii * radii;
    let fade_out = 1.0 - smoothstep(1.3, RING_REACH, radii);
    return reflectance / (path_squared * path_squared) * fade_out;
}

// What the profile is multiplied by, so that the ring has the light that its dot gave up.
fn ring_light(intensity: f32) -> f32 {
    let light = tube_ring_share(intensity) * tube_line_light(intensity) * tube.dwell;
    return light / (RING_TOTAL * tube.halation_radius * tube.halation_radius);
}

// The blades of a lens's iris spread a bright point into a star.
fn lens_star(from_dot_radii: vec2f) -> f32 {
    let across = abs(vec3f(dot(from_dot_radii, vec2f(0.259, 0.966)), dot(from_dot_radii, vec2f(0.966, 0.259)), dot(from_dot_radii, vec2f(0.707, -0.707))));
    let rays = saturate(1.0 - across / 0.075);
    let fade = saturate(1.0 - length(from_dot_radii) / RING_REACH);
    return tube.screen_star * dot(rays, rays) * fade * fade * fade * fade;
}

// What a mirror shows that leans this way: a tall window behind the player's left shoulder, and a pale ceiling.
fn room(lean: vec2f) -> f32 {
    let from_window = lean - vec2f(-0.85, -0.55);
    let off_pane = max(abs(abs(from_window.x) - 0.115) - 0.085, abs(from_window.y) - 0.5);
    let window = (1.0 - smoothstep(-0.07, 0.09, off_pane)) * saturate(0.1 - 0.9 * lean.y);
    return window + 0.6 * saturate(-0.3 - 0.7 * lean.y) * saturate(1.0 - 0.4 * lean.x * lean.x);
}

// Room light on the face: a rounded rectangle that darkens a little towards its corners. A face that bulges has bowed
// sides, and leans away faster near them, so it bends what it reflects.
fn unlit_face(from_centre_u: vec2f, half_size_u: vec2f) -> f32 {
    let off_centre = from_centre_u / half_size_u;
    let bowed_u = abs(from_centre_u) + 16.0 * tube.screen_curve * off_centre.yx * off_centre.yx;
    let corner_u = 14.0 + 40.0 * tube.screen_curve;
    let outside_u = length(max(bowed_u - half_size_u + corner_u, vec2f(0.0))) - corner_u;
    let shading = 1.0 - (0.35 + 0.4 * tube.screen_curve) * dot(from_centre_u, from_centre_u) / dot(half_size_u, half_size_u);
    let lean = off_centre * (1.0 + 0.5 * tube.screen_curve * dot(off_centre, off_centre));
    return (tube.face * shading + tube.screen_sheen * room(lean)) * saturate(0.5 - 0.3 * outside_u);
}
