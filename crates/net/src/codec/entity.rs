//! The order in which an entity's lanes are coded, and what each is guessed from. What is coded early
//! helps with the rest: the turn with the velocity, and the velocity with the position.

use std::array::from_fn;

use tickhost_core::math::Vec3;
use tickhost_core::schema::Shape;

use super::arithmetic::Coder;
use super::lane::{Forecast, Lane, nearest, size};
use super::layout::{Layout, MOTION_LANES, POS, ROT, Slot, VEL};
use super::models::KindModels;
use super::steering;
use super::version::{Rest, Tier, Trail, Version};

type Motion = [Lane; MOTION_LANES];

/// The coding of one entity.
pub(super) struct Pass<'a, C> {
    pub(super) coder: &'a mut C,
    pub(super) models: &'a mut KindModels,
    pub(super) layout: &'a Layout,
    pub(super) tier: Tier,
    pub(super) tick_hz: f32,
    /// The time since the baseline, or zero if that is too long to matter.
    pub(super) ticks: f32,
    /// As the view has them. A decoder leaves these empty.
    pub(super) values: &'a [i32],
}

impl<C: Coder> Pass<'_, C> {
    /// Turns a copy of the baseline's motion into the new one.
    pub(super) fn motion(&mut self, version: &mut Version, trail: Option<&Trail>) {
        let (tier, mut before) = (self.tier, version.motion);
        let [rot, vel, pos] = [self.layout.rot, self.layout.vel, self.layout.pos]
            .map(|it| it.filter(|it| tier.sees(it.field)));
        trail.into_iter().for_each(|trail| self.refresh(&mut before, trail, version.steers));
        version.motion = Motion::default();
        let now = &mut version.motion;
        let surprise = rot.map_or(0, |slot| self.plain(slot, &before, now, 0));
        if let Some(slot) = vel {
            let values = |lanes: &Motion| from_fn(|at| lanes[ROT + at].value);
            let turn = rot.and_then(|rot| steering::turn(rot.field, values(&before), values(now)));
            version.steers = self.velocity(slot, (&before, now), (turn, version.steers), surprise);
        }
        match (pos, vel) {
            (Some(pos), Some(vel)) => self.following(pos, vel, &before, now),
            (Some(pos), None) => _ = self.plain(pos, &before, now, surprise),
            (None, _) => {}
        }
    }

    /// Brings slopes, which are means since an older baseline, up to date with the last snapshot's change.
    fn refresh(&self, before: &mut Motion, trail: &Trail, steers: bool) {
        let Layout { rot, vel, pos, .. } = *self.layout;
        let mut earlier = trail.values;
        let turn = rot.filter(|_| steers && vel.is_some()).and_then(|rot| {
            steering::turn(
                rot.field,
                from_fn(|at| earlier[ROT + at]),
                from_fn(|at| before[ROT + at].value),
            )
        });
        if let Some(turn) = turn {
            let turned = turn * Vec3::from_array(from_fn(|axis| earlier[VEL + axis] as f32));
            earlier[VEL..POS].copy_from_slice(&turned.to_array().map(|it| nearest(it.into())));
        }
        for slot in [rot, vel.or(pos)].into_iter().flatten() {
            for at in slot.lanes() {
                let change = slot.field.wrap(before[at].value.wrapping_sub(earlier[at]));
                before[at].refresh(change, trail.ticks, self.tier.shift(slot.field));
            }
        }
    }

    /// Turns the baseline's other fields, which it shares, into the new ones. `may_differ` spares an encoder a look.
    pub(super) fn rest(&mut self, version: &mut Version, was: Option<Tier>, may_differ: bool) {
        let (layout, tier, had_stirred) = (self.layout, self.tier, version.has_stirred);
        let differs = |it: &Slot, before: &[Lane]| {
            let values = self.values.get(it.field.lanes.clone()).unwrap_or_default();
            (values.iter().zip(&before[it.lanes()]))
                .any(|(&value, lane)| tier.round(it.field, value) != lane.value)
        };
        let unpack = || match &version.rest {
            Some(rest) => rest.unpack(layout),
            None => vec![Lane::default(); layout.rest_lanes],
        };
        let looked_at = may_differ.then(unpack);
        version.has_stirred = !layout.rest.is_empty()
            && (was != Some(tier) || {
                let mut seen = layout.rest.iter().filter(|it| tier.sees(it.field));
                let stirs =
                    looked_at.as_ref().is_some_and(|before| seen.any(|it| differs(it, before)));
                self.coder.bit(&mut self.models.stirs[usize::from(had_stirred)], stirs)
            });
        if !version.has_stirred {
            return;
        }
        let mut before = looked_at.unwrap_or_else(unpack);
        let mut now: Vec<_> =
            before.iter().map(|it| if was.is_some() { it.at_rest() } else { *it }).collect();
        if !had_stirred {
            before.copy_from_slice(&now);
        }
        let (before, now) = (&before[..], &mut now[..]);
        for (index, &slot) in layout.rest.iter().enumerate() {
            if !tier.sees(slot.field) {
                now[slot.lanes()].fill(Lane::default());
                continue;
            }
            let past = if was.is_none() {
                2
            } else {
                usize::from(before[slot.lanes()].iter().any(|it| it.slope != 0.0))
            };
            if !self.coder.bit(&mut self.models.changes[index][past], differs(&slot, before)) {
                continue;
            }
            let rate = slot.field.rate_index.map(|index| &layout.kind.fields[index]);
            match rate.and_then(|rate| layout.rest.iter().find(|it| std::ptr::eq(it.field, rate))) {
                Some(&rate) => self.following(slot, rate, before, now),
                None if slot.field.shape.is_continuous() => _ = self.plain(slot, before, now, 0),
                None => self.whole(slot, before, now),
            }
        }
        version.rest = Some(Rest::pack(now));
    }

    fn whole(&mut self, slot: Slot, before: &[Lane], now: &mut [Lane]) {
        for (part, at) in slot.lanes().enumerate() {
            let (value, models) =
                (self.value(slot, part), &mut self.models.whole[slot.models + part.min(1)]);
            now[at] = before[at].code_whole(self.coder, models, value, self.ticks);
        }
    }

    /// Codes a field from its own past, and returns its greatest surprise.
    fn plain(&mut self, slot: Slot, before: &[Lane], now: &mut [Lane], hint: u8) -> u8 {
        let (field, before, now) = (slot.field, &before[slot.lanes()], &mut now[slot.lanes()]);
        // A quaternion's largest part goes last, since the other three all but give it.
        let last = (field.shape == Shape::Rotation)
            .then(|| (0..4).max_by_key(|&at| before[at].value.unsigned_abs()))
            .flatten();
        let mut surprise = 0;
        for (part, &from) in before.iter().enumerate().filter(|it| Some(it.0) != last) {
            let pace = size(((from.slope * self.ticks) as i32 >> self.tier.shift(field)) / 3);
            now[part] = self.code(
                slot,
                (part, part),
                from,
                from.forecast(self.ticks, pace.max(hint).max(surprise)),
            );
            surprise = surprise.max(now[part].surprise());
        }
        if let Some(part) = last {
            let others = (0..4).filter(|&at| at != part).map(|at| now[at].value);
            let squares: f64 = others.map(|it| f64::from(it) * f64::from(it)).sum();
            let (from, one) = (before[part], 1.0 / field.unit);
            let exact = (one * one - squares).max(0.0).sqrt().copysign(from.value.into());
            // The larger the others are, the more their rounding shows in it.
            let hint = ((squares.sqrt() * field.unit * 6.0) as u8).min(4);
            let is_still = (0..4).all(|at| at == part || now[at].value == before[at].value);
            let start = if is_still && from.value != 0 { from.value } else { nearest(exact) };
            let trend = if is_still { 0.0 } else { (exact - f64::from(start)) as f32 };
            let forecast = Forecast {
                start,
                trend,
                steady: trend.abs() > 0.25,
                hint: if is_still { 0 } else { hint },
            };
            now[part] = self.code(slot, (part, 4), from, forecast);
        }
        surprise
    }

    /// Returns whether it turned with the entity.
    fn velocity(
        &mut self,
        slot: Slot,
        (before, now): (&Motion, &mut Motion),
        (turn, steers): (Option<tickhost_core::math::Quat>, bool),
        mut hint: u8,
    ) -> bool {
        let straight = from_fn(|axis| before[VEL + axis]);
        let turned = turn.map(|turn| steering::turned(straight, turn));
        let from = turned.filter(|_| steers).unwrap_or(straight);
        // Models go by role, not by axis: the faster level axis, the slower, and then the height.
        let main = if from[0].value.unsigned_abs() > from[2].value.unsigned_abs() { 0 } else { 2 };
        for (role, axis) in [main, 2 - main, 1].into_iter().enumerate() {
            now[VEL + axis] =
                self.code(slot, (axis, role), from[axis], from[axis].forecast(self.ticks, hint));
            if role == 0 {
                hint = hint.max(now[VEL + axis].surprise());
            }
        }
        let miss = |from| {
            steering::vector(from)
                .distance_squared(steering::vector(from_fn(|axis| now[VEL + axis])))
        };
        turned.map_or(steers, |turned| miss(turned) <= miss(straight))
    }

    /// Codes a field whose rate is already coded.
    fn following(&mut self, slot: Slot, rate: Slot, before: &[Lane], now: &mut [Lane]) {
        let per_tick = (rate.field.unit / slot.field.unit) as f32 / self.tick_hz;
        for (part, (at, rate_at)) in slot.lanes().zip(rate.lanes()).enumerate() {
            let rates = [before[rate_at], now[rate_at]];
            let change = rates[1].value.wrapping_sub(rates[0].value) >> self.tier.shift(rate.field);
            let forecast = before[at].follow(rates, per_tick, self.ticks, size(change / 2));
            now[at] = self.code(slot, (part, part), before[at], forecast);
        }
    }

    #[inline]
    fn value(&self, slot: Slot, part: usize) -> i32 {
        self.values
            .get(slot.field.lanes.start + part)
            .map_or(0, |&it| self.tier.round(slot.field, it))
    }

    #[inline]
    fn code(
        &mut self,
        slot: Slot,
        (part, role): (usize, usize),
        from: Lane,
        forecast: Forecast,
    ) -> Lane {
        let (value, span) = (self.value(slot, part), (self.ticks, self.tier.shift(slot.field)));
        from.code(
            self.coder,
            &mut self.models.smooth[slot.models + role],
            (forecast, value),
            span,
            |it| slot.field.wrap(it),
        )
    }
}
