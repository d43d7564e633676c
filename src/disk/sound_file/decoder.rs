//! Turns the packets of a sound file into samples of x, y and brightness.

use anyhow::{Context, Result, anyhow};
use glam::Vec3;
use lewton::{
    audio::{PreviousWindowRight, read_audio_packet_generic},
    header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup},
};
use symphonia::core::{
    codecs::audio::{
        AudioCodecParameters, AudioDecoder, AudioDecoderOptions,
        well_known::{CODEC_ID_MP3, CODEC_ID_VORBIS},
    },
    packet::Packet,
};

/// symphonia hands over Vorbis's two headers as one, and the first is this many bytes.
const IDENT_HEADER_SIZE: usize = 30;

pub(super) enum Decoder {
    /// symphonia 0.6 decodes Vorbis wrongly unless its channels are one coupled pair.
    Vorbis(Box<(IdentHeader, SetupHeader)>, PreviousWindowRight),
    Other(Box<dyn AudioDecoder>),
}

impl Decoder {
    pub(super) fn new(codec: &AudioCodecParameters) -> Result<Self> {
        if codec.codec == CODEC_ID_VORBIS {
            let headers = vorbis_headers(codec).context("it is damaged: its Vorbis header cannot be read")?;
            return Ok(Self::Vorbis(headers.into(), PreviousWindowRight::new()));
        }
        symphonia::default::get_codecs()
            .make_audio_decoder(codec, &AudioDecoderOptions::default().gapless(is_trimmed(codec)))
            .map(Self::Other)
            .map_err(|error| anyhow!("its codec is not PCM, FLAC, Vorbis or MP3: {error}"))
    }

    /// Forgets the packets before a seek.
    pub(super) fn reset(&mut self) {
        match self {
            Self::Vorbis(_, overlap) => *overlap = PreviousWindowRight::new(),
            Self::Other(decoder) => decoder.reset(),
        }
    }

    /// Nothing, if the packet is damaged.
    pub(super) fn decode(&mut self, packet: &Packet) -> Option<Vec<Vec3>> {
        match self {
            Self::Vorbis(headers, overlap) => {
                let mut channels: Vec<Vec<f32>> =
                    read_audio_packet_generic(&headers.0, &headers.1, &packet.data, overlap).ok()?;
                // Vorbis stores a centre channel between left and right. Four channels have none.
                if matches!(channels.len(), 3 | 5..=8) {
                    channels.swap(1, 2);
                }
                let end = channels.first()?.len().saturating_sub(packet.trim_end.get() as usize);
                let at = |index: usize| sample(|channel| channels.get(channel).map(|it| it[index]));
                Some((packet.trim_start.get() as usize..end).map(at).collect())
            }
            Self::Other(decoder) => {
                let block = decoder.decode(packet).ok()?;
                let mut numbers = vec![0.0; block.samples_interleaved()];
                block.copy_to_slice_interleaved(&mut numbers);
                let frames = numbers.chunks(block.spec().channels().count().max(1));
                Some(frames.map(|frame| sample(|channel| frame.get(channel).copied())).collect())
            }
        }
    }
}

/// Whether the decoder leaves out the encoder's delay and padding. symphonia would silence all of an MP3 that is past
/// its length, which may be only a guess from its size.
pub(super) fn is_trimmed(codec: &AudioCodecParameters) -> bool {
    codec.codec != CODEC_ID_MP3
}

fn vorbis_headers(codec: &AudioCodecParameters) -> Option<(IdentHeader, SetupHeader)> {
    let (ident, setup) = codec.extra_data.as_ref()?.split_at_checked(IDENT_HEADER_SIZE)?;
    let ident = read_header_ident(ident).ok()?;
    let setup = read_header_setup(setup, ident.audio_channels, (ident.blocksize_0, ident.blocksize_1)).ok()?;
    Some((ident, setup))
}

fn sample(channel: impl Fn(usize) -> Option<f32>) -> Vec3 {
    Vec3::from([0, 1, 2].map(|index| channel(index).filter(|it| it.is_finite()).map_or(0.0, |it| it.clamp(-4.0, 4.0))))
}
