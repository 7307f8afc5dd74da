//! Bytes from the disk, and text from bytes.

use std::borrow::Cow;
use std::path::Path;
use std::{fs, io};

use crate::{LevelError, json};

/// Reads a regular file that is within the size limit.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, LevelError> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => LevelError::new("there is no such file", "check the path"),
        _ => LevelError::new(format!("it cannot be read: {error}"), "check its permissions"),
    };
    let metadata = fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() {
        return Err(LevelError::new("it is not a regular file", "give the path of a file"));
    }
    json::check_file_size(metadata.len())?;
    fs::read(path).map_err(failed)
}

/// Decodes UTF-8 or UTF-16. JSON starts with ASCII, so UTF-16 shows even without its mark.
pub(super) fn decode<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, LevelError> {
    let unit = match bytes {
        [0xff, 0xfe, ..] | [1..0x80, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..0x80, ..] => u16::from_be_bytes,
        _ => {
            return str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
                let text = String::from_utf8_lossy(bytes);
                LevelError::new("this is not UTF-8 text", "save the file as UTF-8").in_text(
                    file,
                    &text,
                    error.valid_up_to(),
                )
            });
        }
    };
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16(&units).map(Cow::Owned).map_err(|_| {
        LevelError::new("this is damaged UTF-16 text", "save the file as UTF-8").in_file(file)
    })
}
