//! Each look against a small picture that has been looked at and accepted. The measures elsewhere can all hold of a
//! picture that is plausible but wrong.
//!
//! To accept a change, look at the new pictures in `target/tmp/references/vulkan`, then copy them to `assets/references`.
#![cfg(target_os = "linux")]

use std::{fs, path::Path};

use halation::{
    desktop::{
        Gpu,
        references::{MOST_DIFFERENCE, REFERENCES, difference, photograph},
    },
    disk::Recipe,
    tube::{BUILT_IN_LOOKS, Value},
};

use crate::{common::cli::Folder, one_at_a_time, vulkan_and_gl};

#[test]
fn each_look_is_like_its_reference_on_vulkan_and_gl() {
    assert_eq!(REFERENCES.map(|it| it.0), BUILT_IN_LOOKS.map(|it| it.0));
    let (_turn, mut unlike) = (one_at_a_time(), Vec::new());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("references");
    for gpu in vulkan_and_gl() {
        let backend = gpu.adapter.get_info().backend;
        for (look, reference) in REFERENCES {
            let image = photograph(&gpu, Recipe::of(look).load().unwrap()).unwrap();
            let difference = difference(&image, reference).unwrap();
            println!("{look} on {backend}: {difference:.4}");
            let path = folder.join(format!("{backend}/{look}.png"));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            image.save(&path).unwrap();
            unlike.extend((difference > MOST_DIFFERENCE).then_some(path));
        }
    }
    assert!(unlike.is_empty(), "these are unlike their references: {unlike:#?}");
}

#[test]
fn a_plausible_but_wrong_picture_is_unlike_the_reference() {
    let (_turn, gpu, (look, reference)) = (one_at_a_time(), Gpu::offscreen().unwrap(), REFERENCES[0]);
    for (name, value) in [
        ("spot", 0.75),
        ("bloom", 0.15),
        ("halation_radius", 40.0),
        ("afterglow", 0.0),
        ("exposure", 2.5),
        ("tint", 0.8),
    ] {
        let mut style = Recipe::of(look).load().unwrap();
        style.set(name, Value::Number(value)).unwrap();
        let difference = difference(&photograph(&gpu, style).unwrap(), reference).unwrap();
        println!("{name} = {value}: {difference:.4}");
        assert!(difference > MOST_DIFFERENCE, "{name}");
    }
}

#[test]
fn check_reports_every_look_and_times_every_scene() {
    let _turn = one_at_a_time();
    let report = Folder::with("nothing", "").succeeds("check");
    assert_eq!(report.matches("  right").count(), BUILT_IN_LOOKS.len(), "{report}");
    let timed = report.lines().filter(|line| line.contains("3840x2160"));
    let frame_ms: Vec<f64> = timed.map(|line| line.split_whitespace().nth(3).unwrap().parse().unwrap()).collect();
    assert!(frame_ms.len() == 3 && frame_ms.iter().all(|&ms| ms > 0.0), "{report}");
}
