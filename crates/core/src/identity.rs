use serde::{Deserialize, Serialize};

/// Who a player is, as whatever vouches for them says. The default is a guest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// Their account, which can hold one seat in a room.
    pub account: Option<String>,
    /// The name that others see. The host makes one up for a player who has none.
    pub name: Option<String>,
    /// The group that they came with.
    pub party: Option<String>,
}
