//! The server, its commands, and the dev mode that runs with no arguments.

fn main() -> std::process::ExitCode {
    tickhost_dev::main::<removals::Game>(env!("CARGO_MANIFEST_DIR"), env!("CARGO_PKG_NAME"))
}
