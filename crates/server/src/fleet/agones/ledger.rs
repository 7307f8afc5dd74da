//! Keeps the GameServer's counter and list of rooms true.
//!
//! An allocation adds a name to the list and one to the counter. A room that came another way is
//! added here. The counter moves only when the list has, so no race makes the two drift apart.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use tokio::time::Instant;

use super::Sidecar;
use crate::fleet::calls::Fault;

/// How long an allocation may take to show in the list, after its room has opened.
const CLAIM_DELAY: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Ledger {
    /// The rooms that are in the list.
    booked: BTreeSet<String>,
    /// Those that are not yet, and since when.
    unbooked: BTreeMap<String, Instant>,
    /// The names in the list that have no room, and since when.
    unused: BTreeMap<String, Instant>,
    /// What the counter has yet to be moved by.
    owed: i64,
}

impl Ledger {
    /// `rooms` says of each room's name whether an allocation is expected to list it.
    pub(super) async fn balance(
        &mut self,
        sidecar: &Sidecar,
        (rooms, listed): (&BTreeMap<String, bool>, &[String]),
        patience: Duration,
    ) -> Result<(), Fault> {
        let now = Instant::now();
        self.unbooked.retain(|name, _| rooms.contains_key(name));
        for (name, &is_claimed) in rooms.iter() {
            if self.booked.contains(name) {
                continue;
            }
            let since = *self.unbooked.entry(name.clone()).or_insert(now);
            let is_booked = match is_claimed {
                true if listed.contains(name) => true,
                true if now < since + CLAIM_DELAY => false,
                _ => self.change(sidecar, name, 1).await?,
            };
            if is_booked {
                self.booked.insert(name.clone());
            }
        }

        self.unused.retain(|name, _| listed.contains(name) && !rooms.contains_key(name));
        for name in listed.iter().filter(|&name| !rooms.contains_key(name)) {
            self.unused.entry(name.clone()).or_insert(now);
        }
        let ended = self.booked.iter().filter(|&name| !rooms.contains_key(name));
        let expired = self.unused.iter().filter(|&(_, &since)| now >= since + patience);
        let gone: BTreeSet<_> = ended.chain(expired.map(|(name, _)| name)).cloned().collect();
        for name in gone {
            self.change(sidecar, &name, -1).await?;
            self.booked.remove(&name);
            self.unused.remove(&name);
        }

        while self.owed != 0 {
            let step = self.owed.signum();
            match sidecar.count_rooms(step).await {
                Err(fault) if !fault.says("out of range") => return Err(fault),
                _ => self.owed -= step,
            }
        }
        Ok(())
    }

    /// Adds a name or takes it out, and says whether the list is now as wanted.
    async fn change(&mut self, sidecar: &Sidecar, name: &str, by: i64) -> Result<bool, Fault> {
        match sidecar.list_room(if by > 0 { "addValue" } else { "removeValue" }, name).await {
            Ok(()) => self.owed += by,
            Err(fault) if fault.says("already exists") || fault.says("not found") => {}
            Err(fault) if fault.says("out of range") => return Ok(false),
            Err(fault) => return Err(fault),
        }
        Ok(true)
    }
}
