//! Shaders and looks as they are edited, as far as that needs no GPU.

use std::{fs, path::Path};

use halation::{
    disk::{Launch, Recipe, StyleFlags},
    input::Phase,
    tube::Value,
};
use tempfile::TempDir;

use crate::common::{
    repository,
    visit::{Visit, launch},
};

pub fn effect(default: f32) -> String {
    format!(
        "struct Knobs {{\n    /// Help. [0, 200] = {default}\n    gain: f32,\n}}\nfn effect(light: vec3f, uv: vec2f) -> vec3f {{\n    return light * knobs.gain;\n}}\n"
    )
}

fn with_shaders(home: &Path) -> Visit {
    Visit::of(Launch { style: StyleFlags { shaders: Some(home.into()), ..StyleFlags::default() }, ..launch(home) })
}

#[test]
fn a_bad_set_names_the_near_miss_or_the_range() {
    let refusal = |name: &str, value| {
        Recipe { set: vec![(name.into(), Value::Number(value))], ..Recipe::default() }.load().err().unwrap().to_string()
    };
    assert!(refusal("blom", 0.1).ends_with("did you mean `bloom`?"));
    assert!(refusal("bloom", 5.0).ends_with("`bloom` is 5, but must be from 0 to 0.7"));
    assert!(refusal("bloom", f32::NAN).contains("is NaN"));
}

#[test]
fn the_hundredth_save_reloads_once_however_it_is_made() {
    let home = TempDir::new().unwrap();
    let (path, mut visit) = (home.path().join("effect.wgsl"), with_shaders(home.path()));
    for save in 1..=100 {
        let (text, before) = (effect(save as f32), visit.app.style_revision());
        match save % 4 {
            0 => fs::write(&path, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap(),
            1 => halation::disk::files::write_bytes(&path, &text).unwrap(),
            way => {
                if way == 2 { fs::remove_file(&path) } else { fs::write(&path, "") }.unwrap();
                visit.wait(0.05);
                fs::write(&path, text).unwrap();
            }
        }
        visit.wait(0.15);
        assert_eq!((visit.app.style().number("gain"), visit.app.style_revision()), (save as f32, before + 1));
    }
}

#[test]
fn a_saved_shader_shows_without_waiting_for_more() {
    let home = TempDir::new().unwrap();
    let mut visit = with_shaders(home.path());
    for gain in [2.0, 3.0] {
        fs::write(home.path().join("effect.wgsl"), effect(gain)).unwrap();
        visit.wait(0.02);
        assert_eq!(visit.app.style().number("gain"), gain);
    }
}

#[test]
fn a_broken_shader_leaves_the_last_good_one_even_at_the_start() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("effect.wgsl");
    fs::write(&path, "fn").unwrap();
    let mut visit = with_shaders(home.path());
    for (text, gain, is_broken) in
        [("fn".into(), 0.0, true), (effect(2.0), 2.0, false), ("fn (".into(), 2.0, true), (effect(3.0), 3.0, false)]
    {
        fs::write(&path, text).unwrap();
        visit.wait(0.2);
        assert_eq!((visit.app.style().number("gain"), !visit.picture.overlay().is_empty()), (gain, is_broken));
    }
}

#[test]
fn a_look_file_reloads_and_brings_its_own_shaders() {
    let home = TempDir::new().unwrap();
    let look = home.path().join("look.toml");
    fs::write(home.path().join("effect.wgsl"), effect(1.0)).unwrap();
    fs::write(&look, "shaders = '.'\ngain = 5").unwrap();
    let style = StyleFlags { look: Some(look.to_str().unwrap().into()), ..StyleFlags::default() };
    let mut visit = Visit::of(Launch { style, ..launch(home.path()) });
    assert_eq!(visit.app.style().number("gain"), 5.0);
    fs::write(&look, "shaders = '.'\ngain = 6").unwrap();
    visit.wait(0.2);
    assert_eq!(visit.app.style().number("gain"), 6.0);
}

