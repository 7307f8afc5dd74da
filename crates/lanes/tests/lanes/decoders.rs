//! Arbitrary and mutated bytes for every decoder: no panic, no large allocation and no harm.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::Once;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use tickhost_lanes::{PortCounts, Reply, Request};

use crate::browser::Browser;
use crate::rig::{INPUT, Rig, SNAPSHOT, at};

const LARGE_BYTES: usize = 1 << 20;

thread_local! {
    static LARGEST: Cell<usize> = const { Cell::new(0) };
    /// It counts those that are caught too.
    static PANICS: Cell<usize> = const { Cell::new(0) };
}

struct Watched;

#[allow(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: both calls go to the system's allocator unchanged.
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LARGEST.set(LARGEST.get().max(layout.size()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Watched = Watched;

/// A way to spoil a genuine message.
#[derive(Clone, Debug)]
enum Harm {
    Flip(Vec<(Index, u8)>),
    Insert(Index, Vec<u8>),
    Remove(Index, usize),
    /// Keeps a start, which may be empty, and makes up the rest.
    Tail(Index, Vec<u8>),
    Replace(Vec<u8>),
}

impl Harm {
    fn apply(&self, genuine: &[u8]) -> Vec<u8> {
        let (mut bytes, length) = (genuine.to_vec(), genuine.len());
        match self.clone() {
            Self::Flip(flips) => {
                flips.iter().for_each(|(at, bits)| *at.get_mut(&mut bytes) ^= bits)
            }
            Self::Insert(at, new) => drop(bytes.splice(at.index(length)..at.index(length), new)),
            Self::Remove(at, n) => {
                drop(bytes.drain(at.index(length)..length.min(at.index(length) + n)))
            }
            Self::Tail(at, new) => drop(bytes.splice(at.index(length).., new)),
            Self::Replace(new) => bytes = new,
        }
        bytes
    }

    fn text(&self, genuine: &str) -> String {
        String::from_utf8_lossy(&self.apply(genuine.as_bytes())).into_owned()
    }
}

fn check(cases: u32, test: impl Fn(&[Harm])) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            PANICS.set(PANICS.get() + 1);
            print(panic);
        }));
    });
    let bytes = |most| vec(any::<u8>(), 0..most);
    let harm = prop_oneof![
        vec(any::<(Index, u8)>(), 1..4).prop_map(Harm::Flip),
        (any::<Index>(), vec(b'0'..=b'9', 1..24)).prop_map(|(at, new)| Harm::Insert(at, new)),
        (any::<Index>(), 1..40usize).prop_map(|(at, count)| Harm::Remove(at, count)),
        (any::<Index>(), bytes(64)).prop_map(|(at, new)| Harm::Tail(at, new)),
        bytes(1600).prop_map(Harm::Replace),
    ];
    let config =
        Config { cases, failure_persistence: None, max_shrink_iters: 64, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&vec(harm, 16), |harms| {
        LARGEST.set(0);
        PANICS.set(0);
        test(&harms);
        prop_assert_eq!(PANICS.get(), 0);
        prop_assert!(LARGEST.get() < LARGE_BYTES, "{} bytes at once", LARGEST.get());
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn spoilt_datagrams_are_ignored() {
    check(256, |harms| {
        let mut rig = Rig::new();
        let mut client = rig.open_udp(at(1));
        assert!(rig.send(SNAPSHOT));
        let (up, down) = (client.send(rig.now, INPUT).unwrap(), rig.packets.pop().unwrap().1);
        for harm in harms {
            let (bad_up, bad_down) = (harm.apply(&up), harm.apply(&down));
            if bad_up != up {
                rig.deliver(at(1), &bad_up);
                rig.deliver(at(2), &bad_up);
            }
            assert!(bad_down == down || client.handle_packet(rig.now, &bad_down).is_none());
        }
        assert!(rig.messages.is_empty() && rig.packets.is_empty());
        rig.deliver(at(1), &up);
        assert_eq!(rig.messages, [INPUT]);
        assert_eq!(client.handle_packet(rig.now, &down).unwrap(), SNAPSHOT);
    });
}

#[test]
fn spoilt_signals_are_read_or_refused() {
    let grant = Rig::new().ask(Request::Udp).unwrap().to_string();
    let others = [r#"{"type":"debug","command":"cut_lane"}"#, r#"{"type":"rtc","sdp":"v=0\r\n"}"#];
    check(256, |harms| {
        for text in harms.iter().flat_map(|it| [&grant, others[0], others[1]].map(|g| it.text(g))) {
            let mut rig = Rig::new();
            assert_eq!(
                rig.lane.handle_signal(rig.now, &text).is_ok(),
                Request::read(&text).is_ok()
            );
            if let Ok(reply) = Reply::read(&text) {
                assert_eq!(Reply::read(&reply.to_string()), Ok(reply));
            }
        }
    });
}

#[test]
fn spoilt_offers_are_answered_or_refused() {
    let offer = Browser::new(Rig::new().now, at(1)).offer;
    check(128, |harms| {
        let mut rig = Rig::new();
        for harm in harms {
            let reply = rig.ask(Request::Rtc { sdp: harm.text(&offer) });
            assert!(matches!(reply, Some(Reply::Rtc { .. } | Reply::Ws { .. })));
            rig.wait(500);
        }
        rig.wait(8000);
        assert_eq!((rig.port.counts(), rig.packets.len()), (PortCounts::default(), 0));
    });
}

#[test]
fn spoilt_handshake_packets_reach_no_session() {
    check(64, |harms| {
        let (mut rig, mut harms) = (Rig::new(), harms.iter().cycle());
        let mut browser = rig.ask_rtc(at(1)).unwrap();
        for _ in 0..30 {
            rig.wait(10);
            browser.update(rig.now);
            for (_, packet) in std::mem::take(&mut browser.packets) {
                rig.deliver(at(1), &packet);
                let answers = std::mem::take(&mut rig.packets);
                harms.by_ref().take(5).for_each(|harm| rig.deliver(at(1), &harm.apply(&packet)));
                rig.packets.clear();
                answers.iter().for_each(|(_, it)| browser.receive(rig.now, crate::rig::SERVER, it));
            }
        }
        rig.wait(8000);
        assert_eq!((rig.port.counts(), rig.messages.len()), (PortCounts::default(), 0));
    });
}

#[test]
fn spoilt_records_leave_an_open_channel_working() {
    check(64, |harms| {
        let mut rig = Rig::new();
        let mut browser = rig.ask_rtc(at(1)).unwrap();
        rig.connect_rtc(&mut browser);
        assert!(browser.send(INPUT));
        browser.update(rig.now);
        let record = browser.packets.last().unwrap().1.clone();
        for harm in harms {
            rig.deliver(at(1), &harm.apply(&record));
            rig.deliver(at(2), &harm.apply(&record));
        }
        assert!(browser.send(b"\x01last"));
        (0..5).for_each(|_| rig.exchange_rtc(&mut browser, || true));
        assert_eq!((rig.using, rig.messages.pop()), ("rtc", Some(b"\x01last".to_vec())));
        assert!(rig.messages.iter().all(|message| message == INPUT));
    });
}
