//! Lanes over real sockets: a WebRTC client, the signals, and the port.

#[path = "../../../lanes/tests/lanes/browser.rs"]
mod browser;

use std::time::{Duration, Instant};

use futures_util::StreamExt;
use tickhost_lanes::{DebugCommand, Reply, Request};
use tickhost_net::{Close, Delivery};
use tickhost_server::{Server, ServerSettings, StartError};
use tokio::net::UdpSocket;
use tokio_tungstenite::tungstenite::Message;

use self::browser::Browser;
use crate::metrics::scrape;
use crate::studio::Studio;
use crate::support::{PATIENCE, Player, poll, room, start};

fn text(request: Request) -> [Message; 1] {
    [Message::text(request.to_string())]
}

/// A player with a data channel, who falls back only when told to.
struct Page {
    player: Player,
    browser: Browser,
    socket: UdpSocket,
    fallback: Option<String>,
    /// Snapshots that came on the channel.
    on_channel: usize,
}

impl Page {
    async fn open(server: &Server) -> Self {
        let player = Player::connect(server, "/ws").await;
        let socket = UdpSocket::bind("127.0.0.1:0").await.unwrap();
        let browser = Browser::new(Instant::now(), socket.local_addr().unwrap());
        let mut page = Self { player, browser, socket, fallback: None, on_channel: 0 };
        page.play_until(|page| page.player.session.room().is_some()).await;
        page.player.send(text(Request::Rtc { sdp: page.browser.offer.clone() })).await;
        page
    }

    async fn play_until(&mut self, done: impl Fn(&Self) -> bool) {
        let (start, mut buffer) = (Instant::now(), [0; 1500]);
        while !done(self) {
            assert!(start.elapsed().as_secs() < 30, "it never happened: {:?}", self.fallback);
            tokio::select! {
                frame = self.player.socket.next() => self.read(frame.unwrap().unwrap()),
                Ok((length, source)) = self.socket.recv_from(&mut buffer) => {
                    self.browser.receive(Instant::now(), source, &buffer[..length]);
                }
                () = tokio::time::sleep(Duration::from_millis(4)) => {}
            }
            for message in std::mem::take(&mut self.browser.messages) {
                self.on_channel += 1;
                self.player.session.handle_message(self.player.now(), &message);
            }
            self.player.session.update(self.player.now());
            while let Some(bytes) = self.player.session.poll_transmit() {
                let may = self.fallback.is_none() && Delivery::of(&bytes) == Delivery::Unreliable;
                if !(may && self.browser.send(&bytes)) {
                    self.player.send([Message::binary(bytes)]).await;
                }
            }
            self.browser.update(Instant::now());
            for (to, packet) in std::mem::take(&mut self.browser.packets) {
                self.socket.send_to(&packet, to).await.unwrap();
            }
        }
    }

    fn read(&mut self, frame: Message) {
        match frame {
            Message::Binary(it) => self.player.session.handle_message(self.player.now(), &it),
            Message::Text(text) => match Reply::read(&text).unwrap() {
                Reply::Rtc { sdp } => self.browser.accept(&sdp),
                Reply::Ws { reason } => self.fallback = Some(reason),
                other => panic!("{other:?}"),
            },
            other => panic!("the connection ended: {other:?}"),
        }
    }

    async fn round_trip(&mut self) {
        let before = self.player.session.stats().presses_taken;
        self.player.session.press(0);
        self.play_until(|page| page.player.session.stats().presses_taken > before).await;
    }
}

#[tokio::test]
async fn data_channel_carries_play_until_it_is_cut() {
    let mut settings = ServerSettings::new(([127, 0, 0, 1], 0).into());
    settings.debug_commands = true;
    let server = Server::start(settings, room()).await.unwrap();
    let mut page = Page::open(&server).await;
    page.play_until(|page| page.on_channel >= 10).await;
    page.round_trip().await;
    tokio::select! {
        _ = poll(&server, "/health", |it| it["lanes"]["rtc"] == 1) => {}
        () = page.play_until(|page| page.fallback.is_some()) => panic!("{:?}", page.fallback),
    }

    page.player.send(text(Request::Debug { command: DebugCommand::CutLane })).await;
    page.play_until(|page| page.fallback.is_some()).await;
    assert_eq!(page.fallback.as_deref(), Some("the lane fell silent"));
    page.round_trip().await;
    poll(&server, "/health", |it| it["lanes"]["ws"] == 1 && it["lane_fallbacks"]["silent"] == 1)
        .await;
}

