//! Recording a room whose host does not step the game.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use tickhost_core::{Content, Frame, Game, Seat, Setup, Simulation, Tick, panic_message};

use super::tray::Entry;
use super::{Recorder, Tray};

/// Hands a relay's frames to the scribe's thread, which steps a simulation of its own through them and
/// records that. So the file gets both tracks, and none of its states is a client's word.
#[doc(hidden)]
pub struct Understudy<G: Game> {
    tray: Tray,
    /// `None` once the game has panicked, or a frame has been lost.
    stage: Arc<Mutex<Option<Stage<G>>>>,
}

struct Stage<G: Game> {
    simulation: Simulation<G>,
    recorder: Option<Recorder>,
}

impl<G: Game> Understudy<G> {
    /// It must be given every frame from tick zero on, whether or not it is recording.
    pub fn new(tray: Tray, content: Arc<Content<G>>, setup: Setup) -> Self {
        Self::build(tray, move || Some(Simulation::new(content, setup)))
    }

    /// One that carries on from another's [`Understudy::checkpoint`].
    pub fn restore(tray: Tray, content: Arc<Content<G>>, checkpoint: Vec<u8>) -> Self {
        Self::build(tray, move || Simulation::restore(content, &checkpoint).ok())
    }

    /// Gives `take` the state after the frames so far, on the scribe's thread. If the room can no
    /// longer be re-simulated, `take` is dropped.
    pub fn checkpoint(&self, take: impl FnOnce(Vec<u8>) + Send + 'static) {
        self.later(0, |stage, _| take(stage.simulation.checkpoint()));
        self.tray.hurry();
    }

    fn build(tray: Tray, make: impl FnOnce() -> Option<Simulation<G>> + Send + 'static) -> Self {
        let stage = Arc::new(Mutex::new(None));
        let shared = stage.clone();
        let build = move |_: &Tray| {
            let built = catch_unwind(AssertUnwindSafe(make)).ok().flatten();
            let built = built.map(|simulation| Stage { simulation, recorder: None });
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = built;
            Ok(())
        };
        tray.add(Entry::Job(0, Box::new(build)));
        Self { tray, stage }
    }

    /// As [`Recorder::begin`].
    pub fn begin(&self, roster: Vec<(Seat, String)>) {
        self.tray.clear_fault();
        self.later(0, move |stage, tray| {
            stage.recorder = Some(Recorder::begin(tray.clone(), &stage.simulation, roster));
        });
    }

    /// Takes a frame. `is_sampled` says whether the view track gets its result.
    pub fn step(&self, frame: &Frame<G>, is_sampled: bool) {
        let sent = postcard::experimental::serialized_size(&frame.happenings).unwrap_or(0);
        let (bytes, frame) =
            (sent + size_of_val(&*frame.happenings) + size_of_val(&*frame.intents), frame.clone());
        self.later(bytes, move |Stage { simulation, recorder }, _| {
            let (tick, expected): (Tick, _) = (frame.tick, simulation.tick());
            assert!(tick == expected, "the frames from tick {expected} on were lost");
            recorder.iter_mut().for_each(|it| it.before_step(&frame));
            simulation.step(&frame);
            let Some(recorder) = recorder else { return };
            recorder.after_step(simulation);
            if is_sampled {
                recorder.view(simulation.tick(), &simulation.view());
            }
        });
    }

    /// As [`Recorder::finish`].
    pub fn finish(&self) {
        self.later(0, |stage, _| {
            stage.recorder.iter_mut().for_each(|it| it.finish(&stage.simulation));
            stage.recorder = None;
        });
    }

    fn later(&self, bytes: usize, job: impl FnOnce(&mut Stage<G>, &Tray) + Send + 'static) {
        let shared = self.stage.clone();
        let run = move |tray: &Tray| {
            let mut slot = shared.lock().unwrap_or_else(PoisonError::into_inner);
            let stage = slot.as_mut().ok_or("the room can no longer be re-simulated")?;
            let Err(panic) = catch_unwind(AssertUnwindSafe(|| job(stage, tray))) else {
                return Ok(());
            };
            let message = panic_message(&*panic);
            stage.recorder.iter_mut().for_each(|it| it.fail(&message));
            *slot = None;
            Err(format!("re-simulating the room failed: {message}"))
        };
        self.tray.add(Entry::Job(bytes, Box::new(run)));
    }
}
