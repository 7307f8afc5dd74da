//! One file a command: its flags, its work and its output.

#![allow(clippy::disallowed_types, reason = "this reads clocks, outside any step")]

pub(crate) mod bots;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod export;
pub(crate) mod import;
pub(crate) mod list;
pub(crate) mod new;
mod processes;
pub(crate) mod replay;
pub(crate) mod serve;
mod signals;
pub(crate) mod sim;
pub(crate) mod storm;
pub(crate) mod types;
mod watch;
