//! Voices into samples, at any rate. It never allocates or waits, so it can run in an audio callback.

use std::f32::consts::{FRAC_PI_4, TAU};

use super::{
    Cue, Sound,
    patch::{Envelope, Patch, Sweep, Wave},
    tape::Tape,
};
use crate::sim::Random;

const VOICES: usize = 48;
/// Every change of level takes about this many seconds, so that none clicks.
const SMOOTHING: f32 = 0.002;
/// Sounds at the edge of the field still reach both ears.
const STEREO_WIDTH: f32 = 0.7;
/// Seconds. Every tick renews the loops, so after this long the game has stopped, as it does on Windows while its
/// title bar is held.
const LOOP_PATIENCE: f32 = 0.5;
const SILENT: f32 = 1e-4;

pub struct Synth {
    /// Seconds in a sample.
    step: f32,
    voices: [Option<Voice>; VOICES],
    /// Seconds since the loops were last cued.
    loops_age: f32,
    effects_volume: f32,
    heartbeat_volume: f32,
    music_volume: f32,
    random: Random,
    tape: Tape,
}

#[derive(Clone, Copy)]
struct Voice {
    sound: Sound,
    patch: Patch,
    samples: u32,
    stopped: bool,
    /// For the left and right ear: where the pan puts them, and where they are now.
    pan: [f32; 2],
    gains: [f32; 2],
    phase: f32,
    noise: f32,
    /// The low-pass filter's output, and the share of the way that it moves each sample.
    filtered: f32,
    filter_rate: f32,
}

impl Synth {
    pub fn new(sample_rate: u32) -> Self {
        let step = (sample_rate as f32).recip();
        Self {
            step,
            voices: [None; VOICES],
            loops_age: 0.0,
            effects_volume: 1.0,
            heartbeat_volume: 1.0,
            music_volume: 1.0,
            random: Random::new(0),
            tape: Tape::new(),
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Play(sound, pan) => self.start(sound, pan),
            Cue::Loops(pans) => {
                self.loops_age = 0.0;
                for (sound, pan) in Sound::LOOPS.into_iter().zip(pans) {
                    match (self.playing(sound), pan) {
                        (Some(voice), Some(pan)) => voice.pan = ears(pan),
                        (Some(voice), None) => voice.stopped = true,
                        (None, Some(pan)) => self.start(sound, pan),
                        (None, None) => {}
                    }
                }
            }
            Cue::Tape(cue) => self.tape.cue(cue),
            Cue::Hush => self.voices.iter_mut().flatten().for_each(|voice| voice.stopped = true),
            Cue::Volume { effects, heartbeat, music } => {
                (self.effects_volume, self.heartbeat_volume, self.music_volume) = (effects, heartbeat, music);
            }
        }
    }

    /// The next sample for each ear, from -1 to 1.
    pub fn next_frame(&mut self) -> [f32; 2] {
        self.loops_age += self.step;
        if self.loops_age > LOOP_PATIENCE {
            self.cue(Cue::Loops([None; Sound::LOOPS.len()]));
        }
        let mut mix = [0.0; 2];
        for slot in &mut self.voices {
            let Some(voice) = slot else { continue };
            let volume = match voice.sound {
                Sound::LowBeat | Sound::HighBeat => self.heartbeat_volume,
                Sound::Note(..) => self.music_volume,
                _ => self.effects_volume,
            };
            let level = voice.level(self.step) * volume;
            let sample = voice.sample(self.step, &mut self.random);
            for ((out, gain), pan) in mix.iter_mut().zip(&mut voice.gains).zip(voice.pan) {
                *gain += (level * pan - *gain) * (self.step / SMOOTHING).min(1.0);
                *out += sample * *gain;
            }
            if voice.stopped && voice.gains.iter().all(|&gain| gain < SILENT) {
                *slot = None;
            }
        }
        // A soft limit: nearly straight for one sound, and under 1 for any pile of them.
        let mix = mix.map(|sample| 0.95 * sample / (1.0 + sample * sample).sqrt());
        // A recording is not bent, since it may be going to a real oscilloscope.
        let recorded = self.tape.next_frame(self.step);
        [0, 1].map(|ear| (mix[ear] + recorded[ear] * self.effects_volume).clamp(-1.0, 1.0))
    }

