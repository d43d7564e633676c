//! The synthesiser on the default sound device. A thread opens the device, and opens it again whenever
//! it fails, so the game never waits for it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use cpal::{
    BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use rtrb::{Producer, RingBuffer};

use crate::sound::{Cue, Synth, TAPE_LEAD};

const CHECK_INTERVAL: Duration = Duration::from_millis(250);
/// A stream that has not asked for samples in this many checks is dead, whatever it says.
const MOST_SILENT_CHECKS: u32 = 12;
const LONGEST_RETRY: Duration = Duration::from_secs(4);

pub(super) struct Speaker {
    /// Each new stream comes with an empty queue, so sounds made while there was none are not heard late.
    new_queues: mpsc::Receiver<Producer<Cue>>,
    queue: Option<Producer<Cue>>,
    volume: Option<Cue>,
}

#[derive(Default)]
struct Health {
    has_failed: AtomicBool,
    has_played: AtomicBool,
}

impl Speaker {
    pub(super) fn start() -> Self {
        let (sender, new_queues) = mpsc::channel();
        thread::spawn(move || keep_open(&sender));
        Self { new_queues, queue: None, volume: None }
    }

    pub(super) fn cue(&mut self, cue: Cue) {
        for mut queue in self.new_queues.try_iter() {
            _ = self.volume.map(|volume| queue.push(volume));
            self.queue = Some(queue);
        }
        if matches!(cue, Cue::Volume { .. }) {
            self.volume = Some(cue);
        }
        _ = self.queue.as_mut().map(|queue| queue.push(cue));
    }
}

fn keep_open(queues: &mpsc::Sender<Producer<Cue>>) {
    let (mut retry, mut has_warned) = (CHECK_INTERVAL, false);
    loop {
        // Otherwise ALSA prints eight lines on stderr at every failed try.
        #[cfg(target_os = "linux")]
        let _chatter = alsa::Output::local_error_handler();
        let health = Arc::new(Health::default());
        match open(&health) {
            Ok((_stream, queue)) => {
                if queues.send(queue).is_err() {
                    return;
                }
                let mut silent_checks = 0;
                while !health.has_failed.load(Relaxed) && silent_checks < MOST_SILENT_CHECKS {
                    retry = (retry / 2).max(CHECK_INTERVAL);
                    thread::sleep(CHECK_INTERVAL);
                    silent_checks = if health.has_played.swap(false, Relaxed) { 0 } else { silent_checks + 1 };
                }
            }
            Err(error) if !std::mem::replace(&mut has_warned, true) => {
                log::warn!("playing without sound until there is a device: {error:#}")
            }
            Err(_) => {}
        }
        thread::sleep(retry);
        retry = (retry * 2).min(LONGEST_RETRY);
    }
}

fn open(health: &Arc<Health>) -> Result<(cpal::Stream, Producer<Cue>)> {
    let device = cpal::default_host().default_output_device().context("there is none")?;
    let supported = device.default_output_config()?;
    let start = match supported.sample_format() {
        SampleFormat::F32 => start::<f32>,
        SampleFormat::F64 => start::<f64>,
        SampleFormat::I32 => start::<i32>,
        SampleFormat::I24 => start::<cpal::I24>,
        SampleFormat::I16 => start::<i16>,
        SampleFormat::U16 => start::<u16>,
        SampleFormat::U8 => start::<u8>,
        other => bail!("its samples are {other}"),
    };
    // ALSA's own choice of buffer can be so deep that a shot is heard after it lands.
    let short = StreamConfig {
        buffer_size: BufferSize::Fixed((supported.sample_rate() / 100).next_power_of_two()),
        ..supported.config()
    };
    start(&device, short, health).or_else(|_| start(&device, supported.config(), health))
}

fn start<Sample: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    health: &Arc<Health>,
) -> Result<(cpal::Stream, Producer<Cue>)> {
    let (queue, mut cues) = RingBuffer::new(1024 + 2 * TAPE_LEAD as usize);
    let (mut synth, channels) = (Synth::new(config.sample_rate), usize::from(config.channels));
    let (playing, failing) = (health.clone(), health.clone());
    let fill = move |samples: &mut [Sample], _: &_| {
        playing.has_played.store(true, Relaxed);
        while let Ok(cue) = cues.pop() {
            synth.cue(cue);
        }
        synth.fill(samples, channels, Sample::from_sample);
    };
    let note_error = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            failing.has_failed.store(true, Relaxed);
        }
    };
    let stream = device.build_output_stream(config, fill, note_error, Some(LONGEST_RETRY))?;
    stream.play()?;
    Ok((stream, queue))
}
