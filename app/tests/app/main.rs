//! The binary, as a user runs it.

mod bots;
mod deploy;
#[cfg(unix)]
mod fleet;
mod levels;
#[cfg(unix)]
#[path = "../../../games/city/tests/city/monkey.rs"]
mod monkey;
mod moving;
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
