//! What effects can do, measured in the picture.

use glam::Vec2;
use halation::{
    disk::Recipe,
    picture::Picture,
    source::Source,
    tube::{Moment, Signal, Style},
};
use image::{Rgb, RgbImage};

use crate::{
    Bench, Light,
    common::{assert_near, cli::Folder, repository, scenario},
    drawing, greatest_step,
    styles::photograph,
};

const LINE: &str = "212 384 812 384 0.5";

/// Each file is an effect, in order, on a plain tube.
fn stack_in(folder: &Folder, files: &[(&str, String)]) -> Style {
    files.iter().for_each(|(name, text)| folder.write(name, text));
    let effects = files.iter().map(|(name, _)| folder.path().join(name).to_string_lossy().into()).collect();
    Recipe { effects, ..crate::changed(&[("face", 0.0), ("dither", 0.0), ("tint", 1.0), ("sag", 0.0)]) }.load().unwrap()
}

fn stack(files: &[(&str, String)]) -> Style {
    stack_in(&Folder::with("nothing", ""), files)
}

fn effect(result: &str) -> String {
    format!("fn effect(light: vec3f, uv: vec2f) -> vec3f {{ return {result}; }}")
}

fn finish(result: &str) -> String {
    format!("fn finish(colour: vec3f, uv: vec2f) -> vec3f {{ return {result}; }}")
}

fn stroke(change: &str) -> String {
    format!("fn stroke(s: TubeStroke) -> TubeStroke {{ var out = s; {change} return out; }}")
}

fn ink(result: &str) -> String {
    format!("fn ink(s: TubeStroke, distance: f32) -> vec3f {{ return {result}; }}")
}

fn bytes(bench: &Bench, style: &Style, rows: &str) -> RgbImage {
    let mut camera = bench.camera(style, 192, Signal::PNG);
    camera.photograph(0.0, 60.0, drawing(rows)).unwrap();
    camera.film.bytes().unwrap()
}

#[test]
fn each_effect_sees_the_result_of_the_one_before_and_may_use_its_names() {
    let bench = Bench::new();
    let own =
        |step: &str, result: &str| format!("const STEP = {step}; struct Knobs {{ STEP: f32 }}\n{}", effect(result));
    let style = stack(&[
        ("a.wgsl", own("2.0", "light * STEP + knobs.STEP")),
        ("b.wgsl", own("vec2f(0.0, 0.125)", "light_at(uv + STEP)")),
        ("c.wgsl", own("3.0", "light * STEP")),
        ("d.wgsl", own("vec2f(0.0, 0.125)", "light_at(uv + STEP)")),
    ]);
    let [plain, stacked] = [stack(&[]), style].map(|style| bench.light(&style, 192, LINE));
    assert_near(stacked.at(Vec2::new(512.0, 192.0)), 6.0 * plain.at(Vec2::new(512.0, 384.0)), 0.01);
    assert!(stacked.at(Vec2::new(512.0, 384.0)) < 0.001);
}

#[test]
fn a_finish_comes_after_tone_mapping_and_is_no_part_of_the_light() {
    let bench = Bench::new();
    let style = stack(&[("a.wgsl", finish("vec3f(uv.x, colour.g, 0.2)")), ("b.wgsl", finish("tube_colour(1.0 - uv)"))]);
    let [plain, finished] = [&stack(&[]), &style].map(|style| bytes(&bench, style, "0 192 1024 192 0.5"));
    assert_eq!(finished[(64, 143)], Rgb([191, plain[(191, 48)][1], 51]));
    assert_eq!(bench.light(&style, 192, LINE).greatest_difference(&bench.light(&stack(&[]), 192, LINE)), 0.0);
}

#[test]
fn a_stroke_can_be_moved_coloured_dimmed_and_widened() {
    let bench = Bench::new();
    let light = |change: &str| bench.light(&stack(&[("stroke.wgsl", stroke(change))]), 384, LINE);
    let plain = bench.light(&stack(&[]), 384, LINE);
    assert!(light("").greatest_difference(&plain) < 1e-3);
    let moved = light("out.start.y -= 100.0; out.end.y -= 100.0;");
    assert!(moved.greatest_difference(&bench.light(&stack(&[]), 384, "212 284 812 284 0.5")) < 1e-3);
    assert_near(light("out.intensity *= 0.5;").total(), plain.total() / 2.0, 0.03);
    assert!(light("out.colour = vec3f(1.0, 0.0, 0.0);").total() < 1e-3 * plain.total());

    let (wide, beside) = (light("out.width = 4.0;"), Vec2::new(512.0, 389.0));
    assert_near(wide.total(), 4.0 * plain.total(), 0.05);
    assert!(wide.at(beside) > 10.0 * plain.at(beside));
}

