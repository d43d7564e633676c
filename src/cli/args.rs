//! The arguments. Their doc comments are the `--help`.

use std::{ops::RangeInclusive, path::PathBuf};

use glam::UVec2;

use crate::{
    disk::{StyleFlags, files},
    sim::MOST_SECONDS,
    tube::Value,
};

const LARGEST_SIDE: u32 = 8192;

/// A game in the style of the 1979 Asteroids, on a simulated vector monitor
#[derive(clap::Parser)]
#[command(name = "halation", version, args_conflicts_with_subcommands = true)]
pub(super) struct Args {
    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,
    #[command(flatten)]
    pub play: Play,
}

#[derive(clap::Subcommand)]
pub(super) enum Subcommand {
    /// Watch a recorded game, a drawing, a sound or a stream
    Watch(Watch),
    /// Edit the shaders in a folder, live
    Studio(Studio),
    /// Simulate, and print the world as JSON; needs no window or GPU
    Run(Run),
    /// Make a picture, a sound or a clip
    Render(Render),
    /// Time the renderer, and print the result as JSON
    Bench(Bench),
    /// Check that this GPU draws correctly, time it, and print a report
    Check,
    /// List the built-in rules, or print one to edit
    Rules { name: Option<String> },
    /// List the built-in challenges, or print one to edit
    Challenges { name: Option<String> },
    /// List the built-in and saved looks, or print one to edit
    Looks { name: Option<String> },
    /// List the built-in effects, or print one to edit
    Effects { name: Option<String> },
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(clap::Args)]
pub(super) struct Play {
    /// Built-in rules or a rule file
    #[arg(long, value_name = "R")]
    pub rules: Option<String>,
    /// Start at a built-in challenge or a challenge file
    #[arg(long, value_name = "C", conflicts_with_all = ["rules", "seed"])]
    pub challenge: Option<PathBuf>,
    /// The seed of every game, instead of a new one each time
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub window: Window,
}

#[derive(clap::Args)]
pub(super) struct Window {
    /// Open a window, not the full screen
    #[arg(long)]
    pub windowed: bool,
    /// Make no sound
    #[arg(long)]
    pub mute: bool,
    #[command(flatten)]
    pub style: StyleArgs,
}

#[derive(clap::Args)]
pub(super) struct StyleArgs {
    /// A built-in or saved look, or a look's file or folder
    #[arg(long, value_name = "L")]
    pub look: Option<String>,
    /// A folder whose files replace the built-in shaders of the same name
    #[arg(long, value_name = "DIR")]
    pub shaders: Option<PathBuf>,
    /// A built-in effect, or an effect's file or folder; several stack, in order
    #[arg(long, value_name = "E")]
    pub effect: Vec<String>,
    /// Set a parameter: bloom=0.3, tint=1,0.6,0.2 or echo.zoom=0.5
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<(String, Value)>,
}

#[derive(clap::Args)]
pub(super) struct Watch {
    /// A replay, scenario, drawing (.svg), sound (.wav, .flac, .ogg, .mp3) or segment list (.seg, or - for stdin)
    pub source: PathBuf,
    #[command(flatten)]
    pub window: Window,
}

#[derive(clap::Args)]
pub(super) struct Studio {
    /// Your folder of shaders; a new or empty one gets a starter
    pub dir: PathBuf,
    /// Anything that `watch` takes, to show instead of the autopilot's game
    pub source: Option<PathBuf>,
    /// Start a new folder from this built-in effect
    #[arg(long, value_name = "E")]
    pub from: Option<String>,
    #[command(flatten)]
    pub window: Window,
}

#[derive(clap::Args)]
pub(super) struct Run {
    /// A scenario (.toml) or replay (.replay)
    pub source: PathBuf,
    /// The moment wanted, in seconds [default: the source's end]
    #[arg(long, value_name = "S", value_parser = within(0.0..=MOST_SECONDS), allow_negative_numbers = true)]
    pub time: Option<f64>,
    /// Print a line for time 0 and one after every tick
    #[arg(long)]
    pub trace: bool,
    /// With --trace, print a line each S seconds instead
    #[arg(long, value_name = "S", requires = "trace", value_parser = within(0.001..=MOST_SECONDS), allow_negative_numbers = true)]
    pub every: Option<f64>,
    /// Also write the game as a replay
    #[arg(long, value_name = "OUT.replay", value_parser = ending_in(&["replay"]))]
    pub record: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct Render {
    /// A replay, scenario, drawing (.svg), sound (.wav, .flac, .ogg, .mp3) or segment list (.seg, or - for stdin)
    pub source: PathBuf,
    /// The file to write: .seg, .svg, .wav, .png, .exr, .gif or .mp4
    #[arg(short, long, value_name = "OUT", value_parser = ending_in(&["seg", "svg", "wav", "png", "exr", "gif", "mp4"]))]
    pub output: PathBuf,
    /// The moment wanted, or the end of a clip, in seconds [default: the source's end]
    #[arg(long, value_name = "S", value_parser = within(0.0..=MOST_SECONDS), allow_negative_numbers = true)]
    pub time: Option<f64>,
    /// The start of a clip or sound, or of a still's feedback, in seconds [default: 0; for feedback, a second back]
    #[arg(long, value_name = "S", value_parser = within(0.0..=MOST_SECONDS), allow_negative_numbers = true)]
    pub from: Option<f64>,
    /// Frames a second; a GIF has at most 50
    #[arg(long, value_name = "N", default_value_t = 60.0, value_parser = within(1.0..=1000.0))]
    pub fps: f64,
    #[command(flatten)]
    pub canvas: Canvas,
}

#[derive(clap::Args)]
pub(super) struct Bench {
    /// A replay, scenario, drawing (.svg), sound (.wav, .flac, .ogg, .mp3) or segment list (.seg, or - for stdin)
    pub source: PathBuf,
    /// Frames to time, after ten to warm up
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub frames: u32,
    #[command(flatten)]
    pub canvas: Canvas,
}

#[derive(clap::Args)]
pub(super) struct Canvas {
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    pub size: UVec2,
    #[command(flatten)]
    pub style: StyleArgs,
}

impl StyleArgs {
    pub(super) fn flags(&self) -> StyleFlags {
        let (look, shaders) = (self.look.clone(), self.shaders.clone());
        StyleFlags { look, shaders, effects: self.effect.clone(), set: self.set.clone() }
    }
}

fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("must be a number from {} to {}", range.start(), range.end()))
    }
}

fn ending_in(endings: &'static [&str]) -> impl Fn(&str) -> Result<PathBuf, String> + Clone {
    move |text| match endings.contains(&files::ending(text.as_ref()).as_str()) {
        true => Ok(text.into()),
        false => Err(format!("the name must end in .{}", endings.join(", ."))),
    }
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| format!("must be like 1920x1080, each side from 1 to {LARGEST_SIDE}"))
}

fn assignment(text: &str) -> Result<(String, Value), String> {
    let parsed = text.split_once('=').and_then(|(name, value)| Some((name.trim().to_owned(), Value::parse(value)?)));
    parsed.ok_or_else(|| "must be like bloom=0.3 or tint=1,0.6,0.2; decimals take a point".into())
}
