// Stands in for the entry points of sweeps.wgsl when an effect has an `ink`, which needs the whole stroke at each pixel.

struct TubeInkedCorner {
    @builtin(position) @invariant position: vec4f,
    @location(0) place_and_peak_texel: vec4f,
    @location(1) @interpolate(flat, either) length_swing_linger_extra: vec4f,
    @location(2) defocus_and_red_sigmas: vec4f,
    @location(3) @interpolate(flat, either) gun_shares_and_mask: vec4f,
    @location(4) @interpolate(flat, either) cells_per_px_and_grain: vec2f,
    @location(5) @interpolate(flat, either) ends: vec4f,
    @location(6) @interpolate(flat, either) colour_and_intensity: vec4f,
    @location(7) @interpolate(flat, either) width_kind_distances: vec4f,
}

// `distances` is how far along its path each end of the sweep is.
fn tube_inked(own: Corner, s: TubeSegment, distances: vec2f) -> TubeInkedCorner {
    return TubeInkedCorner(
        own.position,
        own.place_and_peak_texel,
        own.length_swing_linger_extra,
        own.defocus_and_red_sigmas,
        own.gun_shares_and_mask,
        own.cells_per_px_and_grain,
        vec4f(s.start, s.end),
        vec4f(s.colour, s.intensity),
        vec4f(s.width, f32(s.kind), distances),
    );
}

// Each `vec4f` has the two distances of two segments.
fn tube_distances(index: i32, first: vec4f, second: vec4f) -> vec2f {
    let pair = select(first, second, index > 1);
    return select(pair.xy, pair.zw, (index & 1) == 1);
}

@vertex
fn tube_inked_stroke_vertex(
    @builtin(vertex_index) vertex: u32,
    batch: TubeBatch,
    @location(10) first: vec4f,
    @location(11) second: vec4f,
) -> TubeInkedCorner {
    let segment = tube_segment(batch, tube_index(vertex));
    let distances = tube_distances(tube_index(vertex), first, second);
    // A trail takes the ink of the point that it leads to.
    return tube_inked(stroke_corner(vertex, batch, segment), segment, select(distances, distances.xx, tube_is_trail(vertex)));
}

@fragment
fn tube_inked_deposit(in: TubeInkedCorner) -> GunTexels {
    let rest = in.width_kind_distances;
    let s = TubeStroke(in.ends.xy, in.ends.zw, in.colour_and_intensity.rgb, in.colour_and_intensity.a, rest.x, u32(rest.y));
    let along = saturate(in.place_and_peak_texel.x / max(in.length_swing_linger_extra.x, 1e-6));
    let ink = tube_apply_inks(s, mix(rest.z, rest.w, along));
    let own = deposited(Corner(
        in.position,
        in.place_and_peak_texel,
        in.length_swing_linger_extra,
        in.defocus_and_red_sigmas,
        in.gun_shares_and_mask,
        in.cells_per_px_and_grain,
    ));
    let most = vec2f(TUBE_LARGEST_DEPOSIT);
    return GunTexels(min(own.red * ink.r, most), min(own.green * ink.g, most), min(own.blue * ink.b, most));
}