#[test]
fn ink_runs_on_through_joined_lines_and_starts_again_after_a_jump() {
    let bench = Bench::new();
    let style = stack(&[("stroke.wgsl", ink("vec3f(f32(distance > 250.0))"))]);
    let light = bench.light(&style, 384, "100 101 300 101 0.5\n300 101 500 101 0.5\n100 501 500 501 0.5");
    for y in [101.0, 501.0] {
        assert_eq!([200.0, 330.0, 370.0].map(|x| light.at(Vec2::new(x, y)) > 0.1), [false, false, true], "{y}");
    }
}

#[test]
fn effects_know_the_game() {
    let bench = Bench::new();
    let mut game = scenario("autopilot = true\nseconds = 8");
    let mut read = |result: &str| {
        let style = stack(&[("effect.wgsl", effect(result))]);
        bench.light_of(&style, 48, 8.0, 2.0, |time, picture| game.show(time, picture)).0[(0, 0)].0
    };
    let [x, y, score] = read("vec3f(tube_field(tube_game().ship), tube_game().score)");
    let [lives, wave, is_playing] = read("vec3f(tube_game().lives, tube_game().wave, f32(tube_game().is_playing))");
    let [beat, shot, death] = read("vec3f(tube_game().since_beat, tube_game().since_shot, tube_game().since_death)");
    let [latest, earlier, is_rock] =
        read("vec3f(tube_blast(0).age, tube_blast(1).age, f32(tube_blast(0).kind == TUBE_ROCK))");
    let mut picture = Picture::default();
    game.show(8.0, &mut picture);
    assert!(Vec2::new(x, y).distance(picture.game.unwrap().ship) < 1.0);
    assert_near(score, game.game.world.players[0].score as f32, 0.002);
    assert_eq!([lives, wave, is_playing, is_rock], [game.game.world.players[0].lives as f32, 1.0, 1.0, 1.0]);
    assert!(score > 0.0 && beat < 1.5 && shot < 8.0 && death > 1000.0 && latest <= earlier && earlier < 8.0);

    let without_game =
        stack(&[("effect.wgsl", effect("vec3f(tube_game().score, tube_game().since_beat, tube_blast(7).age)"))]);
    assert_eq!(bench.light(&without_game, 48, LINE).0[(0, 0)].0, [0.0, 1e4, 1e4]);
}

#[test]
fn a_picture_is_read_in_linear_light_with_its_alpha() {
    let (bench, folder) = (Bench::new(), Folder::with("nothing", ""));
    let picture = image::RgbaImage::from_fn(3, 2, |x, y| [188 * (x == 0) as u8, 255 * y as u8, 0, 51].into());
    picture.save(folder.path().join("sky.png")).unwrap();
    let text = format!("var sky: texture_2d<f32>;\n{}", effect("tube_image(sky, uv).rga"));
    let light = bench.light(&stack_in(&folder, &[("effect.wgsl", text)]), 48, LINE).0;
    for (place, expected) in [((0, 0), [0.5, 0.0, 0.2]), ((63, 47), [0.0, 1.0, 0.2])] {
        assert!(glam::Vec3::from(light[place].0).abs_diff_eq(expected.into(), 0.01), "{:?}", light[place]);
    }
}

#[test]
fn each_effect_has_its_own_last_frame_and_a_still_draws_a_second_of_it() {
    let bench = Bench::new();
    let style = stack(&[
        ("a.wgsl", effect("tube_previous(uv) + tube_elapsed()")),
        ("b.wgsl", effect("vec3f(light.r, tube_previous(uv).g + 1.0, 0.0)")),
    ]);
    let mut camera = bench.camera(&style, 48, Signal::Light);
    camera.photograph(5.0, 16.0, drawing(LINE)).unwrap();
    assert_eq!(camera.film.light().unwrap()[(9, 9)].0, [17.0 / 16.0, 17.0, 0.0]);
    // As for a screenshot, or a frozen studio.
    camera.frame(&Picture::default(), Moment::new(5.0, 0.0), true).unwrap();
    assert_eq!(camera.film.light().unwrap()[(9, 9)].0, [17.0 / 16.0, 17.0, 0.0]);
}

