// The last word on each pixel's light, before tone mapping.
// `light` is linear and already tinted; `uv` runs from 0 to 1 across the screen.
fn effect(light: vec3f, uv: vec2f) -> vec3f {
    return light;
}
