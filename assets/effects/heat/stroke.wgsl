// Rocks glow like embers near an explosion, and then cool.
// It teaches `tube_blast`, and a stroke's colour.

struct Knobs {
    /// How far the heat reaches, in field units. [40, 500] = 170
    reach: f32,
    /// Seconds that it lasts. [0.2, 5] = 1.6
    cooling: f32,
    /// [0, 1] = 1, 0.16, 0.01
    ember: vec3f,
}

fn stroke(s: TubeStroke) -> TubeStroke {
    var heat = 0.0;
    for (var i = 0; i < 8; i++) {
        let blast = tube_blast(i);
        let away = (tube_field(blast.uv) - s.start) / knobs.reach;
        heat += 2.5 * sqrt(blast.strength) * exp(-dot(away, away) - blast.age / knobs.cooling);
    }
    var out = s;
    if s.kind == TUBE_ROCK || s.kind == TUBE_SPARK {
        out.colour = mix(s.colour, knobs.ember, saturate(heat));
        out.intensity *= 1.0 + 0.6 * min(heat, 2.0);
    }
    return out;
}
