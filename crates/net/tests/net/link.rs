use std::time::Duration;

use tickhost_core::Rng;
use tickhost_net::{Link, LinkSettings};

use crate::toy::*;

/// Sends 5,000 numbered messages whose first byte is `tag`.
fn carry(settings: LinkSettings, seed: u64, tag: u8) -> Vec<(Duration, u16)> {
    let mut link = Link::new(settings, Rng::new(seed));
    for number in 0..5000u16 {
        link.send(ms(u64::from(number) * 10), [&[tag][..], &number.to_le_bytes()].concat());
    }
    let arrivals = std::iter::from_fn(|| link.poll(Duration::MAX));
    arrivals.map(|(due, bytes)| (due, u16::from_le_bytes([bytes[1], bytes[2]]))).collect()
}

#[test]
fn unreliable_is_lost_repeated_and_reordered() {
    let arrived = carry(bad_link(), 1, 0x80);
    let mut numbers: Vec<_> = arrived.iter().map(|(_, number)| *number).collect();
    assert!(!numbers.is_sorted());
    numbers.sort_unstable();
    numbers.dedup();
    assert!(
        (4400..4600).contains(&numbers.len())
            && (180..280).contains(&(arrived.len() - numbers.len()))
    );
    assert!(
        arrived
            .iter()
            .all(|(due, number)| (ms(64)..ms(136)).contains(&(*due - ms(u64::from(*number) * 10))))
    );
}

#[test]
fn reliable_comes_once_in_order() {
    assert!(carry(bad_link(), 1, 2).iter().map(|(_, number)| *number).eq(0..5000));
}

#[test]
fn seed_decides() {
    assert_eq!(carry(bad_link(), 1, 0x80), carry(bad_link(), 1, 0x80));
    assert_ne!(carry(bad_link(), 1, 0x80), carry(bad_link(), 2, 0x80));
}
