//! The bytes of a `.replay`: a signature, a version, then records. A record is a length and that many
//! bytes of zlib, which hold MessagePack with named fields. The first is a [`Header`]; the rest are [`Stretch`]es.

use std::{
    io::{Read, Write},
    ops::Range,
};

use anyhow::{Context, Result, ensure};
use flate2::{Compression, bufread::ZlibDecoder, write::ZlibEncoder};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    rules::{Mode, Rules},
    sim::World,
    source::Tallies,
};

pub(super) const MEGABYTE: u64 = 1 << 20;
const SIGNATURE: &[u8] = b"HALATION";
const VERSION: u32 = 1;
/// The most that one record unpacks to.
pub(super) const RECORD_LIMIT: u64 = 48 * MEGABYTE;
/// Ticks between saved worlds, which bounds the work of a seek.
pub(super) const LONGEST_STRETCH: usize = 7200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    /// The score table that the game competes in.
    pub mode: String,
    /// The name of a rule file's mode, for when the file has changed or gone.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    pub seed: u64,
    pub rules: Rules,
    /// Whether the autopilot flies the second ship.
    pub autopilot_partner: bool,
}

impl Header {
    pub fn new(mode: &Mode, seed: u64, autopilot_partner: bool) -> Self {
        let title = if mode.is_custom() { mode.title.clone() } else { String::new() };
        Self { mode: mode.id.clone(), title, seed, rules: mode.rules.clone(), autopilot_partner }
    }
}

/// The commands since the last saved world, and the world that they led to.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stretch {
    /// The first player's in the low byte.
    pub commands: Vec<u16>,
    pub marks: Vec<Mark>,
    pub world: World,
    /// Only a game that a person played has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tallies: Option<Tallies>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub tick: u32,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MarkKind {
    Death,
    Wave,
    /// Auto-fire or a slower game was first used here.
    Assist,
}

pub(super) fn preamble() -> Vec<u8> {
    [SIGNATURE, &VERSION.to_le_bytes()].concat()
}

/// A whole record, length included, and the size that it will unpack to.
pub(super) fn pack(value: &impl Serialize) -> Result<(Vec<u8>, u64)> {
    let (mut encoder, bytes) = (ZlibEncoder::new(Vec::new(), Compression::default()), rmp_serde::to_vec_named(value)?);
    encoder.write_all(&bytes)?;
    let packed = encoder.finish()?;
    Ok(([&u32::try_from(packed.len())?.to_le_bytes(), &packed[..]].concat(), bytes.len() as u64))
}

/// A record's value, and the size that it unpacked to.
pub(super) fn unpack<T: DeserializeOwned>(packed: &[u8]) -> Result<(T, u64)> {
    let mut bytes = Vec::new();
    let size = ZlibDecoder::new(packed).take(RECORD_LIMIT + 1).read_to_end(&mut bytes)? as u64;
    ensure!(size <= RECORD_LIMIT, "it unpacks to more than the limit of {} MB", RECORD_LIMIT / MEGABYTE);
    let mut decoder = rmp_serde::Deserializer::from_read_ref(&bytes);
    decoder.set_max_depth(32);
    Ok((T::deserialize(&mut decoder)?, size))
}

pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self> {
        let version = bytes.strip_prefix(SIGNATURE).and_then(<[u8]>::first_chunk).context("not a Halation replay")?;
        let version = u32::from_le_bytes(*version);
        ensure!(
            version == VERSION,
            "a replay of format {version}, and this Halation reads format {VERSION}\nhelp: a newer Halation may play it"
        );
        Ok(Self { bytes, position: preamble().len() })
    }

    /// Where the next record's packed bytes are, or nothing if no whole record is left.
    pub(super) fn next_record(&mut self) -> Result<Option<Range<usize>>> {
        let Some((length, rest)) = self.bytes[self.position..].split_first_chunk() else {
            return Ok(None);
        };
        let length = u32::from_le_bytes(*length) as usize;
        ensure!(length as u64 <= RECORD_LIMIT, "damaged at byte {}: a record is impossibly long", self.position);
        // A power cut can leave zeros where the end of the last write should be.
        if length > rest.len() || rest[length.saturating_sub(8)..].iter().all(|&byte| byte == 0) {
            return Ok(None);
        }
        let start = self.position + size_of::<u32>();
        self.position = start + length;
        Ok(Some(start..self.position))
    }

    pub(super) fn unpack<T: DeserializeOwned>(&self, record: &Range<usize>) -> Result<(T, u64)> {
        unpack(&self.bytes[record.clone()])
            .with_context(|| format!("damaged at byte {}", record.start - size_of::<u32>()))
    }

    pub(super) fn is_finished(&self) -> bool {
        self.position == self.bytes.len()
    }
}
