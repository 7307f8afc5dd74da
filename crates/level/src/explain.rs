//! Turns a JSON parser's complaint into a place and a fix.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::{FORMAT_VERSION, Level, LevelError, validate};

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Says why `text` did not parse as a level.
pub(crate) fn unreadable_level(file: &str, text: &str) -> LevelError {
    if let Err(error) = serde_json::from_str::<&RawValue>(text) {
        return bad_syntax(file, text, &error);
    }
    // The version comes first: in a newer format, unknown keys are no mistake.
    if let Err(error) = check_header(text) {
        return locate(error, file, text);
    }
    let mut parser = serde_json::Deserializer::from_str(text);
    let Err(error) = serde_path_to_error::deserialize::<_, Level>(&mut parser) else {
        return LevelError::new("this is not a level", "check the JSON").in_file(file);
    };
    let (path, message) = (error.path().to_string(), message_of(error.inner()));
    let path = if path == "." { "" } else { &path };
    let mut offset = offset_of(text, path);
    if let Some(key) =
        message.strip_prefix("unknown field `").and_then(|rest| rest.split('`').next())
    {
        offset = text[..offset].rfind(&format!("\"{key}\"")).unwrap_or(offset);
    }
    // Serde takes a list for an object's values in order, and then faults its first number.
    if let Some(item) = path.strip_suffix("][0]").filter(|item| !item.contains('.')) {
        let fix = "write an object with named keys, such as {\"pos\": [0, 0, 0]}";
        let error = LevelError::new("a list does not fit here", fix);
        return locate(error.at(format_args!("{item}]")), file, text);
    }
    bad_value(&message).at(path).in_text(file, text, offset)
}

/// Gives an error that has a JSON path the line and the column of that path in `text`.
pub(crate) fn locate(error: LevelError, file: &str, text: &str) -> LevelError {
    let offset = offset_of(text, error.path());
    error.in_text(file, text, offset)
}

/// Where the value at `path` starts, or else the nearest value that would hold it.
pub(crate) fn offset_of(text: &str, path: &str) -> usize {
    let mut value = text.trim_start();
    for step in path.split(['.', '[']).filter(|step| !step.is_empty()) {
        let child = match step.strip_suffix(']').and_then(|index| index.parse::<usize>().ok()) {
            Some(index) => serde_json::from_str::<Vec<&RawValue>>(value)
                .ok()
                .and_then(|items| items.get(index).copied()),
            None => {
                serde_json::from_str::<Object>(value).ok().and_then(|mut keys| keys.remove(step))
            }
        };
        match child {
            Some(child) => value = child.get(),
            None => break,
        }
    }
    value.as_ptr().addr() - text.as_ptr().addr()
}

fn check_header(text: &str) -> Result<(), LevelError> {
    let Ok(keys) = serde_json::from_str::<Object>(text) else {
        let fix = format!("write one object that starts {{\"version\": {FORMAT_VERSION}, ...");
        return Err(LevelError::new("this JSON is not a level", fix));
    };
    let line = format!("\"version\": {FORMAT_VERSION}");
    let Some(version) = keys.get("version") else {
        let fix = match nearest("version", keys.keys().map(String::as_str)) {
            _ if keys.contains_key("asset") => "this looks like glTF, so name it .gltf".into(),
            Some(key) => format!("`{key}` is not a key: did you mean {line}?"),
            None => format!("add {line} as its first key"),
        };
        return Err(LevelError::new("the level has no `version`", fix));
    };
    match version.get().parse() {
        Ok(version) => validate::check_version(version),
        Err(_) => {
            let problem = "the version is not written as a whole number";
            Err(LevelError::new(problem, format!("write {line}")).at("version"))
        }
    }
}

