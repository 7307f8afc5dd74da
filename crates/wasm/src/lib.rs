//! The browser binding around the client session. A `cdylib` names its games, and gets the
//! `Session` class that the TypeScript SDK drives:
//!
//! ```
//! # use tickhost_toy::Toy as MyGame;
//! tickhost_wasm::export_games!(MyGame);
//! # fn main() {}
//! ```

mod export;
mod games;
mod host;
mod joining;
mod json;
mod replay;
mod rows;
mod session;

pub use games::{Entry, Games};
pub use host::AnyHost;
pub use joining::Credentials;
pub use replay::{Playback, RecordingFile};
pub use session::AnySession;
#[doc(hidden)]
pub use {export::throw_on_panic, tickhost_core::Seat, tickhost_net::Gaze, wasm_bindgen};
