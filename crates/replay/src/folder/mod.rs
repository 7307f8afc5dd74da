//! A folder of recordings, which several servers may write to at once.

#![allow(clippy::disallowed_types, reason = "this reads clocks, outside any step")]

mod locks;
mod retention;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use self::locks::Lock;
pub use self::retention::Retention;
use crate::write::Blank;
use crate::{Error, Recording, Scribe, Status, Subject, Summary, Tray};

const EXTENSION: &str = ".tkr";

/// A folder of `.tkr` files. A recording's id is its file's name, less that ending.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
}

struct Listed {
    id: String,
    path: PathBuf,
    bytes: u64,
    modified: SystemTime,
}

impl Folder {
    /// The folder at `path`, which need not exist.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// Makes the folder if it is missing, and checks that it takes files.
    #[doc(hidden)]
    pub fn prepare(&self) -> io::Result<()> {
        Lock::take(&self.path, &format!("check-{}", std::process::id())).map(drop)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The ids of its recordings, the last to be written first.
    pub fn ids(&self) -> io::Result<Vec<String>> {
        Ok(self.files()?.into_iter().map(|file| file.id).collect())
    }

    /// Opens a recording's file. An id that would lead out of the folder is not found.
    pub fn file(&self, id: &str) -> io::Result<File> {
        // A name that is not UTF-8 is listed with a stand-in for its odd bytes.
        if id.contains(char::REPLACEMENT_CHARACTER) {
            let found = self.files()?.into_iter().find(|file| file.id == id);
            return File::open(found.ok_or(io::ErrorKind::NotFound)?.path);
        }
        let name = format!("{id}{EXTENSION}");
        let path = self.path.join(&name);
        if Path::new(&name).file_name() != Some(name.as_ref()) || !path.is_file() {
            return Err(io::ErrorKind::NotFound.into());
        }
        File::open(path)
    }

    /// Opens a recording.
    pub fn open(&self, id: &str) -> Result<Recording<File>, Error> {
        Recording::open(self.file(id)?)
    }

    /// A file's line in a list, if there is such a file.
    pub fn summary(&self, id: &str) -> Option<Summary> {
        // Asked first, so that a file which ends meanwhile is not taken for one that was cut.
        let is_written = locks::is_held(&self.path, id);
        let mut summary = match self.file(id) {
            Ok(file) => Summary::read(id, file.metadata().map_or(0, |it| it.len()), file),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return None,
            Err(error) => Summary::failed(id, 0, &error.into()),
        };
        if is_written && summary.status == Status::Truncated {
            (summary.status, summary.reason) = (Status::Live, None);
        }
        let run = summary.head.as_ref().and_then(|head| head.run.as_deref());
        let lives =
            |run| locks::is_held(&self.path, run) || locks::has_lately_moved(&self.path, run);
        summary.room_is_live = is_written || run.is_some_and(lives);
        Some(summary)
    }

    /// Has a room that goes on at another server count as live for a day more.
    #[doc(hidden)]
    pub fn mark_moved(&self, run: u64) -> io::Result<()> {
        locks::mark_moved(&self.path, &format!("{run:016x}"))
    }

    /// A scribe for one life of one room, which `run` must tell from every other. The room counts as
    /// live from its first recording until the scribe is dropped. A file that outgrows its share of
    /// `retention` is ended, and the next one carries on from its last state.
    #[doc(hidden)]
    pub fn scribe(
        &self,
        mut subject: Subject,
        tray: Tray,
        run: u64,
        retention: Retention,
    ) -> Scribe {
        let (path, game, run) =
            (self.path.clone(), subject.head.game.clone(), format!("{run:016x}"));
        subject.head.run = Some(run.clone());
        let (mut room_lock, mut part) = (None, 0);
        let create = move || -> io::Result<Blank> {
            if room_lock.is_none() {
                room_lock = Some(Lock::take(&path, &run)?);
            }
            part += 1;
            let now = SystemTime::now();
            let time = humantime::format_rfc3339_seconds(now).to_string().replace(['-', ':'], "");
            let id = format!("{time}-{game}-{run}-{part}");
            let lock = Lock::take(&path, &id)?;
            let path = path.join(id + EXTENSION);
            let file = File::create_new(&path)?;
            let unix_ms =
                now.duration_since(SystemTime::UNIX_EPOCH).map(|it| it.as_millis() as u64);
            Ok((Box::new(Locked { file, headless: Some(path), _lock: lock }), unix_ms.ok()))
        };
        Scribe::new(subject, tray, Some(retention.part_bytes()), create)
    }

    /// Newest first.
    fn files(&self) -> io::Result<Vec<Listed>> {
        let files = fs::read_dir(&self.path)?.filter_map(|entry| {
            let entry = entry.ok()?;
            let id = entry.file_name().to_string_lossy().strip_suffix(EXTENSION)?.to_owned();
            let metadata = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)?;
            Some(Listed {
                id,
                path: entry.path(),
                bytes: metadata.len(),
                modified: metadata.modified().ok()?,
            })
        });
        let mut files: Vec<_> = files.collect();
        files.sort_unstable_by(|a, b| (b.modified, &b.id).cmp(&(a.modified, &a.id)));
        Ok(files)
    }
}

/// A file that is marked as being written.
struct Locked {
    file: File,
    /// Its path, until its first block is whole. A file without one is of no use, and is deleted.
    headless: Option<PathBuf>,
    _lock: Lock,
}

impl Write for Locked {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.headless = None;
        self.file.flush()
    }
}

impl Drop for Locked {
    fn drop(&mut self) {
        self.headless.iter().for_each(|path| _ = fs::remove_file(path));
    }
}
