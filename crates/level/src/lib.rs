//! The level format of tickhost.

mod error;
mod format;
mod json;
mod shape;

pub use error::LevelError;
pub use format::*;
