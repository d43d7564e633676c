// Dashes that crawl round the rocks and enemies.
// It teaches `ink`: the light at each distance along a line.

struct Knobs {
    /// From one dash to the next, in field units. [4, 60] = 14
    spacing: f32,
    /// The share of that which is lit. [0.1, 0.9] = 0.6
    lit: f32,
    /// Dashes that pass each second. [-6, 6] = 1.5
    crawl: f32,
}

fn ink(s: TubeStroke, distance: f32) -> vec3f {
    if s.kind != TUBE_ROCK && s.kind != TUBE_ENEMY {
        return vec3f(1.0);
    }
    // 0 in the middle of a dash, and 1 in the middle of a gap.
    let off_dash = abs(2.0 * fract(distance / knobs.spacing - seconds() * knobs.crawl) - 1.0);
    // A soft end does not shimmer as it moves.
    return vec3f(1.4 * saturate(0.5 + (knobs.lit - off_dash) * knobs.spacing * 0.4));
}
