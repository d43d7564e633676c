//! The beam and the glass.

use glam::Vec2;
use halation::sim::direction;

use crate::{Bench, Light, common::assert_near, plain_tube};

const CENTRE: Vec2 = Vec2::new(512.0, 384.0);
const DOT: &str = "512 384 512 384 1";

fn row(from: Vec2, to: Vec2) -> String {
    format!("{} {} {} {} 0.5\n", from.x, from.y, to.x, to.y)
}

/// The mean light round a circle.
fn round_the_centre(light: &Light, radius: f32) -> f64 {
    (0..360).map(|degrees| light.at(CENTRE + direction(degrees as f32) * radius)).sum::<f64>() / 360.0
}

#[test]
fn a_line_gives_the_same_light_at_any_angle_and_offset() {
    let (bench, style) = (Bench::new(), plain_tube(&[]));
    for height in [480, 1080] {
        let totals = [
            (0.0, 0.0),
            (0.0, 0.35),
            (0.0, 0.7),
            (7.0, 0.2),
            (30.0, 0.0),
            (45.0, 0.0),
            (45.0, 0.5),
            (90.0, 1.1),
            (200.0, 0.0),
        ]
        .map(|(angle, offset)| {
            let (middle, half) = (CENTRE + direction(angle).perp() * offset, direction(angle) * 100.0);
            bench.light(&style, height, &row(middle - half, middle + half)).total()
        });
        assert_near(totals.into_iter().fold(0.0, f64::max), totals.into_iter().fold(f64::MAX, f64::min), 0.03);
    }
}

#[test]
fn a_line_in_eight_pieces_equals_the_whole() {
    let (bench, style) = (Bench::new(), plain_tube(&[]));
    for (from, to) in
        [(Vec2::new(60.0, 90.0), Vec2::new(980.0, 700.0)), (Vec2::new(500.0, 300.3), Vec2::new(560.0, 300.3))]
    {
        let pieces: String = (0..8)
            .map(|piece| row(from.lerp(to, piece as f32 / 8.0), from.lerp(to, (piece + 1) as f32 / 8.0)))
            .collect();
        let whole = bench.light(&style, 720, &row(from, to));
        assert!(whole.greatest_difference(&bench.light(&style, 720, &pieces)) < 0.03 * whole.peak());
    }
}

#[test]
fn a_line_in_hundreds_of_pieces_keeps_its_light() {
    let (bench, style) = (Bench::new(), plain_tube(&[]));
    let (from, to) = (Vec2::new(400.0, 300.0), Vec2::new(600.0, 420.0));
    let whole = bench.light(&style, 1080, &row(from, to)).total();
    for count in [30.0, 100.0, 900.0] {
        let piece = |index: u32| row(from.lerp(to, index as f32 / count), from.lerp(to, (index + 1) as f32 / count));
        assert_near(bench.light(&style, 1080, &(0..count as u32).map(piece).collect::<String>()).total(), whole, 0.04);
    }
}

#[test]
fn tiny_lines_that_are_drawn_as_one_look_as_they_do_apart() {
    let (bench, style) = (Bench::new(), plain_tube(&[("retrace", 0.0)]));
    for (radius, turn) in [(0.3, 36.0), (0.8, 36.0), (2.0, 36.0), (0.9, 90.0), (0.6, 180.0)] {
        let corner = |index: u8| CENTRE + direction(20.0 + turn * f32::from(index)) * radius;
        // Lines whose currents differ never make one smudge.
        let [smudged, apart] = [0.0, 1e-4].map(|step| {
            let side = |index| {
                let (from, to) = (corner(index), corner(index + 1));
                format!("{} {} {} {} {}\n", from.x, from.y, to.x, to.y, 0.5 + step * f32::from(index))
            };
            bench.light(&style, 1080, &(0..10).map(side).collect::<String>())
        });
        let difference = smudged.greatest_difference(&apart) / apart.peak();
        assert!(difference < 0.11, "{radius}, {turn}: {difference}");
        assert_near(smudged.total(), apart.total(), 0.03);
    }
}

