/// Which of the last 128 numbered packets have come.
#[derive(Debug)]
pub(crate) struct Arrivals {
    newest: Option<u16>,
    /// The lowest bit is the newest packet. Packets from before the first count as having come.
    bits: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    Newest,
    Overtaken,
    /// It has come before, or is too old to tell.
    Repeat,
}

impl Arrivals {
    /// The newest few may only have been overtaken, so they do not count towards the loss.
    const UNSETTLED: u32 = 4;

    pub(crate) fn note(&mut self, number: u16) -> Arrival {
        let ahead = self.newest.map_or(1, |newest| number.wrapping_sub(newest) as i16);
        if ahead > 0 {
            self.newest = Some(number);
            self.bits = self.bits.checked_shl(ahead as u32).unwrap_or(0) | 1;
            return Arrival::Newest;
        }
        match 1u128.checked_shl(ahead.unsigned_abs().into()) {
            Some(bit) if self.bits & bit == 0 => {
                self.bits |= bit;
                Arrival::Overtaken
            }
            _ => Arrival::Repeat,
        }
    }

    /// The share of recent packets that never came.
    pub(crate) fn loss(&self) -> f32 {
        (!self.bits >> Self::UNSETTLED).count_ones() as f32 / (128 - Self::UNSETTLED) as f32
    }
}

impl Default for Arrivals {
    fn default() -> Self {
        Self { newest: None, bits: u128::MAX }
    }
}
