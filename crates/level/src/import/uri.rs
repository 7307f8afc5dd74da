//! The bytes that a glTF's URI stands for.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::file;
use crate::LevelError;

/// Decodes a `data:` URI, or reads a file relative to `folder`.
pub(super) fn load(uri: &str, folder: &Path) -> Result<Vec<u8>, LevelError> {
    let is_scheme = |start: &str| {
        // One letter is a Windows drive.
        start.len() > 1 && start.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    match uri.split_once(':') {
        Some((scheme, data)) if scheme.eq_ignore_ascii_case("data") => return decode_data(data),
        Some((scheme, _)) if is_scheme(scheme) => return Err(remote(uri)),
        _ if uri.starts_with("//") || uri.starts_with("\\\\") => return Err(remote(uri)),
        _ => {}
    }
    // Some exporters leave a `%` of the file's name unescaped, and some write backslashes.
    let decoded = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    if decoded.starts_with("//") {
        return Err(remote(uri));
    }
    match [&*decoded, uri]
        .map(|name| folder.join(name))
        .iter()
        .find_map(|path| file::find_file(path))
    {
        Some(path) => file::read(&path),
        None => Err(LevelError::new(
            format!("the file `{decoded}` is missing"),
            "put it at that path from the model's folder, or export one .glb",
        )),
    }
}

fn remote(uri: &str) -> LevelError {
    LevelError::new(
        format!("`{uri}` is a URL, and import fetches nothing"),
        "save that file beside the model, and write its name here",
    )
}

fn decode_data(data: &str) -> Result<Vec<u8>, LevelError> {
    let damaged = || LevelError::new("the `data:` URI is damaged", "export the model again");
    let (media_type, payload) = data.split_once(',').ok_or_else(damaged)?;
    let mut bytes: Vec<u8> = percent_decode_str(payload).collect();
    if !media_type.ends_with(";base64") {
        return Ok(bytes);
    }
    bytes.retain(|byte| *byte != b'=' && !byte.is_ascii_whitespace());
    STANDARD_NO_PAD.decode(bytes).map_err(|_| damaged())
}
