//! Reads snapshots, and keeps what later ones are coded against.

use std::collections::{BTreeMap, VecDeque};

use tickhost_core::{EntityId, Kind, Schema};

use crate::Close;
use crate::codec::{
    Baseline, Context, Decoder, Header, Intro, MAX_CONTEXT_AGE, MAX_LISTED, MAX_VERSIONS,
    PREFIX_BYTES, Tier, Version,
};
use crate::wire::{SNAPSHOT_BIT, widen};

/// The most entities that a host can make a client hold.
const MAX_ENTITIES: usize = 1 << 16;

/// One snapshot, read.
pub(super) struct Snapshot {
    pub(super) header: Header,
    pub(super) removed: Vec<EntityId>,
    pub(super) changed: Vec<(EntityId, Kind, Tier, Vec<i32>)>,
}

pub(super) struct SnapshotReader {
    schema: &'static Schema,
    fresh: Context,
    /// Oldest first, here and below. The host's baselines only move forward, so whatever is older
    /// than one that it has used can go.
    contexts: VecDeque<Context>,
    entities: BTreeMap<EntityId, (Kind, VecDeque<Version>)>,
    newest: u32,
    applied: u32,
}

impl SnapshotReader {
    pub(super) fn new(schema: &'static Schema, tick_hz: u16) -> Self {
        let (fresh, contexts) = (Context::new(schema, tick_hz), VecDeque::new());
        Self { schema, fresh, contexts, entities: BTreeMap::new(), newest: 0, applied: 0 }
    }

    /// The newest snapshot applied, and a bit for it and each one before it.
    pub(super) fn ack(&self) -> (u16, u32) {
        (self.newest as u16, self.applied)
    }

    /// A snapshot's number, as it was sent.
    pub(super) fn number(bytes: &[u8]) -> Result<u16, Close> {
        match bytes {
            [_, low, high, ..] => Ok(u16::from_le_bytes([*low, *high])),
            _ => Err(Close::malformed("a snapshot ends early")),
        }
    }

    /// Reads a snapshot that is newer than any before it.
    pub(super) fn read(&mut self, bytes: &[u8]) -> Result<Snapshot, Close> {
        let damaged = || Close::malformed("a snapshot is damaged");
        let number = widen(Self::number(bytes)?, self.newest);
        let age = u32::from(bytes[0] & !SNAPSHOT_BIT);
        let mut context = if age == 0 {
            self.fresh.clone()
        } else {
            let base = number.wrapping_sub(age);
            let index = self.contexts.iter().position(|it| it.snapshot == base);
            self.contexts.drain(..index.ok_or_else(damaged)?);
            self.contexts[0].clone()
        };
        let mut coder = Decoder::new(&bytes[PREFIX_BYTES..]);
        let header = context.header(&mut coder, (number, age), Header::default());
        if header.removed.max(header.changed) as usize > MAX_LISTED {
            return Err(damaged());
        }
        let mut snapshot = Snapshot { header, removed: Vec::new(), changed: Vec::new() };

        let mut last = 0;
        for _ in 0..header.removed {
            let id = next_id(&mut last, context.removal(&mut coder, 0)).ok_or_else(damaged)?;
            self.entities.remove(&id);
            snapshot.removed.push(id);
        }
        let mut last = 0;
        for _ in 0..header.changed {
            let entity = self.read_entity(&mut coder, &mut context, header, &mut last);
            snapshot.changed.push(entity.filter(|_| !coder.is_overrun()).ok_or_else(damaged)?);
        }
        if !coder.is_at_end() || self.entities.len() > MAX_ENTITIES {
            return Err(damaged());
        }

        self.contexts.push_back(context);
        if self.contexts.len() > MAX_CONTEXT_AGE as usize {
            self.contexts.pop_front();
        }
        self.applied = self.applied.checked_shl(number.wrapping_sub(self.newest)).unwrap_or(0) | 1;
        self.newest = number;
        Ok(snapshot)
    }

    fn read_entity(
        &mut self,
        coder: &mut Decoder<'_>,
        context: &mut Context,
        header: Header,
        last: &mut u32,
    ) -> Option<(EntityId, Kind, Tier, Vec<i32>)> {
        let Intro { skipped, baseline } = context.intro(coder, Intro::BLANK);
        let id = next_id(last, skipped)?;
        let (kind, versions) = match baseline {
            Baseline::None(kind) => {
                self.schema.kinds().get(usize::from(kind.0))?;
                let known = self.entities.entry(id).or_insert((kind, VecDeque::new()));
                if known.0 != kind {
                    *known = (kind, VecDeque::new());
                }
                known
            }
            Baseline::Snapshot(number) => {
                let known = self.entities.get_mut(&id)?;
                known.1.drain(..known.1.iter().position(|version| version.snapshot == number)?);
                known
            }
        };
        let base = versions.front().filter(|_| matches!(baseline, Baseline::Snapshot(_)));
        let version = context.entity(coder, (*kind, base), (header.tick, Tier::default(), &[]));
        let entity = (id, *kind, version.tier, version.values().collect());
        versions.push_back(version);
        if versions.len() > MAX_VERSIONS {
            versions.pop_front();
        }
        Some(entity)
    }
}

fn next_id(last: &mut u32, skipped: u32) -> Option<EntityId> {
    *last = last.checked_add(skipped)?.checked_add(1)?;
    EntityId::new(*last)
}
