//! The player's errands among the kept games. They read whole files, so they are run on a thread of their own.

use std::{collections::BTreeMap, fs, path::PathBuf};

use anyhow::{Context, Result};

use super::{
    Folders, files,
    folders::{made, unused_path},
    load_replay,
    replays::{KEEP, PLAYING, Replays, is_ours, last_ending, marker_beside},
};
use crate::{
    app::{Errand, KeptGame, News, Standing},
    rules::Mode,
    sim::seconds,
    source::daily,
};

pub(super) struct Library {
    folders: Folders,
    replays: Replays,
}

impl Library {
    pub(super) fn new(folders: &Folders) -> Self {
        Self { folders: folders.clone(), replays: Replays::new(folders) }
    }

    /// One that fails says why, and is not tried again.
    pub(super) fn run(&self, errand: &Errand, news: &mut Vec<News>) {
        let done = match errand {
            Errand::List => Ok(()),
            Errand::Keep(name, is_kept) => self.keep(name, *is_kept),
            Errand::Delete(name) => self.replays.delete(name),
            Errand::Share(name) => self.share(name).map(|message| news.push(News::Notice(message))),
            Errand::LoadBest(name) => {
                // Without it there is only no ghost, and nothing to plot against.
                let replay = self.replays.find(name).and_then(|path| load_replay(&path).ok());
                return news.extend(replay.map(|replay| News::BestGame(name.clone(), replay.into())));
            }
        };
        news.extend(done.err().map(|error| News::Notice(format!("{error:#}"))));
        if !matches!(errand, Errand::Share(_)) {
            news.push(News::KeptGames(self.list()));
        }
    }

    /// The one that was played last comes first.
    fn list(&self) -> Vec<KeptGame> {
        let mut games: Vec<_> =
            self.replays.games().into_iter().filter_map(|(name, parts)| describe(name, &parts)).collect();
        games.sort_by_key(|(played, _)| std::cmp::Reverse(*played));
        games.into_iter().map(|(_, game)| game).collect()
    }

    fn keep(&self, name: &str, is_kept: bool) -> Result<()> {
        let marker = self.replays.make_path(name, 1)?.with_extension(KEEP);
        match is_kept {
            true => files::write_bytes(&marker, ""),
            false => fs::remove_file(&marker).with_context(|| format!("{}: cannot remove it", marker.display())),
        }
    }

    /// Puts a daily run's line and a copy of its replay where a player can find them. Returns what to say.
    fn share(&self, name: &str) -> Result<String> {
        let replay = load_replay(&self.replays.find(name).context("That game's replay is not there.")?)?;
        let line = daily::line_of(&replay).context("That is not a daily run of this version of Halation.")?;
        let name = format!("halation-{}-{}", replay.header.mode, replay.progress.score_at(0, u32::MAX));
        let path = unused_path(&made(self.folders.videos.clone())?, &name, "replay");
        files::write_bytes(&path, replay.bytes())?;
        files::write_bytes(&path.with_extension("txt"), line + "\n")?;
        Ok(format!(
            "Saved {}\nIts line is beside it, in a .txt file. A friend who drops the replay on the game sees it verified.",
            path.display()
        ))
    }
}

/// With when it was last played. Nothing, if it has no world yet.
fn describe(name: String, parts: &BTreeMap<u32, PathBuf>) -> Option<(jiff::Timestamp, KeptGame)> {
    let last = parts.values().last()?;
    let played = jiff::Timestamp::try_from(last.metadata().ok()?.modified().ok()?).ok()?;
    let mut game = KeptGame {
        title: "UNREADABLE".into(),
        date: jiff::tz::TimeZone::system().to_datetime(played).strftime("%Y-%m-%d %H:%M").to_string(),
        is_kept: marker_beside(last, KEEP).exists(),
        is_unfinished: marker_beside(last, PLAYING).exists(),
        is_renamed: !is_ours(&name),
        name,
        ..KeptGame::default()
    };
    if let Ok((_, header, world)) = last_ending(parts).transpose()? {
        let result = world.goal.as_ref().map(|goal| goal.result.map_or_default(|it| goal.kind.show(it).to_string()));
        let best = Standing::of(&header, &world).best();
        (game.title, game.score) = (Mode::title_of(&header.mode, &header.title), result.unwrap_or(best.to_string()));
        (game.seconds, game.is_daily) = (seconds(world.tick), Mode::daily_date(&header.mode).is_some());
    }
    Some((played, game))
}
