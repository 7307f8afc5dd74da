//! Recordings. One file has two tracks: the *input track* steps the game again, exactly, on the same
//! simulation version, and the *view track* plays in every later release with no game at all.
//!
//! A [`Recorder`] copies what it needs into a [`Tray`] on the tick. A [`Scribe`] empties the tray
//! into a file, on any thread. A [`Recording`] reads one, a chunk at a time:
//!
//! ```
//! use std::fs::File;
//! use tickhost_core::{Game, LoadError};
//! use tickhost_replay::{Recorder, Recording, Scribe, Subject, Tray, verify};
//! # use tickhost_toy::Toy as MyGame;
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("self-test.tkr");
//!
//! let (script, tray) = (MyGame::self_test(), Tray::default());
//! let mut room = script.start();
//! let subject = Subject::new(room.content(), room.setup());
//! let mut scribe = Scribe::to_file(subject, tray.clone(), File::create(&path)?);
//!
//! let mut recorder = Recorder::begin(tray, &room, []);
//! for frame in (0..script.ticks).map(|tick| script.frame(tick)) {
//!     recorder.before_step(&frame);
//!     room.step(&frame);
//!     recorder.after_step(&room);
//!     recorder.view(room.tick(), &room.view());
//! }
//! recorder.finish(&room);
//! scribe.write()?;
//!
//! let verdict = verify::<MyGame>(Recording::open(File::open(&path)?)?, 0, |_| {})?;
//! assert_eq!(verdict.hash, room.hash());
//! # Ok::<(), LoadError>(())
//! ```

mod error;
mod folder;
mod format;
mod read;
mod write;

pub use error::Error;
pub use folder::{Folder, Retention};
pub use format::{Access, FORMAT_VERSION, Head, Note, Player, What};
pub use read::{
    Divergence, Playback, Recording, Rerun, Samples, Status, Summary, Timeline, Verdict, diff,
    diff_views, verify,
};
pub use write::{Recorder, Scribe, Subject, Tray, Understudy};
