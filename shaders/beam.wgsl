// The first pass: fades the phosphor, then draws every segment on it.

// The distance in which the deflection amplifiers settle, in sigmas of the spot.
const SETTLING = 8.0;
// How much of the end of a blanked jump is slow enough to show, u.
const RETRACE_LENGTH = 36.0;
// A stroke's outline is where its light falls below this.
const FAINTEST = 0.009;
// The longest path that is drawn as one sweep, in sigmas.
const LONGEST_SMUDGE = 4.0;
const SQRT_TAU = 2.5066283;

// A texel for each gun. With one gun, only the first is written.
struct Deposit {
    @location(0) red: vec2f,
    @location(1) green: vec2f,
    @location(2) blue: vec2f,
}

struct Fade {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) kept: f32,
}

@vertex
fn fade_vertex(@builtin(vertex_index) vertex: u32) -> Fade {
    return Fade(tube_clip(tube_cover(vertex)), phosphor_kept().x * exp(-tube_frame.owed_before / tube.persistence));
}

// The blend unit multiplies the phosphor by this.
@fragment
fn fade(in: Fade) -> Deposit {
    let factor = vec2f(0.0, in.kept);
    return Deposit(factor, factor, factor);
}

// Drawn over each stroke once the frame has been shown, so that the next frame needs no `fade`.
@fragment
fn wipe() -> Deposit {
    let factor = vec2f(0.0, 1.0);
    return Deposit(factor, factor, factor);
}

// One sweep of the spot. Lengths are in pixels.
struct Sweep {
    start: vec2f,
    along: vec2f,
    length: f32,
    sigma: f32,
    // Light per pixel of length or, for a dot, in all.
    light: f32,
    // While it settles, the beam swings wide by `swing` sigmas and is brighter by `linger`.
    swing: f32,
    linger: f32,
    // What goes into each part of a texel, for each unit of light.
    deposit: vec2f,
}

// The same for the fragment shader, with lengths in sigmas. Each value here costs time for every segment.
struct Corner {
    // Invariant, so that `wipe` covers the very pixels that `stroke` did.
    @builtin(position) @invariant position: vec4f,
    // Along and across the sweep, and the deposit at its peak.
    @location(0) place: vec4f,
    // Length, 1 / the settling distance, swing and linger.
    @location(1) @interpolate(flat, either) shape: vec4f,
    // The place on the face, scaled so that its square is the defocus; then the red and green guns' shares.
    @location(2) off_centre_and_guns: vec4f,
}

fn dot_light(intensity: f32) -> f32 {
    return tube_line_light(intensity) * (1.0 - tube_ring_share(intensity)) * tube.dwell * tube_frame.u * tube_frame.u;
}

fn direction_of(step: vec2f) -> vec2f {
    return select(vec2f(1.0, 0.0), step * inverseSqrt(dot(step, step)), dot(step, step) > 1e-20);
}

// One corner of an outline that is just large enough for the sweep's brightness.
fn outline(corner: u32, sweep: Sweep, colour: vec3f) -> Corner {
    let length = sweep.length / sweep.sigma;
    let spread = SQRT_TAU * sweep.sigma;
    let guns = select(vec3f(1.0, 0.0, 0.0), tube_guns(colour), TUBE_HAS_COLOUR);
    let all_guns = max(guns.r + guns.g + guns.b, 1e-6);
    let peak = sweep.light / select(spread, spread * spread, length == 0.0);
    let brightest = peak * select(min(length / SQRT_TAU, 1.0), 1.0, length == 0.0) * (1.0 + sweep.linger);
    let face_scale = 2.0 * sqrt(tube.defocus / dot(tube_frame.size, tube_frame.size));
    let ends =
        (vec4f(sweep.start, sweep.start + sweep.along * sweep.length) - 0.5 * tube_frame.screen.xyxy) * face_scale;
    let blur = 1.0 + min(max(dot(ends.xy, ends.xy), dot(ends.zw, ends.zw)), tube.defocus);
    let reach = blur * sqrt(2.0 * log(max(brightest / FAINTEST, 20.0)));

    let side = vec2f(f32(corner & 1u), f32(corner >> 1u));
    var place =
        mix(vec2f(-reach, min(sweep.swing, 0.0) - reach), vec2f(length + reach, max(sweep.swing, 0.0) + reach), side);
    if length < 4.0 {
        // A stroke hardly longer than the spot is an ellipse of light, and one triangle round that is cheaper than two.
        // It touches the ellipse at only three points, so it can sit closer. Corners 2 and 3 meet at its tip.
        let radii = select(0.9, 1.0, length == 0.0) * reach * vec2f(sqrt(1.0 + length * length / 12.0), 1.0);
        place = vec2f(0.5 * length, 0.0) + radii
            * vec2f(1.732 * (1.0 - side.y) * (2.0 * side.x - 1.0), 3.0 * side.y - 1.0);
    }
    let pixel = sweep.start + sweep.sigma * (place.x * sweep.along + place.y * vec2f(-sweep.along.y, sweep.along.x));
    let ceiling = PHOSPHOR_CEILING / (1.0 + sweep.linger);
    let deposit = sweep.deposit * min(all_guns * peak / PHOSPHOR_SCALE, ceiling);
    return Corner(
        tube_clip(select(vec2f(-1.0), pixel / tube_frame.screen, peak > 0.0)),
        vec4f(place, min(deposit * vec2f(1.0, phosphor_gain()), vec2f(ceiling))),
        // The swing is shaped by a bump whose peak is 4/27.
        vec4f(length, 1.0 / clamp(length, 0.1, SETTLING), 6.75 * sweep.swing, sweep.linger),
        vec4f((pixel - 0.5 * tube_frame.screen) * face_scale, guns.rg / all_guns),
    );
}

