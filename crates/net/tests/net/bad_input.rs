use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tickhost_core::{Content, Setup};
use tickhost_net::{ClientSession, Close, HostSession, HostSettings, LinkSettings, Transmit};

use crate::toy::*;

fn closed_alone(messages: &[Vec<u8>]) -> Close {
    let mut room = open("1 0 1");
    let (bad, good) = (room.join(LinkSettings::default()), room.join(LinkSettings::default()));
    room.run(ms(500));
    messages.iter().for_each(|message| room.send_raw(bad, message));
    let before = room.client(good).stats().snapshots;
    room.run(ms(1000));
    assert_eq!(
        (room.client(good).stats().snapshots, room.host().peers().count()),
        (before + 20, 1)
    );
    room.client(bad).closed().unwrap().clone()
}

/// An input packet with one neutral input.
fn packet(number: u8) -> Vec<u8> {
    vec![1, number & 0x7f, 0, 0, 9, 1, 0, 1, 0, 0]
}

#[test]
fn malformed_closes() {
    let cases: [(&[u8], &str); 5] = [
        (&[], "ends early"),
        (&[77], "does not exist"),
        (&[1, 99, 0, 0, 9, 1, 0, 0], "one to four inputs"),
        (&[1, 99, 0, 0, 9, 0, 1, 0, 0], "number of buttons"),
        (&[2, 1, 1], "1 bytes follow"),
    ];
    for (message, cause) in cases {
        let close = closed_alone(&[message.to_vec()]);
        assert!(close.code == Close::MALFORMED && close.reason.contains(cause), "{close}");
    }
}

#[test]
fn oversized_closes() {
    assert_eq!(closed_alone(&[vec![0; 4097]]).code, Close::TOO_LARGE);
}

#[test]
fn flood_closes() {
    let close = closed_alone(&(0..=255).chain(0..=255).map(packet).collect::<Vec<_>>());
    assert_eq!(
        close,
        Close::new(Close::TOO_FREQUENT, "too many messages: the limit is 150 a second")
    );
    assert!(closed_alone(&vec![vec![2, 1]; 257]).reason.starts_with("too many commands"));
}

#[test]
fn burst_after_a_stall_does_not() {
    let mut room = open("1 0 1");
    let me = room.join(LinkSettings::default());
    room.run(ms(500));
    room.freeze(me, ms(120_000));
    room.run(ms(119_000));
    (0..119 * 60).for_each(|number| room.send_raw(me, &packet(number as u8)));
    assert_eq!(room.client(me).closed(), None);
}

/// Runs a host and a client with no link between them, and lets `spoil` at every message.
fn converse(mut spoil: impl FnMut(bool, &mut Vec<u8>)) -> (HostSession<Toy>, ClientSession<Toy>) {
    let content = Content::bundled("20 5 4", 0).unwrap();
    let mut host = HostSession::<Toy>::new(content, Setup::new(1), HostSettings::default());
    let (peer, mut client) = (host.connect(Duration::ZERO), ClientSession::default());
    for now in (0..90).map(|tick| Duration::from_secs(tick) / 60) {
        while let Some((_, Transmit::Message(mut message))) = host.poll_transmit() {
            spoil(false, &mut message);
            client.handle_message(now, &message);
        }
        client.set_input(Stick(now.as_secs_f32()));
        client.update(now);
        client.draw(now);
        while let Some(mut message) = client.poll_transmit() {
            spoil(true, &mut message);
            host.handle_message(now, peer, &message);
        }
        host.step(now);
        host.replicate();
    }
    (host, client)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn spoilt_message_never_panics_or_allocates_much(
        upward: bool,
        from in 0..25usize,
        edits in prop::collection::vec((0..40usize, any::<u8>()), 1..5),
        keep in prop::option::weighted(0.2, 0..40usize),
        tail in prop_oneof![3 => Just(Vec::new()), 1 => prop::collection::vec(any::<u8>(), 0..300)],
    ) {
        let mut count = 0;
        let mut spoil = |is_upward, message: &mut Vec<u8>| {
            count += usize::from(is_upward == upward);
            if is_upward == upward && count > from {
                let length = message.len();
                edits.iter().for_each(|(at, byte)| message[at % length] = *byte);
                message.truncate(keep.unwrap_or(length));
                message.extend(&tail);
            }
        };
        let mut host = None;
        let most_bytes = allocation_counter::measure(|| host = Some(converse(&mut spoil).0)).bytes_max;
        let host = host.unwrap();
        prop_assert!(most_bytes < 2 << 20, "{most_bytes} bytes");
        prop_assert!(count > from && host.simulation().tick() == 90);
        prop_assert!(host.peers().all(|(_, peer)| peer.queued_inputs <= 60));
    }
}
