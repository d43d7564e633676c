//! The small faults that make the tube live, each measured alone, and segments that have a time.

use glam::Vec2;
use halation::{disk::Recipe, picture::Picture, sim::direction, tube::Signal};

use crate::{Bench, Light, common::assert_near, drawing, greatest_step, plain_tube};

const CENTRE: Vec2 = Vec2::new(512.0, 384.0);
const LINE: &str = "312 384.5 712 384.5 0.5";
const DOT: &str = "512 384 512 384 1";
/// With none of the faults that it has by default, and a pixel to a unit.
const BARE: [(&str, f32); 8] = [
    ("lag", 0.0),
    ("overshoot", 0.0),
    ("retrace", 0.0),
    ("defocus", 0.0),
    ("afterglow", 0.0),
    ("bloom", 0.0),
    ("veil", 0.0),
    ("halation", 0.0),
];

fn light_with(bench: &Bench, changes: &[(&str, f32)], time: f64, rows: &str) -> Light {
    bench.light_at(&plain_tube(&[&BARE, changes].concat()), 768, time, 1.0, rows)
}

/// The mean place of one channel's light in a column of the screen.
fn height_of(light: &Light, x: u32, channel: usize) -> f32 {
    let column = || (0..light.0.height()).map(|y| (y as f32 + 0.5, light.0[(x, y)][channel]));
    column().map(|(y, value)| y * value).sum::<f32>() / column().map(|it| it.1).sum::<f32>()
}

fn range_of(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[least, most], value| [least.min(value), most.max(value)])
}

#[test]
fn the_beam_wanders_by_a_fraction_of_its_width_and_the_supply_hums() {
    let bench = Bench::new();
    let frames = [0.0, 0.11, 0.23, 0.37, 0.52, 0.68]
        .map(|time| light_with(&bench, &[("tube_wander", 0.5), ("tube_hum", 0.05)], time, LINE));
    let [top, bottom] = range_of(frames.iter().map(|light| height_of(light, 400, 1).into()));
    // The spot's radius is 0.6.
    assert!(bottom - top > 0.1 && top > 384.5 - 0.35 && bottom < 384.5 + 0.35, "{top} {bottom}");
    let [dimmest, brightest] = range_of(frames.iter().map(Light::total));
    assert!((1.02..1.12).contains(&(brightest / dimmest)), "{dimmest} {brightest}");
}

#[test]
fn the_built_in_looks_move_but_repeat_exactly_and_clean_is_still() {
    let bench = Bench::new();
    for (look, is_still) in [("cabinet", false), ("colour", false), ("scope", false), ("clean", true)] {
        let [first, again, later] = [1.0, 1.0, 1.1].map(|time| {
            let mut camera = bench.camera(&Recipe::of(look).load().unwrap(), 384, Signal::PNG);
            camera.photograph(time, 2.0, drawing(LINE)).unwrap();
            camera.film.bytes().unwrap()
        });
        assert!(first == again && (first == later) == is_still && greatest_step(&first, &later) < 60, "{look}");
    }
}

#[test]
fn grain_makes_a_line_uneven_and_keeps_its_light() {
    let bench = Bench::new();
    let [even, grainy] = [0.0, 0.4].map(|grain| light_with(&bench, &[("phosphor_grain", grain)], 0.0, LINE));
    let along = |light: &Light| range_of((330..690).map(|x| light.at(Vec2::new(x as f32, 384.5))));
    assert!(along(&even)[1] / along(&even)[0] < 1.01 && along(&grainy)[1] / along(&grainy)[0] > 1.5);
    assert_near(grainy.total(), even.total(), 0.02);
}

