//! What a page's session joins with.

use std::any::Any;
use std::cell::RefCell;

use tickhost_core::Game;
use tickhost_net::{ClientSettings, LevelCache};

thread_local! {
    /// The last game's [`LevelCache`]. It outlives sessions, so that a resume loads no level.
    static LEVELS: RefCell<Box<dyn Any>> = RefCell::new(Box::new(()));
}

/// Who a session says that it is. The default is a new guest.
#[derive(Default)]
pub struct Credentials {
    /// An account's JWT.
    pub token: Option<String>,
    /// The `resume` of an earlier session's welcome.
    pub resume: Option<String>,
    /// Whether to watch, with no seat.
    pub spectate: bool,
}

pub(crate) fn settings<G: Game>(credentials: Credentials) -> Result<ClientSettings<G>, String> {
    let resume = credentials.resume.map(|text| text.parse()).transpose();
    let mut settings = ClientSettings::default();
    settings.resume = resume.map_err(|_| "That is not a resume token.")?;
    (settings.token, settings.spectate) = (credentials.token, credentials.spectate);
    LEVELS.with_borrow_mut(|levels| match levels.downcast_ref::<LevelCache<G>>() {
        Some(kept) => settings.levels = kept.clone(),
        None => *levels = Box::new(settings.levels.clone()),
    });
    Ok(settings)
}
