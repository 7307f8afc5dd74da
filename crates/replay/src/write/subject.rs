use std::sync::Arc;

use serde_json::Value;
use tickhost_core::{Content, Game, LevelText, Schema, Setup, SimVersion};

use crate::format::{Scene, Secrets, StoredSchema};
use crate::{Access, Head};

/// What every recording of one room starts with.
pub struct Subject {
    pub(crate) head: Head,
    pub(super) scene: Scene,
    pub(super) secrets: Secrets,
    pub(super) level: Arc<LevelText>,
    pub(super) schema: &'static Schema,
}

impl Subject {
    /// A public room with no id.
    pub fn new<G: Game>(content: &Content<G>, setup: Setup) -> Self {
        let head = Head {
            game: G::NAME.to_owned(),
            sim_version: SimVersion::of::<G>().to_string(),
            level_name: content.name().to_owned(),
            room: None,
            run: None,
            access: Access::Public,
            started_ms: None,
            tick_hz: setup.tick_hz,
            first_tick: 0,
        };
        let game_file = content.game_file().map(str::to_owned);
        Self {
            head,
            scene: Scene { schema: StoredSchema::of(G::schema()), game_file },
            secrets: Secrets { seed: setup.seed, settings: Value::Null },
            level: content.level().clone(),
            schema: G::schema(),
        }
    }

    /// The same, as a server's room.
    #[must_use]
    #[doc(hidden)]
    pub fn in_room(mut self, id: &str, access: Access) -> Self {
        (self.head.room, self.head.access) = (Some(id.to_owned()), access);
        self
    }

    /// The same, with the host's settings, for whoever looks into a bug.
    #[must_use]
    #[doc(hidden)]
    pub fn with_settings(mut self, settings: &impl serde::Serialize) -> Self {
        self.secrets.settings = serde_json::to_value(settings).unwrap_or_default();
        self
    }
}
