//! A sound file, decoded a little at a time. Only the last second that was read is in memory.

mod decoder;

use std::{
    collections::VecDeque,
    fs::File,
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::Vec3;
use symphonia::core::{
    codecs::audio::{AudioCodecParameters, well_known::CODEC_ID_MP3},
    errors::Error,
    formats::{FormatReader, SeekMode, SeekTo, TrackType, well_known::FORMAT_ID_WAVE},
    io::MediaSourceStream,
    packet::Packet,
    units::Timestamp,
};

use self::decoder::Decoder;
use crate::{sim::MOST_SECONDS, source::Recording};

const RATES: std::ops::RangeInclusive<u32> = 1000..=384_000;
/// MP3 and Vorbis make each block from the ones before it too, so a seek starts this many samples early.
const RUN_UP: i64 = 8192;
/// A program that writes a WAV to a pipe cannot go back to fill in its size, and claims at least this many bytes.
const UNKNOWN_SIZE: u64 = 0x7fff_0000;
const TOO_LONG: &str = "longer than the limit of 24 hours";

pub(super) struct SoundFile {
    path: PathBuf,
    format: Box<dyn FormatReader>,
    codec: AudioCodecParameters,
    decoder: Decoder,
    track: u32,
    rate: u32,
    channels: usize,
    length: i64,
    /// The file's own number for its first sample.
    origin: i64,
    /// Whether the file itself gives its length. Otherwise that is 0, or a guess.
    states_length: bool,
    has_warned: bool,
    /// The samples from `first` on.
    kept: VecDeque<Vec3>,
    first: i64,
    warning: Option<String>,
}

impl SoundFile {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let measure = || {
            let mut file = Self::unmeasured(path)?;
            file.length = Self::unmeasured(path)?.measure()?;
            ensure!(file.length > 1, "nothing to draw: it has no samples");
            ensure!(file.length as f64 <= MOST_SECONDS * f64::from(file.rate), TOO_LONG);
            file.read(0..2 * RUN_UP, &mut Vec::new());
            ensure!(file.warning.is_none(), "it is damaged: its first samples cannot be decoded");
            Ok(file)
        };
        measure().map_err(|error: anyhow::Error| anyhow!("{}: {error:#}", path.display()))
    }

    fn unmeasured(path: &Path) -> Result<Self> {
        let stream = MediaSourceStream::new(Box::new(File::open(path).context("cannot read it")?), Default::default());
        let format = symphonia::default::get_probe()
            .probe(&Default::default(), stream, Default::default(), Default::default())
            .context("it is damaged, or is not WAV, FLAC, Ogg Vorbis or MP3")?;
        let track = format.default_track(TrackType::Audio).context("it has no sound")?;
        let codec = track.codec_params.as_ref().and_then(|it| it.audio()).context("it has no sound")?;
        let (codec, decoder) = (codec.clone(), Decoder::new(codec)?);
        let (rate, channels) = (codec.sample_rate.unwrap_or(0), codec.channels.as_ref().map_or(0, |it| it.count()));
        ensure!(
            RATES.contains(&rate),
            "it has {rate} samples a second, but must have {} to {}",
            RATES.start(),
            RATES.end()
        );
        ensure!(channels > 0, "it has no channels");
        // An Ogg that was recorded from the middle of a broadcast counts its length from the start of that.
        let origin = track.start_ts.get().max(0);
        let length = track.num_frames.unwrap_or(0).saturating_sub(origin as u64);
        let bytes = length.saturating_mul(channels as u64 * u64::from(codec.bits_per_sample.unwrap_or(0))) / 8;
        // An MP3's length is only a guess from its size, unless the encoder has left a tag, which also gives a delay.
        let states_length =
            length > 0 && bytes < UNKNOWN_SIZE && (codec.codec != CODEC_ID_MP3 || track.delay.is_some());
        let (track, length) = (track.id, length as i64);
        Ok(Self {
            path: path.into(),
            format,
            codec,
            decoder,
            track,
            rate,
            channels,
            length,
            origin,
            states_length,
            has_warned: false,
            kept: VecDeque::new(),
            first: 0,
            warning: None,
        })
    }

    /// The samples that it really has. It reads every packet without decoding it, which finds a cut or a hole.
    fn measure(mut self) -> Result<i64> {
        let (claimed, rate, mut found) = (self.length, f64::from(self.rate), 0);
        let seconds = |samples: i64| samples as f64 / rate;
        // A WAV has no checksums that could show a hole, so only its end is read.
        let is_wav = self.format.format_info().format == FORMAT_ID_WAVE;
        if is_wav && self.states_length && self.seek(claimed - 1) {
            if std::iter::from_fn(|| self.next_packet().ok()?).any(|(start, it)| start + it.dur.get() as i64 >= claimed)
            {
                return Ok(claimed);
            }
            self = Self::unmeasured(&self.path)?;
        }
        let ending = loop {
            match self.next_packet() {
                Ok(Some((start, packet))) => {
                    ensure!(start <= RUN_UP.max(found + 1), "it is damaged at {:.2} s", seconds(found));
                    // The last packet of a WAV may claim more than it has.
                    let decoded = is_wav.then(|| self.decoder.decode(&packet).map_or(0, |it| it.len() as i64));
                    found = found.max(start + decoded.unwrap_or(packet.dur.get() as i64));
                    ensure!(seconds(found) <= MOST_SECONDS, TOO_LONG);
                }
                ending => break ending,
            }
        };
        match ending {
            Err(Error::ResetRequired) => {
                bail!("it holds several sounds, one after another\nhelp: convert it, or split it into a file for each")
            }
            _ if self.states_length && found < claimed => {
                bail!("it is cut off or damaged: it has {:.2} s of its {:.2} s", seconds(found), seconds(claimed))
            }
            // A WAV that does not state its length has no other way to end.
            Err(_) if !is_wav && !self.states_length => bail!("it is cut off after {:.2} s", seconds(found)),
            // The last packet of an MP3 counts the encoder's padding.
            _ => Ok(if claimed > 0 && (claimed..claimed + RUN_UP).contains(&found) { claimed } else { found }),
        }
    }

    fn seek(&mut self, sample: i64) -> bool {
        let to = SeekTo::Timestamp { ts: Timestamp::new(self.origin + (sample - RUN_UP).max(0)), track_id: self.track };
        self.decoder.reset();
        self.format.seek(SeekMode::Accurate, to).is_ok()
    }

    /// With the number of the first sample that it decodes to.
    fn next_packet(&mut self) -> Result<Option<(i64, Packet)>, Error> {
        while let Some(packet) = self.format.next_packet()? {
            if packet.track_id == self.track {
                let trimmed = if decoder::is_trimmed(&self.codec) { packet.trim_start.get() as i64 } else { 0 };
                return Ok(Some((packet.pts.get() + trimmed - self.origin, packet)));
            }
        }
        Ok(None)
    }

    fn end_of_kept(&self) -> i64 {
        self.first + self.kept.len() as i64
    }

    /// What is missing or cannot be decoded is silence.
    fn decode_up_to(&mut self, end: i64) {
        // A decoder may have nothing to give for its first packet.
        let wanted_from = self.end_of_kept().max(RUN_UP);
        while self.end_of_kept() < end {
            let packet = self.next_packet().ok().flatten();
            let samples = packet.as_ref().and_then(|(_, packet)| self.decoder.decode(packet)).unwrap_or_default();
            let start = packet.as_ref().map_or(end, |(start, _)| *start);
            if start > self.end_of_kept() + 1 && start > wanted_from && !std::mem::replace(&mut self.has_warned, true) {
                let time = self.end_of_kept() as f64 / f64::from(self.rate);
                self.warning =
                    Some(format!("{}: it is damaged at {time:.0} s, so part of it is silent", self.path.display()));
            }
            let gap = (start.min(end) - self.end_of_kept()).max(0) as usize;
            self.kept.extend(std::iter::repeat_n(Vec3::ZERO, gap));
            // After a gap that reaches past `end`, this packet belongs later still, and is left out.
            let known = usize::try_from(self.end_of_kept() - start).unwrap_or(usize::MAX);
            self.kept.extend(samples.into_iter().skip(known));
        }
    }
}

impl Recording for SoundFile {
    fn rate(&self) -> u32 {
        self.rate
    }

    fn channels(&self) -> usize {
        self.channels
    }

    fn length(&self) -> i64 {
        self.length
    }

    fn read(&mut self, samples: Range<i64>, out: &mut Vec<Vec3>) {
        let ([start, end], second) =
            ([samples.start, samples.end].map(|it| it.clamp(0, self.length)), i64::from(self.rate));
        if start < end && (start < self.first || start > self.end_of_kept() + second) {
            // The picture is made from what is just before the sound that is being read.
            self.first = (start - second / 4).max(0);
            self.kept.clear();
            self.seek(self.first);
        }
        if start < end {
            self.decode_up_to(end);
            let old = (start - second - self.first).max(0);
            self.kept.drain(..old as usize);
            self.first += old;
        }
        let sample =
            |at: i64| if (start..end).contains(&at) { self.kept[(at - self.first) as usize] } else { Vec3::ZERO };
        out.clear();
        out.extend(samples.map(sample));
    }

    fn open_again(&self) -> Option<Box<dyn Recording>> {
        Some(Box::new(Self { length: self.length, ..Self::unmeasured(&self.path).ok()? }))
    }

    fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }
}
