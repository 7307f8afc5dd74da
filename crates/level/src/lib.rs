//! The level format of tickhost: static geometry, and the places where players, cars and crates
//! start.
//!
//! ```
//! use tickhost_level::Level;
//!
//! let text = r#"{
//!   "version": 1,
//!   "name": "Yard",
//!   "spawns": [{"pos": [0, 0, 0]}],
//!   "boxes": [{"pos": [0, -0.5, 0], "size": [40, 1, 40], "look": "grass"}]
//! }"#;
//! let level = Level::from_json("yard.json", text)?;
//! assert_eq!(level.bounds().1.x, 20.0);
//!
//! let error = Level::from_json("yard.json", &text.replace("grass", "gras")).unwrap_err();
//! assert_eq!(
//!     error.to_string(),
//!     "yard.json:5:64: boxes[0].look: there is no look `gras`. Fix: did you mean `grass`?"
//! );
//! # Ok::<(), tickhost_level::LevelError>(())
//! ```
//!
//! A later release may add a field to a part that has a default, such as [`Block`], so end its literal
//! with `..Default::default()`.
//!
//! The feature `import` adds `read_file`, which also makes levels of glTF models and of
//! OpenStreetMap extracts.

mod amenities;
mod bvh;
mod document;
mod error;
mod explain;
mod fixtures;
mod format;
#[cfg(feature = "import")]
mod import;
mod json;
mod limits;
mod posts;
mod props;
mod shape;
mod solids;
mod survey;
mod validate;

pub use amenities::*;
pub use document::{Document, Fault};
pub use error::LevelError;
pub use fixtures::*;
pub use format::*;
#[cfg(feature = "import")]
pub use import::{
    Art, Crop, Imported, MapOptions, Side, find_file, is_map, read_file, read_file_with, read_map,
    stem_of,
};
pub use posts::*;
pub use props::*;
pub use solids::*;