#[test]
fn a_still_and_a_clip_agree_and_from_asks_for_more_feedback() {
    let _turn = crate::one_at_a_time();
    let folder = Folder::with("count.wgsl", effect("tube_previous(uv) + 0.1 * tube_elapsed()"));
    folder.write("line.seg", LINE);
    let corner = |arguments: &str, name: &str| {
        folder.succeeds(&format!(
            "render line.seg --effect count.wgsl --size 64x48 --fps 10 --set dither=0 {arguments} -o {name}"
        ));
        folder.read(name)
    };
    let still = |arguments| image::load_from_memory(&corner(arguments, "out.png")).unwrap().into_rgb8()[(0, 0)][1];
    let (usual, longer) = (still("--time 4"), still("--time 4 --from 1"));
    assert!(longer > usual + 40 && usual == still("--time 4 --from 3"), "{usual} {longer}");
    let clip = corner("--from 4 --time 4.1", "out.gif");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let first = options.read_info(&clip[..]).unwrap().read_next_frame().unwrap().unwrap().buffer[1];
    assert!(first.abs_diff(usual) <= 3, "{first} {usual}");
}

#[test]
fn the_blurred_layers_keep_the_light_and_have_the_radius_asked_for() {
    let bench = Bench::new();
    let light = |result: &str| bench.light(&stack(&[("effect.wgsl", effect(result))]), 540, "492 384 532 384 1");
    let spread = |light: &Light| {
        let squares = light.samples().map(|(place, value)| (place - Vec2::new(512.0, 384.0)).powf(2.0) * value as f32);
        let variance = squares.sum::<Vec2>() / light.samples().map(|it| it.1 as f32).sum::<f32>();
        (variance - Vec2::new(40.0 * 40.0 / 12.0, 0.0)).max(Vec2::ZERO).powf(0.5) / 768.0
    };
    let sharp = light("tube_sharp(uv)");
    assert!(sharp.at(Vec2::new(512.0, 400.0)) == 0.0 && sharp.total() > 0.0);
    for radius in [0.01, 0.03, 0.1] {
        let [round, sideways] = ["glow", "streak"].map(|name| light(&format!("tube_{name}(uv, {radius})")));
        [&round, &sideways].into_iter().for_each(|blurred| assert_near(blurred.total(), sharp.total(), 0.06));
        [spread(&round).y, spread(&sideways).x].into_iter().for_each(|sigma| assert_near(sigma, radius, 0.15));
        assert!(spread(&sideways).y < 0.005);
    }
}

#[test]
fn glsl_has_shadertoy_s_inputs_with_y_upward() {
    let bench = Bench::new();
    let toy = "
        #define UNUSED \\
            float broken = iTime;
        #ifdef NEVER
        float left_out = iTime;
        #endif
        vec2 size = iResolution.xy, unset, both[2] = vec2[2](size, iCurrentCursor.xy + iDate.xy);
        struct Knobs { float level2; /* [0, 1] = 0.2 */ };
        vec3 read(sampler2D channel, vec2 at) { return texture(channel, at).rgb; }
        void mainImage(out vec4 fragColor, in vec2 fragCoord) {
            vec2 uv = fragCoord / both[0];
            fragColor = vec4(uv.y, read(iChannel0, uv).g, knobs.level2 + iTime + float(iFrame) + iMouse.x, 1.0);
        }";
    let [plain, shown] =
        [stack(&[]), stack(&[("toy.glsl", toy.into())])].map(|it| bytes(&bench, &it, "0 192 1024 192 0.5"));
    assert_eq!(shown[(100, 48)], Rgb([191, plain[(100, 48)][1], 51]));
}

#[test]
fn nan_is_passed_over_in_play_and_marked_in_the_studio() {
    let (bench, nan) = (Bench::new(), "bitcast<f32>(0x7fc00000u + u32(seconds()))");
    let plain = bytes(&bench, &stack(&[]), LINE);
    for text in [effect("light * NAN"), finish("colour * NAN"), stroke("out.end.x = NAN;"), ink("vec3f(NAN)")] {
        let mut style = stack(&[("a.wgsl", text.replace("NAN", nan))]);
        assert!(greatest_step(&bytes(&bench, &style, LINE), &plain) <= 1, "{text}");
        style.marks_nan = true;
        let [red, green, blue] = bytes(&bench, &style, LINE)[(128, 96)].0;
        assert!(red > 100 && green == 0 && blue == red, "{text}");
    }
}

