// Most of a game's screen holds only faint, smooth glow, and the screen pass is most of a frame's cost. So it is
// drawn in tiles, and a quiet tile is shaded only at its corners.
// This is joined to the screen pass only if no shader is replaced: an effect, for one, must see every pixel.

// As `TILE` in targets.rs.
const TILE = 64.0;
// How far a quiet tile may stray from the true picture, in steps of an 8-bit screen.
const TILE_TOLERANCE = 0.5;

// For `survey`: the sharp picture, at the size of the glow.
@group(1) @binding(1) var tile_gathered: texture_2d<f32>;
// For the tiles: what `survey` found. A quiet one is 1.
@group(1) @binding(4) var tile_survey: texture_2d<f32>;

// `place` runs from 0 to 1 across the part of the tile that is on the screen.
fn tile_pixel(tile: vec2f, place: vec2f) -> vec2f {
    return mix(tile * TILE, min((tile + 1.0) * TILE, tube_frame.screen), place);
}

fn tile_read(image: texture_2d<f32>, pixel: vec2f) -> vec3f {
    let scale_offset = screen_scale_offset();
    let light = textureSampleLevel(image, tube_smooth, pixel * scale_offset.xy - scale_offset.zw, 0.0);
    return select(light.rrr, light.rgb, TUBE_HAS_COLOUR);
}

fn tile_signal(light: vec3f) -> vec3f {
    return screen_tone_map(light * tube.tint * tube.exposure, tube.white_out / 3.0);
}

fn tile_glow(tile: vec2f, place: vec2f) -> vec3f {
    return tile_signal(tile_read(screen_glow, tile_pixel(tile, place)));
}

@vertex
fn survey_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return tube_clip(tube_cover(vertex));
}

// Compares what `quiet` would draw with the true picture, at each corner where it reads four new cells.
@fragment
fn survey(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let tile = floor(position.xy);
    let corners = mat4x3f(tile_glow(tile, vec2f(0.0, 0.0)), tile_glow(tile, vec2f(1.0, 0.0)),
        tile_glow(tile, vec2f(0.0, 1.0)), tile_glow(tile, vec2f(1.0, 1.0)));
    let low = tile_pixel(tile, vec2f(0.0));
    let high = tile_pixel(tile, vec2f(1.0));
    let pitch = 2.0 * tube_frame.cell;
    let start = floor(low / pitch) * pitch;
    // The peak of the sharpest dot, over its mean in one read.
    let spots = pitch / tube_spot(0.0);
    let peak = 1.0 + spots * spots / 6.283;
    var worst = vec3f(0.0);
    for (var y = start.y; y < high.y + pitch; y += pitch) {
        for (var x = start.x; x < high.x + pitch; x += pitch) {
            let place = saturate((vec2f(x, y) - low) / (high - low));
            // The tile's two triangles meet where x + y is 1.
            let beyond = max(place.x + place.y - 1.0, 0.0);
            let drawn = corners * vec4f(1.0 - place.x - place.y + beyond, place - beyond, beyond);
            let glow = tile_read(screen_glow, mix(low, high, place));
            let brightest = tile_signal(glow + peak * tile_read(tile_gathered, vec2f(x, y)));
            worst = max(worst, max(brightest - drawn, drawn - tile_signal(glow)));
        }
    }
    return vec4f(f32(all(worst < vec3f(TILE_TOLERANCE / 255.0))));
}

// Six vertices to a tile, row by row. The tiles of the other kind shrink to a point.
fn tile_corner(vertex: u32, is_quiet: bool) -> vec2f {
    let columns = textureDimensions(tile_survey).x;
    let tile = vec2u(vertex / 6u % columns, vertex / 6u / columns);
    // Corners 0, 1, 2, then 1, 2, 3.
    let place = 0.5 * tube_cover(vertex % 3u + vertex / 3u % 2u);
    let is_drawn = (textureLoad(tile_survey, tile, 0).r > 0.5) == is_quiet;
    return select(vec2f(0.0), tile_pixel(vec2f(tile), place), is_drawn);
}

// A busy tile is shaded by `screen`.
@vertex
fn busy_vertex(@builtin(vertex_index) vertex: u32) -> ScreenPixel {
    return screen_corner(tile_corner(vertex, false) / tube_frame.screen);
}

struct QuietPixel {
    @builtin(position) position: vec4f,
    @location(0) signal_dither: vec4f,
}

@vertex
fn quiet_vertex(@builtin(vertex_index) vertex: u32) -> QuietPixel {
    let pixel = tile_corner(vertex, true);
    let signal = tile_signal(tile_read(screen_glow, pixel));
    return QuietPixel(tube_clip(pixel / tube_frame.screen), vec4f(signal, tube.dither / 255.0));
}

@fragment
fn quiet(in: QuietPixel) -> @location(0) vec4f {
    return screen_output(in.signal_dither.rgb, in.position.xy, in.signal_dither.a);
}