// Whether the beam goes from one line straight on to the next, with the same current and colour.
fn runs_on(ends: vec4f, rest: vec4u, next_ends: vec4f, next_rest: vec4u) -> bool {
    return all(ends.zw == next_ends.xy) && all(rest.zw == next_rest.zw) && any(ends.xy != ends.zw)
        && any(next_ends.xy != next_ends.zw);
}

// Two or four lines of a batch that make a path hardly longer than the spot is wide leave one smudge. The first of
// them draws it, as a sweep with the path's light, centre and second moments; the others draw nothing.
fn join_tiny_lines(own: Sweep, index: u32, batch: TubeBatch) -> Sweep {
    let ends = transpose(mat4x4f(batch.ends_0, batch.ends_1, batch.ends_2, batch.ends_3));
    let scale = tube_frame.field_scale;
    let dx = (ends[2] - ends[0]) * scale;
    let dy = (ends[3] - ends[1]) * scale;
    let lengths = sqrt(dx * dx + dy * dy);
    let pairs = vec2(runs_on(batch.ends_0, batch.rest_0, batch.ends_1, batch.rest_1),
        runs_on(batch.ends_2, batch.rest_2, batch.ends_3, batch.rest_3));
    let is_four = all(pairs) && runs_on(batch.ends_1, batch.rest_1, batch.ends_2, batch.rest_2)
        && dot(lengths, vec4f(1.0)) < LONGEST_SMUDGE * own.sigma;
    let parts = select(vec4f(0.0), lengths, (vec4(0u, 0u, 1u, 1u) == vec4(index / 2u)) | vec4(is_four));
    if !select(pairs.x, pairs.y, index > 1u) || dot(parts, vec4f(1.0)) >= LONGEST_SMUDGE * own.sigma {
        return own;
    }

    // So short a line gains about 0.44 of its `linger`, as light that lies a sigma or so behind its middle.
    let turns = 0.5 - 0.5 * (dx * dx.xxyz + dy * dy.xxyz) / max(lengths * lengths.xxyz, vec4f(1e-20));
    let gains = 0.44 * select(tube.lag * turns, vec4f(own.linger), vec4(0u, 1u, 2u, 3u) == vec4(index));
    let middles = 0.5 - gains / (1.0 + gains) * (0.2 + 0.75 * own.sigma / max(lengths, vec4f(1e-10)));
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
    sweep.along = direction_of(select(vec2f(2.0 * xy, excess + yy - xx), vec2f(excess + xx - yy, 2.0 * xy), xx > yy));
    sweep.sigma = sqrt(own.sigma * own.sigma + 0.5 * (xx + yy - excess));
    sweep.length = max(sqrt(12.0 * excess), 0.01);
    sweep.start += centre - 0.5 * sweep.length * sweep.along;
    sweep.light *= f32(index % select(2u, 4u, is_four) == 0u) * light / sweep.length;
    sweep.swing = 0.0;
    sweep.linger = 0.0;
    return sweep;
}

// A line or a dot.
@vertex
fn stroke_vertex(@builtin(vertex_index) vertex: u32, batch: TubeBatch) -> Corner {
    let segment = tube_segment(batch, i32(vertex / 4u));
    let before = tube_segment(batch, i32(vertex / 4u) - 1);
    let start = tube_deflect(segment.ends.xy);
    let step = tube_deflect(segment.ends.zw) - start;
    var sweep = Sweep(start, direction_of(step), 0.0, tube_spot(segment.intensity), 0.0, 0.0, 0.0,
        vec2f(1.0, phosphor_deposit()));

    if all(segment.ends.xy == segment.ends.zw) {
        sweep.light = dot_light(segment.intensity);
        // A moving dot leaves its afterglow as a streak instead.
        sweep.deposit.y *= f32(all(segment.velocity == vec2f(0.0)));
    } else {
        sweep.length = max(length(step), 1e-6);
        sweep.light = tube_line_light(segment.intensity) * tube_frame.u;
        // The amplifiers are still carrying the beam the way that it came: along the last stroke, or a jump.
        let joined = all(before.ends.zw == segment.ends.xy) && before.intensity > 0.0;
        let came = direction_of(select(segment.ends.xy - before.ends.zw, before.ends.zw - before.ends.xy, joined));
        let sideways = dot(came, vec2f(-sweep.along.y, sweep.along.x)) * f32(before.intensity > 0.0);
        sweep.swing = tube.overshoot * tube_frame.u / sweep.sigma * sideways
            * min(sweep.length / sweep.sigma / SETTLING, 1.0);
        sweep.linger = tube.lag * select(1.0, 0.5 - 0.5 * dot(came, sweep.along), joined);
    }
    return outline(vertex % 4u, join_tiny_lines(sweep, vertex / 4u, batch), segment.colour);
}

