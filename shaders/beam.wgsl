// The beam. A spot of light sweeps each segment at a steady speed. With x along a sweep of length L
// and y across it, all in sigmas (the spot's radius):
//
//   line:  light = profile(y^2) * (below(x) - below(x - L))
//   dot:   light = profile(x^2 + y^2)
//
// So the pieces of a line add up to the whole, and a dot is as bright as the time that the beam stands on it.
// A segment may instead have a time of its own, as those of a sound do. It is then dim where it is long.

// THE SPOT'S PROFILE: its brightness at a squared distance from its centre, where it is 1.
// This is the Gaussian exp(-d^2 / 2), to within 0.02, as (1 - d^2 / 35)^16.
// For a hard-edged spot, try `return f32(sigmas_squared < 2.0);`. The ends of a line come from `spot_below`.
fn spot_profile(sigmas_squared: f32) -> f32 {
    let base = max(1.0 - sigmas_squared * (1.0 / 35.0), 0.0);
    let fourth = (base * base) * (base * base);
    return (fourth * fourth) * (fourth * fourth);
}

// How many sigmas out a spot of this peak light is drawn. A profile with a wider skirt needs more.
fn spot_reach(peak: f32) -> f32 {
    const FAINTEST = 0.009;
    return sqrt(2.0 * log(max(peak / FAINTEST, 20.0)));
}

// A high current scatters in the phosphor, and gives a dot a skirt: (1 + d^2 / 5)^-2, brought to 0 at its reach.
// It holds as much light as `spot_profile` does.
const SKIRT_SIGMAS = 18.0;
fn skirt_profile(sigmas_squared: f32) -> f32 {
    let base = 1.0 + sigmas_squared * (1.0 / 5.0);
    return 0.428 * saturate(1.0 - sigmas_squared / (SKIRT_SIGMAS * SKIRT_SIGMAS)) / (base * base);
}

// The spot's radius, which grows with the current. Under 0.6 pixels, a slow line would shimmer.
fn spot_sigma_px(intensity: f32) -> f32 {
    return max(tube.spot * (1.0 + tube.spot_growth * min(intensity, 3.0)) * tube_frame.px_per_u, 0.6);
}

// Away from the middle the spot is wider, by the square of this. `off_centre` has a length of 1 in the field's corners.
fn spot_defocus(off_centre: vec2f) -> vec2f {
    return sqrt(tube.defocus) * off_centre;
}

fn spot_widening(defocus: vec2f) -> f32 {
    return 1.0 + dot(defocus, defocus);
}

// The share of the spot that lies below a point, less a half. It shapes the ends of a line.
// This is erf(x / sqrt 2) / 2, to within 0.01, as the integral of (1 - t^2)^3.
fn spot_below(sigmas: f32) -> f32 {
    let t = 2.0 * saturate(sigmas * (1.0 / 5.8) + 0.5) - 1.0;
    let s = t * t;
    return t * (1.09375 + s * (-1.09375 + s * (0.65625 - s * 0.15625)));
}

// The distance in which the deflection amplifiers settle.
const SETTLING_SIGMAS = 8.0;

// A point near a sweep, and that sweep's shape. Lengths are in sigmas.
struct SweepPoint {
    along: f32,
    across: f32,
    defocus: vec2f,
    length: f32,
    swing: f32,
    linger: f32,
    // A line's `stop`, or a dot's `skirt`.
    extra: f32,
}

// The formula at the top of this file, with the beam's faults. It runs for each pixel of each sweep.
fn sweep_light(point: SweepPoint) -> f32 {
    let focus = 1.0 / spot_widening(point.defocus);
    let settled = saturate(point.along / clamp(point.length, 0.1, SETTLING_SIGMAS));
    let unsettled = (1.0 - settled) * (1.0 - settled);
    // A bump that rises to 1 a third of the way through the settling.
    let bump = 6.75 * settled * unsettled;
    let x = point.along * focus;
    let y = (point.across - point.swing * bump) * focus;

    let is_dot = point.length == 0.0;
    let swept = (spot_below(x) - spot_below(x - point.length * focus)) * (1.0 + point.linger * unsettled);
    // A wider spot has the same light in all, so it is dimmer: once for a line, and twice for a dot.
    let round = spot_profile(x * x + y * y);
    let dot_light = mix(round, skirt_profile(x * x + y * y), point.extra) * focus;
    return select(spot_profile(y * y) * swept + point.extra * round, dot_light, is_dot) * focus;
}

