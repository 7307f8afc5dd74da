use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{
    Bot, Effects, Frame, Input, Intent, LoadError, Mode, Predictor, Save, Schema, Script, Seat,
    View,
};

/// A plain value that can be sent and stored.
pub trait Data: Clone + Debug + Serialize + DeserializeOwned + Send + 'static {}

impl<T: Clone + Debug + Serialize + DeserializeOwned + Send + 'static> Data for T {}

/// The whole changing state of one room, and the rules that move it on.
///
/// Its serialised bytes are the checkpoint, so it holds no `usize`, whose width differs in WASM, and
/// nothing that is skipped may change what a later step does.
///
/// The [crate's documentation](crate) has a whole game. This test of one steps it twice:
///
/// ```
/// use tickhost_core::Game;
/// # use tickhost_toy::Toy as MyGame;
///
/// let scene = MyGame::self_test();
/// assert_eq!(scene.run().difference(&scene.run()), None);
/// ```
pub trait Game: Serialize + DeserializeOwned + Send + 'static {
    /// The name that `--game` takes.
    const NAME: &'static str;
    /// Raise this whenever the same frames would give another state.
    const VERSION: u32;
    /// The names of the bundled levels. The first is the default.
    const LEVELS: &'static [&'static str];
    /// What the game's players call a level.
    const LEVEL_NOUN: &'static str = "level";
    /// The endings, in lower case, of the files that [`Game::import_level`] reads. With none, a
    /// level's file is in the engine's own format, or is a model.
    const LEVEL_EXTENSIONS: &'static [&'static str] = &[];
    /// The mode of a room that is not given one.
    const MODE: Mode = Mode::Snapshots;
    /// Whether its page loads a level's model itself, so that importing one takes only its collision.
    const ART_APART: bool = false;
    /// The version of what it gives [`Effects::save`], or zero if it never does.
    const SAVE_VERSION: u32 = 0;
    /// The most players that a room of it takes, whatever the host's settings say.
    const MAX_SEATS: u16 = u16::MAX;
    /// Those of [`Game::counters`] that a server reports as zero while no room runs the game.
    const COUNTERS: &'static [&'static str] = &[];
    /// What else it comes with, for `list`: each a heading, and the names under it.
    const CATALOGUE: &'static [(&'static str, &'static [&'static str])] = &[];

    /// What never changes in a room, built once from a level's text and shared between rooms.
    type Map: Send + Sync + 'static;
    /// What a player holds on each tick.
    type Input: Input;
    /// What a player asks for now and then, reliably.
    type Command: Data;
    /// What the game tells one player, reliably.
    type Message: Data;
    /// A cosmetic event, such as a crash.
    type Event: Data;
    /// A client's guess at the near future, or `()` for none.
    type Predictor: Predictor<Self>;
    /// A stand-in player, or `()` for one that stands still.
    type Bot: Bot<Self>;

    /// The kinds of entity that [`Game::view`] writes.
    fn schema() -> &'static Schema;

    /// The text of a bundled level. Clients get the text, and may be able to work out `seed` from it.
    fn bundled(name: &str, seed: u64) -> Option<String>;

    /// Turns a file as its author saved it into a level's text. `name` is the file to name in an error.
    fn import_level(_name: &str, text: &str) -> Result<String, LoadError> {
        Ok(text.to_owned())
    }

    /// Builds the map from a level's text. `name` is the file to name in an error.
    fn load(name: &str, text: &str) -> Result<Self::Map, LoadError>;

    /// The text of the game file that comes with a bundled level.
    fn bundled_game_file(_level: &str) -> Option<&'static str> {
        None
    }

    /// The same level under the rules in a game file, in place of any earlier one. It checks the file
    /// against the level, and shares what is costly with `map`. `name` is the file to name in an error.
    fn apply_game_file(_map: &Self::Map, name: &str, _text: &str) -> Result<Self::Map, LoadError> {
        Err(format!("{name}: {} takes no game file. Fix: leave it out.", Self::NAME).into())
    }

    /// Fills the map's caches that a step would otherwise fill on first use. A server calls it away from
    /// the tick, before a room opens on the map, changes to it or is restored on it. It may be called
    /// many times or never, so it changes no result.
    fn prepare(_map: &Self::Map) {}

    /// What a page needs to draw the map, as JSON, if the level's own text is not enough.
    fn describe(_map: &Self::Map) -> Option<String> {
        None
    }

    /// Whether it can read a save of this version or an earlier one. A room does not open on one that
    /// it cannot, so that the save is never overwritten.
    fn check_save(_save: &Save) -> Result<(), String> {
        Ok(())
    }

    /// The teams of a mission that can be played as a run, or why it cannot. A game with runs takes
    /// [`Happening::Run`](crate::Happening::Run), and ends with [`Effects::finish`].
    fn teams(_map: &Self::Map, _mission: &str) -> Result<Vec<String>, String> {
        Err(format!("{} has no missions", Self::NAME))
    }

    /// Whether a run has put a player out, so that their doing nothing is not idleness.
    fn is_out(&self, _seat: Seat) -> bool {
        false
    }

    /// Whether a command is a cheat for developers, which a host drops unless it is set to allow them.
    fn is_debug(_command: &Self::Command) -> bool {
        false
    }

    /// The state at tick zero.
    fn new(map: &Self::Map, setup: Setup) -> Self;

    /// Moves on by one tick. It uses no clock, I/O, unseeded randomness, transcendental function of
    /// the standard library, or order of a hash map.
    fn step(&mut self, map: &Self::Map, frame: &Frame<Self>, effects: &mut Effects<Self>);

    /// Writes every entity, and each seat's focus.
    fn view(&self, view: &mut View);

    /// Whether the world has settled enough for players. A new room is stepped until it has, for ten
    /// seconds of ticks at most.
    fn is_warm(&self) -> bool {
        true
    }

    /// Running totals for reports, such as `out_of_world`.
    fn counters(&self) -> Vec<(&'static str, u64)> {
        Vec::new()
    }

    /// A short scene that exercises the rules. Its final hash is part of the
    /// [`SimVersion`](crate::SimVersion), so builds that compute differently never meet in a room.
    fn self_test() -> Script<Self> {
        Script { level: Self::LEVELS[0], players: 2, ticks: 30, intent: |_, _| Intent::default() }
    }
}

/// What a room is opened with, besides its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The game's secret seed. Clients that get snapshots never see it.
    pub seed: u64,
    /// Ticks a second.
    pub tick_hz: u16,
}

impl Setup {
    /// Sixty ticks a second, from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { seed, tick_hz: 60 }
    }

    /// The same at another rate.
    #[must_use]
    pub fn with_tick_hz(self, tick_hz: u16) -> Self {
        Self { tick_hz, ..self }
    }

    /// The length of a tick.
    pub fn tick_s(&self) -> f32 {
        1.0 / f32::from(self.tick_hz)
    }
}
