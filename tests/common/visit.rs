//! A player at the app, with no window. The screen is 1024 by 768, so in Arcade a pixel is a unit of the page.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use glam::Vec2;
use halation::{
    app::{App, DeviceRequest, News, Scores},
    disk::{Disk, Folders, Launch, Purpose, ScoresFile},
    input::{Input, Phase},
    picture::Picture,
    rules::{Mode, Rules},
    sim::World,
};

pub struct Visit {
    pub app: App,
    pub disk: Disk,
    pub picture: Picture,
    pub screen: Vec2,
    /// All that the app has asked of the devices.
    pub requests: Vec<DeviceRequest>,
    /// Frames take no real time here. While this holds, a save ends before the next thing that a player does.
    pub is_disk_quick: bool,
}

pub fn folders(home: &Path) -> Folders {
    let [config, data, pictures, videos] = ["config", "data", "pictures", "videos"].map(|name| Some(home.join(name)));
    Folders { config, data, pictures, videos }
}

pub fn launch(home: &Path) -> Launch {
    Launch { folders: folders(home), seed: Some(1), ..Launch::default() }
}

pub fn short_mode() -> Mode {
    Mode::new("short", Rules::parse("short.toml", super::SHORT_GAME).unwrap())
}

/// Each initials and score on a mode's table, as a new run would find them.
pub fn table(home: &Path, mode: &str) -> Vec<(String, u64)> {
    let scores = read_scores(home).unwrap();
    scores.table(mode).into_iter().map(|score| (score.initials.clone(), score.score)).collect()
}

/// An error if either file of scores cannot be read.
pub fn read_scores(home: &Path) -> Result<Scores, String> {
    let (scores, warnings) = ScoresFile::new(&folders(home)).load();
    warnings.into_iter().find(|warning| warning.contains("It is kept as it is")).map_or(Ok(scores), Err)
}

/// Sorted by name, and so by age.
pub fn replays(home: &Path) -> Vec<PathBuf> {
    let files = snapshot(home).into_keys().filter(|path| path.extension().is_some_and(|ending| ending == "replay"));
    files.map(|path| home.join(path)).collect()
}

/// Every file under a folder, by its path from there.
pub fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (name, path) = (PathBuf::from(entry.file_name()), entry.path());
        match path.is_dir() {
            true => files.extend(snapshot(&path).into_iter().map(|(inner, bytes)| (name.join(inner), bytes))),
            // Windows does not let a locked marker be read.
            false => _ = files.insert(name, fs::read(path).unwrap_or_default()),
        }
    }
    files
}

impl Visit {
    pub fn new(home: &Path) -> Self {
        Self::of(launch(home))
    }

    pub fn with_short_game(home: &Path) -> Self {
        Self::of(Launch { mode: Some(short_mode()), ..launch(home) })
    }

    /// Watches a replay, as `halation watch` does.
    pub fn watching(home: &Path, replay: &[u8]) -> Self {
        let path = home.join("watched.replay");
        fs::write(&path, replay).unwrap();
        Self::of(Launch { purpose: Purpose::Watch(path), ..launch(home) })
    }

    pub fn of(launch: Launch) -> Self {
        let (app, disk) = launch.start().unwrap();
        let mut visit = Self {
            app,
            disk,
            picture: Picture::default(),
            screen: Vec2::ZERO,
            requests: Vec::new(),
            is_disk_quick: true,
        };
        visit.resize(Vec2::new(1024.0, 768.0));
        visit
    }

    pub fn frame(&mut self, seconds: f64) {
        self.app.update(Duration::from_secs_f64(seconds));
        self.disk.serve(&mut self.app);
        self.app.draw(&mut self.picture);
        self.requests.extend(self.app.take_device_requests());
    }

    pub fn input(&mut self, input: Input) {
        self.app.input(input);
        self.disk.serve(&mut self.app);
    }

    pub fn resize(&mut self, size: Vec2) {
        self.screen = size;
        self.app.hear(News::Resized(size));
    }

    pub fn finish_saving(&mut self) {
        self.disk.finish(&mut self.app);
    }

    pub fn quit(&mut self) {
        self.app.quit();
        self.finish_saving();
    }

    /// The screen as it is now, with its labels.
    pub fn labelled(&mut self) -> Picture {
        let mut picture = Picture::labelled();
        self.app.draw(&mut picture);
        picture
    }

    /// Every run of text on the screen.
    pub fn texts(&mut self) -> Vec<String> {
        self.labelled().texts().map(String::from).collect()
    }

    pub fn wait(&mut self, seconds: f64) {
        (0..(seconds * 60.0).round() as u32).for_each(|_| self.frame(1.0 / 60.0));
    }

