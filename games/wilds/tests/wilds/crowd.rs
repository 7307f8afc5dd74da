//! A full room.

use std::collections::BTreeMap;
use std::time::Duration;

use tickhost_core::Setup;
use tickhost_net::{Close, Harness, HostSettings, LinkSettings};
use tickhost_wilds::roster;
use tickhost_wilds::schema::pet;

use crate::scenario::{counter, valley};

/// What a lane carries in one datagram.
const DATAGRAM_BYTES: u64 = 1100;

#[test]
fn sixteen_players_and_ninety_six_pets_fit_one_datagram_whole() {
    // With no budget, nothing is ever left out of a snapshot to make it fit.
    let mut settings = HostSettings::default();
    settings.snapshot_budget_bytes = 1 << 20;
    let mut room = Harness::new(valley(1), Setup::new(1), settings);
    let bots: Vec<_> = (0..16).map(|_| room.join_bot(LinkSettings::new(100.0))).collect();
    let (mut sent, mut sizes, mut truths) = (BTreeMap::new(), Vec::new(), BTreeMap::new());
    let (mut moving, mut seen, mut touching) = (0, 0, 0);
    for tick in 0..1200 {
        room.tick();
        for (peer, stats) in room.host().peers() {
            let bytes = stats.snapshot_bytes - sent.insert(peer, stats.snapshot_bytes).unwrap_or(0);
            assert!(bytes <= DATAGRAM_BYTES, "{bytes} bytes on tick {tick}");
            sizes.extend(Some(bytes).filter(|&bytes| bytes > 0 && tick > 300));
        }
        let truth = room.host().simulation().view();
        moving += truth.of(pet::KIND).filter(|it| it.get(pet::VEL).length() > 1.0).count();
        seen += truth.of(pet::KIND).count();
        let feet: Vec<_> = truth.of(pet::KIND).map(|it| it.get(pet::POS)).collect();
        touching += (0..feet.len())
            .filter(|&at| feet[..at].iter().any(|it| it.distance(feet[at]) < 0.7))
            .count();
        truths.insert(room.host().tick(), truth);
        let Some((at, view)) = room.client(bots[tick % 16]).snapshot().filter(|_| tick > 300)
        else {
            continue;
        };
        // None is starved: each pet is just where the host had it on that tick.
        let places = |view: &tickhost_core::View| {
            view.of(pet::KIND).map(|it| it.get(pet::POS)).collect::<Vec<_>>()
        };
        assert_eq!((roster(view).count(), places(view)), (96, places(&truths[&at])));
    }
    let mean = sizes.iter().sum::<u64>() / sizes.len() as u64;
    assert!(mean < 500 && sizes.len() > 4500, "{mean} bytes");
    assert!(moving * 10 > seen * 8, "{moving} of {seen} moved");
    assert!(touching * 1000 < seen, "{touching} of {seen} touched another");
    let host = room.host().simulation();
    assert_eq!(
        ["pet_fields", "pets_rescued", "out_of_world"].map(|it| counter(host, it)),
        [16, 0, 0]
    );

    let one_too_many = room.join(LinkSettings::default());
    room.run(Duration::from_secs(1));
    assert_eq!(room.client(one_too_many).closed().map(|it| it.code), Some(Close::FULL));
}
