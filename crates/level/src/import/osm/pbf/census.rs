//! Counts what a block holds, without the memory that decoding it would take.

use prost::encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field};

/// The block's own fields, and those of its table of strings and its groups. Damage is left for the decoder to find.
pub(super) fn count(block: &[u8]) -> usize {
    parts(block).map(|part| 1 + parts(part).count()).sum()
}

/// The fields of a message that are text or messages.
fn parts(mut message: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        loop {
            let (tag, kind) = decode_key(&mut message).ok()?;
            if kind == WireType::LengthDelimited {
                let length = usize::try_from(decode_varint(&mut message).ok()?).ok()?;
                return message.split_off(..length);
            }
            skip_field(kind, tag, &mut message, DecodeContext::default()).ok()?;
        }
    })
}
