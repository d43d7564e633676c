//! The commands that open a window: play, `watch` and `studio`.

use std::{fs, path::Path};

use anyhow::{Context, Result};

use super::args;
use crate::{
    app::{App, Launch, Stage, Studio, Viewer},
    desktop, files,
    mode::Mode,
    rules::ARCADE,
    scenario::Scenario,
    sim::ticks,
    source::Source,
    store::Folders,
    tube::BUILT_IN_SHADERS,
};

const EFFECT: &str = "effect.wgsl";
const STARTER_EFFECT: &str = include_str!("../../assets/starter-effect.wgsl");
/// Seconds of the autopilot's game that the studio shows before it starts again.
const STUDIO_LOOP: f64 = 300.0;

pub fn play(args: args::Play) -> Result<()> {
    let mode = args.rules.as_ref().map(|name| Mode::find(name.as_ref())).transpose()?;
    desktop::run(App::new(Launch { mode, seed: args.seed, ..launch(&args.window) })?, args.window.mute)
}

pub fn watch(args: args::Watch) -> Result<()> {
    let stage = Stage::Watch(Viewer::open(&args.replay)?.into());
    desktop::run(App::new(Launch { stage: Some(stage), ..launch(&args.window) })?, args.window.mute)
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
    launch.style.shaders = Some(args.dir.clone());
    let mut app = App::new(launch)?;
    if !BUILT_IN_SHADERS.iter().any(|(name, _)| args.dir.join(name).exists()) {
        let folder = args.dir.display();
        app.warn(format!("{folder} has no {EFFECT}. Write one there, or open a new folder to get a starter."));
    }
    desktop::run(app, true)
}

fn launch(args: &args::Window) -> Launch {
    Launch {
        folders: Folders::of_this_user(),
        windowed: args.windowed,
        style: args.style.choice(),
        ..Launch::default()
    }
}

/// Fills a folder that is new, or empty but for hidden files such as `.git`. The effect comes last, so a folder
/// with only `builtin` is one whose set-up was cut short.
fn write_starter(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let is_users = |name: &str| !name.starts_with('.') && name != "builtin";
    if fs::read_dir(folder)?.flatten().any(|entry| is_users(&entry.file_name().to_string_lossy())) {
        return Ok(());
    }
    let built_in = folder.join("builtin");
    fs::create_dir_all(&built_in)?;
    for (name, text) in BUILT_IN_SHADERS {
        if name != EFFECT && !built_in.join(name).exists() {
            files::write_bytes(&built_in.join(name), text)?;
        }
    }
    files::write_bytes(&folder.join(EFFECT), STARTER_EFFECT)?;
    eprintln!(
        "Edit {} and save it. To change a file in builtin/, copy it up one folder.",
        folder.join(EFFECT).display()
    );
    Ok(())
}
