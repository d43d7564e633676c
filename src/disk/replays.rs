//! The folder of replays. An unfinished game has a `.playing` file beside its replay, which the copy
//! that is playing it keeps locked. The system drops the lock if that copy dies.

use std::{
    collections::BTreeMap,
    fs::{self, File, TryLockError},
    io::{Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::{
    Folders, ScoresFile, files,
    folders::{TIMESTAMP, files_ending_in, made, timestamp},
    replay_files::{first_path_and_part, load_ending, load_replay, part_path},
};
use crate::{
    app::{History, SavedGame},
    sim::World,
    source::replay::{Header, Packer},
};

/// The ending of the empty file that marks a game which the player wants kept.
pub(super) const KEEP: &str = "keep";
/// The ending of the one that marks an unfinished game.
pub(super) const PLAYING: &str = "playing";
/// Besides those that are unfinished or marked to be kept, or that a score names.
pub(super) const REPLAYS_KEPT: usize = 20;

pub(super) struct Replays {
    folder: Option<PathBuf>,
    scores: ScoresFile,
}

/// The right to write to a game. Dropping it leaves the game there to be continued.
pub(super) struct Claim {
    path: PathBuf,
    marker: File,
}

/// A game that has been taken up again.
pub(super) struct Resumed {
    pub game: SavedGame,
    /// Why its last file cannot be added to. That one then stays as it is, and the game goes on in another.
    pub problem: Option<anyhow::Error>,
    pub(super) packer: Packer,
    /// With its part number.
    pub(super) file: Option<(File, u32)>,
    pub(super) claim: Claim,
}

impl Claim {
    /// Nothing, if another copy has it. A file system without locks cannot tell, and must not stop a recording.
    fn take(path: &Path, marker: File) -> Option<Self> {
        let is_taken = matches!(marker.try_lock(), Err(TryLockError::WouldBlock));
        (!is_taken).then(|| Self { path: path.into(), marker })
    }

    fn of_unfinished(path: &Path) -> Option<Self> {
        Self::take(path, File::options().write(true).open(path).ok()?)
    }

    pub(super) fn is_in_place(&self) -> bool {
        self.path.exists()
    }

    /// The game will not be continued.
    pub(super) fn close(self) {
        _ = fs::remove_file(&self.path);
    }
}

impl Drop for Claim {
    /// Closing alone would leave the lock with any child process that is just being started.
    fn drop(&mut self) {
        _ = self.marker.unlock();
    }
}

impl Replays {
    pub(super) fn new(folders: &Folders) -> Self {
        Self { folder: folders.data.as_ref().map(|data| data.join("replays")), scores: ScoresFile::new(folders) }
    }

    /// A name for a new game.
    pub(super) fn new_name() -> String {
        format!("{}-{}", timestamp(), std::process::id())
    }

    /// The first of a game's files that is still there.
    pub(super) fn find(&self, name: &str) -> Option<PathBuf> {
        self.games().remove(name)?.into_values().next()
    }

    /// The games that were left unfinished and that no copy is playing, newest first. It changes nothing,
    /// and reads too little of each to tell whether it had an assist.
    pub(super) fn unfinished(&self) -> Vec<Result<SavedGame>> {
        let games = self.games();
        let markers = self.list(PLAYING).into_iter().rev().filter(|marker| Claim::of_unfinished(marker).is_some());
        let read = |name: String| {
            let ending = last_ending(games.get(&name)?).transpose()?;
            Some(ending.map(|(_, header, world)| SavedGame {
                name,
                header,
                world,
                is_assisted: false,
                history: Default::default(),
            }))
        };
        markers.filter_map(|marker| read(files::stem(&marker))).collect()
    }

    /// Takes up an unfinished game. After an error its files are as they were.
    pub(super) fn resume(&self, name: &str) -> Result<Resumed> {
        let claim = Claim::of_unfinished(&self.make_path(name, 1)?.with_extension(PLAYING));
        let claim = claim.context("another copy of Halation has taken up that game")?;
        let parts = self.games().remove(name).unwrap_or_default();
        let (part, header, world) = last_ending(&parts)?.context("its replay has gone")?;
        let path = &parts[&part];
        let replay = load_replay(path);
        let history =
            replay.as_ref().map_or_default(|it| History { tallies: it.tallies, progress: it.progress.clone() });
        let packer = match &replay {
            Ok(replay) => Packer::resume(replay, part),
            Err(_) => Packer::after(header.clone(), world.clone(), part),
        };
        let opened =
            replay.and_then(|_| open_to_add(path).with_context(|| format!("{}: cannot write it", path.display())));
        let (packer, file, problem) = match opened {
            Ok(file) => (packer, Some((file, part)), None),
            Err(error) => (packer.leaving_this_file(), None, Some(error)),
        };
        let game = SavedGame { name: name.into(), header, world, is_assisted: packer.has_assist(), history };
        Ok(Resumed { game, problem, packer, file, claim })
    }

    pub(super) fn claim_new(&self, name: &str) -> Result<Claim> {
        let path = self.make_path(name, 1)?.with_extension(PLAYING);
        let claim = || Claim::take(&path, File::create(&path)?).context("another program has locked it");
        claim().with_context(|| format!("{}: cannot write it", path.display()))
    }

    /// Makes the folder too.
    pub(super) fn make_path(&self, name: &str, part: u32) -> Result<PathBuf> {
        Ok(part_path(&made(self.folder.clone())?.join(format!("{name}.replay")), part))
    }

    /// Removes a game's files, because the player has asked for that.
    pub(super) fn delete(&self, name: &str) -> Result<()> {
        let first = self.make_path(name, 1)?;
        let marker = first.with_extension(PLAYING);
        let claim = Claim::of_unfinished(&marker);
        ensure!(claim.is_some() || !marker.exists(), "that game is being played, so it was not deleted");
        for path in self.games().remove(name).unwrap_or_default().into_values() {
            fs::remove_file(&path).with_context(|| format!("{}: cannot delete it", path.display()))?;
        }
        claim.into_iter().for_each(Claim::close);
        _ = fs::remove_file(first.with_extension(KEEP));
        Ok(())
    }

    /// Removes the oldest of the games that are certainly ours and certainly unwanted. In any doubt a file stays.
    pub(super) fn prune(&self, just_ended: &str) {
        // A game's marker goes only after its score has been saved, so markers must be looked at before scores.
        let is_unmarked = |path: &PathBuf| {
            [PLAYING, KEEP].iter().all(|marker| matches!(marker_beside(path, marker).try_exists(), Ok(false)))
        };
        let mut games: Vec<_> = self.games().into_iter().filter(|game| is_ours(&game.0)).collect();
        games.retain(|(_, parts)| parts.values().all(is_unmarked));
        let Ok(scored) = self.note_scored(games.iter().map(|game| game.0.as_str())) else { return };
        games.retain(|(name, _)| name != just_ended && !scored.contains(name));

        // By when it was last played, since a continued game keeps its old name.
        let last_played = |path: &PathBuf| path.metadata().and_then(|file| file.modified()).ok();
        games.sort_by_cached_key(|(_, parts)| parts.values().map(last_played).max());
        for (_, parts) in games.iter().rev().skip(REPLAYS_KEPT - 1) {
            if parts.values().all(|path| is_ordinary_replay(path)) {
                parts.values().for_each(|path| _ = fs::remove_file(path));
            }
        }
    }

    /// Returns a text that names every game that has ever had a score. A list of those is kept beside the scores,
    /// since that file can be set aside, replaced or restored from a backup.
    fn note_scored<'a>(&self, games: impl Iterator<Item = &'a str>) -> Result<String> {
        // The text, not the entries: one that is mistyped or commented out still names its replay.
        let (scores, mut known) = (self.scores.texts()?, String::new());
        let path = made(self.folder.clone())?.with_file_name("replays-with-scores.txt");
        let mut list = File::options().read(true).append(true).create(true).open(path)?;
        list.read_to_string(&mut known)?;
        let new = games.filter(|name| scores.contains(name) && !known.contains(name));
        list.write_all(new.flat_map(|name| [name, "\n"]).collect::<String>().as_bytes())?;
        Ok(scores + &known)
    }

    /// Each game's files, by its name and their part numbers.
    pub(super) fn games(&self) -> BTreeMap<String, BTreeMap<u32, PathBuf>> {
        let mut games = BTreeMap::<_, BTreeMap<_, _>>::new();
        for path in self.list("replay") {
            let (first, part) = first_path_and_part(&path);
            games.entry(files::stem(&first)).or_default().insert(part, path);
        }
        games
    }

    fn list(&self, ending: &str) -> Vec<PathBuf> {
        self.folder.as_ref().map_or_default(|folder| files_ending_in(folder, ending))
    }
}

/// The marker of the game that any of its files belongs to.
pub(super) fn marker_beside(file: &Path, ending: &str) -> PathBuf {
    first_path_and_part(file).0.with_extension(ending)
}

/// It can be read too, to be written out again if its name is taken from it.
pub(super) fn open_to_add(path: &Path) -> std::io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// A crash can leave the last file with no world in it, and then the game ends in the one before.
pub(super) fn last_ending(parts: &BTreeMap<u32, PathBuf>) -> Result<Option<(u32, Header, World)>> {
    let ending = |(&part, path): (&u32, &PathBuf)| {
        load_ending(path).map(|ending| ending.map(|(header, world)| (part, header, world))).transpose()
    };
    parts.iter().rev().find_map(ending).transpose()
}

/// Whether [`Replays::new_name`] could have made it, to the digit.
pub(super) fn is_ours(name: &str) -> bool {
    let rewritten = name.rsplit_once('-').and_then(|(time, process)| {
        let time = jiff::civil::DateTime::strptime(TIMESTAMP, time).ok()?;
        Some(format!("{}-{}", time.strftime(TIMESTAMP), process.parse::<u32>().ok()?))
    });
    rewritten.is_some_and(|rewritten| rewritten == name)
}

/// Not a link, not made read-only, and of a format that this version reads.
fn is_ordinary_replay(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|file| file.is_file() && !file.permissions().readonly())
        && load_ending(path).is_ok()
}
