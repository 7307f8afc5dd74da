use tickhost_core::{Content, Setup};
use tickhost_net::{Harness, HostSettings, LinkSettings};

use crate::toy::*;

fn late(room: &Harness<Toy>) -> u32 {
    room.host().peers().map(|(_, peer)| peer.late_inputs).sum()
}

fn longest_queue(room: &mut Harness<Toy>, ticks: u32) -> usize {
    let queue = |_| {
        room.tick();
        room.host().peers().map(|(_, peer)| peer.queued_inputs).max().unwrap()
    };
    (0..ticks).map(queue).max().unwrap()
}

#[test]
fn none_late_at_zero_latency() {
    for frames_per_s in [24, 30, 60, 144, 240] {
        let mut room = open("0 0 1");
        let me = room.join(LinkSettings::default());
        room.set_frame_rate(me, frames_per_s);
        room.run(ms(1000));
        let before = late(&room);
        assert!(longest_queue(&mut room, 3600) <= 4);
        assert_eq!(late(&room), before, "at {frames_per_s} frames a second");
    }
}

#[test]
fn few_late_on_a_bad_link() {
    let mut room = open("0 0 1");
    room.join(bad_link());
    room.run(ms(3000));
    let before = late(&room);
    assert!(longest_queue(&mut room, 6000) <= 7);
    assert!(late(&room) - before < 15, "{}", late(&room) - before);
}

#[test]
fn lead_follows_the_link_both_ways() {
    let mut room = open("0 0 1");
    let me = room.join(LinkSettings::new(20.0));
    for rtt_ms in [20.0, 400.0, 60.0, 1400.0, 20.0] {
        room.set_link(me, LinkSettings::new(rtt_ms));
        room.run(ms(9000));
        let before = late(&room);
        assert!(longest_queue(&mut room, 120) <= 3, "at {rtt_ms} ms");
        assert_eq!(late(&room), before, "at {rtt_ms} ms");
        assert!((room.client(me).stats().rtt_ms - f64::from(rtt_ms)).abs() < 20.0);
    }
}

#[test]
fn interpolation_delay_follows_jitter() {
    let delay_ms = |jitter_ms| {
        let mut room = open("1 0 1");
        let me = room.join(LinkSettings::new(150.0).with_jitter(jitter_ms));
        room.run(ms(10_000));
        room.client(me).stats().interpolation_delay_ms
    };
    assert!((50.0..65.0).contains(&delay_ms(0.0)), "{}", delay_ms(0.0));
    assert!(delay_ms(80.0) > delay_ms(0.0) + 20.0, "{}", delay_ms(80.0));
}

#[test]
fn rates_are_settings() {
    for (tick_hz, snapshot_hz) in [(30, 30), (60, 25), (128, 10)] {
        let mut settings = HostSettings::default();
        settings.snapshot_hz = snapshot_hz;
        let setup = Setup::new(1).with_tick_hz(tick_hz);
        let mut room = Harness::<Toy>::new(Content::bundled("1 0 1", 0).unwrap(), setup, settings);
        let me = room.join(LinkSettings::new(50.0));
        room.run(ms(2000));
        let before = (room.client(me).stats().snapshots, late(&room));
        room.run(ms(4000));
        assert_eq!(room.host().simulation().tick(), u32::from(tick_hz) * 6);
        assert_eq!(
            (room.client(me).stats().snapshots, late(&room)),
            (before.0 + u64::from(snapshot_hz) * 4, before.1)
        );
    }
}
