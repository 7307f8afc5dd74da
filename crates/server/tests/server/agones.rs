//! One server beside its sidecar.

use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use futures_util::{FutureExt, StreamExt};
use serde_json::json;
use tickhost_lanes::{Reply, Request};
use tickhost_server::ServerSettings;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::Message;

use crate::cluster::Sidecar;
use crate::studio::{ADMIN, Studio};
use crate::support::{PATIENCE, Player, get, request, until};

async fn ready(change: impl FnOnce(&mut ServerSettings)) -> (Sidecar, Studio) {
    let sidecar = Sidecar::start(Duration::ZERO);
    let studio = sidecar.host(change).await;
    sidecar.until(|it| it.state == "Ready").await;
    assert!(sidecar.get().is_open());
    (sidecar, studio)
}

fn idles_for(settings: &mut ServerSettings, seconds: u64) {
    settings.fleet.agones.as_mut().unwrap().idle_timeout = Duration::from_secs(seconds);
}

#[tokio::test]
async fn sidecar_may_start_30_s_late() {
    let sidecar = Sidecar::start(Duration::from_secs(30));
    let studio = sidecar.host(|_| {}).await;
    let mut player = Player::join(&studio).await;
    while player.now() < Duration::from_secs(29) {
        player.gets_snapshots().await;
    }
    sidecar.until(|it| it.state == "Allocated" && it.count == 1 && it.list == ["default"]).await;
    assert_eq!([sidecar.count("/ready"), sidecar.count("/allocate")], [1, 1]);
    assert!(sidecar.count("/health") > 0);
}

#[tokio::test]
async fn counter_and_list_follow_the_rooms_and_an_empty_server_shuts_down() {
    let (sidecar, studio) = ready(|it| idles_for(it, 2)).await;
    let shows = async |list: &[&str]| {
        sidecar.until(|it| it.list == list && it.count == list.len()).await;
    };
    let close = async |id: &str| request(&studio, &format!("DELETE /rooms/{id}"), ADMIN, "").await;
    // The room opens before its allocation shows.
    sidecar.allocate("a");
    studio.open(json!({"id": "a"})).await;
    assert_eq!(studio.post("/rooms", json!({"id": "a"})).await.json(409)["error"], "id_in_use");
    sidecar.allocate("never-opened");
    shows(&["a"]).await;

    let own = studio.open(json!({})).await.replace("/rooms/", "");
    shows(&["a", &own]).await;
    // The list is full, so this one must wait for a place, and must not be counted before.
    let extra = studio.open(json!({})).await.replace("/rooms/", "");
    sleep(Duration::from_millis(600)).await;
    close("a").await;
    shows(&[&own, &extra]).await;
    assert!(studio.drained().now_or_never().is_none());
    tokio::join!(close(&own), close(&extra));
    shows(&[]).await;

    timeout(PATIENCE, studio.drained()).await.unwrap();
    assert_eq!((sidecar.count("/ready"), &*sidecar.get().state), (1, "Shutdown"));
}

#[tokio::test]
async fn allocated_server_that_restarts_is_not_put_back_in_the_pool() {
    let sidecar = Sidecar::start(Duration::from_millis(500));
    sidecar.allocate("a");
    let studio = sidecar.host(|it| idles_for(it, 1)).await;
    timeout(PATIENCE, studio.drained()).await.unwrap();
    assert_eq!((sidecar.count("/ready"), sidecar.count("/shutdown")), (0, 1));
}

#[tokio::test]
async fn label_follows_admission_until_the_server_is_retired() {
    let (sidecar, studio) = ready(|it| it.rooms.max_rooms = 2).await;
    for is_retired in [false, true] {
        sidecar.until(|it| it.is_open()).await;
        studio.open(json!({"id": "a"})).await;
        sidecar.until(|it| !it.is_open()).await;
        let label = is_retired.then(|| ("tickhost-retired".to_owned(), "true".to_owned()));
        sidecar.change(|it| it.labels.extend(label));
        sleep(Duration::from_secs(1)).await;
        request(&studio, "DELETE /rooms/a", ADMIN, "").await;
    }
    sleep(Duration::from_secs(2)).await;
    assert!(!sidecar.get().is_open());
}

#[tokio::test]
async fn idle_server_waits_for_the_room_of_a_late_allocation() {
    let (sidecar, studio) = ready(|it| idles_for(it, 5)).await;
    sidecar.change(|it| it.state = "Allocated".to_owned());
    sleep(Duration::from_secs(3)).await;
    sidecar.allocate("a");
    sleep(Duration::from_secs(3)).await;
    studio.open(json!({"id": "a"})).await;
}

#[tokio::test]
async fn health_goes_on_in_a_drain_and_stops_with_a_wedged_worker() {
    let (sidecar, studio) = ready(|_| {}).await;
    let _player = studio.join(&studio.open(json!({"game": "lab"})).await).await;
    let beats = async || {
        let before = sidecar.count("/health");
        until(|| sidecar.count("/health") > before).await;
    };
    studio.drain();
    sidecar.until(|it| !it.is_open()).await;
    beats().await;

    studio.gauges.step_ms.store(8000, SeqCst);
    while get(&studio, "/healthz", "").await.status == 200 {
        sleep(Duration::from_millis(50)).await;
    }
    studio.gauges.step_ms.store(0, SeqCst);
    sleep(Duration::from_millis(500)).await;
    let before = sidecar.count("/health");
    sleep(Duration::from_secs(3)).await;
    assert_eq!(
        (sidecar.count("/health"), get(&studio, "/healthz", "").await.status),
        (before, 503)
    );
    beats().await;
    assert_eq!(sidecar.count("/shutdown"), 0);
}

#[tokio::test]
async fn datagram_address_is_the_settings_or_else_the_status() {
    for (host, port) in [(None, None), (Some("udp.test"), Some(9))] {
        let (_sidecar, studio) = ready(|it| {
            (it.lanes.advertised_host, it.lanes.advertised_port) = (host.map(Into::into), port);
        })
        .await;
        let mut player = Player::join(&studio).await;
        player.send([Message::text(Request::Udp.to_string())]).await;
        let text = loop {
            if let Message::Text(text) = player.socket.next().await.unwrap().unwrap() {
                break text;
            }
        };
        let Ok(Reply::Udp(grant)) = Reply::read(&text) else { panic!("{text}") };
        assert_eq!(
            (grant.host.as_deref(), grant.port),
            (host.or(Some("localhost")), port.unwrap_or(7001))
        );
    }
}
