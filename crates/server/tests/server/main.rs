//! The server, over loopback sockets.

mod access;
mod bad_input;
mod game_files;
mod http;
mod lab;
mod lanes;
mod lifecycle;
mod limits;
mod modes;
mod pressure;
mod replays;
mod rooms;
mod saves;
mod seam;
mod studio;
mod support;
mod tls;
