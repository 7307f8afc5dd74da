//! A storm's recording, which starts anew on each host.

use std::io::{self, Cursor, Write};
use std::sync::mpsc::{Receiver, Sender, channel};

use tickhost_core::{Game, Hash};
use tickhost_replay::{Recording, Scribe, Subject, Tray, verify};

use crate::HostSession;

pub(super) struct Tape {
    scribe: Scribe,
    written: Receiver<Vec<u8>>,
    /// What a relay's next recording starts from.
    handed: Option<Vec<u8>>,
}

struct Pipe(Sender<Vec<u8>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Tape {
    pub(super) fn start<G: Game>(host: &mut HostSession<G>) -> Self {
        let (tray, (pipe, written), live) = (Tray::default(), channel(), host.simulation());
        let scribe =
            Scribe::to_file(Subject::new(live.content(), live.setup()), tray.clone(), Pipe(pipe));
        host.record(tray);
        Self { scribe, written, handed: None }
    }

    /// On the host that has taken the room over.
    pub(super) fn carry_on<G: Game>(&mut self, host: &mut HostSession<G>) {
        self.handed.take().into_iter().for_each(|state| host.take_recording_over(state));
        *self = Self::start(host);
    }

    /// Ends the recording and steps it again, which must lead to `hash`. Returns how many of its hashes were met.
    pub(super) fn verify<G: Game>(
        &mut self,
        host: &mut HostSession<G>,
        hash: Hash,
    ) -> Result<u64, String> {
        let (hand, handed) = channel();
        host.hand_recording_over(move |state| _ = hand.send(state));
        host.finish_recording();
        self.scribe.write().map_err(|error| format!("the recording was not written: {error}"))?;
        self.handed = handed.try_recv().ok();
        let bytes: Vec<u8> = self.written.try_iter().flatten().collect();
        let verdict = Recording::open(Cursor::new(bytes)).and_then(|it| verify::<G>(it, 0, |_| {}));
        let verdict = verdict.map_err(|error| format!("the recording does not verify: {error}"))?;
        let is_whole =
            !verdict.truncated && verdict.panic.is_none() && verdict.ticks == host.tick();
        match is_whole && verdict.hash == hash {
            true => Ok(verdict.hashes.into()),
            false => Err(format!(
                "the recording ends on another state than the room's, at tick {}",
                verdict.ticks
            )),
        }
    }
}
