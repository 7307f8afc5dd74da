use std::path::PathBuf;
use std::time::Duration;

use futures_util::FutureExt;
use rusqlite::{Connection, OptionalExtension};
use tickhost_auth::BoxFuture;
use tickhost_core::Save;
use tokio::task::spawn_blocking;

use super::SaveStore;

/// The version of the tables, which the file holds as its `user_version`.
const FORMAT: u32 = 2;
const CREATE: &str = "BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS saves (
        game TEXT NOT NULL, slot TEXT NOT NULL, version INTEGER NOT NULL, data TEXT NOT NULL,
        saved_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP, PRIMARY KEY (game, slot));
    CREATE TABLE IF NOT EXISTS unsent_results (key TEXT PRIMARY KEY, token TEXT, body TEXT NOT NULL);
    PRAGMA user_version = 2;
    COMMIT;";

/// Saves in an SQLite file, which is made when the first is stored. Each is one transaction, so a crash
/// leaves the old save or the new one. Several processes may share the file.
pub struct SqliteSaves(PathBuf);

/// A run's result that its backend has not accepted yet.
#[derive(Clone)]
pub(crate) struct Unsent {
    pub(crate) key: String,
    pub(crate) token: Option<String>,
    pub(crate) body: serde_json::Value,
}

impl SqliteSaves {
    /// The store in this file.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// It makes the file, so that a server which could keep no result fails as it starts.
    pub(crate) async fn unsent(&self) -> Result<Vec<Unsent>, String> {
        self.with(|database| {
            let mut query =
                database.prepare("SELECT key, token, body FROM unsent_results ORDER BY rowid")?;
            let rows = query.query_map([], |row| {
                let body = row.get::<_, String>(2)?.parse().unwrap_or_default();
                Ok(Unsent { key: row.get(0)?, token: row.get(1)?, body })
            });
            rows?.collect()
        })
        .await
    }

    pub(crate) async fn keep_unsent(
        &self,
        Unsent { key, token, body }: Unsent,
    ) -> Result<(), String> {
        let (statement, row) =
            ("REPLACE INTO unsent_results VALUES (?1, ?2, ?3)", (key, token, body.to_string()));
        self.with(move |database| database.execute(statement, row).map(drop)).await
    }

    pub(crate) async fn forget_unsent(&self, key: String) -> Result<(), String> {
        self.with(|database| {
            database.execute("DELETE FROM unsent_results WHERE key = ?1", [key]).map(drop)
        })
        .await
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
                0 | 1 => database.execute_batch(CREATE)?,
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
