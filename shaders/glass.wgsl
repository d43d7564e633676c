// The glow: light that scatters in the glass. It is gathered into a small texture, halved down to a
// few texels, then summed back up with a weight for each size. There is no threshold, and no light is lost.
// A monochrome tube uses only the red channel.

const LEVELS = 7u;

// `gather` reads the three guns. `shrink` reads the level before. `spread` reads its own level, the sum
// of the wider ones and, for the finest, the two slow stores.
@group(1) @binding(0) var first: texture_2d<f32>;
@group(1) @binding(1) var second: texture_2d<f32>;
@group(1) @binding(2) var third: texture_2d<f32>;
@group(1) @binding(3) var fourth: texture_2d<f32>;

struct Gather {
    @builtin(position) position: vec4f,
    @location(0) box: vec4f,
    // The weights of a texel for each gun, and the share of each slow store that this frame replaces.
    @location(1) @interpolate(flat, either) red_green: vec4f,
    @location(2) @interpolate(flat, either) blue_renewed: vec4f,
    @location(3) @interpolate(flat, either) store_unit: f32,
}

// Each is mixed into its target by its alpha.
struct Gathered {
    @location(0) light: vec4f,
    @location(1) middle_store: vec4f,
    @location(2) slow_store: vec4f,
}

fn box_around(texel: vec2f, radius: f32, size: vec2f) -> vec4f {
    return vec4f(texel - radius, texel + radius) / size.xyxy;
}

@vertex
fn gather_vertex(@builtin(vertex_index) vertex: u32) -> Gather {
    let size = vec2f(textureDimensions(first));
    let uv = tube_cover(vertex);
    let tail = tube.tail_tint;
    return Gather(
        tube_clip(uv),
        // The nudge keeps each read off the border between two pixels.
        box_around(uv * size + 0.25, tube_frame.cell / 4.0, size),
        vec4f(phosphor_weights(tail.r), phosphor_weights(tail.g)),
        vec4f(phosphor_weights(tail.b), 1.0 - phosphor_kept().yz),
        PHOSPHOR_SCALE / phosphor_gain(),
    );
}

// The mean of four reads at the corners of a box: left, top, right, bottom.
fn corners(image: texture_2d<f32>, how: sampler, box: vec4f) -> vec3f {
    return 0.25 * (textureSampleLevel(image, how, box.xy, 0.0) + textureSampleLevel(image, how, box.zy, 0.0)
        + textureSampleLevel(image, how, box.xw, 0.0) + textureSampleLevel(image, how, box.zw, 0.0)).rgb;
}

// Four pixels stand for the whole cell: the spot is too wide to slip between them.
@fragment
fn gather(in: Gather) -> Gathered {
    let red = corners(first, tube_nearest, in.box).xy;
    var light = vec3f(dot(red, in.red_green.xy));
    var store = vec3f(red.y);
    if TUBE_HAS_COLOUR {
        let green = corners(second, tube_nearest, in.box).xy;
        let blue = corners(third, tube_nearest, in.box).xy;
        light = vec3f(light.r, dot(green, in.red_green.zw), dot(blue, in.blue_renewed.xy));
        store = vec3f(red.y, green.y, blue.y);
    }
    store = min(store * in.store_unit, vec3f(3e4));
    return Gathered(vec4f(clamp(light, vec3f(0.0), vec3f(3e4)), 1.0), vec4f(store, in.blue_renewed.z),
        vec4f(store, in.blue_renewed.w));
}

struct Shrink {
    @builtin(position) position: vec4f,
    @location(0) box: vec4f,
}

@vertex
fn shrink_vertex(@builtin(vertex_index) vertex: u32) -> Shrink {
    let size = vec2f(textureDimensions(first));
    let uv = tube_cover(vertex);
    // Reads 0.75 from the centre weigh four texels as 1, 3, 3, 1.
    return Shrink(tube_clip(uv), box_around(uv * 2.0 * ceil(size / 2.0), 0.75, size));
}

@fragment
fn shrink(in: Shrink) -> @location(0) vec4f {
    return vec4f(corners(first, tube_smooth, in.box), 0.0);
}

// The share of the light that scatters to this level or beyond. It depends on the level's size in u,
// not in pixels, so the glow is the same on any screen. Past `bloom_radius` it halves with each level.
fn scattered_from(level: u32) -> f32 {
    let size = select(tube_frame.cell / tube_frame.u * exp2(f32(level)), 0.0, level == 0u);
    let spans = size / vec2f(tube.bloom_radius, 150.0);
    let share = tube.bloom * inverseSqrt(1.0 + spans.x * spans.x) + tube.veil / (1.0 + spans.y * spans.y);
    return select(share * tube_frame.shown.z, 0.0, level >= LEVELS);
}

struct Spread {
    @builtin(position) position: vec4f,
    @location(0) own_box: vec4f,
    @location(1) wider_box: vec4f,
    // From the centre of the face, in u.
    @location(2) place: vec2f,
    // This level's, the wider sum's, and each slow store's.
    @location(3) @interpolate(flat, either) weights: vec4f,
    // The face's half size in u, its light, and how fast that falls off.
    @location(4) @interpolate(flat, either) face: vec4f,
    @location(5) @interpolate(flat, either) tail_tint: vec3f,
}

