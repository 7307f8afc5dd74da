use std::collections::BTreeMap;
use std::sync::atomic::Ordering::SeqCst;

use serde_json::json;
use tickhost_server::Server;

use crate::studio::{ADMIN, Studio};
use crate::support::{get, poll, request};

pub(crate) async fn scrape(server: &Server) -> BTreeMap<String, f64> {
    let text = String::from_utf8(get(server, "/metrics", "").await.body).unwrap();
    let samples =
        text.lines().filter(|it| !it.starts_with('#')).filter_map(|it| it.rsplit_once(' '));
    samples
        .map(|(series, value)| (series.replace("tickhost_", ""), value.parse().unwrap()))
        .collect()
}

#[tokio::test]
async fn beyond_loopback_they_need_a_token() {
    const PROXIED: &str = "x-forwarded-for: 127.0.0.1\r\n";
    let closed = Studio::start().await;
    assert_eq!(get(&closed, "/metrics", PROXIED).await.json(403)["error"], "metrics_off");
    let open = Studio::with(|it, _| it.access.metrics_token = Some("peek".to_owned())).await;
    for (headers, status) in [("", 401), (ADMIN, 401), ("authorization: Bearer peek\r\n", 200)] {
        assert_eq!(get(&open, "/metrics", &format!("{PROXIED}{headers}")).await.status, status);
    }
    assert_eq!(get(&open, "/metrics", "").await.status, 200);
}

#[tokio::test]
async fn they_follow_play_and_no_room_adds_a_series() {
    let studio = Studio::start().await;
    let mut series = Vec::new();
    for round in 1..=3 {
        let room = studio.open(json!({"game": "lab", "id": format!("room-{round}")})).await;
        let mut player = studio.join(&room).await;
        // Slow steps make the ticks after them late, and a silent client its inputs.
        studio.gauges.step_ms.store(40, SeqCst);
        player.gets_snapshots().await;
        studio.gauges.step_ms.store(0, SeqCst);
        player.gets_snapshots().await;
        let is_late =
            |room: &serde_json::Value| room["clients"][0]["late_inputs"].as_u64() > Some(0);
        poll(&studio, "/health", |it| it["rooms"].as_array().unwrap().iter().any(is_late)).await;
        assert_eq!(studio.refusal(&format!("/rooms/none-{round}")).await, 4404);
        studio.matchmake(json!({"level": format!("none-{round}")})).await.json(400);

        let metrics = scrape(&studio).await;
        for (name, value) in [
            (r#"players{game="lab"}"#, 1),
            (r#"rooms{game="toy"}"#, 1),
            (r#"lane_players{lane="ws"}"#, 1),
            (r#"game_value{game="lab",name="members"}"#, 1),
            (r#"refusals_total{reason="no_such_room"}"#, round),
            (r#"refusals_total{reason="unknown_level"}"#, round),
            (r#"bytes_total{direction="down",lane="udp"}"#, 0),
            (r#"step_seconds_count{game="toy"}"#, 0),
        ] {
            assert_eq!(metrics[name], f64::from(value), "{name}");
        }
        let counters = "step_seconds_sum late_ticks_total snapshots_total late_inputs_total";
        for name in counters.split(' ') {
            assert!(metrics[&format!(r#"{name}{{game="lab"}}"#)] > 0.0, "{name}");
        }
        assert!(metrics[r#"bytes_total{direction="up",lane="ws"}"#] > 0.0);
        assert!(!cfg!(target_os = "linux") || metrics["process_resident_memory_bytes"] > 1e6);
        series.push(metrics.into_keys().collect::<Vec<_>>());
        request(&studio, &format!("DELETE {room}"), ADMIN, "").await;
    }
    assert_eq!(series[0], series[2]);
}
