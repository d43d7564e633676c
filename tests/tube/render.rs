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

    let bytes = std::io::Cursor::new(folder.read("a.PNG"));
    let tags = png::Decoder::new(bytes).read_info().unwrap().info().clone();
    assert!(tags.srgb.is_some() && tags.gama_chunk.is_some() && tags.chrm_chunk.is_some());

    folder.succeeds("render a.seg -o a.exr --size 321x240 --look clean");
    assert!(image::load_from_memory(&folder.read("a.exr")).unwrap().into_rgb32f()[(160, 120)][1] > 2.0);
}

#[test]
fn a_still_of_voyage_is_on_the_tube_of_its_moment() {
    let rules = "base = 'voyage'\n[stages.the_carrier]\nseconds = 1\narrivals = []";
    let (_turn, folder) = (one_at_a_time(), Folder::with("short.toml", rules));
    folder.write("a.toml", "rules = 'short.toml'\nwave = 12\nautopilot = true");
    let still = |flags: &str| {
        folder.succeeds(&format!("render a.toml -o a.png --size 160x90 --fps 10 {flags}"));
        folder.read("a.png")
    };
    assert!(still("--time 0.5") == still("--time 0.5 --look scanner"));
    assert!(
        still("--time 9") == still("--time 9 --look scope") && still("--time 9") != still("--time 9 --look scanner")
    );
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
    assert_eq!(probe(&folder, "a.mp4", "codec_type,duration"), "video,1.500000\naudio,1.500000\n");
    let tags = probe(&folder, "a.mp4", "color_range,color_space,color_transfer,color_primaries");
    assert_eq!(tags.trim(), "tv,bt709,iec61966-2-1,bt709");
}

#[cfg(target_os = "linux")]
fn probe(folder: &Folder, name: &str, entries: &str) -> String {
    let mut ffprobe = Command::new("ffprobe");
    ffprobe.args(["-v", "error", "-show_entries", &format!("stream={entries}"), "-of", "csv=p=0", name]);
    String::from_utf8(ffprobe.current_dir(folder.path()).output().unwrap().stdout).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn an_ffmpeg_without_x264_says_so_and_makes_a_sharp_clip() {
    use std::os::unix::fs::PermissionsExt;
    let (_turn, folder) = (one_at_a_time(), Folder::with("a.toml", "rules = 'swarm'\nseconds = 1"));
    // The real one, with x264 neither on its list nor its default.
    let script = r#"#!/bin/sh
        PATH=${PATH#*:}
        case "$*" in *x264*) exit 1 ;; *-encoders*) ffmpeg "$@" | grep -v x264; exit ;; *-c:v*) exec ffmpeg "$@" ;; esac
        exec ffmpeg $(echo "$*" | sed 's/-f mp4/-c:v mpeg4 &/')"#;
    folder.write("bin/ffmpeg", script);
    fs::set_permissions(folder.path().join("bin/ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}/bin:{}", folder.path().display(), std::env::var("PATH").unwrap());
    let output = folder.command("render a.toml --size 640x360 --fps 30 -o a.mp4").env("PATH", path).output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("no libx264"));

    folder.succeeds(&format!("render a.toml --size 640x360 --fps 30 --time {} -o true.png", 29.0 / 30.0));
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-i", "a.mp4", "-update", "1", "last.png"]).current_dir(folder.path());
    assert!(ffmpeg.status().unwrap().success());
    let [wanted, got] =
        ["true.png", "last.png"].map(|name| image::load_from_memory(&folder.read(name)).unwrap().into_luma8());
    let error =
        wanted.iter().zip(got.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / wanted.len() as f64;
    assert!(error < 3.0, "{error}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_render_that_fails_or_is_stopped_leaves_the_older_file_and_nothing_else() {
    let (_turn, folder, temporary) = (one_at_a_time(), Folder::with("a.toml", GAME), Folder::with("other", ""));
    let count = |folder: &Folder| fs::read_dir(folder.path()).unwrap().count();
    ["a.mp4", "a.gif"].into_iter().for_each(|name| folder.write(name, "older"));
    let without_ffmpeg = folder.command("render a.toml --size 64x48 -o a.mp4").env("PATH", "").output().unwrap();
    assert!(String::from_utf8_lossy(&without_ffmpeg.stderr).contains("video needs `ffmpeg`"));

    // The last also clears away what the killed ffmpeg was working on.
    for (name, signal, status) in [("a.gif", "-KILL", None), ("a.mp4", "-KILL", None), ("a.mp4", "-INT", Some(130))] {
        let mut command = folder.command(&format!("render a.toml --time 1000 --size 320x240 -o {name}"));
        let mut child = command.env("TMPDIR", temporary.path()).spawn().unwrap();
        let is_writing = |id: u32| {
            let open_files = fs::read_dir(format!("/proc/{id}/fd")).unwrap().flatten();
            let mut targets = open_files.filter_map(|file| fs::read_link(file.path()).ok());
            let parent = if name == "a.gif" { &folder } else { &temporary };
            targets.any(|path| {
                path.starts_with(parent.path())
                    && (name == "a.gif" || path.ends_with("sound.wav"))
                    && !path.ends_with("a.toml")
            })
        };
        while !is_writing(child.id()) {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap();
        assert_eq!((child.wait().unwrap().code(), folder.read(name), count(&folder)), (status, b"older".into(), 3));
    }
    assert_eq!(count(&temporary), 1);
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
