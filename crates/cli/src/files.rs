//! Files as people save them, and folders that commands write.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use miette::{Result, bail};
use tickhost_level::{find_file, stem_of};

/// The most that a game file or a settings file holds.
const MAX_DOCUMENT_MIB: u64 = 1;

pub(crate) const GAME_FILE_ENDING: &str = ".game.json";

/// A text file in any of the encodings that editors save in, and a warning if that was a guess.
pub(crate) fn read_text(path: &Path, most_mib: u64) -> io::Result<(String, Option<&'static str>)> {
    let bytes = read(path, most_mib)?;
    match decode(&bytes) {
        Err(_) if Encoding::for_bom(&bytes).is_none() && !bytes.contains(&0) => {
            let warning = "it is not valid UTF-8, and was read as Windows-1252";
            Ok((WINDOWS_1252.decode(&bytes).0.into_owned(), Some(warning)))
        }
        text => Ok((text?, None)),
    }
}

/// A game file or a settings file. No encoding is guessed, since a wrong guess would change a secret or a path.
pub(crate) fn read_document(path: &Path) -> io::Result<String> {
    decode(&read(path, MAX_DOCUMENT_MIB)?)
}

fn read(path: &Path, most_mib: u64) -> io::Result<Vec<u8>> {
    let (mut bytes, most) = (Vec::new(), most_mib << 20);
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        return Err(io::Error::other(format!("it has over {most_mib} MiB")));
    }
    Ok(bytes)
}

/// UTF-8, or UTF-16 with its mark. Without that, UTF-16 shows by its zeros.
fn decode(bytes: &[u8]) -> io::Result<String> {
    let (text, encoding, is_damaged) = UTF_8.decode(bytes);
    let is_bad = |it: char| it == '\0' || is_damaged && it == char::REPLACEMENT_CHARACTER;
    match text.lines().position(|line| line.contains(is_bad)) {
        None => Ok(text.into_owned()),
        Some(line) => {
            Err(io::Error::other(format!("line {} is not {} text", line + 1, encoding.name())))
        }
    }
}

/// Where a level's own game file is, or would be: `town.game.json` for `town.glb`. That of `town.osm.pbf`
/// may be `town.osm.game.json` too.
pub(crate) fn game_file_of(level: &Path) -> PathBuf {
    let usual = level.with_file_name(stem_of(level) + GAME_FILE_ENDING);
    find_file(&usual)
        .or_else(|| find_file(&level.with_extension(&GAME_FILE_ENDING[1..])))
        .unwrap_or(usual)
}

/// Checks that a folder is new, or holds only hidden files and none of `wanted`.
pub(crate) fn check_is_empty<'a>(
    folder: &Path,
    mut wanted: impl Iterator<Item = &'a str>,
) -> Result<()> {
    let is_hidden = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with('.');
    let has_files = fs::read_dir(folder).is_ok_and(|it| it.flatten().any(|it| !is_hidden(&it)));
    if has_files || wanted.any(|path| folder.join(path).exists()) {
        bail!(help = "give a new folder, or an empty one", "{} is not empty", folder.display());
    }
    Ok(())
}

/// Writes a file, and the folders above it.
pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn game_file_has_its_levels_name() {
        for level in ["a.b.glb", "a.b.osm", "a.b.pbf", "a.b.OSM.PBF"] {
            assert_eq!(game_file_of(level.as_ref()), Path::new("a.b.game.json"), "{level}");
        }
    }
}
