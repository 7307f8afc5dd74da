//! What the server asks and tells a studio's backend while rooms play.

mod moderation;
mod results;

pub use self::moderation::Moderation;
pub(crate) use self::moderation::Moderator;
pub use self::results::ResultWebhook;
pub(crate) use self::results::{Results, RunTicket};
