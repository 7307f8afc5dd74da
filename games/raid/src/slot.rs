use serde::{Deserialize, Serialize};
use tickhost_core::{EntityId, choice};

choice! {
    /// A place in the party.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    #[allow(missing_docs)]
    pub enum Slot { Tank1, Tank2, Healer1, Healer2, Damage1, Damage2, Damage3, Damage4 }
}

impl Slot {
    /// All of them, in order.
    pub const ALL: [Self; 8] = {
        use Slot::*;
        [Tank1, Tank2, Healer1, Healer2, Damage1, Damage2, Damage3, Damage4]
    };

    /// The raider in this slot. The room itself has the id before the first.
    pub fn entity(self) -> EntityId {
        EntityId::new(self as u32 + 2).expect("it is above zero")
    }

    pub(crate) fn is_tank(self) -> bool {
        matches!(self, Self::Tank1 | Self::Tank2)
    }

    pub(crate) fn is_healer(self) -> bool {
        matches!(self, Self::Healer1 | Self::Healer2)
    }
}
