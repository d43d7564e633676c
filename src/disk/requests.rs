//! Carries out the app's requests of the disk. Each kind of save has its own thread, so trouble with one file holds up
//! no other. A load is done at once, but for the errands among the kept games.

use std::path::Path;

use anyhow::{Error, Result, bail};

use super::{
    Folders, Saver, ScoresFile, SettingsFile, files, find_challenge, find_mode,
    folders::files_ending_in,
    library::Library,
    looks::{NewLook, is_look_or_effect},
    modes::PlayedRules,
    recordings::{Note, Recordings},
    replays::Replays,
    shown::Shown,
    sources::SOUND_ENDINGS,
    studio::Studio,
    styles::Styles,
    watching::Watching,
};
use crate::{
    app::{App, DiskRequest, Errand, News, Opened, SavedGame, Score, Settings},
    source::Scenario,
};

/// The longest run of days that the daily run can count.
const CALENDAR_DAYS: usize = 1000;

pub struct Disk {
    folders: Folders,
    replays: Replays,
    styles: Styles,
    watching: Watching,
    shown: Shown,
    studio: Option<Studio>,

    settings: Saver<Settings>,
    /// With the replay of an attempt at a challenge, which has no recording of its own.
    scores: Saver<(Score, Option<Vec<u8>>)>,
    errands: Saver<Errand>,
    looks: Saver<NewLook>,
    played_rules: Saver<PlayedRules>,
    games: Saver<(String, Note)>,
    /// Games whose scores may not be on disk yet. Until they are, the game counts as unfinished there, so that a
    /// later visit can still enter them.
    ended: Vec<String>,
    has_untried_scores: bool,
    /// As the app last heard of it.
    utc_date: Option<jiff::civil::Date>,
    news: Vec<News>,
}

impl Disk {
    pub(super) fn new(
        folders: &Folders,
        mut settings_file: SettingsFile,
        styles: Styles,
        watching: Watching,
        shown: Shown,
        studio: Option<Studio>,
    ) -> Self {
        let (scores, mut recordings) = (ScoresFile::new(folders), Recordings::new(Replays::new(folders)));
        let (for_looks, for_rules) = (folders.clone(), folders.clone());
        let (for_attempts, library) = (Replays::new(folders), Library::new(folders));
        Self {
            folders: folders.clone(),
            replays: Replays::new(folders),
            styles,
            watching,
            shown,
            studio,
            settings: Saver::latest("the settings", move |settings| settings_file.save(settings)),
            scores: Saver::in_order("the scores", move |(score, replay): &(Score, Option<Vec<u8>>), _| {
                // The score first, since it is worth more and is the smaller.
                scores.save(score)?;
                replay
                    .iter()
                    .try_for_each(|bytes| files::write_bytes(&for_attempts.make_path(&score.replay, 1)?, bytes))
            }),
            errands: Saver::in_order("the replays", move |errand, news| {
                library.run(errand, news);
                Ok(())
            }),
            looks: Saver::in_order("the look", move |look: &NewLook, news| {
                let (name, place) = for_looks.save_look(look)?;
                news.push(News::LookSaved { name, place: place.display().to_string(), values: look.values.clone() });
                Ok(())
            }),
            played_rules: Saver::in_order("a copy of the rules", move |played, _| for_rules.keep_mode(played)),
            games: Saver::start("the game", move |notes, _| recordings.save(notes)),
            ended: Vec::new(),
            has_untried_scores: false,
            utc_date: None,
            news: Vec::new(),
        }
    }

