//! Pitch, length and tempo, measured on the samples.

use halation::sound::{Cue, Sound, Synth};

use crate::{
    common::{assert_near, scenario},
    quiet, still_rocks,
};

const RATE: usize = 48_000;

fn alone(sound: Sound, rate: u32, channels: usize) -> Vec<f32> {
    let (mut synth, mut samples) = (Synth::new(rate), vec![0.0; 2 * rate as usize * channels]);
    synth.cue(Cue::Play(sound, 0.0));
    synth.fill(&mut samples, channels, |sample| sample);
    samples.into_iter().step_by(channels).collect()
}

fn soundtrack(mut game: halation::source::Playback, seconds: usize) -> [Vec<f32>; 2] {
    let (mut synth, mut frames) = (Synth::new(RATE as u32), Vec::new());
    for _ in 0..seconds * 120 {
        game.step();
        game.game.cues().for_each(|cue| synth.cue(cue));
        frames.extend((0..RATE / 120).map(|_| synth.next_frame()));
    }
    [0, 1].map(|ear| frames.iter().map(|frame| frame[ear]).collect())
}

/// From the time between the first and last upward crossing of zero.
fn pitch(samples: &[f32], rate: usize, [from, to]: [f64; 2]) -> f64 {
    let span = (from * rate as f64) as usize..(to * rate as f64) as usize;
    let crossings: Vec<_> = span.filter(|&at| samples[at] <= 0.0 && samples[at + 1] > 0.0).collect();
    ((crossings.len() - 1) * rate) as f64 / (crossings[crossings.len() - 1] - crossings[0]) as f64
}

/// When each sound starts and ends, in seconds.
fn bursts(samples: &[f32], rate: usize) -> Vec<[f64; 2]> {
    let loud: Vec<_> = (0..samples.len()).filter(|&at| samples[at].abs() > 0.008).collect();
    loud.chunk_by(|a, b| b - a < rate / 40)
        .map(|run| [run[0], run[run.len() - 1]].map(|at| at as f64 / rate as f64))
        .collect()
}

fn loudness(samples: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = samples.len() as f32;
    (samples.map(|sample| sample * sample).sum::<f32>() / count).sqrt()
}

#[test]
fn pitch_and_length_are_the_same_at_any_rate_and_channel_count() {
    for (rate, channels) in [(8_000, 1), (44_100, 2), (48_000, 6), (192_000, 8)] {
        for (sound, hertz) in [(Sound::LowBeat, 82.0), (Sound::HighBeat, 87.0)] {
            let samples = alone(sound, rate, channels);
            assert_near(pitch(&samples, rate as usize, [0.005, 0.064]), hertz, 0.01);
            assert_near(bursts(&samples, rate as usize)[0][1], 0.07, 0.06);
        }
        let beeps = alone(Sound::ExtraShip, rate, channels);
        assert_near(pitch(&beeps, rate as usize, [0.01, 0.06]), 3000.0, 0.01);
        let beeps = bursts(&beeps, rate as usize);
        assert_eq!(beeps.len(), 11);
        assert_near(beeps[10][0], 1.3, 0.02);
    }
}

#[test]
fn shots_sweep_down_and_sirens_warble() {
    for (sound, span, hertz) in [
        (Sound::Fire, [0.005, 0.025], 782.0),
        (Sound::Fire, [0.2, 0.25], 250.0),
        (Sound::SaucerFire, [0.22, 0.25], 662.0),
        (Sound::LargeSiren, [0.0, 8.0 / 5.75], 960.0),
        (Sound::SmallSiren, [0.0, 8.0 / 8.25], 1210.0),
    ] {
        assert_near(pitch(&alone(sound, RATE as u32, 2), RATE, span), hertz, 0.04);
    }
    assert_near(bursts(&alone(Sound::Fire, RATE as u32, 2), RATE)[0][1], 0.26, 0.03);
}

#[test]
fn explosions_last_a_second_and_smaller_ones_are_higher() {
    let pitches = [Sound::LowExplosion, Sound::MiddleExplosion, Sound::HighExplosion].map(|sound| {
        let samples = alone(sound, RATE as u32, 2);
        assert_near(bursts(&samples, RATE)[0][1], 1.0, 0.03);
        pitch(&samples, RATE, [0.0, 0.9])
    });
    assert!(pitches.is_sorted_by(|a, b| 1.3 * a < *b), "{pitches:?}");
}

