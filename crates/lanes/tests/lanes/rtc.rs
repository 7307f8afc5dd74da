use tickhost_core::Rng;
use tickhost_lanes::{LaneSettings, Port, PortCounts, Reply, Request};

use crate::browser::Browser;
use crate::rig::{INPUT, RELIABLE, Rig, SERVER, SNAPSHOT, at};

#[test]
fn peers_and_native_clients_share_a_port() {
    let port = Port::new(LaneSettings::default(), SERVER);
    let mut native = Rig::on(&port, 0);
    let mut client = native.open_udp(at(100));
    let mut peers = [1, 2, 3].map(|mailbox| {
        let mut rig = Rig::on(&port, mailbox);
        let browser = rig.ask_rtc(at(mailbox.into())).unwrap();
        (rig, browser)
    });
    for (rig, browser) in &mut peers {
        rig.connect_rtc(browser);
        assert!(rig.send(SNAPSHOT) && !rig.send(RELIABLE));
        assert!(browser.send(RELIABLE) && browser.send(&[1; 1201]) && browser.send(INPUT));
        (0..5).for_each(|_| rig.exchange_rtc(browser, || true));
        assert_eq!(browser.messages, [SNAPSHOT]);
        assert!(!rig.messages.is_empty() && rig.messages.iter().all(|message| message == INPUT));
    }
    native.deliver(at(100), &client.send(native.now, INPUT).unwrap());
    assert_eq!(native.messages, [INPUT]);
    assert_eq!((port.counts().rtc_peers, port.counts().rtc_handshakes), (3, 0));
    drop((peers, native));
    assert_eq!(port.counts(), PortCounts::default());
}

#[test]
fn lasts_a_minute_of_loss_with_a_packet_for_each_snapshot() {
    let (mut rig, mut rng) = (Rig::new(), Rng::new(1));
    let mut browser = rig.ask_rtc(at(1)).unwrap();
    rig.connect_rtc(&mut browser);
    assert!(rig.send(&[0x80; 1100]));
    assert!(rig.packets.iter().any(|(_, packet)| (1100..=1232).contains(&packet.len())));
    let mut refused = 0;
    for _ in 0..1200 {
        refused += usize::from(!rig.send(&[0x80; 600]));
        for _ in 0..5 {
            browser.send(INPUT);
            rig.exchange_rtc(&mut browser, || !rng.chance(0.05));
        }
    }
    assert_eq!((rig.using, rig.failure(), refused), ("rtc", None, 0));
    assert!((1080..1190).contains(&browser.messages.len()), "{}", browser.messages.len());
}

#[test]
fn cut_channel_falls_back_and_can_be_asked_for_again() {
    let mut rig = Rig::new();
    for port in [1, 2] {
        let mut browser = rig.ask_rtc(at(port)).unwrap();
        rig.connect_rtc(&mut browser);
        assert!(rig.lane.cut());
        for _ in 0..201 {
            browser.send(INPUT);
            let _ = rig.send(SNAPSHOT);
            rig.exchange_rtc(&mut browser, || true);
        }
        assert_eq!((rig.using, rig.failure()), ("ws", Some("the lane fell silent")));
        assert!(browser.messages.is_empty() && rig.messages.is_empty());
        rig.replies.clear();
    }
}

#[test]
fn second_channel_ends_the_lane() {
    let mut rig = Rig::new();
    let mut browser = rig.ask_rtc(at(1)).unwrap();
    rig.connect_rtc(&mut browser);
    browser.rtc.direct_api().create_data_channel(Default::default());
    (0..10).for_each(|_| rig.exchange_rtc(&mut browser, || true));
    assert_eq!(rig.failure(), Some("a lane has only one data channel"));
}

#[test]
fn caps_hold_and_a_timeout_frees_a_place() {
    let mut settings = LaneSettings::default();
    (settings.rtc_max_peers, settings.rtc_max_handshakes) = (2, 1);
    let port = Port::new(settings, SERVER);
    let [mut a, mut b, mut c] = [1, 2, 3].map(|mailbox| Rig::on(&port, mailbox));
    let mut browser = a.ask_rtc(at(1)).unwrap();
    assert!(b.ask_rtc(at(2)).err().unwrap().contains("handshakes"));
    a.connect_rtc(&mut browser);
    assert!(b.ask_rtc(at(2)).is_ok());
    assert!(c.ask_rtc(at(3)).err().unwrap().contains("peers"));
    (0..79).for_each(|_| b.wait(100));
    assert_eq!(b.failure(), None);
    b.wait(100);
    assert_eq!((b.failure(), b.packets.len()), (Some("the lane's handshake timed out"), 0));
    assert!(c.ask_rtc(at(3)).is_ok());
}

#[test]
fn answer_names_the_address_to_send_to() {
    let answer = |bound: &str, change: fn(&mut LaneSettings)| {
        let mut settings = LaneSettings::default();
        change(&mut settings);
        let mut rig = Rig::on(&Port::new(settings, bound.parse().unwrap()), 0);
        match rig.ask(Request::Rtc { sdp: Browser::new(rig.now, at(1)).offer }) {
            Some(Reply::Rtc { sdp } | Reply::Ws { reason: sdp }) => sdp,
            other => panic!("{other:?}"),
        }
    };
    let plain = answer("0.0.0.0:5", |_| {});
    assert!(plain.contains("a=ice-lite") && plain.contains(" 127.0.0.1 5 typ host"), "{plain}");
    assert!(answer("127.0.0.2:5", |_| {}).contains(" 127.0.0.2 5 "));
    let hosted = answer("0.0.0.0:5", |it| it.advertised_host = Some("127.0.0.3".to_owned()));
    assert!(hosted.contains(" 127.0.0.3 5 "));
    let public = answer("127.0.0.2:5", |it| {
        (it.rtc_public_ip, it.advertised_port) = (Some([127, 0, 0, 4].into()), Some(6));
    });
    assert!(public.contains(" 127.0.0.4 6 "));
    assert_eq!(answer("0.0.0.0:5", |it| it.rtc_max_peers = 0), "WebRTC is off on this server");
}

#[test]
fn bad_offer_is_refused_and_holds_nothing() {
    let mut rig = Rig::new();
    let offer = Browser::new(rig.now, at(1)).offer;
    let with_video = format!("{offer}m=video 9 UDP/TLS/RTP/SAVPF 96\r\n");
    let (passive, unsigned) = (offer.replace("actpass", "passive"), offer.replace("finger", "x"));
    for sdp in [String::new(), "m=application ".to_owned(), with_video, passive, unsigned] {
        assert!(matches!(rig.ask(Request::Rtc { sdp }), Some(Reply::Ws { .. })));
        assert_eq!(rig.port.counts(), PortCounts::default());
    }
}