/// Says why `text` is not JSON.
pub(crate) fn bad_syntax(file: &str, text: &str, error: &serde_json::Error) -> LevelError {
    if text.is_empty() {
        return LevelError::new("the file is empty", "save or export it again").in_file(file);
    }
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let offset = (0..=offset).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let (before, rest) = text.split_at(offset);
    let message = message_of(error);
    let starts = |marks: &[&str]| marks.iter().any(|mark| rest.starts_with(mark));
    let (problem, fix) = if error.is_eof() {
        ("the file ends too soon", "close every [, { and \", or copy the whole file again")
    } else if starts(&["]", "}"]) && before.trim_end().ends_with(',') {
        let error = LevelError::new("a comma follows the last item", "remove it");
        return error.in_text(file, text, before.trim_end().len() - 1);
    } else if starts(&["//", "/*", "#"]) {
        ("JSON has no comments", "remove the comment")
    } else if starts(&["'", "“", "”", "‘"]) {
        ("this is the wrong kind of quote", "use straight double quotes")
    } else if starts(&["\u{a0}"]) {
        ("this is a no-break space", "use ordinary spaces")
    } else if starts(&["NaN", "Infinity"]) {
        ("this is not a finite number", "write an ordinary number")
    } else if message.starts_with("expected `,`") {
        (&*message, "add the missing comma or bracket before this")
    } else if message.starts_with("key must be") {
        (&*message, "put the key in double quotes")
    } else if message.starts_with("trailing") {
        ("there is more text after the closing brace", "remove it")
    } else {
        (&*message, "correct the JSON here: text goes in double quotes, and a number is like -0.5")
    };
    LevelError::new(problem, fix).in_text(file, text, offset)
}

fn bad_value(message: &str) -> LevelError {
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let is = |start: &str| message.starts_with(start);
    match quoted[..] {
        [word, ref known @ ..] if is("unknown field") || is("unknown variant") => {
            let kind = if is("unknown field") {
                "key"
            } else if known.contains(&"plain") {
                "look"
            } else {
                "sort"
            };
            let fix = match nearest(word, known.iter().copied()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("use one of `{}`", known.join("`, `")),
            };
            LevelError::new(format!("there is no {kind} `{word}`"), fix)
        }
        [key] if is("missing field") => {
            LevelError::new(format!("`{key}` is missing"), format!("add \"{key}\" here"))
        }
        [key] if is("duplicate field") => {
            LevelError::new(format!("`{key}` is given twice"), "keep one of them")
        }
        _ if is("trailing") => LevelError::new("the list is too long", "write three numbers"),
        _ if is("invalid length") && !message.contains("struct") => {
            LevelError::new("the list is too short", "write three numbers")
        }
        _ if is("number out of range") => {
            LevelError::new("the number is too large", "write a length in metres")
        }
        _ => match (message.rsplit_once(", expected "), message.rsplit_once(": write it as ")) {
            (_, Some((problem, form))) => LevelError::new(problem, format!("write it as {form}")),
            (Some((found, wanted)), _) => {
                let found = found.split_once(": ").map_or("sequence", |(_, found)| found);
                let found = match found {
                    "map" => "an object",
                    "sequence" => "a list",
                    other => other,
                };
                LevelError::new(
                    format!("{found} does not fit here"),
                    format!("write {}", plain(wanted)),
                )
            }
            _ => LevelError::new(message, "write a name in double quotes"),
        },
    }
}

/// What serde says that it expected, in the words of JSON.
fn plain(wanted: &str) -> &str {
    match wanted {
        "f32" => "a number, without quotes",
        "u32" => "a whole number, from 0 up",
        "a string" => "text in double quotes",
        "a sequence" => "a list in [ ]",
        _ if wanted.contains('3') => "a list of three numbers, such as [0, 1, 2]",
        _ if wanted.starts_with("struct") => "an object in { }",
        other => other,
    }
}

/// The word among `known` that `word` is most likely a slip for.
fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.trim().to_lowercase();
    known
        .map(|known| (strsim::jaro_winkler(&word, &known.to_lowercase()), known))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, known)| known)
}

/// The parser's message, without the place that it appends.
fn message_of(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(start, _)| start).to_owned()
}
