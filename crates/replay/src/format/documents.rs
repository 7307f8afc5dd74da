//! The chunks that are JSON. A reader ignores keys that it does not know.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tickhost_core::Tick;

use super::StoredSchema;
use crate::Error;

/// What a recording is of. None of it is part of the input track's secrets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Head {
    /// The game's name.
    pub game: String,
    /// The simulation version that steps its input track.
    pub sim_version: String,
    /// The name that its level was loaded under.
    pub level_name: String,
    /// The id of its room, if a server recorded it.
    pub room: Option<String>,
    /// What the recordings of one life of one room share, if a server recorded it.
    pub run: Option<String>,
    /// Who may see it.
    pub access: Access,
    /// When it began, in Unix milliseconds, if a server recorded it.
    pub started_ms: Option<u64>,
    /// Ticks a second.
    pub tick_hz: u16,
    /// How many steps the room had taken when it began.
    pub first_tick: Tick,
}

/// What a server asks of somebody who wants a recording. The room secret always does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Access {
    /// Nothing.
    Public,
    /// Its room's id.
    Link,
    /// A join token for its room. A rule that a later release adds reads as this one.
    #[serde(other)]
    Token,
}

/// What it takes to draw the view track, besides the level.
#[derive(Serialize, Deserialize)]
pub(crate) struct Scene {
    pub(crate) schema: StoredSchema,
    pub(crate) game_file: Option<String>,
}

/// The input track's part of the header.
#[derive(Serialize, Deserialize)]
pub(crate) struct Secrets {
    pub(crate) seed: u64,
    /// The host's, for people to read. None of them changes the simulation.
    pub(crate) settings: Value,
}

/// What a list shows that is not known at the start. It is written again when it changes.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Facts {
    /// The first few.
    pub(crate) players: Vec<String>,
    pub(crate) ended: bool,
    pub(crate) panic: Option<String>,
}

/// Somebody who has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Player {
    /// The seat's number.
    pub seat: u16,
    /// Their name.
    pub name: String,
    /// The id of the entity that is the player, or zero.
    pub entity: u32,
}

/// Something on the timeline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// The first tick whose state it has taken effect in.
    pub tick: Tick,
    /// The first sample from then on, which is where a jump to it lands.
    pub view_tick: Tick,
    /// What happened.
    #[serde(flatten)]
    pub what: What,
}

/// What a [`Note`] tells of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum What {
    /// One of the game's events.
    Event {
        /// The id of the entity that it was shown on.
        entity: u32,
        /// The event, as JSON.
        event: Value,
    },
    /// One of the game's bookmarks.
    Bookmark {
        /// What the game calls it.
        label: String,
    },
    /// A player took a seat.
    Joined {
        /// Its number.
        seat: u16,
        /// Their name.
        name: String,
    },
    /// A player gave up a seat.
    Left {
        /// Its number.
        seat: u16,
        /// Their name.
        name: String,
    },
    /// Something that a later release notes.
    #[serde(other)]
    Unknown,
}

pub(crate) fn to_json(document: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(document).expect("a recording's documents are plain data")
}

pub(crate) fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(bytes)
        .map_err(|error| Error::damaged(format!("a chunk is not its JSON: {error}")))
}
