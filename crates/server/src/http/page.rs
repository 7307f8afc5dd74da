//! Where the page's files come from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;

use super::asset::Asset;

const INDEX: &str = "index.html";
const NO_PAGE: &str = "This tickhost server was built with no page. Clients can connect to /ws.\n\
    For a page, build it with its default features, or start it with --web-dir.\n";

/// The static files that a server serves. Those under `assets/` must have their hash in their
/// names, because browsers are told to keep them for good.
pub struct Page(Source);

enum Source {
    None,
    Embedded(BTreeMap<&'static str, (&'static [u8], OnceCell<Asset>)>),
    Directory(PathBuf),
}

impl Page {
    /// No page: `/` says so.
    pub fn none() -> Self {
        Self(Source::None)
    }

    /// Files in the binary, by paths such as `index.html`. Each is compressed once, on first use.
    pub fn embedded(files: &[(&'static str, &'static [u8])]) -> Self {
        let files = files.iter().map(|&(path, bytes)| (path, (bytes, OnceCell::new())));
        Self(Source::Embedded(files.collect()))
    }

    /// The files in a folder, read anew for each request. Hidden files are not served.
    pub fn directory(folder: impl Into<PathBuf>) -> Self {
        Self(Source::Directory(folder.into()))
    }

    /// The path and the bytes of every file that it serves.
    pub fn files(&self) -> io::Result<Vec<(String, Vec<u8>)>> {
        match &self.0 {
            Source::None => Ok(Vec::new()),
            Source::Embedded(files) => {
                Ok(files.iter().map(|(&path, (bytes, _))| (path.into(), bytes.to_vec())).collect())
            }
            Source::Directory(folder) => files_under(folder, ""),
        }
    }

    pub(super) async fn respond(&self, path: &str, headers: &HeaderMap) -> Response {
        let path = path.strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or(INDEX);
        match self.find(path).await {
            Some(asset) => asset.respond(path, path.starts_with("assets/"), headers),
            None if path == INDEX && matches!(self.0, Source::None) => NO_PAGE.into_response(),
            None => (StatusCode::NOT_FOUND, "not found\n").into_response(),
        }
    }

    async fn find(&self, path: &str) -> Option<Asset> {
        match &self.0 {
            Source::None => None,
            Source::Embedded(files) => {
                let (bytes, asset) = files.get(path)?;
                let bytes = Bytes::from_static(bytes);
                asset.get_or_try_init(|| spawn_blocking(|| Asset::new(bytes))).await.ok().cloned()
            }
            Source::Directory(folder) => {
                let path = percent_encoding::percent_decode_str(path).decode_utf8().ok()?;
                let file = path.split('/').all(is_plain_name).then(|| folder.join(&*path))?;
                let read = || fs::read(file).map(|bytes| Asset::new(bytes.into()));
                spawn_blocking(read).await.ok()?.ok()
            }
        }
    }
}

fn files_under(folder: &Path, prefix: &str) -> io::Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        match path.file_name().and_then(|it| it.to_str()).filter(|it| is_plain_name(it)) {
            Some(name) if path.is_dir() => {
                files.extend(files_under(&path, &format!("{prefix}{name}/"))?);
            }
            Some(name) => files.push((format!("{prefix}{name}"), fs::read(&path)?)),
            None => {}
        }
    }
    Ok(files)
}

/// Whether a part of a path stays inside its folder on every platform, and is not hidden.
fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && !name.starts_with('.') && !name.contains(['\\', ':'])
}
