//! One entity as one client was sent it, and how it is coded against an earlier version.

use tickhost_core::Tick;
use tickhost_core::schema::{Audience, FieldInfo, KindInfo, Shape};

use super::arithmetic::{Coder, Lengths};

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
    fn sees(self, field: &FieldInfo) -> bool {
        match field.audience {
            Audience::Everyone => true,
            Audience::Near => !self.rough,
            Audience::Owner => self.owned,
            Audience::Host => false,
        }
    }

    /// How many low bits of the field are not sent.
    #[inline]
    fn shift(self, field: &FieldInfo) -> u8 {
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

/// A number, and what its past says about its next value.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lane {
    pub(super) value: i32,
    /// Its change a tick since its baseline.
    slope: f32,
    /// Whether following the slope would have beaten holding still, last time.
    steady: bool,
    /// Which of its models codes it next, by how large its last residual was.
    model: u8,
}

/// The models of one lane. The first is for a value with no baseline.
pub(super) type LaneModels = [Lengths; 7];

impl Lane {
    #[inline]
    fn along_slope(&self, ticks: f32) -> i32 {
        self.value.wrapping_add(nearest(f64::from(self.slope * ticks)))
    }

    #[inline]
    pub(super) fn guess(&self, ticks: f32) -> i32 {
        if self.steady { self.along_slope(ticks) } else { self.value }
    }

    /// Codes `value` as its distance from `guess`, less its low `shift` bits. It lies `ticks` after
    /// this lane, or too long after to matter if that is zero.
    #[inline]
    pub(super) fn code(
        &self,
        coder: &mut impl Coder,
        models: &mut LaneModels,
        (guess, value): (i32, i32),
        (ticks, shift): (f32, u8),
        wrap: impl Fn(i32) -> i32,
    ) -> Self {
        let guess = drop_bits(guess, shift) << shift;
        let residual = wrap(value.wrapping_sub(guess)) >> shift;
        let residual = coder.signed(&mut models[usize::from(self.model)], residual);
        let value = wrap(guess.wrapping_add(residual << shift));
        let change = wrap(value.wrapping_sub(self.value));
        let slope_miss = wrap(value.wrapping_sub(self.along_slope(ticks)));
        Self {
            value,
            slope: if ticks > 0.0 { change as f32 / ticks } else { 0.0 },
            steady: slope_miss.unsigned_abs() < change.unsigned_abs(),
            model: match residual.unsigned_abs() {
                _ if self.model == 0 => 1,
                0 => 2,
                1 => 3,
                2..=4 => 4,
                5..=24 => 5,
                _ => 6,
            },
        }
    }
}

/// An entity in one snapshot.
#[derive(Clone, Debug)]
pub(crate) struct Version {
    pub(crate) snapshot: u32,
    pub(crate) tick: Tick,
    pub(crate) tier: Tier,
    lanes: Vec<Lane>,
}

impl Version {
    /// A version whose lanes are yet to be coded.
    pub(crate) fn new(snapshot: u32, tick: Tick, tier: Tier, kind: &KindInfo) -> Self {
        Self { snapshot, tick, tier, lanes: vec![Lane::default(); kind.lanes] }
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
        let before = |lane: usize| base.map_or(Lane::default(), |base| base.lanes[lane]);
        let tier = self.tier;
        let mut code = |lanes: &mut [Lane], field: &FieldInfo, lane: usize, guess: i32| {
            let pair = (guess, values.get(lane).copied().unwrap_or(0));
            let (span, wrap) = ((ticks, tier.shift(field)), |counts| field.wrap(counts));
            lanes[lane] = before(lane).code(coder, &mut models[lane], pair, span, wrap);
        };
        let lanes = &mut self.lanes;
        let seen = || kind.fields.iter().filter(|field| tier.sees(field));
        for field in seen().filter(|field| field.rate_index.is_none()) {
            // A quaternion's largest part goes last, since the other three all but give it.
            let largest = (field.shape == Shape::Rotation)
                .then(|| field.lanes.clone().max_by_key(|&at| before(at).value.unsigned_abs()))
                .flatten();
            for lane in field.lanes.clone().filter(|&lane| Some(lane) != largest) {
                code(lanes, field, lane, before(lane).guess(ticks));
            }
            if let Some(lane) = largest {
                let squares = lanes[field.lanes.clone()].iter().map(|it| square(it.value.into()));
                let size = (square(1.0 / field.unit) - squares.sum::<f64>()).max(0.0).sqrt();
                code(lanes, field, lane, nearest(size.copysign(before(lane).value.into())));
            }
        }
        // What has a rate has moved by the mean of that rate then and now.
        for (field, rate) in seen().filter_map(|it| Some((it, &kind.fields[it.rate_index?]))) {
            let scale = f64::from(ticks) / f64::from(tick_hz) * rate.unit / field.unit / 2.0;
            for (lane, rate) in field.lanes.clone().zip(rate.lanes.clone()) {
                let rates = f64::from(before(rate).value) + f64::from(lanes[rate].value);
                code(lanes, field, lane, before(lane).value.wrapping_add(nearest(rates * scale)));
            }
        }
    }
}

#[inline]
fn drop_bits(value: i32, shift: u8) -> i32 {
    value.wrapping_add((1 << shift) >> 1) >> shift
}

#[inline]
fn nearest(value: f64) -> i32 {
    (value + 0.5f64.copysign(value)) as i32
}

fn square(value: f64) -> f64 {
    value * value
}
