use serde_json::{Value, json};
use tickhost_lanes::{DebugCommand, LaneSettings, MAX_SIGNAL_BYTES, Port, Request};
use tickhost_net::Close;

use crate::rig::{Rig, SERVER};

#[test]
fn grant_is_json_and_keeps_its_secrets_from_logs() {
    let mut settings = LaneSettings::default();
    (settings.advertised_host, settings.advertised_port) = (Some("localhost".to_owned()), Some(9));
    let reply = Rig::on(&Port::new(settings, SERVER), 0).ask(Request::Udp).unwrap();
    let json: Value = serde_json::from_str(&reply.to_string()).unwrap();
    let [token, key] = ["token", "key"].map(|name| json[name].as_str().unwrap());
    assert_eq!(
        json,
        json!({"type": "udp", "host": "localhost", "port": 9, "token": token, "key": key})
    );
    assert_eq!((token.len(), key.len()), (16, 64));
    assert!(format!("{reply:?}").contains("token: <secret>, key: <secret>"));
}

#[test]
fn debug_commands_are_handed_back() {
    let mut rig = Rig::new();
    let names = [("cut_lane", DebugCommand::CutLane), ("reset_level", DebugCommand::ResetLevel)];
    for (name, command) in names {
        let text = json!({"type": "debug", "command": name}).to_string();
        assert_eq!(rig.lane.handle_signal(rig.now, &text), Ok(Some(command)));
    }
}

#[test]
fn size_and_rate_are_limited() {
    let mut rig = Rig::new();
    let code = |rig: &mut Rig, text: &str| {
        rig.lane.handle_signal(rig.now, text).err().map(|close| close.code)
    };
    let ws = r#"{"type":"ws"}"#;
    assert_eq!(code(&mut rig, &format!("{ws:MAX_SIGNAL_BYTES$}")), None);
    assert_eq!(code(&mut rig, &format!("{ws:MAX_SIGNAL_BYTES$} ")), Some(Close::TOO_LARGE));
    assert_eq!(code(&mut rig, r#"{"type":"tcp"}"#), Some(Close::MALFORMED));
    for _ in 0..100 {
        rig.wait(200);
        assert_eq!(code(&mut rig, ws), None);
    }
    rig.wait(60_000);
    assert!((0..30).all(|_| code(&mut rig, ws).is_none()));
    assert_eq!(code(&mut rig, ws), Some(Close::TOO_FREQUENT));
}
