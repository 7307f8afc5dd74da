use std::path::PathBuf;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use rusqlite::{Connection, OptionalExtension};
use tickhost_core::Save;
use tokio::task::spawn_blocking;

use super::SaveStore;

/// The version of the table, which the file holds as its `user_version`.
const FORMAT: u32 = 1;
const CREATE: &str = "BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS saves (
        game TEXT NOT NULL, slot TEXT NOT NULL, version INTEGER NOT NULL, data TEXT NOT NULL,
        saved_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP, PRIMARY KEY (game, slot));
    PRAGMA user_version = 1;
    COMMIT;";

/// Saves in an SQLite file, which is made when the first is stored. Each is one transaction, so a crash
/// leaves the old save or the new one. Several processes may share the file.
pub struct SqliteSaves(PathBuf);

impl SqliteSaves {
    /// The store in this file.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    async fn with<T: Send + 'static>(
        &self,
        job: impl FnOnce(Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, String> {
        let path = self.0.clone();
        let run = move || -> Result<T, Box<dyn std::error::Error + Send + Sync>> {
            let database = Connection::open(path)?;
            database.busy_timeout(Duration::from_secs(5))?;
            match database.pragma_query_value(None, "user_version", |row| row.get(0))? {
                0 => database.execute_batch(CREATE)?,
                FORMAT => {}
                other => Err(format!("its format is version {other}: update the server"))?,
            }
            Ok(job(database)?)
        };
        let done = spawn_blocking(run).await.unwrap_or_else(|error| Err(error.into()));
        done.map_err(|error| format!("{}: {error}", self.0.display()))
    }
}

impl SaveStore for SqliteSaves {
    fn load<'a>(
        &'a self,
        game: &'a str,
        slot: &'a str,
    ) -> BoxFuture<'a, Result<Option<Save>, String>> {
        let key = [game.to_owned(), slot.to_owned()];
        let read = |database: Connection| {
            let query = "SELECT version, data FROM saves WHERE game = ?1 AND slot = ?2";
            let save =
                |row: &rusqlite::Row<'_>| Ok(Save { version: row.get(0)?, json: row.get(1)? });
            database.query_row(query, key, save).optional()
        };
        async {
            match tokio::fs::try_exists(&self.0).await {
                Ok(false) => Ok(None),
                _ => self.with(read).await,
            }
        }
        .boxed()
    }

    fn store<'a>(
        &'a self,
        game: &'a str,
        slot: &'a str,
        save: &'a Save,
    ) -> BoxFuture<'a, Result<(), String>> {
        let row = (game.to_owned(), slot.to_owned(), save.version, save.json.clone());
        let statement = "REPLACE INTO saves (game, slot, version, data) VALUES (?1, ?2, ?3, ?4)";
        self.with(move |database| database.execute(statement, row).map(drop)).boxed()
    }
}
