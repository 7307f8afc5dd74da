//! From a file to its two tracks. Nothing here holds more than a segment or a checkpoint at a time.

mod chunks;
mod diff;
mod inputs;
mod playback;
mod recording;
mod rerun;
mod samples;
mod segment;
mod summary;
mod timeline;

pub use diff::{Divergence, diff, diff_views};
pub use playback::Playback;
pub use recording::Recording;
pub use rerun::{Rerun, Verdict, verify};
pub use samples::Samples;
pub use summary::{Status, Summary};
pub use timeline::Timeline;
