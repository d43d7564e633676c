//! `run --record`: writes a replay while the game is simulated.

use std::{
    io::Write,
    path::Path,
    sync::mpsc::{self, Receiver},
    thread,
};

use anyhow::Result;

use crate::{
    disk::{files, part_path},
    rules::Mode,
    sim::World,
    source::{
        Playback,
        replay::{Header, Packer, Recorder, Stretch},
    },
};

/// Plays up to the tick `end`, and shows `watch` the world before each step.
pub(super) fn record(playback: &mut Playback, end: u32, output: &Path, mut watch: impl FnMut(&World)) -> Result<()> {
    super::tidy_up_if_interrupted();
    let header = playback
        .replay()
        .map(|replay| replay.header.clone())
        .unwrap_or_else(|| Header::new(&Mode::new("scenario", playback.game.rules.clone()), playback.seed(), false));
    let (start, (stretches, inbox)) = (playback.game.world.clone(), mpsc::sync_channel(4));
    thread::scope(|scope| {
        // Packing has a thread of its own, so that the simulation does not wait for it.
        let writer = scope.spawn(move || write_files(header, start, inbox, output));
        let mut recorder = Recorder::default();
        let send = move |stretch: Option<Stretch>| stretch.into_iter().for_each(|stretch| _ = stretches.send(stretch));
        while playback.tick() < end && !writer.is_finished() {
            watch(&playback.game.world);
            let commands = playback.step();
            send(recorder.record(commands, &playback.game));
        }
        send(recorder.end_stretch(&playback.game.world));
        drop(send);
        writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn write_files(header: Header, start: World, stretches: Receiver<Stretch>, output: &Path) -> Result<()> {
    let (mut packer, first) = Packer::start(header, start)?;
    let mut next_file = Some(first);
    while let Some(start) = next_file.take() {
        // Only the first file was named, so only that one may replace another.
        let mut paths = (start.part..).map(|part| part_path(output, part));
        let path = paths.find(|path| start.part == 1 || path.symlink_metadata().is_err()).unwrap_or_default();
        if start.part > 1 {
            log::warn!("one file cannot hold all of this game, so it goes on in {}", path.display());
        }
        files::write(&path, |file| {
            file.write_all(&start.bytes)?;
            for stretch in &stretches {
                let piece = packer.pack(stretch)?;
                if piece.part != start.part {
                    next_file = Some(piece);
                    break;
                }
                file.write_all(&piece.bytes)?;
            }
            Ok(())
        })?;
    }
    Ok(())
}
