//! Bytes from the disk, and text from bytes.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use unicode_normalization::UnicodeNormalization;

use crate::{LevelError, json};

/// A model may name any path, and the search recurses on each part.
const MAX_PATH_PARTS: usize = 256;

/// The file at `path`, as Windows or macOS would find it: whatever its case, and however its accents are composed.
#[doc(hidden)]
pub fn find_file(path: &Path) -> Option<PathBuf> {
    let is_plausible = path.components().count() <= MAX_PATH_PARTS;
    is_plausible.then(|| find(path))?.filter(|found| found.is_file())
}

fn find(path: &Path) -> Option<PathBuf> {
    if path.exists() || path.as_os_str().is_empty() {
        return Some(path.to_owned());
    }
    let fold = |name: &OsStr| name.to_string_lossy().to_lowercase().nfc().collect::<String>();
    let (folder, wanted) = (find(path.parent()?)?, fold(path.file_name()?));
    let names = fs::read_dir(Path::new(".").join(&folder)).ok()?.flatten().map(|it| it.file_name());
    names.filter(|name| fold(name) == wanted).min().map(|name| folder.join(name))
}

/// A file's name with no extension, as its author would type it: `St. Pauli` for `St. Pauli.osm.pbf`.
#[doc(hidden)]
pub fn stem_of(path: &Path) -> String {
    let has = |path: &Path, end| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(end));
    let inner = path.with_extension("");
    let path = if has(path, "pbf") && has(&inner, "osm") { &inner } else { path };
    path.file_stem().unwrap_or_default().to_string_lossy().nfc().collect()
}

/// Reads a regular file that is within the size limit.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, LevelError> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => LevelError::new(
            "there is no such file",
            "check the path, which is from the working directory",
        ),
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