// Red and blue land to either side of green, by more away from the middle. This is red's way, in sigmas.
fn misconvergence(off_centre: vec2f) -> vec2f {
    return tube.tube_convergence * (0.8 * off_centre + vec2f(0.2, 0.1));
}

// So at a point of the spot, one has more light and the other less. This is the Gaussian's slope, which eases in a skirt.
fn gun_balance(from_spot_sigmas: vec2f, red_sigmas: vec2f) -> vec3f {
    let lean = clamp(dot(from_spot_sigmas, red_sigmas) / (1.0 + 0.1 * dot(from_spot_sigmas, from_spot_sigmas)), -1.0, 1.0);
    return vec3f(1.0 + lean, 1.0, 1.0 - lean);
}

// A camera's shutter closes before the tube has finished a refresh, so a dark band rolls down its picture.
fn shutter_share(pixel: vec2f) -> f32 {
    let band = abs(2.0 * fract(0.6 * pixel.y / tube_frame.screen_px.y - 0.13 * tube_frame.seconds) - 1.0);
    return 1.0 - tube.screen_shutter * saturate(2.0 - 8.0 * band);
}

// One movement of the spot. The rest of this file turns segments into these.
struct Sweep {
    start_px: vec2f,
    direction: vec2f,
    // 0 for a dot.
    length_px: f32,
    sigma_px: f32,
    // All of its light.
    light: f32,
    // While the beam settles it swings this far to the side, and is brighter by the share `linger`.
    swing_sigmas: f32,
    linger: f32,
    // The brightness of the point where a line starts, beside the line's own, and the share of a dot that is skirt.
    stop: f32,
    skirt: f32,
    // The share of its light that it loses from start to end.
    loss: f32,
    // How much of its light flashes now, and how much goes into the afterglow.
    flash: f32,
    stored: f32,
}

// A sweep between two points of the field, with no light yet.
fn sweep_between(start: vec2f, end: vec2f, intensity: f32) -> Sweep {
    var sweep: Sweep;
    sweep.start_px = tube_deflect(start);
    let step_px = tube_deflect(end) - sweep.start_px;
    sweep.direction = tube_direction(step_px);
    sweep.length_px = max(length(step_px), 1e-6);
    sweep.sigma_px = spot_sigma_px(intensity);
    sweep.flash = 1.0;
    sweep.stored = phosphor_deposit();
    return sweep;
}

// Light is counted over square pixels.
fn line_light(intensity: f32, length_px: f32) -> f32 {
    return tube_line_light(intensity) * tube_frame.px_per_u * length_px;
}

// A line. The amplifiers are still carrying the beam the way that it came: along the line before, or a jump.
fn line_sweep(line: TubeSegment, before: TubeSegment) -> Sweep {
    var sweep = sweep_between(line.start, line.end, line.intensity);
    sweep.light = line_light(line.intensity, sweep.length_px);

    let is_first = before.intensity <= 0.0;
    let carries_on = all(before.end == line.start) && !is_first;
    let came = tube_direction(select(line.start - before.end, before.end - before.start, carries_on));
    let sideways = select(dot(came, vec2f(-sweep.direction.y, sweep.direction.x)), 0.0, is_first);
    let room = min(sweep.length_px / sweep.sigma_px / SETTLING_SIGMAS, 1.0);
    sweep.swing_sigmas = tube.overshoot * tube_frame.px_per_u / sweep.sigma_px * sideways * room;
    sweep.linger = select(tube.lag, turn_linger(dot(came, sweep.direction)), carries_on);

    // The beam stands at a corner while the next line is loaded, and has drifted a little when it sets off. A short
    // line is most likely part of a curve, which has no corners.
    let length_u = sweep.length_px / tube_frame.px_per_u;
    let corner = select(1.0, saturate(4.0 - 4.0 * dot(came, sweep.direction)), carries_on) * saturate(length_u / 5.0 - 1.0);
    sweep.stop = tube.tube_corners * corner;
    // It goes by the line's length, so a shape keeps its gaps as it moves and turns.
    let gap_u = tube.tube_gaps * f32(carries_on) * corner * saturate(tube_waves(vec2f(0.11 * length_u)).x);
    let kept = 1.0 - gap_u / length_u;
    sweep.start_px += sweep.direction * sweep.length_px * (1.0 - kept);
    sweep.length_px *= kept;
    sweep.light *= kept;
    return sweep;
}

