// The phosphor's memory: three stores that each fade exponentially, and together stand in for a power
// law, t^-decay. A store is scaled so that under a steady beam it settles at the excitation itself.
//
// Each gun has a texture of the screen's size, whose texels are (this frame's excitation, first store).
// The first store feeds two slower ones. Their light is faint and has spread, so they live with the glow.

// Texels hold light divided by this. See `PHOSPHOR_CEILING`.
const PHOSPHOR_SCALE = 32.0;
// A half float of 32768 or more no longer grows when less than 16 is added to it. So with each deposit
// well under that, any number of stacked strokes stays short of infinity, which would never fade.
const PHOSPHOR_CEILING = 8.0;

// The stores' time constants, in seconds.
fn phosphor_lifetimes() -> vec3f {
    return tube.persistence * vec3f(1.0, 3.5, 12.25);
}

// What is left of each store after this frame.
fn phosphor_kept() -> vec3f {
    let lifetimes = phosphor_lifetimes();
    let loss = tube_frame.elapsed / lifetimes;
    // Half floats round a loss of much under 1 % away, so a slow store fades in steps of 1 %, on the clock.
    let steps = floor(tube_frame.clock.y * 100.0 / lifetimes) - floor(tube_frame.clock.x * 100.0 / lifetimes);
    return exp(-select(loss, 0.01 * steps, loss < vec3f(0.01)));
}

// Fading every texel takes long, so with few strokes the game does it only now and then. In between, the first
// store stands still and is counted in ever smaller units: a texel holds it times this.
fn phosphor_gain() -> f32 {
    return exp(tube_frame.owed / tube.persistence);
}

// What the first store gains from one frame at an excitation of 1.
fn phosphor_deposit() -> f32 {
    return 1.0 - exp(-tube_frame.elapsed / tube.persistence);
}

// Each store's share of all the light. For the power law, it goes as lifetime^(1 - decay).
fn phosphor_shares() -> vec3f {
    let shares = pow(phosphor_lifetimes(), vec3f(1.0 - tube.decay));
    return tube.afterglow * tube_frame.shown.y * shares / dot(shares, vec3f(1.0));
}

// The light of one gun's texel is its dot product with this. `tail` is that gun's part of `tail_tint`.
fn phosphor_weights(tail: f32) -> vec2f {
    // The store already holds the whole of this frame. Winding it back to the frame's start,
    // S = (S' - (1 - a) E) / a, makes the tail the same at any frame rate.
    let rewind = exp(min(tube_frame.elapsed / tube.persistence, 0.7));
    let store = tail * phosphor_shares().x * vec2f(1.0 - rewind, rewind / phosphor_gain());
    return PHOSPHOR_SCALE * (vec2f((1.0 - tube.afterglow) * tube_frame.shown.x, 0.0) + store);
}
