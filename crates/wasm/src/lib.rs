//! The browser binding around the client session. A `cdylib` names its games, and gets the
//! `Session` class that the TypeScript SDK drives:
//!
//! ```
//! # use tickhost_toy::Toy as MyGame;
//! tickhost_wasm::export_games!(MyGame);
//! # fn main() {}
//! ```

mod clock;
mod export;
mod games;
mod host;
mod joining;
mod replay;
mod session;

// What the macro's code names. The JavaScript that it exports is the interface.
#[doc(hidden)]
pub use {
    export::throw_on_panic,
    games::{Entry, Games},
    host::AnyHost,
    joining::Credentials,
    replay::{Playback, RecordingFile},
    session::AnySession,
    tickhost_core::Seat,
    tickhost_net::Gaze,
    wasm_bindgen,
};
