//! One entity as one client was sent it, and how it is coded against an earlier version.

use tickhost_core::Tick;
use tickhost_core::schema::{Audience, FieldInfo, KindInfo};

use super::arithmetic::Coder;
use super::entity::Pass;
use super::lane::{Lane, LaneModels, drop_bits};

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
    pub(super) fn sees(self, field: &FieldInfo) -> bool {
        match field.audience {
            Audience::Everyone => true,
            Audience::Near => !self.rough,
            Audience::Owner => self.owned,
            Audience::Host => false,
        }
    }

    /// How many low bits of the field are not sent.
    #[inline]
    pub(super) fn shift(self, field: &FieldInfo) -> u8 {
        if self.rough { field.fine_bits } else { 0 }
    }

    /// Replaces `seen` with what a client at this tier gets of `lanes`.
    pub(crate) fn filter(self, kind: &KindInfo, lanes: &[i32], seen: &mut Vec<i32>) {
        seen.clear();
        seen.resize(lanes.len(), 0);
        for field in kind.fields.iter().filter(|field| self.sees(field)) {
            let shift = self.shift(field);
            for lane in field.lanes.clone() {
                seen[lane] = field.wrap(drop_bits(lanes[lane], shift) << shift);
            }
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
    pub(super) lanes: Vec<Lane>,
}

impl Version {
    /// A version whose lanes are yet to be coded.
    pub(crate) fn new(snapshot: u32, tick: Tick, tier: Tier, kind: &KindInfo) -> Self {
        Self { snapshot, tick, tier, steers: false, lanes: vec![Lane::default(); kind.lanes] }
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = i32> {
        self.lanes.iter().map(|lane| lane.value)
    }

    /// Codes `values`, which a decoder leaves empty, against `base`.
    pub(super) fn code(
        &mut self,
        coder: &mut impl Coder,
        models: &mut [LaneModels],
        (kind, tick_hz): (&KindInfo, u16),
        base: Option<&Self>,
        values: &[i32],
    ) {
        // An entity that is last known from over a second ago has been at rest since.
        let ticks = base.map_or(0, |base| self.tick.wrapping_sub(base.tick));
        let ticks = if ticks > tick_hz.into() { 0.0 } else { ticks as f32 };
        let (tier, tick_hz) = (self.tier, tick_hz.into());
        Pass { coder, models, kind, tier, tick_hz, ticks, base, values }.run(self);
    }
}
