//! From a room's tick to its file.

mod file;
mod recorder;
mod scribe;
mod subject;
mod tray;
mod understudy;

pub use recorder::Recorder;
pub(crate) use scribe::Blank;
pub use scribe::Scribe;
pub use subject::Subject;
pub use tray::Tray;
pub use understudy::Understudy;