// The instance is the level. The widest has no sum before it.
@vertex
fn spread_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) level: u32) -> Spread {
    let size = vec2f(textureDimensions(first));
    let uv = tube_cover(vertex);
    // With an even step, `gather` has already read half a pixel past the middle of each cell.
    let offset = select(0.0, TUBE_GLOW_OFFSET * (tube_frame.cell / 2.0 % 2.0), level == 0u);
    let texel = uv * size + offset / tube_frame.cell;
    let pixel = uv * size * tube_frame.cell + TUBE_GLOW_OFFSET - 0.5 * tube_frame.screen;
    let half = 0.5 * tube_frame.size / tube_frame.u;
    let tails = select(phosphor_shares().yz, vec2f(0.0), tube_frame.shown.z != tube_frame.shown.w);
    return Spread(
        tube_clip(uv),
        box_around(texel, 0.5, size),
        box_around(texel / 2.0, 0.5, ceil(size / 2.0)),
        pixel / tube_frame.u,
        vec4f(scattered_from(level) - scattered_from(level + 1u), f32(level + 1u < LEVELS), tails),
        vec4f(half, tube.face, 0.35 / dot(half, half)),
        tube.tail_tint,
    );
}

@fragment
fn spread(in: Spread) -> @location(0) vec4f {
    return vec4f(in.weights.x * corners(first, tube_smooth, in.own_box) + in.weights.y
        * corners(second, tube_smooth, in.wider_box), 0.0);
}

// Room light on the face: a rounded rectangle that darkens a little towards its corners.
fn unlit_face(place: vec2f, face: vec4f) -> f32 {
    const CORNER = 14.0;
    let outside = length(max(abs(place) - face.xy + CORNER, vec2f(0.0))) - CORNER;
    return face.z * saturate(0.5 - 0.3 * outside) * (1.0 - face.w * dot(place, place));
}

// Like `corners`, with the box turned so that less lands on the diagonals: a bright dot's glow comes out round.
fn pinwheel(uv: vec2f, half_texel: vec2f) -> vec3f {
    let a = vec2f(1.3, 0.55) * half_texel;
    let b = vec2f(-0.55, 1.3) * half_texel;
    return 0.25 * (textureSampleLevel(first, tube_smooth, uv + a, 0.0)
        + textureSampleLevel(first, tube_smooth, uv - a, 0.0)
        + textureSampleLevel(first, tube_smooth, uv + b, 0.0)
            + textureSampleLevel(first, tube_smooth, uv - b, 0.0)).rgb;
}

// The finest level, which adds the slow stores and the face. The wider sum is smooth already, so one read will do.
@fragment
fn spread_finest(in: Spread) -> @location(0) vec4f {
    let uv = 0.5 * (in.own_box.xy + in.own_box.zw);
    var tail = in.weights.z * textureSampleLevel(third, tube_nearest, uv, 0.0).rgb
        + in.weights.w * textureSampleLevel(fourth, tube_nearest, uv, 0.0).rgb;
    if TUBE_HAS_COLOUR {
        tail *= in.tail_tint;
    }
    let wider = textureSampleLevel(second, tube_smooth, 0.5 * (in.wider_box.xy + in.wider_box.zw), 0.0).rgb;
    return vec4f(in.weights.x * pinwheel(uv, in.own_box.zw - uv) + wider + tail + unlit_face(in.place, in.face), 0.0);
}

// Where a ring's quad ends, in ring radii, and the integral of `ring` over it.
const RING_REACH = 2.3;
const RING_TOTAL = 0.7;

struct Ring {
    @builtin(position) position: vec4f,
    @location(0) place: vec2f,
    @location(1) @interpolate(flat, either) light: vec3f,
}

@vertex
fn ring_vertex(@builtin(vertex_index) vertex: u32, batch: TubeBatch) -> Ring {
    let segment = tube_segment(batch, i32(vertex / 4u));
    let share = select(0.0, tube_ring_share(segment.intensity), all(segment.ends.xy == segment.ends.zw));
    let energy = share * tube_line_light(segment.intensity) * tube.dwell * tube_frame.shown.w;
    var light = vec3f(energy / (RING_TOTAL * tube.halation_radius * tube.halation_radius));
    if TUBE_HAS_COLOUR {
        light *= tube_guns(segment.colour);
    }
    let place = select(0.0, RING_REACH, energy > 0.0) * (tube_cover(vertex % 4u) - 1.0);
    let pixel = tube_deflect(segment.ends.xy) + place * tube.halation_radius * tube_frame.u;
    let glow_size = ceil(tube_frame.screen / tube_frame.cell) * tube_frame.cell;
    return Ring(tube_clip((pixel - TUBE_GLOW_OFFSET) / glow_size), place, light);
}

// Halation. Light that meets the front of glass of thickness d past the critical angle is all reflected,
// and lands at least R = 1.75 d away; nearer than that, only 4 % is. With x = r / R:
//
//   H = reflectance(x) / (4 d^2 / R^2 + x^2)^2
@fragment
fn ring(in: Ring) -> @location(0) vec4f {
    let x = length(in.place);
    let reflectance = mix(0.04, 1.0, smoothstep(0.92, 1.08, x));
    let path = 1.306 + x * x;
    let light = in.light * reflectance / (path * path) * (1.0 - smoothstep(1.3, RING_REACH, x));
    return vec4f(min(light, vec3f(PHOSPHOR_CEILING)), 0.0);
}
