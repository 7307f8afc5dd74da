//! The `tickhost` binary: the command line, the bundled games and the page.

mod template;

use std::process::ExitCode;

use tickhost_city::City;
use tickhost_cli::Cli;
use tickhost_raid::Raid;
use tickhost_wilds::Wilds;

fn main() -> ExitCode {
    let cli = Cli::new::<City>().game::<Wilds>().game::<Raid>().template(template::TEMPLATE);
    #[cfg(feature = "page")]
    let cli =
        cli.page(tickhost_cli::Page::embedded(include!(concat!(env!("OUT_DIR"), "/page.rs"))));
    cli.run()
}
