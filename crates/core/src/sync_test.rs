//! Finds what a game does not save, or does not repeat.

use std::fmt;

use serde::Serialize;

use crate::{Difference, Frame, Game, Simulation, Tick};

/// How often a restore is repeated before it counts as repeatable. Two hash maps of two keys have
/// the same order half of the time.
const REPEATS: usize = 12;

/// Two simulations that should have been the same.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("tick {tick}: {difference}. {cause}")]
#[non_exhaustive]
pub struct Desync {
    /// How many steps they had taken.
    pub tick: Tick,
    /// What is wrong with the game.
    pub cause: DesyncCause,
    /// The first field that differs.
    pub difference: Difference,
}

/// Why two simulations differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DesyncCause {
    /// A restored copy differs from the original, in the same way each time.
    NotSaved,
    /// Two copies that were restored and stepped alike differ from each other.
    NotDeterministic,
    /// Two simulations that ran side by side came apart.
    Diverged,
}

impl fmt::Display for DesyncCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotSaved => {
                "It is not saved, or follows from something that is not: look for #[serde(skip)]"
            }
            Self::NotDeterministic => {
                "It is not deterministic: look for a clock, a static, unseeded randomness or a hash map"
            }
            Self::Diverged => "The two simulations have come apart",
        })
    }
}

impl Desync {
    /// Compares two simulations that have been given the same frames.
    pub fn between<G: Game>(left: &Simulation<G>, right: &Simulation<G>) -> Option<Self> {
        let difference = in_state(left, right)?;
        Some(Self { tick: left.tick(), cause: DesyncCause::Diverged, difference })
    }
}

/// Follows a simulation, and does each of its steps again from a checkpoint.
pub struct SyncTest<G: Game> {
    checkpoint: Vec<u8>,
    restored: Simulation<G>,
}

impl<G: Game> SyncTest<G> {
    /// Starts to follow `live`.
    pub fn new(live: &Simulation<G>) -> Result<Self, Box<Desync>> {
        let checkpoint = live.checkpoint();
        let restore = || restore(live, &checkpoint);
        let restored = restore()?;
        match in_state(live, &restored) {
            None => Ok(Self { checkpoint, restored }),
            Some(difference) => Err(blame(difference, &restored, restore, in_state)),
        }
    }

    /// Checks the step that `live` has just taken on `frame`. Call it after every step.
    pub fn check(&mut self, frame: &Frame<G>, live: &Simulation<G>) -> Result<(), Box<Desync>> {
        let in_step = |a: &Simulation<G>, b: &Simulation<G>| {
            in_state(a, b).or_else(|| Difference::between(a.effects(), b.effects()))
        };
        self.restored.step(frame);
        if let Some(difference) = in_step(live, &self.restored) {
            let redo = || {
                let mut again = restore(live, &self.checkpoint)?;
                again.step(frame);
                Ok(again)
            };
            return Err(blame(difference, &self.restored, redo, in_step));
        }
        Self::new(live).map(|next| *self = next)
    }
}

fn restore<G: Game>(live: &Simulation<G>, bytes: &[u8]) -> Result<Simulation<G>, Box<Desync>> {
    Simulation::restore(live.content().clone(), bytes).map_err(|error| {
        let difference =
            Difference::of("checkpoint", "written", &format!("not read back ({error})"));
        let difference = difference.expect("the two texts differ");
        Box::new(Desync { tick: live.tick(), cause: DesyncCause::NotSaved, difference })
    })
}

/// Decides the cause by whether more copies come out as `copy` did.
fn blame<G: Game>(
    difference: Difference,
    copy: &Simulation<G>,
    another: impl Fn() -> Result<Simulation<G>, Box<Desync>>,
    compare: impl Fn(&Simulation<G>, &Simulation<G>) -> Option<Difference>,
) -> Box<Desync> {
    let among_copies = (0..REPEATS).find_map(|_| compare(copy, &another().ok()?));
    let (cause, difference) = match among_copies {
        Some(difference) => (DesyncCause::NotDeterministic, difference),
        None => (DesyncCause::NotSaved, difference),
    };
    Box::new(Desync { tick: copy.tick(), cause, difference })
}

/// The view can show a field that the checkpoint lacks.
fn in_state<G: Game>(left: &Simulation<G>, right: &Simulation<G>) -> Option<Difference> {
    let (ours, theirs) = (left.checkpoint(), right.checkpoint());
    if ours == theirs {
        return Difference::between_views(&left.view(), &right.view());
    }
    let hashes = || Difference::of("checkpoint", left.hash(), right.hash());
    left.difference(right).or_else(hashes)
}
