//! Targets, backends and sizes.

use glam::UVec2;
use halation::{
    desktop::{Camera, Film, Timer},
    disk::Recipe,
    draw::test_card,
    picture::{Ink, Picture},
    tube::{Moment, Signal},
};

use crate::{Bench, Light, common::with_shader, drawing, greatest_step, plain_tube};

fn card(mut camera: Camera) -> image::RgbImage {
    camera.photograph(0.2, 30.0, test_card).unwrap();
    camera.film.bytes().unwrap()
}

#[test]
fn srgb_and_plain_targets_get_the_same_bytes() {
    let (bench, style) = (Bench::new(), Recipe::default().load().unwrap());
    let [plain, srgb] = [Signal::PNG, Signal::Standard(wgpu::TextureFormat::Rgba8UnormSrgb)]
        .map(|signal| card(bench.camera(&style, 480, signal)));
    assert!(greatest_step(&plain, &srgb) <= 1 && plain.contains(&255));
}

#[test]
fn a_screenshot_is_the_picture_on_any_surface() {
    use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgb10a2Unorm};
    let (bench, style, size) = (Bench::new(), Recipe::of("colour").load().unwrap(), UVec2::new(320, 240));
    let (mut picture, moment) = (Picture::default(), Moment::new(0.0, 0.016));
    drawing("100 384 900 384 0.5 1 0 0")(0.0, &mut picture);
    let screenshot = |signal| {
        let mut renderer = bench.gpu.renderer(&style, signal).unwrap();
        bench.draw(&mut renderer, &picture, size, moment, None);
        let mut png = Vec::new();
        bench.gpu.screenshot(&mut renderer, &style, &picture, size, moment).unwrap().write_png(&mut png).unwrap();
        image::load_from_memory(&png).unwrap().into_rgb8()
    };
    let expected = screenshot(Signal::PNG);
    assert!(expected[(160, 120)][0] > 150 && expected[(160, 120)][2] < 60);
    for signal in [Bgra8Unorm, Bgra8UnormSrgb, Rgb10a2Unorm].map(Signal::Standard).into_iter().chain([Signal::Hdr]) {
        assert!(greatest_step(&screenshot(signal), &expected) <= 1, "{signal:?}");
    }
}

