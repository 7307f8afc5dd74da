//! The binding, run natively against a host session.

use std::time::Duration;

use serde_json::{Value, json};
use tickhost_core::{Content, Game, Setup, SimVersion};
use tickhost_net::{Greeting, Hello, HostSession, HostSettings, PeerId, Transmit};
use tickhost_toy::Toy;
use tickhost_wasm::{AnySession, Credentials, Entry, Games};

const GAMES: Games = Games(&[Entry::of::<Toy>()]);
const PAGE_AGE_MS: f64 = 12_345.0;

struct Rig {
    host: HostSession<Toy>,
    peer: PeerId,
    page: Box<dyn AnySession>,
    now_ms: f64,
}

impl Rig {
    fn joined() -> Self {
        Self::open(HostSettings::default(), Credentials::default())
    }

    fn open(settings: HostSettings, credentials: Credentials) -> Self {
        let level = Content::bundled("line", 0).unwrap();
        Self::join(HostSession::new(level, Setup::new(0), settings), credentials)
    }

    fn join(mut host: HostSession<Toy>, credentials: Credentials) -> Self {
        let now = Duration::from_secs(u64::from(host.simulation().tick())) / 60;
        let now_ms = PAGE_AGE_MS + now.as_secs_f64() * 1000.0;
        let peer = host.connect(now);
        let Some((_, Transmit::Message(greeting))) = host.poll_transmit() else { panic!() };
        let mut page =
            GAMES.session(&Games::game_of(&greeting).unwrap(), now_ms, credentials).unwrap();
        page.receive(now_ms, greeting);
        let mut rig = Self { host, peer, page, now_ms };
        rig.run(60);
        rig
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let now = Duration::from_secs(u64::from(self.host.simulation().tick()) + 1) / 60;
            self.now_ms = PAGE_AGE_MS + now.as_secs_f64() * 1000.0;
            self.page.update(self.now_ms);
            while let Some(message) = self.page.poll_transmit() {
                self.host.handle_message(now, self.peer, &message);
            }
            self.host.step(now);
            self.host.replicate();
            while let Some((_, Transmit::Message(message))) = self.host.poll_transmit() {
                self.page.receive(self.now_ms, message);
            }
        }
    }

    fn events(&mut self) -> Vec<Value> {
        std::iter::from_fn(|| self.page.poll_event()).map(|it| it.parse().unwrap()).collect()
    }
}

#[test]
fn events_have_the_shapes_of_the_sdk() {
    let mut rig = Rig::joined();
    let name = rig.host.peers().next().unwrap().1.name;
    let events = rig.events();
    let welcome = json!({
        "type": "welcome", "seat": 0, "name": name, "level": "a line", "mode": "snapshots", "tick_hz": 60, "snapshot_hz": 20,
        "resume": events[0]["resume"].as_str().unwrap(), "scene": null,
        "emotes": ["wave", "cheer", "laugh", "cry", "shrug", "heart"],
        "quick_chat": ["Hello!", "Follow me.", "Wait for me.", "Help!", "Go, go, go!", "Thanks!", "Sorry.", "Well played."],
    });
    let joined = json!({"type": "joined", "seat": 0, "name": name, "account": null, "party": null});
    assert_eq!(events, [welcome, joined]);

    rig.page.press("tap").unwrap();
    rig.run(30);
    let events = rig.events();
    assert_eq!(events[0], json!({"type": "message", "message": "tapped"}));
    assert_eq!(
        events[1],
        json!({"type": "event", "tick": events[1]["tick"], "entity": 1, "event": 1})
    );

    rig.page.receive(rig.now_ms, vec![0x7f]);
    rig.run(1);
    let closed = &rig.events()[0];
    assert_eq!((&closed["type"], &closed["code"]), (&json!("closed"), &json!(1002)));
}

