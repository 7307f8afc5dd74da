//! The C ABI of the client and of a listen server, for engines and languages other than Rust. A
//! `cdylib` or a `staticlib` names its games, and gets the functions of `include/tickhost.h`:
//!
//! ```
//! # use tickhost_toy::Toy as MyGame;
//! tickhost_native::export_games!(MyGame);
//! # fn main() {}
//! ```

// The header states once what every function asks of its pointers.
#![allow(unsafe_code, clippy::missing_safety_doc)]

mod boundary;
mod client;
mod drawing;
mod games;
mod options;
mod player;
mod server;

#[doc(hidden)]
pub use {boundary::tickhost_error, client::*, drawing::*, games::*, server::*};

/// Exports `tickhost_games` for a list of games, whose first is the default. Use it once in a library.
#[macro_export]
macro_rules! export_games {
    ($($game:ty),+ $(,)?) => {
        /// The games of this library.
        #[allow(unsafe_code)]
        #[unsafe(no_mangle)]
        pub extern "C" fn tickhost_games() -> &'static $crate::TickhostGames {
            static GAMES: $crate::TickhostGames =
                $crate::TickhostGames(&[$($crate::Entry::of::<$game>()),+]);
            &GAMES
        }
    };
}

// For the header: the library that uses the macro has the body.
#[allow(dead_code, improper_ctypes)]
unsafe extern "C" {
    /// The games that this library was built with.
    fn tickhost_games() -> *const TickhostGames;
}
