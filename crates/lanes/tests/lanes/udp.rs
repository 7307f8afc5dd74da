use tickhost_lanes::{MAX_PAYLOAD_BYTES, PortCounts, Request};

use crate::rig::{INPUT, RELIABLE, Rig, SNAPSHOT, at};

#[test]
fn carries_only_small_unreliable_messages_and_hides_them() {
    let mut rig = Rig::new();
    assert!(!rig.send(SNAPSHOT));
    let mut client = rig.open_udp(at(1));
    let largest = vec![0x80; MAX_PAYLOAD_BYTES];
    assert!(rig.send(SNAPSHOT) && rig.send(&largest));
    assert!(!rig.send(RELIABLE) && !rig.send(&[0x80; MAX_PAYLOAD_BYTES + 1]));
    assert!(!rig.packets[0].1.windows(8).any(|bytes| bytes == b"snapshot"));
    assert!(rig.packets[1].1.len() <= 1280 - 48);
    assert_eq!(rig.exchange_udp(&mut client, at(1)), [SNAPSHOT, &largest]);
    assert_eq!(client.send(rig.now, RELIABLE), None);
}

#[test]
fn replays_are_ignored_both_ways_and_late_packets_are_not() {
    let mut rig = Rig::new();
    let mut client = rig.open_udp(at(1));
    let [early, late] = [(); 2].map(|()| client.send(rig.now, INPUT).unwrap());
    for (source, packet) in [(1, &late), (1, &early), (1, &early), (2, &late)] {
        rig.deliver(at(source), packet);
    }
    assert_eq!((rig.messages.len(), rig.packets.len()), (2, 0));
    assert!(rig.send(SNAPSHOT));
    let opened = [(); 2].map(|()| client.handle_packet(rig.now, &rig.packets[0].1));
    assert_eq!(opened, [Some(SNAPSHOT.to_vec()), None]);
}

#[test]
fn follows_a_client_to_a_new_address() {
    let mut rig = Rig::new();
    let mut client = rig.open_udp(at(1));
    rig.deliver(at(2), &client.send(rig.now, INPUT).unwrap());
    assert_eq!(rig.messages, [INPUT]);
    assert!(rig.send(SNAPSHOT));
    assert_eq!(rig.packets.last().unwrap().0, at(1), "the new address is not yet proven");
    rig.exchange_udp(&mut client, at(2));
    assert!(rig.send(SNAPSHOT));
    assert_eq!(rig.exchange_udp(&mut client, at(2)), [SNAPSHOT]);
}

#[test]
fn unproven_address_never_gets_more_than_it_sent() {
    let mut rig = Rig::new();
    let mut client = rig.ask_udp();
    for _ in 0..20 {
        let ping = client.poll_transmit(rig.now).unwrap();
        rig.deliver(at(9), &ping);
        assert!(!rig.send(SNAPSHOT));
        let answered: usize = rig.packets.drain(..).map(|(_, packet)| packet.len()).sum();
        assert!((1..=ping.len()).contains(&answered));
        rig.wait(250);
    }
}

#[test]
fn proof_counts_only_from_the_challenged_address() {
    let mut rig = Rig::new();
    let mut client = rig.open_udp(at(1));
    rig.deliver(at(2), &client.send(rig.now, INPUT).unwrap());
    client.handle_packet(rig.now, &rig.packets.pop().unwrap().1);
    rig.deliver(at(3), &client.poll_transmit(rig.now).unwrap());
    assert!(rig.send(SNAPSHOT));
    assert_eq!(rig.packets.last().unwrap().0, at(1));
}

#[test]
fn grant_is_good_for_one_lane() {
    let mut rig = Rig::new();
    let mut old = rig.open_udp(at(1));
    let mut new = rig.open_udp(at(1));
    assert_eq!(rig.port.route(at(1), &old.send(rig.now, INPUT).unwrap()), None);
    assert_eq!((rig.ask(Request::Ws), rig.using), (None, "ws"));
    assert_eq!(rig.port.route(at(1), &new.send(rig.now, INPUT).unwrap()), None);
    assert_eq!(rig.port.counts(), PortCounts::default());
}

#[test]
fn idle_lane_lives_and_cut_one_is_noticed_by_both_ends() {
    let mut rig = Rig::new();
    let mut client = rig.open_udp(at(1));
    let mut run = |rig: &mut Rig, tenths| {
        for _ in 0..tenths {
            rig.wait(100);
            rig.exchange_udp(&mut client, at(1));
        }
        (client.is_dead(rig.now), rig.using)
    };
    assert_eq!(run(&mut rig, 600), (false, "udp"));
    assert!(rig.lane.cut() && rig.send(SNAPSHOT) && rig.packets.is_empty());
    assert_eq!(run(&mut rig, 10), (false, "udp"));
    assert_eq!(run(&mut rig, 5), (true, "udp"));
    assert_eq!(run(&mut rig, 5), (true, "ws"));
    assert_eq!((rig.send(SNAPSHOT), rig.failure()), (false, Some("the lane fell silent")));
}

#[test]
fn handshake_times_out() {
    let mut rig = Rig::new();
    let client = rig.ask_udp();
    rig.wait(7999);
    assert_eq!((client.is_dead(rig.now), rig.failure()), (false, None));
    rig.wait(1);
    assert!(client.is_dead(rig.now) && rig.failure().unwrap().contains("timed out"));
    assert_eq!(rig.port.counts(), PortCounts::default());
}
