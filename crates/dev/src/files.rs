//! Looking at folders, and copying them.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

pub(crate) type Stamps = Vec<(PathBuf, SystemTime, u64)>;

/// Every file at or under these paths, with its time and size. Editors' own files are left out.
pub(crate) fn stamps(paths: impl IntoIterator<Item = PathBuf>) -> Stamps {
    let (mut pending, mut stamps): (Vec<_>, _) = (paths.into_iter().collect(), Vec::new());
    while let Some(path) = pending.pop() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Ok(metadata) = path.metadata() else { continue };
        if name.starts_with(['.', '#']) || name.ends_with('~') {
            continue;
        } else if let Ok(entries) = fs::read_dir(&path) {
            pending.extend(entries.flatten().map(|entry| entry.path()));
        } else if let Ok(modified) = metadata.modified() {
            stamps.push((path, modified, metadata.len()));
        }
    }
    stamps.sort();
    stamps
}

/// Copies a file, or a folder into one that may exist.
pub(crate) fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        return fs::write(to, fs::read(from)?);
    }
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))
    })
}
