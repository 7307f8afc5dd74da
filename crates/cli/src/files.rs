//! Reads files that have a limit of size.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The most that a game file or a settings file holds.
const MAX_DOCUMENT_MIB: u64 = 1;

pub(crate) fn read(path: &Path, most_mib: u64) -> io::Result<Vec<u8>> {
    let (mut bytes, most) = (Vec::new(), most_mib << 20);
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        return Err(io::Error::other(format!("it has over {most_mib} MiB")));
    }
    Ok(bytes)
}

/// The text of a game file or a settings file.
pub(crate) fn read_document(path: &Path) -> io::Result<String> {
    String::from_utf8(read(path, MAX_DOCUMENT_MIB)?).map_err(io::Error::other)
}
