//! Which recordings a folder keeps.

use std::time::{Duration, SystemTime};
use std::{fs, io};

use super::{Folder, locks};

/// The most that one file grows to, give or take five seconds.
const MAX_PART_BYTES: u64 = 1 << 30;
/// So that a room which never closes fills several files before the first must go.
const PARTS_IN_LIMIT: u64 = 8;

/// How much a folder keeps. The default is everything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Retention {
    /// The most bytes in all.
    pub max_bytes: Option<u64>,
    /// The longest time since a file was last written.
    pub max_age: Option<Duration>,
}

impl Retention {
    pub(super) fn part_bytes(&self) -> u64 {
        self.max_bytes.map_or(MAX_PART_BYTES, |most| (most / PARTS_IN_LIMIT).min(MAX_PART_BYTES))
    }
}

impl Folder {
    /// Deletes the oldest recordings until `retention` holds at `now`, and gives their ids. It counts
    /// and deletes only files under the names that a server gives, and none that is being written.
    pub fn sweep(&self, retention: Retention, now: SystemTime) -> io::Result<Vec<String>> {
        locks::sweep(&self.path);
        let mut files = self.files()?;
        files.retain(|file| is_named_by_server(&file.id));
        let (mut bytes, mut deleted) =
            (files.iter().map(|file| file.bytes).sum::<u64>(), Vec::new());
        for file in files.into_iter().rev() {
            let age = now.duration_since(file.modified).unwrap_or_default();
            let is_over = retention.max_bytes.is_some_and(|most| bytes > most)
                || retention.max_age.is_some_and(|most| age > most);
            if is_over && !locks::is_held(&self.path, &file.id) {
                match fs::remove_file(&file.path) {
                    // Another server has been quicker.
                    Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                    removed => removed?,
                }
                bytes -= file.bytes;
                deleted.push(file.id);
            }
        }
        Ok(deleted)
    }
}

/// Such as `20260102T030405Z-city-0123456789abcdef-1`.
fn is_named_by_server(id: &str) -> bool {
    let is_hex = |text: &str| text.len() == 16 && text.bytes().all(|it| it.is_ascii_hexdigit());
    match id.split('-').collect::<Vec<_>>()[..] {
        [time, _, .., run, part] => {
            time.len() == 16 && time.ends_with('Z') && is_hex(run) && part.parse::<u32>().is_ok()
        }
        _ => false,
    }
}
