//! The lanes, in virtual time.

mod browser;
mod decoders;
mod rig;
mod rtc;
mod signals;
mod udp;
