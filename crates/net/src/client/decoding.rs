//! Reads snapshots, and keeps what later ones are coded against.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use tickhost_core::{EntityId, Kind, Schema};

use crate::Close;
use crate::codec::{
    Baseline, Context, Decoder, Header, Heading, Intro, Layout, MAX_CONTEXT_AGE, MAX_LISTED,
    MAX_VERSIONS, Models, PREFIX_BYTES, Subject, Tier, Version, choice_of_models,
};
use crate::wire::{FIRST_NUMBER, SNAPSHOT_BIT, widen};

/// The most entities that a host can make a client hold.
const MAX_ENTITIES: usize = 1 << 16;

/// One snapshot, read.
pub(super) struct Snapshot {
    pub(super) header: Header,
    pub(super) removed: Vec<EntityId>,
    pub(super) changed: Vec<(EntityId, Kind, Tier, Vec<i32>)>,
}

pub(super) struct SnapshotReader {
    layouts: Arc<[Layout]>,
    tick_hz: u16,
    models: [Models; 2],
    /// Oldest first, here and below. The host's baselines only move forward, so whatever is older
    /// than one that it has used can go, but for the version that leaves its trail.
    headings: VecDeque<Heading>,
    entities: BTreeMap<EntityId, (Kind, VecDeque<Version>)>,
    newest: u32,
    applied: u32,
}

impl SnapshotReader {
    pub(super) fn new(schema: &'static Schema, tick_hz: u16) -> Self {
        let (layouts, models) = (Layout::all(schema).into(), [Models::new(), Models::new()]);
        Self {
            layouts,
            tick_hz,
            models,
            headings: VecDeque::new(),
            entities: BTreeMap::new(),
            newest: FIRST_NUMBER.into(),
            applied: 0,
        }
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
        if age > 0 {
            let index = self.headings.iter().position(|it| it.snapshot == number.wrapping_sub(age));
            self.headings.drain(..index.ok_or_else(damaged)?);
        }
        let (mut coder, layouts) = (Decoder::new(&bytes[PREFIX_BYTES..]), self.layouts.clone());
        let (set, is_kept) = choice_of_models(&mut coder, Default::default());
        let (models, base) = (
            self.models[usize::from(set)].clone(),
            self.headings.front().copied().filter(|_| age > 0),
        );
        let mut context = Context::new(coder, models, (&layouts, self.tick_hz), base);
        let header = context.header((number, age), Header::default());
        if header.removed.max(header.changed) as usize > MAX_LISTED {
            return Err(damaged());
        }
        let mut snapshot = Snapshot { header, removed: Vec::new(), changed: Vec::new() };

        let mut last = 0;
        for _ in 0..header.removed {
            let id = next_id(&mut last, context.removal(0)).ok_or_else(damaged)?;
            self.entities.remove(&id);
            snapshot.removed.push(id);
        }
        let mut last = 0;
        for _ in 0..header.changed {
            let entity = self.read_entity(&mut context, &mut last);
            snapshot
                .changed
                .push(entity.filter(|_| !context.coder.is_overrun()).ok_or_else(damaged)?);
        }
        if !context.coder.is_at_end() || self.entities.len() > MAX_ENTITIES {
            return Err(damaged());
        }

        self.headings.push_back(context.heading);
        self.headings.drain(..self.headings.len().saturating_sub(MAX_CONTEXT_AGE as usize));
        if is_kept {
            self.models[usize::from(!set)] = context.models;
        }
        self.applied = self.applied.checked_shl(number.wrapping_sub(self.newest)).unwrap_or(0) | 1;
        self.newest = number;
        Ok(snapshot)
    }

    fn read_entity(
        &mut self,
        context: &mut Context<'_, Decoder<'_>>,
        last: &mut u32,
    ) -> Option<(EntityId, Kind, Tier, Vec<i32>)> {
        let Intro { skipped, baseline } = context.intro(Intro::BLANK);
        let id = next_id(last, skipped)?;
        let (kind, versions) = match baseline {
            Baseline::None(kind) => {
                self.layouts.get(usize::from(kind.0))?;
                let known = self.entities.entry(id).or_insert((kind, VecDeque::new()));
                if known.0 != kind {
                    *known = (kind, VecDeque::new());
                }
                known
            }
            Baseline::Snapshot(number, _) => {
                let known = self.entities.get_mut(&id)?;
                let index = known.1.iter().position(|version| version.snapshot == number)?;
                (1..index).for_each(|_| _ = known.1.pop_front());
                known
            }
        };
        let (base, trail) = match baseline {
            Baseline::None(_) => (None, None),
            Baseline::Snapshot(number, has_trail) => {
                let base = versions.iter().find(|it| it.snapshot == number)?;
                (Some(base), if has_trail { Some(versions.front()?.trail_of(base)?) } else { None })
            }
        };
        let version =
            context.entity(*kind, Subject { base, trail: trail.as_ref(), ..Subject::default() });
        let entity = (id, *kind, version.tier, version.values(&self.layouts[usize::from(kind.0)]));
        versions.push_back(version);
        if versions.len() > MAX_VERSIONS + 1 {
            versions.pop_front();
        }
        Some(entity)
    }
}

fn next_id(last: &mut u32, skipped: u32) -> Option<EntityId> {
    *last = last.checked_add(skipped)?.checked_add(1)?;
    EntityId::new(*last)
}
