//! The server, over loopback sockets.

mod bad_input;
mod http;
mod lifecycle;
mod pressure;
mod support;