#[test]
fn a_look_that_is_written_bit_by_bit_is_loaded_only_when_it_is_whole() {
    let home = TempDir::new().unwrap();
    let (look, mut text) = (home.path().join("look.toml"), String::new());
    fs::write(&look, "bloom = 0.1").unwrap();
    let style = StyleFlags { look: Some(look.to_str().unwrap().into()), ..StyleFlags::default() };
    let mut visit = Visit::of(Launch { style, ..launch(home.path()) });
    let before = visit.app.style_revision();
    for line in ["spot = 1\n", "dwell = 50\n", "brightness = 2\n", "bloom = 0.5\n"] {
        text += line;
        fs::write(&look, &text).unwrap();
        visit.wait(0.03);
    }
    visit.wait(0.2);
    assert_eq!((visit.app.style().number("bloom"), visit.app.style_revision()), (0.5, before + 1));
}

#[test]
fn a_knob_is_tuned_by_key_pad_and_mouse_and_survives_a_reload() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("effect.wgsl"), effect(100.0)).unwrap();
    let mut visit = with_shaders(home.path());
    let gain = |visit: &Visit| visit.app.style().number("gain");
    visit.tap("Tab ArrowRight PadDPadRight");
    assert_eq!(gain(&visit), 108.0);
    visit.point(None, Phase::Down, [850.0, 81.0]);
    visit.point(None, Phase::Moved, [844.0, 400.0]);
    assert_eq!(gain(&visit), 50.0);

    fs::write(home.path().join("effect.wgsl"), effect(100.0) + "// edited").unwrap();
    visit.wait(0.2);
    assert_eq!(gain(&visit), 50.0);
    visit.tap("Enter");
    assert_eq!(gain(&visit), 100.0);
}

#[test]
fn a_saved_look_holds_only_what_differs_and_falls_back_if_it_breaks() {
    let home = TempDir::new().unwrap();
    Visit::new(home.path()).tap("Tab ArrowRight ArrowDown ArrowDown ArrowDown ArrowDown Enter");
    let path = home.path().join("config/looks/mine.toml");
    let of_cabinet = Recipe::default().load().unwrap().to_look();
    assert_eq!(fs::read_to_string(&path).unwrap(), format!("brightness = 1.08\n{of_cabinet}"));
    assert_eq!(Visit::new(home.path()).app.style().number("brightness"), 1.08);

    for harm in [|path| fs::write(path, "brightness = 99"), fs::remove_file] {
        harm(&path).unwrap();
        let mut visit = Visit::new(home.path());
        visit.choose(if path.exists() { "PLAY" } else { "NEW GAME" });
        assert!(
            visit.app.is_playing()
                && visit.app.style().number("brightness") == 1.0
                && !visit.picture.overlay().is_empty()
        );
    }
}

#[test]
fn the_docs_list_every_parameter_as_the_shaders_declare_it() {
    let rows = Recipe::default().load().unwrap().parameters.into_iter();
    let table: String = rows
        .map(|it| {
            format!(
                "| {} | `{}` | {} | {} to {} | {} |\n",
                it.group, it.name, it.default, it.range[0], it.range[1], it.help
            )
        })
        .collect();
    let docs = fs::read_to_string(repository("docs/shaders.md")).unwrap();
    assert!(docs.contains(&format!("|---|\n{table}\n")), "docs/shaders.md should have this table:\n{table}");
}

#[test]
fn shaders_reload_even_when_the_saved_look_has_gone() {
    let home = TempDir::new().unwrap();
    let mut visit = with_shaders(home.path());
    visit.app.change_settings(|settings| settings.look = "gone".into());
    visit.wait(0.2);
    fs::write(home.path().join("effect.wgsl"), effect(7.0).replace("= 7", "= 7.")).unwrap();
    visit.wait(0.2);
    assert_eq!(visit.app.style().number("gain"), 7.0);
}
