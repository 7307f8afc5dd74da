//! The server, over loopback sockets.

#![allow(clippy::disallowed_types, reason = "this reads clocks, outside any step")]

mod access;
mod agones;
mod bad_input;
mod cluster;
mod draining;
mod game_files;
mod http;
mod lab;
mod lanes;
mod level_files;
mod lifecycle;
mod limits;
mod metrics;
mod moderation;
mod modes;
mod moving;
mod placing;
mod pressure;
mod replays;
mod rooms;
mod runs;
mod saves;
mod seam;
mod studio;
mod support;
mod tls;