#[test]
fn a_corner_has_a_bright_point_and_a_gap_and_a_straight_join_has_neither() {
    let bench = Bench::new();
    let (corner, straight) = (
        "412.5 384.5 512.5 384.5 0.5\n512.5 384.5 512.5 323.1 0.5",
        "412.5 384.5 512.5 384.5 0.5\n512.5 384.5 573.9 384.5 0.5",
    );
    let at = |changes: &[(&str, f32)], rows, y: f32| light_with(&bench, changes, 0.0, rows).at(Vec2::new(512.5, y));
    assert!(at(&[("tube_corners", 1.5)], corner, 384.5) > 2.0 * at(&[], corner, 384.5));
    assert!(at(&[("tube_gaps", 4.0)], corner, 382.5) < 0.2 * at(&[], corner, 382.5));
    assert_near(at(&[("tube_corners", 1.5), ("tube_gaps", 4.0)], straight, 384.5), at(&[], straight, 384.5), 0.01);
}

#[test]
fn a_shot_has_a_soft_edge_and_a_round_glow() {
    let bench = Bench::new();
    let [hard, soft] = [0.0, 0.8].map(|skirt| light_with(&bench, &[("tube_skirt", skirt)], 0.0, DOT));
    assert_near(soft.total(), hard.total(), 0.03);
    assert!(hard.at(CENTRE + Vec2::X * 5.0) < 0.001 && soft.at(CENTRE + Vec2::X * 5.0) > 0.05);

    // In a square patch, the diagonals have more light than the axes.
    let unevenness = |recipe: Recipe| {
        let mut style = recipe.load().unwrap();
        ["phosphor_grain", "tube_wander"]
            .into_iter()
            .for_each(|name| style.set(name, halation::tube::Value::Number(0.0)).unwrap());
        let light = bench.light(&style, 1080, DOT);
        let sector = |middle: f32| {
            let ring = light.samples().filter(|(at, _)| (5.0..9.0).contains(&at.distance(CENTRE)));
            let is_in = |at: Vec2| {
                (0..4).any(|turn| (at - CENTRE).normalize().dot(direction(middle + 90.0 * turn as f32)) > 0.96)
            };
            // Times the square of the distance, so that which pixels fall in the ring matters little.
            let values: Vec<_> = ring
                .filter(|it| is_in(it.0))
                .map(|(at, value)| value * f64::from(at.distance_squared(CENTRE)))
                .collect();
            values.iter().sum::<f64>() / values.len() as f64
        };
        (sector(45.0) / sector(0.0) - 1.0).abs()
    };
    let [before, after] = [crate::common::plain(), Recipe::default()].map(unevenness);
    assert!(after < 0.05 && after < before, "{before} {after}");
}

#[test]
fn a_shot_s_trail_is_fainter_and_a_retrace_runs_its_whole_way() {
    let bench = Bench::new();
    let shot = |time: f64, picture: &mut Picture| {
        picture.clear(Vec2::new(1024.0, 768.0));
        picture.dot(Vec2::new(300.0 + 1000.0 * time as f32, 384.5), Vec2::X * 1000.0, halation::picture::Ink::WHITE);
    };
    let trail = |limit: f32| {
        bench
            .light_of(&plain_tube(&[("phosphor_limit", limit), ("bloom", 0.0)]), 768, 0.2, 30.0, shot)
            .at(Vec2::new(400.0, 384.5))
    };
    assert!(trail(0.6) < 0.3 * trail(0.0) && trail(0.6) > 0.0);

    let two_lines = "100 300 100 384.5 0.5\n900 384.5 900 300 0.5";
    let [spur, whole] =
        [0.0, 1.0].map(|flyback| light_with(&bench, &[("retrace", 0.1), ("tube_flyback", flyback)], 0.0, two_lines));
    let [near, far] = [890.0, 300.0].map(|x| Vec2::new(x, 384.5));
    assert!(spur.at(far) == 0.0 && whole.at(far) > 0.0 && whole.at(near) < 0.3 * spur.at(near));
}

