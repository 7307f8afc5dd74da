//! The order in which an entity's lanes are coded, and what each is guessed from. What is coded early
//! helps with the rest: the turn with the velocity, and the velocity with the position.

use tickhost_core::schema::{FieldInfo, KindInfo, Shape};

use super::arithmetic::Coder;
use super::lane::{Forecast, Lane, LaneModels, nearest, size};
use super::steering;
use super::version::{Tier, Version};

/// The coding of one entity.
pub(super) struct Pass<'a, C> {
    pub(super) coder: &'a mut C,
    /// One for each lane, and then one for the last parts of rotations.
    pub(super) models: &'a mut [LaneModels],
    pub(super) kind: &'a KindInfo,
    pub(super) tier: Tier,
    pub(super) tick_hz: f32,
    /// The time since the baseline, or zero if that is too long to matter.
    pub(super) ticks: f32,
    pub(super) base: Option<&'a Version>,
    /// A decoder leaves these empty.
    pub(super) values: &'a [i32],
}

impl<C: Coder> Pass<'_, C> {
    pub(super) fn run(&mut self, version: &mut Version) {
        let (kind, tier) = (self.kind, self.tier);
        let seen = || kind.fields.iter().enumerate().filter(|(_, field)| tier.sees(field));
        let velocity = kind.pos.and_then(|pos| kind.fields[pos].rate_index);
        let mut turn_surprise = 0;
        for (index, field) in seen().filter(|(_, field)| field.rate_index.is_none()) {
            if Some(index) != velocity {
                let surprise = self.plain(field, &mut version.lanes);
                turn_surprise = if Some(index) == kind.rot { surprise } else { turn_surprise };
            }
        }
        if let Some(field) = kind.velocity().filter(|field| tier.sees(field)) {
            self.velocity(field, version, turn_surprise);
        }
        for (field, rate) in seen().filter_map(|(_, it)| Some((it, &kind.fields[it.rate_index?]))) {
            self.following(field, rate, &mut version.lanes);
        }
    }

    /// Codes a field from its own past, and returns its greatest surprise.
    fn plain(&mut self, field: &FieldInfo, lanes: &mut [Lane]) -> u8 {
        // A quaternion's largest part goes last, since the other three all but give it.
        let last = (field.shape == Shape::Rotation)
            .then(|| field.lanes.clone().max_by_key(|&at| self.before(at).value.unsigned_abs()))
            .flatten();
        let mut surprise = 0;
        for lane in field.lanes.clone().filter(|&lane| Some(lane) != last) {
            let from = self.before(lane);
            let pace = size(((from.slope * self.ticks) as i32 >> self.tier.shift(field)) / 3);
            let forecast = from.forecast(self.ticks, pace);
            lanes[lane] = self.code(field, (lane, lane), from, forecast);
            surprise = surprise.max(lanes[lane].surprise());
        }
        if let Some(lane) = last {
            let others = field.lanes.clone().filter(|&at| at != lane).map(|at| lanes[at].value);
            let squares: f64 = others.map(|part| f64::from(part) * f64::from(part)).sum();
            let (from, one) = (self.before(lane), 1.0 / field.unit);
            let part = (one * one - squares).max(0.0).sqrt().copysign(from.value.into());
            // The larger the others are, the more their rounding shows in it.
            let hint = ((squares.sqrt() * field.unit * 6.0) as u8).min(4);
            let (start, trend) = (nearest(part), (part - f64::from(nearest(part))) as f32);
            let forecast = Forecast { start, trend, steady: trend.abs() > 0.25, hint };
            lanes[lane] = self.code(field, (lane, self.kind.lanes), from, forecast);
        }
        surprise
    }

    fn velocity(&mut self, field: &FieldInfo, version: &mut Version, mut hint: u8) {
        let first = field.lanes.start;
        let turn =
            self.base.and_then(|base| steering::turn(self.kind, &base.lanes, &version.lanes));
        let steers = self.base.is_some_and(|base| base.steers);
        let straight = [0, 1, 2].map(|axis| self.before(first + axis));
        let turned = turn.map(|turn| steering::turned(straight, turn));
        let from = turned.filter(|_| steers).unwrap_or(straight);

        // Models go by role, not by axis: the faster level axis, the slower, and then the height.
        let main = if from[0].value.unsigned_abs() > from[2].value.unsigned_abs() { 0 } else { 2 };
        for (role, axis) in [main, 2 - main, 1].into_iter().enumerate() {
            let forecast = from[axis].forecast(self.ticks, hint);
            let lane = self.code(field, (first + axis, first + role), from[axis], forecast);
            version.lanes[first + axis] = lane;
            if role == 0 {
                hint = hint.max(lane.surprise());
            }
        }

        let now = steering::vector([0, 1, 2].map(|axis| version.lanes[first + axis]));
        let miss = |from| steering::vector(from).distance_squared(now);
        version.steers = turned.map_or(steers, |turned| miss(turned) <= miss(straight));
    }

    /// Codes a field whose rate is already coded.
    fn following(&mut self, field: &FieldInfo, rate: &FieldInfo, lanes: &mut [Lane]) {
        let per_tick = (rate.unit / field.unit) as f32 / self.tick_hz;
        for (lane, at) in field.lanes.clone().zip(rate.lanes.clone()) {
            let (from, then, now) = (self.before(lane), self.before(at), lanes[at]);
            let change = now.value.wrapping_sub(then.value) >> self.tier.shift(rate);
            let forecast = from.follow([then, now], per_tick, self.ticks, size(change / 2));
            lanes[lane] = self.code(field, (lane, lane), from, forecast);
        }
    }

    #[inline]
    fn before(&self, lane: usize) -> Lane {
        self.base.map_or(Lane::default(), |base| base.lanes[lane])
    }

    #[inline]
    fn code(
        &mut self,
        field: &FieldInfo,
        (lane, models): (usize, usize),
        from: Lane,
        forecast: Forecast,
    ) -> Lane {
        let value = self.values.get(lane).copied().unwrap_or(0);
        let span = (self.ticks, self.tier.shift(field));
        from.code(self.coder, &mut self.models[models], (forecast, value), span, |it| {
            field.wrap(it)
        })
    }
}
