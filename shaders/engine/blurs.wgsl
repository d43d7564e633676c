// Makes the blurs that `tube_glow` and `tube_streak` read. The round ones come from the levels that the glow is made
// of, and the sideways ones from levels that are halved only in width.

@vertex
fn tube_narrow_vertex(@builtin(vertex_index) vertex: u32) -> Shrink {
    let size = vec2f(textureDimensions(finer_level));
    let uv = tube_cover(vertex);
    let texel = uv * vec2f(2.0 * ceil(size.x / 2.0), size.y);
    return Shrink(tube_clip(uv), (texel.xyxy + vec4f(-0.75, 0.0, 0.75, 0.0)) / size.xyxy);
}

// The instances are the round levels, and then the sideways ones.
@vertex
fn tube_tile_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Shrink {
    let size = f32(1u << (instance % TUBE_GLOW_LEVELS));
    let is_sideways = instance >= TUBE_GLOW_LEVELS;
    let tile = tube_blur_tile(size, is_sideways);
    let uv = 0.5 * tube_cover(vertex);
    let texel_px = tube_frame.glow_texel_px * vec2f(size, select(size, 1.0, is_sideways));
    let box = box_around(uv * tube_frame.screen_px / texel_px, 0.5, vec2f(textureDimensions(finer_level)));
    return Shrink(tube_clip(tile.xy + uv * tile.zw), box);
}

// As `shrink` in glow.wgsl, but only across.
@fragment
fn tube_narrow(in: Shrink) -> @location(0) vec4f {
    let middle = 0.5 * (in.box.y + in.box.w);
    return 0.5 * (textureSampleLevel(finer_level, tube_smooth, vec2f(in.box.x, middle), 0.0)
        + textureSampleLevel(finer_level, tube_smooth, vec2f(in.box.z, middle), 0.0));
}
