// The bindings and texture formats that the three programs share. src/tube/shaders.rs lists each program's files.

@group(0) @binding(1) var<uniform> tube: Tube;
// Binding 2 is `knobs`, for a file that declares `struct Knobs`.
@group(0) @binding(3) var tube_smooth: sampler;
@group(0) @binding(4) var tube_nearest: sampler;

// Whether there are three guns (red, green and blue) or one. With one, textures of light use only red.
override TUBE_HAS_COLOUR: bool;

// As in src/tube/targets.rs.
override TUBE_GLOW_LEVELS: u32;

// A texel of the finished glow stands this far past the middle of its cell, and so on a pixel's centre.
const TUBE_GLOW_OFFSET_PX = 0.5;

// Each gun has a texture of the screen's size, whose texels are (this frame's excitation, first store) over this.
const TUBE_TEXEL_SCALE = 32.0;
// A half float of 32768 or more no longer grows when less than 16 is added to it. So with each deposit
// well under that, any number of stacked strokes stays short of infinity, which would never fade.
const TUBE_LARGEST_DEPOSIT = 8.0;

// Corners 0, 1 and 2 of a triangle that covers the target, whose own uv runs from 0 to 1.
fn tube_cover(vertex: u32) -> vec2f {
    return 2.0 * vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}

// The share of each store that this frame leaves, with `behind` seconds from before it.
fn tube_stores_kept(behind: f32) -> vec3f {
    // Half floats round a loss of much under 1 % away, so a slow store fades in steps of 1 %, on the clock.
    let step = 0.01 * phosphor_lifetimes();
    let stepped = step * (floor(tube_frame.clock / step) - floor((tube_frame.clock_before - behind) / step));
    let elapsed = vec3f(tube_frame.elapsed + behind);
    return phosphor_kept(select(elapsed, stepped, elapsed < step));
}

// The light of a gun's texel is its dot product with this. `tail_tint` is that gun's part of the parameter.
fn tube_texel_weights(tail_tint: f32) -> vec2f {
    let of_excitation = phosphor_light(TUBE_TEXEL_SCALE, 0.0);
    let of_store = phosphor_light(0.0, TUBE_TEXEL_SCALE / tube_store_gain());
    return tube_frame.shows_flash * vec2f(of_excitation.flash, of_store.flash)
        + tube_frame.shows_afterglow * tail_tint * vec2f(of_excitation.afterglow, of_store.afterglow);
}

// Where a blur lies in the one texture that holds them all, as a corner and a size in uv. The round ones are along its
// top and the sideways ones under them. Each but the first has twice the texels that it needs, and so reads smoothly.
// `size` is 1 for the finest blur, and doubles for each after it.
fn tube_blur_tile(size: f32, is_sideways: bool) -> vec4f {
    let scale = min(2.0 / size, 1.0);
    let left = select(3.0 - 2.0 * scale, 0.0, size < 1.5);
    return vec4f(left, f32(is_sideways), scale, select(scale, 1.0, is_sideways)) * vec2f(1.0 / 3.0, 0.5).xyxy;
}
