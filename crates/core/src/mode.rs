use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Who steps a room's game. It is a setting of the room, and any game runs in any mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// The host steps it, and sends each client what it sees.
    Snapshots,
    /// The host only relays frames. Every client steps it, and the majority is the truth.
    Lockstep,
    /// As lockstep, but the host steps it too, and is the truth.
    Referee,
}

impl Mode {
    const NAMES: [(Self, &str); 3] =
        [(Self::Snapshots, "snapshots"), (Self::Lockstep, "lockstep"), (Self::Referee, "referee")];
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].1)
    }
}

impl FromStr for Mode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let found = Self::NAMES.iter().find(|(_, name)| *name == text);
        found.map(|(mode, _)| *mode).ok_or("expected snapshots, lockstep or referee")
    }
}
