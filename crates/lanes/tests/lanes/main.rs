//! The lanes, in virtual time.

#![allow(clippy::disallowed_types, reason = "this reads clocks, outside any step")]

mod browser;
mod decoders;
mod rig;
mod rtc;
mod signals;
mod udp;
