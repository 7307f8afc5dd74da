//! Who has which ids. A player has a block of them, so that a client can work out the id of what it
//! throws, or of its ragdoll, before the host has said.

use std::ops::Range;

use tickhost_core::EntityId;
use tickhost_level::Prefab;

/// The ids that a game's own entities may have.
pub const GAME_IDS: Range<u32> = 1..FIRST_PROP;
pub(crate) const FIRST_PROP: u32 = 256;
const FIRST_PLAYER: u32 = 1 << 28;

/// A prop's bodies and then its joints follow on from its own id.
const PROP_IDS: u32 = (Prefab::MAX_BODIES + Prefab::MAX_JOINTS) as u32;
/// A player's throws take turns at this many props' ids.
const THROWS: u32 = 16;
const PLAYER_IDS: u32 = 1 + PROP_IDS * (1 + THROWS);
const PLAYERS: u32 = (1 << 30) / PLAYER_IDS;

pub(crate) fn after(id: EntityId, offset: usize) -> EntityId {
    EntityId::new(id.get().wrapping_add(offset as u32)).unwrap_or(id)
}

/// Takes the ids for one of the level's or the game's props, unless the level has used them up.
pub(crate) fn take(next: &mut u32, count: usize) -> Option<EntityId> {
    let end = Some(*next + count as u32).filter(|&end| end < FIRST_PLAYER)?;
    EntityId::new(std::mem::replace(next, end))
}

pub(crate) fn player(serial: u32) -> EntityId {
    after(EntityId::FIRST, (FIRST_PLAYER + serial % PLAYERS * PLAYER_IDS - 1) as usize)
}

/// The player in whose block an id is.
pub(crate) fn player_of(id: EntityId) -> Option<EntityId> {
    Some(player(id.get().checked_sub(FIRST_PLAYER)? / PLAYER_IDS))
}

pub(crate) fn ragdoll(player: EntityId) -> EntityId {
    after(player, 1)
}

pub(crate) fn thrown(player: EntityId, throw: u8) -> EntityId {
    after(player, (1 + PROP_IDS * (1 + u32::from(throw) % THROWS)) as usize)
}
