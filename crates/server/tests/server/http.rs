use std::io::Read;

use tickhost_server::Page;

use crate::support::{Player, get, poll, start, start_with};

const MODULE: &[u8] = &[7; 5000];
const FILES: &[(&str, &[u8])] =
    &[("index.html", b"<p>hello"), ("assets/a-1.wasm", MODULE), ("assets/a-1.js", b"0")];

#[tokio::test]
async fn loop_ticks_while_the_room_rests() {
    let server = start().await;
    assert_eq!(get(&server, "/healthz", "").await.status, 200);
    assert_eq!(
        poll(&server, "/stats", |stats| stats["tick"].as_u64() > Some(20)).await["peers"],
        0
    );
    assert_eq!(poll(&server, "/health", |_| true).await["tick"], 1, "only the step that opens it");
}

#[tokio::test]
async fn health_shows_the_room_and_its_clients() {
    let server = start().await;
    let mut player = Player::connect(&server, "/").await;
    player.gets_snapshots().await;
    let health =
        poll(&server, "/health", |it| it["clients"][0]["snapshots"].as_u64() > Some(0)).await;
    for room in [&health, &health["rooms"][0]] {
        assert_eq!([&room["id"], &room["game"], &room["level"]], ["default", "toy", "line"]);
        assert_eq!([&room["players"], &room["lanes"]["ws"], &room["counters"]["dots"]], [1, 1, 1]);
        assert_eq!(room["clients"][0]["name"], player.session.room().unwrap().name);
        assert!(room["counters"]["sliding_us"].is_u64());
        let mean_step_us =
            room["step_total_us"].as_f64().unwrap() / room["steps"].as_f64().unwrap();
        assert!(room["timed_mean_us"]["sliding"].as_f64().unwrap() <= mean_step_us);
        assert!(room["step_us"]["max"].as_f64() > Some(0.0));
    }
}

#[tokio::test]
async fn no_page_says_so() {
    let server = start().await;
    assert!(String::from_utf8(get(&server, "/", "").await.body).unwrap().contains("no page"));
    assert_eq!(get(&server, "/ws", "").await.status, 400);
}

#[tokio::test]
async fn files_have_their_types_and_lifetimes() {
    let server = start_with(Page::embedded(FILES)).await;
    let lasting = "public, max-age=31536000, immutable";
    for (path, kind, cache) in [
        ("/?quality=low", "text/html; charset=utf-8", "no-cache"),
        ("/assets/a-1.js", "text/javascript; charset=utf-8", lasting),
        ("/assets/a-1.wasm", "application/wasm", lasting),
    ] {
        let headers = get(&server, path, "").await.headers;
        assert_eq!([&headers["content-type"], &headers["cache-control"]], [kind, cache]);
        let again = get(&server, path, &format!("if-none-match: {}\r\n", headers["etag"])).await;
        assert_eq!((again.status, again.body.len()), (304, 0));
    }
    assert_eq!(get(&server, "/assets/b.js", "").await.status, 404);
}

#[tokio::test]
async fn gzip_goes_to_those_who_take_it() {
    let server = start_with(Page::embedded(FILES)).await;
    let zipped = get(&server, "/assets/a-1.wasm", "accept-encoding: br, gzip;q=0.5\r\n").await;
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(&*zipped.body).read_to_end(&mut bytes).unwrap();
    assert_eq!((&*zipped.headers["content-encoding"], &*bytes), ("gzip", MODULE));
    for headers in ["", "accept-encoding: gzip;q=0\r\n"] {
        assert_eq!(get(&server, "/assets/a-1.wasm", headers).await.body, MODULE);
    }
}

#[tokio::test]
async fn directory_is_served_fresh_and_nothing_beside_it() {
    let outer = tempfile::tempdir().unwrap();
    let (folder, beside) = (outer.path().join("web"), outer.path().join("beside.txt"));
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(&beside, "private").unwrap();
    std::fs::write(folder.join(".env"), "private").unwrap();
    let server = start_with(Page::directory(&folder)).await;
    for text in ["one", "two"] {
        std::fs::write(folder.join("a b.txt"), text).unwrap();
        assert_eq!(get(&server, "/a%20b.txt", "").await.body, text.as_bytes());
    }
    let absolute = format!("/{}", beside.display());
    for path in ["/../beside.txt", "/%2e%2e%2fbeside.txt", "/.env", &absolute] {
        assert_eq!(get(&server, path, "").await.status, 404, "{path}");
    }
}
