//! `--rule KEY=VALUE`, and how it is laid over a game file.

use std::str::FromStr;

use serde_json::{Map, Value, json};

/// Each part of a key nests the game file one deeper.
const MAX_KEY_PARTS: usize = 16;

/// One value for a game file's `rules`.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    path: Vec<String>,
    value: Value,
}

impl FromStr for Rule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let expected = || "expected KEY=VALUE, such as weather.climate=temperate".to_owned();
        let (key, value) = text.split_once('=').ok_or_else(expected)?;
        let path: Vec<_> = key.split('.').map(|part| part.trim().to_owned()).collect();
        let value = value.trim();
        if value.is_empty() || path.iter().any(String::is_empty) {
            return Err(expected());
        }
        if path.len() > MAX_KEY_PARTS {
            return Err(format!("expected a key of {MAX_KEY_PARTS} parts at most"));
        }
        let value = match serde_json::from_str(value) {
            Ok(value) => value,
            Err(error) if value.starts_with(['{', '[', '"']) => {
                return Err(format!("expected JSON or a bare word after the `=`: {error}"));
            }
            Err(_) => value.into(),
        };
        Ok(Self { path, value })
    }
}

/// The text of `game_file`, or of an empty one, with each of `rules` set in turn.
pub(crate) fn merge(game_file: Option<&str>, rules: &[Rule]) -> serde_json::Result<String> {
    let mut file = match game_file {
        Some(text) => serde_json::from_str(text.trim_start_matches('\u{feff}'))?,
        None => json!({"version": 1}),
    };
    for Rule { path, value } in rules {
        let keys = ["rules"].into_iter().chain(path.iter().map(String::as_str));
        *keys.fold(&mut file, member) = value.clone();
    }
    Ok(file.to_string())
}

/// The place of `key` in `outer`, which becomes an object if it is not one.
fn member<'a>(outer: &'a mut Value, key: &str) -> &'a mut Value {
    if !outer.is_object() {
        *outer = Map::new().into();
    }
    &mut outer[key]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merged(game_file: Option<&str>, rules: &[&str]) -> Value {
        let rules: Vec<Rule> = rules.iter().map(|it| it.parse().unwrap()).collect();
        serde_json::from_str(&merge(game_file, &rules).unwrap()).unwrap()
    }

    #[test]
    fn rules_replace_only_what_they_name() {
        let file = "\u{feff}{\"version\": 1, \"rules\": {\"a\": 1, \"b\": {\"c\": 2, \"d\": 3}}}";
        let rules = merged(Some(file), &["b.c=wet", "e.f=[1,2]", "g=true", "g=false"]);
        let expected = json!({"a": 1, "b": {"c": "wet", "d": 3}, "e": {"f": [1, 2]}, "g": false});
        assert_eq!(rules, json!({"version": 1, "rules": expected}));
        assert_eq!(
            merged(None, &["a=1", "a.b=2"]),
            json!({"version": 1, "rules": {"a": {"b": 2}}})
        );
    }

    #[test]
    fn malformed_rules_are_refused() {
        for text in ["police", "=1", "a..b=1", "a=", "a=[1,"] {
            assert!(text.parse::<Rule>().unwrap_err().starts_with("expected"), "{text}");
        }
    }
}
