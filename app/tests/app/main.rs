//! The binary, as a user runs it.

mod bots;
mod deploy;
#[cfg(unix)]
mod fleet;
mod levels;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(feature = "page")]
#[path = "../../../games/city/tests/city/monkey.rs"]
mod monkey;
#[cfg(unix)]
mod moving;
mod native;
#[cfg(feature = "page")]
mod page;
mod raid;
mod replay;
#[cfg(unix)]
mod rooms;
mod saved_files;
mod serve;
mod sim;
mod storm;
mod support;
mod template;
#[cfg(feature = "page")]
mod wasm;
mod wilds;
