//! Reading and writing the JSON form.

use crate::{Level, LevelError, explain, limits};

/// Where [`Level::to_json_pretty`] wraps a long list.
const WRAP_COLUMN: usize = 80;

impl Level {
    /// Parses and validates a level. `file_name` is for messages.
    pub fn from_json(file_name: &str, text: &str) -> Result<Self, LevelError> {
        check_file_size(text.len() as u64).map_err(|error| error.in_file(file_name))?;
        let text = trim(text);
        let level: Self =
            serde_json::from_str(text).map_err(|_| explain::unreadable_level(file_name, text))?;
        level.validate().map_err(|error| explain::locate(error, file_name, text))?;
        Ok(level)
    }

    /// The level as compact JSON. The text is the same on every platform.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a level has only string keys")
    }

    /// The level as JSON for people to edit: one spawn or box a line, with long lists wrapped.
    pub fn to_json_pretty(&self) -> String {
        let mut out = String::new();
        let (mut depth, mut line_start) = (0, 0);
        let (mut in_string, mut escaped) = (false, false);
        let mut new_line = |out: &mut String, indent: usize, forced: bool| {
            if forced || out.len() - line_start > WRAP_COLUMN {
                out.push('\n');
                line_start = out.len();
                out.extend(std::iter::repeat_n("  ", indent));
            } else {
                out.push(' ');
            }
        };
        for symbol in self.to_json().chars() {
            if in_string {
                in_string = escaped || symbol != '"';
                escaped = !escaped && symbol == '\\';
                out.push(symbol);
                continue;
            }
            if matches!(symbol, '}' | ']') {
                depth -= 1;
                if depth < 2 {
                    new_line(&mut out, depth, true);
                }
            }
            out.push(symbol);
            // Depth 1 is the level, 2 one of its lists, 3 a thing in it and 4 that thing's lists.
            match symbol {
                '"' => in_string = true,
                '{' | '[' => {
                    depth += 1;
                    if depth <= 2 {
                        new_line(&mut out, depth, true);
                    }
                }
                ',' if depth <= 2 || depth == 4 => new_line(&mut out, depth, depth <= 2),
                ',' | ':' => out.push(' '),
                _ => {}
            }
        }
        out + "\n"
    }
}

/// Drops what editors put around a text: a byte order mark, padding and a DOS end-of-file mark.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
        .trim_end_matches(|end: char| end.is_whitespace() || matches!(end, '\0' | '\u{1a}'))
}

pub(crate) fn check_file_size(bytes: u64) -> Result<(), LevelError> {
    if bytes <= limits::FILE_BYTES {
        return Ok(());
    }
    let (size, limit) = (bytes.div_ceil(1 << 20), limits::FILE_BYTES >> 20);
    Err(LevelError::new(
        format!("the file is {size} MiB, and the limit is {limit} MiB"),
        "simplify the geometry, or split it into several levels",
    ))
}
