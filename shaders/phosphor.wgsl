// The phosphor's memory. A texel holds (this frame's excitation, fast store, middle store, slow store).
// Each store fades exponentially, and together they stand in for a power law, t^-decay.
// A store is scaled so that under a steady beam it settles at the excitation itself.
//
// A colour tube has a second texel, its hue: the red and green parts of the excitation, then of the slow store.

// Texels hold light divided by this. See `PHOSPHOR_CEILING`.
const PHOSPHOR_SCALE = 32.0;
// A half float of 32768 or more no longer grows when less than 16 is added to it. So with each deposit
// under that, any number of stacked strokes stays short of infinity, which would never fade.
const PHOSPHOR_CEILING = 15.0;

// The stores' time constants, in seconds.
fn phosphor_lifetimes() -> vec3f {
    return tube.persistence * vec3f(0.2, 1.0, 5.0);
}

// What is left of each store after this frame.
fn phosphor_kept() -> vec3f {
    let lifetimes = phosphor_lifetimes();
    let loss = tube_frame.elapsed / lifetimes;
    // Half floats round a loss of much under 1 % away, so a slow store fades in steps of 1 %, on the clock.
    let steps = floor(tube_frame.clock.y * 100.0 / lifetimes) - floor(tube_frame.clock.x * 100.0 / lifetimes);
    return exp(-select(loss, 0.01 * steps, loss < vec3f(0.01)));
}

// What a texel gains from one frame at an excitation of 1.
fn phosphor_deposit() -> vec4f {
    return vec4f(1.0, 1.0 - exp(-tube_frame.elapsed / phosphor_lifetimes()));
}

// The light of the flash, for each unit of a texel's x.
fn phosphor_flash() -> f32 {
    return PHOSPHOR_SCALE * (1.0 - tube.afterglow) * tube_frame.shown.x;
}

// The afterglow is the dot product of a texel with this. A store's share goes as lifetime^(1 - decay).
fn phosphor_tail() -> vec4f {
    let lifetimes = phosphor_lifetimes();
    let shares = pow(lifetimes, vec3f(1.0 - tube.decay));
    // The stores already hold the whole of this frame. Winding them back to its start,
    // S = (S' - (1 - a) E) / a, makes the tail the same at any frame rate.
    let rewind = min(exp(min(tube_frame.elapsed / lifetimes, vec3f(1.0))), vec3f(2.0));
    let weights = vec4f(-dot(shares, rewind - 1.0), shares * rewind) / dot(shares, vec3f(1.0));
    return PHOSPHOR_SCALE * tube.afterglow * tube_frame.shown.y * weights;
}

// The light that a colour tube gives, from its flash and tail in white.
fn phosphor_in_colour(texel: vec4f, hue: vec4f, flash: vec3f, tail: vec3f) -> vec3f {
    let now = vec3f(hue.xy, max(texel.x - hue.x - hue.y, 0.0));
    let late = saturate(hue.zw / max(texel.w, 1e-9));
    return 3.0 * (now * flash + vec3f(late, saturate(1.0 - late.x - late.y)) * tail);
}
