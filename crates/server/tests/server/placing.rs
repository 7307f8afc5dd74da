//! Rooms that the allocator finds servers for.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use rustls::server::WebPkiClientVerifier;
use rustls::{RootCertStore, ServerConfig};
use serde_json::json;
use tickhost_server::AllocatorSettings;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;

use crate::cluster::{Sidecar, allocator};
use crate::lab::Lab;
use crate::studio::{ADMIN, Studio};
use crate::support::{PATIENCE, Player, get, poll, request, stand_in};

struct Cluster {
    sidecars: [Sidecar; 2],
    servers: Vec<Studio>,
    allocator: AllocatorSettings,
}

impl Cluster {
    async fn start() -> Self {
        let sidecars = [(); 2].map(|()| Sidecar::start(Duration::ZERO));
        let url = stand_in(allocator(sidecars.to_vec())).await;
        let mut allocator = AllocatorSettings::new(url.parse().unwrap(), "games");
        allocator.server_url = "http://{pod_ip}:{port}".parse().unwrap();
        let mut servers = Vec::new();
        for sidecar in &sidecars {
            let server = sidecar.host(|it| {
                (it.rooms.default_room, it.fleet.allocator) = (false, Some(allocator.clone()));
                it.fleet.public_url = "http://{address}:{port}".parse().ok();
            });
            servers.push(server.await);
            sidecar.until(|it| it.state == "Ready").await;
        }
        // Their ports take this long to show.
        tokio::time::sleep(Duration::from_secs(1)).await;
        Self { sidecars, servers, allocator }
    }

    async fn lobby(&self) -> Studio {
        Studio::with(|it, _| it.fleet.allocator = Some(self.allocator.clone())).await
    }
}

#[tokio::test]
async fn lobby_places_rooms_and_sends_players_to_them() {
    let cluster = Cluster::start().await;
    let (lobby, wish) = (cluster.lobby().await, json!({"game": "lab"}));
    let (first, second) =
        tokio::join!(lobby.matchmake(wish.clone()), lobby.matchmake(wish.clone()));
    let (found, port) = (first.json(200), cluster.servers[0].addr().port());
    let path = found["path"].as_str().unwrap();
    assert_eq!(found, second.json(200));
    assert!(found["url"].as_str().unwrap().starts_with(&format!("ws://localhost:{port}{path}?")));

    let mut player = Player::<Lab>::open(&lobby, path, &[], Default::default()).await;
    assert_eq!(player.follow().await, found["url"]);
    poll(&lobby, "/rooms", |it| {
        it["rooms"][1]["id"] == found["id"] && it["rooms"][1]["players"] == 1
    })
    .await;

    let private = json!({"game": "lab", "private": true});
    for status in [200, 200, 200, 503] {
        lobby.matchmake(private.clone()).await.json(status);
    }
    for server in &cluster.servers {
        assert_eq!(get(server, "/stats", "").await.json(200)["rooms"], 2);
    }
    request(&cluster.servers[0], &format!("DELETE {path}"), ADMIN, "").await;
    poll(&lobby, "/rooms", |it| it["rooms"].as_array().unwrap().len() == 1).await;
    cluster.sidecars[0].until(|it| it.count == 1 && it.list.len() == 1).await;
    assert_ne!(lobby.matchmake(wish).await.json(200)["id"], found["id"]);
}

#[tokio::test]
async fn drain_moves_a_room_to_an_allocated_server() {
    let Cluster { sidecars, servers, .. } = &Cluster::start().await;
    let found = servers[0].matchmake(json!({"game": "lab"})).await.json(200);
    let mut player = servers[0].join(found["path"].as_str().unwrap()).await;
    servers[0].drain();
    player.follow().await;
    timeout(PATIENCE, servers[0].drained()).await.unwrap();
    assert_eq!(get(&servers[1], "/rooms", "").await.json(200)["rooms"][0]["id"], found["id"]);
    // Long enough for its allocation to show, and to be counted twice if it were going to be.
    tokio::time::sleep(Duration::from_secs(6)).await;
    assert_eq!((sidecars[0].count("/shutdown"), sidecars[1].get().count), (1, 1));
    request(&servers[1], &format!("DELETE {}", found["path"].as_str().unwrap()), ADMIN, "").await;
    sidecars[1].until(|it| it.count == 0 && it.list.is_empty()).await;
}

