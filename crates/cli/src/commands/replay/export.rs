use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::PathBuf;

use clap::Args;
use miette::miette;
use tickhost_replay::{Error, Samples};

use super::{fault, open};
use crate::failure::Outcome;

#[derive(Args)]
pub(crate) struct ExportArgs {
    /// A .tkr file
    file: PathBuf,
}

pub(super) fn run(args: &ExportArgs) -> Outcome {
    let mut recording = open(&args.file)?;
    if recording.is_truncated() {
        eprintln!("note: it lacks its end, and stops at tick {}", recording.last_tick());
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let mut print = || -> Result<io::Result<()>, Error> {
        let mut samples = Samples::new(&mut recording)?;
        while let Some(tick) = samples.advance()? {
            if let failed @ Err(_) = writeln!(out, "{}", samples.view().trace_line(tick)) {
                return Ok(failed);
            }
        }
        Ok(out.flush())
    };
    match print().map_err(|error| fault(&args.file, &error))? {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(miette!("cannot write the result: {error}").into())
        }
        _ => Ok(()),
    }
}