#[test]
fn level_comes_by_hash_once_and_a_resume_keeps_the_seat() {
    let mut settings = HostSettings::default();
    settings.inline_level_bytes = 0;
    let mut rig = Rig::open(settings, Credentials::default());
    let hash = rig.host.simulation().content().hash().to_string();
    assert_eq!(rig.events(), [json!({"type": "need_level", "hash": hash})]);
    rig.page.provide_level(rig.now_ms, "a line");
    let welcome = rig.events().remove(0);
    assert_eq!(welcome["level"], "a line");

    rig.host.disconnect(rig.peer);
    let resume = welcome["resume"].as_str().map(str::to_owned);
    let mut rig = Rig::join(rig.host, Credentials { resume, ..Default::default() });
    assert_eq!(rig.events()[0], welcome);
    assert_eq!((rig.host.seats_taken(), rig.page.focus()), (1, 1));
}

#[test]
fn hello_carries_the_token_reliably_and_inputs_need_no_promise() {
    let credentials = Credentials { token: Some("a.b.c".into()), ..Default::default() };
    let (mut page, host) = (GAMES.session("toy", 0.0, credentials).unwrap(), Greeting::of::<Toy>());
    page.receive(0.0, host.to_bytes());
    page.update(0.0);
    let hello = page.poll_transmit().unwrap();
    assert_eq!(Hello::read(&hello, &host).unwrap().token.as_deref(), Some("a.b.c"));
    assert!(!Games::is_unreliable(&hello));

    let mut rig = Rig::joined();
    rig.page.update(rig.now_ms + 50.0);
    assert!(Games::is_unreliable(&rig.page.poll_transmit().unwrap()));
}

#[test]
fn rows_are_in_their_own_units() {
    let mut rig = Rig::joined();
    rig.page.press("tap").unwrap();
    rig.page.set_input(r#"{"speed": -1}"#).unwrap();
    rig.run(10);
    rig.page.set_input(r#"{"speed": 0}"#).unwrap();
    rig.run(60);
    let rows = rig.page.draw(rig.now_ms);
    let x = rig.host.simulation().view().at(0).world_pose().unwrap().pos.x;
    assert!(x < 0.0 && (rows[2] - f64::from(x)).abs() < 1e-6, "{rows:?}");
    assert_eq!((rows[0], rows[1], rig.page.focus()), (1.0, 0.0, 1));
    assert!((rows[5..9].iter().map(|part| part * part).sum::<f64>() - 1.0).abs() < 1e-6);
    assert_eq!(rows[9..], [-1.0, f64::from(u32::MAX)]);
}

#[test]
fn link_shows_in_the_stats() {
    let mut rig = Rig::joined();
    rig.page.set_link(200.0, f32::NAN, -1.0);
    rig.page.update(f64::NAN);
    rig.run(300);
    let stats: Value = rig.page.stats().parse().unwrap();
    assert!((195.0..240.0).contains(&stats["rtt_ms"].as_f64().unwrap()), "{stats}");
    assert_eq!(stats["loss_down"], 0.0);
}

#[test]
fn mistakes_are_readable() {
    let mut page = GAMES.session("toy", 0.0, Credentials::default()).unwrap();
    assert_eq!(page.press("fire").unwrap_err(), r#"toy has no button "fire": it has tap."#);
    assert!(page.set_input("{}").unwrap_err().contains("missing field `speed`"));
    assert!(
        GAMES.session("chess", 0.0, Credentials::default()).err().unwrap().contains("it has toy")
    );
    let garbled = Credentials { resume: Some("seat 3".into()), ..Default::default() };
    assert_eq!(GAMES.session("toy", 0.0, garbled).err().unwrap(), "That is not a resume token.");
    assert!(Games::game_of(b"hello").unwrap_err().contains("not a tickhost greeting"));
}

#[test]
fn scene_hash_survives_a_restore() {
    let hash = Toy::self_test().run().hash().to_string();
    for restore_at in [None, Some(0), Some(7), Some(30)] {
        assert_eq!(GAMES.scene_hash("toy", restore_at).unwrap(), hash);
    }
    assert!(GAMES.scene_hash("toy", Some(31)).is_err());
    assert_eq!(GAMES.sim_version("toy").unwrap(), SimVersion::of::<Toy>().to_string());
}
