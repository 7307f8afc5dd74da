//! What the host knows of one client's copy of the room, and the snapshots that bring it up to date.

mod tracking;

use std::collections::VecDeque;

use tickhost_core::math::Vec3;
use tickhost_core::{EntityId, Kind, Tick};

use super::interest::Viewer;
use super::scene::Scene;
use crate::codec::{
    Baseline, Context, Encoder, Header, Heading, Intro, MAX_CONTEXT_AGE, MAX_LISTED, MAX_VERSIONS,
    Models, PREFIX_BYTES, Subject, Tier, Trail, Version, choice_of_models,
};
use crate::wire::{FIRST_NUMBER, SNAPSHOT_BIT, widen};

/// Twice what a removal can cost, so that removals leave half of the budget.
const BUDGET_BYTES_PER_REMOVAL: usize = 8;

/// An entity that the client has, should have, or has yet to confirm that it has lost.
struct Tracked {
    id: EntityId,
    kind: Kind,
    /// Its place in the scene's lists, while it is wanted.
    index: u32,
    baseline: Option<Box<Acknowledged>>,
    sends: u32,
    /// Snapshots before this one tell of an earlier stay in the area of interest.
    since: u32,
    /// What the client should have, or `None` if it should lose the entity.
    wanted: Option<Tier>,
    /// The tick on which that last changed.
    changed: Tick,
    /// From this snapshot on, each one that lists the entity says what is wanted.
    wanted_since: u32,
    /// Whether the client has acknowledged one of those. Until then the entity is sent again.
    confirmed: bool,
    /// Once it is listed or found unchanged, it rests for the remainder of its period, and is not looked at.
    period: u8,
    rests: u8,
    is_due: bool,
    priority: f32,
    cost_bits: u32,
}

/// The newest version that the client has acknowledged, and which send that was.
struct Acknowledged {
    version: Version,
    trail: Option<Trail>,
    send: u32,
}

/// A snapshot that has not been acknowledged.
struct Sent {
    heading: Heading,
    /// What it has learnt, if it is kept.
    models: Option<Box<Models>>,
    removed: Vec<EntityId>,
    changed: Vec<(EntityId, Version, u32)>,
}

pub(super) struct Replica {
    /// In order of id.
    tracked: Vec<Tracked>,
    /// Where the player looked from last time.
    centre: Option<Vec3>,
    in_flight: VecDeque<Sent>,
    /// Those acknowledged since the last snapshot. They are taken in with the next, on whichever thread makes it.
    landed: Vec<Sent>,
    acknowledged: Option<Heading>,
    /// The models that the client is known to have, and which of its two sets they are.
    models: (Models, bool),
    tick_hz: u16,
    /// Whether the last snapshot had no room for a change.
    was_cut: bool,
    /// The number of the last snapshot.
    number: u32,
}

