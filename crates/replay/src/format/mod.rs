//! The bytes of a file, as `docs/replay-format.md` has them. They are frozen: nothing here may lean
//! on a type that is free to change, and a change of layout is a new version beside this one.

mod bytes;
mod chunk;
mod documents;
mod samples;
mod schema;
mod signpost;

pub(crate) use bytes::{Bytes, put};
pub(crate) use chunk::{CHUNK_HEAD_BYTES, ChunkHead, Kind, Stored};
pub use documents::{Access, Head, Note, Player, What};
pub(crate) use documents::{Facts, Scene, Secrets, from_json, to_json};
pub(crate) use samples::{SampleReader, SampleWriter};
pub(crate) use schema::StoredSchema;
pub(crate) use signpost::{Signpost, Start};

use crate::Error;

/// The version of the format that this release writes. It reads every one up to this.
pub const FORMAT_VERSION: u16 = 1;

/// As PNG's, it shows a transfer that has changed line ends or dropped the top bit.
const MAGIC: [u8; 8] = *b"\x89TKR\r\n\x1a\n";

pub(crate) const PREAMBLE_BYTES: usize = 12;

/// The magic, the version, and its complement, which tells damage from a newer version.
pub(crate) fn preamble() -> Vec<u8> {
    [&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &(!FORMAT_VERSION).to_le_bytes()].concat()
}

/// The version of a file that starts with `start`.
pub(crate) fn version(start: &[u8]) -> Result<u16, Error> {
    match start.strip_prefix(&MAGIC) {
        Some(&[a, b, c, d]) if [a, b] == [!c, !d] => supported(u16::from_le_bytes([a, b])),
        Some([_, _, _, _]) => Err(Error::damaged("its format version cannot be read")),
        Some(_) => Err(Error::damaged("it ends within its format version")),
        None if start.starts_with(&MAGIC[..4]) => {
            Err(Error::damaged("its first bytes are cut or changed"))
        }
        None => Err(Error::Unversioned),
    }
}

pub(crate) fn supported(version: u16) -> Result<u16, Error> {
    match version {
        0 => Err(Error::Unversioned),
        1..=FORMAT_VERSION => Ok(version),
        _ => Err(Error::Newer(version)),
    }
}
