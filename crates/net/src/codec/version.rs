//! One entity as one client was sent it.

use std::sync::Arc;

use tickhost_core::Tick;
use tickhost_core::schema::{Audience, FieldInfo, KindInfo};

use super::lane::{Lane, drop_bits};
use super::layout::{Layout, MOTION_LANES};

/// How much of an entity a client is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tier {
    /// It lacks the fine bits and the near-only fields.
    pub(crate) rough: bool,
    /// It has the owner-only fields.
    pub(crate) owned: bool,
}

impl Tier {
    #[inline]
    pub(crate) fn sees(self, field: &FieldInfo) -> bool {
        match field.audience {
            Audience::Everyone => true,
            Audience::Near => !self.rough,
            Audience::Owner => self.owned,
            _ => false,
        }
    }

    /// How many low bits of the field are not sent.
    #[inline]
    pub(super) fn shift(self, field: &FieldInfo) -> u8 {
        if self.rough { field.fine_bits } else { 0 }
    }

    /// What it makes of a lane of a field that it sees.
    #[inline]
    pub(crate) fn round(self, field: &FieldInfo, lane: i32) -> i32 {
        let shift = self.shift(field);
        field.wrap(drop_bits(lane, shift) << shift)
    }

    /// Replaces `seen` with what a client at this tier gets of `lanes`.
    pub(crate) fn filter(self, kind: &KindInfo, lanes: &[i32], seen: &mut Vec<i32>) {
        seen.clear();
        seen.resize(lanes.len(), 0);
        for field in kind.fields.iter().filter(|field| self.sees(field)) {
            field.lanes.clone().for_each(|lane| seen[lane] = self.round(field, lanes[lane]));
        }
    }
}

/// An entity in one snapshot.
#[derive(Clone, Debug)]
pub(crate) struct Version {
    pub(crate) snapshot: u32,
    pub(crate) tick: Tick,
    pub(crate) tier: Tier,
    /// Whether its velocity turned with it, when it last turned.
    pub(super) steers: bool,
    /// Whether the rest differs from its baseline's. If not, its slopes are of no use.
    pub(super) has_stirred: bool,
    pub(super) motion: [Lane; MOTION_LANES],
    /// With none, all are zero.
    pub(super) rest: Option<Rest>,
}

/// The lanes that are not motion. Most stay at zero, so it holds only the others, each with its place.
#[derive(Clone, Debug)]
pub(super) struct Rest(Arc<[(u32, Lane)]>);

impl Rest {
    pub(super) fn pack(lanes: &[Lane]) -> Self {
        let is_idle = |it: &Lane| it.value == 0 && it.slope == 0.0;
        let mut kept = (0..).zip(lanes.iter().copied()).filter(|it| !is_idle(&it.1));
        // With the length known beforehand, it is allocated once.
        Self((0..kept.clone().count()).map(|_| kept.next().unwrap_or_default()).collect())
    }

    pub(super) fn unpack(&self, layout: &Layout) -> Vec<Lane> {
        let mut lanes = vec![Lane::default().at_rest(); layout.rest_lanes];
        self.0.iter().for_each(|&(at, lane)| lanes[at as usize] = lane);
        lanes
    }
}

/// An entity's motion in the snapshot just before its baseline, which tells how it was changing by then.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trail {
    pub(super) ticks: f32,
    pub(super) values: [i32; MOTION_LANES],
}

impl Version {
    /// Its lanes, in the schema's order.
    pub(crate) fn values(&self, layout: &Layout) -> Vec<i32> {
        let mut values = vec![0; layout.kind.lanes];
        for slot in [&layout.rot, &layout.vel, &layout.pos].into_iter().flatten() {
            let pairs = values[slot.field.lanes.clone()].iter_mut().zip(&self.motion[slot.lanes()]);
            pairs.for_each(|(value, lane)| *value = lane.value);
        }
        for &(at, lane) in self.rest.iter().flat_map(|rest| rest.0.iter()) {
            let at = at as usize;
            let slot = &layout.rest[layout.rest.partition_point(|it| it.at <= at) - 1];
            values[slot.field.lanes.start + at - slot.at] = lane.value;
        }
        values
    }

    /// A number that takes a word from each part of its memory.
    #[inline]
    pub(crate) fn glance(&self) -> u32 {
        let [first, .., last] = &self.motion;
        let rest = self.rest.as_ref().map_or(0, |it| Arc::strong_count(&it.0));
        (first.value ^ self.motion[MOTION_LANES / 2].value ^ last.value) as u32 ^ rest as u32
    }

    /// The trail that it leaves for the version of the very next snapshot, if that is what `next` is.
    pub(crate) fn trail_of(&self, next: &Self) -> Option<Trail> {
        let follows = self.snapshot.wrapping_add(1) == next.snapshot
            && self.tier == next.tier
            && self.tick < next.tick;
        follows.then(|| Trail {
            ticks: (next.tick - self.tick) as f32,
            values: self.motion.map(|it| it.value),
        })
    }
}
