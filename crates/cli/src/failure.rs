//! How a command fails.

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use miette::{GraphicalReportHandler, GraphicalTheme, Report};

pub(crate) type Outcome = Result<(), Failure>;

pub(crate) enum Failure {
    /// What clap has to say. A request for help comes this way too.
    Arguments(clap::Error),
    /// Wrong usage that clap cannot see.
    Usage(Report),
    /// The job failed, or found a fault.
    Job(Report),
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::Job(report)
    }
}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        Self::Arguments(error)
    }
}

impl Failure {
    /// Prints it, and gives the exit status.
    pub(crate) fn report(self) -> ExitCode {
        let (report, status) = match self {
            Self::Arguments(error) => {
                let _ = error.print();
                return ExitCode::from(error.exit_code() as u8);
            }
            Self::Usage(report) => (report, 2),
            Self::Job(report) => (report, 1),
        };
        show(&report);
        ExitCode::from(status)
    }
}

/// Prints a fault on stderr. Lines are not wrapped, so that a path in one can be copied.
pub(crate) fn show(report: &Report) {
    let mut stderr = std::io::stderr();
    let theme =
        if stderr.is_terminal() { GraphicalTheme::default() } else { GraphicalTheme::none() };
    let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false);
    let mut text = String::new();
    let _ = handler.render_report(&mut text, report.as_ref());
    let _ = stderr.write_all(text.as_bytes());
}
