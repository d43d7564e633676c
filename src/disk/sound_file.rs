//! A sound file, decoded a little at a time. Only the last second that was read is in memory.

use std::{
    collections::VecDeque,
    fs::File,
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use glam::Vec3;
use symphonia::core::{
    codecs::audio::{
        AudioDecoder, AudioDecoderOptions,
        well_known::{CODEC_ID_MP3, CODEC_ID_VORBIS},
    },
    formats::{FormatReader, SeekMode, SeekTo, TrackType},
    io::MediaSourceStream,
    packet::Packet,
    units::Timestamp,
};

use crate::{sim::MOST_SECONDS, source::Recording};

const RATES: std::ops::RangeInclusive<u32> = 1000..=384_000;
/// MP3 and Vorbis make each block from the ones before it too, so a seek starts this many samples early.
const RUN_UP: i64 = 8192;
/// A program that writes a WAV to a pipe cannot go back to fill in its size, and claims at least this many bytes.
const UNKNOWN_SIZE: u64 = 0x7fff_0000;

pub(super) struct SoundFile {
    path: PathBuf,
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    channels: usize,
    length: i64,
    /// The file's own number for its first sample.
    origin: i64,
    /// Whether the decoder leaves out the encoder's delay and padding.
    is_trimmed: bool,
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
            ensure!(file.length as f64 <= MOST_SECONDS * f64::from(file.rate), "longer than the limit of 24 hours");
            file.read(0..1, &mut Vec::new());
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
        // symphonia would silence all of an MP3 that is past its length, which may be only a guess from its size.
        let is_trimmed = codec.codec != CODEC_ID_MP3;
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &AudioDecoderOptions::default().gapless(is_trimmed))
            .map_err(|error| anyhow!("its codec is not PCM, FLAC, Vorbis or MP3: {error}"))?;
        let (rate, channels) = (codec.sample_rate.unwrap_or(0), codec.channels.as_ref().map_or(0, |it| it.count()));
        ensure!(
            RATES.contains(&rate),
            "it has {rate} samples a second, but must have {} to {}",
            RATES.start(),
            RATES.end()
        );
        ensure!(channels > 0, "it has no channels");
        // symphonia decodes those wrongly.
        let help = "help: save it as FLAC or WAV";
        ensure!(
            channels <= 2 || codec.codec != CODEC_ID_VORBIS,
            "Vorbis of more than two channels cannot be read\n{help}"
        );
        let origin = track.start_ts.get().max(0);
        let (track, length) = (track.id, track.num_frames.unwrap_or(0) as i64);
        Ok(Self {
            path: path.into(),
            format,
            decoder,
            track,
            rate,
            channels,
            length,
            origin,
            is_trimmed,
            has_warned: false,
            kept: VecDeque::new(),
            first: 0,
            warning: None,
        })
    }

    /// The samples that it really has. Only a file whose end is not where it says is read through.
    fn measure(mut self) -> Result<i64> {
        let (claimed, codec) = (self.length, self.decoder.codec_params().clone());
        let bytes = claimed as u64 * self.channels as u64 * u64::from(codec.bits_per_sample.unwrap_or(0)) / 8;
        // An MP3 may have no length but a guess from its size.
        let is_stated = claimed > 0 && codec.codec != CODEC_ID_MP3 && bytes < UNKNOWN_SIZE;
        if is_stated && self.seek(claimed - 1) && self.end_of_packets() >= claimed {
            return Ok(claimed);
        }
        let found = Self::unmeasured(&self.path)?.end_of_packets();
        let seconds = |samples: i64| samples as f64 / f64::from(self.rate);
        ensure!(
            !is_stated || found >= claimed - RUN_UP.min(claimed / 100),
            "it is cut off after {:.2} s of {:.2} s",
            seconds(found),
            seconds(claimed)
        );
        // The last packet of an MP3 counts the encoder's padding.
        Ok(if (claimed..claimed + RUN_UP).contains(&found) && claimed > 0 { claimed } else { found })
    }

    fn end_of_packets(&mut self) -> i64 {
        std::iter::from_fn(|| self.next_packet()).map(|(start, it)| start + it.dur.get() as i64).max().unwrap_or(0)
    }

    fn seek(&mut self, sample: i64) -> bool {
        let to = SeekTo::Timestamp { ts: Timestamp::new(self.origin + (sample - RUN_UP).max(0)), track_id: self.track };
        self.decoder.reset();
        self.format.seek(SeekMode::Accurate, to).is_ok()
    }

    /// With the number of the first sample that it decodes to.
    fn next_packet(&mut self) -> Option<(i64, Packet)> {
        let packet = std::iter::from_fn(|| self.format.next_packet().ok()?).find(|it| it.track_id == self.track)?;
        let trimmed = if self.is_trimmed { packet.trim_start.get() as i64 } else { 0 };
        Some((packet.pts.get() + trimmed - self.origin, packet))
    }

    fn end_of_kept(&self) -> i64 {
        self.first + self.kept.len() as i64
    }

    /// What is missing or cannot be decoded is silence.
    fn decode_up_to(&mut self, end: i64) {
        let (mut numbers, wanted_from) = (Vec::<f32>::new(), self.end_of_kept());
        while self.end_of_kept() < end {
            let packet = self.next_packet();
            let decoded = packet.as_ref().and_then(|(_, packet)| self.decoder.decode(packet).ok());
            let channels = decoded.as_ref().map_or(1, |block| block.spec().channels().count().max(1));
            numbers.resize(decoded.as_ref().map_or(0, |block| block.samples_interleaved()), 0.0);
            decoded.iter().for_each(|block| block.copy_to_slice_interleaved(&mut numbers));

            let start = packet.as_ref().map_or(end, |(start, _)| *start);
            if start > self.end_of_kept() + 1 && start > wanted_from && !std::mem::replace(&mut self.has_warned, true) {
                let time = self.end_of_kept() as f64 / f64::from(self.rate);
                self.warning =
                    Some(format!("{}: it is damaged at {time:.0} s, so part of it is silent", self.path.display()));
            }
            let gap = (start.min(end) - self.end_of_kept()).max(0) as usize;
            self.kept.extend(std::iter::repeat_n(Vec3::ZERO, gap));
            let sample = |all: &[f32]| {
                let part =
                    |channel: usize| all.get(channel).filter(|it| it.is_finite()).map_or(0.0, |it| it.clamp(-4.0, 4.0));
                Vec3::new(part(0), part(1), part(2))
            };
            // After a gap that reaches past `end`, this packet belongs later still, and is left out.
            let known = usize::try_from(self.end_of_kept() - start).unwrap_or(usize::MAX);
            self.kept.extend(numbers.chunks(channels).skip(known).map(sample));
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
