//! The commands that open a window: play, `watch` and `studio`.

use std::{fs, path::Path};

use anyhow::{Context, Result};

use super::args;
use crate::{
    app::{App, Launch, Stage, Studio, Viewer},
    desktop, files,
    mode::Mode,
    replay::Replay,
    rules::{ARCADE, Rules},
    scenario::Scenario,
    sim::ticks,
    source::Source,
    store::Folders,
    tube::BUILT_IN_SHADERS,
};

const STARTER_EFFECT: &str = include_str!("../../assets/starter-effect.wgsl");
/// Seconds of the autopilot's game that the studio shows before it starts again.
const STUDIO_LOOP: f64 = 300.0;

pub fn play(args: args::Play) -> Result<()> {
    let find = |name: &String| anyhow::Ok(Mode::new(&files::stem(name.as_ref()), Rules::find(name, Path::new(""))?));
    let mode = args.rules.as_ref().map(find).transpose()?;
    open(Launch { mode, seed: args.seed, ..launch(&args.window) }, args.window.mute)
}

pub fn watch(args: args::Watch) -> Result<()> {
    let stage = Stage::Watch(Viewer::new(Replay::load(&args.replay)?).into());
    open(Launch { stage: Some(stage), ..launch(&args.window) }, args.window.mute)
}

/// Always in a window, to sit beside an editor, and silent.
pub fn studio(args: args::Studio) -> Result<()> {
    let source = match &args.source {
        Some(path) => Source::load(path)?,
        None => {
            Source::Game(Box::new(Scenario::demonstration(ARCADE.rules(), 4.0 / 3.0, 1, ticks(STUDIO_LOOP)).into()))
        }
    };
    write_starter(&args.dir).with_context(|| format!("{}: cannot set up this folder", args.dir.display()))?;
    let mut launch =
        Launch { stage: Some(Stage::Studio(Studio::new(source).into())), windowed: true, ..launch(&args.window) };
    launch.style.shaders = Some(args.dir);
    open(launch, true)
}

fn launch(args: &args::Window) -> Launch {
    Launch {
        folders: Folders::of_this_user(),
        windowed: args.windowed,
        style: args.style.choice(),
        ..Launch::default()
    }
}

fn open(launch: Launch, mute: bool) -> Result<()> {
    desktop::keep_heap_small();
    desktop::run(App::new(launch)?, mute)
}

/// Fills a folder that is new, or empty but for hidden files such as `.git`.
fn write_starter(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    if fs::read_dir(folder)?.flatten().any(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        return Ok(());
    }
    let built_in = folder.join("builtin");
    fs::create_dir(&built_in)?;
    for (name, text) in BUILT_IN_SHADERS {
        match name {
            "effect.wgsl" => files::write_text(&folder.join(name), STARTER_EFFECT)?,
            _ => files::write_text(&built_in.join(name), text)?,
        }
    }
    eprintln!(
        "Edit {} and save it. To change a file in builtin/, copy it up one folder.",
        folder.join("effect.wgsl").display()
    );
    Ok(())
}
