//! A client session in JSON and flat numbers, as the WASM binding and the C ABI both offer it.
//! It is theirs alone, and may change in any release.

mod controls;
mod json;
pub mod rows;

pub use controls::{Controls, Holder};