impl Replica {
    pub(super) fn new(tick_hz: u16) -> Self {
        Self {
            tracked: Vec::new(),
            centre: None,
            in_flight: VecDeque::new(),
            landed: Vec::new(),
            models: (Models::new(), false),
            tick_hz,
            was_cut: false,
            acknowledged: None,
            number: FIRST_NUMBER.into(),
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
        while bits != 0 && self.in_flight.front().is_some_and(|it| it.heading.snapshot <= newest) {
            let Some(sent) = self.in_flight.pop_front() else { break };
            if bits.checked_shr(newest - sent.heading.snapshot).unwrap_or(0) & 1 == 1 {
                self.landed.push(sent);
            }
        }
    }

    /// Makes baselines of what a snapshot listed.
    fn take_in(&mut self, sent: Sent) {
        let number = sent.heading.snapshot;
        for id in sent.removed {
            if let Some(it) = self.find(id).map(|index| &mut self.tracked[index]) {
                it.confirmed |= number >= it.wanted_since;
            }
        }
        // Both are in order of id.
        let mut tracked = self.tracked.iter_mut().peekable();
        let mut find = |id| {
            while tracked.next_if(|it| it.id < id).is_some() {}
            tracked.next_if(|it| it.id == id && number >= it.since)
        };
        let found: Vec<_> = sent.changed.iter().map(|it| find(it.0)).collect();
        warm(found.iter().flatten().map(|it| &**it));
        for (it, (_, version, send)) in found.into_iter().zip(sent.changed) {
            let Some(it) = it else { continue };
            match &mut it.baseline {
                Some(old) => {
                    **old = Acknowledged { trail: old.version.trail_of(&version), version, send }
                }
                none => *none = Some(Box::new(Acknowledged { version, trail: None, send })),
            }
            it.confirmed |= number >= it.wanted_since;
        }
        self.acknowledged = Some(sent.heading);
        if let Some(models) = sent.models {
            self.models = (*models, !self.models.1);
        }
    }

    /// The next snapshot. It lists at least one changed entity, even if that is over the budget.
    pub(super) fn snapshot(&mut self, viewer: &Viewer, header: Header, budget: usize) -> Vec<u8> {
        std::mem::take(&mut self.landed).into_iter().for_each(|sent| self.take_in(sent));
        self.number += 1;
        let is_any_resting = self.track(viewer);
        let waiting = (0..self.tracked.len()).filter(|&index| !self.tracked[index].confirmed);
        let (mut changed, mut removed): (Vec<_>, Vec<_>) =
            waiting.partition(|&index| self.tracked[index].wanted.is_some());
        let listable = removed.len() + changed.len();
        changed.retain(|&index| self.tracked[index].is_due);
        let due = changed.len();
        let most_removals = (budget / BUDGET_BYTES_PER_REMOVAL).clamp(1, MAX_LISTED);
        if removed.len() >= most_removals {
            // A client that confirms no removals gets nothing new, or they would pile up for ever.
            changed.retain(|&index| self.tracked[index].sends > 0);
            removed.truncate(most_removals);
        }

        // The costs are last time's until an attempt has measured them, so start generously, unless
        // that has just failed.
        let mut room_bits = budget as u32 * if self.was_cut { 15 } else { 32 } / 2;
        loop {
            self.keep_most_urgent(&mut changed, room_bits);
            let complete = !is_any_resting && removed.len() + changed.len() == listable;
            let (bytes, sent) =
                self.encode(viewer.scene, Header { complete, ..header }, &removed, &changed);
            self.was_cut = changed.len() < due;
            if bytes.len() <= budget || changed.len() <= 1 {
                for &index in &changed {
                    let tracked = &mut self.tracked[index];
                    (tracked.priority, tracked.rests) = (0.0, tracked.period - 1);
                    tracked.sends = tracked.sends.wrapping_add(1);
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

    /// Cuts `changed` down to what should fit, leaving it in order of id.
    fn keep_most_urgent(&self, changed: &mut Vec<usize>, room_bits: u32) {
        let cost = |index: &usize| self.tracked[*index].cost_bits;
        if changed.len() <= MAX_LISTED && changed.iter().map(cost).sum::<u32>() <= room_bits {
            return;
        }
        // The bits of a float that is not negative are in its order.
        changed.sort_by_cached_key(|&index| !self.tracked[index].priority.to_bits());
        let mut spent = 0;
        let fitting = changed.iter().take_while(|index| {
            spent += cost(index);
            spent <= room_bits
        });
        changed.truncate(fitting.count().clamp(1, MAX_LISTED));
        changed.sort_unstable();
    }

    fn encode(
        &mut self,
        scene: &Scene,
        header: Header,
        removed: &[usize],
        changed: &[usize],
    ) -> (Vec<u8>, Sent) {
        let base = self.acknowledged.filter(|it| self.number - it.snapshot <= MAX_CONTEXT_AGE);
        let age = base.map_or(0, |it| self.number - it.snapshot);
        let [low, high, ..] = self.number.to_le_bytes();
        let mut bytes = Vec::with_capacity(64 + changed.len() * 4);
        bytes.extend::<[u8; PREFIX_BYTES]>([SNAPSHOT_BIT | age as u8, low, high]);
        let (mut coder, is_kept) =
            (Encoder::new(bytes), self.in_flight.iter().all(|it| it.models.is_none()));
        choice_of_models(&mut coder, (self.models.1, is_kept));
        let mut context =
            Context::new(coder, self.models.0.clone(), (&scene.layouts, self.tick_hz), base);
        context.header(
            (self.number, age),
            Header { removed: removed.len() as u32, changed: changed.len() as u32, ..header },
        );

        warm(changed.iter().map(|&index| &self.tracked[index]));
        let removed: Vec<_> = removed.iter().map(|&index| self.tracked[index].id).collect();
        let mut last = 0;
        for id in &removed {
            context.removal(id.get() - last - 1);
            last = id.get();
        }
        let mut last = 0;
        let changed = changed.iter().map(|&index| {
            let (it, start) = (&mut self.tracked[index], context.coder.bits());
            let known = it
                .baseline
                .as_deref()
                .filter(|known| it.sends.wrapping_sub(known.send) <= MAX_VERSIONS as u32);
            let (base, trail) =
                (known.map(|it| &it.version), known.and_then(|it| it.trail.as_ref()));
            let baseline = base.map_or(Baseline::None(it.kind), |it| {
                Baseline::Snapshot(it.snapshot, trail.is_some())
            });
            context.intro(Intro { skipped: it.id.get() - last - 1, baseline });
            let (tier, values) =
                (it.wanted.unwrap_or_default(), scene.view.at(it.index as usize).lanes());
            let may_have_stirred = base
                .is_none_or(|base| scene.places[it.index as usize].changes(tier)[1] > base.tick);
            let version =
                context.entity(it.kind, Subject { base, trail, tier, values, may_have_stirred });
            (last, it.cost_bits) = (it.id.get(), context.coder.bits().saturating_sub(start).max(1));
            (it.id, version, it.sends)
        });
        let changed = changed.collect();
        let Context { coder, models, heading, .. } = context;
        (
            coder.finish(),
            Sent { heading, models: is_kept.then(|| Box::new(models)), removed, changed },
        )
    }

    fn find(&self, id: EntityId) -> Option<usize> {
        self.tracked.binary_search_by_key(&id, |tracked| tracked.id).ok()
    }
}

/// Reads baselines ahead of their use. A large room's are not in the cache, and this way the waits for them overlap.
fn warm<'a>(tracked: impl Iterator<Item = &'a Tracked>) {
    let baselines = tracked.filter_map(|it| it.baseline.as_deref());
    std::hint::black_box(baselines.fold(0, |sum, it| sum ^ it.send ^ it.version.glance()));
}