// A line or a dot that has a time of its own. It is one step of a beam that never stops, so it has no corners.
fn timed_sweep(segment: TubeSegment) -> Sweep {
    var sweep = sweep_between(segment.start, segment.end, segment.intensity);
    sweep.length_px *= f32(any(segment.start != segment.end));
    sweep.light = line_light(segment.intensity, segment.time * tube_frame.px_per_field_unit);
    return sweep;
}

// The beam slows for a corner: not at all straight on, and by the whole of `lag` when it turns right back.
fn turn_linger(cosine: f32) -> f32 {
    return tube.lag * (0.5 - 0.5 * cosine);
}

// A dot gets the light of `dwell` u of line, less what goes into its ring.
fn dot_light(intensity: f32) -> f32 {
    return line_light(intensity, tube.dwell * tube_frame.px_per_u) * (1.0 - tube_ring_share(intensity));
}

fn dot_sweep(point: TubeSegment) -> Sweep {
    var sweep = sweep_between(point.start, point.end, point.intensity);
    sweep.length_px = 0.0;
    sweep.light = dot_light(point.intensity);
    sweep.skirt = tube.tube_skirt * smoothstep(0.5, 0.9, point.intensity);
    // A moving dot leaves its afterglow as a streak instead.
    sweep.stored *= f32(all(point.velocity == vec2f(0.0)));
    return sweep;
}

// The afterglow of a moving dot, swept back along the way that it has come in this frame.
fn streak_sweep(point: TubeSegment) -> Sweep {
    var sweep = sweep_between(point.start, point.start - point.velocity * tube_frame.elapsed, point.intensity);
    sweep.length_px = max(sweep.length_px, 0.01);
    // A dot's current is more than the phosphor can store, so what stays is faint, and lies round where the spot went.
    sweep.light = dot_light(point.intensity) * (1.0 - tube.phosphor_limit);
    sweep.sigma_px *= 1.0 + 1.5 * tube.phosphor_limit;
    // The far end was laid a frame ago and has faded since, so each frame's piece joins the last.
    sweep.loss = phosphor_deposit();
    sweep.flash = 0.0;
    // It was laid before this frame, so it must already have faded by what `phosphor_light` winds back.
    sweep.stored = max(1.0 - sweep.loss, 0.5) * sweep.loss / (1.0 - 0.5 * sweep.loss);
    return sweep;
}

// How much of the end of a blanked jump is slow enough to show.
const RETRACE_U = 36.0;

// The light that leaks on the jump to a segment. The beam slows as it nears its target, so it is brightest there.
fn retrace_sweep(segment: TubeSegment, before: TubeSegment) -> Sweep {
    var sweep = sweep_between(segment.start, before.end, segment.intensity);
    let is_jump = sweep.length_px > 0.5 * tube_frame.px_per_u && before.intensity > 0.0;
    // Amplifiers that slew at a steady rate show all of it, more faintly.
    sweep.length_px = mix(min(sweep.length_px, RETRACE_U * tube_frame.px_per_u), sweep.length_px, tube.tube_flyback);
    // The beam has one frame for any picture, so in a crowded one the jumps are quicker and fainter.
    let slowness = saturate((1.0 / tube_frame.crowding - 1.0) / 4.0);
    sweep.light = f32(is_jump) * tube.retrace * slowness * line_light(segment.intensity, sweep.length_px);
    sweep.light *= 1.0 - 0.85 * tube.tube_flyback;
    sweep.loss = 1.0 - tube.tube_flyback;
    return sweep;
}
