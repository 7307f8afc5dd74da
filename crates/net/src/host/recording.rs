//! A room's recording, from the host's side.

use tickhost_core::{Frame, Game, Happening, Simulation, Tick, View};
use tickhost_replay::{Recorder, Tray, Understudy};

use super::HostSession;

pub(super) struct Recording<G: Game> {
    is_on: bool,
    /// A host that steps the game has this while it records.
    recorder: Option<Recorder>,
    /// One that does not has this from its first recording on.
    understudy: Option<Understudy<G>>,
    /// What that starts from, in a room that has been taken over.
    handed: Option<Vec<u8>>,
}

impl<G: Game> Default for Recording<G> {
    fn default() -> Self {
        Self { is_on: false, recorder: None, understudy: None, handed: None }
    }
}

impl<G: Game> Recording<G> {
    pub(super) fn before_step(&mut self, frame: &Frame<G>, is_sampled: bool) {
        self.recorder.iter_mut().for_each(|it| it.before_step(frame));
        self.understudy.iter().for_each(|it| it.step(frame, is_sampled));
    }

    pub(super) fn after_step(&mut self, simulation: &Simulation<G>) {
        self.recorder.iter_mut().for_each(|it| it.after_step(simulation));
    }

    pub(super) fn wants_views(&self) -> bool {
        self.recorder.is_some()
    }

    pub(super) fn view(&mut self, tick: Tick, view: &View) {
        self.recorder.iter_mut().for_each(|it| it.view(tick, view));
    }
}

impl<G: Game> HostSession<G> {
    /// Records the room into `tray` from this tick on. A recording that was under way ends.
    ///
    /// In [`Mode::Lockstep`](tickhost_core::Mode::Lockstep) the scribe's thread steps the game from
    /// tick zero, so the first call must come before the first frame, and its tray serves them all.
    pub fn record(&mut self, tray: Tray) {
        self.finish_recording();
        let is_joining = |seat| {
            let joins = |it: &Happening<_>| matches!(it, Happening::Join { seat: theirs, .. } if *theirs == seat);
            self.happenings.iter().any(joins)
        };
        let seated = self.seats.taken.iter().filter(|(seat, _)| !is_joining(**seat));
        let roster: Vec<_> = seated.map(|(&seat, it)| (seat, it.name.clone())).collect();
        self.recording.is_on = true;
        if self.steps_game() {
            self.recording.recorder = Some(Recorder::begin(tray, &self.simulation, roster));
        } else {
            let (content, setup) = (self.simulation.content(), self.simulation.setup());
            let new = || match self.recording.handed.take() {
                Some(checkpoint) => Understudy::restore(tray, content.clone(), checkpoint),
                None => Understudy::new(tray, content.clone(), setup),
            };
            self.recording.understudy.get_or_insert_with(new).begin(roster);
        }
    }

    /// Gives `take` the state that a relay's recording has reached, on the scribe's thread. Any other
    /// host drops `take`.
    #[doc(hidden)]
    pub fn hand_recording_over(&self, take: impl FnOnce(Vec<u8>) + Send + 'static) {
        if let Some(understudy) = &self.recording.understudy {
            understudy.checkpoint(take);
        }
    }

    /// Lets a relay that has taken a room over record it, from what the last one's
    /// [`HostSession::hand_recording_over`] gave.
    #[doc(hidden)]
    pub fn take_recording_over(&mut self, state: Vec<u8>) {
        self.recording.handed = Some(state);
    }

    /// Whether a recording has begun and has not been ended.
    pub fn is_recording(&self) -> bool {
        self.recording.is_on
    }

    /// Ends the recording, if there is one.
    pub fn finish_recording(&mut self) {
        let Recording { is_on, recorder, understudy, .. } = &mut self.recording;
        understudy.iter().filter(|_| *is_on).for_each(Understudy::finish);
        recorder.iter_mut().for_each(|it| it.finish(&self.simulation));
        (*is_on, *recorder) = (false, None);
    }

    /// Ends the recording after the game has panicked. It calls nothing of the game's.
    #[doc(hidden)]
    pub fn fail_recording(&mut self, panic: &str) {
        self.recording.recorder.take().into_iter().for_each(|mut it| it.fail(panic));
        self.finish_recording();
    }
}
