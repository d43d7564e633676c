//! Watching a replay: pause, step, speed, and a timeline to seek on.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    thread,
};

use anyhow::Result;
use glam::Vec2;

use super::Request;
use crate::{
    draw::{Align, Comfort, Text, ink, page, shapes},
    input::{Nav, Phase},
    playback::Playback,
    replay::{self, MarkKind, Replay},
    segment::Picture,
    sim::seconds,
    sound::{self, Cue},
};

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 2;
/// Seconds that left and right skip, at least.
const SKIP: f64 = 5.0;
/// The timeline's ends and height on the page.
const LINE: [f32; 3] = [70.0, 954.0, 690.0];
const BUTTON_Y: f32 = 732.0;
const BUTTONS: [(Nav, f32); 6] = [
    (Nav::Left, 330.0),
    (Nav::Confirm, 420.0),
    (Nav::Right, 510.0),
    (Nav::Down, 640.0),
    (Nav::Up, 780.0),
    (Nav::Back, 920.0),
];

pub struct Viewer {
    playback: Playback,
    time: f64,
    speed: usize,
    is_paused: bool,
    is_scrubbing: bool,
    was_audible: bool,
    /// Where the next file of a long game would be.
    next_part: Option<PathBuf>,
    problems: mpsc::Receiver<String>,
    /// The check stops when this goes.
    _is_open: Arc<()>,
}

impl Viewer {
    pub fn open(path: &Path) -> Result<Self> {
        let (first, part) = replay::first_path_and_part(path);
        Ok(Self { next_part: Some(replay::part_path(&first, part + 1)), ..Self::new(Replay::load(path)?) })
    }

    pub fn new(replay: Replay) -> Self {
        let (report, problems) = mpsc::channel();
        if replay.cut_off {
            _ = report.send(format!("This replay was cut off. It plays up to {}.", clock(seconds(replay.end()))));
        }
        let (copy, is_open) = (replay.clone(), Arc::new(()));
        let viewer = Arc::downgrade(&is_open);
        // Checking a long game takes a moment, and watching need not wait for it.
        thread::spawn(move || {
            let mut playback = Playback::from(copy);
            while playback.tick() < playback.end() && playback.first_difference.is_none() && viewer.strong_count() > 0 {
                playback.step();
            }
            if let Some(tick) = playback.first_difference {
                let time = clock(seconds(tick));
                _ = report.send(format!("Not verified: at {time} the commands do not lead to the saved game. It was changed, or made by another version."));
            }
        });
        Self {
            playback: replay.into(),
            time: 0.0,
            speed: NORMAL_SPEED,
            is_paused: false,
            is_scrubbing: false,
            was_audible: false,
            next_part: None,
            problems,
            _is_open: is_open,
        }
    }

    pub(super) fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// The game's seconds in a real one.
    pub(super) fn pace(&self) -> f64 {
        if self.is_paused || self.is_scrubbing { 0.0 } else { SPEEDS[self.speed] }
    }

    pub(super) fn field(&self) -> Vec2 {
        self.playback.game.world.field.size
    }

    pub(super) fn look(&self) -> &str {
        &self.playback.game.rules.feel.look
    }

    pub(super) fn take_problem(&mut self) -> Option<String> {
        self.problems.try_recv().ok()
    }

    pub(super) fn advance(&mut self, elapsed: f64, requests: &mut Vec<Request>) {
        let is_running = self.pace() > 0.0;
        let is_audible = is_running && SPEEDS[self.speed] <= 2.0;
        if std::mem::replace(&mut self.was_audible, is_audible) && !is_audible {
            requests.push(Request::Sound(Cue::Hush));
        }
        if is_running {
            self.time = (self.time + elapsed * SPEEDS[self.speed]).min(self.end());
            self.is_paused = self.time == self.end();
        }
        while self.playback.tick() < Playback::locate(self.time).0 {
            self.playback.step();
            requests.extend(sound::cues(&self.playback.game.world).filter(|_| is_audible).map(Request::Sound));
        }
        if is_running && self.is_paused {
            self.go_on_to_next_part();
        }
    }

    fn go_on_to_next_part(&mut self) {
        let follows = |next: &Self| next.playback.game.world.checksum() == self.playback.game.world.checksum();
        if let Some(next) = self.next_part.as_ref().and_then(|path| Self::open(path).ok()).filter(follows) {
            *self = Self { speed: self.speed, ..next };
        }
    }