#[test]
fn the_heartbeat_quickens_through_a_wave() {
    let beats = bursts(&soundtrack(quiet(&still_rocks(1, "")), 44)[0], RATE);
    assert_near(beats[1][0] - beats[0][0], 0.845, 0.03);
    assert_near(beats[beats.len() - 1][0] - beats[beats.len() - 2][0], 0.195, 0.03);
}

#[test]
fn low_sounds_have_something_for_small_speakers() {
    for sound in [Sound::LowBeat, Sound::HighBeat, Sound::Thrust, Sound::LowExplosion] {
        let mut samples = alone(sound, RATE as u32, 2)[..RATE / 16].to_vec();
        let whole = loudness(samples.iter().copied());
        // Two high-pass filters at 250 Hz stand in for a laptop.
        for _ in 0..2 {
            let mut low = 0.0;
            for sample in &mut samples {
                low += (*sample - low) * std::f32::consts::TAU * 250.0 / RATE as f32;
                *sample -= low;
            }
        }
        assert!(loudness(samples.into_iter()) > whole / 5.0, "{sound:?}");
    }
}

#[test]
fn sound_comes_from_where_things_are() {
    let [left, right] = soundtrack(quiet("ships = [{ position = [60, 300] }]\npress = [{ button = 'fire' }]"), 1)
        .map(|ear| loudness(ear.into_iter()));
    assert!(left > 2.0 * right && right > 0.0);
}

#[test]
fn a_busy_game_does_not_clip() {
    let [left, _] = soundtrack(scenario("rules = 'swarm'\nplayers = 2\nautopilot = true"), 10);
    assert!(left.iter().all(|sample| sample.abs() < 0.9) && loudness(left.into_iter()) > 0.05);
}

#[test]
fn voyage_has_music_that_grows_with_danger_stays_under_the_effects_and_has_its_own_volume() {
    let loudness_of = |text: &str, effects: f32, music: f32| {
        let (mut game, mut synth) = (scenario(&format!("rules = 'voyage'\n{text}")), Synth::new(RATE as u32));
        synth.cue(Cue::Volume { effects, heartbeat: 1.0, music });
        let mut samples = Vec::new();
        for _ in 0..10 * 120 {
            game.step();
            game.game.cues().for_each(|cue| synth.cue(cue));
            samples.extend((0..RATE / 120).map(|_| synth.next_frame()[0]));
        }
        assert!(samples.iter().all(|sample| sample.abs() < 0.9));
        loudness(samples.into_iter())
    };
    let boss = "wave = 8\nautopilot = true\nupgrades = ['fan']";
    let [calm, tense] = ["spawns = false", boss].map(|text| loudness_of(text, 0.0, 1.0));
    assert!(calm > 0.01 && tense > 1.1 * calm && tense < 0.7 * loudness_of(boss, 1.0, 0.0), "{calm} {tense}");
    assert_eq!(loudness_of(boss, 0.0, 0.0), 0.0);
}

#[test]
fn starting_restarting_and_hushing_do_not_click() {
    let mut synth = Synth::new(RATE as u32);
    let mut samples = vec![0.0];
    for cue in [
        Cue::Loops([None, None, Some(-1.0), None]),
        Cue::Loops([None, None, Some(1.0), None]),
        Cue::Play(Sound::LargeSiren, 0.0),
        Cue::Hush,
    ] {
        synth.cue(cue);
        samples.extend((0..1777).map(|_| synth.next_frame()[0]));
    }
    // A triangle of this level at 1,420 Hz moves 0.016 in a sample.
    assert!(samples.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02));
    assert_eq!(samples.last(), Some(&0.0));
}

#[test]
fn loops_stop_when_the_game_stops_renewing_them() {
    let mut synth = Synth::new(RATE as u32);
    synth.cue(Cue::Loops([Some(0.0), None, Some(0.0), None]));
    let mut loudest_in_a_quarter_second = || (0..RATE as u32 / 4).map(|_| synth.next_frame()[0]).fold(0.0, f32::max);
    let levels = [(); 4].map(|()| loudest_in_a_quarter_second());
    assert!(levels[1] > 0.05 && levels[3] == 0.0, "{levels:?}");
}
