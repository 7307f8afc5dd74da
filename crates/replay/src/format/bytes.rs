//! Whole numbers as LEB128.

use crate::Error;

pub(crate) fn put(out: &mut Vec<u8>, number: impl Into<u64>) {
    let mut rest = number.into();
    while rest >= 0x80 {
        out.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    out.push(rest as u8);
}

/// What is left of a payload.
pub(crate) struct Bytes<'a>(pub(crate) &'a [u8]);

impl<'a> Bytes<'a> {
    pub(crate) fn number<T: TryFrom<u64>>(&mut self) -> Result<T, Error> {
        let mut number = 0;
        for shift in (0..63).step_by(7) {
            let byte = self.take(1)?[0];
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return T::try_from(number).map_err(|_| too_large());
            }
        }
        Err(too_large())
    }

    pub(crate) fn take(&mut self, count: usize) -> Result<&'a [u8], Error> {
        self.0.split_off(..count).ok_or_else(|| Error::damaged("a chunk ends early"))
    }

    /// A length, and then that many bytes.
    pub(crate) fn counted(&mut self) -> Result<&'a [u8], Error> {
        let count = self.number()?;
        self.take(count)
    }
}

pub(super) fn too_large() -> Error {
    Error::damaged("a number in a chunk is too large")
}
