// Takes each pixel through the steps of ../screen.wgsl, and gives effects their four functions.

// What the target expects, or 0 for plain bytes: see `Signal` in src/tube/signal.rs.
override SCREEN_SIGNAL: u32;
const SCREEN_SRGB = 1u;
const SCREEN_HDR = 2u;
const SCREEN_LIGHT = 3u;

@group(1) @binding(0) var screen_glow: texture_2d<f32>;
@group(1) @binding(1) var screen_red: texture_2d<f32>;
@group(1) @binding(2) var screen_green: texture_2d<f32>;
@group(1) @binding(3) var screen_blue: texture_2d<f32>;

struct ScreenPixel {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    // A pixel's size in the phosphor and glow textures, which may be larger than the screen.
    @location(1) @interpolate(flat, either) size_uv: vec2f,
    @location(2) @interpolate(flat, either) red_weights: vec2f,
    @location(3) @interpolate(flat, either) green_weights: vec2f,
    @location(4) @interpolate(flat, either) blue_weights: vec2f,
    @location(5) @interpolate(flat, either) tint: vec3f,
    @location(6) @interpolate(flat, either) exposure: f32,
}

var<private> screen_pixel: ScreenPixel;

@vertex
fn screen_vertex(@builtin(vertex_index) vertex: u32) -> ScreenPixel {
    let uv = tube_cover(vertex);
    let sharp = screen_sharp_share() * tube_frame.shows_phosphor;
    return ScreenPixel(
        tube_clip(uv),
        uv,
        1.0 / (vec2f(textureDimensions(screen_glow)) * tube_frame.glow_texel_px),
        sharp * tube_texel_weights(tube.tail_tint.r),
        sharp * tube_texel_weights(tube.tail_tint.g),
        sharp * tube_texel_weights(tube.tail_tint.b),
        screen_tint(),
        screen_exposure(),
    );
}

// The light at a point, given the three guns' texels there.
fn screen_light_of(pixel: vec2f, red: vec4f, green: vec4f, blue: vec4f) -> vec3f {
    let in = screen_pixel;
    let phosphor = vec3f(dot(red.xy, in.red_weights), dot(green.xy, in.green_weights), dot(blue.xy, in.blue_weights));
    let glow = textureSampleLevel(screen_glow, tube_smooth, (pixel - TUBE_GLOW_OFFSET_PX) * in.size_uv, 0.0).rgb;
    return select(phosphor.rrr + glow.rrr, phosphor + glow, TUBE_HAS_COLOUR) * in.tint;
}

// The light at any point of the screen; outside it, none.
fn light_at(uv: vec2f) -> vec3f {
    let pixel = uv * tube_frame.screen_px;
    let at = pixel * screen_pixel.size_uv;
    let light = screen_light_of(
        pixel,
        textureSampleLevel(screen_red, tube_smooth, at, 0.0),
        textureSampleLevel(screen_green, tube_smooth, at, 0.0),
        textureSampleLevel(screen_blue, tube_smooth, at, 0.0),
    );
    return select(vec3f(0.0), light, all(uv == saturate(uv)));
}

fn seconds() -> f32 {
    return tube_frame.seconds;
}

// In pixels.
fn resolution() -> vec2f {
    return tube_frame.screen_px;
}

// The uv of the latest explosion, and its age in seconds: very old if there has been none.
fn last_blast() -> vec3f {
    return vec3f(tube_frame.blast_uv, tube_frame.blast_age);
}

fn screen_decode_srgb(x: vec3f) -> vec3f {
    return select(pow((max(x, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4)), x / 12.92, x <= vec3f(0.04045));
}

@fragment
fn screen(in: ScreenPixel) -> @location(0) vec4f {
    screen_pixel = in;
    // These take no sampler, since GL allows a texture only one and `light_at` needs the smooth one.
    let at = vec2i(in.position.xy);
    let own = screen_light_of(
        in.position.xy,
        textureLoad(screen_red, at, 0),
        textureLoad(screen_green, at, 0),
        textureLoad(screen_blue, at, 0),
    );
    let light = max(effect(own, in.uv), vec3f(0.0));
    if SCREEN_SIGNAL == SCREEN_LIGHT {
        return vec4f(min(light, vec3f(6e4)), 1.0);
    }
    let signal = screen_tone_map(light * in.exposure);
    if SCREEN_SIGNAL == SCREEN_HDR {
        return vec4f(screen_decode_srgb(saturate(signal)) * tube_frame.headroom * tube_frame.white, 1.0);
    }
    let dithered = signal + screen_dither(in.position.xy);
    if SCREEN_SIGNAL == SCREEN_SRGB {
        // An sRGB target encodes by itself, so it is handed what encodes to the same bytes.
        return vec4f(screen_decode_srgb(dithered), 1.0);
    }
    return vec4f(dithered, 1.0);
}
