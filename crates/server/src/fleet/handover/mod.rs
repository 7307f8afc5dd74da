//! Moving a room to another server, in three messages.
//!
//! 1. The **offer** carries what is slow to load, while the room plays on.
//! 2. The room stands still, and its **state** goes over. The target restores it and answers its hash.
//! 3. The **commit** gives the room up.
//!
//! The target runs the room only on the commit, and the source never again once that may have left
//! it. So a room can be lost with its commit, but cannot have two owners. Each try has a higher epoch,
//! which keeps the late messages of an earlier one from counting.

mod fence;
pub(crate) mod receiving;
pub(super) mod sending;

use serde::{Deserialize, Serialize};
use tickhost_core::{Mode, Tick};

pub(super) use self::fence::Fence;

#[derive(Deserialize, Serialize)]
pub(crate) struct Offer {
    game: String,
    /// The simulation's version, and the protocol's.
    version: String,
    id: String,
    /// The level that it opened on.
    home: String,
    level: String,
    level_text: String,
    game_file: Option<String>,
    /// Whether its level or its game file was given for it alone.
    has_rules: bool,
    seats: u16,
    mode: Option<Mode>,
    save_slot: Option<String>,
    /// The slot that it has on account of its id.
    own_slot: Option<String>,
    private: bool,
    tokens_only: bool,
    claim: Option<String>,
    run: Option<crate::hooks::RunTicket>,
}

/// What the target has restored.
#[derive(Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Receipt {
    tick: Tick,
    hash: String,
}

fn version(sim_version: &str) -> String {
    format!("{sim_version} on protocol {}", tickhost_net::PROTOCOL_VERSION)
}

/// The room's length, the room, and then any state of its recording.
fn pack(room: &[u8], recorded: &[u8]) -> Vec<u8> {
    [&(room.len() as u64).to_le_bytes()[..], room, recorded].concat()
}

fn unpack(body: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = body.split_first_chunk()?;
    rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)
}
