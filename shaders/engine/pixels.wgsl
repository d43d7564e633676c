// Takes each pixel through the steps of ../screen.wgsl. An effect that reads other pixels of the one before it starts a
// new pass, which takes up those steps where the last left off. src/tube/effects/link.rs writes what each pass applies.

// What the target expects, or 0 for plain bytes: see `Signal` in src/tube/signal.rs.
override SCREEN_SIGNAL: u32;
const SCREEN_SRGB = 1u;
const SCREEN_HDR = 2u;
const SCREEN_LIGHT = 3u;

@group(1) @binding(0) var screen_glow: texture_2d<f32>;
@group(1) @binding(1) var screen_red: texture_2d<f32>;
@group(1) @binding(2) var screen_green: texture_2d<f32>;
@group(1) @binding(3) var screen_blue: texture_2d<f32>;
// What earlier passes left.
@group(2) @binding(0) var screen_stored_light: texture_2d<f32>;
@group(2) @binding(1) var screen_stored_colour: texture_2d<f32>;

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

// The phosphor's light, untinted, given the three guns' texels at a point.
fn screen_phosphor(red: vec4f, green: vec4f, blue: vec4f) -> vec3f {
    let in = screen_pixel;
    let phosphor = vec3f(dot(red.xy, in.red_weights), dot(green.xy, in.green_weights), dot(blue.xy, in.blue_weights));
    return select(phosphor.rrr, phosphor, TUBE_HAS_COLOUR);
}

fn screen_with_glow(phosphor: vec3f, pixel: vec2f) -> vec3f {
    let at = (pixel - TUBE_GLOW_OFFSET_PX) * screen_pixel.size_uv;
    let glow = textureSampleLevel(screen_glow, tube_smooth, at, 0.0).rgb;
    return (phosphor + select(glow.rrr, glow, TUBE_HAS_COLOUR)) * screen_pixel.tint;
}

// These take no sampler, since GL allows a texture only one and `light_at` needs the smooth one.
fn screen_own_light(pixel: vec2f) -> vec3f {
    let at = vec2i(pixel);
    if TUBE_READS_STORED_LIGHT {
        return textureLoad(screen_stored_light, at, 0).rgb;
    }
    let phosphor = screen_phosphor(textureLoad(screen_red, at, 0), textureLoad(screen_green, at, 0), textureLoad(screen_blue, at, 0));
    return screen_with_glow(phosphor, pixel);
}

var<private> screen_has_met_nan: bool;
// What an effect returned, for its next frame.
var<private> screen_history: vec3f;

// Where an effect gives NaN it is passed over, so that it cannot black out the game.
fn screen_checked(result: vec3f, before: vec3f) -> vec3f {
    let is_nan = tube_has_nan(result);
    screen_has_met_nan = screen_has_met_nan || is_nan;
    return select(clamp(result, vec3f(-6e4), vec3f(6e4)), before, is_nan);
}

fn screen_marked(value: vec3f) -> vec3f {
    return select(value, TUBE_NAN_MARK, screen_has_met_nan && tube_state.marks_nan > 0.0);
}

fn screen_decode_srgb(x: vec3f) -> vec3f {
    return select(pow((max(x, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4)), x / 12.92, x <= vec3f(0.04045));
}

fn screen_result(in: ScreenPixel) -> vec4f {
    screen_pixel = in;
    var colour: vec3f;
    if TUBE_STARTS_WITH_COLOUR {
        colour = textureLoad(screen_stored_colour, vec2i(in.position.xy), 0).rgb;
    } else {
        let light = max(tube_apply_effects(screen_own_light(in.position.xy), in.uv), vec3f(0.0));
        if SCREEN_SIGNAL == SCREEN_LIGHT {
            return vec4f(screen_marked(min(light, vec3f(6e4))), 1.0);
        }
        colour = screen_tone_map(light * in.exposure);
    }
    let signal = screen_marked(tube_apply_finishes(colour, in.uv));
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

@fragment
fn screen(in: ScreenPixel) -> @location(0) vec4f {
    return screen_result(in);
}

struct ScreenAndHistory {
    @location(0) result: vec4f,
    @location(1) history: vec4f,
}

@fragment
fn screen_and_history(in: ScreenPixel) -> ScreenAndHistory {
    let result = screen_result(in);
    return ScreenAndHistory(result, vec4f(screen_history, 1.0));
}
