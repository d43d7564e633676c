// The last pass, and the only one that shades every pixel: phosphor plus glow, then effect.wgsl,
// then tone mapping and dither.

// 0: a plain 8-bit target; 1: an sRGB one; 2: linear HDR; 3: the light itself.
override SCREEN_SIGNAL: u32;

@group(1) @binding(0) var screen_phosphor: texture_2d<f32>;
@group(1) @binding(1) var screen_hue: texture_2d<f32>;
@group(1) @binding(2) var screen_glow: texture_2d<f32>;

// All that is the same for every pixel is worked out once, in the vertex shader.
struct ScreenPixel {
    @builtin(position) position: vec4f,
    // On the screen, and in the glow texture.
    @location(0) uv: vec4f,
    @location(1) @interpolate(flat, either) tail_weights: vec4f,
    // Colours, each with one of the output's parameters: exposure, white-out and dither.
    @location(2) @interpolate(flat, either) flash: vec4f,
    @location(3) @interpolate(flat, either) tail: vec4f,
    @location(4) @interpolate(flat, either) glow: vec4f,
}

var<private> screen_pixel: ScreenPixel;

fn screen_glow_uv(uv: vec2f) -> vec2f {
    // With an even step, `gather` reads half a pixel past the middle of each cell.
    let bias = 0.5 - 0.5 * (tube_frame.cell / 2.0 % 2.0);
    return (uv * tube_frame.screen - bias) / (ceil(tube_frame.screen / tube_frame.cell) * tube_frame.cell);
}

@vertex
fn screen_vertex(@builtin(vertex_index) vertex: u32) -> ScreenPixel {
    let uv = tube_cover(vertex);
    // Viewed alone, the bloom and the halation hide the sharp picture that they come from.
    let alone = tube_frame.shown.z != tube_frame.shown.w;
    let sharp = select(1.0 - tube.bloom - tube.veil, 0.0, alone);
    let glow = select(mix(tube.tint, tube.tail_tint, tube.afterglow), vec3f(1.0), TUBE_HAS_COLOUR);
    return ScreenPixel(
        tube_clip(uv),
        vec4f(uv, screen_glow_uv(uv)),
        phosphor_tail(),
        vec4f(sharp * phosphor_flash() * tube.tint, tube.exposure / tube_frame.headroom),
        vec4f(sharp * tube.tail_tint, tube.white_out),
        vec4f(glow, tube.dither / 255.0),
    );
}

fn screen_light(texel: vec4f, hue: vec4f, glow_uv: vec2f) -> vec3f {
    let glow = textureSampleLevel(screen_glow, tube_sampler, glow_uv, 0.0).rgb;
    let tail = dot(texel, screen_pixel.tail_weights) * screen_pixel.tail.rgb;
    if TUBE_HAS_COLOUR {
        return phosphor_in_colour(texel, hue, screen_pixel.flash.rgb, tail) + glow;
    }
    return texel.x * screen_pixel.flash.rgb + tail + glow.r * screen_pixel.glow.rgb;
}

// These four are for effect.wgsl.

// The light at any point of the screen; outside it, none.
fn light_at(uv: vec2f) -> vec3f {
    let padded = uv * tube_frame.screen / vec2f(textureDimensions(screen_phosphor));
    let texel = textureSampleLevel(screen_phosphor, tube_sampler, padded, 0.0);
    let hue = textureSampleLevel(screen_hue, tube_sampler, padded, 0.0);
    return select(vec3f(0.0), screen_light(texel, hue, screen_glow_uv(uv)), all(uv == saturate(uv)));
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

// Rolls off towards 1, much as 1 - exp(-x) does. Bright light spills into the other channels, and so turns white.
fn screen_tone_map(light: vec3f, white_out: f32) -> vec3f {
    let x = light + white_out * max((light.r + light.g + light.b) * (1.0 / 3.0) - 0.7, 0.0);
    return 1.0 - 1.0 / (1.0 + x * (1.0 + 0.7 * x));
}

// The sRGB curve, to within one step in 255, with a square root in place of the power.
fn screen_encode(x: vec3f) -> vec3f {
    return min(12.92 * x, 1.13005 * sqrt(max(x - 0.00228, vec3f(0.00085))) - 0.13448 * x + 0.005719);
}

fn screen_decode(x: vec3f) -> vec3f {
    return select(pow((max(x, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4)), x / 12.92, x <= vec3f(0.04045));
}

@fragment
fn screen(in: ScreenPixel) -> @location(0) vec4f {
    screen_pixel = in;
    let pixel = vec2i(in.position.xy);
    let tube_light = screen_light(textureLoad(screen_phosphor, pixel, 0), textureLoad(screen_hue, pixel, 0), in.uv.zw);
    let light = clamp(effect(tube_light, in.uv.xy), vec3f(0.0), vec3f(6e4));
    if SCREEN_SIGNAL == 3u {
        return vec4f(light, 1.0);
    }
    let shown = screen_tone_map(light * in.flash.w, in.tail.w);
    if SCREEN_SIGNAL == 2u {
        return vec4f(shown * tube_frame.headroom, 1.0);
    }
    // Interleaved gradient noise (Jimenez, 2014). It stands still, so nothing flickers.
    let noise = fract(52.982918 * fract(dot(in.position.xy, vec2f(0.06711056, 0.00583715)))) - 0.5;
    let encoded = screen_encode(shown) + noise * in.glow.w;
    // An sRGB target encodes by itself, so it is handed what encodes to the same bytes.
    return vec4f(select(encoded, screen_decode(encoded), SCREEN_SIGNAL == 1u), 1.0);
}
