// Makes the glow of ../glass.wgsl. The light is gathered into a small texture, halved down to a few texels, then summed
// back up with a weight for each size. The two slow stores are kept at the size of the first of those levels.

// For `gather`.
@group(1) @binding(0) var red_gun: texture_2d<f32>;
@group(1) @binding(1) var green_gun: texture_2d<f32>;
@group(1) @binding(2) var blue_gun: texture_2d<f32>;
// For `shrink`.
@group(1) @binding(0) var finer_level: texture_2d<f32>;
// For `spread` and `spread_finest`.
@group(1) @binding(0) var own_level: texture_2d<f32>;
@group(1) @binding(1) var wider_sum: texture_2d<f32>;
@group(1) @binding(2) var middle_store: texture_2d<f32>;
@group(1) @binding(3) var slow_store: texture_2d<f32>;

// Left, top, right and bottom, in uv.
fn box_around(texel: vec2f, radius: f32, size: vec2f) -> vec4f {
    return vec4f(texel - radius, texel + radius) / size.xyxy;
}

fn mean_of_corners(image: texture_2d<f32>, how: sampler, box: vec4f) -> vec3f {
    return 0.25 * (textureSampleLevel(image, how, box.xy, 0.0) + textureSampleLevel(image, how, box.zy, 0.0)
        + textureSampleLevel(image, how, box.xw, 0.0) + textureSampleLevel(image, how, box.zw, 0.0)).rgb;
}

struct Gather {
    @builtin(position) position: vec4f,
    @location(0) box: vec4f,
    @location(1) @interpolate(flat, either) red_weights: vec2f,
    @location(2) @interpolate(flat, either) green_weights: vec2f,
    @location(3) @interpolate(flat, either) blue_weights: vec2f,
    // The share of each store that this frame replaces.
    @location(4) @interpolate(flat, either) renewed: vec3f,
    @location(5) @interpolate(flat, either) store_unit: f32,
}

// Each is mixed into its target by its alpha.
struct Gathered {
    @location(0) light: vec4f,
    @location(1) middle_store: vec4f,
    @location(2) slow_store: vec4f,
}

@vertex
fn gather_vertex(@builtin(vertex_index) vertex: u32) -> Gather {
    let size = vec2f(textureDimensions(red_gun));
    let uv = tube_cover(vertex);
    return Gather(
        tube_clip(uv),
        // The nudge keeps each read off the border between two pixels.
        box_around(uv * size + 0.25, tube_frame.glow_texel_px / 4.0, size),
        tube_texel_weights(tube.tail_tint.r),
        tube_texel_weights(tube.tail_tint.g),
        tube_texel_weights(tube.tail_tint.b),
        1.0 - tube_stores_kept(tube_frame.ungathered_before),
        TUBE_TEXEL_SCALE / tube_store_gain(),
    );
}

// Four pixels stand for the whole cell: the spot is too wide to slip between them.
@fragment
fn gather(in: Gather) -> Gathered {
    const BRIGHTEST = vec3f(3e4);
    let red = mean_of_corners(red_gun, tube_nearest, in.box).xy;
    var light = vec3f(dot(red, in.red_weights));
    var store = vec3f(red.y);
    if TUBE_HAS_COLOUR {
        let green = mean_of_corners(green_gun, tube_nearest, in.box).xy;
        let blue = mean_of_corners(blue_gun, tube_nearest, in.box).xy;
        light = vec3f(light.r, dot(green, in.green_weights), dot(blue, in.blue_weights));
        store = vec3f(red.y, green.y, blue.y);
    }
    store = min(store * in.store_unit, BRIGHTEST);
    light = clamp(light, vec3f(0.0), BRIGHTEST);
    return Gathered(vec4f(light, 1.0), vec4f(store, in.renewed.y), vec4f(store, in.renewed.z));
}

struct Shrink {
    @builtin(position) position: vec4f,
    @location(0) box: vec4f,
}

@vertex
fn shrink_vertex(@builtin(vertex_index) vertex: u32) -> Shrink {
    let size = vec2f(textureDimensions(finer_level));
    let uv = tube_cover(vertex);
    // Reads 0.75 from the centre weigh four texels as 1, 3, 3, 1.
    return Shrink(tube_clip(uv), box_around(uv * 2.0 * ceil(size / 2.0), 0.75, size));
}

@fragment
fn shrink(in: Shrink) -> @location(0) vec4f {
    return vec4f(mean_of_corners(finer_level, tube_smooth, in.box), 0.0);
}

// The share of the light that scatters to this level or a wider one. It goes by the level's size in u, not in pixels,
// so the glow is the same on any screen.
fn scattered_from(level: u32) -> f32 {
    let size_u = select(tube_frame.glow_texel_px / tube_frame.px_per_u * exp2(f32(level)), 0.0, level == 0u);
    return select(scattered_past(size_u) * tube_frame.shows_bloom, 0.0, level >= TUBE_GLOW_LEVELS);
}

