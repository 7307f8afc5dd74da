//! What the host knows of one client's copy of the room, and the snapshots that bring it up to date.

use std::collections::VecDeque;

use tickhost_core::{Entity, EntityId, Kind, Schema};

use super::interest::{Sight, Viewer};
use crate::codec::{
    Baseline, Context, Encoder, Header, Intro, MAX_CONTEXT_AGE, MAX_LISTED, MAX_VERSIONS,
    PREFIX_BYTES, Tier, Version,
};
use crate::wire::{SNAPSHOT_BIT, widen};

/// Twice what a removal can cost, so that removals leave half of the budget.
const BUDGET_BYTES_PER_REMOVAL: usize = 8;

/// An entity that the client has, should have, or has yet to confirm that it has lost.
struct Tracked {
    id: EntityId,
    kind: Kind,
    /// The newest version that the client has acknowledged, and which send that was.
    baseline: Option<(Version, u32)>,
    sends: u32,
    /// Snapshots before this one tell of an earlier stay in the area of interest.
    since: u32,
    /// What the client should have, or `None` if it should lose the entity.
    wanted: Option<Tier>,
    lanes: Vec<i32>,
    /// From this snapshot on, each one that lists the entity says what is wanted.
    wanted_since: u32,
    /// Whether the client has acknowledged one of those. Until then the entity is sent again.
    confirmed: bool,
    priority: f32,
    cost_bits: u32,
}

/// A snapshot that has not been acknowledged.
struct Sent {
    context: Context,
    removed: Vec<EntityId>,
    changed: Vec<(EntityId, Version, u32)>,
}

pub(super) struct Replica {
    /// In order of id.
    tracked: Vec<Tracked>,
    spare: Vec<Tracked>,
    seen: Vec<i32>,
    in_flight: VecDeque<Sent>,
    fresh: Context,
    acknowledged: Option<Context>,
    /// The number of the last snapshot. The first is 1.
    number: u32,
}

impl Replica {
    pub(super) fn new(schema: &'static Schema, tick_hz: u16) -> Self {
        Self {
            tracked: Vec::new(),
            spare: Vec::new(),
            seen: Vec::new(),
            in_flight: VecDeque::new(),
            fresh: Context::new(schema, tick_hz),
            acknowledged: None,
            number: 0,
        }
    }

    pub(super) fn in_flight(&self) -> usize {
        self.in_flight.len()
    }

    /// Whether the entity is in the client's area of interest.
    pub(super) fn sees(&self, id: EntityId) -> bool {
        self.find(id).is_some_and(|index| self.tracked[index].wanted.is_some())
    }

    /// Takes the client's word for which snapshots it has applied. A lie only spoils its own view.
    pub(super) fn acknowledge(&mut self, (newest, bits): (u16, u32)) {
        let newest = widen(newest, self.number);
        while bits != 0 && self.in_flight.front().is_some_and(|it| it.context.snapshot <= newest) {
            let Some(sent) = self.in_flight.pop_front() else { break };
            let number = sent.context.snapshot;
            if bits.checked_shr(newest - number).unwrap_or(0) & 1 == 0 {
                continue;
            }
            for id in sent.removed {
                if let Some(it) = self.find(id).map(|index| &mut self.tracked[index]) {
                    it.confirmed |= number >= it.wanted_since;
                }
            }
            for (id, version, send) in sent.changed {
                let tracked = self.find(id).map(|index| &mut self.tracked[index]);
                if let Some(it) = tracked.filter(|it| number >= it.since) {
                    it.baseline = Some((version, send));
                    it.confirmed |= number >= it.wanted_since;
                }
            }
            self.acknowledged = Some(sent.context);
        }
    }

    /// The next snapshot. It lists at least one changed entity, even if that is over the budget.
    pub(super) fn snapshot(&mut self, viewer: &Viewer, header: Header, budget: usize) -> Vec<u8> {
        self.number += 1;
        self.track(viewer);
        let waiting = (0..self.tracked.len()).filter(|&index| !self.tracked[index].confirmed);
        let (mut changed, mut removed): (Vec<_>, Vec<_>) =
            waiting.partition(|&index| self.tracked[index].wanted.is_some());
        let listable = removed.len() + changed.len();
        let most_removals = (budget / BUDGET_BYTES_PER_REMOVAL).clamp(1, MAX_LISTED);
        if removed.len() >= most_removals {
            // A client that confirms no removals gets nothing new, or they would pile up for ever.
            changed.retain(|&index| self.tracked[index].sends > 0);
            removed.truncate(most_removals);
        }

        // The costs are last time's until an attempt has measured them, so start generously.
        let mut room_bits = budget as u32 * 8 * 2;
        loop {
            self.keep_most_urgent(&mut changed, room_bits);
            let complete = removed.len() + changed.len() == listable;
            let (bytes, sent) = self.encode(Header { complete, ..header }, &removed, &changed);
            if bytes.len() <= budget || changed.len() <= 1 {
                for &index in &changed {
                    let tracked = &mut self.tracked[index];
                    (tracked.priority, tracked.sends) = (0.0, tracked.sends.wrapping_add(1));
                }
                self.in_flight.push_back(sent);
                if self.in_flight.len() > MAX_CONTEXT_AGE as usize {
                    self.in_flight.pop_front();
                }
                return bytes;
            }
            let spent: u32 = changed.iter().map(|&index| self.tracked[index].cost_bits).sum();
            let over_bits = (bytes.len() - budget) as u32 * 8;
            room_bits = spent.saturating_sub(over_bits + budget as u32 / 4);
        }
    }