    #[track_caller]
    pub fn wait_until(&mut self, is_so: impl Fn(&App) -> bool) {
        let happened = (0..60 * 60).any(|_| {
            self.frame(1.0 / 60.0);
            if self.app.game_world().is_some_and(|world| world.game_over) {
                self.let_saves_end();
            }
            is_so(&self.app)
        });
        assert!(happened, "it did not happen within a minute");
    }

    pub fn world(&self) -> &World {
        self.app.game_world().expect("no game is in play")
    }

    /// A key or, if its name starts with `Pad`, a button of the first pad.
    pub fn set(&mut self, control: &str, down: bool) {
        let typed = control.strip_prefix("Key").and_then(|letter| letter.to_lowercase().chars().next());
        self.input(match control.starts_with("Pad") {
            true => Input::PadButton { pad: 0, name: control.into(), down },
            false => Input::Key { name: control.into(), down, typed },
        });
    }

    /// Taps each of the controls in turn, a frame apart.
    pub fn tap(&mut self, controls: &str) {
        for control in controls.split(' ') {
            self.set(control, true);
            self.set(control, false);
            self.frame(1.0 / 60.0);
            self.let_saves_end();
        }
    }

    fn let_saves_end(&mut self) {
        if self.is_disk_quick {
            self.finish_saving();
        }
    }

    /// Moves down to the row that starts with these words, and confirms it.
    #[track_caller]
    pub fn choose(&mut self, words: &str) {
        assert!(self.app.rows().0.iter().any(|row| row.starts_with(words)), "{:?}", self.app.rows().0);
        while !self.selected().starts_with(words) {
            self.tap("ArrowDown");
        }
        self.tap("Enter");
    }

    pub fn selected(&mut self) -> String {
        let (mut rows, selected) = self.app.rows();
        rows.swap_remove(selected)
    }

    /// All the notices on the screen.
    pub fn notices(&self) -> String {
        self.app.notices().collect::<Vec<_>>().join("\n")
    }

    pub fn point(&mut self, finger: Option<u64>, phase: Phase, [x, y]: [f32; 2]) {
        self.input(Input::Pointer { finger, phase, pixel: Vec2::new(x, y) });
    }

    pub fn touch(&mut self, place: [f32; 2]) {
        self.point(Some(0), Phase::Down, place);
        self.point(Some(0), Phase::Up, place);
        self.frame(1.0 / 60.0);
        self.let_saves_end();
    }

    pub fn click(&mut self, place: [f32; 2]) {
        [Phase::Moved, Phase::Down, Phase::Up].into_iter().for_each(|phase| self.point(None, phase, place));
        self.frame(1.0 / 60.0);
        self.let_saves_end();
    }

    /// Touches the middle of a run of text.
    #[track_caller]
    pub fn touch_on(&mut self, text: &str) {
        let place = self.place_of(text);
        self.touch(place);
    }

    /// The pixel at the middle of the last run of text that starts with these words.
    #[track_caller]
    pub fn place_of(&mut self, words: &str) -> [f32; 2] {
        let (picture, mut listing) = (self.labelled(), Vec::new());
        halation::picture::write_labelled(&picture, &mut listing).unwrap();
        let listing = String::from_utf8(listing).unwrap();
        let (_, after) = listing.rsplit_once(&format!("# text \"{words}")).expect(words);
        let numbers = after.split_once("\" ").unwrap().1.split(' ');
        let corners: Vec<f32> = numbers.take(4).map(|number| number.parse().unwrap()).collect();
        self.pixel(Vec2::from_slice(&corners).midpoint(Vec2::from_slice(&corners[2..])))
    }

    /// The pixel of a place on the field.
    pub fn pixel(&mut self, place: Vec2) -> [f32; 2] {
        let (scale, corner) = halation::picture::fit(self.labelled().field, self.screen);
        (corner + place * scale).into()
    }

    /// Whether a run of text on the screen has these words in it.
    pub fn shows(&mut self, words: &str) -> bool {
        self.texts().iter().any(|text| text.contains(words))
    }

    /// Waits out the count that follows a pause.
    pub fn count_in(&mut self) {
        let tick = self.world().tick;
        self.wait_until(|app| app.game_world().unwrap().tick > tick);
    }

    /// In a short game: fires, and waits for a hit.
    pub fn score(&mut self) {
        self.tap("Space");
        self.wait_until(|app| app.game_world().unwrap().players[0].score > 0);
    }

    /// Plays a short game from its first tick to the initials.
    pub fn score_and_die(&mut self) {
        self.score_and_die_by(|visit| visit.tap("Space"), |visit| visit.tap("ArrowDown"));
    }

    pub fn score_and_die_by(&mut self, fire: impl Fn(&mut Self), jump: impl Fn(&mut Self)) {
        fire(self);
        self.wait_until(|app| app.game_world().unwrap().players[0].score > 0);
        jump(self);
        self.wait_until(|app| app.screen() != "Play");
        self.wait(0.6);
    }
}
