//! A recording as an oscilloscope shows it: left across and right upward, or one channel against time.

use std::{f32::consts::PI, ops::Range, sync::LazyLock};

use glam::{Vec2, Vec3};

use super::Source;
use crate::{
    picture::{Ink, Picture, Segment},
    sound::TAPE_RATE,
};

const FIELD: Vec2 = Vec2::new(1024.0, 768.0);
/// Points for each sample, and the samples on each side of a point that it is made from.
const UPSAMPLING: usize = 6;
const LOBES: usize = 8;
/// The beam's time in one picture, as the length of ordinary line that it could draw in it.
const BEAM_TIME: f64 = 4000.0;
const INTENSITY: f32 = 0.5;
/// Points closer than this are one segment. Thousands of faint dots in one place would not add up in half floats.
const SHORTEST: f32 = 1.5;
/// The seconds of sound in a picture: those of a frame, but enough for a figure to be whole on a fast screen.
const EXPOSURES: [f64; 2] = [1.0 / 60.0, 0.1];
/// The seconds that one channel is swept over.
const SWEEP: f64 = 0.02;

/// Where samples come from. None of them need be in memory.
pub trait Recording: Send {
    fn rate(&self) -> u32;

    fn channels(&self) -> usize;

    /// In samples.
    fn length(&self) -> i64;

    /// The first three channels of each. Outside the recording they are 0.
    fn read(&mut self, samples: Range<i64>, out: &mut Vec<Vec3>);

    fn open_again(&self) -> Option<Box<dyn Recording>>;

    fn take_warning(&mut self) -> Option<String>;
}

pub struct Scope {
    recording: Box<dyn Recording>,
    exposure: f64,
    /// Kept only for their room.
    samples: Vec<Vec3>,
    points: Vec<Vec3>,
}

impl Scope {
    pub fn new(recording: Box<dyn Recording>) -> Self {
        Self { recording, exposure: EXPOSURES[0], samples: Vec::new(), points: Vec::new() }
    }

    /// Its sound in stereo, with samples counted at [`TAPE_RATE`].
    pub(crate) fn sound(&mut self, wanted: Range<i64>) -> impl Iterator<Item = [f32; 2]> {
        let step = f64::from(self.recording.rate()) / f64::from(TAPE_RATE);
        // From a higher rate, the filter widens to keep out what the lower one cannot hold.
        let (width, is_mono) = (step.max(1.0), self.recording.channels() == 1);
        let reach = (LOBES as f64 * width).ceil() as i64;
        let first = (wanted.start as f64 * step) as i64 - reach;
        self.recording.read(first..(wanted.end as f64 * step) as i64 + reach + 1, &mut self.samples);
        let samples = &self.samples;
        wanted.map(move |index| {
            let place = index as f64 * step - first as f64;
            let near = (place as i64 + 1 - reach..=place as i64 + reach).map(|at| at as usize);
            let weighed = near.map(|at| samples[at] * lanczos(((at as f64 - place) / width) as f32));
            let sample = weighed.sum::<Vec3>() / width as f32;
            [sample.x, if is_mono { sample.x } else { sample.y }]
        })
    }

    fn points_a_second(&self) -> f64 {
        f64::from(self.recording.rate()) * UPSAMPLING as f64
    }

    /// Fills `points` with the band-limited signal over these seconds, as far as the recording has it.
    fn upsample(&mut self, seconds: Range<f64>) {
        const STEPS: i64 = UPSAMPLING as i64;
        let last = (self.recording.length() - 1) * STEPS;
        let [start, end] =
            [seconds.start, seconds.end].map(|it| ((it * self.points_a_second()).round() as i64).clamp(0, last));
        let first = start / STEPS + 1 - LOBES as i64;
        self.recording.read(first..end / STEPS + LOBES as i64 + 1, &mut self.samples);
        let point = |index: i64| {
            let near = &self.samples[(index / STEPS - start / STEPS) as usize..];
            near.iter().zip(&FILTER[(index % STEPS) as usize]).map(|(sample, weight)| sample * weight).sum::<Vec3>()
        };
        self.points.clear();
        self.points.extend((start..=end).map(point));
    }

