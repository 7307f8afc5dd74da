use std::sync::{Arc, Mutex, PoisonError};

use tickhost_core::{Content, Game, Hash};

use crate::Close;

/// The most that a level's text may inflate to.
const MAX_LEVEL_BYTES: usize = 256 << 20;

/// The last level that was loaded, so that clients in one process can share it, and a client that
/// resumes need not fetch it again.
pub struct LevelCache<G: Game>(Arc<Mutex<Option<Arc<Content<G>>>>>);

/// Where a level's text can be had, if the cache lacks it.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Nowhere,
    Zlib(&'a [u8]),
    Text(&'a str),
}

impl<G: Game> LevelCache<G> {
    /// A cache that already holds `content`.
    pub fn holding(content: Arc<Content<G>>) -> Self {
        Self(Arc::new(Mutex::new(Some(content))))
    }

    /// The level with this hash under this game file, unless its text is yet to be fetched.
    pub(super) fn load(
        &self,
        (hash, game_file): (Hash, Option<&str>),
        source: Source<'_>,
    ) -> Result<Option<Arc<Content<G>>>, Close> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let load = |bytes: Option<Vec<u8>>| {
            let whole = bytes.filter(|bytes| Hash::of(bytes) == hash);
            let text = whole.and_then(|bytes| String::from_utf8(bytes).ok());
            let text = text.ok_or_else(|| Close::malformed("the level is damaged"))?;
            Content::load("the host's level", text).map_err(Close::malformed)
        };
        let level = match (last.as_ref().filter(|it| it.hash() == hash), source) {
            (Some(known), _) if known.game_file() == game_file => return Ok(Some(known.clone())),
            (Some(known), _) if game_file.is_some() => known.clone(),
            (Some(known), _) => load(Some(known.text().into()))?,
            (None, Source::Text(text)) => load(Some(text.into()))?,
            (None, Source::Zlib(zlib)) => load(
                miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(zlib, MAX_LEVEL_BYTES).ok(),
            )?,
            (None, Source::Nowhere) => return Ok(None),
        };
        let content = match game_file {
            Some(text) => {
                level.with_game_file("the host's game file", text).map_err(Close::malformed)?
            }
            None => level,
        };
        Ok(Some(last.insert(content).clone()))
    }
}

impl<G: Game> Default for LevelCache<G> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<G: Game> Clone for LevelCache<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
