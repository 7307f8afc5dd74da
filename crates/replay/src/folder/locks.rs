//! Which rooms are live and which files are being written, as every process sees it. The system lets
//! go of a lock when its process dies, however it dies.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

const SUBFOLDER: &str = ".live";
/// A younger file may be about to be locked.
const STALE_AFTER: Duration = Duration::from_secs(60);
/// Nobody here learns when a room that has moved to another server ends.
const MOVED_LIVE_FOR: Duration = Duration::from_secs(24 * 3600);
const MOVED: &str = ".moved";

pub(super) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    pub(super) fn take(folder: &Path, name: &str) -> io::Result<Self> {
        let locks = folder.join(SUBFOLDER);
        fs::create_dir_all(&locks)?;
        let path = locks.join(name);
        let file = File::create(&path)?;
        file.lock()?;
        Ok(Self { path, _file: file })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// When in doubt it is held, which keeps a secret and a file.
pub(super) fn is_held(folder: &Path, name: &str) -> bool {
    if Path::new(name).file_name() != Some(name.as_ref()) {
        return false;
    }
    let path = folder.join(SUBFOLDER).join(name);
    match File::open(&path) {
        Ok(file) => file.try_lock_shared().is_err(),
        Err(_) => path.exists(),
    }
}

pub(super) fn mark_moved(folder: &Path, run: &str) -> io::Result<()> {
    File::create(folder.join(SUBFOLDER).join(format!("{run}{MOVED}"))).map(drop)
}

pub(super) fn has_lately_moved(folder: &Path, run: &str) -> bool {
    let mark = fs::metadata(folder.join(SUBFOLDER).join(format!("{run}{MOVED}")));
    mark.and_then(|it| it.modified())
        .is_ok_and(|time| time.elapsed().unwrap_or_default() < MOVED_LIVE_FOR)
}

/// Removes what dead processes have left.
pub(super) fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder.join(SUBFOLDER)).into_iter().flatten().flatten() {
        let age =
            entry.metadata().and_then(|it| it.modified()).ok().and_then(|it| it.elapsed().ok());
        let name = entry.file_name().to_string_lossy().into_owned();
        let kept = if name.ends_with(MOVED) { MOVED_LIVE_FOR } else { STALE_AFTER };
        if age > Some(kept) && !is_held(folder, &name) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
