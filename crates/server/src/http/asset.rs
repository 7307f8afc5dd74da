//! One static file as a response: its type, its compression and its caching.

use std::io::Read;

use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::read::GzEncoder;
use tickhost_core::Hash;

#[derive(Clone)]
pub(crate) struct Asset {
    plain: Bytes,
    /// Absent where it would save little.
    gzip: Option<Bytes>,
    /// Quoted. It is sent as weak, since both encodings share it.
    etag: String,
}

impl Asset {
    /// Hashes and compresses, which is too slow for a thread that carries snapshots.
    pub(crate) fn new(plain: Bytes) -> Self {
        let mut gzip = Vec::new();
        let made = GzEncoder::new(&*plain, Compression::default()).read_to_end(&mut gzip);
        let gzip = made.is_ok_and(|bytes| bytes < plain.len() / 10 * 9).then(|| gzip.into());
        Self { etag: format!("\"{}\"", Hash::of(&plain)), plain, gzip }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.plain
    }

    /// A `lasting` file has its hash in its path, and may be kept for good.
    pub(super) fn respond(self, path: &str, lasting: bool, request: &HeaderMap) -> Response {
        let cache = if lasting { "public, max-age=31536000, immutable" } else { "no-cache" };
        let common = [
            (header::ETAG, format!("W/{}", self.etag)),
            (header::CACHE_CONTROL, cache.to_owned()),
            (header::VARY, "accept-encoding".to_owned()),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff".to_owned()),
        ];
        let mut known = items(request, header::IF_NONE_MATCH);
        if known.any(|tag| tag.trim_start_matches("W/") == self.etag) {
            return (StatusCode::NOT_MODIFIED, common).into_response();
        }
        let kind = [(header::CONTENT_TYPE, content_type(path))];
        match self.gzip.filter(|_| items(request, header::ACCEPT_ENCODING).any(allows_gzip)) {
            Some(gzip) => {
                (common, kind, [(header::CONTENT_ENCODING, "gzip")], gzip).into_response()
            }
            None => (common, kind, self.plain).into_response(),
        }
    }
}

/// The items of a header that holds a list.
fn items(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = headers.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}

fn allows_gzip(item: &str) -> bool {
    let (coding, weight) = item.split_once(';').unwrap_or((item, ""));
    let refused = weight.trim().strip_prefix("q=").is_some_and(|q| q.parse() == Ok(0.0f32));
    coding.trim().eq_ignore_ascii_case("gzip") && !refused
}

fn content_type(path: &str) -> String {
    match mime_guess::from_path(path).first_or_octet_stream() {
        text if text.type_() == "text" => format!("{text}; charset=utf-8"),
        other => other.to_string(),
    }
}
