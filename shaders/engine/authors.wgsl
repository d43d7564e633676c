// What every effect can use, at any stage. layers.wgsl has what only `effect` and `finish` can.
// Released effects may define any name that does not start with `tube`, so each new one here does.

// As `Kind` in src/picture/mod.rs numbers them.
const TUBE_OTHER = 0;
const TUBE_TEXT = 1;
const TUBE_SHIP = 2;
const TUBE_ROCK = 3;
const TUBE_ENEMY = 4;
const TUBE_SHOT = 5;
const TUBE_SPARK = 6;
const TUBE_BACKDROP = 7;

// One line, or with no length a dot. Its ends are in field units.
struct TubeStroke {
    start: vec2f,
    end: vec2f,
    colour: vec3f,
    intensity: f32,
    width: f32,
    kind: u32,
}

struct TubeGame {
    ship: vec2f,
    velocity: vec2f,
    heading: f32,
    thrust: f32,
    score: f32,
    lives: f32,
    wave: f32,
    is_playing: bool,
    since_beat: f32,
    since_shot: f32,
    since_death: f32,
}

struct TubeBlast {
    uv: vec2f,
    age: f32,
    strength: f32,
    @size(16) kind: u32,
}

// A test holds `State` in src/tube/effects/state.rs to this layout.
struct TubeState {
    ship: vec2f,
    velocity: vec2f,
    heading: f32,
    thrust: f32,
    score: f32,
    lives: f32,
    wave: f32,
    is_playing: f32,
    since_beat: f32,
    since_shot: f32,
    since_death: f32,
    elapsed: f32,
    marks_nan: f32,
    // The height of the texture that strokes.wgsl draws.
    stroke_rows: f32,
    mouse: vec4f,
    blasts: array<TubeBlast, 8>,
}

@group(0) @binding(5) var<uniform> tube_state: TubeState;
// One for each knob of each effect.
@group(0) @binding(6) var<uniform> tube_knobs: array<vec4f, 256>;

fn seconds() -> f32 {
    return tube_frame.seconds;
}

// In pixels.
fn resolution() -> vec2f {
    return tube_frame.screen_px;
}

// The uv of the latest explosion, and its age in seconds: very old if there has been none.
fn last_blast() -> vec3f {
    return vec3f(tube_frame.blast_uv, tube_frame.blast_age);
}

fn tube_game() -> TubeGame {
    return TubeGame(
        tube_state.ship,
        tube_state.velocity,
        tube_state.heading,
        tube_state.thrust,
        tube_state.score,
        tube_state.lives,
        tube_state.wave,
        tube_state.is_playing > 0.0,
        tube_state.since_beat,
        tube_state.since_shot,
        tube_state.since_death,
    );
}

// From 0, the latest, to 7.
fn tube_blast(index: i32) -> TubeBlast {
    return tube_state.blasts[clamp(index, 0, 7)];
}

fn tube_elapsed() -> f32 {
    return tube_state.elapsed;
}

fn tube_image(image: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureSampleLevel(image, tube_smooth, uv, 0.0);
}

fn tube_field(uv: vec2f) -> vec2f {
    return (uv * tube_frame.screen_px - tube_frame.field_corner_px) / tube_frame.px_per_field_unit;
}

fn tube_uv(point: vec2f) -> vec2f {
    return (tube_frame.field_corner_px + point * tube_frame.px_per_field_unit) / tube_frame.screen_px;
}

// The rest is for the engine.

// What the studio shows in place of NaN.
const TUBE_NAN_MARK = vec3f(1.0, 0.0, 1.0);

// By its bits, since a compiler may take `x != x` to be false.
fn tube_has_nan(value: vec3f) -> bool {
    return any((bitcast<vec3u>(value) & vec3u(0x7fffffffu)) > vec3u(0x7f800000u));
}
