//! Helpers that several test programs share.
#![allow(dead_code, reason = "each test program uses its own part")]

pub mod cli;
pub mod visit;

use std::path::{Path, PathBuf};

use halation::{
    disk::{Recipe, find_mode},
    rules::Mode,
    sim::World,
    source::{
        Playback, Scenario,
        replay::{Header, Packer, Recorder},
    },
    tube::Style,
};

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn scenario(text: &str) -> Playback {
    Scenario::parse("test.toml", text, |name| Ok(find_mode(name.as_ref())?.rules)).unwrap().into()
}

/// The tube with every parameter at its default.
pub fn plain() -> Recipe {
    Recipe::of(repository("tests/tube/plain.toml").to_str().unwrap())
}

/// The plain tube, with one shader file replaced.
pub fn with_shader(name: &str, text: &str) -> anyhow::Result<Style> {
    let folder = cli::Folder::with(name, text);
    Recipe { shaders: Some(folder.path().into()), ..plain() }.load()
}

/// The built-in beam shader, edited.
pub fn beam_with(old: &str, new: &str) -> String {
    let text = include_str!("../../shaders/beam.wgsl");
    assert!(text.contains(old), "beam.wgsl no longer has `{old}`");
    text.replace(old, new)
}

#[track_caller]
pub fn assert_near(actual: impl Into<f64>, expected: impl Into<f64>, share: f64) {
    let (actual, expected) = (actual.into(), expected.into());
    assert!((actual - expected).abs() <= expected.abs() * share, "{actual} is not within {share} of {expected}");
}

/// Rules under which a ring of shots scores at once and a jump is always fatal, with one life.
pub const SHORT_GAME: &str = "
[game]
lives = 1
banner = 0
[gun]
barrels = 16
spread = 22.5
most = 16
hurts_players = false
[waves]
first = 11
[hyperspace]
risk = 1
risk_least = 1000
risk_most = 1000
duration = 0.1
";

/// What the Vulkan validation layers complained of, apart from two things that no program can help.
pub fn validation_errors(log: &str) -> Vec<&str> {
    // Layers from before 2023 do not know WGSL, which debug builds name as the shaders' language.
    const OLD_LAYERS: &str = "Invalid source language operand";
    // On X11 a window can change size between asking for its size and making its swapchain.
    const RESIZE_RACE: &str = "imageExtent-01274";
    let errors = log.lines().filter(|line| line.contains("Validation Error"));
    errors.filter(|line| !line.contains(OLD_LAYERS) && !line.contains(RESIZE_RACE)).collect()
}

/// The bytes of a scenario's replay, and its last world. `meddle` may change the world before each tick.
pub fn record(text: &str, meddle: impl Fn(&mut World)) -> (Vec<u8>, World) {
    let (mut game, mut recorder, mut stretches) = (scenario(text), Recorder::default(), Vec::new());
    let header = Header::new(&Mode::new("test", game.game.rules.clone()), 1, false);
    let (mut packer, mut file) = Packer::start(header, game.game.world.clone()).unwrap();
    while game.tick() < game.end() {
        meddle(&mut game.game.world);
        let commands = game.step();
        stretches.extend(recorder.record(commands, &game.game));
    }
    stretches.extend(recorder.end_stretch(&game.game.world));
    file.bytes.extend(stretches.into_iter().flat_map(|stretch| packer.pack(stretch).unwrap().bytes));
    (file.bytes, game.game.world)
}

/// A WAV. `signal` is handed a function that gives the angle, at each sample, of a tone of so many hertz.
pub fn write_sound<const CHANNELS: usize>(
    path: &Path,
    sample_rate: u32,
    seconds: f64,
    signal: impl Fn(&dyn Fn(f64) -> f64) -> [f64; CHANNELS],
) {
    let spec = hound::WavSpec {
        channels: CHANNELS as u16,
        sample_rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(path, spec).unwrap();
    for index in 0..(seconds * f64::from(sample_rate)) as u32 {
        let samples = signal(&|hertz| std::f64::consts::TAU * hertz * f64::from(index) / f64::from(sample_rate));
        samples.into_iter().for_each(|sample| wav.write_sample((sample * 32767.0).round() as i16).unwrap());
    }
    wav.finalize().unwrap();
}