    /// Brings what is wanted of each entity up to the view.
    fn track(&mut self, viewer: &Viewer) {
        std::mem::swap(&mut self.tracked, &mut self.spare);
        let (number, tracked) = (self.number, &mut self.tracked);
        let mut known = self.spare.drain(..).peekable();
        for (index, entity) in viewer.view().iter().enumerate() {
            while let Some(gone) = known.next_if(|it| it.id < entity.id()) {
                tracked.extend(gone.leave(number));
            }
            let before = known.next_if(|it| it.id == entity.id());
            match viewer.sight(index, before.as_ref().and_then(|it| it.wanted)) {
                Some(sight) => {
                    let mut it = before.unwrap_or_else(|| Tracked::new(entity, number));
                    it.want(entity, sight, number, &mut self.seen);
                    tracked.push(it);
                }
                None => tracked.extend(before.and_then(|it| it.leave(number))),
            }
        }
        tracked.extend(known.filter_map(|gone| gone.leave(number)));
    }

    /// Cuts `changed` down to what should fit, leaving it in order of id.
    fn keep_most_urgent(&self, changed: &mut Vec<usize>, room_bits: u32) {
        let cost = |index: &usize| self.tracked[*index].cost_bits;
        if changed.len() <= MAX_LISTED && changed.iter().map(cost).sum::<u32>() <= room_bits {
            return;
        }
        changed.sort_by(|&a, &b| self.tracked[b].priority.total_cmp(&self.tracked[a].priority));
        let mut spent = 0;
        let fitting = changed.iter().take_while(|index| {
            spent += cost(index);
            spent <= room_bits
        });
        changed.truncate(fitting.count().clamp(1, MAX_LISTED));
        changed.sort_unstable();
    }

    fn encode(&mut self, header: Header, removed: &[usize], changed: &[usize]) -> (Vec<u8>, Sent) {
        let recent = |context: &&Context| self.number - context.snapshot <= MAX_CONTEXT_AGE;
        let base = self.acknowledged.as_ref().filter(recent);
        let age = base.map_or(0, |context| self.number - context.snapshot);
        let mut context = base.unwrap_or(&self.fresh).clone();
        let [low, high, ..] = self.number.to_le_bytes();
        let prefix: [u8; PREFIX_BYTES] = [SNAPSHOT_BIT | age as u8, low, high];
        let mut coder = Encoder::new(prefix.to_vec());
        let header =
            Header { removed: removed.len() as u32, changed: changed.len() as u32, ..header };
        context.header(&mut coder, (self.number, age), header);

        let removed: Vec<_> = removed.iter().map(|&index| self.tracked[index].id).collect();
        let mut last = 0;
        for id in &removed {
            context.removal(&mut coder, id.get() - last - 1);
            last = id.get();
        }

        let mut last = 0;
        let changed = changed.iter().map(|&index| {
            let (it, start) = (&mut self.tracked[index], coder.bits());
            let kept = |(_, send): &&(_, u32)| it.sends.wrapping_sub(*send) <= MAX_VERSIONS as u32;
            let base = it.baseline.as_ref().filter(kept).map(|(version, _)| version);
            let baseline =
                base.map_or(Baseline::None(it.kind), |it| Baseline::Snapshot(it.snapshot));
            context.intro(&mut coder, Intro { skipped: it.id.get() - last - 1, baseline });
            let values = (header.tick, it.wanted.unwrap_or_default(), &it.lanes[..]);
            let version = context.entity(&mut coder, (it.kind, base), values);
            (last, it.cost_bits) = (it.id.get(), coder.bits().saturating_sub(start).max(1));
            (it.id, version, it.sends)
        });
        let changed = changed.collect();
        (coder.finish(), Sent { context, removed, changed })
    }

    fn find(&self, id: EntityId) -> Option<usize> {
        self.tracked.binary_search_by_key(&id, |tracked| tracked.id).ok()
    }
}

impl Tracked {
    fn new(entity: Entity<'_>, number: u32) -> Self {
        Self {
            id: entity.id(),
            kind: entity.kind(),
            baseline: None,
            sends: 0,
            since: number,
            wanted: None,
            lanes: Vec::new(),
            wanted_since: number,
            confirmed: false,
            priority: 0.0,
            cost_bits: entity.lanes().len() as u32 * 4,
        }
    }

    fn want(&mut self, entity: Entity<'_>, sight: Sight, number: u32, seen: &mut Vec<i32>) {
        if self.kind != entity.kind() {
            *self = Self { sends: self.sends, ..Self::new(entity, number) };
        }
        sight.tier.filter(entity.info(), entity.lanes(), seen);
        if self.wanted != Some(sight.tier) || self.lanes != *seen {
            std::mem::swap(&mut self.lanes, seen);
            (self.wanted, self.wanted_since, self.confirmed) = (Some(sight.tier), number, false);
        }
        self.priority = if self.confirmed { 0.0 } else { self.priority + sight.weight };
    }

    /// What is left to track of an entity that is out of sight.
    fn leave(mut self, number: u32) -> Option<Self> {
        if self.wanted.take().is_some() {
            (self.baseline, self.confirmed) = (None, false);
            (self.since, self.wanted_since) = (number, number);
        }
        // The client cannot have what was never sent.
        (!self.confirmed && self.sends > 0).then_some(self)
    }
}
