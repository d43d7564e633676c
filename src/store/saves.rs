//! Every kind of save that the app makes. Each has its own thread, so trouble with one file holds up no other.

use super::{
    Folders, News, Replays, Saver, Score, Scores, Settings, SettingsFile,
    recordings::{Note, Recordings},
};
use crate::mode::Mode;

pub struct Saves {
    pub settings: Saver<Settings>,
    pub scores: Saver<Score>,
    /// A name, and the look's text.
    pub looks: Saver<(String, String)>,
    pub played_modes: Saver<Mode>,
    games: Saver<(String, Note)>,
    /// Games whose scores may not be on disk yet. Until they are, the game counts as unfinished there, so that a
    /// later visit can still enter them.
    ended: Vec<String>,
    news: Vec<News>,
}

impl Saves {
    pub fn start(folders: &Folders, mut settings_file: SettingsFile) -> Self {
        let (mut scores, mut recordings) = (Scores::new(folders), Recordings::new(Replays::new(folders)));
        let (for_looks, for_modes) = (folders.clone(), folders.clone());
        Self {
            settings: Saver::in_order("the settings", move |settings, _| settings_file.save(settings)),
            scores: Saver::in_order("the scores", move |score: &Score, _| scores.save(score.clone())),
            looks: Saver::in_order("the look", move |(name, text): &(String, String), news| {
                for_looks.save_look(name, text).map(|path| news.push(News::Look(path, text.clone())))
            }),
            played_modes: Saver::in_order("a copy of the rules", move |mode, _| for_modes.keep_mode(mode)),
            games: Saver::start("the game", move |notes, _| recordings.save(notes)),
            ended: Vec::new(),
            news: Vec::new(),
        }
    }

    pub fn note(&mut self, game: &str, note: Note) {
        self.games.save((game.into(), note));
    }

    /// Call it once the game's scores have been given to [`Self::scores`].
    pub fn end_game(&mut self, game: &str, has_scores: bool) {
        if has_scores { self.ended.push(game.into()) } else { self.note(game, Note::Close) }
    }

    /// Returns whether every game is on disk, as far as it has been noted.
    pub fn wait_for_games(&mut self) -> bool {
        self.news.extend(self.games.wait());
        self.games.is_up_to_date()
    }

    pub fn poll(&mut self) -> Vec<News> {
        let news =
            [self.settings.poll(), self.scores.poll(), self.looks.poll(), self.played_modes.poll(), self.games.poll()];
        self.news.extend(news.into_iter().flatten());
        self.close_ended_games();
        std::mem::take(&mut self.news)
    }

    /// Returns once everything is on disk, or has just failed again to get there.
    pub fn wait(&mut self) -> Vec<News> {
        let news = [self.settings.wait(), self.scores.wait(), self.looks.wait(), self.played_modes.wait()];
        self.news.extend(news.into_iter().flatten());
        self.close_ended_games();
        self.wait_for_games();
        self.poll()
    }

    fn close_ended_games(&mut self) {
        if self.scores.is_up_to_date() {
            std::mem::take(&mut self.ended).iter().for_each(|game| self.note(game, Note::Close));
        }
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        self.wait();
    }
}
