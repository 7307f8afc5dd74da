//! A room's recording, from the host's side.

use tickhost_core::{Game, Happening};
use tickhost_replay::{Recorder, Tray};

use super::HostSession;

impl<G: Game> HostSession<G> {
    /// Records the room into `tray` from this tick on. A recording that was under way ends.
    pub fn record(&mut self, tray: Tray) {
        self.finish_recording();
        let is_joining = |seat| {
            let joins = |it: &Happening<_>| matches!(it, Happening::Join { seat: theirs, .. } if *theirs == seat);
            self.happenings.iter().any(joins)
        };
        let seated = self.seats.taken.iter().filter(|(seat, _)| !is_joining(**seat));
        let roster = seated.map(|(&seat, it)| (seat, it.name.clone()));
        self.recorder = Some(Recorder::begin(tray, &self.simulation, roster));
    }

    /// Whether a recording has begun and has not been ended.
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// Ends the recording, if there is one.
    pub fn finish_recording(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.finish(&self.simulation);
        }
        self.recorder = None;
    }

    /// Ends the recording after the game has panicked. It calls nothing of the game's.
    pub fn fail_recording(&mut self, panic: &str) {
        if let Some(mut recorder) = self.recorder.take() {
            recorder.fail(panic);
        }
    }
}
