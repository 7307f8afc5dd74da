use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::support::{Folder, Served};

/// The body of a POST with the room secret, which must be answered with 201.
fn create(server: &Served, path: &str, body: Value) -> Value {
    let (mut stream, body) = (TcpStream::connect(server.addr()).unwrap(), body.to_string());
    let head = format!("authorization: Bearer sesame\r\ncontent-length: {}", body.len());
    write!(stream, "POST {path} HTTP/1.0\r\n{head}\r\n\r\n{body}").unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    assert!(reply.starts_with("HTTP/1.0 201"), "{reply}");
    reply.split_once("\r\n\r\n").unwrap().1.parse().unwrap()
}

#[test]
fn backend_opens_a_room_and_seats_a_player() {
    let folder = Folder::new();
    let server = folder.serve(
        "TICKHOST_ROOM_SECRET=sesame --addr 127.0.0.1:0 --level test-flat --no-default-room \
         --join token --log-level trace",
    );
    let offer: Value = server.text("/games").parse().unwrap();
    assert_eq!(json!([offer["default_room"], offer["join"]]), json!([false, "token"]));

    let room = create(&server, "/rooms", json!({"game": "city", "level": "test-crates"}));
    let path = format!("/rooms/{}", room["id"].as_str().unwrap());
    let seat = create(&server, &format!("{path}/seats"), json!({"account": "7", "name": "Ada"}));
    let token = seat["token"].as_str().unwrap();
    let url = format!("ws://{}{path}", server.addr());
    let bots = |url: &str| folder.run(&format!("bots {url} --count 1 --seconds 1 --json"));
    assert_eq!(bots(&url).json(1)["refused"][0]["code"], 4401);
    assert_eq!(bots(&format!("{url}?token={token}")).json(0)["names"], json!(["Ada"]));

    server.process.signal("TERM");
    let logs = server.process.finish().stderr;
    assert!(logs.contains("room opened") && !logs.contains("sesame") && !logs.contains(token));
}
