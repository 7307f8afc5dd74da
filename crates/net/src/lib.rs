//! The netcode of tickhost. It has no sockets and no clock: time is an argument, `handle_*` takes
//! events in, and `poll_*` hands work out.
//!
//! A [`HostSession`] steps a game and sends snapshots. A [`ClientSession`] sends inputs, predicts and
//! interpolates. In a lockstep [`Mode`](tickhost_core::Mode) the one relays frames and the other steps
//! them. A [`Harness`] joins them by seeded links in virtual time, to test a game:
//!
//! ```
//! use std::time::Duration;
//! use tickhost_core::{Content, LoadError, Setup};
//! use tickhost_net::{Harness, HostSettings, LinkSettings};
//! # use tickhost_toy::Toy as MyGame;
//!
//! let level = Content::<MyGame>::bundled("line", 1)?;
//! let mut room = Harness::new(level, Setup::new(1), HostSettings::default());
//! let player = room.join(LinkSettings::new(150.0).with_loss(0.1));
//! room.run(Duration::from_secs(3));
//! room.client_mut(player).press(0);
//! room.run(Duration::from_secs(2));
//! assert_eq!(room.client(player).stats().presses_taken, 1);
//! # Ok::<(), LoadError>(())
//! ```
//!
//! Every `now` is the time since any fixed moment, and never goes back.

mod arrivals;
mod bot;
mod client;
mod close;
mod codec;
mod distribution;
mod gaze;
mod handshake;
mod harness;
mod host;
mod link;
mod lockstep;
mod pacer;
mod run;
mod shaped;
mod social;
mod solo;
mod wire;

pub use bot::BotDriver;
pub use client::{ClientEvent, ClientSession, ClientSettings, ClientStats, LevelCache, Room};
pub use close::Close;
pub use distribution::Distribution;
pub use gaze::Gaze;
pub use handshake::{Greeting, Hello, ResumeToken};
pub use harness::{Harness, Player, StormReport, storm};
pub use host::{
    DesyncReport, Handover, HeldLine, HostSession, HostSettings, HostTotals, LockstepStats, PeerId,
    PeerStats, Transmit,
};
pub use link::{Link, LinkSettings};
pub use pacer::Pacer;
pub use run::{MAX_RUN_SEATS, Phase, Presence, RunPlan, RunResult, RunSeat, RunStatus, SeatResult};
pub use shaped::ShapedClient;
pub use social::{EMOTES, Heard, MAX_LINE_CHARS, Member, QUICK_CHAT, Say, Vote};
pub use solo::SoloHost;
pub use wire::{Delivery, MAX_CLIENT_MESSAGE_BYTES, MAX_HALVINGS, PROTOCOL_VERSION, moved_notice};
