// Rocks shiver and flare on each heartbeat.
// It teaches `stroke`: moving a line before the beam draws it.

struct Knobs {
    /// How far a corner moves, in field units. [0, 12] = 4
    shiver: f32,
}

fn stroke(s: TubeStroke) -> TubeStroke {
    var out = s;
    if s.kind == TUBE_ROCK {
        let beat = exp(-7.0 * tube_game().since_beat);
        // Each end moves by its own place, so lines that met still meet.
        out.start += knobs.shiver * beat * sin(0.3 * s.start.yx);
        out.end += knobs.shiver * beat * sin(0.3 * s.end.yx);
        out.intensity *= 1.0 + beat;
        out.width *= 1.0 + 0.5 * beat;
    }
    return out;
}
