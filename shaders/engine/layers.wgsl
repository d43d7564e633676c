// The layers of the picture, as `effect` and `finish` read them at any point. Outside the screen there is nothing.

@group(2) @binding(2) var screen_last_frame: texture_2d<f32>;
// See blurs.wgsl.
@group(2) @binding(3) var screen_blurs: texture_2d<f32>;

fn screen_within(uv: vec2f, value: vec3f) -> vec3f {
    return select(vec3f(0.0), value, all(uv == saturate(uv)));
}

fn screen_read(layer: texture_2d<f32>, uv: vec2f) -> vec3f {
    return screen_within(uv, textureSampleLevel(layer, tube_smooth, uv, 0.0).rgb);
}

fn screen_phosphor_at(uv: vec2f) -> vec3f {
    let at = uv * tube_frame.screen_px * screen_pixel.size_uv;
    return screen_phosphor(
        textureSampleLevel(screen_red, tube_smooth, at, 0.0),
        textureSampleLevel(screen_green, tube_smooth, at, 0.0),
        textureSampleLevel(screen_blue, tube_smooth, at, 0.0),
    );
}

// The light as the effects before this one left it.
fn light_at(uv: vec2f) -> vec3f {
    if TUBE_READS_STORED_LIGHT {
        return screen_read(screen_stored_light, uv);
    }
    return screen_within(uv, screen_with_glow(screen_phosphor_at(uv), uv * tube_frame.screen_px));
}

fn tube_colour(uv: vec2f) -> vec3f {
    return screen_read(screen_stored_colour, uv);
}

fn tube_previous(uv: vec2f) -> vec3f {
    return screen_read(screen_last_frame, uv);
}

fn tube_sharp(uv: vec2f) -> vec3f {
    return screen_within(uv, screen_phosphor_at(uv) * screen_pixel.tint);
}

// A radius, as a multiple of the finest blur's. Each is the sigma of a Gaussian, as a share of the screen's height.
fn screen_blur_size(radius: f32) -> f32 {
    const SIGMA_TEXELS = 0.8;
    return abs(radius) * tube_frame.screen_px.y / (SIGMA_TEXELS * tube_frame.glow_texel_px);
}

fn screen_blur_of_size(uv: vec2f, size: f32, is_sideways: bool) -> vec3f {
    let tile = tube_blur_tile(size, is_sideways);
    let margin = 0.5 / vec2f(textureDimensions(screen_blurs));
    let light = textureSampleLevel(screen_blurs, tube_smooth, tile.xy + clamp(uv * tile.zw, margin, tile.zw - margin), 0.0);
    return select(light.rrr, light.rgb, TUBE_HAS_COLOUR);
}

// Mixes the blurs on either side of a size, so that the mixture has its variance.
fn screen_blurred(uv: vec2f, size: f32, is_sideways: bool) -> vec3f {
    // A float with its fraction cleared is the power of two below it.
    let below = clamp(bitcast<f32>(bitcast<u32>(size) & 0x7f800000u), 1.0, f32(1u << (TUBE_GLOW_LEVELS - 2u)));
    let share = saturate((size * size / (below * below) - 1.0) / 3.0);
    let light = mix(screen_blur_of_size(uv, below, is_sideways), screen_blur_of_size(uv, 2.0 * below, is_sideways), share);
    return screen_within(uv, light * screen_sharp_share() * screen_pixel.tint);
}

fn tube_glow(uv: vec2f, radius: f32) -> vec3f {
    let size = screen_blur_size(radius);
    var light = screen_blurred(uv, size, false);
    if size < 1.0 {
        light = mix(tube_sharp(uv), light, size * size);
    }
    return light;
}

fn tube_streak(uv: vec2f, radius: f32) -> vec3f {
    return screen_blurred(uv, screen_blur_size(radius), true);
}