/// Which lines make a smudge depends on their places in the list, and those change as other things come and go.
#[test]
fn a_small_moving_shape_does_not_flicker_as_its_place_in_the_list_changes() {
    let (bench, style) = (Bench::new(), plain_tube(&[("retrace", 0.0)]));
    let mut camera = bench.camera(&style, 720, halation::tube::Signal::Light);
    for radius in [1.0, 2.0, 2.7, 4.0, 6.0] {
        let frames = [0, 1, 2, 3, 0, 2, 1, 3].into_iter().zip(0_u8..).map(|(place, frame)| {
            let centre = CENTRE + Vec2::new(0.37, 0.21) * f32::from(frame);
            let corner =
                |index: u8| centre + direction(36.0 * f32::from(index)) * radius * [1.0, 0.8][index as usize % 2];
            let sides: String = (0..10).map(|index| row(corner(index), corner(index + 1))).collect();
            crate::next_frame(&mut camera, 0.0, 1e6, true, crate::drawing(&("0 0 0 0 0\n".repeat(place) + &sides)));
            Light(camera.film.light().unwrap()).total_where(|at| at.distance(centre) < radius + 4.0)
        });
        let totals: Vec<_> = frames.collect();
        totals.windows(2).for_each(|pair| assert_near(pair[0], pair[1], 0.03));
    }
}

#[test]
fn the_picture_is_the_same_at_720p_and_2160p() {
    let (bench, style) = (Bench::new(), plain_tube(&[]));
    let [small, large] = [720, 2160].map(|height| {
        let light = bench.light(&style, height, "300 380 700 390 0.5\n200 600 200 600 1\n800 100 900 200 0.8");
        let off_line = |place: Vec2| (place.y - 380.0 - (place.x - 300.0) / 40.0).abs();
        let within = |units| light.total_where(|place| (350.0..650.0).contains(&place.x) && off_line(place) < units);
        [light.total(), within(0.7), within(3.0), within(20.0)]
    });
    small.into_iter().zip(large).for_each(|(small, large)| assert_near(small, large, 0.05));
}

#[test]
fn bloom_moves_light_outward_and_keeps_it() {
    let bench = Bench::new();
    let [with, without] =
        [&[][..], &[("bloom", 0.0)]].map(|changes| bench.light(&plain_tube(changes), 1080, "312 384 712 384 0.5"));
    assert_near(with.total(), without.total(), 0.03);
    let outward = |light: &Light| light.total_where(|place| (place.y - 384.0).abs() > 3.0) / light.total();
    assert!((0.05..0.25).contains(&(outward(&with) - outward(&without))));
}

#[test]
fn a_dot_blazes_is_round_and_shows_no_edge() {
    let (bench, style) = (Bench::new(), plain_tube(&[]));
    for (height, offset) in [(480, 0.0), (480, 0.8), (1080, 0.3), (2160, 0.0)] {
        let centre = CENTRE + offset;
        let dot = bench.light(&style, height, &format!("{0} {1} {0} {1} 1", centre.x, centre.y));
        assert!(dot.peak() > 10.0 * bench.light(&style, height, "300 384.8 700 384.8 0.5").peak());

        let near: Vec<_> = dot
            .samples()
            .map(|(place, light)| (place - centre, light))
            .filter(|sample| sample.0.length() < 8.0)
            .collect();
        let spread = |degrees| {
            near.iter().map(|(offset, light)| f64::from(offset.dot(direction(degrees))).powi(2) * light).sum::<f64>()
        };
        [45.0, 90.0, 135.0].into_iter().for_each(|degrees| assert_near(spread(degrees), spread(0.0), 0.1));
    }
    // With no glow to hide it, the light still falls to next to nothing before it ends.
    let bare = bench.light(&plain_tube(&[("bloom", 0.0), ("veil", 0.0), ("halation", 0.0)]), 2160, DOT);
    for degrees in (0..360).step_by(15) {
        let along = (0..80).map(|step| bare.at(CENTRE + direction(degrees as f32) * step as f32 / 10.0));
        assert!(along.rev().find(|&light| light > 1e-3).unwrap() < 0.03, "at {degrees} degrees");
    }
}

