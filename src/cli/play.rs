//! The commands that open a window: play, `watch` and `studio`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::args;
use crate::{
    app::News,
    desktop,
    disk::{Folders, Launch, Purpose, files, find_challenge, find_mode, load_source},
    rules::ARCADE,
    sim::ticks,
    source::{Playback, Scenario},
    tube::{BUILT_IN_SHADERS, EFFECT_FILE},
};

const STARTER_EFFECT: &str = include_str!("../../assets/starter-effect.wgsl");
/// Seconds of the autopilot's game that the studio shows before it starts again.
const STUDIO_LOOP: f64 = 300.0;

pub(super) fn play(args: args::Play) -> Result<()> {
    let rule_file = args.rules.map(PathBuf::from);
    let mode = rule_file.as_deref().map(find_mode).transpose()?;
    let purpose = args.challenge.as_deref().map(find_challenge).transpose()?.map_or(Purpose::Play, Purpose::Challenge);
    let (app, disk) = Launch { mode, rule_file, seed: args.seed, purpose, ..launch(&args.window) }.start()?;
    desktop::run(app, disk, args.window.mute)
}

pub(super) fn watch(args: args::Watch) -> Result<()> {
    let (app, disk) = Launch { purpose: Purpose::Watch(args.replay), ..launch(&args.window) }.start()?;
    desktop::run(app, disk, args.window.mute)
}

/// Always in a window, to sit beside an editor, and silent.
pub(super) fn studio(args: args::Studio) -> Result<()> {
    let source = match &args.source {
        Some(path) => load_source(path)?.0,
        None => Box::new(Playback::from(Scenario::demonstration(ARCADE.rules(), 4.0 / 3.0, 1, ticks(STUDIO_LOOP)))),
    };
    write_starter(&args.dir).with_context(|| format!("{}: cannot set up this folder", args.dir.display()))?;
    let mut launch = Launch { purpose: Purpose::Studio(source), windowed: true, ..launch(&args.window) };
    launch.style.shaders = Some(args.dir.clone());
    let (mut app, disk) = launch.start()?;
    if !BUILT_IN_SHADERS.iter().any(|(name, _)| args.dir.join(name).exists()) {
        let folder = args.dir.display();
        let warning = format!("{folder} has no {EFFECT_FILE}. Write one there, or open a new folder to get a starter.");
        app.hear(News::Warning(warning));
    }
    desktop::run(app, disk, true)
}

fn launch(args: &args::Window) -> Launch {
    Launch { folders: Folders::of_this_user(), windowed: args.windowed, style: args.style.flags(), ..Launch::default() }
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
        if name != EFFECT_FILE && !built_in.join(name).exists() {
            files::write_bytes(&built_in.join(name), text)?;
        }
    }
    files::write_bytes(&folder.join(EFFECT_FILE), STARTER_EFFECT)?;
    eprintln!(
        "Edit {} and save it. To change a file in builtin/, copy it up one folder.",
        folder.join(EFFECT_FILE).display()
    );
    Ok(())
}
