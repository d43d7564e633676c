// Paints the picture of the `cellophane` effect: rings of film round the middle, and a strip over the score.

fn finish(colour: vec3f, uv: vec2f) -> vec3f {
    let radius = length((uv - 0.5) * vec2f(1.55, 1.0));
    var film = vec3f(1.0, 0.92, 0.35);
    film = mix(film, vec3f(0.35, 1.0, 0.6), smoothstep(0.168, 0.172, radius));
    film = mix(film, vec3f(0.3, 0.72, 1.0), smoothstep(0.338, 0.342, radius));
    film = mix(film, vec3f(0.9, 0.42, 1.0), smoothstep(0.518, 0.522, radius));
    return mix(vec3f(1.0, 0.45, 0.25), film, smoothstep(0.148, 0.152, uv.y));
}
