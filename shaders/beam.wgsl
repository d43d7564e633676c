// The first pass: fades the phosphor, then draws every segment on it as a quad.

// The distance in which the deflection amplifiers settle, u.
const SETTLING = 6.0;
// How much of the end of a blanked jump is slow enough to show, u.
const RETRACE_LENGTH = 36.0;
// A quad ends where its light falls below this.
const FAINTEST = 0.005;
const SQRT_TAU = 2.5066283;

struct Deposit {
    @location(0) texel: vec4f,
    @location(1) hue: vec4f,
}

struct Fade {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) kept: vec3f,
}

@vertex
fn fade_vertex(@builtin(vertex_index) vertex: u32) -> Fade {
    return Fade(tube_clip(tube_cover(vertex)), phosphor_kept());
}

// The blend unit multiplies the phosphor by this.
@fragment
fn fade(in: Fade) -> Deposit {
    return Deposit(vec4f(0.0, in.kept), vec4f(0.0, 0.0, in.kept.zz));
}

// The segment before this one: the same buffer, bound a second time.
struct Before {
    @location(4) ends: vec4f,
    @location(5) intensity: f32,
}

// One sweep of the spot. Lengths are in pixels.
struct Sweep {
    start: vec2f,
    along: vec2f,
    length: f32,
    sigma: f32,
    // Light per pixel of length or, for a dot, in all.
    light: f32,
    // Over the first `settling` pixels the beam swings wide by `swing`, and is brighter by `linger`.
    settling: f32,
    swing: f32,
    linger: f32,
}

// The same for the fragment shader, with lengths in sigmas.
struct Quad {
    @builtin(position) position: vec4f,
    // Along and across the sweep; then the place on the face, scaled so that its square is the defocus.
    @location(0) place: vec4f,
    // Length, 1 / settling, swing, linger.
    @location(1) @interpolate(flat, either) shape: vec4f,
    @location(2) peak: vec4f,
    @location(3) @interpolate(flat, either) hue: vec2f,
}

// The spot grows with the current. Under 0.6 pixels, a slow line would shimmer.
fn spot_sigma(intensity: f32) -> f32 {
    return max(tube.spot * (1.0 + tube.spot_growth * min(intensity, 3.0)) * tube_frame.u, 0.6);
}

fn dot_light(intensity: f32) -> f32 {
    return tube_line_light(intensity) * (1.0 - tube_ring_share(intensity)) * tube.dwell * tube_frame.u * tube_frame.u;
}

fn direction_of(step: vec2f) -> vec2f {
    return select(vec2f(1.0, 0.0), step * inverseSqrt(dot(step, step)), dot(step, step) > 1e-20);
}

// Corner `vertex` of a quad that is just large enough for the sweep's brightness.
fn quad_corner(vertex: u32, sweep: Sweep, deposit: vec4f, colour: vec3f) -> Quad {
    let spread = SQRT_TAU * sweep.sigma;
    var peak = sweep.light / select(spread, spread * spread, sweep.length == 0.0);
    var hue = vec2f(0.0);
    if TUBE_HAS_COLOUR {
        let guns = tube_guns(colour);
        let all = max(guns.r + guns.g + guns.b, 1e-6);
        peak *= all / 3.0;
        hue = guns.rg / all;
    }

    let centre = tube_frame.origin + 0.5 * tube_frame.size;
    let face_scale = sqrt(tube.defocus) * 2.0 / length(tube_frame.size);
    let far_end = (vertex & 1u) == 1u;
    let ends = (vec4f(sweep.start, sweep.start + sweep.along * sweep.length) - centre.xyxy) * face_scale;
    let blur = 1.0 + min(max(dot(ends.xy, ends.xy), dot(ends.zw, ends.zw)), tube.defocus);
    let reach = sweep.sigma * blur * sqrt(2.0 * log(max(peak * (1.0 + sweep.linger) / FAINTEST, 30.0)));

    let along = select(-reach, sweep.length + reach, far_end);
    let across = select(min(sweep.swing, 0.0) - reach, max(sweep.swing, 0.0) + reach, vertex >= 2u);
    let pixel = sweep.start + along * sweep.along + across * vec2f(-sweep.along.y, sweep.along.x);
    return Quad(
        tube_clip(select(vec2f(-1.0), pixel / tube_frame.screen, peak > 0.0)),
        vec4f(vec2f(along, across) / sweep.sigma, (pixel - centre) * face_scale),
        vec4f(sweep.length / sweep.sigma, sweep.sigma / max(sweep.settling, 0.1), sweep.swing / sweep.sigma, sweep.linger),
        deposit * (peak / PHOSPHOR_SCALE),
        hue,
    );
}

