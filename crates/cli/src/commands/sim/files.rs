//! The trace and the recording that a run writes as it goes.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use miette::{Report, Result, miette};
use tickhost_core::Game;
use tickhost_net::{Harness, HostSession};
use tickhost_replay::{Scribe, Subject, Tray};

use super::SimArgs;

pub(super) struct Files {
    trace: Option<(PathBuf, BufWriter<File>)>,
    recording: Option<(PathBuf, Scribe)>,
}

fn fault(path: &Path, what: &'static str) -> impl Fn(io::Error) -> Report {
    move |error| miette!("{}: cannot write the {what}: {error}", path.display())
}

impl Files {
    pub(super) fn create<G: Game>(
        args: &SimArgs,
        subject: Subject,
        room: &mut Harness<G>,
    ) -> Result<Self> {
        let mut files = Self { trace: None, recording: None };
        if let Some(path) = &args.trace {
            let file = File::create(path).map_err(fault(path, "trace"))?;
            files.trace = Some((path.clone(), BufWriter::new(file)));
        }
        if let Some(path) = &args.record {
            let (file, tray) =
                (File::create(path).map_err(fault(path, "recording"))?, Tray::default());
            room.host_mut().record(tray.clone());
            files.recording = Some((path.clone(), Scribe::to_file(subject, tray, file)));
        }
        Ok(files)
    }

    /// Call it after each tick. It writes once in each second of the game, as a server does.
    pub(super) fn follow<G: Game>(&mut self, host: &HostSession<G>) -> Result<()> {
        let simulation = host.simulation();
        if let Some((path, trace)) = self.trace.as_mut().filter(|_| host.is_snapshot_tick()) {
            let line = simulation.view().trace_line(simulation.tick());
            writeln!(trace, "{line}").map_err(fault(path, "trace"))?;
        }
        match simulation.tick().is_multiple_of(simulation.setup().tick_hz.into()) {
            true => self.flush(),
            false => Ok(()),
        }
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        if let Some((path, scribe)) = &mut self.recording {
            scribe.write().map_err(fault(path, "recording"))?;
        }
        let flush = |(path, trace): &mut (PathBuf, BufWriter<File>)| {
            trace.flush().map_err(fault(path, "trace"))
        };
        self.trace.iter_mut().try_for_each(flush)
    }
}
