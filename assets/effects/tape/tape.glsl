// A worn video tape.
// It teaches GLSL as Shadertoy has it: `iChannel0` is the screen, and y runs upward.

struct Knobs {
    /// How badly the tape is worn. [0, 3] = 1
    float wear;
};

float noise(vec2 at) {
    vec2 mixed = fract(at * vec2(0.1031, 0.0973));
    mixed += dot(mixed, mixed.yx + 33.33);
    return fract(mixed.x * mixed.y);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    float row = floor(uv.y * 270.0);
    float frame = mod(floor(iTime * 30.0), 97.0);

    // A band of bad tracking rolls down the screen.
    float band = max(1.0 - 30.0 * abs(fract(uv.y + 0.11 * iTime) - 0.5), 0.0);
    uv.x += knobs.wear * (0.0008 + 0.008 * band) * (noise(vec2(row, frame)) - 0.5);

    // Colour lags behind brightness, so an edge is blue on its left and red on its right.
    vec3 colour = texture(iChannel0, uv).rgb;
    colour += knobs.wear * vec3(-1.0, 0.0, 1.0) * dFdx(colour.g) * iResolution.y / 1200.0;

    float snow = noise(vec2(floor(uv.x * 240.0) + 7.0 * frame, row));
    colour += knobs.wear * (0.04 + 0.12 * band) * snow * vec3(0.8, 0.85, 1.0);
    fragColor = vec4(colour * (0.8 + 0.4 * abs(fract(uv.y * 270.0) - 0.5)), 1.0);
}