#[test]
fn every_shader_in_the_manual_changes_the_picture() {
    let (bench, folder) = (Bench::new(), Folder::with("backdrop.png", include_bytes!("../../assets/icon.png")));
    let (page, plain) =
        (std::fs::read_to_string(repository("docs/shaders.md")).unwrap(), photograph(&bench, &stack(&[])));
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let shaders: Vec<_> = blocks.filter(|(language, _)| ["wgsl", "glsl"].contains(language)).collect();
    assert!(shaders.len() >= 11);
    for (language, text) in shaders {
        let style = stack_in(&folder, &[(&format!("example.{language}"), text.into())]);
        assert!(greatest_step(&photograph(&bench, &style), &plain) > 10, "{text}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_gallery_looks_the_same_on_vulkan_and_gl_and_in_a_screenshot() {
    use glam::UVec2;
    use halation::{desktop::Camera, tube::GALLERY};

    use crate::styles::card;

    let (_turn, size) = (crate::one_at_a_time(), UVec2::new(320, 200));
    let everything: Vec<_> = GALLERY.iter().map(|it| it.name).filter(|name| *name != "blueprint").collect();
    for names in [&everything[..], &["echo", "blueprint"], &["backdrop", "dashes", "echo"]] {
        let style = Recipe { effects: names.iter().map(|name| name.to_string()).collect(), ..Recipe::default() }
            .load()
            .unwrap();
        let [vulkan, gl] = crate::vulkan_and_gl().map(|gpu| {
            let (mut camera, mut picture) = (Camera::new(&gpu, &style, size, Signal::PNG).unwrap(), Picture::default());
            camera.photograph(0.1, 30.0, card).unwrap();
            card(0.1, &mut picture);
            let again = gpu.screenshot(&mut camera.renderer, &style, &picture, size, Moment::new(0.1, 0.0)).unwrap();
            [camera.film.bytes().unwrap(), again.bytes().unwrap()]
        });
        let mean_step = |a: &RgbImage, b: &RgbImage| {
            a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
        };
        let steps = [mean_step(&vulkan[0], &gl[0]), mean_step(&vulkan[0], &vulkan[1]), mean_step(&gl[0], &gl[1])];
        assert!(steps.iter().all(|step| *step < 1.0), "{names:?}: {steps:?}");
    }
}

#[test]
fn glsl_runs_as_a_browser_runs_it() {
    let bench = Bench::new();
    let toy = "
        bool count(inout float t) { t += 1.; return true; }
        #if 0
        float twice(float x) {
        #else
        float twice(float x) {
        #endif
            return 2. * x;
        }
        float height = twice(iResolution.y);
        void mainImage(out vec4 o, vec2 u) {
            float loops, calls;
            for (float i; i++ < 4.;) for (float j; j++ < 4.;) loops++;
            bool no = u.x < 0., yes = !no;
            if (no && count(calls) || yes == yes && (yes || count(calls)) && count(calls) || count(calls)) calls += 10.;
            if (yes) no && count(calls);
            bool last = yes && u.x >= 0. ? no || count(calls) : no;
            o = vec4(loops, calls, height / 4., 1) / 255.;
        }";
    assert_eq!(bytes(&bench, &stack(&[("toy.glsl", toy.into())]), LINE)[(9, 9)], Rgb([16, 12, 96]));
}

#[cfg(target_os = "linux")]
#[test]
fn thousands_of_strokes_are_each_changed_once_on_vulkan_and_gl() {
    use glam::UVec2;
    use halation::desktop::Camera;

    let _turn = crate::one_at_a_time();
    let dashes = |shift: u32| {
        (0..2500)
            .map(|it| format!("{0} {1} {0} {2} 0.5\n", 50 + it % 50 * 16 + shift, 20 + it / 50 * 14, 28 + it / 50 * 14))
            .collect::<String>()
    };
    for gpu in crate::vulkan_and_gl() {
        let [moved, plain] =
            [(stack(&[("stroke.wgsl", stroke("out.start.x += 8.0; out.end.x += 8.0;"))]), 0), (stack(&[]), 8)].map(
                |(style, shift)| {
                    let mut camera = Camera::new(&gpu, &style, UVec2::new(1024, 768), Signal::PNG).unwrap();
                    camera.photograph(0.0, 60.0, drawing(&dashes(shift))).unwrap();
                    camera.film.bytes().unwrap()
                },
            );
        assert!(greatest_step(&moved, &plain) <= 2);
    }
}
