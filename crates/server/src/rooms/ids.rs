//! Ids and keys that cannot be guessed.

use crate::refusal::Refusal;

pub(crate) fn random<const N: usize>() -> Result<[u8; N], Refusal> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|_| Refusal::failed("the system has no random bytes"))?;
    Ok(bytes)
}

pub(crate) fn new_id() -> Result<String, Refusal> {
    Ok(random::<12>()?.map(|byte| format!("{byte:02x}")).concat())
}

/// An id that friends can read out: 50 bits, as ten characters of Crockford's base 32.
pub(super) fn new_code() -> Result<String, Refusal> {
    const DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    Ok(random::<10>()?.map(|byte| char::from(DIGITS[usize::from(byte % 32)])).iter().collect())
}
