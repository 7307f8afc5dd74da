//! The compressed, checksummed pieces that a file is made of.

use std::borrow::Cow;

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::Error;

pub(crate) const CHUNK_HEAD_BYTES: usize = 17;
const SYNC: [u8; 3] = *b"\xf7kr";
/// The most that a payload holds, stored or inflated.
const MAX_PAYLOAD_BYTES: usize = 256 << 20;

/// What a chunk holds. A reader passes over kinds that it does not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind(pub(crate) u8);

impl Kind {
    pub(crate) const HEAD: Self = Self(b'H');
    pub(crate) const SCENE: Self = Self(b'S');
    pub(crate) const LEVEL: Self = Self(b'L');
    pub(crate) const FACTS: Self = Self(b'A');
    pub(crate) const SIGNPOST: Self = Self(b'P');
    pub(crate) const KEY_SAMPLES: Self = Self(b'K');
    pub(crate) const SAMPLES: Self = Self(b'V');
    pub(crate) const NOTES: Self = Self(b'N');
    pub(crate) const SECRETS: Self = Self(b's');
    pub(crate) const FRAMES: Self = Self(b'f');
    pub(crate) const HASH: Self = Self(b'h');
    pub(crate) const CHECKPOINT: Self = Self(b'c');

    pub(crate) const VIEW_TRACK: [Self; 3] = [Self::KEY_SAMPLES, Self::SAMPLES, Self::NOTES];
}

/// A payload as a file has it.
pub(crate) struct Stored<'a> {
    pub(crate) kind: Kind,
    pub(crate) is_zlib: bool,
    pub(crate) bytes: Cow<'a, [u8]>,
}

impl<'a> Stored<'a> {
    /// Compresses a payload, if that makes it smaller.
    pub(crate) fn pack(kind: Kind, payload: &'a [u8]) -> Self {
        let zlib = (payload.len() > 64 && !cfg!(fuzzing)).then(|| compress_to_vec_zlib(payload, 6));
        match zlib.filter(|zlib| zlib.len() < payload.len()) {
            Some(zlib) => Self { kind, is_zlib: true, bytes: zlib.into() },
            None => Self { kind, is_zlib: false, bytes: payload.into() },
        }
    }

    pub(crate) fn unpack(self) -> Result<Vec<u8>, Error> {
        if !self.is_zlib {
            return Ok(self.bytes.into_owned());
        }
        decompress_to_vec_zlib_with_limit(&self.bytes, MAX_PAYLOAD_BYTES).map_err(|error| {
            match error.status {
                TINFLStatus::HasMoreOutput => Error::damaged(format!(
                    "a chunk inflates to over {} MiB",
                    MAX_PAYLOAD_BYTES >> 20
                )),
                _ => Error::damaged("a chunk does not inflate"),
            }
        })
    }

    /// Adds the whole chunk to `out`. It will lie at `offset` in its file.
    pub(crate) fn write(&self, offset: u64, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend(SYNC);
        out.extend([self.kind.0, self.is_zlib.into()]);
        out.extend((self.bytes.len() as u32).to_le_bytes());
        out.extend(checksum(offset, &out[start..], &self.bytes));
        out.extend_from_slice(&self.bytes);
    }
}

/// The start of a chunk. Nothing in it is to be believed until its payload has been checked.
#[derive(Clone, Copy)]
pub(crate) struct ChunkHead {
    pub(crate) offset: u64,
    pub(crate) kind: Kind,
    pub(crate) length: usize,
    bytes: [u8; CHUNK_HEAD_BYTES],
}

impl ChunkHead {
    pub(crate) fn read(offset: u64, bytes: [u8; CHUNK_HEAD_BYTES]) -> Option<Self> {
        let length = u32::from_le_bytes([bytes[5], bytes[6], bytes[7], bytes[8]]) as usize;
        let is_head = bytes.starts_with(&SYNC) && length <= MAX_PAYLOAD_BYTES;
        is_head.then_some(Self { offset, kind: Kind(bytes[3]), length, bytes })
    }

    /// Where the next chunk starts.
    pub(crate) fn end(&self) -> u64 {
        self.offset + (CHUNK_HEAD_BYTES + self.length) as u64
    }

    /// Whether it would pass its check as another kind, which shows that its kind is what was damaged.
    pub(crate) fn passes_as(&self, kind: Kind, payload: &[u8]) -> bool {
        let mut bytes = self.bytes;
        bytes[3] = kind.0;
        checksum(self.offset, &bytes[..9], payload) == bytes[9..]
    }

    pub(crate) fn check(&self, payload: Vec<u8>) -> Result<Stored<'static>, Error> {
        let (fields, stored) = self.bytes.split_at(9);
        if checksum(self.offset, fields, &payload) != stored {
            return Err(Error::damaged(format!(
                "the chunk at byte {} fails its checksum",
                self.offset
            )));
        }
        Ok(Stored { kind: self.kind, is_zlib: self.bytes[4] != 0, bytes: payload.into() })
    }
}

/// It covers the offset, so a chunk that has been moved or repeated fails too.
fn checksum(offset: u64, fields: &[u8], payload: &[u8]) -> [u8; 8] {
    let (mut hasher, mut short) = (blake3::Hasher::new(), [0; 8]);
    // A fuzzer could not get past a real one.
    if !cfg!(fuzzing) {
        hasher.update(&offset.to_le_bytes()).update(fields).update(payload);
    }
    hasher.finalize_xof().fill(&mut short);
    short
}
