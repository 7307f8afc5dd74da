//! Steps a game through its input track.

use std::io::{Read, Seek};
use std::panic::{AssertUnwindSafe, catch_unwind};

use tickhost_core::{Frame, Game, Hash, Simulation, Tick, panic_message};

use super::inputs::{self, Inputs, Item};
use crate::{Error, Recording};

/// A simulation that follows a recording, and is held to its hashes. Step it under a debugger, or
/// in a test, to see a bug happen again.
pub struct Rerun<G: Game, R> {
    recording: Recording<R>,
    inputs: Inputs,
    simulation: Simulation<G>,
    hashes: u32,
}

impl<G: Game, R: Read + Seek> Rerun<G, R> {
    /// Starts from a checkpoint at `tick` or shortly before it, or else from the first.
    pub fn new(mut recording: Recording<R>, tick: Tick) -> Result<Self, Error> {
        let content = recording.content::<G>()?;
        let mut inputs = Inputs::from_start();
        if let Some(start) = recording.find(tick)?.filter(|start| start.tick < tick) {
            // A signpost can be a few ticks past its segment's start, and its checkpoint with it.
            let post = recording.chunks.signpost(start.offset)?;
            match post.tick <= tick {
                true if post.checkpoint > 0 => inputs = Inputs::from(post.checkpoint),
                true => {}
                false => return Self::new(recording, start.tick.saturating_sub(1)),
            }
        }
        let mut first_hash = None;
        let simulation = loop {
            match inputs.next(&mut recording)? {
                // A room that was recorded from its first tick is built again, which tests more.
                Some((0, Item::Hash(_))) => {
                    inputs = Inputs::from_start();
                    break Simulation::new(content, recording.setup()?);
                }
                Some((_, Item::Hash(hash))) => first_hash = Some(hash),
                Some((_, Item::Checkpoint(bytes))) => break inputs::restore(&content, &bytes)?,
                _ => return Err(Error::damaged("it has no checkpoint to start from")),
            }
        };
        match first_hash.is_some_and(|hash| hash != simulation.hash()) {
            true => Err(Error::Mismatch { tick: simulation.tick(), difference: None }),
            false => {
                Ok(Self { recording, inputs, simulation, hashes: first_hash.is_some().into() })
            }
        }
    }

    /// The game.
    pub fn simulation(&self) -> &Simulation<G> {
        &self.simulation
    }

    /// Takes the next step, and gives its frame. At the end it gives `None`.
    pub fn step(&mut self) -> Result<Option<Frame<G>>, Error> {
        Ok(self.next_frame()?.inspect(|frame| _ = self.simulation.step(frame)))
    }

    /// Checks the hashes on the way to it.
    fn next_frame(&mut self) -> Result<Option<Frame<G>>, Error> {
        while let Some((tick, item)) = self.next_item()? {
            match item {
                Item::Frame(bytes) => return inputs::frame(tick, &bytes).map(Some),
                Item::Hash(hash) if hash == self.simulation.hash() => self.hashes += 1,
                Item::Hash(_) => return Err(self.mismatch(tick)),
                Item::Checkpoint(_) => {}
            }
        }
        Ok(None)
    }

    fn next_item(&mut self) -> Result<Option<(Tick, Item)>, Error> {
        match self.inputs.next(&mut self.recording)? {
            Some((tick, _)) if tick != self.simulation.tick() => Err(Error::damaged(format!(
                "tick {tick} comes where {} should",
                self.simulation.tick()
            ))),
            item => Ok(item),
        }
    }

    /// Goes on to the next checkpoint, which can say more than a hash.
    fn mismatch(&mut self, tick: Tick) -> Error {
        let mut difference = || loop {
            match self.next_item().ok()?? {
                (at, Item::Frame(bytes)) => {
                    _ = self.simulation.step(&inputs::frame(at, &bytes).ok()?)
                }
                (_, Item::Hash(_)) => {}
                (at, Item::Checkpoint(bytes)) => {
                    let stored = inputs::restore(self.simulation.content(), &bytes).ok()?;
                    return Some(Box::new((at, stored.difference(&self.simulation)?)));
                }
            }
        };
        Error::Mismatch { tick, difference: difference() }
    }
}

/// How a recording ended when it was stepped again.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// How many steps the room had taken at the end, or before the frame that panics.
    pub ticks: Tick,
    /// The hash of its state then.
    pub hash: Hash,
    /// How many stored hashes were met.
    pub hashes: u32,
    /// See [`Recording::is_truncated`].
    pub truncated: bool,
    /// The message of the panic that ended the room, if one did.
    pub recorded_panic: Option<String>,
    /// The message of the panic that the last frame gives now, if it does.
    pub panic: Option<String>,
}

/// Steps a recording from a checkpoint near `from` to its end, and checks every stored hash.
/// `progress` is told each tick.
pub fn verify<G: Game>(
    recording: Recording<impl Read + Seek>,
    from: Tick,
    mut progress: impl FnMut(Tick),
) -> Result<Verdict, Error> {
    let (truncated, recorded_panic) = (recording.is_truncated(), recording.facts.panic.clone());
    let last_tick = recording.last_tick();
    let mut rerun = Rerun::<G, _>::new(recording, from)?;
    let mut before_last = None;
    let run = catch_unwind(AssertUnwindSafe(|| {
        while let Some(frame) = rerun.next_frame()? {
            let simulation = &mut rerun.simulation;
            if frame.tick + 1 == last_tick && recorded_panic.is_some() {
                before_last = Some((frame.tick, simulation.hash()));
            }
            simulation.step(&frame);
            progress(simulation.tick());
        }
        // A room asks these of a game too, and any of them may be what panicked.
        let simulation = &rerun.simulation;
        let _ = (simulation.view(), simulation.game().counters());
        Ok::<_, Error>((simulation.tick(), simulation.hash()))
    }));
    let ((ticks, hash), panic) = match (run, before_last) {
        (Ok(end), _) => (end?, None),
        (Err(panic), Some(before)) => (before, Some(panic_message(&*panic))),
        (Err(panic), None) => {
            return Err(Error::Panicked(rerun.simulation.tick(), panic_message(&*panic)));
        }
    };
    Ok(Verdict { ticks, hash, hashes: rerun.hashes, truncated, recorded_panic, panic })
}
