//! Noise from whole-number hashes and the four exact operations, so it has the same bits everywhere.

use tickhost_core::Rng;
use tickhost_core::math::{Vec2, vec2};

const GRADIENTS: [Vec2; 8] = {
    const A: f32 = 0.923_879_5;
    const B: f32 = 0.382_683_43;
    [
        vec2(A, B),
        vec2(B, A),
        vec2(-B, A),
        vec2(-A, B),
        vec2(-A, -B),
        vec2(-B, -A),
        vec2(B, -A),
        vec2(A, -B),
    ]
};

/// One layer of gradient noise, from about -0.7 to 0.7.
#[derive(Clone, Copy, Debug)]
pub(super) struct Noise {
    key: u32,
    /// Keeps the layers' lattices, on which each is zero, from lining up.
    offset: Vec2,
    per_m: f32,
}

impl Noise {
    pub(super) fn new(rng: &mut Rng, wavelength_m: f32) -> Self {
        let (key, offset) = (rng.bits() as u32, vec2(rng.unit(), rng.unit()));
        Self { key, offset, per_m: 1.0 / wavelength_m }
    }

    #[inline]
    pub(super) fn at(&self, place: Vec2) -> f32 {
        let own = place * self.per_m + self.offset;
        let (x, z) = (floor(own.x), floor(own.y));
        let share = own - vec2(x as f32, z as f32);
        let corner = |right: i32, back: i32| {
            let gradient = GRADIENTS[(hash(self.key, x + right, z + back) >> 29) as usize];
            gradient.dot(share - vec2(right as f32, back as f32))
        };
        let ease = share * share * share * (share * (share * 6.0 - 15.0) + 10.0);
        let row = |back: i32| mix(corner(0, back), corner(1, back), ease.x);
        mix(row(0), row(1), ease.y)
    }

    /// The same along one line.
    #[inline]
    pub(super) fn along(&self, z: f32) -> f32 {
        self.at(vec2(0.0, z))
    }
}

#[inline]
pub(super) fn hash(key: u32, x: i32, z: i32) -> u32 {
    let bits = key ^ (x as u32).wrapping_mul(0x9e37_79b1) ^ (z as u32).wrapping_mul(0x85eb_ca77);
    let bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    (bits ^ bits >> 15).wrapping_mul(0x846c_a68b)
}

#[inline]
pub(super) fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Eases from zero at `start` to one at `end`.
#[inline]
pub(super) fn ramp(start: f32, end: f32, at: f32) -> f32 {
    let share = ((at - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// `f32::floor` is a call into libm on plain x86-64.
#[inline]
pub(super) fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole.saturating_sub(i32::from(value < whole as f32))
}
