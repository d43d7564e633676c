// The screen pass for a software driver, where it is most of a frame's cost. Each tile is shaded only as much as
// survey.wgsl finds that it needs. This is used only if no shader is replaced: an effect must see every pixel.

@group(1) @binding(4) var tile_kinds: texture_2d<f32>;

// Instance 0 is drawn after a survey. In this one, the whole screen counts as busy.
const UNSURVEYED = 1u;

fn tile_kind(vertex: u32) -> u32 {
    let index = vertex / 6u;
    return u32(round(255.0 * textureLoad(tile_kinds, vec2u(index % SURVEY_WIDTH, index / SURVEY_WIDTH), 0).r));
}

// A tile's six vertices are corners 0, 1, 2, then 1, 2, 3. With a `share` of 0 they draw nothing.
fn tile_corner(vertex: u32, share: f32) -> vec2f {
    return tile_pixel(tile_at(vertex / 6u), share * 0.5 * tube_cover(vertex % 3u + vertex / 3u % 2u));
}

// The driver waits for memory at each row of the phosphor that `busy` comes to, two rows at a time. So before that,
// the 16x16 pixels in a tile's corner each read one of its cache lines, eight at a time. What they draw is drawn over.
@vertex
fn prefetch_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> ScreenPixel {
    let is_busy = instance == UNSURVEYED || tile_kind(vertex) == TILE_BUSY;
    return screen_corner(tile_corner(vertex, 0.25 * f32(is_busy)) / tube_frame.screen);
}

@fragment
fn prefetch(in: ScreenPixel) -> @location(0) vec4f {
    let own = vec2u(in.position.xy) % u32(TILE);
    let line = vec2u(own.x % 4u * 16u, own.x / 4u * 16u + own.y);
    return vec4f(screen_read_guns(in.position.xy - vec2f(own) + vec2f(line), in), 1.0);
}

// What `screen_read_glow` gives, from one texel and not four. Pixels are shaded in squares of four, which all lie
// between the same four texels. So each reads one, and the derivatives share them out.
fn tile_share_glow(in: ScreenPixel) -> vec3f {
    let pixel = in.position.xy;
    let step = in.scale.z;
    // The square's middle in texels, plus 1 for its second column or row. What is known early is summed first.
    let wanted = floor(0.5 * pixel) * (2.0 * step - 2.0) + (pixel + ((1.0 - TUBE_GLOW_OFFSET) * step - 1.0));
    let own = textureSampleLevel(screen_glow, tube_nearest, wanted * (in.scale.xy * in.scale.w), 0.0);
    let from_own = (pixel - TUBE_GLOW_OFFSET) * step - 0.5 - floor(wanted);
    let row = own + from_own.x * dpdxFine(own);
    return screen_channels(row + from_own.y * dpdyFine(row));
}

fn tile_output(light: vec3f, white_out: f32, in: ScreenPixel) -> vec4f {
    let signal = screen_tone_map(light * (in.tint_exposure.rgb * in.tint_exposure.a), white_out);
    return screen_output(signal, in.position.xy, in.blue_output.w);
}

@vertex
fn busy_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> ScreenPixel {
    let uv = tile_corner(vertex, f32(tile_kind(vertex) == TILE_BUSY)) / tube_frame.screen;
    return screen_corner(select(uv, tube_cover(vertex), instance == UNSURVEYED));
}

@fragment
fn busy(in: ScreenPixel) -> @location(0) vec4f {
    let light = screen_read_guns(in.position.xy, in) + tile_share_glow(in);
    return tile_output(max(light, vec3f(0.0)), in.blue_output.z, in);
}

@vertex
fn soft_vertex(@builtin(vertex_index) vertex: u32) -> ScreenPixel {
    return screen_corner(tile_corner(vertex, f32(tile_kind(vertex) == TILE_SOFT)) / tube_frame.screen);
}

@fragment
fn soft(in: ScreenPixel) -> @location(0) vec4f {
    return tile_output(tile_share_glow(in), 0.0, in);
}

struct QuietPixel {
    @builtin(position) position: vec4f,
    @location(0) signal_dither: vec4f,
}

@vertex
fn quiet_vertex(@builtin(vertex_index) vertex: u32) -> QuietPixel {
    let pixel = tile_corner(vertex, f32(tile_kind(vertex) == TILE_QUIET));
    let signal = screen_tone_map(tile_read(screen_glow, pixel), 0.0);
    return QuietPixel(tube_clip(pixel / tube_frame.screen), vec4f(signal, tube.dither / 255.0));
}

@fragment
fn quiet(in: QuietPixel) -> @location(0) vec4f {
    return screen_output(in.signal_dither.rgb, in.position.xy, in.signal_dither.a);
}