    /// Fills interleaved samples. One channel gets both ears; past the second they are silent.
    pub fn fill<Sample>(&mut self, samples: &mut [Sample], channels: usize, convert: impl Fn(f32) -> Sample) {
        for frame in samples.chunks_mut(channels) {
            let [left, right] = self.next_frame();
            let ears = if channels == 1 { [left.midpoint(right), 0.0] } else { [left, right] };
            for (channel, sample) in frame.iter_mut().enumerate() {
                *sample = convert(ears.get(channel).copied().unwrap_or(0.0));
            }
        }
    }

    fn playing(&mut self, sound: Sound) -> Option<&mut Voice> {
        self.voices.iter_mut().flatten().find(|voice| voice.sound == sound && !voice.stopped)
    }

    /// As in the cabinet, a sound that starts again cuts itself off.
    fn start(&mut self, sound: Sound, pan: f32) {
        if let Some(voice) = self.playing(sound) {
            if voice.samples == 0 {
                return;
            }
            voice.stopped = true;
        }
        let patch = sound.patch();
        let filter_rate = 1.0 - (-TAU * patch.low_pass * self.step).exp();
        if let Some(free) = self.voices.iter_mut().find(|slot| slot.is_none()) {
            *free = Some(Voice {
                sound,
                patch,
                pan: ears(pan),
                filter_rate,
                samples: 0,
                stopped: false,
                gains: [0.0; 2],
                phase: 0.0,
                noise: 0.0,
                filtered: 0.0,
            });
        }
    }
}

/// Equal power wherever the sound is.
fn ears(pan: f32) -> [f32; 2] {
    let (right, left) = (FRAC_PI_4 * (1.0 + STEREO_WIDTH * pan)).sin_cos();
    [left, right].map(|gain| gain * std::f32::consts::SQRT_2)
}

impl Voice {
    fn level(&mut self, step: f32) -> f32 {
        let age = self.samples as f32 * step;
        let progress = age / self.patch.seconds;
        self.stopped |= progress >= 1.0;
        let shape = match self.patch.envelope {
            _ if self.stopped => 0.0,
            Envelope::Flat => 1.0,
            Envelope::Fade => 1.0 - progress,
            Envelope::Decay(lifetime) => (1.0 + 6.0 * (-age / lifetime).exp()) / 7.0,
            Envelope::Beeps(count) => f32::from((progress * count).fract() < 0.5),
        };
        shape * self.patch.level
    }

    fn sample(&mut self, step: f32, random: &mut Random) -> f32 {
        let Patch { wave, pitch: [first, last], sweep, seconds, .. } = self.patch;
        let age = self.samples as f32 * step;
        self.samples = self.samples.wrapping_add(1);
        let progress = (age / seconds).min(0.999);
        let swept = match sweep {
            Sweep::Glide => progress,
            Sweep::Steps(notes) => (progress * notes).floor() / (notes - 1.0),
            Sweep::Warble(rate) => 0.5 + 0.5 * triangle((age * rate).fract()),
        };
        let cycles = (first + (last - first) * swept) * step;
        self.phase += cycles;
        if self.phase >= 1.0 {
            (self.phase, self.noise) = (self.phase.fract(), random.either_way(1.5));
        }
        let raw = match wave {
            // The difference of two saws has no offset, whatever the duty.
            Wave::Pulse(duty) => saw((self.phase + 1.0 - duty).fract(), cycles) - saw(self.phase, cycles),
            Wave::Triangle => triangle(self.phase),
            Wave::Noise => self.noise,
        };
        self.filtered += (raw - self.filtered) * self.filter_rate;
        self.filtered
    }
}

fn triangle(phase: f32) -> f32 {
    1.0 - 4.0 * (phase - 0.5).abs()
}

/// A saw whose jump is rounded over a sample either side (polyBLEP), so that it does not alias.
fn saw(phase: f32, cycles_a_sample: f32) -> f32 {
    let rounding = |distance: f32| (1.0 - distance / cycles_a_sample).max(0.0).powi(2);
    2.0 * phase - 1.0 + rounding(phase) - rounding(1.0 - phase)
}
