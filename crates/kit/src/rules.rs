use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tickhost_core::{Data, Effects, Frame, Schema, View};

use crate::{Kit, Stage};

/// A game on the kit. The value is saved with the room, and the laws of
/// [`Game::step`](tickhost_core::Game::step) hold for all of its methods.
pub trait Rules: Serialize + DeserializeOwned + Send + 'static {
    /// The game's name.
    const NAME: &'static str;
    /// Raise this whenever the same inputs would give another state.
    const VERSION: u32;
    /// The names of the levels that come with it. The first is the default.
    const LEVELS: &'static [&'static str];
    /// The game file that they are played under: `rules.people` is the kit's, and `rules.game` is a
    /// [`Rules::Tuning`].
    const GAME_FILE: Option<&'static str> = None;
    /// Raise this when [`Rules::Save`] changes in a way that needs [`Rules::upgrade`].
    const SAVE_VERSION: u32 = 1;

    /// Numbers that can change with no rebuild.
    type Tuning: DeserializeOwned + Default + Send + Sync + 'static;
    /// What lasts from one level, and one room, to the next. With `#[serde(default)]` it can gain fields.
    type Save: Serialize + DeserializeOwned + Default;
    /// What a player asks for now and then.
    type Command: Data;
    /// What the game tells one player.
    type Message: Data;
    /// A cosmetic event of the game's own.
    type Event: Data;

    /// Its kinds of entity, declared with `extends tickhost_kit::kinds`.
    fn schema() -> &'static Schema;

    /// The JSON of one of its levels.
    fn level(name: &str) -> Option<&'static str>;

    /// Rewrites a save of `version` as one of the next version.
    fn upgrade(_version: u32, _save: &mut Value) {}

    /// The start of a level, whose props are in place.
    fn new(stage: &mut Stage<'_, Self>, save: Self::Save) -> Self;

    /// Runs on each tick, after the physics.
    fn step(
        &mut self,
        stage: &mut Stage<'_, Self>,
        frame: &Frame<Kit<Self>>,
        out: &mut Effects<Kit<Self>>,
    );

    /// Writes its own entities, with ids from [`GAME_IDS`](crate::GAME_IDS).
    fn view(&self, view: &mut View);
}