    /// From the latest rise through 0 that has a whole sweep after it, so that a steady note stands still.
    fn sweep(&mut self, time: f64) -> f64 {
        self.upsample(time - 3.0 * SWEEP..time);
        let count = (SWEEP * self.points_a_second()) as usize;
        let latest = self.points.len().saturating_sub(count + 1);
        let rises = |&at: &usize| self.points[at].x <= 0.0 && self.points[at + 1].x > 0.0;
        // A note with overtones rises through 0 several times in a turn, so it takes the rise before its crest.
        let crest = 0.9 * self.points[..latest].iter().map(|it| it.x).fold(0.0, f32::max);
        let top = (0..latest).rfind(|&at| self.points[at].x <= crest && self.points[at + 1].x > crest);
        let start = top.and_then(|top| (0..=top).rfind(rises)).unwrap_or(latest);
        self.points.drain(..start);
        self.points.truncate(count + 1);
        for (index, point) in self.points.iter_mut().enumerate() {
            *point = Vec3::new((2.0 * index as f32 / count as f32 - 1.0) * FIELD.x / FIELD.y, point.x, 0.0);
        }
        count as f64
    }
}

impl Source for Scope {
    fn length(&self) -> f64 {
        self.recording.length() as f64 / f64::from(self.recording.rate())
    }

    fn set_frame_time(&mut self, seconds: f64) {
        self.exposure = seconds.clamp(EXPOSURES[0], EXPOSURES[1]);
    }

    fn show(&mut self, time: f64, picture: &mut Picture) {
        let steps = if self.recording.channels() == 1 {
            self.sweep(time)
        } else {
            self.upsample(time - self.exposure..time);
            self.exposure * self.points_a_second()
        };
        let has_brightness = self.recording.channels() > 2;
        let place = |point: &Vec3| FIELD / 2.0 + Vec2::new(point.x, -point.y) * FIELD.y / 2.0;
        picture.clear(FIELD);
        let (mut from, mut time) = (place(&self.points[0]), 0.0);
        for (index, point) in self.points.iter().enumerate().skip(1) {
            time += (BEAM_TIME / steps) as f32 * if has_brightness { point.z.clamp(0.0, 1.0) } else { 1.0 };
            let (to, is_last) = (place(point), index + 1 == self.points.len());
            if is_last || from.distance(to) >= SHORTEST {
                let end = if from.distance(to) < 0.1 { from } else { to };
                picture
                    .segments
                    .extend((time > 0.0).then(|| Segment::timed(from, end, Ink::WHITE.at(INTENSITY), time)));
                (from, time) = (to, 0.0);
            }
        }
    }

    fn look(&self) -> Option<&str> {
        Some("scope")
    }

    fn scope(&mut self) -> Option<&mut Scope> {
        Some(self)
    }

    fn copy(&self) -> Option<Box<dyn Source>> {
        Some(Box::new(Self::new(self.recording.open_again()?)))
    }

    fn take_warning(&mut self) -> Option<String> {
        self.recording.take_warning()
    }
}

/// For each point between two samples, the weights of the samples round it. They add up to 1.
static FILTER: LazyLock<[[f32; 2 * LOBES]; UPSAMPLING]> = LazyLock::new(|| {
    std::array::from_fn(|step| {
        let weights: [f32; 2 * LOBES] =
            std::array::from_fn(|at| lanczos(at as f32 + 1.0 - LOBES as f32 - step as f32 / UPSAMPLING as f32));
        weights.map(|weight| weight / weights.iter().sum::<f32>())
    })
});

fn lanczos(samples: f32) -> f32 {
    let sinc = |x: f32| if x.abs() < 1e-4 { 1.0 } else { libm::sinf(PI * x) / (PI * x) };
    if samples.abs() < LOBES as f32 { sinc(samples) * sinc(samples / LOBES as f32) } else { 0.0 }
}
