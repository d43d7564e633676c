// The phosphor. Most of its light is a flash. The rest goes into three stores that each fade exponentially,
// and together stand in for a power law, t^-decay. In a frame of h seconds, under an excitation E:
//
//   kept  = exp(-h / lifetime)
//   store = kept * store + (1 - kept) * E
//   light = (1 - afterglow) * E + the sum of share * store
//
// So under a steady beam each store settles at E, and the light is E. The first store is as sharp as the picture.
// It feeds the two slower ones, whose light is faint and has spread. Each vec3f here has a part for each store.

// In seconds.
fn phosphor_lifetimes() -> vec3f {
    return tube.persistence * vec3f(1.0, 3.5, 12.25);
}

// Each store's share of all the light. For the power law, it goes as lifetime^(1 - decay).
fn phosphor_shares() -> vec3f {
    let shares = pow(phosphor_lifetimes(), vec3f(1.0 - tube.decay));
    return tube.afterglow * shares / dot(shares, vec3f(1.0));
}

// The share of each store that is left after a time.
fn phosphor_kept(elapsed_seconds: vec3f) -> vec3f {
    return exp(-elapsed_seconds / phosphor_lifetimes());
}

// What the first store gains from this frame at an excitation of 1.
fn phosphor_deposit() -> f32 {
    return 1.0 - phosphor_kept(vec3f(tube_frame.elapsed)).x;
}

struct PhosphorLight {
    flash: f32,
    afterglow: f32,
}

// The sharp light of a point. It must stay in proportion to its arguments: the game calls it only to find their weights.
fn phosphor_light(excitation: f32, first_store: f32) -> PhosphorLight {
    // The store already holds the whole of this frame. Winding it back to the frame's start
    // makes the tail the same at any frame rate.
    let kept = max(1.0 - phosphor_deposit(), exp(-0.7));
    let store_at_start = (first_store - (1.0 - kept) * excitation) / kept;
    return PhosphorLight((1.0 - tube.afterglow) * excitation, phosphor_shares().x * store_at_start);
}

// The powder lies in cells of about 0.6 u. Each is a whole number of pixels across, or there would be moiré.
fn phosphor_cells_per_px() -> f32 {
    return 1.0 / max(round(0.6 * tube_frame.px_per_u), 1.0);
}

// It is uneven, so some cells give more light than others. They average 1. `depth` is `tube.phosphor_grain`.
fn phosphor_grain(cell: vec2f, depth: f32) -> f32 {
    let mixed = vec2i(cell) * vec2i(1597334673, -482951495);
    let speck = f32((mixed.x ^ mixed.y) * 1597334673) * (0.7 / 2147483648.0);
    return 1.0 + depth * speck;
}

// A shadow mask lets each gun reach only its own dots, which lie in threes. Each of these averages 1.
fn phosphor_mask(cell: vec2f, depth: f32) -> vec3f {
    let off_dot = abs(fract(dot(cell, vec2f(1.0 / 3.0, 0.5)) + vec3f(0.0, 2.0, 1.0) / 3.0) - 0.5);
    return (1.0 - depth) + (4.0 * depth) * off_dot;
}
