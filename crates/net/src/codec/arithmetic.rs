//! An adaptive binary arithmetic coder. A field that never changes costs about 0.01 bit.

const ONE: u32 = 1 << 12;

/// The chance of a one in the top 12 bits, and in the rest how many bits it has learnt from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chance(u16);

impl Chance {
    pub(crate) const EVEN: Self = Self((ONE as u16 / 2) << 4);

    /// It learns fast from its first few bits, and then settles.
    const SHIFTS: [u8; 16] = [1, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5];

    #[inline]
    fn learn(&mut self, bit: bool) {
        let (chance, seen) = (self.0 >> 4, self.0 & 15);
        let shift = Self::SHIFTS[usize::from(seen)];
        let chance = if bit {
            chance + ((ONE as u16 - chance) >> shift)
        } else {
            chance - (chance >> shift)
        };
        self.0 = chance << 4 | (seen + 1).min(15);
    }
}

/// What is known of a number's length in bits. Longer ones share the last entry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lengths([Chance; 12]);

impl Lengths {
    pub(crate) const UNKNOWN: Self = Self([Chance::EVEN; 12]);
}

/// Each method takes the value to write and returns it, or ignores it and returns the value read.
pub(crate) trait Coder {
    /// Codes a bit whose chance of being one is `chance` in 4,096.
    fn split(&mut self, chance: u32, bit: bool) -> bool;

    #[inline]
    fn bit(&mut self, chance: &mut Chance, bit: bool) -> bool {
        let bit = self.split(u32::from(chance.0 >> 4), bit);
        chance.learn(bit);
        bit
    }

    fn even(&mut self, bit: bool) -> bool {
        self.split(ONE / 2, bit)
    }

    /// Codes the number's length in unary, which adapts, and then its lower bits, which do not.
    #[inline]
    fn unsigned(&mut self, Lengths(lengths): &mut Lengths, value: u32) -> u32 {
        let mut length = 0;
        while length < 32 && self.bit(&mut lengths[length.min(11)], value >> length != 0) {
            length += 1;
        }
        let below = (0..length.saturating_sub(1)).rev();
        below.fold(u32::from(length > 0), |high, place| {
            // Among numbers of one length, the smaller are the more likely.
            let chance = if high == 1 { ONE * 13 / 32 } else { ONE / 2 };
            high << 1 | u32::from(self.split(chance, value >> place & 1 != 0))
        })
    }

    #[inline]
    fn signed(&mut self, lengths: &mut Lengths, negative: &mut Chance, value: i32) -> i32 {
        let size = self.unsigned(lengths, value.unsigned_abs()) as i32;
        if size != 0 && self.bit(negative, value < 0) { size.wrapping_neg() } else { size }
    }
}

/// The numbers that the bits so far allow, less the leading bytes on which they all agree.
struct Interval {
    low: u32,
    high: u32,
}

impl Interval {
    const WHOLE: Self = Self { low: 0, high: u32::MAX };

    #[inline]
    fn middle(&self, chance: u32) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(chance)) >> 12) as u32
    }

    #[inline]
    fn narrow(&mut self, middle: u32, bit: bool, mut settled: impl FnMut(u8)) {
        if bit {
            self.high = middle
        } else {
            self.low = middle + 1
        }
        while (self.low ^ self.high) >> 24 == 0 {
            settled((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
        }
    }
}

pub(crate) struct Encoder {
    interval: Interval,
    bytes: Vec<u8>,
}

impl Encoder {
    /// An encoder that appends to `bytes`.
    pub(crate) fn new(bytes: Vec<u8>) -> Self {
        Self { interval: Interval::WHOLE, bytes }
    }

    /// The length so far in bits, to within one.
    pub(crate) fn bits(&self) -> u32 {
        self.bytes.len() as u32 * 8 + (self.interval.high - self.interval.low).leading_zeros()
    }

    /// One more byte is enough, because a decoder reads zeros past the end.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.bytes.push((self.interval.low >> 24) as u8 + 1);
        self.bytes
    }
}

impl Coder for Encoder {
    #[inline]
    fn split(&mut self, chance: u32, bit: bool) -> bool {
        let middle = self.interval.middle(chance);
        self.interval.narrow(middle, bit, |byte| self.bytes.push(byte));
        bit
    }
}

pub(crate) struct Decoder<'a> {
    interval: Interval,
    window: u32,
    bytes: &'a [u8],
    settled: usize,
}

impl<'a> Decoder<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        let window = u32::from_be_bytes([0, 1, 2, 3].map(|at| bytes.get(at).copied().unwrap_or(0)));
        Self { interval: Interval::WHOLE, window, bytes, settled: 0 }
    }

    /// Whether it has read more than an encoder can have written.
    pub(crate) fn is_overrun(&self) -> bool {
        self.settled >= self.bytes.len()
    }

    /// Whether it has read just what an encoder that stopped here wrote.
    pub(crate) fn is_at_end(&self) -> bool {
        self.settled + 1 == self.bytes.len()
    }
}

impl Coder for Decoder<'_> {
    #[inline]
    fn split(&mut self, chance: u32, _: bool) -> bool {
        let middle = self.interval.middle(chance);
        let bit = self.window <= middle;
        self.interval.narrow(middle, bit, |_| {
            let next = self.bytes.get(self.settled + 4).copied().unwrap_or(0);
            self.window = self.window << 8 | u32::from(next);
            self.settled += 1;
        });
        bit
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn code(coder: &mut impl Coder, values: &[i32]) -> Vec<i32> {
        let (mut lengths, mut negative) = (Lengths::UNKNOWN, Chance::EVEN);
        values.iter().map(|&value| coder.signed(&mut lengths, &mut negative, value)).collect()
    }

    fn encode(values: &[i32]) -> Vec<u8> {
        let mut encoder = Encoder::new(Vec::new());
        code(&mut encoder, values);
        encoder.finish()
    }

    proptest! {
        #[test]
        fn any_numbers_come_back(
            values in prop::collection::vec(
                prop_oneof![Just(0), -9..9, any::<i32>(), Just(i32::MIN)], 0..400)
        ) {
            let bytes = encode(&values);
            let mut decoder = Decoder::new(&bytes);
            prop_assert_eq!(code(&mut decoder, &vec![0; values.len()]), values);
            prop_assert!(decoder.is_at_end());
        }
    }

    #[test]
    fn zeros_are_nearly_free() {
        assert!(encode(&[0; 10_000]).len() < 20);
    }
}
