// Draws the sweeps of ../beam.wgsl on the phosphor, each inside an outline that is just large enough for it.

const SQRT_TAU = 2.5066283;

// A texel for each gun. With one gun, only the first is written.
struct GunTexels {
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
    return Fade(tube_clip(tube_cover(vertex)), tube_stores_kept(0.0).x * tube_put_off_fading());
}

// The blend unit multiplies the phosphor by this.
@fragment
fn fade(in: Fade) -> GunTexels {
    let factor = vec2f(0.0, in.kept);
    return GunTexels(factor, factor, factor);
}

// The same, over one sweep. See wiping.wgsl.
@fragment
fn wipe() -> GunTexels {
    let factor = vec2f(0.0, 1.0);
    return GunTexels(factor, factor, factor);
}

// A corner of an outline. Each location costs time for every segment, so they are packed full.
struct Corner {
    // Invariant, so that `wipe` covers the very pixels that `deposit` did.
    @builtin(position) @invariant position: vec4f,
    @location(0) place_and_peak_texel: vec4f,
    @location(1) @interpolate(flat, either) length_swing_linger_extra: vec4f,
    // The second is where red lands, along and across the sweep.
    @location(2) defocus_and_red_sigmas: vec4f,
    // Parameters come this way because reading them for each pixel would cost a tenth of a crowded frame.
    @location(3) @interpolate(flat, either) gun_shares_and_mask: vec4f,
    @location(4) @interpolate(flat, either) cells_per_px_and_grain: vec2f,
}

fn off_centre(pixel: vec2f) -> vec2f {
    return (2.0 * pixel - tube_frame.screen_px) / length(tube_frame.field_size_px);
}

fn defocus_at(pixel: vec2f) -> vec2f {
    return spot_defocus(off_centre(pixel));
}

// Along and across the sweep, in sigmas.
fn corner_place(corner: u32, sweep: Sweep, length: f32, reach: f32) -> vec2f {
    let side = vec2f(f32(corner & 1u), f32(corner >> 1u));
    if length < 4.0 {
        // A sweep hardly longer than the spot is an ellipse of light, and one triangle round that is cheaper than two.
        // It touches the ellipse at only three points, so it can sit closer. Corners 2 and 3 meet at its tip.
        let radii = select(0.9, 1.0, length == 0.0) * reach * vec2f(sqrt(1.0 + length * length / 12.0), 1.0);
        let triangle = vec2f(1.732 * (1.0 - side.y) * (2.0 * side.x - 1.0), 3.0 * side.y - 1.0);
        return vec2f(0.5 * length, 0.0) + radii * triangle;
    }
    // Only part of the spot gets past an end, so the light dies away sooner there, unless the beam has stood still.
    let past_end = 0.75 * reach;
    let least = vec2f(-select(past_end, reach, sweep.stop > 0.0), min(sweep.swing_sigmas, 0.0) - reach);
    return mix(least, vec2f(length + past_end, max(sweep.swing_sigmas, 0.0) + reach), side);
}

// A wider line has more light, so that it is no dimmer. Under 0.6 pixels it is only dimmer.
fn widened(own: Sweep, width: f32) -> Sweep {
    var sweep = own;
    if TUBE_HAS_STROKES {
        sweep.sigma_px = max(own.sigma_px * width, min(own.sigma_px, 0.6));
        sweep.swing_sigmas *= own.sigma_px / sweep.sigma_px;
        sweep.light *= width;
    }
    return sweep;
}

