//! One number, coded as its distance from a guess.

use super::arithmetic::{Chance, Coder, Lengths};

/// How many sizes of difference the models tell apart.
const SIZES: usize = 5;
/// A change of no more steps than this may be only rounding or rocking, and is not followed.
const LEAST_TREND: u32 = 2;

/// A number, and what its past says about its next value.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lane {
    pub(super) value: i32,
    /// Its change a tick since its baseline.
    pub(super) slope: f32,
    /// Whether following the slope would have been far better than holding still, last time.
    steady: bool,
    /// The sign of its last residual, plus one.
    lean: u8,
    /// The size of its last residual, or `None` before its first.
    surprise: Option<u8>,
}

/// What has been learnt of one lane, from all entities of its kind.
#[derive(Clone, Debug)]
pub(super) struct LaneModels {
    /// For a value with no baseline.
    first: Lengths,
    /// By steadiness, by whether the last surprise was none, small or large, and by the hint. Most lanes never
    /// change, and have none.
    later: Option<Box<[[[Lengths; SIZES]; 3]; 2]>>,
    /// The chance of a residual below zero: by steadiness, the sign of the trend, and the lean.
    negative: [[[Chance; 3]; 3]; 2],
}

impl LaneModels {
    pub(super) const UNKNOWN: Self =
        Self { first: Lengths::UNKNOWN, later: None, negative: [[[Chance::EVEN; 3]; 3]; 2] };
}

/// The same for a whole number, which mostly jumps or counts.
#[derive(Clone, Copy, Debug)]
pub(super) struct WholeModels([(Lengths, Chance); 3]);

impl WholeModels {
    pub(super) const UNKNOWN: Self = Self([(Lengths::UNKNOWN, Chance::EVEN); 3]);
}

/// What both sides know of a lane's next value.
#[derive(Clone, Copy, Default)]
pub(super) struct Forecast {
    /// The guess, before the trend.
    pub(super) start: i32,
    /// A change that is expected on top of it if the motion is steady.
    pub(super) trend: f32,
    pub(super) steady: bool,
    /// The size of something that goes with a large residual, such as a fast change or a bump.
    pub(super) hint: u8,
}

impl Lane {
    #[inline]
    pub(super) fn surprise(&self) -> u8 {
        self.surprise.unwrap_or(0)
    }

    /// The same value, when it has not changed.
    pub(super) fn at_rest(self) -> Self {
        Self { value: self.value, lean: 1, surprise: Some(0), ..Self::default() }
    }

    /// Takes the change of its last few ticks for its slope, if rounding cannot explain the difference.
    #[inline]
    pub(super) fn refresh(&mut self, change: i32, ticks: f32, shift: u8) {
        if (change as f32 - self.slope * ticks).abs() > 1.2 * f32::from(1u16 << shift.min(15)) {
            (self.slope, self.steady) = (change as f32 / ticks, change.unsigned_abs() >> shift > 1);
        }
    }

    /// Codes a whole number that lies `ticks` after this one.
    #[inline]
    pub(super) fn code_whole(
        &self,
        coder: &mut impl Coder,
        models: &mut WholeModels,
        value: i32,
        ticks: f32,
    ) -> Self {
        let counted = if self.steady { nearest((self.slope * ticks).into()) } else { 0 };
        let guess = self.value.wrapping_add(counted);
        let (lengths, negative) =
            &mut models.0[if self.steady { 2 } else { usize::from(self.value != 0) }];
        let value = guess.wrapping_add(coder.signed(lengths, negative, value.wrapping_sub(guess)));
        let change = value.wrapping_sub(self.value);
        let slope = if ticks > 0.0 { change as f32 / ticks } else { 0.0 };
        Self {
            value,
            slope,
            steady: (slope - self.slope).abs() * 2.0 < slope.abs(),
            ..self.at_rest()
        }
    }

    /// The forecast from this lane's own past.
    #[inline]
    pub(super) fn forecast(&self, ticks: f32, hint: u8) -> Forecast {
        Forecast { start: self.value, trend: self.slope * ticks, steady: self.steady, hint }
    }

    /// The forecast for a lane whose rate has gone from `then` to `now`. One count of the rate moves
    /// it by `per_tick`.
    #[inline]
    pub(super) fn follow(
        &self,
        [then, now]: [Self; 2],
        per_tick: f32,
        ticks: f32,
        hint: u8,
    ) -> Forecast {
        let [from, to] = [then, now].map(|rate| rate.value as f32 * per_tick);
        let moved = |mean: f32| self.value.wrapping_add(nearest(f64::from(mean * ticks)));
        if then.value == now.value && (self.slope - from).abs() < per_tick {
            // At a constant rate, the slope has the digits that the rate's step rounds away. It
            // has the rounding of two values in it too, so the rate still counts for something.
            return Forecast {
                start: moved(self.slope * 0.7 + from * 0.3),
                hint,
                ..Forecast::default()
            };
        }
        // On a smooth curve the mean of the two rates is off by a twelfth of their second difference.
        let trend = (2.0 * (from - self.slope) - (to - from)) / 12.0 * ticks;
        Forecast { start: moved((from + to) / 2.0), trend, steady: then.steady, hint }
    }

    /// Codes `value`, less its low `shift` bits. It lies `ticks` after this lane, or too long after
    /// to matter if that is zero.
    #[inline]
    pub(super) fn code(
        &self,
        coder: &mut impl Coder,
        models: &mut LaneModels,
        (Forecast { start, trend, steady, hint }, value): (Forecast, i32),
        (ticks, shift): (f32, u8),
        wrap: impl Fn(i32) -> i32,
    ) -> Self {
        let guess = if steady { start.wrapping_add(nearest(trend.into())) } else { start };
        let guess = drop_bits(guess, shift) << shift;
        let lengths = match self.surprise {
            Some(last) => {
                let later = models
                    .later
                    .get_or_insert_with(|| Box::new([[[Lengths::UNKNOWN; SIZES]; 3]; 2]));
                &mut later[usize::from(steady)][usize::from(last.div_ceil(2))][usize::from(hint)]
            }
            None => &mut models.first,
        };
        let rising = usize::from(trend >= 0.0) + usize::from(trend > 0.0);
        let negative = &mut models.negative[usize::from(steady)][rising][usize::from(self.lean)];
        let residual = coder.signed(lengths, negative, wrap(value.wrapping_sub(guess)) >> shift);

        let value = wrap(guess.wrapping_add(residual << shift));
        let change = wrap(value.wrapping_sub(self.value));
        let slope = if ticks > 0.0 { change as f32 / ticks } else { 0.0 };
        let holds = (slope - self.slope).abs() * 2.0 < slope.abs();
        Self {
            value,
            slope,
            steady: holds && change.unsigned_abs() >> shift > LEAST_TREND,
            lean: (residual.signum() + 1) as u8,
            surprise: Some(size(residual)),
        }
    }
}

/// Which of the [`SIZES`] a difference has.
#[inline]
pub(super) fn size(counts: i32) -> u8 {
    match counts.unsigned_abs() {
        0 => 0,
        1 => 1,
        2..=5 => 2,
        6..=20 => 3,
        _ => 4,
    }
}

#[inline]
pub(super) fn drop_bits(value: i32, shift: u8) -> i32 {
    value.wrapping_add((1 << shift) >> 1) >> shift
}

#[inline]
pub(super) fn nearest(value: f64) -> i32 {
    (value + 0.5f64.copysign(value)) as i32
}
