use std::sync::{Arc, Mutex, PoisonError};

use tickhost_core::{Content, Game, Hash};

use crate::Close;

/// The most that a level's text may inflate to.
const MAX_LEVEL_BYTES: usize = 256 << 20;

/// The last level that was loaded, so that clients in one process can share it.
pub struct LevelCache<G: Game>(Arc<Mutex<Option<Arc<Content<G>>>>>);

impl<G: Game> LevelCache<G> {
    /// A cache that already holds `content`.
    pub fn holding(content: Arc<Content<G>>) -> Self {
        Self(Arc::new(Mutex::new(Some(content))))
    }

    pub(super) fn load(&self, hash: Hash, zlib: &[u8]) -> Result<Arc<Content<G>>, Close> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(content) = last.as_ref().filter(|content| content.hash() == hash) {
            return Ok(content.clone());
        }
        let text = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(zlib, MAX_LEVEL_BYTES)
            .ok()
            .filter(|bytes| Hash::of(bytes) == hash)
            .and_then(|bytes| String::from_utf8(bytes).ok())
            .ok_or_else(|| Close::malformed("the level is damaged"))?;
        let content = Content::load("the host's level", text).map_err(Close::malformed)?;
        Ok(last.insert(content).clone())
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
