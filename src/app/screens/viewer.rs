//! Watching a replay or any other source: pause, step, speed, a timeline to seek on, and marks for a clip.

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
    sound::{Cue, Sound, TAPE_LEAD, TAPE_RATE, TapeCue},
    source::{
        Playback, Source, clock, daily,
        replay::{Mark, Replay},
    },
    tube::DEFAULT_LOOK,
};

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 2;
/// Seconds that left and right skip, at least.
const SKIP: f64 = 5.0;
/// Seconds.
const LEAST_CLIP: f64 = 0.2;
/// Seconds after the last input that the bar stays over anything but a game.
const BAR_LIFE: f64 = 3.0;

pub(crate) struct Viewer {
    source: Box<dyn Source>,
    /// That of the last picture.
    field: Vec2,
    /// The waves and deaths of a replay, for the timeline.
    events: Vec<Mark>,
    is_game: bool,
    /// The samples of a recording that the speaker has been given.
    sent: Range<i64>,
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
        Self::of(Box::new(Playback::from(replay)))
    }

    pub(crate) fn of(mut source: Box<dyn Source>) -> Self {
        let playback = source.playback();
        Self {
            field: playback.as_ref().map_or(page::SIZE, |it| it.game.world.field.size),
            is_game: playback.is_some(),
            events: playback.and_then(|it| it.replay()).map_or_default(|replay| replay.marks.clone()),
            source,
            sent: 0..0,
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
        match button {
            Button::Move(nav) => return self.navigate(nav, shared),
            Button::MarkStart => self.marks = [Some(now), end.filter(|&end| end > now)],
            Button::MarkEnd => self.marks = [start.filter(|&start| start < now), Some(now)],
            Button::SaveClip => match self.source.copy() {
                Some(copy) => {
                    self.is_paused = true;
                    return saving_clip::begin(copy, self.clip_span(), self.usual_look(), shared);
                }
                None => shared.tell("To make a clip of this, use `halation render`."),
            },
        }
        shared.play(Sound::MenuMove);
        Outcome::Stay
    }

    fn end(&self) -> f64 {
        if self.source.has_timeline() { self.source.length() } else { f64::INFINITY }
    }

    fn usual_look(&self) -> &str {
        self.source.look().unwrap_or(DEFAULT_LOOK)
    }

    fn shows_bar(&self, shared: &Shared) -> bool {
        self.source.has_timeline() && (self.is_game || self.is_paused || shared.idle_seconds() < BAR_LIFE)
    }

    /// Gives the speaker a recording's samples, a little ahead of the picture. At another speed it is silent.
    fn feed_speaker(&mut self, shared: &mut Shared) {
        let (is_heard, now) = (self.pace() == 1.0, (self.time * f64::from(TAPE_RATE)) as i64);
        let Some(scope) = self.source.scope().filter(|_| is_heard) else {
            if !std::mem::take(&mut self.sent).is_empty() {
                shared.cue(Cue::Tape(TapeCue::Stop));
            }
            return;
        };
        let unsent = if self.sent.contains(&now) { self.sent.end } else { now }..now + TAPE_LEAD;
        self.sent = now..unsent.end;
        let samples = unsent.clone().zip(scope.sound(unsent)).map(|(number, sample)| TapeCue::Sample(number, sample));
        samples.chain([TapeCue::Playhead(now)]).for_each(|cue| shared.cue(Cue::Tape(cue)));
    }

    fn play_or_pause(&mut self) {
        if self.time == self.end() {
            self.seek(0.0);
        }
        self.is_paused.toggle();
    }

    fn step(&mut self, ticks: i32) {
        self.is_paused = true;
        self.seek(seconds(Playback::locate(self.time).0.saturating_add_signed(ticks)));
    }

    fn seek(&mut self, time: f64) {
        self.time = time.clamp(0.0, self.end());
        self.source.playback().into_iter().for_each(|playback| playback.seek(Playback::locate(self.time).0));
    }
}

