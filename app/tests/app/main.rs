//! The binary, as a user runs it.

mod bots;
mod deploy;
#[cfg(unix)]
mod fleet;
mod levels;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
#[path = "../../../games/city/tests/city/monkey.rs"]
mod monkey;
mod moving;
mod raid;
mod replay;
mod rooms;
mod serve;
mod sim;
mod storm;
mod support;
mod template;
#[cfg(feature = "page")]
mod wasm;
mod wilds;
