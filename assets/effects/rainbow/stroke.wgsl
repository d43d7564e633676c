// Colours that run along every line.
// It teaches colour in `ink`, which works on a white tube too.

struct Knobs {
    /// The length of line that holds every colour, in field units. [20, 1000] = 220
    span: f32,
    /// Turns of the colour wheel each second. [-2, 2] = 0.25
    flow: f32,
    /// Whether text is coloured as well. = true
    on_text: bool,
}

fn ink(s: TubeStroke, distance: f32) -> vec3f {
    // Lines as short as a letter's would all start from the same colour, so their place counts too.
    let place = select(0.0, s.start.x, s.kind == TUBE_TEXT || s.kind == TUBE_SPARK);
    let hue = (distance + place) / knobs.span - seconds() * knobs.flow;
    let pure = saturate(abs(6.0 * fract(hue + vec3f(0.0, 2.0, 1.0) / 3.0) - 3.0) - 1.0);
    // Dividing by the tube's tint undoes it.
    let colour = (0.03 + 1.7 * pure * pure) / max(tube.tint, vec3f(0.4));
    return select(colour, vec3f(1.0), s.kind == TUBE_TEXT && !knobs.on_text);
}