// What leads up to a segment: the streak behind a moving dot, or else the end of the blanked jump to it.
// Both are swept backwards, from the segment's start.
@vertex
fn trail_vertex(@builtin(vertex_index) vertex: u32, batch: TubeBatch) -> Corner {
    let segment = tube_segment(batch, i32(vertex / 4u));
    let before = tube_segment(batch, i32(vertex / 4u) - 1);
    let start = tube_deflect(segment.ends.xy);
    let moving = any(segment.velocity != vec2f(0.0));
    let back =
        tube_deflect(select(before.ends.zw, segment.ends.xy - segment.velocity * tube_frame.elapsed, moving)) - start;
    var sweep = Sweep(start, direction_of(back), max(length(back), 0.01), tube_spot(segment.intensity), 0.0, 0.0, 0.0,
        vec2f(1.0, phosphor_deposit()));
    // How much of its light the sweep loses from end to end.
    var loss = 1.0;

    if moving {
        sweep.light = dot_light(segment.intensity) / sweep.length;
        // The far end was laid a frame ago and has faded since, so each frame's piece joins the last.
        loss = phosphor_deposit();
        // It was laid before this frame, so it must already have faded by what `phosphor_weights` winds back.
        sweep.deposit = vec2f(0.0, max(1.0 - loss, 0.5) * loss / (1.0 - 0.5 * loss));
    } else if sweep.length > 0.5 * tube_frame.u && before.intensity > 0.0 {
        // The beam slows as it nears its target, so the leak is brightest there.
        sweep.length = min(sweep.length, RETRACE_LENGTH * tube_frame.u);
        sweep.light = tube.retrace * tube_frame.retrace * tube_line_light(segment.intensity) * tube_frame.u;
    }
    var corner = outline(vertex % 4u, sweep, segment.colour);
    let faded = 1.0 - loss * (corner.place.x - 0.5 * corner.shape.x) / max(corner.shape.x, 3.0) - 0.5 * loss;
    corner.place = vec4f(corner.place.xy, corner.place.zw * faded);
    return corner;
}

// exp(-x / 2) as (1 - x / 35)^16: within 0.02, with the same variance, and a few multiplications.
fn gaussian_of_square(x: f32) -> f32 {
    let base = max(1.0 - x * (1.0 / 35.0), 0.0);
    let fourth = (base * base) * (base * base);
    return (fourth * fourth) * (fourth * fourth);
}

// The share of a Gaussian that lies below x sigmas, less a half: erf(x / sqrt 2) / 2, to within 0.01.
// It is the integral of (1 - t^2)^3. Being odd, it makes the pieces of a line add up exactly.
fn gaussian_below(x: vec2f) -> vec2f {
    let t = 2.0 * saturate(x * (1.0 / 5.8) + 0.5) - 1.0;
    let s = t * t;
    return t * (1.09375 + s * (-1.09375 + s * (0.65625 - s * 0.15625)));
}

// Light left by a Gaussian spot swept from 0 to L, with u along the sweep and w across it, in sigmas:
//
//   line:  exp(-w^2 / 2) * (below(u) - below(u - L))
//   dot:   exp(-(u^2 + w^2) / 2)
@fragment
fn stroke(in: Corner) -> Deposit {
    let focus = 1.0 / (1.0 + dot(in.off_centre_and_guns.xy, in.off_centre_and_guns.xy));
    let settled = saturate(in.place.x * in.shape.y);
    let unsettled = (1.0 - settled) * (1.0 - settled);
    let w = (in.place.y - in.shape.z * settled * unsettled) * focus;
    let u = vec2f(in.place.x, in.place.x - in.shape.x) * focus;

    let is_dot = in.shape.x == 0.0;
    let below = gaussian_below(u);
    let along = select((below.x - below.y) * (1.0 + in.shape.w * unsettled), focus, is_dot);
    let texel = in.place.zw * (gaussian_of_square(w * w + select(0.0, u.x * u.x, is_dot)) * along * focus);

    let shares = in.off_centre_and_guns.zw;
    let guns = select(vec3f(1.0), vec3f(shares, max(1.0 - shares.x - shares.y, 0.0)), TUBE_HAS_COLOUR);
    return Deposit(texel * guns.r, texel * guns.g, texel * guns.b);
}