#[test]
fn a_colour_tube_has_pure_colours_a_mask_and_guns_that_part_towards_the_edge() {
    let bench = Bench::new();
    let light = |name, value, rows| light_with(&bench, &[("colour", 1.0), ("tint", 1.0), (name, value)], 0.0, rows);
    let [red, green, blue] = light("phosphor_purity", 1.0, "312 384.5 712 384.5 0.5 1 0.6 0.2").0[(512, 384)].0;
    assert!(blue < 0.01 * red && (green / red - 0.5).abs() < 0.02, "the hue is kept: {red} {green} {blue}");

    let (masked, even) = (light("phosphor_mask", 0.5, LINE), light("phosphor_mask", 0.0, LINE));
    let strongest = |x: u32| (0..3).max_by(|&a, &b| masked.0[(x, 384)][a].total_cmp(&masked.0[(x, 384)][b]));
    assert!(strongest(500) != strongest(501) && strongest(500) == strongest(503));
    assert_near(masked.total(), even.total(), 0.1);

    let parting = |rows| {
        let light = light("tube_convergence", 1.0, rows);
        height_of(&light, 512, 0) - height_of(&light, 512, 2)
    };
    assert!(parting("312 740.5 712 740.5 0.5") > 0.5 && parting(LINE).abs() < 0.2);
}

#[test]
fn the_glass_is_bowed_and_reflects_and_can_carry_a_graticule() {
    let bench = Bench::new();
    let empty = |changes: &[(&str, f32)]| light_with(&bench, changes, 0.0, "");
    let (corner, side) = (Vec2::new(12.0, 40.0), Vec2::new(12.0, 384.0));
    let [flat, bowed] = [0.0, 1.0].map(|curve| empty(&[("face", 0.01), ("screen_curve", curve)]));
    assert!(flat.at(corner) > 0.0 && bowed.at(corner) < 0.1 * flat.at(corner) && bowed.at(side) > 0.5 * flat.at(side));

    let reflection = empty(&[("screen_sheen", 0.01)]);
    assert!(
        reflection.total_where(|at| at.x < 512.0 && at.y < 384.0) > 0.5 * reflection.total()
            && reflection.peak() < 0.01
    );

    let ruled = empty(&[("screen_graticule", 0.05)]);
    assert!(ruled.at(Vec2::new(608.0, 150.0)) > 0.01 && ruled.at(Vec2::new(560.0, 150.0)) == 0.0);
}

#[test]
fn a_camera_adds_a_star_and_a_band_that_rolls() {
    let bench = Bench::new();
    let starred = light_with(&bench, &[("halation", 0.05), ("screen_star", 3.0)], 0.0, DOT);
    assert!(starred.at(CENTRE + direction(45.0) * 25.0) > 5.0 * starred.at(CENTRE + direction(15.0) * 25.0));
    let [dimmest, brightest] =
        range_of((0..8).map(|time| light_with(&bench, &[("screen_shutter", 0.5)], time.into(), LINE).total()));
    assert_near(dimmest / brightest, 0.5, 0.02);
}

#[test]
fn a_segment_with_a_time_has_that_much_light_whatever_its_length() {
    let bench = Bench::new();
    let ordinary = light_with(&bench, &[], 0.0, "412 384 612 384 0.5").total();
    for ends in ["412 384 612 384", "12 84 1000 700", "510 384 514 384", "512 384 512 384"] {
        assert_near(light_with(&bench, &[], 0.0, &format!("{ends} 0.5 200")).total(), ordinary, 0.06);
    }
}

#[test]
fn a_sound_gives_the_same_light_at_any_sample_rate() {
    let (bench, folder) = (Bench::new(), crate::common::cli::Folder::with("nothing", ""));
    let [slow, fast] = [8000, 192_000].map(|rate| {
        let path = folder.path().join("tone.wav");
        crate::common::write_sound(&path, rate, 0.3, |turn| [0.7 * turn(240.0).cos(), 0.5 * turn(480.0).sin()]);
        let mut source = halation::disk::load_source(&path, None, &mut Default::default()).unwrap();
        bench.light_of(&plain_tube(&BARE), 384, 0.2, 4.0, |time, picture| source.show(time, picture))
    });
    assert_near(slow.total(), fast.total(), 0.03);
    assert_near(slow.peak(), fast.peak(), 0.1);
}
