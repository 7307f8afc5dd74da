//! The level format of tickhost.

mod format;

pub use format::*;