struct Spread {
    @builtin(position) position: vec4f,
    @location(0) own_box: vec4f,
    @location(1) wider_box: vec4f,
    @location(2) @interpolate(flat, either) own_weight: f32,
    @location(3) @interpolate(flat, either) wider_weight: f32,
    // The rest is for the finest level.
    @location(4) @interpolate(flat, either) store_shares: vec3f,
    @location(5) from_centre_u: vec2f,
    @location(6) @interpolate(flat, either) half_size_u: vec2f,
}

// The instance is the level. The widest has no sum before it.
@vertex
fn spread_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) level: u32) -> Spread {
    let size = vec2f(textureDimensions(own_level));
    let uv = tube_cover(vertex);
    let texel_px = tube_frame.glow_texel_px;
    // With an even step, `gather` has already read half a pixel past the middle of each cell.
    let offset_px = select(0.0, TUBE_GLOW_OFFSET_PX * (texel_px / 2.0 % 2.0), level == 0u);
    let texel = uv * size + offset_px / texel_px;
    return Spread(
        tube_clip(uv),
        box_around(texel, 0.5, size),
        box_around(texel / 2.0, 0.5, ceil(size / 2.0)),
        scattered_from(level) - scattered_from(level + 1u),
        f32(level + 1u < TUBE_GLOW_LEVELS),
        phosphor_shares() * tube_frame.shows_afterglow * tube_frame.shows_phosphor,
        (uv * size * texel_px + TUBE_GLOW_OFFSET_PX - 0.5 * tube_frame.screen_px) / tube_frame.px_per_u,
        0.5 * tube_frame.field_size_px / tube_frame.px_per_u,
    );
}

@fragment
fn spread(in: Spread) -> @location(0) vec4f {
    let own = mean_of_corners(own_level, tube_smooth, in.own_box);
    let wider = mean_of_corners(wider_sum, tube_smooth, in.wider_box);
    return vec4f(in.own_weight * own + in.wider_weight * wider, 0.0);
}

// The corners of a box that is turned so that less lands on the diagonals: a bright dot's glow comes out round.
fn mean_of_pinwheel(uv: vec2f, half_texel: vec2f) -> vec3f {
    let a = vec2f(1.3, 0.55) * half_texel;
    let b = vec2f(-0.55, 1.3) * half_texel;
    return 0.25 * (textureSampleLevel(own_level, tube_smooth, uv + a, 0.0)
        + textureSampleLevel(own_level, tube_smooth, uv - a, 0.0)
        + textureSampleLevel(own_level, tube_smooth, uv + b, 0.0)
        + textureSampleLevel(own_level, tube_smooth, uv - b, 0.0)).rgb;
}

// The finest level, which adds the slow stores and the face. The wider sum is smooth already, so one read will do.
@fragment
fn spread_finest(in: Spread) -> @location(0) vec4f {
    let uv = 0.5 * (in.own_box.xy + in.own_box.zw);
    var tail = in.store_shares.y * textureSampleLevel(middle_store, tube_nearest, uv, 0.0).rgb
        + in.store_shares.z * textureSampleLevel(slow_store, tube_nearest, uv, 0.0).rgb;
    if TUBE_HAS_COLOUR {
        tail *= tube.tail_tint;
    }
    let own = in.own_weight * mean_of_pinwheel(uv, in.own_box.zw - uv);
    let wider = textureSampleLevel(wider_sum, tube_smooth, 0.5 * (in.wider_box.xy + in.wider_box.zw), 0.0).rgb;
    return vec4f(own + wider + tail + unlit_face(in.from_centre_u, in.half_size_u), 0.0);
}

struct Ring {
    @builtin(position) position: vec4f,
    @location(0) from_dot_radii: vec2f,
    @location(1) @interpolate(flat, either) light: vec3f,
}

@vertex
fn ring_vertex(@builtin(vertex_index) vertex: u32, batch: TubeBatch) -> Ring {
    let segment = tube_segment(batch, tube_index(vertex));
    let light = select(0.0, ring_light(segment.intensity) * tube_frame.shows_halation, all(segment.start == segment.end) && segment.time < 0.0);
    let from_dot_radii = select(0.0, RING_REACH, light > 0.0) * (tube_cover(vertex % 4u) - 1.0);
    let pixel = tube_deflect(segment.start) + from_dot_radii * tube.halation_radius * tube_frame.px_per_u;
    let glow_size_px = ceil(tube_frame.screen_px / tube_frame.glow_texel_px) * tube_frame.glow_texel_px;
    let guns = select(vec3f(1.0), tube_guns(segment.colour), TUBE_HAS_COLOUR);
    let ink = tube_apply_inks(tube_stroke_of(segment), 0.0);
    return Ring(tube_clip((pixel - TUBE_GLOW_OFFSET_PX) / glow_size_px), from_dot_radii, light * guns * ink);
}

@fragment
fn ring(in: Ring) -> @location(0) vec4f {
    return vec4f(min(in.light * (ring_profile(length(in.from_dot_radii)) + lens_star(in.from_dot_radii)), vec3f(TUBE_LARGEST_DEPOSIT)), 0.0);
}
