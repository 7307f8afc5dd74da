use crate::{Level, LevelError};

impl Level {
    /// Parses and validates a level. `file_name` is for messages.
    pub fn from_json(file_name: &str, text: &str) -> Result<Self, LevelError> {
        let level: Self = serde_json::from_str(text).map_err(|error| {
            LevelError::new(error.to_string(), "correct the JSON").in_text(file_name, text, 0)
        })?;
        level.validate()?;
        Ok(level)
    }

    /// Checks that the level can be played.
    pub fn validate(&self) -> Result<(), LevelError> {
        if self.spawns.is_empty() {
            return Err(LevelError::new("there is no spawn", "add one").at("spawns"));
        }
        Ok(())
    }

    /// The level as compact JSON. Equal levels give equal text.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a level has only string keys")
    }
}
