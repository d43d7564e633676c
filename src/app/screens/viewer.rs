//! Watching a replay: pause, step, speed, and a timeline to seek on.

use glam::Vec2;

use super::prelude::*;
use crate::{
    sim::seconds,
    sound::Cue,
    source::{
        Playback,
        replay::{MarkKind, Replay},
    },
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

pub(crate) struct Viewer {
    playback: Playback,
    time: f64,
    speed: usize,
    is_paused: bool,
    is_scrubbing: bool,
    was_audible: bool,
}

/// The wait while the disk opens a replay.
struct OpeningReplay;

/// Plays the replay of the game with this name.
pub(super) fn watch(name: String, shared: &mut Shared) -> Outcome {
    shared.ask_disk(DiskRequest::OpenReplay(name));
    Outcome::open(OpeningReplay)
}

impl Screen for OpeningReplay {
    fn hear(&mut self, news: &News, shared: &mut Shared) -> Outcome {
        match news {
            News::Replay(Some(replay)) => Outcome::Show(Box::new(Viewer::new(replay.as_ref().clone(), shared))),
            News::Replay(None) => Outcome::Close,
            _ => Outcome::Stay,
        }
    }
}

impl Viewer {
    pub(crate) fn new(replay: Replay, shared: &mut Shared) -> Self {
        if replay.cut_off {
            shared.notices.warn(format!("This replay was cut off. It plays up to {}.", clock(seconds(replay.end()))));
        }
        Self {
            playback: replay.into(),
            time: 0.0,
            speed: NORMAL_SPEED,
            is_paused: false,
            is_scrubbing: false,
            was_audible: false,
        }
    }

    /// The game's seconds in a real one.
    fn pace(&self) -> f64 {
        if self.is_paused || self.is_scrubbing { 0.0 } else { SPEEDS[self.speed] }
    }

    fn draw_timeline(&self, picture: &mut Picture) {
        let [left, right, y] = LINE;
        let at = |time: f64| Vec2::new(left + (right - left) * (time / self.end().max(1e-3)).min(1.0) as f32, y);
        picture.label("timeline");
        picture.line(at(0.0), Vec2::new(right, y), ink::FAINT_TEXT);
        let marks = self.playback.replay().map_or(&[][..], |replay| &replay.marks);
        for mark in marks.iter().step_by(marks.len() / 400 + 1) {
            let at = at(seconds(mark.tick));
            match mark.kind {
                MarkKind::Wave => {
                    picture.label("wave mark");
                    picture.line(at, at + Vec2::Y * 9.0, ink::TEXT);
                }
                MarkKind::Death => {
                    _ = Text::new(9.0, Align::Centre, ink::GUNNER).write(picture, at - Vec2::Y * 12.0, 'X')
                }
                MarkKind::Assist => {}
            }
        }
        picture.label("playhead");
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

    fn play_or_pause(&mut self) {
        if self.time == self.end() {
            self.seek(0.0);
        }
        self.is_paused.toggle();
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

impl Screen for Viewer {
    fn navigate(&mut self, nav: Nav, _: &mut Shared) -> Outcome {
        let (across, down) = nav.step();
        self.speed = self.speed.saturating_add_signed(-down as isize).min(SPEEDS.len() - 1);
        match nav {
            Nav::Confirm => self.play_or_pause(),
            Nav::Left | Nav::Right if self.is_paused && self.time < self.end() => self.step(across),
            Nav::Left | Nav::Right => self.seek(self.time + f64::from(across) * SKIP.max(self.end() / 100.0)),
            Nav::Up | Nav::Down => {}
            Nav::Back => return Outcome::Close,
        }
        Outcome::Stay
    }

    fn point(&mut self, Pointer { place, phase, .. }: Pointer, shared: &mut Shared) -> Outcome {
        let [left, right, y] = LINE;
        match phase {
            Phase::Down => self.is_scrubbing = (place.y - y).abs() < 22.0,
            Phase::Up => self.is_scrubbing = false,
            Phase::Moved => {}
        }
        if self.is_scrubbing {
            self.seek(f64::from((place.x - left) / (right - left)) * self.end());
        }
        let button = BUTTONS.into_iter().find(|(_, x)| (place.x - x).abs() < 45.0 && place.y > y + 22.0);
        button.filter(|_| phase == Phase::Down).map_or(Outcome::Stay, |(nav, _)| self.navigate(nav, shared))
    }

    fn hear(&mut self, news: &News, shared: &mut Shared) -> Outcome {
        match news {
            News::Replay(Some(next_part)) => {
                *self = Self { speed: self.speed, ..Self::new(next_part.as_ref().clone(), shared) };
            }
            News::ReplayDiffers(tick) => shared.notices.warn(format!(
                "Not verified: at {} the commands do not lead to the saved game. It was changed, or made by another \
                 version.",
                clock(seconds(*tick))
            )),
            _ => {}
        }
        Outcome::Stay
    }

    fn leave(&mut self, shared: &mut Shared) {
        shared.cue(Cue::Hush);
        shared.ask_disk(DiskRequest::CloseReplay);
    }
}

impl Backdrop for Viewer {
    fn field(&self, _: &Shared) -> Vec2 {
        self.playback.game.world.field.size
    }

    fn look(&self, shared: &Shared) -> Look {
        shared.look_or(self.playback.game.look())
    }

    fn advance(&mut self, elapsed: f64, _: Option<Role>, shared: &mut Shared) -> Outcome {
        let is_running = self.pace() > 0.0;
        let is_audible = is_running && SPEEDS[self.speed] <= 2.0;
        if std::mem::replace(&mut self.was_audible, is_audible) && !is_audible {
            shared.cue(Cue::Hush);
        }
        if is_running {
            self.time = (self.time + elapsed * SPEEDS[self.speed]).min(self.end());
            self.is_paused = self.time == self.end();
        }
        while self.playback.tick() < Playback::locate(self.time).0 {
            self.playback.step();
            self.playback.game.cues().filter(|_| is_audible).for_each(|cue| shared.cue(cue));
        }
        if is_running && self.is_paused {
            shared.ask_disk(DiskRequest::OpenNextPart { after_checksum: self.playback.game.world.checksum() });
        }
        Outcome::Stay
    }

    fn draw_field(&mut self, _: Option<Role>, shared: &Shared, picture: &mut Picture) {
        self.playback.draw(self.time, shared.comfort(), picture);
        picture.scale_streaks(self.pace() as f32);
        page::on_page(picture, |picture| self.draw_timeline(picture));
    }

    fn is_still(&self, _: Option<Role>) -> bool {
        self.is_paused
    }

    fn shortcut(&mut self, control: &str, _: &mut Shared) -> bool {
        match control {
            "Space" | "KeyP" => self.play_or_pause(),
            "Comma" => self.step(-1),
            "Period" => self.step(1),
            "Home" => self.seek(0.0),
            "End" => self.seek(self.end()),
            _ => return false,
        }
        true
    }
}

fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}
