// Goes after the WGSL that a GLSL file is turned into, and makes a `finish` of it. toy.glsl is the other half.
// src/tube/effects/glsl.rs adds `tube_toy_picture` and `tube_toy_size`, for the pictures that the file names.

var<private> tube_toy_colour: vec3f;

fn tube_toy_place_and_time() -> vec4f {
    let pixel = screen_pixel.position.xy;
    return vec4f(pixel.x, tube_frame.screen_px.y - pixel.y, tube_frame.seconds, 0.0);
}

fn tube_toy_mouse() -> vec4f {
    return tube_state.mouse * tube_frame.screen_px.xyxy;
}

fn tube_toy_show(colour: vec3f) {
    tube_toy_colour = colour;
}

fn tube_toy_finish(colour: vec3f, uv: vec2f) -> vec3f {
    tube_toy_main();
    return tube_toy_colour;
}
