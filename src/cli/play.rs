//! The commands that open a window: play, `watch` and `studio`.

use std::path::PathBuf;

use anyhow::Result;

use super::args;
use crate::{
    app::News,
    desktop,
    disk::{Folders, Launch, Purpose, find_challenge, find_mode, has_shaders, write_starter},
    source::{BUILT_IN_CHALLENGES, Challenge},
    tube::BuiltInEffect,
};

pub(super) fn play(args: args::Play) -> Result<()> {
    let rule_file = args.rules.map(PathBuf::from);
    let mode = rule_file.as_deref().map(find_mode).transpose()?;
    let purpose = args.challenge.as_deref().map(find_challenge).transpose()?.map_or(Purpose::Play, Purpose::Challenge);
    let (app, disk) = Launch { mode, rule_file, seed: args.seed, purpose, ..launch(&args.window) }.start()?;
    // Parsing them all would hold up the frame that first lists them.
    std::thread::spawn(|| (0..BUILT_IN_CHALLENGES.len()).for_each(|index| _ = Challenge::built_in(index)));
    desktop::run(app, disk, args.window.mute)
}

pub(super) fn watch(args: args::Watch) -> Result<()> {
    let (app, disk) = Launch { purpose: Purpose::Watch(args.source), ..launch(&args.window) }.start()?;
    desktop::run(app, disk, args.window.mute)
}

/// Always in a window, to sit beside an editor, and silent.
pub(super) fn studio(args: args::Studio) -> Result<()> {
    let from = args.from.as_deref().map(BuiltInEffect::named).transpose()?;
    if let Some(file) = write_starter(&args.dir, from)? {
        eprintln!("Edit {} and save it. To change a file in builtin/, copy it up one folder.", file.display());
    }
    let mut launch = Launch { purpose: Purpose::Studio(args.source), windowed: true, ..launch(&args.window) };
    launch.style.shaders = Some(args.dir.clone());
    let (mut app, disk) = launch.start()?;
    if !has_shaders(&args.dir) {
        let folder = args.dir.display();
        let warning = format!("{folder} has no effect.wgsl. Write one there, or open a new folder to get a starter.");
        app.hear(News::Warning(warning));
    }
    desktop::run(app, disk, true)
}

fn launch(args: &args::Window) -> Launch {
    Launch { folders: Folders::of_this_user(), windowed: args.windowed, style: args.style.flags(), ..Launch::default() }
}
