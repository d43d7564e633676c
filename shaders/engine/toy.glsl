#version 450
// Goes before a GLSL file, to give it the names of Shadertoy and Ghostty. The whole is turned into WGSL.

// These only declare what the WGSL has. src/tube/effects/glsl.rs takes them out again.
struct TubeGame {
    vec2 ship, velocity;
    float heading, thrust, score, lives, wave;
    bool is_playing;
    float since_beat, since_shot, since_death;
};
struct TubeBlast { vec2 uv; float age, strength; uint kind; };
TubeGame tube_game() { TubeGame it; return it; }
TubeBlast tube_blast(int index) { TubeBlast it; return it; }
float tube_elapsed() { return 0.0; }
vec2 tube_field(vec2 uv) { return uv; }
vec2 tube_uv(vec2 point) { return point; }
vec3 tube_colour(vec2 uv) { return vec3(0.0); }
vec3 tube_previous(vec2 uv) { return vec3(0.0); }
vec3 tube_sharp(vec2 uv) { return vec3(0.0); }
vec3 tube_glow(vec2 uv, float radius) { return vec3(0.0); }
vec3 tube_streak(vec2 uv, float radius) { return vec3(0.0); }
vec4 tube_toy_picture(int channel, vec2 uv) { return vec4(0.0); }
vec2 tube_toy_size(int channel) { return vec2(0.0); }
vec4 tube_toy_place_and_time() { return vec4(0.0); }
vec4 tube_toy_mouse() { return vec4(0.0); }
void tube_toy_show(vec3 colour) {}

// From here on, it all stays.
const uint TUBE_OTHER = 0u, TUBE_SHIP = 2u, TUBE_ROCK = 3u, TUBE_ENEMY = 4u, TUBE_SHOT = 5u;

vec4 tube_frag_coord = vec4(tube_toy_place_and_time().xy, 0.0, 1.0);
vec3 iResolution = vec3(tube_toy_size(0), 1.0);
float iTime = tube_toy_place_and_time().z;
float iTimeDelta = tube_elapsed();
float iFrameRate = 60.0;
int iFrame = int(iTime * iFrameRate + 0.5);
vec4 iMouse = tube_toy_mouse();
vec3 iChannelResolution[4] = vec3[4](
    iResolution, vec3(tube_toy_size(1), 1.0), vec3(tube_toy_size(2), 1.0), vec3(tube_toy_size(3), 1.0));
vec4 iDate, iCurrentCursor, iPreviousCursor, iCurrentCursorColor, iPreviousCursorColor;
float iTimeCursorChange, iSampleRate, iChannelTime[4];

// A channel is only a number, so a function can take one, which naga refuses of a real sampler.
#define sampler2D int
const int iChannel0 = 0, iChannel1 = 1, iChannel2 = 2, iChannel3 = 3;

vec4 tube_image(int channel, vec2 uv) {
    return tube_toy_picture(channel, uv);
}

// Here y runs upward, a picture repeats, and its values are those in its file.
vec4 tube_texture(int channel, vec2 at) {
    if (channel == 0) {
        return vec4(tube_colour(clamp(vec2(at.x, 1.0 - at.y), 0.0, 1.0)), 1.0);
    }
    vec4 light = tube_toy_picture(channel, fract(vec2(at.x, -at.y)));
    vec3 curved = 1.055 * pow(light.rgb, vec3(1.0 / 2.4)) - 0.055;
    return vec4(mix(curved, 12.92 * light.rgb, lessThan(light.rgb, vec3(0.0031308))), light.a);
}

vec4 tube_texture(int channel, vec2 at, float level) {
    return tube_texture(channel, at);
}

#define texture tube_texture
#define texture2D tube_texture
#define textureLod tube_texture
#define textureGrad(channel, at, dx, dy) tube_texture(channel, at)
#define textureOffset(channel, at, offset) tube_texture(channel, (at) + vec2(offset) / tube_toy_size(channel))
#define texelFetch(channel, at, level) tube_texture(channel, (vec2(at) + 0.5) / tube_toy_size(channel))
#define textureSize(channel, level) ivec2(tube_toy_size(channel))
#define gl_FragCoord tube_frag_coord
#define dFdy(x) (-dFdy(x))
// WGSL has neither.
#define isnan(x) ((floatBitsToUint(x) & 0x7fffffffu) > 0x7f800000u)
#define isinf(x) ((floatBitsToUint(x) & 0x7fffffffu) == 0x7f800000u)