// A line or a dot.
@vertex
fn stroke_vertex(@builtin(vertex_index) vertex: u32, segment: TubeSegment, before: Before) -> Quad {
    let start = tube_deflect(segment.ends.xy);
    let step = tube_deflect(segment.ends.zw) - start;
    let is_dot = all(segment.ends.xy == segment.ends.zw);
    let length = select(max(length(step), 1e-6), 0.0, is_dot);
    let along = direction_of(step);

    // The amplifiers are still carrying the beam the way that it came: along the last stroke, or a jump.
    let joined = all(before.ends.zw == segment.ends.xy);
    let came = direction_of(select(segment.ends.xy - before.ends.zw, before.ends.zw - before.ends.xy, joined));
    let sideways = select(0.0, dot(came, vec2f(-along.y, along.x)), before.intensity > 0.0 && !is_dot);
    let turn = select(1.0, 0.5 - 0.5 * dot(came, along), joined && before.intensity > 0.0);

    let settling = min(SETTLING * tube_frame.u, length);
    let sweep = Sweep(
        start, along, length, spot_sigma(segment.intensity),
        select(tube_line_light(segment.intensity) * tube_frame.u, dot_light(segment.intensity), is_dot),
        settling, tube.overshoot * sideways * settling / SETTLING, select(tube.lag * turn, 0.0, is_dot),
    );
    // A moving dot leaves its afterglow as a streak instead.
    let moving = is_dot && any(segment.velocity != vec2f(0.0));
    return quad_corner(vertex, sweep, select(phosphor_deposit(), vec4f(1.0, 0.0, 0.0, 0.0), moving), segment.colour.rgb);
}

// What leads up to a segment: the streak behind a moving dot, or else the end of the blanked jump to it.
@vertex
fn trail_vertex(@builtin(vertex_index) vertex: u32, segment: TubeSegment, before: Before) -> Quad {
    let start = tube_deflect(segment.ends.xy);
    var sweep = Sweep(start, vec2f(0.0), 0.0, spot_sigma(segment.intensity), 0.0, 0.0, 0.0, 0.0);
    var deposit = phosphor_deposit();

    if any(segment.velocity != vec2f(0.0)) {
        let back = tube_deflect(segment.ends.xy - segment.velocity * tube_frame.elapsed) - start;
        sweep.along = direction_of(back);
        sweep.length = max(length(back), 0.01);
        sweep.light = dot_light(segment.intensity) / sweep.length;
        // The far end was laid a frame ago and has faded since, so each frame's piece joins the last.
        let slope = min(0.5 * tube_frame.elapsed / phosphor_lifetimes(), vec3f(0.7));
        let overhang = min(1.0 + 7.0 * sweep.sigma / sweep.length, 1.4 / slope.x);
        deposit = vec4f(0.0, deposit.yzw * (1.0 + slope * select(overhang, -overhang, (vertex & 1u) == 1u)));
    } else {
        // The beam slows as it nears its target, so the leak is brightest there.
        let back = tube_deflect(before.ends.zw) - start;
        sweep.along = direction_of(back);
        sweep.length = min(length(back), RETRACE_LENGTH * tube_frame.u);
        sweep.settling = sweep.length;
        sweep.linger = 19.0;
        let leak = tube.retrace * tube_frame.retrace * tube_line_light(segment.intensity) * tube_frame.u / 20.0;
        sweep.light = select(0.0, leak, sweep.length > 0.5 * tube_frame.u && before.intensity > 0.0);
    }
    return quad_corner(vertex, sweep, deposit, segment.colour.rgb);
}

// The share of a Gaussian that lies below x sigmas, less a half: erf(x / sqrt 2) / 2, to within 0.004.
// It is the integral of (1 - t^2)^4, so it is cheap, and it is odd, so pieces of a line add up exactly.
fn gaussian_below(x: vec2f) -> vec2f {
    let t = clamp(x * (1.0 / 3.15), vec2f(-1.0), vec2f(1.0));
    let s = t * t;
    return t * (1.23046875 + s * (-1.640625 + s * (1.4765625 + s * (-0.703125 + s * 0.13671875))));
}

// Light left by a Gaussian spot swept from 0 to L, with u along the sweep and w across it, in sigmas:
//
//   line:  exp(-w^2 / 2) * (below(u) - below(u - L))
//   dot:   exp(-(u^2 + w^2) / 2)
@fragment
fn stroke(in: Quad) -> Deposit {
    let focus = 1.0 / (1.0 + dot(in.place.zw, in.place.zw));
    let settled = saturate(in.place.x * in.shape.y);
    let unsettled = (1.0 - settled) * (1.0 - settled);
    // The swing is a bump that peaks at 1, a third of the way through the settling.
    let w = (in.place.y - in.shape.z * 6.75 * settled * unsettled) * focus;
    let u = vec2f(in.place.x, in.place.x - in.shape.x) * focus;

    let is_dot = in.shape.x == 0.0;
    let below = gaussian_below(u);
    let along = select((below.x - below.y) * (1.0 + in.shape.w * unsettled), focus, is_dot);
    let light = exp(-0.5 * (w * w + select(0.0, u.x * u.x, is_dot))) * along * focus;

    let texel = min(in.peak * light, vec4f(PHOSPHOR_CEILING));
    return Deposit(texel, vec4f(in.hue * texel.x, in.hue * texel.w));
}
