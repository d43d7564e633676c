//! Carries out the app's requests of the disk. Each kind of save has its own thread, so trouble with one file holds up
//! no other. A load is done at once.

use anyhow::Error;

use super::{
    Folders, Saver, ScoresFile, SettingsFile,
    modes::PlayedRules,
    recordings::{Note, Recordings},
    replays::Replays,
    styles::Styles,
    watching::Watching,
};
use crate::app::{App, DiskRequest, News, SavedGame, Score, Settings};

pub struct Disk {
    folders: Folders,
    replays: Replays,
    styles: Styles,
    watching: Watching,

    settings: Saver<Settings>,
    scores: Saver<Score>,
    /// A name, the line that names its shaders, and its values.
    looks: Saver<[String; 3]>,
    played_rules: Saver<PlayedRules>,
    games: Saver<(String, Note)>,
    /// Games whose scores may not be on disk yet. Until they are, the game counts as unfinished there, so that a
    /// later visit can still enter them.
    ended: Vec<String>,
    has_untried_scores: bool,
    news: Vec<News>,
}

impl Disk {
    pub(super) fn new(folders: &Folders, mut settings_file: SettingsFile, styles: Styles, watching: Watching) -> Self {
        let (scores, mut recordings) = (ScoresFile::new(folders), Recordings::new(Replays::new(folders)));
        let (for_looks, for_rules) = (folders.clone(), folders.clone());
        Self {
            folders: folders.clone(),
            replays: Replays::new(folders),
            styles,
            watching,
            settings: Saver::in_order("the settings", move |settings, _| settings_file.save(settings)),
            scores: Saver::in_order("the scores", move |score, _| scores.save(score)),
            looks: Saver::in_order("the look", move |[name, shaders, values]: &[String; 3], news| {
                let path = for_looks.save_look(name, &format!("{shaders}{values}"))?;
                let (name, place) = (super::files::stem(&path), path.display().to_string());
                news.push(News::LookSaved { name, place, values: values.clone() });
                Ok(())
            }),
            played_rules: Saver::in_order("a copy of the rules", move |played, _| for_rules.keep_mode(played)),
            games: Saver::start("the game", move |notes, _| recordings.save(notes)),
            ended: Vec::new(),
            has_untried_scores: false,
            news: Vec::new(),
        }
    }

    /// Does what the app has asked, and tells it the time and the news. Call it after each input and each update.
    pub fn serve(&mut self, app: &mut App) {
        app.hear(News::Clock { today: jiff::ZonedDateTime::now().date().to_string(), game_name: Replays::new_name() });
        loop {
            app.take_disk_requests().into_iter().for_each(|request| self.carry_out(request));
            self.poll(app.seconds());
            if self.news.is_empty() {
                return;
            }
            self.news.drain(..).for_each(|news| app.hear(news));
        }
    }

    /// Returns once everything is on disk, or has just failed again to get there.
    pub fn finish(&mut self, app: &mut App) {
        self.serve(app);
        self.wait();
        self.serve(app);
    }

    pub(crate) fn folders(&self) -> &Folders {
        &self.folders
    }

    pub(super) fn keep_mode(&mut self, played: PlayedRules) {
        self.played_rules.save(played);
    }

