use std::any::Any;
use std::sync::Arc;

use crate::{Content, Difference, Effects, Frame, Game, Hash, Setup, Stopwatch, Tick, View};

/// A game on its level, at a tick.
pub struct Simulation<G: Game> {
    content: Arc<Content<G>>,
    setup: Setup,
    tick: Tick,
    game: G,
    effects: Effects<G>,
}

/// Why a checkpoint could not be restored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// It was taken on another level, or under another game file.
    #[error("the checkpoint was taken on another level, or under another game file")]
    OtherLevel,
    /// It was taken of another game, or of another version of this one.
    #[error("the checkpoint is of {0} version {1}, which this build does not run")]
    OtherGame(String, u32),
    /// Its bytes are not a checkpoint.
    #[error("the checkpoint is damaged: {0}")]
    Damaged(String),
}

impl<G: Game> Simulation<G> {
    /// The game at tick zero.
    pub fn new(content: Arc<Content<G>>, setup: Setup) -> Self {
        let game = G::new(content.map(), setup);
        Self { content, setup, tick: 0, game, effects: Effects::default() }
    }

    /// The same, counting its ticks from `tick`, for a room that has come from another level.
    #[must_use]
    #[doc(hidden)]
    pub fn starting_at(self, tick: Tick) -> Self {
        Self { tick, ..self }
    }

    /// Moves on by one tick, and returns what the game wants done.
    ///
    /// # Panics
    /// If `frame` is for another tick than [`Simulation::tick`].
    pub fn step(&mut self, frame: &Frame<G>) -> &Effects<G> {
        assert_eq!(frame.tick, self.tick, "a frame must be stepped on its own tick");
        self.effects.clear();
        self.game.step(self.content.map(), frame, &mut self.effects);
        self.tick += 1;
        &self.effects
    }

    /// How many steps it has taken.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The state.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The state, for a test to tamper with. A room that is changed so no longer follows from its log.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }

    /// What the last step wanted done.
    pub fn effects(&self) -> &Effects<G> {
        &self.effects
    }

    /// What times the parts of its steps.
    #[doc(hidden)]
    pub fn stopwatch(&self) -> &Stopwatch {
        &self.effects.stopwatch
    }

    /// Puts another in its place, and gives the old one.
    #[doc(hidden)]
    pub fn replace_stopwatch(&mut self, stopwatch: Stopwatch) -> Stopwatch {
        std::mem::replace(&mut self.effects.stopwatch, stopwatch)
    }

    /// The level.
    pub fn content(&self) -> &Arc<Content<G>> {
        &self.content
    }

    /// What it was opened with.
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// All of the entities, with all of their fields.
    pub fn view(&self) -> View {
        let mut view = View::new(G::schema());
        view.fill(|view| self.game.view(view));
        view
    }

    /// The whole state. The bytes are the same on every platform, and leave out the level.
    pub fn checkpoint(&self) -> Vec<u8> {
        let header = (G::NAME, G::VERSION, self.content.fingerprint(), self.setup, self.tick);
        postcard::to_stdvec(&(header, &self.game)).expect("a game's state must be serialisable")
    }

    /// The hash of the whole checkpoint.
    pub fn hash(&self) -> Hash {
        Hash::of(&self.checkpoint())
    }

    /// The first field in which another simulation's state differs from this one's.
    pub fn difference(&self, other: &Self) -> Option<Difference> {
        Difference::between(&self.game, &other.game)
            .or_else(|| Difference::between(&self.setup, &other.setup))
            .or_else(|| Difference::of("tick", self.tick, other.tick))
    }

    /// Carries on from a checkpoint. Trust its source: bytes that decode can still hold a state that
    /// the game would never reach, and that makes it panic.
    pub fn restore(content: Arc<Content<G>>, checkpoint: &[u8]) -> Result<Self, RestoreError> {
        let damaged = |error: postcard::Error| RestoreError::Damaged(error.to_string());
        let ((name, version, level, setup, tick), rest): ((&str, u32, (_, _), Setup, Tick), _) =
            postcard::take_from_bytes(checkpoint).map_err(damaged)?;
        if (name, version) != (G::NAME, G::VERSION) {
            return Err(RestoreError::OtherGame(name.to_owned(), version));
        }
        if level != content.fingerprint() {
            return Err(RestoreError::OtherLevel);
        }
        let (game, rest) = postcard::take_from_bytes(rest).map_err(damaged)?;
        if !rest.is_empty() {
            return Err(RestoreError::Damaged(format!("{} bytes follow its end", rest.len())));
        }
        Ok(Self { content, setup, tick, game, effects: Effects::default() })
    }
}

/// The message of a panic that has been caught.
#[doc(hidden)]
pub fn panic_message(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<&str>().map(|text| text.to_string());
    text.or_else(|| panic.downcast_ref::<String>().cloned()).unwrap_or("no message".to_owned())
}