#[test]
fn a_png_that_runs_out_of_room_anywhere_is_an_error() {
    let bench = Bench::new();
    let mut camera = bench.camera(&Recipe::default().load().unwrap(), 240, Signal::PNG);
    camera.photograph(0.0, 60.0, drawing("100 384 900 384 0.5")).unwrap();
    let mut png = Vec::new();
    camera.film.write_png(&mut png).unwrap();
    for room in [0, 40, png.len() / 2].into_iter().chain(png.len() - 30..png.len()) {
        assert!(camera.film.write_png(&mut png[..room]).is_err(), "{room}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn vulkan_and_gl_give_the_same_picture_with_every_look_and_effect() {
    let _turn = crate::one_at_a_time();
    let gpus = crate::vulkan_and_gl();
    let mut styles: Vec<_> =
        halation::tube::BUILT_IN_LOOKS.map(|(look, _)| (look, Recipe::of(look).load().unwrap())).into();
    styles.push(("the starter", with_shader("effect.wgsl", include_str!("../../assets/starter-effect.wgsl")).unwrap()));
    // Every other one is on a tube with three guns.
    for (effect, look) in halation::tube::GALLERY.iter().zip(["cabinet", "colour"].iter().cycle()) {
        styles.push((effect.name, Recipe { effects: vec![effect.name.into()], ..Recipe::of(look) }.load().unwrap()));
    }
    for (name, style) in styles {
        let [vulkan, gl] =
            gpus.each_ref().map(|gpu| card(Camera::new(gpu, &style, UVec2::new(803, 601), Signal::PNG).unwrap()));
        assert!(greatest_step(&vulkan, &gl) <= 4 && gl.contains(&255), "{name}: {}", greatest_step(&vulkan, &gl));
    }
}

#[test]
fn highlights_of_any_colour_roll_off_to_white() {
    let bench = Bench::new();
    let mut camera = bench.camera(&Recipe::of("colour").load().unwrap(), 768, Signal::PNG);
    camera.photograph(0.0, 60.0, drawing("500.5 300.5 500.5 300.5 1 1 0 0\n100 500.5 400 500.5 0.5 1 0 0")).unwrap();
    let image = camera.film.bytes().unwrap();
    let [red, green, _] = image[(250, 500)].0;
    assert!(image[(500, 300)].0 == [255; 3] && red > 200 && green < 60);
}

#[test]
fn hdr_keeps_highlights_above_white_and_under_the_screen_s_peak() {
    let (bench, size) = (Bench::new(), UVec2::new(640, 480));
    let (mut renderer, film) =
        (bench.gpu.renderer(&plain_tube(&[]), Signal::Hdr).unwrap(), Film::new(&bench.gpu, size, Signal::Hdr).unwrap());
    let mut picture = Picture::default();
    test_card(0.0, &mut picture);
    bench.draw(&mut renderer, &picture, size, Moment { headroom: 4.0, ..Moment::new(0.0, 0.016) }, Some(film.output()));
    assert!((3.5..=4.0).contains(&Light(film.light().unwrap()).peak()));
}

#[test]
fn hdr_scales_the_whole_picture_and_the_overlay_to_the_desktop_s_white() {
    let (bench, size, mut picture) = (Bench::new(), UVec2::new(320, 240), Picture::default());
    test_card(0.0, &mut picture);
    picture.begin_overlay();
    picture.line([20.0, 20.0].into(), [900.0, 20.0].into(), Ink::WHITE);
    let [plain, mut bright] = [1.0, 2.5].map(|white| {
        let mut renderer = bench.gpu.renderer(&plain_tube(&[]), Signal::Hdr).unwrap();
        let (film, moment) = (Film::new(&bench.gpu, size, Signal::Hdr).unwrap(), Moment::new(0.0, 0.016));
        bench.draw(&mut renderer, &picture, size, Moment { white, headroom: 3.0, ..moment }, Some(film.output()));
        Light(film.light().unwrap())
    });
    bright.0.iter_mut().for_each(|part| *part /= 2.5);
    assert!(plain.peak() > 2.0 && plain.greatest_difference(&bright) < 0.01);
}

/// Only a shader that leaves a pixel out can tell.
#[test]
fn a_target_that_is_wholly_overwritten_is_not_loaded() {
    let bench = Bench::new();
    let effect = "fn effect(light: vec3f, uv: vec2f) -> vec3f { if seconds() > 0.5 { discard; } return vec3f(9.0); }";
    let mut camera = bench.camera(&with_shader("effect.wgsl", effect).unwrap(), 48, Signal::PNG);
    let pixels = [0.0, 1.0].map(|time| {
        crate::next_frame(&mut camera, time, 60.0, true, drawing(""));
        camera.film.bytes().unwrap()[(30, 20)].0
    });
    assert_eq!(pixels, [[255; 3], [0; 3]]);
}

#[test]
fn pass_times_come_later_and_not_by_waiting() {
    let bench = Bench::new();
    let mut camera = bench.camera(&plain_tube(&[]), 240, Signal::PNG);
    camera.timer = Timer::new(&bench.gpu);
    let times = [0.0, 0.1, 0.2].map(|time| {
        crate::next_frame(&mut camera, time, 60.0, true, test_card);
        camera.timer.as_mut().unwrap().latest(&bench.gpu)
    });
    assert!(times[0].is_none() && times[1].unwrap()[3] > 0.0 && times[2] != times[1]);
}

#[test]
fn the_face_shows_where_the_field_ends() {
    let bench = Bench::new();
    let mut camera =
        Camera::new(&bench.gpu, &Recipe::default().load().unwrap(), UVec2::new(640, 360), Signal::PNG).unwrap();
    camera.photograph(0.0, 60.0, drawing("")).unwrap();
    let image = camera.film.bytes().unwrap();
    assert!(image[(70, 180)].0 == [0; 3] && (2..16).contains(&image[(90, 180)][1]));
}

#[test]
fn one_renderer_draws_any_size() {
    let bench = Bench::new();
    let (mut renderer, mut picture) =
        (bench.gpu.renderer(&plain_tube(&[]), Signal::Light).unwrap(), Picture::default());
    test_card(0.0, &mut picture);
    for size in [[1, 1], [1, 4000], [4000, 1], [3, 2], [5120, 1440], [7680, 4320]].map(UVec2::from) {
        let film = Film::new(&bench.gpu, size, Signal::Light).unwrap();
        bench.draw(&mut renderer, &picture, size, Moment::new(0.0, 0.016), Some(film.output()));
        let light = Light(film.light().unwrap());
        assert!(light.is_sound() && (size.min_element() < 100 || light.peak() > 10.0), "{size}");
    }
}

#[test]
fn the_overlay_is_readable_whatever_the_effect_does() {
    let (bench, glare) = (Bench::new(), "fn effect(light: vec3f, uv: vec2f) -> vec3f { return vec3f(99.0); }");
    let mut camera = bench.camera(&with_shader("effect.wgsl", glare).unwrap(), 768, Signal::PNG);
    let draw = |_, picture: &mut Picture| {
        picture.shade([0.0, 0.0].into(), [200.0, 200.0].into(), 0.92);
        picture.line([20.0, 100.5].into(), [180.0, 100.5].into(), Ink::WHITE);
    };
    camera.photograph(0.0, 60.0, draw).unwrap();
    let image = camera.film.bytes().unwrap();
    assert_eq!([image[(100, 100)][1] > 240, image[(100, 90)][1] < 30, image[(300, 90)][1] == 255], [true; 3]);
}

#[test]
fn a_destroyed_device_is_known_to_be_lost() {
    let bench = Bench::new();
    assert!(bench.gpu.ensure_alive().is_ok());
    bench.gpu.device.destroy();
    assert!(bench.gpu.ensure_alive().is_err());
}