    fn carry_out(&mut self, request: DiskRequest) {
        match request {
            DiskRequest::SaveSettings(settings) => self.settings.save(*settings),
            DiskRequest::SaveScore(score) => {
                self.has_untried_scores = true;
                self.scores.save(score);
            }
            DiskRequest::SaveLook(values) => {
                let (name, shaders) = self.styles.name_and_shaders();
                self.looks.save([name, shaders, values]);
            }

            DiskRequest::BeginGame(game) => self.games.save((game.name, Note::Begin((game.header, game.world).into()))),
            DiskRequest::AddToGame(name, stretch) => self.games.save((name, Note::Add(stretch))),
            DiskRequest::EndGame { name, has_scores: true } => self.ended.push(name),
            DiskRequest::EndGame { name, .. } => self.games.save((name, Note::Close)),
            DiskRequest::LeaveGame(name) => self.leave_game(name),
            DiskRequest::ResumeGame(name) => {
                let game = self.resume_game(name).map_err(|error| self.warn_of_unusable_game(&error));
                self.news.push(News::GameResumed(game.ok().map(Box::new)));
            }
            DiskRequest::ListLeftGames => {
                let found = self.replays.unfinished().into_iter();
                let games = found.filter_map(|game| game.map_err(|error| self.warn_of_unusable_game(&error)).ok());
                let games = games.collect();
                self.news.push(News::LeftGames(games));
            }

            DiskRequest::LoadScores => {
                let (scores, warnings) = ScoresFile::new(&self.folders).load();
                self.news.extend(warnings.into_iter().map(News::Warning).chain([News::Scores(scores)]));
            }
            DiskRequest::ListLooks => self.news.push(News::SavedLooks(self.folders.saved_looks())),
            DiskRequest::UseLook(choice) => self.styles.choose(&choice, &self.folders, &mut self.news),

            DiskRequest::OpenReplay(name) => {
                self.wait_for_games();
                let path = self.replays.find(&name).ok_or_else(|| Error::msg("That game's replay is not there."));
                let replay = path.and_then(|path| self.watching.open(&path));
                let replay = replay.map_err(|error| self.news.push(News::Notice(format!("{error:#}"))));
                self.news.push(News::Replay(replay.ok().map(Box::new)));
            }
            DiskRequest::OpenNextPart { after_checksum } => {
                self.news.extend(self.watching.open_next_part(after_checksum).map(|it| News::Replay(Some(it.into()))));
            }
            DiskRequest::CloseReplay => self.watching = Watching::default(),
        }
    }

    /// A game that is not all on disk stays claimed, and its recording goes on trying.
    fn leave_game(&mut self, name: String) {
        if self.wait_for_games() {
            self.games.save((name.clone(), Note::Leave));
            self.wait_for_games();
            self.news.push(News::GameLeft(name));
        }
    }

    fn resume_game(&mut self, name: String) -> anyhow::Result<SavedGame> {
        let resumed = self.replays.resume(&name)?;
        if let Some(problem) = &resumed.problem {
            let warning = format!("{problem:#}\nIt is kept as it is, and the game goes on in a new file.");
            self.news.push(News::Warning(warning));
        }
        let game = resumed.game.clone();
        self.games.save((name, Note::Resume(resumed.into())));
        Ok(game)
    }

    fn warn_of_unusable_game(&mut self, error: &Error) {
        self.news.push(News::Warning(format!("cannot continue: {error:#}\nThe unfinished game is kept as it is.")));
    }

    /// Returns whether every game is on disk, as far as it has been noted.
    fn wait_for_games(&mut self) -> bool {
        self.news.extend(self.games.wait());
        self.games.is_up_to_date()
    }

    fn poll(&mut self, now: f64) {
        let news =
            [self.settings.poll(), self.scores.poll(), self.looks.poll(), self.played_rules.poll(), self.games.poll()];
        self.news.extend(news.into_iter().flatten());
        self.follow_scores();
        self.news.extend(self.watching.take_difference().map(News::ReplayDiffers));
        self.styles.poll(now, &mut self.news);
    }

    fn wait(&mut self) {
        let news = [self.settings.wait(), self.scores.wait(), self.looks.wait(), self.played_rules.wait()];
        self.news.extend(news.into_iter().flatten());
        self.follow_scores();
        self.wait_for_games();
    }

    fn follow_scores(&mut self) {
        if !self.scores.is_busy() && std::mem::take(&mut self.has_untried_scores) {
            self.news.push(News::ScoresTried);
        }
        if self.scores.is_up_to_date() {
            self.ended.drain(..).for_each(|game| self.games.save((game, Note::Close)));
        }
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        self.wait();
    }
}
