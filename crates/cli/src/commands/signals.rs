//! The ways in which a server is told to stop.

use std::io;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    /// SIGTERM.
    Drain,
    /// Ctrl-C, or the end of standard input.
    Now,
}

/// Listens from its making on, so that a signal sent as soon as the URL shows is caught.
pub(super) struct Signals {
    #[cfg(unix)]
    interrupt: tokio::signal::unix::Signal,
    #[cfg(unix)]
    terminate: tokio::signal::unix::Signal,
    #[cfg(windows)]
    interrupt: tokio::signal::windows::CtrlC,
    #[cfg(windows)]
    terminate: tokio::signal::windows::CtrlBreak,
    /// It closes when standard input ends.
    stdin: Option<tokio::sync::mpsc::Receiver<()>>,
}

impl Signals {
    pub(super) fn listen(stops_with_stdin: bool) -> io::Result<Self> {
        #[cfg(unix)]
        let (interrupt, terminate) = {
            use tokio::signal::unix::{SignalKind, signal};
            // Once it has a listener, a file that meets the size limit is an error, as on a full disk.
            drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
        };
        #[cfg(windows)]
        let (interrupt, terminate) =
            (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_break()?);
        let stdin = stops_with_stdin.then(|| {
            let (reading, ended) = tokio::sync::mpsc::channel(1);
            // Not on the runtime's pool, whose end would wait for the read.
            std::thread::spawn(|| (io::copy(&mut io::stdin(), &mut io::sink()), drop(reading)));
            ended
        });
        Ok(Self { interrupt, terminate, stdin })
    }

    pub(super) async fn next(&mut self) -> Stop {
        let stdin = async { Some(self.stdin.as_mut()?.recv().await) };
        tokio::select! {
            _ = self.terminate.recv() => Stop::Drain,
            _ = self.interrupt.recv() => Stop::Now,
            Some(_) = stdin => Stop::Now,
        }
    }
}
