// The glow: light that scatters in the glass. It is gathered into a small texture, halved down to a
// few texels, then summed back up with a weight for each size. There is no threshold, and no light is lost.
// A monochrome tube uses only the red channel.

const LEVELS = 7u;

// `gather` reads the phosphor and its hue; `shrink`, the level before; `spread`, its own level and the sum so far.
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var second: texture_2d<f32>;

struct Gather {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) tail: vec4f,
    @location(1) @interpolate(flat, either) flash_and_step: vec2f,
}

@vertex
fn gather_vertex(@builtin(vertex_index) vertex: u32) -> Gather {
    return Gather(tube_clip(tube_cover(vertex)), phosphor_tail() / 4.0, vec2f(phosphor_flash() / 4.0, tube_frame.cell / 2.0));
}

// Four pixels stand for the whole cell: the spot is too wide to slip between them.
@fragment
fn gather(in: Gather) -> @location(0) vec4f {
    let step = i32(in.flash_and_step.y);
    let a = vec2i(in.position.xy) * 2 * step + step / 2;
    let b = a + step;
    let texel = textureLoad(source, a, 0) + textureLoad(source, vec2i(b.x, a.y), 0)
        + textureLoad(source, vec2i(a.x, b.y), 0) + textureLoad(source, b, 0);
    let flash = in.flash_and_step.x;
    var light = vec3f(flash * texel.x + dot(texel, in.tail));
    if TUBE_HAS_COLOUR {
        let hue = textureLoad(second, a, 0) + textureLoad(second, vec2i(b.x, a.y), 0)
            + textureLoad(second, vec2i(a.x, b.y), 0) + textureLoad(second, b, 0);
        light = phosphor_in_colour(texel, hue, flash * tube.tint, dot(texel, in.tail) * tube.tail_tint);
    }
    return vec4f(clamp(light, vec3f(0.0), vec3f(6e4)), 0.0);
}

// The mean of four filtered reads at the corners of a box: left, top, right, bottom.
fn blur(image: texture_2d<f32>, box: vec4f) -> vec3f {
    return 0.25 * (textureSampleLevel(image, tube_sampler, box.xy, 0.0) + textureSampleLevel(image, tube_sampler, box.zy, 0.0)
        + textureSampleLevel(image, tube_sampler, box.xw, 0.0) + textureSampleLevel(image, tube_sampler, box.zw, 0.0)).rgb;
}

fn box_around(texel: vec2f, radius: f32, size: vec2f) -> vec4f {
    return vec4f(texel - radius, texel + radius) / size.xyxy;
}

struct Shrink {
    @builtin(position) position: vec4f,
    @location(0) box: vec4f,
}

@vertex
fn shrink_vertex(@builtin(vertex_index) vertex: u32) -> Shrink {
    let size = vec2f(textureDimensions(source));
    let uv = tube_cover(vertex);
    // Reads 0.75 from the centre weigh four texels as 1, 3, 3, 1.
    return Shrink(tube_clip(uv), box_around(uv * 2.0 * ceil(size / 2.0), 0.75, size));
}

@fragment
fn shrink(in: Shrink) -> @location(0) vec4f {
    return vec4f(blur(source, in.box), 0.0);
}

// The share of the light that scatters to this level or beyond. It depends on the level's size in u,
// not in pixels, so the glow is the same on any screen. Past `bloom_radius` it halves with each level.
fn scattered_from(level: u32) -> f32 {
    let size = select(tube_frame.cell / tube_frame.u * exp2(f32(level)), 0.0, level == 0u);
    let veil = size / 150.0;
    let share = tube.bloom / (1.0 + size / tube.bloom_radius) + tube.veil / (1.0 + veil * veil);
    return select(share * tube_frame.shown.z, 0.0, level >= LEVELS);
}

struct Spread {
    @builtin(position) position: vec4f,
    @location(0) own_box: vec4f,
    @location(1) wider_box: vec4f,
    // This level's weight and the sum's; then the place on the face in u, from its centre.
    @location(2) weights_and_place: vec4f,
}

// The instance is the level. The widest has no sum before it.
@vertex
fn spread_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) level: u32) -> Spread {
    let size = vec2f(textureDimensions(source));
    let uv = tube_cover(vertex);
    let wider_box = box_around(uv * size / 2.0, 0.5, ceil(size / 2.0));
    let weights = vec2f(scattered_from(level) - scattered_from(level + 1u), f32(level + 1u < LEVELS));
    let place = (uv * size * tube_frame.cell - tube_frame.origin - 0.5 * tube_frame.size) / tube_frame.u;
    return Spread(tube_clip(uv), box_around(uv * size, 0.5, size), wider_box, vec4f(weights, place));
}

@fragment
fn spread(in: Spread) -> @location(0) vec4f {
    let weights = in.weights_and_place.xy;
    return vec4f(weights.x * blur(source, in.own_box) + weights.y * blur(second, in.wider_box), 0.0);
}

// Room light on the face: a rounded rectangle that darkens a little towards its corners.
fn unlit_face(place: vec2f) -> f32 {
    const CORNER = 14.0;
    let half = 0.5 * tube_frame.size / tube_frame.u;
    let outside = length(max(abs(place) - half + CORNER, vec2f(0.0))) - CORNER;
    return tube.face * saturate(0.5 - 0.3 * outside) * (1.0 - 0.35 * dot(place, place) / dot(half, half));
}

// The finest level, which adds the face. The wider sum is smooth already, so one read of it will do.
@fragment
fn spread_finest(in: Spread) -> @location(0) vec4f {
    let wider = textureSampleLevel(second, tube_sampler, 0.5 * (in.wider_box.xy + in.wider_box.zw), 0.0).rgb;
    return vec4f(in.weights_and_place.x * blur(source, in.own_box) + wider + unlit_face(in.weights_and_place.zw), 0.0);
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
fn ring_vertex(@builtin(vertex_index) vertex: u32, segment: TubeSegment) -> Ring {
    let share = select(0.0, tube_ring_share(segment.intensity), all(segment.ends.xy == segment.ends.zw));
    let energy = share * tube_line_light(segment.intensity) * tube.dwell * tube_frame.shown.w;
    var light = vec3f(energy / (RING_TOTAL * tube.halation_radius * tube.halation_radius));
    if TUBE_HAS_COLOUR {
        light *= tube_guns(segment.colour.rgb) * tube.tint;
    }
    let place = select(0.0, RING_REACH, energy > 0.0) * (tube_cover(vertex) - 1.0);
    let pixel = tube_deflect(segment.ends.xy) + place * tube.halation_radius * tube_frame.u;
    let glow_size = ceil(tube_frame.screen / tube_frame.cell) * tube_frame.cell;
    return Ring(tube_clip(pixel / glow_size), place, light);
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