    /// Does what the app has asked, and tells it the time and the news. Call it after each input and each update.
    pub fn serve(&mut self, app: &mut App) {
        let utc_date = jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::now()).date();
        if self.utc_date.replace(utc_date) != Some(utc_date) {
            let dates = std::iter::successors(Some(utc_date), |date| date.yesterday().ok()).take(CALENDAR_DAYS);
            app.hear(News::Calendar(dates.map(|date| date.to_string()).collect()));
        }
        app.hear(News::Clock { today: jiff::ZonedDateTime::now().date().to_string(), game_name: Replays::new_name() });
        self.shown.follow(app);
        loop {
            app.take_disk_requests().into_iter().for_each(|request| self.carry_out(request, app.seconds()));
            self.poll(app.seconds());
            if self.news.is_empty() {
                return;
            }
            self.news.drain(..).for_each(|news| app.hear(news));
        }
    }

    /// Opens a file that was dropped on the window.
    pub fn open(&mut self, path: &Path, app: &mut App) {
        self.carry_out(DiskRequest::LoadScores, app.seconds());
        self.serve(app);
        match self.load_any(path) {
            Ok(opened) => app.open(opened),
            Err(error) => app.hear(News::Notice(format!("{error:#}"))),
        }
        self.serve(app);
    }

    /// Returns once everything is on disk, or has just failed again to get there.
    pub fn finish(&mut self, app: &mut App) {
        self.serve(app);
        self.wait();
        self.serve(app);
    }

    pub fn folders(&self) -> &Folders {
        &self.folders
    }

    pub(super) fn keep_mode(&mut self, played: PlayedRules) {
        self.played_rules.save(played);
    }

    fn load_any(&mut self, path: &Path) -> Result<Opened> {
        Ok(match files::ending(path).as_str() {
            _ if is_look_or_effect(path) => Opened::Look(self.folders.add_look(path)?),
            _ if self.studio.is_some() => Opened::Source(self.shown.open(path)?),
            "replay" => {
                let replay = self.watching.open(path)?;
                self.shown = Shown::default();
                Opened::Replay(replay.into())
            }
            "toml" if Scenario::is_one(&files::read_text(path, files::TOML_LIMIT)?) => {
                Opened::Challenge(find_challenge(path)?)
            }
            "toml" => Opened::Mode(find_mode(path)?.into()),
            ending if ["seg", "svg"].contains(&ending) || SOUND_ENDINGS.contains(&ending) => {
                let source = self.shown.open(path)?;
                self.watching = Watching::default();
                Opened::Source(source)
            }
            _ => bail!(
                "{}: the game opens a replay (.replay), a challenge or a rule file (.toml), a look, an effect, a \
                 drawing (.svg or .seg) or a sound (.wav, .flac, .ogg or .mp3)",
                path.display()
            ),
        })
    }

    fn carry_out(&mut self, request: DiskRequest, now: f64) {
        match request {
            DiskRequest::SaveSettings(settings) => self.settings.save(*settings),
            DiskRequest::SaveScore(score, replay) => {
                self.has_untried_scores = true;
                self.scores.save((score, replay));
            }
            DiskRequest::SaveLook(values) => match self.styles.new_look(values, self.studio.as_ref()) {
                Some(look) => self.looks.save(look),
                None => self.news.push(News::Notice("Nothing was saved. Mend the error first.".into())),
            },
            DiskRequest::SaveSliders(moved) => self.studio.iter_mut().for_each(|it| it.sliders.save(moved.clone())),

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
            DiskRequest::ListChallenges => {
                let paths =
                    self.folders.config.iter().flat_map(|config| files_ending_in(&config.join("challenges"), "toml"));
                let left_out =
                    |error| self.news.push(News::Warning(format!("{error:#}\nThat challenge is not listed.")));
                let (found, errors): (Vec<_>, Vec<_>) =
                    paths.map(|path| find_challenge(&path)).partition(Result::is_ok);
                errors.into_iter().filter_map(Result::err).for_each(left_out);
                self.news.push(News::Challenges(found.into_iter().flatten().collect()));
            }
            DiskRequest::Errand(errand) => {
                if matches!(errand, Errand::Share(_)) {
                    self.wait_for_games();
                }
                self.errands.save(errand);
            }
            DiskRequest::ListLooks => self.news.push(News::SavedLooks(self.folders.saved_looks())),
            DiskRequest::UseLook(choice) => self.styles.choose(&choice, &self.folders, now, &mut self.news),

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
            DiskRequest::CloseReplay => (self.watching, self.shown) = Default::default(),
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

    fn resume_game(&mut self, name: String) -> Result<SavedGame> {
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
        let news = [
            self.settings.poll(),
            self.scores.poll(),
            self.looks.poll(),
            self.played_rules.poll(),
            self.games.poll(),
            self.errands.poll(),
        ];
        self.news.extend(news.into_iter().flatten());
        self.news.extend(self.studio.iter_mut().flat_map(|studio| studio.sliders.poll()));
        self.follow_scores();
        self.news.extend(self.watching.take_verdict().map(News::ReplayChecked));
        self.styles.poll(now, &mut self.news);
    }

    fn wait(&mut self) {
        let news = [self.settings.wait(), self.scores.wait(), self.looks.wait(), self.played_rules.wait()];
        self.news.extend(news.into_iter().flatten());
        self.follow_scores();
        self.wait_for_games();
        self.news.extend(self.errands.wait());
        self.news.extend(self.studio.iter_mut().flat_map(|studio| studio.sliders.wait()));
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