impl Screen for Viewer {
    fn navigate(&mut self, nav: Nav, _: &mut Shared) -> Outcome {
        let (across, down) = nav.step();
        self.speed = self.speed.saturating_add_signed(-down as isize).min(SPEEDS.len() - 1);
        match nav {
            Nav::Back => return Outcome::Close,
            _ if !self.source.has_timeline() => {}
            Nav::Confirm => self.play_or_pause(),
            Nav::Left | Nav::Right if self.is_paused && self.time < self.end() => self.step(across),
            Nav::Left | Nav::Right => self.seek(self.time + f64::from(across) * SKIP.max(self.end() / 100.0)),
            Nav::Up | Nav::Down => {}
        }
        Outcome::Stay
    }

    fn press(&mut self, control: &str, _: Option<char>, shared: &mut Shared) -> Option<Outcome> {
        Button::of(control).filter(|_| self.source.has_timeline()).map(|button| self.work(button, shared))
    }

    fn point(&mut self, Pointer { place, phase, finger }: Pointer, shared: &mut Shared) -> Outcome {
        match phase {
            // There is no bar, and a finger has no Escape.
            _ if !self.source.has_timeline() => {
                return if phase == Phase::Down && finger.is_some() { Outcome::Close } else { Outcome::Stay };
            }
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
                self.source
                    .playback()
                    .and_then(|playback| playback.replay())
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
        [Cue::Hush, Cue::Tape(TapeCue::Stop)].into_iter().for_each(|cue| shared.cue(cue));
        shared.source_error = None;
        shared.ask_disk(DiskRequest::CloseReplay);
    }
}

impl Backdrop for Viewer {
    fn field(&self, _: Option<Role>, _: &Shared) -> Vec2 {
        self.field
    }

    fn look(&self, shared: &Shared) -> Look {
        shared.look_or(self.usual_look())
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
        self.source.set_frame_time(elapsed * self.pace());
        self.feed_speaker(shared);
        shared.pass_on_warning(self.source.as_mut());
        let Some(playback) = self.source.playback() else { return Outcome::Stay };
        while playback.tick() < Playback::locate(self.time).0 {
            playback.step();
            playback.game.cues().filter(|_| is_audible).for_each(|cue| shared.cue(cue));
        }
        if is_running && self.is_paused {
            shared.ask_disk(DiskRequest::OpenNextPart { after_checksum: playback.game.world.checksum() });
        }
        Outcome::Stay
    }

    fn draw_field(&mut self, cover: Option<Role>, shared: &Shared, picture: &mut Picture) {
        match self.source.playback() {
            Some(playback) => playback.draw(self.time, shared.comfort(), picture),
            None => self.source.show(self.time, picture),
        }
        self.field = picture.field;
        picture.scale_streaks(self.pace() as f32);
        if self.shows_bar(shared) && cover.is_none_or(|role| role == Role::Panel) {
            let bar = |picture: &mut Picture| page::on_page(picture, |picture| self.draw_bar(shared, picture));
            draw::keeping_clear(true, picture.segments.len(), picture, bar);
        }
    }

    fn is_still(&self, _: Option<Role>) -> bool {
        self.is_paused
    }

    fn take_replay(&mut self, replay: Replay, shared: &mut Shared) -> Option<Replay> {
        shared.cue(Cue::Tape(TapeCue::Stop));
        *self = Self::new(replay, shared);
        None
    }

    fn take_source(&mut self, source: Box<dyn Source>, is_new: bool) -> Option<Box<dyn Source>> {
        let Self { time, speed, is_paused, sent, .. } = std::mem::replace(self, Self::of(source));
        // So that the speaker is stopped, or given the new samples.
        self.sent = -sent.end..0;
        if !is_new && self.source.has_timeline() {
            (self.speed, self.is_paused) = (speed, is_paused);
            self.seek(time);
        }
        None
    }

    fn has_edges(&self) -> bool {
        self.is_game
    }

    fn shortcut(&mut self, control: &str, _: &mut Shared) -> bool {
        match control {
            _ if !self.source.has_timeline() => return false,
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