fn outline(corner: u32, own: Sweep, segment: TubeSegment) -> Corner {
    let sweep = widened(own, segment.width);
    let length = sweep.length_px / sweep.sigma_px;
    let spread_px = SQRT_TAU * sweep.sigma_px;
    let peak = sweep.light / (spread_px * select(sweep.length_px, spread_px, length == 0.0));
    let brightest = peak * select(min(length / SQRT_TAU, 1.0), 1.0, length == 0.0) * (1.0 + sweep.linger + sweep.stop);
    let end_px = sweep.start_px + sweep.direction * sweep.length_px;
    let widest = max(spot_widening(defocus_at(sweep.start_px)), spot_widening(defocus_at(end_px)));
    let widest_on_field = spot_widening(spot_defocus(normalize(tube_frame.field_size_px)));
    let reach = select(spot_reach(brightest), SKIRT_SIGMAS, sweep.skirt > 0.0);
    let place = corner_place(corner, sweep, length, min(widest, widest_on_field) * reach);
    let sideways = vec2f(-sweep.direction.y, sweep.direction.x);
    let pixel = sweep.start_px + sweep.sigma_px * (place.x * sweep.direction + place.y * sideways);

    let guns = select(vec3f(1.0, 0.0, 0.0), tube_guns(segment.colour), TUBE_HAS_COLOUR);
    let all_guns = max(guns.r + guns.g + guns.b, 1e-6);
    let largest = TUBE_LARGEST_DEPOSIT / (1.0 + sweep.linger + sweep.stop);
    let parts = vec2f(sweep.flash, sweep.stored * tube_store_gain());
    let shown = shutter_share(0.5 * (sweep.start_px + end_px));
    let texel = min(parts * min(shown * all_guns * peak / TUBE_TEXEL_SCALE, largest), vec2f(largest));
    let left = 1.0 - sweep.loss * (0.5 + (place.x - 0.5 * length) / max(length, 3.0));
    let red = misconvergence(off_centre(pixel));
    return Corner(
        tube_clip(select(vec2f(-1.0), pixel / tube_frame.screen_px, peak > 0.0)),
        vec4f(place, texel * left),
        vec4f(length, sweep.swing_sigmas, sweep.linger, sweep.stop + sweep.skirt),
        vec4f(defocus_at(pixel), dot(red, sweep.direction), dot(red, sideways)),
        vec4f(guns / all_guns, tube.phosphor_mask),
        vec2f(phosphor_cells_per_px(), tube.phosphor_grain),
    );
}

// One pipeline draws strokes and their trails, so that the driver has half as much to compile when a shader is saved.
// A trail is what leads up to a segment: the streak behind a moving dot, or else the retrace.
fn stroke_corner(vertex: u32, batch: TubeBatch, segment: TubeSegment) -> Corner {
    let before = tube_segment(batch, tube_index(vertex) - 1);
    let dot = dot_sweep(segment);
    let streak = streak_sweep(segment);
    let retrace = retrace_sweep(segment, before);
    var sweep = line_sweep(segment, before);
    if all(segment.start == segment.end) {
        sweep = dot;
    }
    // A smudge is made from the lines as the game gave them.
    if !TUBE_HAS_STROKES {
        sweep = smudge(sweep, u32(tube_index(vertex)), batch);
    }
    if segment.time >= 0.0 {
        sweep = timed_sweep(segment);
    }
    if tube_is_trail(vertex) {
        sweep = retrace;
        if any(segment.velocity != vec2f(0.0)) {
            sweep = streak;
        }
        sweep.light *= f32(segment.time < 0.0);
    }
    return outline(vertex % 4u, sweep, segment);
}

fn deposited(in: Corner) -> GunTexels {
    let place = in.place_and_peak_texel.xy;
    let shape = in.length_swing_linger_extra;
    let point = SweepPoint(place.x, place.y, in.defocus_and_red_sigmas.xy, shape.x, shape.y, shape.z, shape.w);
    let cell = floor(in.position.xy * in.cells_per_px_and_grain.x);
    let texel = in.place_and_peak_texel.zw * (sweep_light(point) * phosphor_grain(cell, in.cells_per_px_and_grain.y));
    var guns = vec3f(1.0);
    if TUBE_HAS_COLOUR {
        let from_spot = vec2f(place.x - clamp(place.x, 0.0, shape.x), place.y);
        let balance = gun_balance(from_spot, in.defocus_and_red_sigmas.zw);
        guns = in.gun_shares_and_mask.rgb * balance * phosphor_mask(cell, in.gun_shares_and_mask.a);
    }
    let most = vec2f(TUBE_LARGEST_DEPOSIT);
    return GunTexels(min(texel * guns.r, most), min(texel * guns.g, most), min(texel * guns.b, most));
}

@vertex
fn stroke_vertex(@builtin(vertex_index) vertex: u32, batch: TubeBatch) -> Corner {
    return stroke_corner(vertex, batch, tube_segment(batch, tube_index(vertex)));
}

@fragment
fn deposit(in: Corner) -> GunTexels {
    return deposited(in);
}
