//! The real binary, in the commands that draw.

#[cfg(target_os = "linux")]
use std::{fs, process::Command};

use serde_json::Value;

use crate::{common::cli::Folder, one_at_a_time};

const GAME: &str = "autopilot = true\nseconds = 2";

#[test]
fn png_and_exr() {
    let (_turn, folder) = (one_at_a_time(), Folder::with("a.seg", "512 384 512 384 1"));
    folder.succeeds("render a.seg -o a.PNG --size 321x240 --set tint=1,0,0");
    let png = image::load_from_memory(&folder.read("a.PNG")).unwrap().into_rgb8();
    assert!(png.dimensions() == (321, 240) && png[(160, 120)][0] == 255 && png[(166, 120)][0] > png[(166, 120)][2]);

    folder.succeeds("render a.seg -o a.exr --size 321x240");
    assert!(image::load_from_memory(&folder.read("a.exr")).unwrap().into_rgb32f()[(160, 120)][1] > 2.0);
}

#[test]
fn bench_prints_one_line() {
    let (_turn, folder) = (one_at_a_time(), Folder::with("a.seg", "1 2 3 4 1\n5 6 7 8 1"));
    let report: Value = serde_json::from_str(&folder.succeeds("bench a.seg --frames 3 --size 64x64")).unwrap();
    assert!(report["segments"] == 2 && report["adapter"].is_string() && report["backend"].is_string());
    assert!(
        report["frame_ms"]["p99"].as_f64() >= report["frame_ms"]["median"].as_f64()
            && report["pass_ms"]["screen"].as_f64() > Some(0.0)
    );
}

#[test]
fn render_and_bench_fail_on_a_broken_shader() {
    let folder = Folder::with("a.seg", "");
    folder.write("mine/effect.wgsl", "\nfn effect(");
    let error = folder.fails(1, "render a.seg -o a.png --shaders mine");
    assert!(error.contains("effect.wgsl:2:") && error == folder.fails(1, "bench a.seg --shaders mine"), "{error}");
}

#[test]
fn a_gif_has_its_frames_and_its_length() {
    let (_turn, folder) = (one_at_a_time(), Folder::with("a.toml", GAME));
    folder.succeeds("render a.toml --from 1 --fps 30 --size 160x120 -o a.gif");
    let frames = gif::DecodeOptions::new()
        .read_info(&folder.read("a.gif")[..])
        .unwrap()
        .into_iter()
        .map(|frame| frame.unwrap().delay)
        .collect::<Vec<_>>();
    assert_eq!((frames.len(), frames.iter().sum::<u16>()), (30, 100));

    folder.write("still.seg", "");
    folder.succeeds("render still.seg --fps 3 --size 16x12 -o still.gif");
}

#[test]
#[cfg(target_os = "linux")]
fn an_mp4_has_picture_and_sound_under_any_name() {
    let (_turn, folder) = (one_at_a_time(), Folder::with("a.toml", GAME));
    let name = "-i concat:$(x) 'é' %d.mp4";
    assert!(
        folder
            .command("render a.toml --from 0.5 --fps 20 --size 161x121")
            .arg(format!("--output={name}"))
            .status()
            .unwrap()
            .success()
    );
    fs::rename(folder.path().join(name), folder.path().join("a.mp4")).unwrap();
    let probe = Command::new("ffprobe")
        .args(["-v", "error", "-show_entries", "stream=codec_type,duration", "-of", "csv=p=0"])
        .arg(folder.path().join("a.mp4"))
        .output();
    assert_eq!(String::from_utf8(probe.unwrap().stdout).unwrap(), "video,1.500000\naudio,1.500000\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_or_interrupted_render_leaves_the_older_file() {
    let (_turn, folder) = (one_at_a_time(), Folder::with("a.toml", GAME));
    folder.write("a.mp4", "older");
    let entries = || fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    let without_ffmpeg = folder.command("render a.toml --size 64x48 -o a.mp4").env("PATH", "").output().unwrap();
    assert!(String::from_utf8_lossy(&without_ffmpeg.stderr).contains("video needs `ffmpeg`"));

    let mut child = folder.command("render a.toml --time 100 -o a.mp4").spawn().unwrap();
    while !entries().iter().any(|path| path.join("log").exists()) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!((folder.read("a.mp4"), entries().len()), (b"older".into(), 2));
}

#[test]
#[cfg(target_os = "linux")]
fn the_validation_layers_have_nothing_to_say() {
    let (_turn, folder) = (one_at_a_time(), Folder::with("a.toml", GAME));
    for arguments in ["bench a.toml --frames 2 --size 200x100", "render a.toml --look colour --size 200x100 -o a.exr"] {
        let mut command = folder.command(arguments);
        let output = command
            .env("WGPU_BACKEND", "vulkan")
            .env("WGPU_VALIDATION", "1")
            .env("VK_LOADER_DEBUG", "layer")
            .env("RUST_LOG", "error")
            .output()
            .unwrap();
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(log.contains("Insert instance layer \"VK_LAYER_KHRONOS_validation\""), "the layers are not installed");
        assert!(output.status.success() && crate::common::validation_errors(&log).is_empty(), "{log}");
    }
}

#[test]
fn a_shader_that_is_one_long_chain_draws_up_to_the_limit() {
    let (_turn, folder) = (one_at_a_time(), Folder::with("a.seg", ""));
    let write = |start: &str, link: &str, end: &str, kilobytes: usize| {
        let chain = link.repeat((kilobytes * 1024 - 150) / link.len());
        let head = "fn effect(light: vec3f, uv: vec2f) -> vec3f { let b = uv.x > 0.5;";
        folder.write("effect.wgsl", format!("{head} {start}{chain}{end} return light; }}"));
    };
    for (start, link, end) in [("_ = ", "!", "b;"), ("_ = 1", "+1", ";"), ("if b {}", "else if b{}", "")] {
        write(start, link, end, 64);
        folder.succeeds("render a.seg --shaders . --size 16x12 -o a.png");
    }
    write("_ = ", "!", "b;", 65);
    assert!(folder.fails(1, "render a.seg --shaders . -o a.png").contains("larger than the limit of 64 KB"));
}