#[tokio::test]
async fn peers_handshakes_and_fallbacks_are_counted() {
    let mut settings = ServerSettings::new(([127, 0, 0, 1], 0).into());
    settings.lanes.rtc_max_peers = 1;
    let server = Server::start(settings, room()).await.unwrap();
    let mut first = Page::open(&server).await;
    poll(&server, "/health", |it| it["rtc_peers"] == 1 && it["rtc_handshakes"] == 1).await;
    Page::open(&server).await.play_until(|page| page.fallback.is_some()).await;
    first.play_until(|page| page.on_channel > 0).await;
    let metrics = scrape(&server).await;
    assert_eq!((metrics["rtc_peers"], metrics["rtc_handshakes"]), (1.0, 0.0));

    let signals = [Request::Ws, Request::Ws, Request::Rtc { sdp: "nonsense".to_owned() }];
    first.player.send(signals.into_iter().flat_map(text)).await;
    poll(&server, "/health", |it| it["rtc_peers"] == 0 && it["lane_fallbacks"]["offer"] == 1).await;
    let metrics = scrape(&server).await;
    let count = |reason| metrics[&format!(r#"lane_fallbacks_total{{reason="{reason}"}}"#)];
    assert_eq!(["refused", "client", "offer", "timeout"].map(count), [1.0, 1.0, 1.0, 0.0]);
}

#[tokio::test]
async fn refused_channel_leaves_the_websocket() {
    let mut settings = ServerSettings::new(([127, 0, 0, 1], 0).into());
    settings.lanes.rtc_max_peers = 0;
    let server = Server::start(settings, room()).await.unwrap();
    let mut page = Page::open(&server).await;
    page.play_until(|page| page.fallback.is_some()).await;
    page.round_trip().await;
    assert_eq!(page.on_channel, 0);
}

#[tokio::test]
async fn signals_need_a_seat_and_a_modest_rate() {
    let server = start().await;
    let mut early = Player::connect(&server, "/ws").await;
    early.send(text(Request::Udp)).await;
    assert_eq!(early.closed().await.code, Close::MALFORMED);
    let mut eager = Player::join(&server).await;
    eager.send((0..200).flat_map(|_| text(Request::Udp))).await;
    assert_eq!(eager.closed().await.code, Close::TOO_FREQUENT);
}

#[tokio::test]
async fn level_is_reset_only_where_debug_commands_are_on() {
    for allowed in [false, true] {
        let studio = Studio::with(|settings, _| {
            (settings.rooms.default_room, settings.debug_commands) = (false, allowed);
        });
        let studio = studio.await;
        let mut player = studio.join("/game?level=main-yard").await;
        player.send(text(Request::Debug { command: DebugCommand::ResetLevel })).await;
        if !allowed {
            let notice = async { while !player.socket.next().await.unwrap().unwrap().is_text() {} };
            tokio::time::timeout(PATIENCE, notice).await.unwrap();
            player.gets_snapshots().await;
        }
        let resets = u64::from(allowed);
        poll(&studio, "/health", |it| it["rooms"][0]["counters"]["resets"] == resets).await;
    }
}

#[tokio::test]
async fn udp_port_has_the_tcp_ports_number_and_says_when_it_is_in_use() {
    let first = start().await;
    assert_eq!(first.udp_addr(), first.addr());
    let mut settings = ServerSettings::new(([127, 0, 0, 1], 0).into());
    settings.lanes.addr = Some(first.addr());
    let refused = Server::start(settings, room()).await.err().unwrap();
    assert!(matches!(refused, StartError::UdpPortInUse(addr) if addr == first.addr()));
}
