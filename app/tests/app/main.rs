//! The binary, as a user runs it.

mod bots;
mod levels;
mod raid;
mod replay;
mod rooms;
mod serve;
mod sim;
mod support;
mod template;
#[cfg(feature = "page")]
mod wasm;
mod wilds;
