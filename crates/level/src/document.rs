//! A game's own versioned JSON files, such as its game files.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::explain::{bad_syntax, offset_of};
use crate::json::trim;

/// A JSON file with a `version`, and perhaps a `game`. Each error names the file, the place and the fix.
#[derive(Clone, Copy, Debug)]
pub struct Document<'a> {
    /// The file to name in an error.
    pub name: &'a str,
    /// Its content.
    pub text: &'a str,
    /// The game that it must be for, if it names one.
    pub game: &'a str,
    /// The version of the format that it must have. To read an older one too, try a `Document` for each.
    pub version: u32,
}

/// What is wrong with one key of a [`Document`].
#[derive(Clone, Debug)]
pub struct Fault {
    key: String,
    problem: String,
    fix: String,
}

/// What every version of every format starts with.
#[derive(Deserialize)]
struct Head {
    version: Option<u32>,
    game: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameFile<R> {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    #[serde(rename = "game")]
    _game: Option<IgnoredAny>,
    level: Option<String>,
    #[serde(default)]
    rules: R,
}

impl Fault {
    /// `problem` and `fix` are clauses, with no capital and no full stop.
    pub fn new(key: &str, problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { key: key.to_owned(), problem: problem.into(), fix: fix.into() }
    }

    /// The same, for a key that is inside `outer`.
    #[must_use]
    pub fn under(self, outer: impl Display) -> Self {
        Self { key: format!("{outer}.{}", self.key), ..self }
    }

    /// Whether its key is `outer`, or is inside that.
    pub fn is_under(&self, outer: &str) -> bool {
        self.key.split(['.', '[', ' ']).next() == Some(outer)
    }

    /// The fault of a file that names another level than the one that it is read for.
    pub fn unless_for(named: Option<&str>, level: &str) -> Result<(), Self> {
        named.filter(|named| *named != level).map_or(Ok(()), |other| {
            let problem = format!("it is for {other:?}, and the level is {level:?}");
            Err(Self::new("level", problem, "play that level, or remove the key"))
        })
    }

    /// The fault of a number that is out of its range.
    pub fn unless_within<T: PartialOrd + Display>(
        key: &str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<(), Self> {
        let fix = || format!("use a number from {} to {}", range.start(), range.end());
        if range.contains(&value) {
            Ok(())
        } else {
            Err(Self::new(key, format!("it is {value}"), fix()))
        }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}. Fix: {}.", self.key, self.problem, self.fix)
    }
}

impl Document<'_> {
    /// Checks its game and its version, reads all of it as a `T`, and has `check` look at that.
    pub fn read<T: DeserializeOwned>(
        self,
        check: impl FnOnce(&T) -> Result<(), Fault>,
    ) -> Result<T, String> {
        let explain = |fault| format!("{}: {fault}", self.name);
        self.check_head(self.parse()?).map_err(explain)?;
        let value = self.parse()?;
        check(&value).map_err(explain)?;
        Ok(value)
    }

    /// A fault's message, with the line and the column of its key's value.
    pub fn locate(self, fault: &Fault) -> String {
        let text = trim(self.text);
        let before = &text[..offset_of(text, fault.key.split(' ').next().unwrap_or_default())];
        let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
        format!("{}:{}:{column}: {fault}", self.name, before.matches('\n').count() + 1)
    }

    /// Reads it as a game file for the level named `level`, and gives its `rules`.
    pub fn rules<R: DeserializeOwned + Default>(
        self,
        level: &str,
        check: impl FnOnce(&R) -> Result<(), Fault>,
    ) -> Result<R, String> {
        let file = self.read(|file: &GameFile<R>| {
            Fault::unless_for(file.level.as_deref(), level)?;
            check(&file.rules).map_err(|fault| fault.under("rules"))
        });
        Ok(file?.rules)
    }

    fn check_head(self, Head { version, game }: Head) -> Result<(), Fault> {
        if let Some(game) = game.filter(|game| game != self.game) {
            let fix = format!("use one for {:?}", self.game);
            return Err(Fault::new("game", format!("it is for {game:?}"), fix));
        }
        let ours = self.version;
        match version {
            Some(version) if version == ours => Ok(()),
            Some(newer) if newer > ours => {
                let problem =
                    format!("this release reads version {ours}, and the file is version {newer}");
                Err(Fault::new("version", problem, "update tickhost"))
            }
            Some(older @ 1..) => {
                let problem =
                    format!("this release reads version {ours}, and the file is version {older}");
                Err(Fault::new("version", problem, format!("bring the file up to version {ours}")))
            }
            _ => Err(Fault::new("version", "it has none", format!("add \"version\": {ours}"))),
        }
    }

    fn parse<T: DeserializeOwned>(self) -> Result<T, String> {
        serde_json::from_str(trim(self.text)).map_err(|error| {
            if !error.is_data() {
                return bad_syntax(self.name, trim(self.text), &error).to_string();
            }
            let (line, column, message) = (error.line(), error.column(), error.to_string());
            let problem = message.rsplit_once(" at line ").map_or(&*message, |(it, _)| it);
            format!("{}:{line}:{column}: {problem}. Fix: correct or remove it.", self.name)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_version_is_named_before_its_keys_are_read() {
        let refusal = |text| {
            let document = Document { name: "a.json", text, game: "toy", version: 2 };
            document.rules::<()>("yard", |_| Ok(())).unwrap_err()
        };
        assert!(
            refusal(r#"{"version": 1, "old": 0}"#).contains("version 1. Fix: bring the file up")
        );
        assert!(refusal(r#"{"version": 3, "new": 0}"#).contains("version 3. Fix: update tickhost"));
        assert!(refusal("{}").contains("it has none"));
    }
}
