//! Watching a replay: pause, step, speed, a timeline to seek on, and marks for a clip.

mod bar;

use std::ops::Range;

use glam::Vec2;

use self::bar::Button;
use super::{
    prelude::*,
    saving_clip::{self, USUAL_LENGTH},
};
use crate::{
    sim::seconds,
    sound::{Cue, Sound},
    source::{Playback, clock, daily, replay::Replay},
};

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 2;
/// Seconds that left and right skip, at least.
const SKIP: f64 = 5.0;
/// Seconds.
const LEAST_CLIP: f64 = 0.2;

pub(crate) struct Viewer {
    playback: Playback,
    time: f64,
    speed: usize,
    is_paused: bool,
    is_scrubbing: bool,
    was_audible: bool,
    /// The start and the end of a clip, in seconds.
    marks: [Option<f64>; 2],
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
            marks: [None; 2],
        }
    }

    /// The game's seconds in a real one.
    fn pace(&self) -> f64 {
        if self.is_paused || self.is_scrubbing { 0.0 } else { SPEEDS[self.speed] }
    }

    /// With one end marked, a clip runs between that and the playhead. With neither, it is what has just been shown.
    fn clip_span(&self) -> Range<f64> {
        let (from, to) = match self.marks {
            [Some(start), Some(end)] => (start, end),
            [Some(start), None] if self.time > start + LEAST_CLIP => (start, self.time),
            [Some(start), None] => (start, start + USUAL_LENGTH),
            [None, end] => {
                let end = end.unwrap_or(self.time.max(USUAL_LENGTH.min(self.end())));
                (end - USUAL_LENGTH, end)
            }
        };
        let start = from.min(self.end() - LEAST_CLIP).max(0.0);
        start..to.min(self.end()).max(start + LEAST_CLIP)
    }

    fn work(&mut self, button: Button, shared: &mut Shared) -> Outcome {
        let ([start, end], now) = (self.marks, self.time);
        match (button, self.playback.replay()) {
            (Button::Move(nav), _) => return self.navigate(nav, shared),
            (Button::MarkStart, _) => self.marks = [Some(now), end.filter(|&end| end > now)],
            (Button::MarkEnd, _) => self.marks = [start.filter(|&start| start < now), Some(now)],
            (Button::SaveClip, Some(replay)) => {
                self.is_paused = true;
                return saving_clip::begin(replay.clone(), self.clip_span(), self.playback.game.look(), shared);
            }
            (Button::SaveClip, None) => {}
        }
        shared.play(Sound::MenuMove);
        Outcome::Stay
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

    fn press(&mut self, control: &str, _: Option<char>, shared: &mut Shared) -> Option<Outcome> {
        Button::of(control).map(|button| self.work(button, shared))
    }

    fn point(&mut self, Pointer { place, phase, .. }: Pointer, shared: &mut Shared) -> Outcome {
        match phase {
            Phase::Down => self.is_scrubbing = bar::is_on_timeline(place),
            Phase::Up => self.is_scrubbing = false,
            Phase::Moved => {}
        }
        if self.is_scrubbing {
            self.seek(bar::share_at(place) * self.end());
        }
        Button::at(place).filter(|_| phase == Phase::Down).map_or(Outcome::Stay, |button| self.work(button, shared))
    }

    fn hear(&mut self, news: &News, shared: &mut Shared) -> Outcome {
        match news {
            News::Replay(Some(next_part)) => {
                *self = Self { speed: self.speed, ..Self::new(next_part.as_ref().clone(), shared) };
            }
            News::ReplayChecked(None) => {
                self.playback
                    .replay()
                    .and_then(daily::line_of)
                    .into_iter()
                    .for_each(|line| shared.tell(format!("Verified: {line}")));
            }
            News::ReplayChecked(Some(tick)) => shared.notices.warn(format!(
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
    fn field(&self, _: Option<Role>, _: &Shared) -> Vec2 {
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

    fn draw_field(&mut self, cover: Option<Role>, shared: &Shared, picture: &mut Picture) {
        self.playback.draw(self.time, shared.comfort(), picture);
        picture.scale_streaks(self.pace() as f32);
        if cover.is_none_or(|role| role == Role::Panel) {
            let bar = |picture: &mut Picture| page::on_page(picture, |picture| self.draw_bar(shared, picture));
            draw::keeping_clear(true, picture.segments.len(), picture, bar);
        }
    }

    fn is_still(&self, _: Option<Role>) -> bool {
        self.is_paused
    }

    fn take_replay(&mut self, replay: Replay, shared: &mut Shared) -> Option<Replay> {
        *self = Self::new(replay, shared);
        None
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
