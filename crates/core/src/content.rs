use std::sync::{Arc, OnceLock};

use crate::{Game, Hash};

/// Why a level or a game file could not be loaded. It names the file, the place and the fix.
pub type LoadError = Box<dyn std::error::Error + Send + Sync>;

/// A loaded level, and the game file that it is played under. Every room that plays it shares one.
pub struct Content<G: Game> {
    level: Arc<LevelText>,
    game_file: Option<String>,
    map: G::Map,
}

/// A level as it is sent and stored, whatever its game.
#[doc(hidden)]
pub struct LevelText {
    name: String,
    text: String,
    hash: Hash,
    zlib: OnceLock<Vec<u8>>,
}

impl LevelText {
    /// The text as a zlib stream, which is made on the first call.
    pub fn zlib(&self) -> &[u8] {
        self.zlib
            .get_or_init(|| miniz_oxide::deflate::compress_to_vec_zlib(self.text.as_bytes(), 6))
    }
}

impl<G: Game> Content<G> {
    /// Loads a level from its text, with no game file. `name` is its file, or its bundled name.
    pub fn load(name: &str, text: String) -> Result<Arc<Self>, LoadError> {
        let map = G::load(name, &text)?;
        let (name, hash) = (name.to_owned(), Hash::of(text.as_bytes()));
        let level = Arc::new(LevelText { name, text, hash, zlib: OnceLock::new() });
        Ok(Arc::new(Self { level, game_file: None, map }))
    }

    /// Loads a level from the text of a file as its author saved it, through [`Game::import_level`].
    pub fn import(name: &str, saved: &str) -> Result<Arc<Self>, LoadError> {
        Self::load(name, G::import_level(name, saved.trim_start_matches('\u{feff}'))?)
    }

    /// Loads one of the game's own levels, with the game file that comes with it.
    pub fn bundled(name: &str, seed: u64) -> Result<Arc<Self>, LoadError> {
        let text = G::bundled(name, seed).ok_or_else(|| {
            format!("{} has no level named {name:?}: it has {}", G::NAME, G::LEVELS.join(", "))
        })?;
        let content = Self::load(name, text)?;
        match G::bundled_game_file(name) {
            Some(text) => content.with_game_file(&format!("{name}.game.json"), text),
            None => Ok(content),
        }
    }

    /// The same level under a game file, in place of any that it had. The level's data is shared.
    pub fn with_game_file(
        &self,
        file_name: &str,
        text: impl AsRef<str>,
    ) -> Result<Arc<Self>, LoadError> {
        // The text is hashed into checkpoints, so how an editor saved it must not count.
        let text = text.as_ref().trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let map = G::apply_game_file(&self.map, file_name, &text)?;
        Ok(Arc::new(Self { level: self.level.clone(), game_file: Some(text), map }))
    }

    /// The name that the level was loaded under.
    pub fn name(&self) -> &str {
        &self.level.name
    }

    /// The level's text, which is what clients are sent.
    pub fn text(&self) -> &str {
        &self.level.text
    }

    /// The level's text as a zlib stream, which is made on the first call.
    #[doc(hidden)]
    pub fn zlib(&self) -> &[u8] {
        self.level.zlib()
    }

    /// The level's text, for a holder that does not know the game.
    #[doc(hidden)]
    pub fn level(&self) -> &Arc<LevelText> {
        &self.level
    }

    /// The hash of the level's text.
    pub fn hash(&self) -> Hash {
        self.level.hash
    }

    /// The game file's text. Clients are sent it too, since they predict by the same rules.
    pub fn game_file(&self) -> Option<&str> {
        self.game_file.as_deref()
    }

    /// What the game built from the two.
    pub fn map(&self) -> &G::Map {
        &self.map
    }

    /// What a checkpoint must be restored on.
    pub(crate) fn fingerprint(&self) -> (Hash, Option<Hash>) {
        (self.hash(), self.game_file().map(|text| Hash::of(text.as_bytes())))
    }
}