#[test]
fn bloom_and_rings_are_centred_on_their_dots_at_any_size() {
    let bench = Bench::new();
    // The glow's cells are 2, 4 and 6 pixels across, so twelve dots a pixel apart fall evenly within them.
    for height in [480, 1080, 1620] {
        let places = (0..12).map(|step| CENTRE + (step as f32 - 5.5) * 768.0 / height as f32);
        let dots: String = places.map(|place| row(place, place)).collect();
        for changes in [[("bloom", 0.7), ("halation", 0.0)], [("bloom", 0.0), ("halation", 0.4)]] {
            let light = bench.light(&plain_tube(&changes), height, &dots);
            let glow = light.samples().map(|(place, light)| (place - CENTRE, light as f32));
            let glow: Vec<_> = glow.filter(|sample| sample.0.length() < 150.0).collect();
            let moment: Vec2 = glow.iter().map(|&(offset, light)| offset * light).sum();
            let pixels = moment / glow.iter().map(|sample| sample.1).sum::<f32>() * light.pixels_per_unit();
            assert!(pixels.length() < 0.1, "{changes:?} at {height}: {pixels}");
        }
    }
}

#[test]
fn every_stroke_of_a_crowded_picture_is_drawn_once() {
    let (bench, style) = (Bench::new(), plain_tube(&[("bloom", 0.0), ("veil", 0.0), ("lag", 0.0), ("defocus", 0.0)]));
    // A pixel is a unit, and each stroke has a square of its own.
    let starts = || (0..12_003).map(|index| Vec2::new((index % 126) as f32, (index / 126) as f32) * 8.0 + 2.0);
    let light = bench.light(&style, 768, &starts().map(|start| row(start, start + 4.0 * Vec2::X)).collect::<String>());
    let middles: Vec<_> = starts().map(|start| light.at(start + 2.0 * Vec2::X)).collect();
    assert!(middles[0] > 0.1);
    middles.iter().for_each(|&middle| assert_near(middle, middles[0], 0.2));
}

#[test]
fn halation_is_a_ring() {
    let (bench, style) = (Bench::new(), plain_tube(&[]));
    for height in [720, 1080] {
        let (dot, radius) = (bench.light(&style, height, DOT), style.number("halation_radius"));
        let (inside, rim) = (round_the_centre(&dot, 0.88 * radius), round_the_centre(&dot, 1.1 * radius));
        assert!(rim > 1.1 * inside, "{rim} at the rim, {inside} inside");
    }
}

#[test]
fn deflection_never_moves_a_shape_far() {
    let (bench, style) = (Bench::new(), plain_tube(&[("bloom", 0.0), ("veil", 0.0)]));
    // A sudden heavy picture, and a square in the corner.
    let square = "20 20 60 20 0.5\n60 20 60 60 0.5\n60 60 20 60 0.5\n20 60 20 20 0.5\n";
    let light =
        bench.light_at(&style, 768, 0.1, 60.0, &format!("at 0.1\n{}{square}", "200 400 900 400 1\n".repeat(30)));
    let off_square = |place: Vec2| ((place - 40.0).abs().max_element() - 20.0).abs();
    let in_corner = |place: Vec2| place.max_element() < 150.0;
    assert!(
        light.total_where(|place| in_corner(place) && off_square(place) < 3.5) > 0.98 * light.total_where(in_corner)
    );
}

#[test]
fn extreme_segments_leave_nothing_behind() {
    let (bench, style) = (Bench::new(), plain_tube(&[]));
    let extremes = "100 100 300 100 1\n".repeat(1000)
        + &"500 500 500 500 1000\n".repeat(3000)
        + "700 200 700 200 0\n1e30 1e30 -1e30 2e30 1\n-1e6 600 1e6 600 0.5\n9e5 9e5 9e5 9e5 1\n";
    let during = bench.light_at(&style, 240, 0.1, 20.0, &extremes);
    assert!(
        during.is_sound() && during.at(Vec2::new(200.0, 100.0)) > 100.0 && during.at(Vec2::new(900.0, 600.0)) > 0.05
    );
    assert!(during.samples().all(|(_, light)| light > 0.0), "a black block");

    let mut camera = bench.camera(&style, 240, halation::tube::Signal::Light);
    let mut draw = crate::drawing(&(extremes + "at 0.5"));
    (0..150).for_each(|frame| crate::next_frame(&mut camera, f64::from(frame) / 4.0, 4.0, true, &mut draw));
    let after = Light(camera.film.light().unwrap());
    assert!(after.is_sound() && after.peak() < 1e-5);
}
