// The picture bulges, as behind curved glass.
// It teaches `light_at`: show at each pixel the light from somewhere else.

struct Knobs {
    /// How much the face bulges. [0, 0.5] = 0.14
    bulge: f32,
}

fn effect(light: vec3f, uv: vec2f) -> vec3f {
    let from_centre = uv - 0.5;
    // The farther out a pixel is, the farther out it looks, so the edges bend away.
    return light_at(0.5 + from_centre * (1.0 + 2.0 * knobs.bulge * dot(from_centre, from_centre)));
}
