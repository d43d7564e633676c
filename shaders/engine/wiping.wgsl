// Fading every texel of the phosphor takes long, so with few strokes src/tube/wiping.rs has it done only now and then.
// In between, each frame ends by drawing its strokes again to wipe their excitation away, and the first store stands
// still while the unit that it is counted in shrinks.

// A texel holds the first store times this.
fn tube_store_gain() -> f32 {
    return 1.0 / phosphor_kept(vec3f(tube_frame.unfaded)).x;
}

// The fading that earlier frames have put off.
fn tube_put_off_fading() -> f32 {
    return phosphor_kept(vec3f(tube_frame.unfaded_before)).x;
}
