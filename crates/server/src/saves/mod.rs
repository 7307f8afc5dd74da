//! Where rooms' saves are kept.

mod slots;
mod sqlite;
mod webhook;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tickhost_auth::BoxFuture;
use tickhost_core::Save;

pub(crate) use self::slots::{Slots, is_slot_name};
pub use self::sqlite::SqliteSaves;
pub(crate) use self::sqlite::Unsent;
pub use self::webhook::WebhookSaves;

/// Keeps the newest save of each slot of each game. An error is a clause that names the cause.
///
/// ```
/// use std::collections::BTreeMap;
/// use std::sync::{Arc, Mutex};
/// use tickhost_core::Save;
/// use tickhost_server::{BoxFuture, SaveStore, ServerSettings};
///
/// #[derive(Default)]
/// struct InMemory(Mutex<BTreeMap<(String, String), Save>>);
///
/// impl SaveStore for InMemory {
///     fn load<'a>(
///         &'a self,
///         game: &'a str,
///         slot: &'a str,
///     ) -> BoxFuture<'a, Result<Option<Save>, String>> {
///         Box::pin(async move { Ok(self.0.lock().unwrap().get(&(game.into(), slot.into())).cloned()) })
///     }
///
///     fn store<'a>(
///         &'a self,
///         game: &'a str,
///         slot: &'a str,
///         save: &'a Save,
///     ) -> BoxFuture<'a, Result<(), String>> {
///         Box::pin(async move {
///             self.0.lock().unwrap().insert((game.into(), slot.into()), save.clone());
///             Ok(())
///         })
///     }
/// }
///
/// let mut settings = ServerSettings::new(([127, 0, 0, 1], 7777).into());
/// settings.saves = Some(Arc::new(InMemory::default()));
/// ```
pub trait SaveStore: Send + Sync + 'static {
    /// The slot's save, if it has one.
    fn load<'a>(
        &'a self,
        game: &'a str,
        slot: &'a str,
    ) -> BoxFuture<'a, Result<Option<Save>, String>>;

    /// Replaces the slot's save, wholly or not at all.
    fn store<'a>(
        &'a self,
        game: &'a str,
        slot: &'a str,
        save: &'a Save,
    ) -> BoxFuture<'a, Result<(), String>>;
}

/// A save, as HTTP carries it.
#[derive(Deserialize, Serialize)]
pub(crate) struct SaveBody {
    version: u32,
    data: Box<RawValue>,
}

impl From<SaveBody> for Save {
    fn from(SaveBody { version, data }: SaveBody) -> Self {
        Self { version, json: data.get().to_owned() }
    }
}
