// Sorts the screen's tiles by how little shading each can do with. tiles.wgsl draws them.

// As `TILE` and `SURVEY_WIDTH` in targets.rs.
const TILE = 64.0;
const SURVEY_WIDTH = 256u;
// How far a tile may stray from the true picture, in steps of an 8-bit screen.
const TILE_TOLERANCE = 0.5;

// A busy tile has sharp light in it, and a soft one only glow. A quiet one's glow is a blend of its four corners.
const TILE_BUSY = 0u;
const TILE_SOFT = 1u;
const TILE_QUIET = 2u;

// The sharp picture, at the size of the glow.
@group(1) @binding(1) var survey_gathered: texture_2d<f32>;

// Tiles are counted row by row.
fn tile_at(index: u32) -> vec2f {
    let columns = u32(ceil(tube_frame.screen.x / TILE));
    return vec2f(vec2u(index % columns, index / columns));
}

// `place` runs from 0 to 1 across the part of the tile that is on the screen.
fn tile_pixel(tile: vec2f, place: vec2f) -> vec2f {
    return mix(tile * TILE, min((tile + 1.0) * TILE, tube_frame.screen), place);
}

// Light, tinted and exposed.
fn tile_read(image: texture_2d<f32>, pixel: vec2f) -> vec3f {
    return screen_read_glow(image, pixel, screen_scale()) * tube.tint * tube.exposure;
}

fn tile_signal(tile: vec2f, place: vec2f) -> vec3f {
    return screen_tone_map(tile_read(screen_glow, tile_pixel(tile, place)), 0.0);
}

@vertex
fn survey_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return tube_clip(tube_cover(vertex));
}

// Compares what `soft` and `quiet` would draw with the true picture, at each corner where it reads four new cells.
@fragment
fn survey(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let tile = tile_at(u32(position.x) + SURVEY_WIDTH * u32(position.y));
    let corners = mat4x3f(tile_signal(tile, vec2f(0.0, 0.0)), tile_signal(tile, vec2f(1.0, 0.0)),
        tile_signal(tile, vec2f(0.0, 1.0)), tile_signal(tile, vec2f(1.0, 1.0)));
    let low = tile_pixel(tile, vec2f(0.0));
    let high = tile_pixel(tile, vec2f(1.0));
    let pitch = 2.0 * tube_frame.cell;
    let start = floor(low / pitch) * pitch;
    // The peak of the sharpest dot, over its mean in one read.
    let spots = pitch / tube_spot(0.0);
    let peak = 1.0 + spots * spots / 6.283;
    var soft_error = vec3f(0.0);
    var quiet_error = vec3f(0.0);
    for (var y = start.y; y < high.y + pitch; y += pitch) {
        for (var x = start.x; x < high.x + pitch; x += pitch) {
            let place = saturate((vec2f(x, y) - low) / (high - low));
            let glow = tile_read(screen_glow, mix(low, high, place));
            let as_soft = screen_tone_map(glow, 0.0);
            // The tile's two triangles meet where x + y is 1.
            let beyond = max(place.x + place.y - 1.0, 0.0);
            let as_quiet = corners * vec4f(1.0 - place.x - place.y + beyond, place - beyond, beyond);
            let sharp = peak * tile_read(survey_gathered, vec2f(x, y));
            let brightest = screen_tone_map(glow + sharp, tube.white_out / 3.0);
            soft_error = max(soft_error, brightest - as_soft);
            quiet_error = max(quiet_error, max(brightest - as_quiet, as_quiet - as_soft));
        }
    }
    let limit = vec3f(TILE_TOLERANCE / 255.0);
    let kind = select(select(TILE_BUSY, TILE_SOFT, all(soft_error < limit)), TILE_QUIET, all(quiet_error < limit));
    return vec4f(f32(kind) / 255.0);
}
