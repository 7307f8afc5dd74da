use serde::{Deserialize, Serialize};
use tickhost_core::LoadError;

use crate::encounter::{self, Encounter};

/// The encounters that a room's host can choose from. The room starts on the first.
///
/// A level is all of them as JSON, so a recording or a client needs no file, and no YAML parser.
#[derive(Serialize, Deserialize)]
pub struct RaidMap {
    pub(crate) encounters: Vec<Encounter>,
}

impl RaidMap {
    pub(crate) fn from_json(name: &str, text: &str) -> Result<Self, LoadError> {
        let map: Self = serde_json::from_str(text)
            .map_err(|error| format!("{name}: it is not a list of encounters: {error}"))?;
        if !(1..=256).contains(&map.encounters.len()) {
            return Err(format!("{name}: a level has from 1 to 256 encounters").into());
        }
        map.encounters
            .iter()
            .try_for_each(encounter::check)
            .map_err(|fault| format!("{name}: {fault}"))?;
        Ok(map)
    }
}
