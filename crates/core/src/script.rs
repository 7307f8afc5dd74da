//! Scripted scenes, and the simulation version that one of them fingerprints.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::{Content, Frame, Game, Happening, Hash, Input, Intent, Seat, Setup, Simulation, Tick};

/// A scene whose every frame follows from its tick. Its seeds are zero.
pub struct Script<G: Game> {
    /// A bundled level.
    pub level: &'static str,
    /// How many players join on the first tick.
    pub players: u16,
    /// How long it runs.
    pub ticks: Tick,
    /// What each player does on each tick.
    pub intent: fn(Seat, Tick) -> Intent<G::Input>,
}

impl<G: Game> Script<G> {
    /// The scene at tick zero.
    ///
    /// # Panics
    /// If the game cannot load the level.
    pub fn start(&self) -> Simulation<G> {
        let content = Content::bundled(self.level, 0).unwrap_or_else(|error| panic!("{error}"));
        Simulation::new(content, Setup::new(0))
    }

    /// The frame for `tick`.
    pub fn frame(&self, tick: Tick) -> Frame<G> {
        let mut frame = Frame::new(tick);
        for seat in (0..self.players).map(Seat) {
            if tick == 0 {
                frame.happenings.push(Happening::guest(seat, format!("Seat-{seat}")));
            }
            let Intent { held, pressed } = (self.intent)(seat, tick);
            frame.intents.push((seat, Intent { held: held.sanitized(), pressed }));
        }
        frame
    }

    /// The scene at its end.
    pub fn run(&self) -> Simulation<G> {
        let mut simulation = self.start();
        for tick in 0..self.ticks {
            simulation.step(&self.frame(tick));
        }
        simulation
    }
}

/// What two builds must share to play together. The number alone is not enough, since a build with
/// other versions of its dependencies can compute differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SimVersion {
    /// [`Game::VERSION`].
    pub number: u32,
    /// The hash of the schema, the buttons and the state at the end of [`Game::self_test`].
    pub fingerprint: Hash,
}

impl SimVersion {
    /// The version of `G` in this build. The self-test runs on the first call only.
    pub fn of<G: Game>() -> Self {
        static KNOWN: Mutex<BTreeMap<TypeId, SimVersion>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry(TypeId::of::<G>()).or_insert_with(|| {
            let mut bytes = G::self_test().run().checkpoint();
            bytes.extend(G::schema().to_json().bytes());
            bytes.extend(G::Input::BUTTONS.join(",").bytes());
            Self { number: G::VERSION, fingerprint: Hash::of(&bytes) }
        })
    }
}

impl fmt::Display for SimVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:.8}", self.number, self.fingerprint.to_string())
    }
}