    pub(super) fn navigate(&mut self, nav: Nav) {
        let (across, down) = nav.step();
        self.speed = self.speed.saturating_add_signed(-down as isize).min(SPEEDS.len() - 1);
        match nav {
            Nav::Confirm => {
                if self.time == self.end() {
                    self.seek(0.0);
                }
                self.is_paused ^= true;
            }
            Nav::Left | Nav::Right if self.is_paused && self.time < self.end() => self.step(across),
            Nav::Left | Nav::Right => self.seek(self.time + f64::from(across) * SKIP.max(self.end() / 100.0)),
            Nav::Up | Nav::Down | Nav::Back => {}
        }
    }

    pub(super) fn shortcut(&mut self, control: &str) -> bool {
        match control {
            "Space" | "KeyP" => self.navigate(Nav::Confirm),
            "Comma" => self.step(-1),
            "Period" => self.step(1),
            "Home" => self.seek(0.0),
            "End" => self.seek(self.end()),
            _ => return false,
        }
        true
    }

    /// Scrubs on the timeline, or returns what the button under the point stands for.
    pub(super) fn point_at(&mut self, point: Vec2, phase: Phase) -> Option<Nav> {
        let [left, right, y] = LINE;
        match phase {
            Phase::Down => self.is_scrubbing = (point.y - y).abs() < 22.0,
            Phase::Up => self.is_scrubbing = false,
            Phase::Moved => {}
        }
        if self.is_scrubbing {
            self.seek(f64::from((point.x - left) / (right - left)) * self.end());
        }
        let pressed = BUTTONS.into_iter().find(|(_, x)| (point.x - x).abs() < 45.0 && point.y > y + 22.0);
        pressed.map(|(nav, _)| nav).filter(|_| phase == Phase::Down)
    }

    pub(super) fn draw(&mut self, comfort: Comfort, picture: &mut Picture) {
        self.playback.draw(self.time, comfort, picture);
        page::on_page(picture, |picture| self.draw_timeline(picture));
    }

    fn draw_timeline(&self, picture: &mut Picture) {
        let [left, right, y] = LINE;
        let at = |time: f64| Vec2::new(left + (right - left) * (time / self.end().max(1e-3)).min(1.0) as f32, y);
        picture.line(at(0.0), Vec2::new(right, y), ink::FAINT_TEXT);
        let marks = self.playback.replay().map_or(&[][..], |replay| &replay.marks);
        for mark in marks.iter().step_by(marks.len() / 400 + 1) {
            let at = at(seconds(mark.tick));
            match mark.kind {
                MarkKind::Wave => picture.line(at, at + Vec2::Y * 9.0, ink::TEXT),
                MarkKind::Death => {
                    _ = Text::new(9.0, Align::Centre, ink::GUNNER).write(picture, at - Vec2::Y * 12.0, 'X')
                }
                MarkKind::Assist => {}
            }
        }
        shapes::Pose::new(at(self.time), 0.0, 5.0).arc(picture, 1.0, ink::CHOSEN_TEXT);

        let text = Text::new(12.0, Align::Centre, ink::TEXT.at(0.4));
        Text { align: Align::Left, ..text }.write(
            picture,
            Vec2::new(left, BUTTON_Y),
            format_args!("{} / {}", clock(self.time), clock(self.end())),
        );
        Text { ink: ink::CHOSEN_TEXT, ..text }.write(
            picture,
            Vec2::new(710.0, BUTTON_Y),
            format_args!("{}x", SPEEDS[self.speed]),
        );
        let labels = if self.is_paused { ["<STEP", "PLAY", "STEP>"] } else { ["<<", "PAUSE", ">>"] };
        for ((_, x), label) in BUTTONS.into_iter().zip(labels.into_iter().chain(["SLOWER", "FASTER", "EXIT"])) {
            text.write(picture, Vec2::new(x, BUTTON_Y), label);
        }
    }

    fn end(&self) -> f64 {
        seconds(self.playback.end())
    }

    fn step(&mut self, ticks: i32) {
        self.is_paused = true;
        self.seek(seconds(self.playback.tick().saturating_add_signed(ticks)));
    }

    fn seek(&mut self, time: f64) {
        self.time = time.clamp(0.0, self.end());
        self.playback.seek(Playback::locate(self.time).0);
    }
}

fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}