/// Puts mutual TLS in front of an allocator, and gives a client's settings.
async fn secure(plain: &AllocatorSettings, folder: &Path) -> AllocatorSettings {
    let made = || rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    let (server, client, mut roots) = (made(), made(), RootCertStore::empty());
    roots.add(client.cert.der().clone()).unwrap();
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let verifier = WebPkiClientVerifier::builder_with_provider(Arc::new(roots), provider.clone());
    let key = server.signing_key.serialize_der().try_into().unwrap();
    let config =
        ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let config = config.unwrap().with_client_cert_verifier(verifier.build().unwrap());
    let config = config.with_single_cert(vec![server.cert.der().clone()], key).unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (acceptor, behind) = (TlsAcceptor::from(Arc::new(config)), plain.url.to_string());

    let mut settings = plain.clone();
    let port = listener.local_addr().unwrap().port();
    settings.url = format!("https://localhost:{port}").parse().unwrap();
    let write = |name, text| std::fs::write(folder.join(name), text).map(|()| folder.join(name));
    settings.ca = write("ca", server.cert.pem()).ok();
    let key = write("key", client.signing_key.serialize_pem());
    settings.identity = write("cert", client.cert.pem()).ok().zip(key.ok());
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            let Ok(mut outer) = acceptor.accept(stream).await else { continue };
            let mut inner = TcpStream::connect(&behind["http://".len()..]).await.unwrap();
            let _ = tokio::io::copy_bidirectional(&mut outer, &mut inner).await;
        }
    });
    settings
}

#[tokio::test]
async fn allocator_is_reached_by_mutual_tls() {
    let (mut cluster, folder) = (Cluster::start().await, tempfile::tempdir().unwrap());
    cluster.allocator = secure(&cluster.allocator, folder.path()).await;
    cluster.lobby().await.matchmake(json!({"game": "lab"})).await.json(200);
    cluster.allocator.identity = None;
    let refused = cluster.lobby().await.matchmake(json!({"game": "lab"})).await;
    assert_eq!(refused.json(503)["error"], "no_server");
}

#[tokio::test]
async fn room_is_remembered_though_its_asker_has_hung_up() {
    let cluster = Cluster::start().await;
    let (lobby, gauges) = (cluster.lobby().await, &cluster.servers[0].gauges);
    gauges.hold.store(true, SeqCst);
    let asked = timeout(Duration::from_secs(1), lobby.matchmake(json!({"game": "lab"}))).await;
    assert!(asked.is_err());
    tokio::time::sleep(Duration::from_millis(200)).await;
    gauges.hold.store(false, SeqCst);
    poll(&lobby, "/rooms", |it| it["rooms"][1]["game"] == "lab").await;
}

#[tokio::test]
async fn room_that_the_fleet_cannot_run_takes_one_allocation() {
    let sidecar = Sidecar::start(Duration::ZERO);
    let _other = sidecar.host(|it| it.rooms.games.clear()).await;
    sidecar.until(|it| it.state == "Ready").await;
    let url = stand_in(allocator(vec![sidecar.clone()])).await;
    let settings = AllocatorSettings::new(url.parse().unwrap(), "games");
    let source = Studio::with(|it, _| it.fleet.allocator = Some(settings)).await;
    let _player = source.join(&source.open(json!({"game": "lab"})).await).await;
    source.drain();
    sidecar.until(|it| it.count == 1).await;
    tokio::time::sleep(Duration::from_secs(2)).await;
    assert_eq!(sidecar.get().count, 1);
}
