use std::sync::{Arc, OnceLock};

use crate::{Game, Hash};

/// Why a level could not be loaded. It names the file, the place and the fix.
pub type LoadError = Box<dyn std::error::Error + Send + Sync>;

/// A loaded level. Every room that plays it shares one.
pub struct Content<G: Game> {
    name: String,
    text: String,
    hash: Hash,
    map: G::Map,
    zlib: OnceLock<Vec<u8>>,
}

impl<G: Game> Content<G> {
    /// Loads a level from its text. `name` is its file, or its bundled name.
    pub fn load(name: &str, text: String) -> Result<Arc<Self>, LoadError> {
        let map = G::load(name, &text)?;
        let (name, hash) = (name.to_owned(), Hash::of(text.as_bytes()));
        Ok(Arc::new(Self { name, text, hash, map, zlib: OnceLock::new() }))
    }

    /// Loads one of the game's own levels.
    pub fn bundled(name: &str, seed: u64) -> Result<Arc<Self>, LoadError> {
        let text = G::bundled(name, seed).ok_or_else(|| {
            format!("{} has no level named {name:?}: it has {}", G::NAME, G::LEVELS.join(", "))
        })?;
        Self::load(name, text)
    }

    /// The name that it was loaded under.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text that it was loaded from, which is what clients are sent.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its text as a zlib stream, which is made on the first call.
    pub fn zlib(&self) -> &[u8] {
        self.zlib
            .get_or_init(|| miniz_oxide::deflate::compress_to_vec_zlib(self.text.as_bytes(), 6))
    }

    /// The hash of its text.
    pub fn hash(&self) -> Hash {
        self.hash
    }

    /// What the game built from it.
    pub fn map(&self) -> &G::Map {
        &self.map
    }
}
