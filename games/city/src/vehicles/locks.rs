//! Whose a vehicle is, and who can open it.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;

use super::Vehicle;
use crate::CityMap;
use crate::items::belongings::Belongings;
use crate::items::goods::Tag;
use crate::schema::{Owner, Prompt};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Title {
    pub(crate) owner: Owner,
    pub(crate) player: Option<EntityId>,
    pub(crate) is_locked: bool,
    pub(crate) key: Tag,
}

impl Vehicle {
    /// Whether a player makes it theirs by driving it: it is nobody's, or an NPC has left it in the street.
    pub(crate) fn is_for_the_taking(&self) -> bool {
        self.title.owner == Owner::Nobody || self.title.owner == Owner::Npc && self.bay.is_none()
    }
}

impl Title {
    pub(super) const NOBODYS: Self =
        Self { owner: Owner::Nobody, player: None, is_locked: false, key: 0 };

    /// What a person can do about its lock, if it is locked.
    pub(crate) fn prompt(
        &self,
        (id, own): (EntityId, &Belongings),
        map: &CityMap,
    ) -> Option<Prompt> {
        self.is_locked.then(|| match map.rules.lock_picking {
            _ if self.player == Some(id) || own.has_key(self.key, &map.goods) => Prompt::Unlock,
            true => Prompt::PickLock,
            false => Prompt::Locked,
        })
    }

    pub(crate) fn seize(&mut self, by: EntityId) {
        (self.owner, self.player, self.is_locked) = (Owner::Player, Some(by), false);
    }

    /// Makes it nobody's, if it is this player's.
    pub(crate) fn release(&mut self, player: EntityId) {
        if self.player == Some(player) {
            *self = Self { key: self.key, ..Self::NOBODYS };
        }
    }
}
