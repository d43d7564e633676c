//! The phosphor.

use glam::Vec2;
use halation::{picture::Ink, tube::Signal};

use crate::{
    Bench, Light,
    common::{assert_near, scenario},
    drawing, plain_tube,
};

/// One frame at 30 frames a second.
const FLASH: &str = "512 384 512 384 1\nat 0.03333333";

#[test]
fn a_flash_fades_as_a_power_law() {
    let (bench, style) = (Bench::new(), plain_tube(&[]));
    let [early, late] = [0.1, 0.4].map(|time| bench.light_at(&style, 720, time, 60.0, FLASH));
    for measure in [Light::total, Light::peak] {
        let slope = (measure(&late) / measure(&early)).ln() / 4_f64.ln();
        assert!((-1.8..-0.8).contains(&slope), "{slope}");
    }
}

#[test]
fn the_afterglow_is_the_same_at_any_frame_rate() {
    let (bench, style) = (Bench::new(), plain_tube(&[]));
    let [slow, usual, fast] = [30.0, 60.0, 240.0].map(|fps| bench.light_at(&style, 360, 0.3, fps, FLASH));
    for measure in [Light::total, Light::peak] {
        assert_near(measure(&usual), measure(&slow), 0.15);
        assert_near(measure(&fast), measure(&slow), 0.15);
    }
}

#[test]
fn the_afterglow_goes_all_the_way_down() {
    let (bench, style) = (Bench::new(), plain_tube(&[]));
    for fps in [30, 360] {
        let (mut camera, mut draw, mut frame) = (bench.camera(&style, 96, Signal::Light), drawing(FLASH), 0);
        let [early, late, gone] = [3, 50, 200].map(|tenths| {
            let last = tenths * fps / 10;
            for frame in std::mem::replace(&mut frame, last + 1)..=last {
                crate::next_frame(&mut camera, f64::from(frame) / f64::from(fps), fps.into(), frame == last, &mut draw);
            }
            Light(camera.film.light().unwrap())
        });
        assert!(late.total() < 0.05 * early.total() && gone.peak() < 1e-6, "at {fps} frames a second");
    }
}

#[test]
fn a_still_picture_is_as_bright_at_any_frame_rate() {
    let (bench, style) = (Bench::new(), plain_tube(&[]));
    let [slow, fast] = [30.0, 240.0].map(|fps| bench.light_at(&style, 240, 0.5, fps, "300 384 700 384 0.5").total());
    assert_near(slow, fast, 0.01);
}

#[test]
fn a_shot_leaves_one_streak_at_any_frame_rate_and_a_rock_stays_crisp() {
    let (bench, style) =
        (Bench::new(), plain_tube(&[("bloom", 0.0), ("veil", 0.0), ("halation", 0.0), ("retrace", 0.0)]));
    let text =
        "spawns = false\npress = [{ button = 'fire' }]\nrocks = [{ position = [300, 600], velocity = [200, 0] }]";
    let streaks = [30.0, 60.0, 144.0].map(|fps| {
        let mut game = scenario(text);
        let light = bench.light_of(&style, 768, 0.6, fps, |time, picture| game.draw(time, Default::default(), picture));
        let brightest_rock = |from, to| {
            light
                .samples()
                .filter(|(at, _)| at.y > 500.0 && (from..to).contains(&at.x))
                .map(|it| it.1)
                .fold(0.0, f64::max)
        };
        assert!(brightest_rock(0.0, 380.0) < 0.01 * brightest_rock(380.0, 500.0));

        // The shot is at 817.
        let streak: Vec<_> = (700..808).map(|x| light.at(Vec2::new(x as f32, 384.0))).collect();
        assert!(streak.windows(2).all(|pair| (0.93..1.1).contains(&(pair[1] / pair[0]))), "beads at {fps}: {streak:?}");
        streak.iter().sum::<f64>()
    });
    assert!(streaks[0] > 0.5);
    streaks.into_iter().for_each(|streak| assert_near(streak, streaks[0], 0.15));
}

#[test]
fn wiping_strokes_and_fading_every_texel_leave_the_same_afterglow() {
    let (bench, style) = (Bench::new(), plain_tube(&[("afterglow", 0.5), ("retrace", 0.0)]));
    // Blanks make a picture too crowded to be wiped: never, always, or in every other quarter of a second.
    let [wiped, faded, mixed] = [|_| false, |_| true, |time: f64| time % 0.5 < 0.25].map(|is_crowded| {
        bench.light_of(&style, 240, 1.1, 60.0, |time, picture| {
            let x = 100.0 + 700.0 * time as f32;
            picture.clear(Vec2::new(1024.0, 768.0));
            picture.line(Vec2::new(x, 100.0), Vec2::new(x + 40.0, 300.0), Ink::WHITE);
            picture.dot(Vec2::new(x, 500.0), Vec2::X * 700.0, Ink::WHITE.at(0.1));
            (0..if is_crowded(time) { 2000 } else { 0 })
                .for_each(|_| picture.line(Vec2::ZERO, Vec2::X, Ink::WHITE.at(0.0)));
        })
    });
    for light in [wiped, mixed] {
        assert!(light.greatest_difference(&faded) < 0.01 * faded.peak());
        assert_near(light.total(), faded.total(), 0.01);
    }
}

#[test]
fn a_still_has_the_tail_that_showing_every_frame_leaves() {
    let (bench, style) = (Bench::new(), halation::disk::Recipe::of("radar").load().unwrap());
    let moving = |time: f64, picture: &mut halation::picture::Picture| {
        let x = 100.0 + 80.0 * time as f32;
        picture.clear(Vec2::new(1024.0, 768.0));
        picture.line([x, 300.0].into(), [x, 460.0].into(), Ink::WHITE);
    };
    let [mut still, mut every] = [(); 2].map(|()| bench.camera(&style, 240, Signal::PNG));
    still.photograph(10.0, 60.0, moving).unwrap();
    (0..=600).for_each(|frame| crate::next_frame(&mut every, f64::from(frame) / 60.0, 60.0, true, moving));
    let step = crate::greatest_step(&still.film.bytes().unwrap(), &every.film.bytes().unwrap());
    assert!(step <= 6, "{step}");
}
