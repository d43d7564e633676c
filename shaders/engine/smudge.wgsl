// Two or four lines of a batch that make a path hardly longer than the spot is wide leave one smudge of light.
// The first of them draws it, as a sweep with the path's light, centre and second moments. The others draw nothing.

// Among tens of thousands of strokes, no one can see that a longer path has lost its corner.
fn longest_smudge_sigmas() -> f32 {
    return clamp(2.0 + tube_frame.crowding, 4.0, 7.0);
}

// Whether the beam goes from one line straight on to the next, with the same current and colour.
fn runs_on(ends: vec4f, rest: vec4u, next_ends: vec4f, next_rest: vec4u) -> bool {
    return all(ends.zw == next_ends.xy) && all(rest.zw == next_rest.zw) && any(ends.xy != ends.zw)
        && any(next_ends.xy != next_ends.zw);
}

// `own` is the sweep of segment `index` alone. Each vec4f has a part for each segment of the batch.
fn smudge(own: Sweep, index: u32, batch: TubeBatch) -> Sweep {
    let ends = transpose(mat4x4f(batch.ends_0, batch.ends_1, batch.ends_2, batch.ends_3));
    let scale = tube_frame.px_per_field_unit;
    let dx = (ends[2] - ends[0]) * scale;
    let dy = (ends[3] - ends[1]) * scale;
    let lengths = sqrt(dx * dx + dy * dy);
    let longest_px = longest_smudge_sigmas() * own.sigma_px;
    let pairs = vec2(runs_on(batch.ends_0, batch.rest_0, batch.ends_1, batch.rest_1),
        runs_on(batch.ends_2, batch.rest_2, batch.ends_3, batch.rest_3));
    let is_four = all(pairs) && runs_on(batch.ends_1, batch.rest_1, batch.ends_2, batch.rest_2)
        && dot(lengths, vec4f(1.0)) < longest_px;
    let parts = select(vec4f(0.0), lengths, (vec4(0u, 0u, 1u, 1u) == vec4(index / 2u)) | vec4(is_four));
    if !select(pairs.x, pairs.y, index > 1u) || dot(parts, vec4f(1.0)) >= longest_px {
        return own;
    }

    // So short a line gains about 0.44 of its `linger`, as light that lies a sigma or so behind its middle.
    let cosines = (dx * dx.xxyz + dy * dy.xxyz) / max(lengths * lengths.xxyz, vec4f(1e-20));
    let lingers = vec4f(0.0, turn_linger(cosines.y), turn_linger(cosines.z), turn_linger(cosines.w));
    let gains = 0.44 * select(lingers, vec4f(own.linger), vec4(0u, 1u, 2u, 3u) == vec4(index));
    let middles = 0.5 - gains / (1.0 + gains) * (0.2 + 0.75 * own.sigma_px / max(lengths, vec4f(1e-10)));
    let light = dot(parts, 1.0 + gains);
    let shares = parts * (1.0 + gains) / light;

    // Where each line's light is, from the path's centre. A line's own variance is its length squared over 12.
    var x = (ends[0] - select(ends[0].x, ends[0].z, index > 1u)) * scale + middles * dx;
    var y = (ends[1] - select(ends[1].x, ends[1].z, index > 1u)) * scale + middles * dy;
    let centre = vec2f(dot(shares, x), dot(shares, y));
    x -= centre.x;
    y -= centre.y;
    let xx = dot(shares, x * x + dx * dx / 12.0);
    let yy = dot(shares, y * y + dy * dy / 12.0);
    let xy = dot(shares, x * y + dx * dy / 12.0);
    // The variance along the long axis, less that across it.
    let excess = length(vec2f(xx - yy, 2.0 * xy));

    var sweep = own;
    let long_axis = select(vec2f(2.0 * xy, excess + yy - xx), vec2f(excess + xx - yy, 2.0 * xy), xx > yy);
    sweep.direction = tube_direction(long_axis);
    sweep.sigma_px = sqrt(own.sigma_px * own.sigma_px + 0.5 * (xx + yy - excess));
    sweep.length_px = max(sqrt(12.0 * excess), 0.01);
    sweep.start_px += centre - 0.5 * sweep.length_px * sweep.direction;
    sweep.light *= f32(index % select(2u, 4u, is_four) == 0u) * light / own.length_px;
    sweep.swing_sigmas = 0.0;
    sweep.linger = 0.0;
    sweep.stop = 0.0;
    return sweep;
}
