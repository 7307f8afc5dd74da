//! Which rooms are live and which files are being written, as every process sees it. The system lets
//! go of a lock when its process dies, however it dies.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

const SUBFOLDER: &str = ".live";
/// A younger file may be about to be locked.
const STALE_AFTER: Duration = Duration::from_secs(60);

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

/// Removes what dead processes have left.
pub(super) fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder.join(SUBFOLDER)).into_iter().flatten().flatten() {
        let age =
            entry.metadata().and_then(|it| it.modified()).ok().and_then(|it| it.elapsed().ok());
        if age > Some(STALE_AFTER) && !is_held(folder, &entry.file_name().to_string_lossy()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
