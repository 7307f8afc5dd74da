//! Counts what each address holds.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// It remembers an address only while that holds something.
#[derive(Clone)]
pub(crate) struct Tally {
    per_address: usize,
    counts: Arc<Mutex<Counts>>,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: BTreeMap<IpAddr, usize>,
}

/// One in a [`Tally`], until it is dropped.
pub(crate) struct Share {
    tally: Tally,
    address: Option<IpAddr>,
}

impl Tally {
    pub(crate) fn new(per_address: usize) -> Self {
        Self { per_address, counts: Arc::default() }
    }

    /// Counts one more, unless the address is at its limit. Loopback and `None` have no limit.
    pub(crate) fn take(&self, address: Option<IpAddr>) -> Option<Share> {
        let address = address.and_then(holder);
        let mut counts = self.counts();
        if let Some(address) = address {
            let held = counts.by_address.get(&address).copied().unwrap_or(0);
            if held >= self.per_address {
                return None;
            }
            counts.by_address.insert(address, held + 1);
        }
        counts.total += 1;
        Some(Share { tally: self.clone(), address })
    }

    pub(crate) fn total(&self) -> usize {
        self.counts().total
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut counts = self.tally.counts();
        counts.total -= 1;
        let Some(address) = self.address else { return };
        if let Some(held @ 2..) = counts.by_address.remove(&address) {
            counts.by_address.insert(address, held - 1);
        }
    }
}

/// What an address is counted under. One IPv6 subscriber has a whole /64 to choose from.
fn holder(address: IpAddr) -> Option<IpAddr> {
    match address.to_canonical() {
        address if address.is_loopback() => None,
        IpAddr::V6(address) => Some(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
        address => Some(address),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_subscriber_is_one_address_and_is_forgotten() {
        let tally = Tally::new(1);
        let take = |address: &str| tally.take(address.parse().ok());
        let held = ["192.0.2.1", "2001:db8::1", "2001:db8:0:1::1", "::1", "::1"].map(take);
        assert!(held.iter().all(Option::is_some));
        assert!(take("::ffff:192.0.2.1").is_none() && take("2001:db8::2").is_none());
        drop(held);
        assert_eq!((tally.total(), tally.counts().by_address.len()), (0, 0));
    }
}
