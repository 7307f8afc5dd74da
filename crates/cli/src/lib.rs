//! The tickhost command line, for whichever games a binary gives it.
//!
//! ```no_run
//! # use tickhost_toy::Toy as MyGame;
//! fn main() -> std::process::ExitCode {
//!     tickhost_cli::Cli::new::<MyGame>().run()
//! }
//! ```

mod args;
mod backend_args;
mod commands;
mod failure;
mod files;
mod fleet_args;
mod games;
mod lane_args;
mod levels;
mod output;
mod record_args;
mod rules;
mod save_args;
mod server_args;
mod settings;
mod values;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use tickhost_core::Game;
pub use tickhost_server::Page;

use crate::args::Command;
#[doc(hidden)]
pub use crate::commands::new::Template;
use crate::failure::Outcome;
use crate::games::Games;

/// A command line, and the games and the page behind it.
#[must_use]
pub struct Cli {
    games: Games,
    page: Page,
    template: Option<Template>,
}

impl Cli {
    /// A command line whose default game is `G`, with no page.
    pub fn new<G: Game>() -> Self {
        Self { games: Games::new::<G>(), page: Page::none(), template: None }
    }

    /// Adds a game.
    pub fn game<G: Game>(mut self) -> Self {
        self.games.add::<G>();
        self
    }

    /// Sets the page that `serve` serves, unless `--web-dir` names another.
    pub fn page(self, page: Page) -> Self {
        Self { page, ..self }
    }

    /// Sets what `new` writes.
    #[doc(hidden)]
    pub fn template(self, template: Template) -> Self {
        Self { template: Some(template), ..self }
    }

    /// Does what the process's arguments ask. The status is 0 for success, 1 for a job that failed
    /// or found a fault, and 2 for wrong usage.
    pub fn run(self) -> ExitCode {
        match catch_unwind(AssertUnwindSafe(|| self.dispatch())) {
            Ok(Ok(())) => ExitCode::SUCCESS,
            Ok(Err(failure)) => failure.report(),
            // The panic has printed its own message.
            Err(_) => ExitCode::FAILURE,
        }
    }

    fn dispatch(self) -> Outcome {
        let Self { games, page, template } = self;
        match args::parse(std::env::args_os().collect(), &games)? {
            Command::Serve(args) => commands::serve::run(*args, &games, page),
            Command::Storm(args) => commands::storm::run(&args, &games),
            Command::Sim(args) => commands::sim::run(&args, &games),
            Command::Bots(args) => commands::bots::run(args, &games),
            Command::Check(args) => commands::check::run(&args, &games),
            Command::Import(args) => commands::import::run(&args, &games),
            Command::Replay(command) => commands::replay::run(&command, &games),
            Command::List(args) => commands::list::run(&args, &games),
            Command::Types(args) => commands::types::run(&args, &games),
            Command::New(args) => commands::new::run(&args, template),
            Command::Export(args) => commands::export::run(&args, &page),
            Command::Completions(args) => commands::completions::run(&args, &games),
        }
    }
}
