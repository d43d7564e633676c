// The last pass, and the only one that shades every pixel: phosphor plus glow, then effect.wgsl,
// then tone mapping and dither.

// 0: a plain 8-bit target; 1: an sRGB one; 2: linear HDR; 3: the light itself.
override SCREEN_SIGNAL: u32;

@group(1) @binding(0) var screen_glow: texture_2d<f32>;
@group(1) @binding(1) var screen_red: texture_2d<f32>;
@group(1) @binding(2) var screen_green: texture_2d<f32>;
@group(1) @binding(3) var screen_blue: texture_2d<f32>;

// All that is the same for every pixel is worked out once, in the vertex shader.
struct ScreenPixel {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) scale: vec4f,
    // The weights of each gun's texel; then white-out and dither.
    @location(2) @interpolate(flat, either) red_green: vec4f,
    @location(3) @interpolate(flat, either) blue_output: vec4f,
    @location(4) @interpolate(flat, either) tint_exposure: vec4f,
}

var<private> screen_pixel: ScreenPixel;

// A pixel's size in the phosphor and glow textures, which may be larger than the screen: in uv, then in the glow's
// texels. Last, the pixels in one of those.
fn screen_scale() -> vec4f {
    let cell = tube_frame.cell;
    return vec4f(1.0 / (vec2f(textureDimensions(screen_glow)) * cell), 1.0 / cell, cell);
}

fn screen_corner(uv: vec2f) -> ScreenPixel {
    // Viewed alone, the bloom and the halation hide the sharp picture that they come from.
    let sharp = select(1.0 - tube.bloom - tube.veil, 0.0, tube_frame.shown.z != tube_frame.shown.w);
    let tail = tube.tail_tint;
    return ScreenPixel(
        tube_clip(uv),
        uv,
        screen_scale(),
        sharp * vec4f(phosphor_weights(tail.r), phosphor_weights(tail.g)),
        vec4f(sharp * phosphor_weights(tail.b), tube.white_out / 3.0, tube.dither / 255.0),
        vec4f(tube.tint, tube.exposure / tube_frame.headroom),
    );
}

@vertex
fn screen_vertex(@builtin(vertex_index) vertex: u32) -> ScreenPixel {
    return screen_corner(tube_cover(vertex));
}

fn screen_channels(glow: vec4f) -> vec3f {
    return select(glow.rrr, glow.rgb, TUBE_HAS_COLOUR);
}

fn screen_read_glow(glow: texture_2d<f32>, pixel: vec2f, scale: vec4f) -> vec3f {
    return screen_channels(textureSampleLevel(glow, tube_smooth, (pixel - TUBE_GLOW_OFFSET) * scale.xy, 0.0));
}

fn screen_weigh_guns(red: vec4f, green: vec4f, blue: vec4f, in: ScreenPixel) -> vec3f {
    let each = vec3f(dot(red.xy, in.red_green.xy), dot(green.xy, in.red_green.zw), dot(blue.xy, in.blue_output.xy));
    return select(each.rrr, each, TUBE_HAS_COLOUR);
}

// At a pixel's centre. It takes no sampler, since GL allows a texture only one and `light_at` needs the smooth one.
fn screen_read_guns(pixel: vec2f, in: ScreenPixel) -> vec3f {
    let at = vec2i(pixel);
    return screen_weigh_guns(textureLoad(screen_red, at, 0), textureLoad(screen_green, at, 0),
        textureLoad(screen_blue, at, 0), in);
}

// Anywhere between pixels.
fn screen_blend_guns(pixel: vec2f, in: ScreenPixel) -> vec3f {
    let at = pixel * in.scale.xy;
    return screen_weigh_guns(textureSampleLevel(screen_red, tube_smooth, at, 0.0),
        textureSampleLevel(screen_green, tube_smooth, at, 0.0), textureSampleLevel(screen_blue, tube_smooth, at, 0.0), in);
}

fn screen_light(pixel: vec2f, guns: vec3f) -> vec3f {
    return (screen_read_glow(screen_glow, pixel, screen_pixel.scale) + guns) * screen_pixel.tint_exposure.rgb;
}

// These four are for effect.wgsl.

// The light at any point of the screen; outside it, none.
fn light_at(uv: vec2f) -> vec3f {
    let pixel = uv * tube_frame.screen;
    return select(vec3f(0.0), screen_light(pixel, screen_blend_guns(pixel, screen_pixel)), all(uv == saturate(uv)));
}

fn seconds() -> f32 {
    return tube_frame.seconds;
}

// In pixels.
fn resolution() -> vec2f {
    return tube_frame.screen;
}

// The uv of the latest explosion, and its age in seconds: very old if there has been none.
fn last_blast() -> vec3f {
    return tube_frame.blast;
}

// From light to an sRGB signal in one division: a fit to sRGB(1 - exp(-x)), which reaches white at x = 4.5.
// First, bright light spills into the other channels, so that every colour ends in white.
fn screen_tone_map(light: vec3f, white_out: f32) -> vec3f {
    let x = light + white_out * max(light.r + light.g + light.b - 2.0, 0.0);
    return x * (14.65 + 154.0 * x) / (1.0 + x * (64.15 + 143.0 * x));
}

fn screen_decode(x: vec3f) -> vec3f {
    return select(pow((max(x, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4)), x / 12.92, x <= vec3f(0.04045));
}

// From an sRGB signal to what the target expects.
fn screen_output(signal: vec3f, pixel: vec2f, dither: f32) -> vec4f {
    if SCREEN_SIGNAL == 2u {
        return vec4f(screen_decode(saturate(signal)) * tube_frame.headroom, 1.0);
    }
    // Roberts' R2 sequence: even noise from one dot product. It stands still, so nothing flickers.
    let dithered = signal + (fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5) * dither;
    if SCREEN_SIGNAL == 1u {
        // An sRGB target encodes by itself, so it is handed what encodes to the same bytes.
        return vec4f(screen_decode(dithered), 1.0);
    }
    return vec4f(dithered, 1.0);
}

@fragment
fn screen(in: ScreenPixel) -> @location(0) vec4f {
    screen_pixel = in;
    let own = screen_light(in.position.xy, screen_read_guns(in.position.xy, in));
    let light = max(effect(own, in.uv), vec3f(0.0));
    if SCREEN_SIGNAL == 3u {
        return vec4f(min(light, vec3f(6e4)), 1.0);
    }
    let signal = screen_tone_map(light * in.tint_exposure.w, in.blue_output.z);
    return screen_output(signal, in.position.xy, in.blue_output.w);
}
