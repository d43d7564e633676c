// Save this file, and the picture changes. Tab, in the window, shows your sliders.
//
// `effect` changes each pixel's light, before tone mapping. Among what it may call:
//   light_at(uv) -> vec3f         the light at another place
//   seconds() -> f32              the time
//   resolution() -> vec2f         the screen's size in pixels
//   tube_game()                   .ship, .score, .since_beat, .since_death and more
//   tube_previous(uv) -> vec3f    what this effect returned last frame
//   tube_image(sky, uv) -> vec4f  sky.png from this folder, after `var sky: texture_2d<f32>;`
//
// A stroke.wgsl beside this file moves and colours the lines, and a finish.wgsl or any .glsl file works on the finished
// screen. `halation effects` lists examples, and docs/shaders.md explains them all.

// Each member is a slider. Its comment gives the help, the range and the default.
struct Knobs {
    /// How far white leans to amber. [0, 1] = 0.3
    warmth: f32,
}

// `light` is linear, and 1 is about the screen's white. `uv` runs from 0 to 1 across the screen.
fn effect(light: vec3f, uv: vec2f) -> vec3f {
    return light * mix(vec3f(1.0), vec3f(1.6, 0.7, 0.1), knobs.warmth);
}
